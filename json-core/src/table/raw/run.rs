//! The hot loop that reads members for as long as they are plainly spelled fields.

use alloc::string::String;

use super::bits::Bits;
use super::draft::{Draft, Holds, Home};
use super::read_ops::Read;
use crate::error::{Error, Result};
use crate::table::model::{Field, Table, flag, rules};
use crate::text::Decoder;
use crate::text::decoder::Next;
use crate::typed::adapter::Own;
use crate::typed::scalar::Scalar;
use crate::typed::target::read_into;

/// Why a run has ended.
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

/// How many fields a run can reach. With few, it has one word of bits, which is quicker to test.
pub(in crate::table) const FEW: usize = Bits::WORD;
pub(in crate::table) const MANY: usize = Bits::NEAR;

/// The fields to expect next.
struct Cursor<const REACH: usize> {
    fields: &'static [Field<Read>],
    /// The bit of the first of them, or 0 after the last bit of a word.
    mask: u64,
    word: usize,
}

impl<const REACH: usize> Cursor<REACH> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at(table: &Table<Read>, index: usize) -> Self {
        Self {
            fields: table.fields.get(index..).unwrap_or_default(),
            mask: u64::from(index < REACH) << (index % Bits::WORD),
            word: index / Bits::WORD % (REACH / Bits::WORD),
        }
    }

    /// The first of the fields, unless it has been read.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unread(&self, done: &Bits) -> Option<&'static Field<Read>> {
        match self.fields {
            [field, ..] if self.mask & !done.near[self.word] != 0 => Some(field),
            _ => None,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark_read(&mut self, done: &mut Bits) {
        done.near[self.word] |= self.mask;
        self.mask <<= 1;
        self.fields = &self.fields[1..];
    }
}

impl<'de> Draft<'_, 'de> {
    /// Reads members into the body, starting at `next`. Each name is compared with that of the
    /// field after the last, at first the `expected` one. If it differs, a run that `JUMPS` looks
    /// it up. With `requires_all`, every field counts as required.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn read_run<const JUMPS: bool, const REACH: usize>(
        &mut self,
        dec: &mut Decoder<'de>,
        mut next: Result<Next>,
        expected: &mut usize,
        requires_all: bool,
    ) -> Stop {
        let mut run = self.begin_run::<REACH>(*expected, requires_all);
        let stop = loop {
            let (field, pos) = match run.advance::<JUMPS>(dec, next, &self.0.done) {
                Ok(found) => found,
                Err(stop) => break stop,
            };
            // SAFETY: the field is one of the body's, at its offset, and has not been read.
            match unsafe { read_field(dec, pos, field, run.base, run.is_fresh) } {
                Ok(end) => {
                    run.cursor.mark_read(&mut self.0.done);
                    next = dec.next_member(end);
                }
                Err(error) => {
                    self.0.is_blank = false;
                    break Stop::Failed(error);
                }
            }
        };
        *expected = run.table.fields.len() - run.cursor.fields.len();
        stop
    }

    /// Whether a run that expects this field would read it.
    #[inline]
    pub(in crate::table) fn can_run_at(&self, slot: usize) -> bool {
        self.begin_run::<MANY>(slot, false)
            .cursor
            .unread(&self.0.done)
            .is_some()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_run<const REACH: usize>(&self, expected: usize, requires_all: bool) -> Run<REACH> {
        let is_fresh = self.0.body_holds == Holds::Nothing;
        let table = match self.0.home {
            Home::InVariant => &Table::EMPTY,
            _ => self.0.table,
        };
        Run {
            table,
            cursor: Cursor::at(table, expected),
            base: self.0.base,
            is_fresh,
            requires_all,
        }
    }
}

struct Run<const REACH: usize> {
    table: &'static Table<Read>,
    cursor: Cursor<REACH>,
    base: *mut u8,
    is_fresh: bool,
    requires_all: bool,
}

impl<const REACH: usize> Run<REACH> {
    /// Goes on to the next member's value, and makes its field the first of the cursor.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance<const JUMPS: bool>(
        &mut self,
        dec: &mut Decoder<'_>,
        next: Result<Next>,
        done: &Bits,
    ) -> Result<(&'static Field<Read>, usize), Stop> {
        let name = match next {
            Ok(Next::Item(name)) => name,
            Ok(Next::End(end)) => return Err(Stop::End(end)),
            Err(error) => return Err(Stop::Failed(error)),
        };
        let field = match self.cursor.unread(done) {
            Some(field)
                if !field.has(flag::INERT | flag::SPELLED_OUT)
                    && field.is_at(dec.bytes(), name) =>
            {
                field
            }
            _ if !JUMPS => return Err(Stop::Name(name)),
            _ => {
                let Some(index) = self.table.find_member(dec.bytes(), name) else {
                    return Err(Stop::Name(name));
                };
                self.cursor = Cursor::at(self.table, index);
                self.cursor.unread(done).ok_or(Stop::Name(name))?
            }
        };
        dec.mark_name(name);
        match dec.after_colon(name + field.name.len() + 3) {
            Ok(pos) if dec.byte(pos) == b'n' && self.minds_null(field) => Err(Stop::Null(pos)),
            Ok(pos) => Ok((field, pos)),
            Err(error) => Err(Stop::Failed(error)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn minds_null(&self, field: &Field<Read>) -> bool {
        // The `null` of an `Option<Option<_>>` is not merged, and no rule touches a plain `Option`'s.
        !self.is_fresh
            || !field.has(flag::BLANK) && (self.requires_all || field.has(rules::NULL_RULES))
    }
}

/// # Safety
/// `field` is one of the body at `base`, whose table has the decoder's lifetime. It holds no value
/// if it `is_fresh`, and holds one otherwise.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn read_field(
    dec: &mut Decoder<'_>,
    pos: usize,
    field: &Field<Read>,
    base: *mut u8,
    is_fresh: bool,
) -> Result<usize> {
    let place = base.wrapping_add(field.offset as usize);
    // SAFETY: the caller's promise; and a field is of the scalar type that its flags name.
    unsafe {
        match field.scalar() {
            _ if !is_fresh => (field.ops().merge)(place, dec, pos),
            Scalar::String => read_into::<String, Own>(dec, pos, &mut *place.cast()),
            Scalar::Bool => read_into::<bool, Own>(dec, pos, &mut *place.cast()),
            Scalar::U32 => read_into::<u32, Own>(dec, pos, &mut *place.cast()),
            Scalar::U64 => read_into::<u64, Own>(dec, pos, &mut *place.cast()),
            Scalar::I32 => read_into::<i32, Own>(dec, pos, &mut *place.cast()),
            Scalar::I64 => read_into::<i64, Own>(dec, pos, &mut *place.cast()),
            Scalar::F64 => read_into::<f64, Own>(dec, pos, &mut *place.cast()),
            Scalar::Other => (field.ops().read)(dec, pos, place),
        }
    }
}
