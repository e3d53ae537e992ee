//! Writes structs without a plan, where no name can clash with another.

use super::enums::write_own_members;
use super::fast_fields::{Cursor, GENERAL_OPTIONS, write_fields, write_parts, write_scalar};
use super::object::Root;
use super::{write_body, write_element};
use crate::error::Result;
use crate::options::switches::{GENERAL_PATHS_ONLY, MATCH_CASE_INSENSITIVE_NAMES, SPACED};
use crate::table::model::{HOLDING, Lifting, Shape, Summary, Table, flag};
use crate::table::raw::{Body, Items, Members, Part, View, Write};
use crate::text::Encoder;
use crate::text::grammar::Container;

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
