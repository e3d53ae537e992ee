//! Reads members in place, for as long as they are plainly spelled fields.

use super::{Draft, Holds, Home, read_over};
use crate::error::{Error, Result};
use crate::table::model::{Field, Table, flag};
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

/// The fields to expect next.
struct Cursor {
    fields: &'static [Field<Read>],
    /// The bit of the first of them in its word of a [`Bits`], or 0 after the last bit of a word.
    bit: u64,
    word: usize,
}

impl Cursor {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at(table: &Table<Read>, slot: usize) -> Self {
        Self {
            fields: table.fields.get(slot..).unwrap_or_default(),
            bit: u64::from(slot < Bits::NEAR) << (slot % Bits::WORD),
            word: slot % Bits::NEAR / Bits::WORD,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slot(&self, table: &Table<Read>) -> usize {
        table.fields.len() - self.fields.len()
    }

    /// The first of the fields, unless it has been read.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unread(&self, done: &Bits) -> Option<&'static Field<Read>> {
        match self.fields {
            [field, ..] if self.bit & !done.near[self.word] != 0 => Some(field),
            _ => None,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark_read(&mut self, done: &mut Bits) {
        done.near[self.word] |= self.bit;
        self.bit <<= 1;
        self.fields = &self.fields[1..];
    }

    /// Goes to the unread field whose `"name":` is at `name`. That is looked up only if it is not
    /// the first of the fields.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn seek<const LOOKS_UP: bool>(
        &mut self,
        dec: &Decoder<'_>,
        name: usize,
        table: &Table<Read>,
        done: &Bits,
    ) -> Option<&'static Field<Read>> {
        if let Some(field) = self.unread(done)
            && field.is_read_at(dec, name)
        {
            return Some(field);
        }
        if !LOOKS_UP {
            return None;
        }
        *self = Self::at(table, table.find_member(dec.bytes(), name)?);
        self.unread(done)
    }
}

impl<'de> Draft<'_, 'de> {
    /// Reads the members from `next` on into the body. Each name is compared with that of the field
    /// after the last, at first the `expected` one. If it differs, a loop that `LOOKS_UP` does so.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn read_fields<const LOOKS_UP: bool>(
        &mut self,
        dec: &mut Decoder<'de>,
        next: Result<Next>,
        expected: &mut usize,
    ) -> Stop {
        let mut name = match next {
            Ok(Next::Item(name)) => name,
            Ok(Next::End(end)) => return Stop::End(end),
            Err(error) => return Stop::Failed(error),
        };
        let state = &mut *self.0;
        // Recursion runs through here, and a debug build gives a tuple stack of its own.
        let table = state.table;
        let base = state.base;
        let is_fresh = state.body_holds == Holds::Nothing;
        let is_in_variant = state.home == Home::InVariant;
        let mut cursor = Cursor::at(table, *expected);
        let stop = loop {
            let Some(field) = cursor.seek::<LOOKS_UP>(dec, name, table, &state.done) else {
                break Stop::Name(name);
            };
            dec.mark_name(name);
            let place = match is_in_variant {
                true => state.slot_in_variant(cursor.slot(table)),
                false => base.wrapping_add(field.offset as usize),
            };
            // SAFETY: the field is one of the body's, lies at `place` and has not been read.
            let end = match unsafe { read_field(dec, name, field, place, is_fresh) } {
                Ok(end) => end,
                Err(stop) => {
                    state.is_blank &= matches!(stop, Stop::Null(_));
                    break stop;
                }
            };
            cursor.mark_read(&mut state.done);
            name = match dec.next_member(end) {
                Ok(Next::Item(name)) => name,
                Ok(Next::End(end)) => break Stop::End(end),
                Err(error) => break Stop::Failed(error),
            };
        };
        *expected = cursor.slot(table);
        stop
    }
}

/// The position after the `"name":` at `name`, and after one space if there is one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn after_name(dec: &Decoder<'_>, name: usize, field: &Field<Read>) -> usize {
    let mut pos = name + field.name.len() + 3;
    if dec.byte(pos) == b' ' {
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
        let pos = dec.token(pos).map_err(Stop::Failed)?;
        // No rule touches the `null` of a new, plain `Option`.
        match is_fresh {
            _ if dec.byte(pos) == b'n' && !(is_fresh && field.has(flag::BLANK)) => {
                Err(Stop::Null(pos))
            }
            true => (field.ops().read)(dec, pos, place).map_err(Stop::Failed),
            false => read_over(dec, pos, field.ops(), place).map_err(Stop::Failed),
        }
    }
}
