//! Reads a struct from an object.

use super::fields::{Prefix, Step, requires_all};
use super::session::{Session, Start};
use super::{Part, Read, finish};
use crate::text::decoder::Next;
use crate::typed::table::{Field, Place, Table};
use crate::{Decoder, Result};

/// Reads a fresh struct. While members come in the order of the fields, nothing is looked up and
/// one count says which fields are there; at the first that does not, a [`Session`] takes over.
///
/// Recursion runs through here, so the rest is in helpers, whose frames a debug build then lacks.
#[inline(never)]
pub(super) unsafe fn read_struct(
    dec: &mut Decoder<'_>,
    pos: usize,
    table: &'static Table<Read>,
    base: *mut u8,
) -> Result<usize> {
    let start = dec.offset_of(pos);
    if dec.byte(pos) != b'{' || !table.embeds.is_empty() || requires_all(dec, start) {
        // SAFETY: passed on.
        return unsafe { read_unusual(dec, pos, table, base) };
    }
    let mut done = Prefix {
        table,
        base,
        len: 0,
    };
    let mut step = first_step(dec, pos, table.fields.first());
    let next = loop {
        step = match step {
            Step::Value(field, pos) => {
                // SAFETY: the field lies at its offset, and has not been initialised.
                match unsafe { field.read_fresh(dec, pos, base.add(field.offset as usize)) } {
                    Ok(end) => {
                        done.len += 1;
                        next_step(dec, end, table.fields.get(done.len))
                    }
                    Err(error) => return Err(error),
                }
            }
            Step::Other(next) => break next,
            Step::Failed(error) => return Err(error),
        };
    };
    match (next, done.keep()) {
        (Next::End(end), len) if len == table.fields.len() => Ok(end),
        // SAFETY: the session takes over the fields that have been read.
        (next, len) => unsafe { resume(dec, next, start, table, base, len) },
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn first_step(dec: &mut Decoder<'_>, pos: usize, field: Option<&'static Field<Read>>) -> Step {
    let next = dec.open_object(pos);
    step_to(dec, next, field)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn next_step(dec: &mut Decoder<'_>, end: usize, field: Option<&'static Field<Read>>) -> Step {
    let next = dec.next_member(end);
    step_to(dec, next, field)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn step_to(dec: &mut Decoder<'_>, next: Result<Next>, field: Option<&'static Field<Read>>) -> Step {
    match (next, field) {
        (Ok(Next::Item(name)), Some(field)) => field.predict(dec, name),
        (Ok(next), _) => Step::Other(next),
        (Err(error), _) => Step::Failed(error),
    }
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

#[inline(never)]
unsafe fn resume(
    dec: &mut Decoder<'_>,
    next: Next,
    start: u64,
    table: &'static Table<Read>,
    base: *mut u8,
    done: usize,
) -> Result<usize> {
    let part = Part::root(table, Place::at(base), true);
    let mut session = Session::new(Start::Part(part), false);
    (0..done).for_each(|index| session.bits.set(part.first + index));
    // SAFETY: the bits say which fields have been read.
    unsafe { session.run(dec, next, start, done) }
}

/// Reads or merges any struct, from an object or `null`.
#[inline(never)]
pub(super) unsafe fn read_object(dec: &mut Decoder<'_>, pos: usize, part: Part) -> Result<usize> {
    // SAFETY: passed on.
    unsafe {
        match dec.byte(pos) {
            b'{' => Session::read(dec, pos, Start::Part(part)),
            _ => finish::read_null(dec, pos, part, "an object"),
        }
    }
}
