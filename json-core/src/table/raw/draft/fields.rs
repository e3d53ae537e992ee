//! Reads members in place, for as long as they are plainly spelled fields.

use alloc::string::String;

use super::{Draft, Holds, Home};
use crate::error::{Error, Result};
use crate::options::switches::{SCALAR_UNMARSHALER, STRINGIFY_NUMBERS};
use crate::table::model::{Field, Table, flag};
use crate::table::raw::bits::Bits;
use crate::table::raw::read_ops::Read;
use crate::text::Decoder;
use crate::text::decoder::Next;
use crate::typed::scalar::Scalar;
use crate::typed::target::assign_short;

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
        let (table, base, is_fresh) = (state.table, state.base, state.body_holds == Holds::Nothing);
        let (is_in_variant, mut cursor) =
            (state.home == Home::InVariant, Cursor::at(table, *expected));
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

/// Reads the value of the member whose `"name":` is at `name`.
///
/// # Safety
/// `field` lies at `place`, in a body whose table has the decoder's lifetime. It holds no value if
/// it `is_fresh`, and holds one otherwise.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn read_field(
    dec: &mut Decoder<'_>,
    name: usize,
    field: &Field<Read>,
    place: *mut u8,
    is_fresh: bool,
) -> Result<usize, Stop> {
    let mut pos = name + field.name.len() + 3;
    if dec.byte(pos) == b' ' {
        pos += 1;
    }
    // SAFETY: the caller's promise.
    unsafe {
        if let Some(end) = read_short(dec, pos, field.scalar(), place, is_fresh) {
            return Ok(end);
        }
        let pos = dec.token(pos).map_err(Stop::Failed)?;
        // No rule touches the `null` of a new, plain `Option`.
        match is_fresh {
            _ if dec.byte(pos) == b'n' && !(is_fresh && field.has(flag::BLANK)) => {
                Err(Stop::Null(pos))
            }
            true => (field.ops().read)(dec, pos, place).map_err(Stop::Failed),
            false => (field.ops().merge)(place, dec, pos).map_err(Stop::Failed),
        }
    }
}

/// Reads a short value of a common type with no call.
///
/// # Safety
/// `place` is memory for that `scalar`, and holds one unless it `is_fresh`.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn read_short(
    dec: &Decoder<'_>,
    pos: usize,
    scalar: Scalar,
    place: *mut u8,
    is_fresh: bool,
) -> Option<usize> {
    /// Stores a value that needs no drop.
    macro_rules! store {
        ($type:ty, $read:expr) => {{
            let (value, end) = $read?;
            match scalar.is_option() {
                true => place.cast::<Option<$type>>().write(Some(value)),
                false => place.cast::<$type>().write(value),
            }
            Some(end)
        }};
    }
    if dec.options.has(SCALAR_UNMARSHALER | STRINGIFY_NUMBERS) {
        return None;
    }
    // SAFETY: the caller's promise.
    unsafe {
        match scalar.inner() {
            Scalar::Bool => store!(bool, dec.short_bool(pos)),
            Scalar::U32 => store!(u32, dec.short_integer::<_, false>(pos)),
            Scalar::U64 => store!(u64, dec.short_integer::<_, false>(pos)),
            Scalar::I32 => store!(i32, dec.short_integer::<_, true>(pos)),
            Scalar::I64 => store!(i64, dec.short_integer::<_, true>(pos)),
            Scalar::F64 => store!(f64, dec.short_float(pos)),
            Scalar::String if is_fresh => {
                let (text, end) = dec.short_string(pos)?;
                store!(String, Some((text.into(), end)))
            }
            Scalar::String => {
                let (text, end) = dec.short_string(pos)?;
                assign_short(
                    text,
                    match scalar.is_option() {
                        true => (*place.cast::<Option<String>>()).get_or_insert_default(),
                        false => &mut *place.cast(),
                    },
                );
                Some(end)
            }
            _ => None,
        }
    }
}
