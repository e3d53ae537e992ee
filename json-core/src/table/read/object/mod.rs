//! Reads a struct from an object.
//!
//! A fresh struct with a shallow table takes the quick way: one word says which fields have been
//! read, and each name is first compared with that of the field after the last. Whatever is out of
//! the ordinary, such as a duplicate or a name whose case is ignored, is handed to a [`Session`].

mod lookup;

use alloc::string::String;
use core::mem::ManuallyDrop;

use lookup::Located;

use super::fields::{Step, requires_all};
use super::session::{DONE, Session, Start};
use super::{Part, Read, finish, preview};
use crate::error::Result;
use crate::options::switches::SCALAR_UNMARSHALER;
use crate::table::resolve::Bits;
use crate::table::runs::{Run, Runs};
use crate::table::scalar::Scalar;
use crate::table::{Field, OWN_BITS, Place, Shape, Table};
use crate::text::Decoder;
use crate::text::decoder::Next;
use crate::typed::adapter::Own;
use crate::typed::target::read_into;

/// What has been read of a struct, which is dropped with this.
struct Progress {
    table: &'static Table<Read>,
    base: *mut u8,
    /// The bits of a session.
    bits: u64,
    runs: Runs<Read>,
    /// The name of the tag that is among the members, if the struct is a variant's payload.
    tag: Option<&'static Field<Read>>,
}

/// The bit that says that the tag has been passed. A root has no use for its own bits.
const TAG_PASSED: u64 = 1;

/// How far the quick way got with a variant's payload.
pub(super) enum Payload {
    /// It is complete, and the object ends here.
    Read(usize),
    /// A session must go on from here. The bits are those of a struct, and say whether the tag has
    /// been passed; the caller now owns the fields that they name.
    Unusual(Next, u64, bool),
}

/// The fields to expect next.
#[derive(Clone, Copy)]
struct Expected {
    fields: &'static [Field<Read>],
    base: *mut u8,
    /// The bit of the first of them.
    mask: u64,
}

impl From<Run<Read>> for Expected {
    #[inline]
    fn from(Run { fields, base, bit }: Run<Read>) -> Self {
        Self {
            fields,
            base,
            mask: 1 << bit,
        }
    }
}

/// Reads a fresh struct.
#[inline(never)]
pub(super) unsafe fn read_struct(
    dec: &mut Decoder<'_>,
    pos: usize,
    table: &'static Table<Read>,
    base: *mut u8,
) -> Result<usize> {
    let start = dec.offset_of(pos);
    if dec.byte(pos) != b'{' || !is_quick(dec, start, table) {
        // SAFETY: passed on.
        return unsafe { read_unusual(dec, pos, table, base) };
    }
    let mut progress = Progress::new(table, base, 0, None);
    let next = dec.open_object(pos);
    // SAFETY: passed on.
    unsafe {
        match progress.read(dec, next) {
            Ok(next) => progress.finish(dec, start, next),
            Err(error) => Err(error),
        }
    }
}

/// Reads a fresh payload from the object at `pos`, whose tag `is_quick` and has been looked at.
/// If the tag is the first member, `tag_end` says where it ends.
#[inline(never)]
pub(super) unsafe fn read_payload(
    dec: &mut Decoder<'_>,
    pos: usize,
    part: Part,
    tag: &'static Field<Read>,
    tag_end: Option<usize>,
) -> Result<Payload> {
    let mut progress = Progress::new(part.table, part.place.base, 0, Some(tag));
    let mut next = dec.open_object(pos);
    if let (Ok(_), Some(end)) = (&next, tag_end) {
        progress.bits = TAG_PASSED;
        next = dec.next_member(end);
    }
    // SAFETY: passed on.
    let payload = unsafe {
        match progress.read(dec, next)? {
            Next::End(end) if progress.fill() => Payload::Read(end),
            next => Payload::Unusual(
                next,
                progress.bits & !TAG_PASSED,
                progress.bits & TAG_PASSED != 0,
            ),
        }
    };
    core::mem::forget(progress);
    Ok(payload)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_quick(dec: &Decoder<'_>, start: u64, table: &Table<Read>) -> bool {
    table.is_shallow
        && OWN_BITS + table.bits < u64::BITS as usize
        && !requires_all(dec, start)
        && (dec.options.unmarshaler_filter == 0
            || (table.embeds.is_empty() && !dec.options.has(SCALAR_UNMARSHALER)))
}

#[inline(never)]
unsafe fn read_unusual(
    dec: &mut Decoder<'_>,
    pos: usize,
    table: &'static Table<Read>,
    base: *mut u8,
) -> Result<usize> {
    // SAFETY: passed on.
    unsafe { read_object(dec, pos, Part::root(table, Place::at(base), true)) }
}

#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn read_field(
    dec: &mut Decoder<'_>,
    pos: usize,
    field: &Field<Read>,
    base: *mut u8,
) -> Result<usize> {
    // SAFETY: the field lies at its offset, and is of the type that its flags name.
    unsafe {
        let value = base.add(field.offset as usize);
        match field.scalar() {
            Scalar::String => read_into::<String, Own>(dec, pos, &mut *value.cast()),
            Scalar::Bool => read_into::<bool, Own>(dec, pos, &mut *value.cast()),
            Scalar::U32 => read_into::<u32, Own>(dec, pos, &mut *value.cast()),
            Scalar::U64 => read_into::<u64, Own>(dec, pos, &mut *value.cast()),
            Scalar::I32 => read_into::<i32, Own>(dec, pos, &mut *value.cast()),
            Scalar::I64 => read_into::<i64, Own>(dec, pos, &mut *value.cast()),
            Scalar::F64 => read_into::<f64, Own>(dec, pos, &mut *value.cast()),
            Scalar::Other if field.has_null_rules() => {
                field.read_value(dec, pos, value, true, false)
            }
            Scalar::Other => (field.ops().read)(dec, pos, value),
        }
    }
}

impl Progress {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(
        table: &'static Table<Read>,
        base: *mut u8,
        bits: u64,
        tag: Option<&'static Field<Read>>,
    ) -> Self {
        Self {
            table,
            base,
            bits,
            runs: Runs::new(table, base),
            tag,
        }
    }

    /// Reads members up to the end of the object, or to one that needs a session. Recursion runs
    /// through here, so the rest is in helpers, whose frames a debug build then lacks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn read(&mut self, dec: &mut Decoder<'_>, mut next: Result<Next>) -> Result<Next> {
        let mut expected = match self.table.embeds {
            [] => Expected {
                fields: self.table.fields,
                base: self.base,
                mask: 1 << OWN_BITS,
            },
            _ => self.next_run(),
        };
        loop {
            // SAFETY: an expected field lies at its offset, and has not been read.
            unsafe {
                match self.advance(dec, next, &mut expected) {
                    Step::Value(field, pos) => match read_field(dec, pos, field, expected.base) {
                        Ok(end) => {
                            self.mark_read(&mut expected);
                            next = dec.next_member(end);
                        }
                        Err(error) => return Err(error),
                    },
                    Step::Other(next) => return Ok(next),
                    Step::Failed(error) => return Err(error),
                }
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_run(&mut self) -> Expected {
        let none = Expected {
            fields: &[],
            base: self.base,
            mask: 0,
        };
        self.runs.next().map_or(none, Expected::from)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark_read(&mut self, expected: &mut Expected) {
        self.bits |= expected.mask;
        expected.mask <<= 1;
        expected.fields = &expected.fields[1..];
    }

    /// Goes on to the next value that is a field's, and makes that field the first expected one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn advance(
        &mut self,
        dec: &mut Decoder<'_>,
        mut next: Result<Next>,
        expected: &mut Expected,
    ) -> Step {
        loop {
            let mut name = match next {
                Ok(Next::Item(name)) => name,
                Ok(end) => return Step::Other(end),
                Err(error) => return Step::Failed(error),
            };
            if expected.fields.is_empty() && !self.table.embeds.is_empty() {
                *expected = self.next_run();
            }
            if let (Some(field), 0) = (expected.fields.first(), self.bits & expected.mask) {
                match field.predict(dec, name) {
                    Step::Other(Next::Item(moved)) => name = moved,
                    step => return step,
                }
            }
            // With no field left to expect, a tag that has not been passed is likelier.
            if (self.tag.is_none() || !expected.fields.is_empty())
                && let Some(step) = self.jump(dec, name, expected)
            {
                return step;
            }
            // SAFETY: passed on.
            match unsafe { self.locate(dec, name) } {
                Located::Field(found, pos) => {
                    *expected = found;
                    return Step::Value(&found.fields[0], pos);
                }
                Located::Taken(end) => next = dec.next_member(end),
                Located::Unusual(name) => return Step::Other(Next::Item(name)),
                Located::Failed(error) => return Step::Failed(error),
            }
        }
    }

    /// Ends the object that started at the stream offset `start`, or has a session go on with it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn finish(self, dec: &mut Decoder<'_>, start: u64, next: Next) -> Result<usize> {
        let this = ManuallyDrop::new(self);
        match next {
            Next::End(end)
                if this.bits == fields_mask(this.table, OWN_BITS)
                    && this.table.embeds.is_empty() =>
            {
                Ok(end)
            }
            // SAFETY: the bits say what has been read, and nothing else owns that now.
            _ => unsafe { resume(dec, start, next, this.table, this.base, this.bits) },
        }
    }

    fn session(&self) -> Session {
        let mut session = Session::new(
            Start::Part(Part::root(self.table, Place::at(self.base), true)),
            false,
        );
        session.bits = Bits::from(self.bits & !TAG_PASSED);
        session
    }

    /// Gives absent members what absence gives them, and returns whether all have such a thing.
    #[inline]
    unsafe fn fill(&mut self) -> bool {
        // SAFETY: whatever has no bit is fresh, and lies at its offset.
        unsafe {
            self.fill_fields(self.table, self.base, OWN_BITS)
                && self.table.numbered_embeds(OWN_BITS).all(|(_, embed, bit)| {
                    match &embed.node.shape {
                        Shape::Struct(table) => {
                            self.fill_fields(table, self.base.add(embed.offset), bit + OWN_BITS)
                        }
                        Shape::Rest(rest) if self.bits & 1 << (bit + DONE) == 0 => {
                            (rest.empty)(self.base.add(embed.offset), true);
                            self.bits |= 1 << (bit + DONE);
                            true
                        }
                        _ => true,
                    }
                })
        }
    }

    #[inline]
    unsafe fn fill_fields(&mut self, table: &Table<Read>, base: *mut u8, first: usize) -> bool {
        loop {
            let absent = fields_mask(table, first) & !self.bits;
            if absent == 0 {
                return true;
            }
            let field = &table.fields[absent.trailing_zeros() as usize - first];
            // SAFETY: the field is fresh, and lies at its offset.
            if !unsafe { field.fill(base.add(field.offset as usize), true, false) } {
                return false;
            }
            self.bits |= 1 << absent.trailing_zeros();
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fields_mask(table: &Table<Read>, first: usize) -> u64 {
    ((1 << table.fields.len()) - 1) << first
}

#[inline(never)]
unsafe fn resume(
    dec: &mut Decoder<'_>,
    start: u64,
    next: Next,
    table: &'static Table<Read>,
    base: *mut u8,
    bits: u64,
) -> Result<usize> {
    let mut progress = Progress::new(table, base, bits, None);
    // SAFETY: the bits say what has been read, and pass to one owner at a time.
    unsafe {
        match next {
            Next::End(end) if progress.fill() => {
                core::mem::forget(progress);
                Ok(end)
            }
            _ => ManuallyDrop::new(progress).session().run(dec, next, start),
        }
    }
}

impl Drop for Progress {
    #[cold]
    fn drop(&mut self) {
        drop(self.session());
    }
}

/// Reads or merges any struct, from an object or `null`.
#[inline(never)]
pub(super) unsafe fn read_object(dec: &mut Decoder<'_>, pos: usize, part: Part) -> Result<usize> {
    // SAFETY: passed on.
    unsafe {
        match dec.byte(pos) {
            b'{' if dec.is_deep_in_attempts(pos) => {
                let pos = preview::refuse_misfit(dec, pos, part.table)?;
                Session::read(dec, pos, Start::Part(part))
            }
            b'{' => Session::read(dec, pos, Start::Part(part)),
            _ => finish::read_null(dec, pos, part, "an object"),
        }
    }
}
