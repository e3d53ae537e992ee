//! Reads members in place, for as long as they are plainly spelled fields.

use super::{Draft, Holds, Home, State, read_over};
use crate::error::{Error, Result};
use crate::table::model::{Field, flag};
use crate::table::raw::bits::Bits;
use crate::table::raw::read_ops::Read;
use crate::text::Decoder;
use crate::text::decoder::Next;
use crate::typed::short::read_short;

/// Why [`Draft::read_fields`] has stopped.
pub(in crate::table) enum Stop {
    /// The object ends here.
    End(usize),
    /// The name here is not plainly that of a field that is still to be read.
    Name(usize),
    /// The value here is a `null` for the expected field, and rules apply to it.
    Null(usize),
    /// Unless the decoder has stopped, it is the expected field's value that did not fit.
    Failed(Error),
}

/// The order in which [`Draft::read_fields`] takes members.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::table) enum Order {
    Declared,
    Any,
}

/// The field to expect next, among those whose bits share a word of a [`Bits`].
struct Cursor {
    /// It is one of the table's if its `bit` is `unread`.
    field: *const Field<Read>,
    bit: u64,
    unread: u64,
    word: usize,
}

impl Cursor {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at(state: &State, slot: usize) -> Self {
        let (fields, word) = (state.table.fields, slot / Bits::WORD);
        let count = fields
            .len()
            .min(Bits::NEAR)
            .saturating_sub(word * Bits::WORD);
        let word = word % state.done.near.len();
        let listed = 1_u64.unbounded_shl(count as u32).wrapping_sub(1);
        Self {
            field: fields.as_ptr().wrapping_add(slot),
            bit: 1 << (slot % Bits::WORD),
            unread: listed & !state.done.near[word],
            word,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slot(&self, state: &State) -> usize {
        (self.field.addr() - state.table.fields.as_ptr().addr()) / size_of::<Field<Read>>()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unread(&self) -> Option<&'static Field<Read>> {
        // SAFETY: only a field of the table has a bit that is unread.
        (self.bit & self.unread != 0).then(|| unsafe { &*self.field })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark_read(&mut self, state: &mut State) {
        state.done.near[self.word] |= self.bit;
        (self.field, self.bit) = (self.field.wrapping_add(1), self.bit << 1);
    }

    /// Goes to the unread field whose `"name":` is at `name`. That is looked up only if it is not
    /// the first of the fields.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn seek(
        &mut self,
        dec: &Decoder<'_>,
        name: usize,
        state: &State,
        order: Order,
    ) -> Option<&'static Field<Read>> {
        if let Some(field) = self.unread()
            && field.is_at(dec, name)
        {
            return Some(field);
        }
        if order == Order::Declared {
            return None;
        }
        *self = Self::at(state, state.table.find_member(dec, name, self.slot(state))?);
        self.unread()
    }
}

impl<'de> Draft<'_, 'de> {
    /// Reads the members from `next` on into the body. Each name is first compared with that of the
    /// field after the last, at first the `expected` one, which is kept up until the object ends.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn read_fields(
        &mut self,
        dec: &mut Decoder<'de>,
        next: Result<Next>,
        expected: &mut usize,
        order: Order,
    ) -> Stop {
        let name = match next {
            Ok(Next::Item(name)) => name,
            Ok(Next::End(end)) => return Stop::End(end),
            Err(error) => return Stop::Failed(error),
        };
        match self.0.body_holds {
            Holds::Nothing => read_from::<true>(dec, name, self.by_ref(), expected, order),
            _ => read_from::<false>(dec, name, self.by_ref(), expected, order),
        }
    }
}

/// The body holds nothing if it `IS_FRESH`, and else a value in each slot.
#[inline(never)]
fn read_from<'de, const IS_FRESH: bool>(
    dec: &mut Decoder<'de>,
    mut name: usize,
    Draft(state, _): Draft<'_, 'de>,
    expected: &mut usize,
    order: Order,
) -> Stop {
    assert!(IS_FRESH == (state.body_holds == Holds::Nothing));
    let mut cursor = Cursor::at(state, *expected);
    let stop = loop {
        let Some(field) = cursor.seek(dec, name, state, order) else {
            break Stop::Name(name);
        };
        dec.mark_name(name);
        let place = match !IS_FRESH && state.home == Home::InVariant {
            true => state.slot_in_variant(cursor.slot(state)),
            false => state.base.wrapping_add(field.offset as usize),
        };
        // SAFETY: the field is one of the body's, lies at `place` and has not been read.
        let end = match unsafe { read_field(dec, name, field, place, IS_FRESH) } {
            Ok(end) => end,
            Err(stop) => {
                state.is_blank &= !matches!(stop, Stop::Failed(_));
                break stop;
            }
        };
        cursor.mark_read(state);
        name = match dec.next_member(end) {
            Ok(Next::Item(name)) => name,
            Ok(Next::End(end)) => return Stop::End(end),
            Err(error) => break Stop::Failed(error),
        };
    };
    *expected = cursor.slot(state);
    stop
}

/// Keeps the branch that calls it, which is predicted, from becoming a move that waits for the input.
#[cold]
#[inline]
fn branch() {}

/// The position after the `"name":` at `name`, and after one space if there is one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn after_name(dec: &Decoder<'_>, name: usize, field: &Field<Read>) -> usize {
    let mut pos = name + field.name.len() + 3;
    if dec.ahead(pos).is_some_and(|ahead| ahead[0] == b' ') {
        branch();
        pos += 1;
    }
    pos
}

/// Reads the value of the member whose `"name":` is at `name`.
///
/// # Safety
/// `field` lies at `place`, in a body whose table has the decoder's lifetime. It holds no value if
/// it `is_fresh`, and holds one otherwise.
#[inline(always)]
unsafe fn read_field(
    dec: &mut Decoder<'_>,
    name: usize,
    field: &Field<Read>,
    place: *mut u8,
    is_fresh: bool,
) -> Result<usize, Stop> {
    let pos = after_name(dec, name, field);
    // SAFETY: the caller's promise.
    unsafe {
        if let Some(end) = read_short(dec, pos, field.scalar, place, is_fresh) {
            return Ok(end);
        }
        if field.has(flag::INERT) {
            return Err(Stop::Name(name));
        }
        let pos = dec.token(pos).map_err(Stop::Failed)?;
        // No rule touches the `null` of a new field that is blank.
        match is_fresh {
            _ if dec.byte(pos) == b'n' && !(is_fresh && field.has(flag::BLANK)) => {
                Err(Stop::Null(pos))
            }
            true => (field.ops().read_long)(dec, pos, place).map_err(Stop::Failed),
            false => read_over(dec, pos, field.ops(), place).map_err(Stop::Failed),
        }
    }
}
