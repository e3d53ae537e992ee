//! Finds the functions registered for a type, and calls them in turn.

use core::any::{Any, TypeId};
use core::hash::{Hash, Hasher};

use super::Entry;
use crate::error::{Error, ErrorKind, Result};
use crate::text::{Decoder, Encoder};

/// A type's bit in a filter. For a type known at compile time this folds to a constant.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn filter_bit(id: TypeId) -> u64 {
    struct Fold(u64);

    impl Hasher for Fold {
        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            self.0 ^= bytes.first().copied().map_or(0, u64::from);
        }

        #[inline]
        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut fold = Fold(0);
    id.hash(&mut fold);
    1 << (fold.finish() % 64)
}

/// A refusal that this function made itself, not one that failed further in.
pub(super) fn is_declined(error: &Error) -> bool {
    error.kind() == ErrorKind::Declined && error.needs_position()
}

/// Has the functions for `value`'s type write it. `None` if there are none, or all decline.
#[inline]
pub(crate) fn marshal_registered(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: Option<&dyn Any>,
) -> Option<Result<usize>> {
    let value = value?;
    if enc.options().marshaler_filter & filter_bit(value.type_id()) == 0 {
        return None;
    }
    call_marshalers(enc, pos, value).transpose()
}

#[inline(never)]
fn call_marshalers(enc: &mut Encoder<'_>, pos: usize, value: &dyn Any) -> Result<Option<usize>> {
    let mut turn = 0;
    while let Some(all) = enc.options().get_marshalers()
        && let Some(function) = nth_function(&all.0, value.type_id(), turn)
    {
        let loan = enc.lend(pos)?;
        let outcome = enc.in_own_form(|enc| function(enc, value));
        if !outcome.as_ref().is_err_and(is_declined) || enc.take_back(&loan).is_none() {
            return enc.reclaim(&loan, outcome).map(Some);
        }
        turn += 1;
    }
    Ok(None)
}

/// One of a type's functions. It is cloned, since it gets the encoder or decoder that owns it.
fn nth_function<F: Clone>(entries: &[Entry<F>], id: TypeId, n: usize) -> Option<F> {
    let entry = entries.iter().filter(|entry| entry.id == id).nth(n)?;
    Some(entry.function.clone())
}

/// What came of offering a value to the unmarshalers.
pub(crate) enum Lookup {
    /// A function read it, up to this position.
    Read(usize),
    /// None took it, and it now starts at this position.
    Passed(usize),
    Failed(Error),
}

/// Has the functions for the type `id` read the value at `pos` into `value`.
///
/// # Safety
/// `value` is valid for writing a value of that very type, and holds one unless it `is_fresh`.
#[inline]
pub(crate) unsafe fn unmarshal_registered(
    dec: &mut Decoder<'_>,
    pos: usize,
    id: Option<TypeId>,
    value: *mut u8,
    is_fresh: bool,
) -> Lookup {
    match id {
        Some(id) if dec.options.unmarshaler_filter & filter_bit(id) != 0 => {
            call_unmarshalers(dec, pos, id, value, is_fresh)
        }
        _ => Lookup::Passed(pos),
    }
}

#[inline(never)]
fn call_unmarshalers(
    dec: &mut Decoder<'_>,
    mut pos: usize,
    id: TypeId,
    value: *mut u8,
    is_fresh: bool,
) -> Lookup {
    let mut turn = 0;
    while let Some(all) = dec.options.get_unmarshalers()
        && let Some(function) = nth_function(&all.0, id, turn)
    {
        match function(dec, pos, value, is_fresh) {
            Lookup::Passed(moved) => (pos, turn) = (moved, turn + 1),
            taken => return taken,
        }
    }
    Lookup::Passed(pos)
}
