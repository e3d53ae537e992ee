//! Reads values by their tables, in place.
//!
//! The general step in [`object`] defines how the members of an object are read. The loop in
//! [`members`] reads the common ones the same way, sooner, and hands over at any other.

mod absent;
mod attempts;
mod choice;
mod errors;
mod external;
mod field;
mod finish;
mod handover;
mod members;
mod misfit;
mod object;
mod offer;
mod plan;
mod tagged;
mod tags;
mod tuple;
mod unknown;
mod untagged;

pub(super) use absent::give_zero;
pub(crate) use errors::unknown_among;

use super::model::{Enum, Node, Shape, Style, Tagging};
use super::raw::{Draft, Read, Vacant};
use crate::context::mode;
use crate::error::Result;
use crate::options::switches::REPORT_ERRORS_WITH_LEGACY_SEMANTICS;
use crate::text::Decoder;
use crate::typed::target::Filled;

/// Reads a new value. The node is a constant where this is inlined, so only one call is left. Each
/// of those does what [`read_value`] would, with no test for the shapes that the type does not have.
#[inline(always)]
pub(super) fn read_new<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
) -> Result<Filled<'s>> {
    match is_plain_struct(vacant.node()) {
        true => read_struct(dec, pos, vacant),
        false => read_other_shape(dec, pos, vacant),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_plain_struct(node: &Node<Read>) -> bool {
    matches!(&node.shape, Shape::Struct(table) if table.is_flat) && !node.is_validated
}

/// Apart, so that in a debug build a recursion through structs lacks this large frame.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_other_shape<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
) -> Result<Filled<'s>> {
    match &vacant.node().shape {
        _ if vacant.node().is_validated => read_any(dec, pos, vacant),
        Shape::Struct(table) if table.is_one_value() => {
            match dec.byte(pos) != b'n' && dec.context.modes == table.modes {
                true => vacant.read_only_field(dec, pos),
                false => read_any(dec, pos, vacant),
            }
        }
        Shape::Enum(shape) => match shape.tagging {
            Tagging::Untagged => choice::read(dec, pos, vacant, shape),
            _ if shape.has_untagged => read_any(dec, pos, vacant),
            Tagging::External if dec.byte(pos) == b'{' => {
                external::read_new_object(dec, pos, vacant, shape)
            }
            Tagging::External => external::read_new_name(dec, pos, vacant, shape),
            Tagging::Internal => tagged::read_new::<false>(dec, pos, vacant, shape),
            Tagging::Adjacent => tagged::read_new::<true>(dec, pos, vacant, shape),
        },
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

#[inline(never)]
fn read_struct<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
) -> Result<Filled<'s>> {
    if !is_object_in_own_modes(dec, pos, vacant.node()) {
        return read_any(dec, pos, vacant);
    }
    let mut root = vacant.begin();
    let outcome = members::read_object(dec, pos, root.draft());
    root.finish(outcome)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_object_in_own_modes(dec: &Decoder<'_>, pos: usize, node: &Node<Read>) -> bool {
    matches!(&node.shape, Shape::Struct(table) if dec.byte(pos) == b'{' && dec.context.modes == table.modes)
}

/// Whether [`read_flattened`] can read the value at `pos`. A flattened node knows neither the
/// embedded types nor their depths.
#[inline]
pub(super) fn takes_flattened(dec: &Decoder<'_>, pos: usize) -> bool {
    dec.byte(pos) == b'{'
        && handover::is_ordinary(dec, dec.offset_of(pos))
        && dec.options.unmarshaler_filter == 0
        && !dec.options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS)
}

/// Reads a new struct that is flat, but for one catch-all at most. Its `first` field is expected.
#[inline(never)]
pub(super) fn read_flattened<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    first: usize,
) -> Result<Filled<'s>> {
    let mut root = vacant.begin();
    let (table, start) = (root.draft().table(), dec.offset_of(pos));
    if !table.is_flat {
        root.draft().fill_zero(table.fields.len());
    }
    let outcome = dec.with_modes(table.modes, |dec| {
        let (next, progress) = (dec.open_object(pos), handover::Progress::new(start, first));
        members::read_members(dec, next, root.draft(), progress)
    });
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
        Shape::Enum(shape) => read_tagged(dec, pos, draft, shape),
        _ => {
            let outcome = read_body(dec, pos, draft.by_ref());
            if outcome.is_ok() {
                draft.complete();
            }
            outcome
        }
    }
}

/// Reads an enum by its tags, and completes the draft if it succeeds.
#[inline(never)]
fn read_tagged<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    let byte = dec.byte(pos);
    dec.with_modes(own_modes(dec, shape.keys.modes, byte), |dec| {
        match (shape.tagging, byte) {
            (Tagging::External, b'{') => external::read_object(dec, pos, draft, shape),
            (Tagging::External, _) => external::read_name(dec, pos, draft, shape),
            (_, b'{') => tagged::read_object(dec, pos, draft, shape),
            _ => absent::read_null_enum(dec, pos, draft, shape, "an object"),
        }
    })
}

/// Reads a struct, or a variant's payload, from one value. Each slot then has a value.
#[inline(never)]
fn read_body<'de>(dec: &mut Decoder<'de>, pos: usize, draft: Draft<'_, 'de>) -> Result<usize> {
    let (table, byte) = (draft.table(), dec.byte(pos));
    let outer = dec.rules();
    dec.set_rules(outer.with_modes(own_modes(dec, table.modes, byte)));
    let outcome = match (table.style, byte) {
        (Style::Named, b'{') => members::read_object(dec, pos, draft),
        (Style::Named, _) => absent::read_null(dec, pos, draft, "an object"),
        (Style::Tuple, b'[') => tuple::read_elements(dec, pos, draft),
        (Style::Tuple, _) => absent::read_null(dec, pos, draft, "an array"),
        (Style::Newtype | Style::Unit, _) => tuple::read_bare(dec, pos, draft),
    };
    dec.set_rules(outer);
    outcome
}

/// As [`read_body`], for a variant whose modes are in force.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_payload<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
) -> Result<usize> {
    match dec.byte(pos) {
        b'{' if draft.table().style == Style::Named => members::read_object(dec, pos, draft),
        byte if byte != b'n' && draft.table().is_one_value() => draft.read(0, dec, pos),
        _ => read_body(dec, pos, draft),
    }
}

/// The modes for a value of a type with these `modes`, which starts with `byte`. A `null` stands
/// for the whole type, so whoever holds the type may refuse it too.
#[cfg_attr(not(debug_assertions), inline(always))]
fn own_modes(dec: &Decoder<'_>, modes: u8, byte: u8) -> u8 {
    match byte {
        b'n' => modes | dec.context.modes & mode::REJECT_NULL,
        _ => modes,
    }
}
