//! Rules a variant of an untagged enum out by its object's own members, before anything nested is
//! built. Were a variant found not to fit only after its children had been read, each level of a
//! recursive enum would read all the levels below it again.

use alloc::vec::Vec;

use super::finish::missing_members;
use super::variant::{Allocation, allocate};
use super::{Owner, Read};
use crate::error::Result;
use crate::table::resolve::Bits;
use crate::table::{Table, flag};
use crate::text::Decoder;
use crate::text::decoder::Next;

/// Fails if a scalar member of the object at `pos` does not fit its field, or a required one is
/// absent. Otherwise returns where the object now starts.
///
/// # Safety
/// The decoder has the table's `'de`.
#[inline(never)]
pub(super) unsafe fn refuse_misfit(
    dec: &mut Decoder<'_>,
    pos: usize,
    table: &'static Table<Read>,
) -> Result<usize> {
    let hold = dec.hold(pos);
    // SAFETY: passed on.
    let outcome = unsafe { look_over(dec, pos, table) };
    dec.previewed = outcome.is_err();
    if outcome.is_ok() {
        dec.rewind(&hold);
    }
    let pos = dec.release(hold);
    outcome.map(|()| pos)
}

unsafe fn look_over(dec: &mut Decoder<'_>, pos: usize, table: &'static Table<Read>) -> Result<()> {
    let (start, mut present) = (dec.offset_of(pos), Bits::default());
    let mut next = dec.open_object(pos)?;
    let end = loop {
        let span = match next {
            Next::Item(name) => dec.unique_name(name)?.1,
            Next::End(end) => break end,
        };
        let index = table.find(dec.contents(span)).map(|found| found.1);
        let pos = dec.colon(span.end)?;
        let field = index
            .inspect(|&index| present.set(index))
            .map(|index| &table.fields[index]);
        let end = match field.filter(|field| !field.has(flag::INERT)) {
            Some(field) if !matches!(dec.byte(pos), b'{' | b'[') => {
                let aside = Allocation(allocate(field.ops().layout), field.ops().layout);
                // SAFETY: the memory is for the field's type, and what is read there is dropped.
                let end = unsafe { field.read_value(dec, pos, aside.0, true, true) }?;
                drop(Owner(aside.0, field.ops().drop));
                end
            }
            _ => dec.skip_ahead(pos)?,
        };
        next = dec.next_member(end)?;
    };
    // A field that ignores case may be there under another spelling.
    let is_exact = |flags: u16| {
        flags & flag::IGNORE_CASE == 0 && !dec.options.get_match_case_insensitive_names()
    };
    let absent = (0..).zip(table.fields).filter(|(index, field)| {
        !present.has(*index) && is_exact(field.flags) && field.is_required(true)
    });
    let names: Vec<_> = absent.map(|(_, field)| field.name()).collect();
    if names.is_empty() {
        return Ok(());
    }
    Err(dec.reject(missing_members(&names, false, &dec.options), start, end))
}
