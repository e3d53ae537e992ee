//! Writes values by their tables.
//!
//! [`member`] and [`object`] define what is written. The modules whose names start with `fast`
//! write the same, sooner.

mod enums;
mod fast;
mod fast_enums;
mod fast_fields;
mod member;
mod object;
mod zero;

pub(super) use fast::{write_flattened, write_flattened_items, write_items};
pub(super) use zero::{is_zero, presence};

use super::model::{Shape, Style, flag};
use super::raw::{Body, Part, View};
use crate::error::Result;
use crate::text::Encoder;
use crate::text::grammar::Container;

/// The node is a constant where this is inlined, so only one call is left.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_value(enc: &mut Encoder<'_>, pos: usize, view: View<'_>) -> Result<usize> {
    match &view.node().shape {
        Shape::Struct(table) if table.is_flat && view.node().omissions.is_some() => {
            fast::write_sparse(enc, pos, view)
        }
        Shape::Struct(table) if table.is_flat => fast::write_struct(enc, pos, view),
        Shape::Struct(table) if table.is_one_value() => fast::write_newtype(enc, pos, view),
        Shape::Enum(shape) => fast_enums::write_enum(enc, pos, view, shape),
        _ => fast::write_unusual_struct(enc, pos, view),
    }
}

/// Writes a struct, or a variant's payload, as one value.
fn write_body(enc: &mut Encoder<'_>, pos: usize, body: &Body<'_>) -> Result<usize> {
    let outer = core::mem::replace(&mut enc.context.modes, body.table().modes);
    let outcome = match body.table().style {
        Style::Named => write_object(enc, pos, object::Root::Body(*body)),
        Style::Tuple => write_tuple(enc, pos, body),
        Style::Newtype | Style::Unit => match elements(body).next() {
            Some(part) => write_element(enc, pos, part),
            None => Ok(enc.literal(pos, None)),
        },
    };
    enc.context.modes = outer;
    outcome
}

#[inline]
fn write_object(enc: &mut Encoder<'_>, pos: usize, root: object::Root<'_>) -> Result<usize> {
    let (pos, outer) = (enc.open(pos, Container::Object)?, enc.context.modes);
    let outcome = match fast::takes(enc, &root) {
        true => fast::write_members(enc, pos, &root),
        false => object::write_members(enc, pos, &root),
    };
    enc.context.modes = outer;
    Ok(enc.close(outcome?, Container::Object))
}

#[inline]
fn elements<'a>(body: &Body<'a>) -> impl Iterator<Item = Part<'a>> {
    let parts = body.fields(0..body.table().fields.len());
    parts.filter(|part| !part.field().has(flag::INERT))
}

fn write_tuple(enc: &mut Encoder<'_>, pos: usize, body: &Body<'_>) -> Result<usize> {
    let mut pos = enc.open(pos, Container::Array)?;
    for part in elements(body) {
        if !(part.field().has(flag::OMIT_ZERO) && part.is_zero()) {
            pos = enc.element(pos)?;
            pos = write_element(enc, pos, part)?;
        }
    }
    Ok(enc.close(pos, Container::Array))
}

/// Writes a value that has no name, and so cannot be absent.
#[inline]
fn write_element(enc: &mut Encoder<'_>, pos: usize, part: Part<'_>) -> Result<usize> {
    match part.write(enc, pos) {
        Ok(end) => Ok(end),
        Err(None) => Ok(enc.literal(pos, None)),
        Err(Some(error)) => Err(error),
    }
}
