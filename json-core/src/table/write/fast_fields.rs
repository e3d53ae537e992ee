//! The loop that writes fields by their patterns, and common scalars without a call.

use core::ops::Range;

use super::member::write_member;
use crate::error::Result;
use crate::options::switches::{
    GENERAL_PATHS_ONLY, OMIT_EMPTY_WITH_LEGACY_SEMANTICS, OMIT_ZERO_STRUCT_FIELDS,
    SCALAR_MARSHALER, SPACE_AFTER_COLON, SPACED, STRINGIFY_NUMBERS,
};
use crate::table::model::{Field, flag};
use crate::table::raw::{Body, PATTERN, Part, ScalarValue, Write};
use crate::text::Encoder;
use crate::typed::hooks::Presence;
use crate::wire::print;

/// The options under which no field is simply its name and its value.
pub(super) const GENERAL_OPTIONS: u64 =
    GENERAL_PATHS_ONLY | STRINGIFY_NUMBERS | OMIT_ZERO_STRUCT_FIELDS | SCALAR_MARSHALER;
/// The flags of a field that is not always written by its pattern.
const UNUSUAL: u32 = flag::SPELLED_OUT | flag::INERT | flag::OMIT_ZERO | flag::OMIT_EMPTY;

/// Writes some fields into the open object, under any options.
#[inline(never)]
pub(super) fn write_fields(
    enc: &mut Encoder<'_>,
    pos: usize,
    body: &Body<'_>,
    range: Range<usize>,
) -> Result<usize> {
    enc.context.modes = body.table().modes;
    let mut parts = body.fields(range);
    if enc.options.has(GENERAL_OPTIONS) {
        return parts.try_fold(pos, |pos, part| write_member(enc, pos, "", part));
    }
    let cursor = write_parts::<true>(enc, Cursor::of_stack(enc, pos), parts, 0)?;
    enc.stack.top.mark = (cursor.is_first ^ 1) as u64;
    Ok(cursor.pos)
}

/// The position in an object. It stands in for the stack's mark, which is stored only for a value
/// that can fail or run user code.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub(super) pos: usize,
    /// 1 until there is a member, to leave out the comma.
    pub(super) is_first: usize,
}

impl Cursor {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn first(pos: usize) -> Self {
        Self { pos, is_first: 1 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn later(pos: usize) -> Self {
        Self { pos, is_first: 0 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of_stack(enc: &Encoder<'_>, pos: usize) -> Self {
        let is_first = usize::from(enc.stack.top.mark == 0);
        Self { pos, is_first }
    }
}

/// What becomes of a field.
enum Fate {
    Written,
    Omitted,
    /// Only [`write_member`] can tell.
    Unknown,
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fate(enc: &Encoder<'_>, part: Part<'_>, tested: u32) -> Fate {
    let flags = part.field().flags;
    match flags & (UNUSUAL | flag::REQUIRED | flag::OWN_ZERO_TEST) {
        _ if flags & UNUSUAL == 0 || flags & tested != 0 && flags & flag::SPELLED_OUT == 0 => {
            Fate::Written
        }
        flag::OMIT_ZERO if part.is_zero() => Fate::Omitted,
        flag::OMIT_ZERO => Fate::Written,
        flag::OMIT_EMPTY => fate_if_empty(enc, part),
        _ => Fate::Unknown,
    }
}

#[inline(never)]
fn fate_if_empty(enc: &Encoder<'_>, part: Part<'_>) -> Fate {
    match part.scalar() {
        _ if enc.options.has(OMIT_EMPTY_WITH_LEGACY_SEMANTICS) => Fate::Unknown,
        ScalarValue::String("") => Fate::Omitted,
        ScalarValue::Other => match enc.options.marshaler_filter {
            0 if part.presence() == Presence::None => Fate::Omitted,
            _ => Fate::Unknown,
        },
        _ => Fate::Written,
    }
}

/// The hot loop. Unless it `MAY_SPACE`, the options ask for no whitespace. A field with the flag
/// `tested` is known not to be zero.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_parts<'a, const MAY_SPACE: bool>(
    enc: &mut Encoder<'_>,
    mut cursor: Cursor,
    parts: impl Iterator<Item = Part<'a>>,
    tested: u32,
) -> Result<Cursor> {
    for part in parts {
        let outcome = match fate(enc, part, tested) {
            Fate::Omitted => continue,
            Fate::Written => write_part::<MAY_SPACE>(enc, cursor, part),
            Fate::Unknown => write_unusual(enc, cursor, part),
        };
        match outcome {
            Ok(next) => cursor = next,
            Err(error) => return Err(error),
        }
    }
    Ok(cursor)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_unusual(enc: &mut Encoder<'_>, cursor: Cursor, part: Part<'_>) -> Result<Cursor> {
    enc.stack.top.mark = (cursor.is_first ^ 1) as u64;
    match write_member(enc, cursor.pos, "", part) {
        Ok(pos) => Ok(Cursor::of_stack(enc, pos)),
        Err(error) => Err(error),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_part<const MAY_SPACE: bool>(
    enc: &mut Encoder<'_>,
    cursor: Cursor,
    part: Part<'_>,
) -> Result<Cursor> {
    let (name, pos) = begin_member::<MAY_SPACE>(enc, cursor, part.field());
    if let Some(end) = write_scalar(enc, pos, part) {
        return Ok(Cursor::later(end));
    }
    enc.mark_name(name);
    match part.write(enc, pos) {
        // With this member written, the object can no longer come out empty and be taken back.
        Ok(end) if enc.is_due_to_flush(end) => enc.before_comma(end).map(Cursor::later),
        Ok(end) => Ok(Cursor::later(end)),
        Err(None) => Ok(take_back_name(enc)),
        Err(Some(error)) => Err(error),
    }
}

/// Returns where the name starts, and where the value goes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn begin_member<const MAY_SPACE: bool>(
    enc: &mut Encoder<'_>,
    Cursor { mut pos, is_first }: Cursor,
    field: &Field<Write>,
) -> (usize, usize) {
    if MAY_SPACE && enc.options.has(SPACED) {
        *enc.room(pos) = *b",";
        pos = enc.space_item_inline(pos + 1 - is_first, is_first == 1);
        return (pos, copy_name(enc, pos, field));
    }
    // In one statement, the pattern would be loaded first and spilled in case the buffer grows.
    let room = enc.room(pos);
    *room = *field.name.pattern(is_first);
    let value = pos + field.name.len() + 4 - is_first;
    (value - field.name.len() - 3, value)
}

/// Writes `"name":` and any space after it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn copy_name(enc: &mut Encoder<'_>, pos: usize, field: &Field<Write>) -> usize {
    let has_space = enc.options.has(SPACE_AFTER_COLON);
    let room = enc.room::<PATTERN>(pos);
    // The pattern is padded with spaces.
    *room = *field.name.pattern(1);
    pos + field.name.len() + 3 + usize::from(has_space)
}

/// Goes back to before the current name, and the comma and whitespace in front of it.
#[cold]
fn take_back_name(enc: &Encoder<'_>) -> Cursor {
    let before = enc.buffered_before(enc.stack.top.mark).trim_ascii_end();
    match before.strip_suffix(b",") {
        Some(members) => Cursor::later(members.len()),
        None => Cursor::first(before.len()),
    }
}

/// Writes the field's value if it is a common scalar.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_scalar(enc: &mut Encoder<'_>, pos: usize, part: Part<'_>) -> Option<usize> {
    let len = match part.scalar() {
        ScalarValue::String(text) => return Some(enc.string_inline(pos, text)),
        ScalarValue::Bool(value) => return Some(enc.literal(pos, Some(value))),
        ScalarValue::Unsigned(value) => print::unsigned(enc.room(pos), value),
        ScalarValue::Signed(value) => print::signed(enc.room(pos), value),
        ScalarValue::Float(value) if value.is_finite() => {
            return Some(write_float(enc, pos, value));
        }
        ScalarValue::Float(_) | ScalarValue::Other => return None,
    };
    Some(pos + len)
}

/// Out of line, since it would take the loop's registers from every other field.
#[inline(never)]
fn write_float(enc: &mut Encoder<'_>, pos: usize, value: f64) -> usize {
    let end = pos + print::float(enc.room(pos), value);
    match enc.writes_float_point() {
        true => enc.add_point(pos, end),
        false => end,
    }
}
