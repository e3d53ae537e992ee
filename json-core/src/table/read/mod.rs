//! Reads values by their tables, in place.
//!
//! [`object`] defines how the members of an object are read. [`fast`] reads the common ones the same
//! way, sooner, and hands the object over at the first that is not.

mod absent;
mod attempts;
mod enums;
mod errors;
mod fast;
mod fast_choices;
mod fast_enums;
mod fast_parts;
mod field;
mod finish;
mod misfit;
mod object;
mod offer;
mod plan;
mod tags;
mod tuple;
mod untagged;

pub(super) use absent::give_zero;
pub(super) use fast::{read_flattened, read_sparse, takes_flattened};

use super::model::{Shape, Style, Tagging};
use super::raw::{Draft, Vacant};
use crate::context::mode;
use crate::error::Result;
use crate::text::Decoder;
use crate::typed::target::Filled;

/// Reads a new value. The node is a constant where this is inlined, so only one call is left.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read_new<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
) -> Result<Filled<'s>> {
    match &vacant.node().shape {
        _ if vacant.node().is_validated => read_any(dec, pos, vacant),
        Shape::Struct(table) if table.is_flat => fast::read_struct(dec, pos, vacant),
        Shape::Struct(table) if table.is_one_value() => {
            fast::read_newtype(dec, pos, vacant, table.modes)
        }
        Shape::Enum(shape) if matches!(shape.tagging, Tagging::External) => {
            match fast_enums::peek_bare(dec, pos, shape) {
                Some((variant, end)) => Ok(vacant.fill_bare(variant, end)),
                None if shape.has_untagged => read_any(dec, pos, vacant),
                None => fast_enums::read_external(dec, pos, vacant, shape),
            }
        }
        Shape::Enum(shape) if shape.is_choice => fast_choices::read(dec, pos, vacant, shape),
        Shape::Enum(shape) if !shape.has_untagged => {
            fast_enums::read_tagged(dec, pos, vacant, shape)
        }
        _ => read_any(dec, pos, vacant),
    }
}

#[inline(never)]
fn read_any<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
) -> Result<Filled<'s>> {
    let mut root = vacant.begin();
    let outcome = read_value(dec, pos, root.draft());
    root.finish(outcome)
}

/// Reads or merges the value at `pos`, and completes the draft.
#[inline]
pub(super) fn read_value<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
) -> Result<usize> {
    match draft.node().is_validated {
        true => read_validated(dec, pos, draft),
        false => read_unvalidated(dec, pos, draft),
    }
}

#[inline(never)]
fn read_validated<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
) -> Result<usize> {
    let start = dec.offset_of(pos);
    let end = dec.without_zero(pos, |dec| read_unvalidated(dec, pos, draft.by_ref()))?;
    match draft.validate() {
        Ok(()) => Ok(end),
        Err(error) => Err(dec.reject(error, start, end)),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_unvalidated<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
) -> Result<usize> {
    match draft.node().shape {
        Shape::Enum(shape) if shape.has_untagged => untagged::read(dec, pos, draft, shape),
        Shape::Enum(shape) => enums::read_tagged(dec, pos, draft, shape),
        _ => {
            let outcome = read_body(dec, pos, draft.by_ref());
            if outcome.is_ok() {
                draft.complete();
            }
            outcome
        }
    }
}

/// Reads a struct, or a variant's payload, from one value. Each slot then has a value.
fn read_body<'de>(dec: &mut Decoder<'de>, pos: usize, draft: Draft<'_, 'de>) -> Result<usize> {
    let (table, byte) = (draft.table(), dec.byte(pos));
    let outer = enter_modes(dec, table.modes, byte);
    let outcome = match (table.style, byte) {
        (Style::Named, b'{') => fast::read_object(dec, pos, draft),
        (Style::Named, _) => absent::read_null(dec, pos, draft, "an object"),
        (Style::Tuple, b'[') => tuple::read_elements(dec, pos, draft),
        (Style::Tuple, _) => absent::read_null(dec, pos, draft, "an array"),
        (Style::Newtype | Style::Unit, _) => tuple::read_bare(dec, pos, draft),
    };
    dec.context.modes = outer;
    outcome
}

/// Turns a type's own modes on for its value, which starts with `byte`, and returns those that were
/// on. A `null` stands for the whole type, so whoever holds the type may refuse it too.
#[cfg_attr(not(debug_assertions), inline(always))]
fn enter_modes(dec: &mut Decoder<'_>, modes: u8, byte: u8) -> u8 {
    let outer = dec.context.modes;
    dec.context.modes = match byte {
        b'n' => modes | outer & mode::REJECT_NULL,
        _ => modes,
    };
    outer
}
