//! Writes members without a plan, where no name can clash with another.

use core::ops::Range;

use super::enums::write_own_members;
use super::member::write_member;
use super::object::Root;
use super::{write_body, write_element};
use crate::error::Result;
use crate::options::switches::{
    GENERAL_PATHS_ONLY, MATCH_CASE_INSENSITIVE_NAMES, OMIT_EMPTY_WITH_LEGACY_SEMANTICS,
    OMIT_ZERO_STRUCT_FIELDS, SCALAR_MARSHALER, SPACE_AFTER_COLON, SPACED, STRINGIFY_NUMBERS,
};
use crate::table::model::{Field, HOLDING, Lifting, Shape, Summary, Table, flag};
use crate::table::raw::{Body, Items, Members, PATTERN, Part, ScalarValue, View, Write};
use crate::text::Encoder;
use crate::text::grammar::Container;
use crate::typed::hooks::Presence;
use crate::wire::print;

/// The options under which no field is simply its name and its value.
const GENERAL_OPTIONS: u64 =
    GENERAL_PATHS_ONLY | STRINGIFY_NUMBERS | OMIT_ZERO_STRUCT_FIELDS | SCALAR_MARSHALER;
/// The flags of a field that is not always written by its pattern.
const UNUSUAL: u32 = flag::SPELLED_OUT | flag::INERT | flag::OMIT_ZERO | flag::OMIT_EMPTY;

/// Writes a struct whose table is flat.
#[inline(never)]
pub(super) fn write_struct(enc: &mut Encoder<'_>, pos: usize, view: View<'_>) -> Result<usize> {
    if !is_compact_struct(enc, view) {
        return write_unusual_struct(enc, pos, view);
    }
    let outcome = match enc.open(pos, Container::Object) {
        Ok(pos) => write_parts::<false>(enc, Cursor::first(pos), view.fields(), 0),
        Err(error) => return Err(error),
    };
    close(enc, outcome)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_compact_struct(enc: &Encoder<'_>, view: View<'_>) -> bool {
    matches!(&view.node().shape, Shape::Struct(table) if is_compact(enc, table))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn close(enc: &mut Encoder<'_>, members: Result<Cursor>) -> Result<usize> {
    Ok(enc.close(members?.pos, Container::Object))
}

/// As [`write_struct`], for one that says at once which fields it leaves out.
#[inline(never)]
pub(super) fn write_sparse(enc: &mut Encoder<'_>, pos: usize, view: View<'_>) -> Result<usize> {
    match is_compact_struct(enc, view) {
        true => write_kept::<false>(enc, pos, view),
        false => write_unusual_sparse(enc, pos, view),
    }
}

#[inline(never)]
fn write_unusual_sparse(enc: &mut Encoder<'_>, pos: usize, view: View<'_>) -> Result<usize> {
    if enc.options.has(GENERAL_OPTIONS) {
        return write_unusual_struct(enc, pos, view);
    }
    let outer = core::mem::replace(&mut enc.context.modes, view.open().1.table().modes);
    let outcome = write_kept::<true>(enc, pos, view);
    enc.context.modes = outer;
    outcome
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_kept<const MAY_SPACE: bool>(
    enc: &mut Encoder<'_>,
    pos: usize,
    view: View<'_>,
) -> Result<usize> {
    let mut cursor = Cursor::first(enc.open(pos, Container::Object)?);
    for word in 0..view.open().1.table().fields.len().div_ceil(64) {
        cursor =
            write_parts::<MAY_SPACE>(enc, cursor, view.kept_fields(word), flag::TESTED_AT_ONCE)?;
    }
    enc.stack.top.mark = (cursor.is_first ^ 1) as u64;
    Ok(enc.close(cursor.pos, Container::Object))
}

#[inline(never)]
pub(super) fn write_unusual_struct(
    enc: &mut Encoder<'_>,
    pos: usize,
    view: View<'_>,
) -> Result<usize> {
    write_body(enc, pos, &view.open().1)
}

/// Writes a struct that is one value.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_newtype(enc: &mut Encoder<'_>, pos: usize, view: View<'_>) -> Result<usize> {
    match view.fields().next() {
        Some(part) if is_compact_struct(enc, view) => write_only_value(enc, pos, part),
        _ => write_unusual_struct(enc, pos, view),
    }
}

/// Writes the value of a newtype, or of a variant that is one, if [`is_compact`] holds.
#[inline(never)]
pub(super) fn write_only_value(enc: &mut Encoder<'_>, pos: usize, part: Part<'_>) -> Result<usize> {
    match write_scalar(enc, pos, part) {
        Some(end) => Ok(end),
        None => write_element(enc, pos, part),
    }
}

/// Writes a struct by its flattened node, unless its catch-all may clash with a field.
#[inline(never)]
pub(in crate::table) fn write_flattened(
    enc: &mut Encoder<'_>,
    pos: usize,
    view: View<'_>,
) -> Option<Result<usize>> {
    let (body, caught) = (view.open().1, caught_by(view));
    let table = body.table();
    let may_fold = table.has(flag::IGNORE_CASE) || enc.options.has(MATCH_CASE_INSENSITIVE_NAMES);
    let is_free = |name: &str| table.find(name.as_bytes()).is_none();
    if enc.options.has(GENERAL_PATHS_ONLY)
        || enc.options.marshaler_filter != 0
        || caught.is_some_and(|members| may_fold || !members.all_names(&is_free))
    {
        return None;
    }
    let outer = enc.context.modes;
    let outcome = enc.open(pos, Container::Object).and_then(|pos| {
        let mut pos = write_fields(enc, pos, &body, 0..table.fields.len())?;
        if let Some(members) = caught {
            pos = members.write_members(enc, pos, &mut |_, _, _| Ok(()))?;
        }
        Ok(enc.close(pos, Container::Object))
    });
    enc.context.modes = outer;
    Some(outcome)
}

/// The catch-all of a flattened struct, if that has members.
#[inline]
fn caught_by(view: View<'_>) -> Option<&dyn Members> {
    let body = view.open().1;
    let members = (!body.table().embeds.is_empty()).then(|| body.embed(0).as_catch_all())??;
    members.has_members().then_some(members)
}

/// Writes structs, at least one, as an array without whitespace. One level on the stack serves all
/// the objects. `None` if they need more than that.
#[inline]
pub(in crate::table) fn write_items(
    enc: &mut Encoder<'_>,
    pos: usize,
    items: Items<'_>,
) -> Option<Result<usize>> {
    match &items.node().shape {
        Shape::Struct(table)
            if table.is_flat && items.node().omissions.is_none() && is_compact(enc, table) =>
        {
            Some(write_structs(enc, pos, items))
        }
        _ => None,
    }
}

/// As [`write_items`], by a flattened node.
#[inline(never)]
pub(in crate::table) fn write_flattened_items(
    enc: &mut Encoder<'_>,
    pos: usize,
    items: Items<'_>,
) -> Option<Result<usize>> {
    let is_plain = matches!(&items.node().shape, Shape::Struct(table) if is_compact(enc, table))
        && enc.options.marshaler_filter == 0
        && items.clone().all(|item| caught_by(item).is_none());
    is_plain.then(|| write_structs(enc, pos, items))
}

/// Whether the fields of `table` can be written by [`write_parts`], with no whitespace.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_compact(enc: &Encoder<'_>, table: &Table<Write>) -> bool {
    !enc.options.has(GENERAL_OPTIONS | SPACED) && table.modes == enc.context.modes
}

#[inline(never)]
fn write_structs(enc: &mut Encoder<'_>, pos: usize, items: Items<'_>) -> Result<usize> {
    let (mut pos, mut objects) = (enc.open(pos, Container::Array)?, items.map(View::fields));
    if let Some(mut parts) = objects.next() {
        enc.stack.top.mark = 1;
        pos = enc.open(pos, Container::Object)?;
        for index in 1.. {
            pos = write_parts::<false>(enc, Cursor::first(pos), parts, 0)?.pos;
            let Some(next) = objects.next() else { break };
            (parts, pos) = (next, enc.next_object(pos, index)?);
        }
        pos = enc.close(pos, Container::Object);
    }
    Ok(enc.close(pos, Container::Array))
}

#[inline]
fn is_regular(enc: &Encoder<'_>, summary: Summary) -> bool {
    !summary.overlaps && !summary.is_irregular && enc.options.marshaler_filter == 0
}

/// Whether [`write_members`] can write this object.
#[inline]
pub(super) fn takes(enc: &Encoder<'_>, root: &Root<'_>) -> bool {
    !enc.options.has(GENERAL_PATHS_ONLY)
        && match *root {
            Root::Body(body) if body.table().is_flat => true,
            Root::Body(body) => {
                let table = body.table();
                is_regular(enc, table.summary) && table.tag.is_none() && !body_has_caught(body)
            }
            Root::Enum(view) => is_regular(enc, view.node().summary) && !has_caught(view),
        }
}

/// Whether any catch-all in the value has members.
fn has_caught(view: View<'_>) -> bool {
    match view.as_catch_all() {
        Some(members) => members.has_members(),
        None => view.node().summary.has_catch_all && body_has_caught(view.open().1),
    }
}

#[inline]
fn body_has_caught(body: Body<'_>) -> bool {
    let table = body.table();
    table.summary.has_catch_all
        && (0..table.embeds.len()).any(|index| has_caught(body.embed(index)))
}

/// Writes the members into the open object.
#[inline]
pub(super) fn write_members(enc: &mut Encoder<'_>, pos: usize, root: &Root<'_>) -> Result<usize> {
    match root {
        Root::Body(body) => write_slots(enc, pos, body),
        Root::Enum(view) => write_lifted(enc, pos, *view),
    }
}

#[inline]
fn write_slots(enc: &mut Encoder<'_>, mut pos: usize, body: &Body<'_>) -> Result<usize> {
    let (table, mut from) = (body.table(), 0);
    for (index, embed) in table.embeds.iter().enumerate() {
        if from < embed.position {
            pos = write_fields(enc, pos, body, from..embed.position)?;
        }
        if embed.lifting == Lifting::Listed {
            pos = write_lifted(enc, pos, body.embed(index))?;
        }
        from = embed.position;
    }
    match from < table.fields.len() {
        true => write_fields(enc, pos, body, from..table.fields.len()),
        false => Ok(pos),
    }
}

fn write_lifted(enc: &mut Encoder<'_>, mut pos: usize, view: View<'_>) -> Result<usize> {
    let (variant, body) = view.open();
    match view.node().shape {
        Shape::Wrapper(_) if variant != HOLDING => return Ok(pos),
        Shape::Enum(shape) if shape.holds_raw(variant) => return Ok(pos),
        Shape::Enum(shape) => {
            pos = write_own_members(enc, pos, "", shape, variant, &body)?;
            if shape.lifted(variant).is_none() {
                return Ok(pos);
            }
        }
        _ => {}
    }
    write_slots(enc, pos, &body)
}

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
    is_first: usize,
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
fn write_scalar(enc: &mut Encoder<'_>, pos: usize, part: Part<'_>) -> Option<usize> {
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
