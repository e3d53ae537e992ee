//! Writes the common forms of a variant without whitespace, in one function.

use super::enums::write_variant;
use super::fast::{is_compact, write_only_value};
use super::fast_fields::{Cursor, begin_member, write_parts};
use super::write_body;
use crate::error::Result;
use crate::options::switches::GENERAL_PATHS_ONLY;
use crate::table::model::{Enum, Field, Style, Tagging, flag};
use crate::table::raw::{Body, PATTERN, View, Write};
use crate::text::Encoder;
use crate::text::grammar::Container;

/// The flags of a tag that cannot be copied from its pattern.
const UNUSUAL_TAG: u32 = flag::INTEGER | flag::BOOLEAN | flag::SPELLED_OUT | flag::NAMELESS;

/// The shape is a constant where this is inlined, so the value is looked into without a call.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_enum(
    enc: &mut Encoder<'_>,
    pos: usize,
    view: View<'_>,
    shape: &'static Enum<Write>,
) -> Result<usize> {
    let (variant, body) = view.open();
    if shape.tagging == Tagging::Untagged
        && shape.variants.iter().all(|it| it.table.is_one_value())
        && is_compact(enc, &shape.keys)
    {
        return write_only_value(enc, pos, body.slot(0));
    }
    let tag = &shape.tags.fields[variant];
    let is_name = shape.tagging == Tagging::External && body.table().style == Style::Unit;
    if is_name && !tag.has(UNUSUAL_TAG) && !enc.options.has(GENERAL_PATHS_ONLY) {
        return Ok(copy_tag(enc, pos, tag));
    }
    if !is_compact(enc, &shape.keys) || tag.has(UNUSUAL_TAG) || shape.keys.has(flag::SPELLED_OUT) {
        return write_variant(enc, pos, view);
    }
    match shape.tagging {
        Tagging::Internal if view.node().summary.overlaps => write_variant(enc, pos, view),
        _ if shape.other_holding(variant).is_some() => write_variant(enc, pos, view),
        Tagging::Internal if !body.table().is_flat => write_sole_embed(enc, pos, view, shape),
        _ => write_tagged(enc, pos, shape, tag, &body),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn copy_tag(enc: &mut Encoder<'_>, pos: usize, tag: &Field<Write>) -> usize {
    let room = enc.room::<PATTERN>(pos);
    *room = *tag.name.pattern(1);
    pos + tag.name.len() + 2
}

/// Writes an internally tagged variant that has embeds, as the struct that it holds if that is all.
#[inline(never)]
fn write_sole_embed(
    enc: &mut Encoder<'_>,
    pos: usize,
    view: View<'_>,
    shape: &Enum<Write>,
) -> Result<usize> {
    let (variant, body) = view.open();
    if body.table().sole_embed().is_none() || enc.options.marshaler_filter != 0 {
        return write_variant(enc, pos, view);
    }
    write_tagged(
        enc,
        pos,
        shape,
        &shape.tags.fields[variant],
        &body.embed(0).open().1,
    )
}

/// If the tag is internal, the body is flat.
#[inline(never)]
fn write_tagged(
    enc: &mut Encoder<'_>,
    mut pos: usize,
    shape: &Enum<Write>,
    tag: &Field<Write>,
    body: &Body<'_>,
) -> Result<usize> {
    let (table, has_tag) = (body.table(), shape.tagging != Tagging::Untagged);
    if has_tag {
        let mut cursor = Cursor::first(enc.open(pos, Container::Object)?);
        let mut payload_name = Some(tag);
        if let [key, content @ ..] = shape.keys.fields {
            pos = begin_member::<false>(enc, cursor, key).1;
            pos = copy_tag(enc, pos, tag);
            (cursor, payload_name) = (
                Cursor::later(pos),
                content.first().filter(|_| table.style != Style::Unit),
            );
        }
        if let Some(payload_name) = payload_name {
            let name;
            (name, pos) = begin_member::<false>(enc, cursor, payload_name);
            enc.mark_name(name);
        }
    }
    if table.is_flat {
        let is_lifted = shape.tagging == Tagging::Internal;
        let cursor = match is_lifted {
            true => Cursor::later(pos),
            false => Cursor::first(enc.open(pos, Container::Object)?),
        };
        pos = write_parts::<false>(enc, cursor, body.fields(0..table.fields.len()), 0)?.pos;
        if !is_lifted {
            pos = enc.close(pos, Container::Object);
        }
    } else if table.is_one_value() {
        pos = write_only_value(enc, pos, body.slot(0))?;
    } else if table.style != Style::Unit || !has_tag {
        pos = write_body(enc, pos, body)?;
    }
    Ok(if has_tag {
        enc.close(pos, Container::Object)
    } else {
        pos
    })
}
