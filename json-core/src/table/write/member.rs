//! Writes one member, or leaves it out.

use super::zero::is_restored;
use crate::error::Result;
use crate::options::switches::{GENERAL_PATHS_ONLY, OMIT_EMPTY_WITH_LEGACY_SEMANTICS};
use crate::table::model::{Field, flag, rules};
use crate::table::raw::{Part, Write};
use crate::text::Encoder;
use crate::typed::hooks::Presence;

/// Writes a separator, the name and a colon, and returns where the value goes.
#[inline]
pub(super) fn write_name(
    enc: &mut Encoder<'_>,
    pos: usize,
    prefix: &str,
    field: &Field<Write>,
) -> Result<usize> {
    if !prefix.is_empty() || field.has(flag::SPELLED_OUT) || enc.options.has(GENERAL_PATHS_ONLY) {
        return spell_name(enc, pos, prefix, field.name.as_str());
    }
    let pos = enc.separate(pos)?;
    enc.mark_name(pos);
    Ok(super::fast_fields::copy_name(enc, pos, field))
}

#[inline(never)]
fn spell_name(enc: &mut Encoder<'_>, pos: usize, prefix: &str, name: &str) -> Result<usize> {
    match prefix {
        "" => enc.member(pos, name),
        _ => enc.member(pos, &[prefix, name].concat()),
    }
}

/// Writes one field with its name, unless it is omitted.
#[inline(never)]
pub(super) fn write_member(
    enc: &mut Encoder<'_>,
    pos: usize,
    prefix: &str,
    part: Part<'_>,
) -> Result<usize> {
    if part.field().has(flag::INERT) || is_omitted(enc, part) {
        return Ok(pos);
    }
    let (start, mark) = (enc.offset_of(pos), enc.stack.top.mark);
    let pos = write_name(enc, pos, prefix, part.field())?;
    let value_start = enc.offset_of(pos);
    match part.write(enc, pos) {
        Ok(end) if !came_out_empty(enc, part, value_start, end) => Ok(end),
        Ok(_) | Err(None) => enc.take_back_member(start, mark),
        Err(Some(error)) => Err(error),
    }
}

#[inline]
fn is_omitted(enc: &Encoder<'_>, part: Part<'_>) -> bool {
    let field = part.field();
    let by_zero = rules::omits_zero(field.flags, &enc.options);
    let by_legacy =
        field.has(flag::OMIT_EMPTY) && enc.options.has(OMIT_EMPTY_WITH_LEGACY_SEMANTICS);
    (by_zero && is_restored(part) && part.presence() != Presence::Null)
        || (by_legacy
            && matches!(part.presence(), Presence::Empty | Presence::None)
            && is_not_overridden(part))
}

#[inline]
fn came_out_empty(enc: &Encoder<'_>, part: Part<'_>, start: u64, end: usize) -> bool {
    part.field().has(flag::OMIT_EMPTY)
        && !enc.options.has(OMIT_EMPTY_WITH_LEGACY_SEMANTICS)
        && matches!(
            enc.written_since(start, end),
            Some(b"null" | b"\"\"" | b"{}" | b"[]")
        )
        && part.presence() != Presence::Null
        && is_not_overridden(part)
}

/// Whether an empty value can be left out without a different `default` taking its place.
fn is_not_overridden(part: Part<'_>) -> bool {
    let field = part.field();
    !(field.has(flag::DEFAULTED) && field.has(flag::OWN_ZERO_TEST)) || part.is_zero()
}
