//! Writes enums and their tags.

use alloc::format;

use super::member::write_name;
use super::object::Root;
use super::{write_body, write_object};
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::GENERAL_PATHS_ONLY;
use crate::table::model::{Enum, Field, Other, Shape, Style, Tagging, flag};
use crate::table::raw::{Body, PATTERN, View, Write};
use crate::text::grammar::{Container, not_one_value};
use crate::text::{Encoder, RawValue};
use crate::typed::adapter::Plain;
use crate::typed::slot::write;

#[inline(never)]
pub(super) fn write_variant(enc: &mut Encoder<'_>, pos: usize, view: View<'_>) -> Result<usize> {
    let (Shape::Enum(shape), (variant, body)) = (&view.node().shape, &view.open()) else {
        unreachable!("the view is of an enum");
    };
    let variant = *variant;
    check_written(shape, variant).map_err(|error| enc.reject(error, pos))?;
    match (shape.other_holding(variant), shape.tagging) {
        (Some(Other::Raw), _) => match body.embed(0).as_catch_all().and_then(|raw| raw.as_raw()) {
            Some(raw) => write::<RawValue, Plain>(enc, pos, raw),
            None => Err(not_one_value()),
        },
        (Some(Other::Name), Tagging::External) => write_body(enc, pos, body),
        _ if shape.is_untagged(variant) => write_body(enc, pos, body),
        (_, Tagging::External) if body.table().style == Style::Unit => {
            Ok(write_tag(enc, pos, &shape.tags.fields[variant]))
        }
        (_, Tagging::Internal) => write_object(enc, pos, Root::Enum(view)),
        _ => {
            let pos = enc.open(pos, Container::Object)?;
            let pos = write_own_members(enc, pos, "", shape, variant, body)?;
            Ok(enc.close(pos, Container::Object))
        }
    }
}

/// Refuses a variant that is skipped.
#[inline]
pub(super) fn check_written(shape: &Enum<Write>, variant: usize) -> Result<()> {
    match shape.variants[variant].build {
        Some(()) => Ok(()),
        None => Err(skipped(&shape.tags.fields[variant])),
    }
}

#[cold]
fn skipped(tag: &Field<Write>) -> Error {
    let message = format!("the variant \"{}\" cannot be written", tag.name.as_str());
    Error::new(ErrorKind::Unsupported, message).with_hint("it has `skip` or `skip_marshal`")
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_tag(enc: &mut Encoder<'_>, pos: usize, tag: &Field<Write>) -> usize {
    if tag.has(flag::INTEGER | flag::BOOLEAN | flag::SPELLED_OUT)
        || enc.options.has(GENERAL_PATHS_ONLY)
    {
        return spell_tag(enc, pos, tag);
    }
    let room = enc.room::<PATTERN>(pos);
    *room = *tag.name.pattern(1);
    pos + tag.name.len() + 2
}

#[inline(never)]
fn spell_tag(enc: &mut Encoder<'_>, pos: usize, tag: &Field<Write>) -> usize {
    match tag.name.as_str() {
        text if tag.has(flag::INTEGER) => enc.number_text(pos, text),
        text if tag.has(flag::BOOLEAN) => enc.verbatim(pos, text.as_bytes()),
        text => enc.string(pos, text),
    }
}

/// Writes the members that the enum itself names: the tag, and the payload unless that is lifted.
#[inline]
pub(super) fn write_own_members(
    enc: &mut Encoder<'_>,
    mut pos: usize,
    prefix: &str,
    shape: &Enum<Write>,
    variant: usize,
    body: &Body<'_>,
) -> Result<usize> {
    let tag = &shape.tags.fields[variant];
    let payload_name = match shape.keys.fields {
        [] => tag,
        [key, content @ ..] => {
            pos = write_name(enc, pos, prefix, key)?;
            pos = write_tag(enc, pos, tag);
            match content.first() {
                Some(content) if body.table().style != Style::Unit => content,
                _ => return Ok(pos),
            }
        }
    };
    let pos = write_name(enc, pos, prefix, payload_name)?;
    write_body(enc, pos, body)
}
