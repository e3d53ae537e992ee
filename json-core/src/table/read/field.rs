//! What one field does with a value, with `null`, and with nothing.

use core::mem;

use crate::context::Flaws;
use crate::error::Result;
use crate::options::Options;
use crate::options::switches::REJECT_MISSING_MEMBERS;
use crate::table::model::rules::{self, OnNull};
use crate::table::model::{Field, Style, flag};
use crate::table::raw::{Draft, Read};
use crate::text::Decoder;
use crate::typed::hooks::Optionality;
use crate::typed::read_facts::Scalar;

/// Whether the object that starts at this stream offset counts as under a container's `required`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn requires_all(dec: &Decoder<'_>, start: u64) -> bool {
    dec.options.has(REJECT_MISSING_MEMBERS) || dec.context.attempts.value == start
}

pub(super) fn is_required(field: &Field<Read>, requires_all: bool) -> bool {
    rules::is_required(field.flags, field.optionality(), requires_all)
}

/// What becomes of the value that a field has already.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Old {
    Merged,
    Replaced,
}

/// Reads the value at `pos` into a field.
#[inline]
pub(super) fn read_field<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    (slot, old): (usize, Old),
    requires_all: bool,
) -> Result<usize> {
    match (dec.byte(pos), old) {
        (b'n', _) => read_null(dec, pos, draft, (slot, old), requires_all),
        (_, Old::Merged) => draft.read(slot, dec, pos),
        (_, Old::Replaced) => draft.replace(slot, dec, pos),
    }
}

#[inline(never)]
fn read_null<'de>(
    dec: &mut Decoder<'de>,
    mut pos: usize,
    mut draft: Draft<'_, 'de>,
    (slot, old): (usize, Old),
    requires_all: bool,
) -> Result<usize> {
    let field = draft.table().slot(slot);
    // To a merge patch, `null` means that the member is absent.
    if dec.is_patch_of(pos, b'n')
        && draft.table().style == Style::Named
        && fill(&mut draft, slot, requires_all)
    {
        return dec.literal(pos, b"null");
    }
    let optionality = field.optionality();
    let merges = old == Old::Merged && optionality != Optionality::Nested && draft.has_value(slot);
    let rejects_null = dec.is_strict_about_null();
    let rule = rules::on_null(field.flags, optionality, requires_all, rejects_null);
    let mut takes_zero = rule != OnNull::NoZero;
    if rule == OnNull::Default && !(merges && dec.is_ignored_null(pos)) {
        (takes_zero, pos) = is_own_null(dec, pos, &draft, slot)?;
        if !takes_zero && draft.fill_default(slot) {
            return dec.unit(pos);
        }
    }
    let mut read = |dec: &mut Decoder<'de>| match merges {
        true => draft.read(slot, dec, pos),
        false => draft.replace(slot, dec, pos),
    };
    match takes_zero {
        true => read(dec),
        false => dec.without_zero(pos, read),
    }
}

/// Whether the `null` at `pos` is how some value of the field is written, and so does not stand for
/// its default. Also returns where it now starts.
fn is_own_null<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: &Draft<'_, 'de>,
    slot: usize,
) -> Result<(bool, usize)> {
    if draft.table().slot(slot).scalar() != Scalar::Other {
        return Ok((false, pos));
    }
    let flaws = mem::replace(&mut dec.context.attempts.flaws, Flaws::NONE);
    let trial = dec.begin_trial(pos, true);
    let pos = dec.resume_trial(&trial);
    let outcome = draft.check(slot, dec, pos);
    let is_invented = mem::replace(&mut dec.context.attempts.flaws, flaws).has_invented_zero;
    if !dec.has_failed() {
        dec.retry(&trial);
    }
    let pos = dec.end_trial(trial);
    match outcome {
        Err(fatal) if dec.has_failed() => Err(fatal),
        outcome => Ok((outcome.is_ok() && !is_invented, pos)),
    }
}

/// Gives a field what absence gives it, and returns whether there is such a thing.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn fill(draft: &mut Draft<'_, '_>, slot: usize, requires_all: bool) -> bool {
    let field = draft.table().slot(slot);
    match requires_all || field.has(rules::NULL_RULES) {
        false => draft.fill_zero(slot),
        true if is_required(field, requires_all) => false,
        true if field.has(flag::DEFAULTED) => draft.fill_default(slot),
        true => draft.fill_zero(slot),
    }
}

/// Whether the zero that [`fill`] gives a field would count against an untagged variant.
#[inline(never)]
pub(super) fn invents_zero(field: &Field<Read>, options: &Options) -> bool {
    rules::invents_zero(field.flags, field.optionality(), options)
}
