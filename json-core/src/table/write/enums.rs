//! Writes enums and their tags.

use super::{Write, object, write_body};
use crate::error::Result;
use crate::table::{Enum, Field, Node, Other, Place, Style, Tagging, flag};
use crate::text::grammar::Container;
use crate::text::{Encoder, RawValue};
use crate::typed::adapter::Plain;
use crate::typed::slot::write;

pub(super) unsafe fn write_enum(
    enc: &mut Encoder<'_>,
    pos: usize,
    node: &'static Node<Write>,
    shape: &'static Enum<Write>,
    value: *const u8,
) -> Result<usize> {
    // SAFETY: the value is of this enum, and the table and place are those of its variant. The one
    // embed of a variant that holds the raw value is a `RawValue`.
    unsafe {
        let (variant, table, place) = shape.inspect(value);
        let other = shape
            .other
            .filter(|other| other.0 == variant)
            .map(|other| other.1);
        match (other, shape.tagging, table.style) {
            (Some(Other::Raw), ..) => {
                write::<RawValue, Plain>(enc, pos, &*place.embed(table, 0).cast())
            }
            (Some(Other::Name), Tagging::External, _) | (_, Tagging::Untagged, _) => {
                write_body(enc, pos, table, place)
            }
            (_, Tagging::External, Style::Unit) => {
                Ok(write_tag(enc, pos, &shape.tags.fields[variant]))
            }
            (_, Tagging::Internal, _) => {
                object::write_tree(enc, pos, node.into(), Place::at(value.cast_mut()))
            }
            _ => {
                let pos = enc.open(pos, Container::Object)?;
                let pos = write_own_members(enc, pos, shape, variant, place)?;
                Ok(enc.close(pos, Container::Object))
            }
        }
    }
}

fn write_tag(enc: &mut Encoder<'_>, pos: usize, tag: &Field<Write>) -> usize {
    match tag.has(flag::INTEGER) {
        true => enc.number_text(pos, tag.name()),
        false => enc.string(pos, tag.name()),
    }
}

/// Writes the members that the enum itself names: the tag, and the payload unless that is lifted.
pub(super) unsafe fn write_own_members(
    enc: &mut Encoder<'_>,
    mut pos: usize,
    shape: &'static Enum<Write>,
    variant: usize,
    place: Place,
) -> Result<usize> {
    if shape.holds_raw(variant) {
        return Ok(pos);
    }
    let (tag, table) = (&shape.tags.fields[variant], &shape.variants[variant].table);
    let payload_name = match shape.keys.fields {
        [] => Some(tag),
        [key, content @ ..] => {
            pos = key.write_name(enc, pos)?;
            pos = write_tag(enc, pos, tag);
            content
                .first()
                .filter(|_| !matches!(table.style, Style::Unit))
        }
    };
    let Some(name) = payload_name else {
        return Ok(pos);
    };
    let pos = name.write_name(enc, pos)?;
    // SAFETY: the place is that of the variant's table.
    unsafe { write_body(enc, pos, table, place) }
}
