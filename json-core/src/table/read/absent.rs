//! Gives a whole value its zero, for a member that is absent or `null`.

use alloc::format;

use super::field::{fill, is_required};
use super::object::Object;
use crate::context::mode;
use crate::error::{Error, ErrorKind, Result};
use crate::table::model::{Enum, HOLDING, Lifting, NONE, Shape, Style};
use crate::table::raw::{Draft, Read, Tree};
use crate::table::recursion::Level;
use crate::text::Decoder;

/// Completes the draft as its type's zero, and returns whether there is one.
pub(in crate::table) fn give_zero(draft: Draft<'_, '_>) -> bool {
    Level::enter(draft.node()).is_some_and(|_level| zero_value(draft, false))
}

fn zero_value(mut draft: Draft<'_, '_>, requires_all: bool) -> bool {
    let node = draft.node();
    match node.shape {
        _ if node.is_validated => return false,
        Shape::Enum(shape) => match shape.default {
            Some(variant) => draft.begin_variant(variant, false),
            None => return false,
        },
        Shape::Wrapper(shape) if shape.is_option() => draft.begin_variant(NONE, false),
        Shape::Wrapper(_) => draft.begin_variant(HOLDING, true),
        _ => {}
    }
    let has_zero = zero_body(draft.by_ref(), requires_all);
    if has_zero {
        draft.complete();
    }
    has_zero
}

/// Gives each slot what an empty object would, and returns whether that could be done. Values that
/// are there and are never read stay as they are.
pub(super) fn zero_body(mut draft: Draft<'_, '_>, requires_all: bool) -> bool {
    let table = draft.table();
    let requires_all = requires_all || table.modes & mode::STRICT != 0;
    match (draft.is_fresh(), table.embeds) {
        (false, _) => reset_body(draft, requires_all),
        (true, []) => (0..table.fields.len()).all(|slot| fill(&mut draft, slot, requires_all)),
        (true, _) => Object::zero(draft, requires_all),
    }
}

fn reset_body(mut draft: Draft<'_, '_>, requires_all: bool) -> bool {
    let table = draft.table();
    if (table.fields.iter()).any(|field| is_required(field, requires_all))
        || !table.live_slots().all(|slot| fill(&mut draft, slot, false))
    {
        return false;
    }
    let mut tree = Tree::new(draft);
    (0..table.embeds.len()).all(|index| match table.embeds[index].lifting {
        Lifting::Listed => {
            let child = tree.open(0, index);
            let has_zero = zero_value(tree.draft(child), requires_all);
            tree.close(child);
            has_zero
        }
        _ => tree.draft(0).fill_zero(table.fields.len() + index),
    })
}

/// Reads the value at `pos`, which is not `expected`, as the `null` that zeroes a body.
#[cold]
pub(super) fn read_null(
    dec: &mut Decoder<'_>,
    pos: usize,
    draft: Draft<'_, '_>,
    expected: &str,
) -> Result<usize> {
    if !draft.is_fresh() && dec.is_ignored_null(pos) {
        return dec.unit(pos);
    }
    // The zero is what `{}` gives, which the option may refuse.
    let requires_all =
        draft.table().style == Style::Named && dec.options.get_reject_missing_members();
    zeroed_by_null(dec, pos, expected, || zero_body(draft, requires_all))
}

/// As [`read_null`], for an enum. It completes the draft.
#[cold]
pub(super) fn read_null_enum(
    dec: &mut Decoder<'_>,
    pos: usize,
    mut draft: Draft<'_, '_>,
    shape: &Enum<Read>,
    expected: &str,
) -> Result<usize> {
    if draft.holds_value() && dec.is_ignored_null(pos) {
        return dec.unit(pos);
    }
    let is_struct = |variant: usize| shape.variants[variant].table.style == Style::Named;
    let requires_all =
        dec.options.get_reject_missing_members() && shape.default.is_some_and(is_struct);
    zeroed_by_null(dec, pos, expected, || {
        zero_value(draft.by_ref(), requires_all)
    })
}

fn zeroed_by_null(
    dec: &mut Decoder<'_>,
    pos: usize,
    expected: &str,
    zero: impl FnOnce() -> bool,
) -> Result<usize> {
    let start = dec.offset_of(pos);
    let end = dec.null_as_zero(pos, &expected)?;
    if zero() {
        return Ok(end);
    }
    let message = format!("expected {expected}, found null");
    Err(dec.reject(Error::new(ErrorKind::WrongKind, message), start, end))
}
