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

    /// Goes from the `end` of the field's value to the next name.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn go_on(
        &mut self,
        dec: &mut Decoder<'_>,
        end: Result<usize>,
        state: &mut State,
    ) -> Result<usize, Stop> {
        let end = match end {
            Ok(end) => end,
            Err(error) => {
                state.is_blank = false;
                return Err(Stop::Failed(error));
            }
        };
        state.done.near[self.word] |= self.bit;
        (self.field, self.bit) = (self.field.wrapping_add(1), self.bit << 1);
        match dec.next_member(end) {
            Ok(Next::Item(name)) => Ok(name),
            Ok(Next::End(end)) => Err(Stop::End(end)),
            Err(error) => Err(Stop::Failed(error)),
        }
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

/// The body holds nothing if it `IS_FRESH`, and else a value in each slot. Recursion runs through here,
/// so the steps are in helpers, whose frames a debug build then lacks.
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
        let pos = after_name(dec, name, field);
        // SAFETY: the field is one of the body's, lies at `place` and has not been read.
        let end = unsafe {
            match read_short(dec, pos, field.scalar, place, IS_FRESH) {
                Some(end) => Ok(end),
                None => match long_value(dec, name, pos, field, IS_FRESH) {
                    Ok(pos) if IS_FRESH => (field.ops().read_long)(dec, pos, place),
                    Ok(pos) => read_over(dec, pos, field.ops(), place),
                    Err(stop) => break stop,
                },
            }
        };
        match cursor.go_on(dec, end, state) {
            Ok(next) => name = next,
            Err(stop @ Stop::End(_)) => return stop,
            Err(stop) => break stop,
        }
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

/// The start of the value from `pos` on, if it is for the field's own function to read.
#[cfg_attr(not(debug_assertions), inline(always))]
fn long_value(
    dec: &mut Decoder<'_>,
    name: usize,
    pos: usize,
    field: &Field<Read>,
    is_fresh: bool,
) -> Result<usize, Stop> {
    if field.has(flag::INERT) {
        return Err(Stop::Name(name));
    }
    let pos = dec.token(pos).map_err(Stop::Failed)?;
    // No rule touches the `null` of a new field that is blank.
    match dec.byte(pos) == b'n' && !(is_fresh && field.has(flag::BLANK)) {
        true => Err(Stop::Null(pos)),
        false => Ok(pos),
    }
}
