//! Rules a variant of an untagged enum out without building it. The error that this gives is some
//! fault of the value, and need not be its first.

use alloc::string::String;
use alloc::vec::Vec;

use super::errors::missing_members;
use super::field::is_required;
use crate::context::mode;
use crate::error::Result;
use crate::options::switches::{
    ALLOW_LOOSE_VALUES, GENERAL_PATHS_ONLY, SCALAR_UNMARSHALER, STRINGIFY_NUMBERS,
};
use crate::table::model::{Shape, Style, Table, flag, rules};
use crate::table::raw::{Bits, Draft, Read};
use crate::text::Decoder;
use crate::text::decoder::Next;
use crate::typed::read_facts::Scalar;
use crate::wire::lookahead;

/// Whether a glance at the value at `pos` shows that it does not fit a variant with this table.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_ruled_out(dec: &mut Decoder<'_>, pos: usize, table: &Table<Read>) -> bool {
    let byte = dec.byte(pos);
    match (table.style, table.fields) {
        _ if !dec.is_terse() || dec.options.has(GENERAL_PATHS_ONLY) || dec.is_patch() => false,
        (Style::Named, _) => byte != b'{' || lacks_member(dec, pos, table),
        (Style::Tuple, _) => byte != b'[',
        (Style::Unit, _) => byte != b'n',
        (Style::Newtype, [field]) => {
            !has_other_spellings(dec, table)
                && byte != b'n'
                && !is_like(field.scalar(), dec.bytes(), pos)
        }
        (Style::Newtype, _) => false,
    }
}

/// Whether a scalar in `table` may be read from a value of another kind.
#[inline]
pub(super) fn has_other_spellings(dec: &Decoder<'_>, table: &Table<Read>) -> bool {
    table.modes & mode::LOOSE != 0
        || (dec.options).has(ALLOW_LOOSE_VALUES | SCALAR_UNMARSHALER | STRINGIFY_NUMBERS)
}

#[inline]
fn is_like(scalar: Scalar, bytes: &[u8], pos: usize) -> bool {
    let is_integer = |digits: &[u8]| {
        let after = digits.iter().find(|byte| !byte.is_ascii_digit());
        !matches!(after, Some(b'.' | b'e' | b'E'))
    };
    match (scalar, bytes.get(pos..).unwrap_or_default()) {
        (Scalar::String, [first, ..]) => *first == b'"',
        (Scalar::Bool, [first, ..]) => matches!(first, b't' | b'f'),
        (Scalar::F64, [first, ..]) => matches!(first, b'-' | b'0'..=b'9'),
        (Scalar::Other, _) | (_, []) => true,
        (_, [first, rest @ ..]) => matches!(first, b'-' | b'0'..=b'9') && is_integer(rest),
    }
}

/// Whether the object at `pos` surely has no name for one of the fields that it must have.
#[cfg_attr(not(debug_assertions), inline(always))]
fn lacks_member(dec: &mut Decoder<'_>, pos: usize, table: &Table<Read>) -> bool {
    let start = dec.offset_of(pos);
    // An embed must meet the members that it is offered, to tell whether any is its own.
    if dec.context.offered == start {
        return false;
    }
    if dec.context.attempts.name_filter.0 != start {
        match lookahead::names(dec.bytes(), pos, table.needed_names) {
            // The search has stopped early, and a later variant may need more of it.
            Some(u64::MAX) => return false,
            names => dec.context.attempts.name_filter = (start, names.unwrap_or(u64::MAX)),
        }
    }
    let absent = table.needed_names & !dec.context.attempts.name_filter.1;
    if absent != 0 && table.aliases.is_empty() && !table.summary.overlaps {
        for field in table.fields {
            if absent >> field.name.filter_bit & 1 != 0
                && !field.has(flag::ESCAPED)
                && !rules::ignores_case(field.flags, &dec.options)
                && is_required(field, true)
            {
                return true;
            }
        }
    }
    false
}

/// Fails if the object at `pos`, on which a variant is being tried, can be seen not to fit the
/// body. Otherwise returns where it now starts.
#[inline(never)]
pub(super) fn refuse_early<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
) -> Result<usize> {
    if !draft.is_fresh() {
        return Ok(pos);
    }
    // The variant's own table has been through this test.
    if !matches!(draft.node().shape, Shape::Enum(_)) && is_ruled_out(dec, pos, draft.table()) {
        let error = missing_members(dec, &[], false);
        return Err(dec.refuse(error, pos));
    }
    let attempts = &dec.context.attempts;
    match attempts.count <= 2 || attempts.is_explaining || attempts.has_seen_bad_json {
        true => Ok(pos),
        false => preview_and_go_back(dec, pos, &draft),
    }
}

#[inline(never)]
fn preview_and_go_back<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: &Draft<'_, 'de>,
) -> Result<usize> {
    let (flaws, hold) = (dec.context.attempts.flaws, dec.hold(pos));
    let mut outcome = preview(dec, pos, draft);
    // Whether bad JSON is reached must not depend on a look ahead.
    if dec.has_failed() && dec.revive() {
        (dec.context.attempts.has_seen_bad_json, outcome) = (true, Ok(()));
    }
    let attempts = &mut dec.context.attempts;
    attempts.flaws = flaws;
    attempts.failed_in_preview = outcome.is_err();
    if outcome.is_ok() {
        dec.rewind(&hold);
    }
    let pos = dec.release(hold);
    outcome.map(|()| pos)
}

/// Checks the object's scalars and names, before anything nested is built. Were a variant found not
/// to fit only after its children had been read, each level of a recursive enum would read all the
/// levels below it again.
fn preview<'de>(dec: &mut Decoder<'de>, pos: usize, draft: &Draft<'_, 'de>) -> Result<()> {
    let (table, start, mut present) = (draft.table(), dec.offset_of(pos), Bits::default());
    let mut next = dec.open_object(pos)?;
    let end = loop {
        let name = match next {
            Next::Item(name) => dec.unique_name(name)?.1,
            Next::End(end) => break end,
        };
        let slot = table.find(dec.contents(name)).map(|found| found.1);
        let pos = dec.colon(name.end)?;
        let end = match slot.inspect(|&slot| present.set(slot)) {
            Some(slot)
                if !table.fields[slot].has(flag::INERT)
                    && !matches!(dec.byte(pos), b'{' | b'[' | b'n') =>
            {
                draft.check(slot, dec, pos)?
            }
            _ => dec.skip_ahead(pos)?,
        };
        next = dec.next_member(end)?;
    };
    // A field that ignores case may be there under another spelling.
    let absent = (0..).zip(table.fields).filter(|&(slot, field)| {
        !present.has(slot)
            && !rules::ignores_case(field.flags, &dec.options)
            && is_required(field, true)
    });
    let names = Vec::from_iter(absent.map(|(_, field)| String::from(field.name.as_str())));
    if names.is_empty() {
        return Ok(());
    }
    let error = missing_members(dec, &names, false);
    Err(dec.reject(error, start, end))
}
