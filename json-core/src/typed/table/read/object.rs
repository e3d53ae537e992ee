//! Reads a struct from an object.

use super::fields::{NULL_RULES, Prefix, requires_all};
use super::session::{Session, Start};
use super::{Part, Read, finish};
use crate::text::decoder::Next;
use crate::typed::table::{Place, Table, flag};
use crate::{Decoder, Result};

/// Reads a fresh struct. While members come in the order of the fields, nothing is looked up and
/// one count says which fields are there; at the first that does not, a [`Session`] takes over.
#[inline(never)]
pub(super) unsafe fn read_struct(
    dec: &mut Decoder<'_>,
    pos: usize,
    table: &'static Table<Read>,
    base: *mut u8,
) -> Result<usize> {
    let part = Part::root(table, Place::at(base), true);
    let start = dec.offset_of(pos);
    if dec.byte(pos) != b'{' || !table.embeds.is_empty() || requires_all(dec, start) {
        // SAFETY: passed on.
        return unsafe { read_object(dec, pos, part) };
    }
    let mut next = dec.open_object(pos)?;
    let mut done = Prefix { part, len: 0 };
    for field in table.fields {
        let Next::Item(name) = next else { break };
        let Some(colon) = field
            .predict(dec.bytes(), name)
            .filter(|_| !field.has(flag::INERT))
        else {
            break;
        };
        dec.mark_name(name);
        let pos = dec.after_colon(colon)?;
        // SAFETY: the field lies at its offset, and has not been initialised.
        let end = unsafe {
            let value = base.add(field.offset as usize);
            match field.has(NULL_RULES) {
                true => field.read_value(dec, pos, value, true, false)?,
                false => (field.ops().read)(dec, pos, value)?,
            }
        };
        done.len += 1;
        next = dec.next_member(end)?;
    }
    match (next, done.keep()) {
        (Next::End(end), len) if len == table.fields.len() => Ok(end),
        // SAFETY: the session takes over the fields that have been read.
        (next, len) => unsafe { resume(dec, next, start, table, base, len) },
    }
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
