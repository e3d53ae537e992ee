//! Reads an enum from an object that has the tag among its members.

use super::handover::{Progress, needs_step};
use super::members::{hand_over, read_members};
use super::object::Object;
use super::tags::{Tag, first_name};
use super::{external, read_any, read_payload};
use crate::error::{Error, Result};
use crate::options::switches::{ALLOW_DUPLICATE_NAMES, REPORT_ERRORS_WITH_LEGACY_SEMANTICS};
use crate::table::model::{Enum, Other, Tagging, flag};
use crate::table::raw::{Draft, Read, Vacant};
use crate::text::Decoder;
use crate::text::decoder::{Mark, Next};
use crate::typed::target::Filled;
use crate::wire::lookahead;

/// A plainly spelled tag. What lies before it has not been validated.
#[derive(Clone, Copy)]
struct PlainTag {
    variant: usize,
    /// The positions of the tag's name, and after its value.
    name: usize,
    end: usize,
}

/// Reads a new value of an enum that `IS_ADJACENT`, or else internally tagged.
#[inline(never)]
pub(super) fn read_new<'s, 'de, const IS_ADJACENT: bool>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &'static Enum<Read>,
) -> Result<Filled<'s>> {
    if dec.byte(pos) != b'{' || dec.context.modes != shape.keys.modes {
        return read_any(dec, pos, vacant);
    }
    let Some(tag) = first_tag(dec, pos, shape) else {
        let mut root = vacant.begin();
        let outcome = read_with_late_tag(dec, pos, root.draft(), shape);
        return root.finish(outcome);
    };
    let mut root = vacant.begin_variant(tag.variant);
    let outcome = read_variant(dec, pos, root.draft(), shape, IS_ADJACENT, (tag, true));
    root.finish(outcome)
}

/// Reads the object at `pos`, and completes the draft if it succeeds.
pub(super) fn read_object<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    match first_tag(dec, pos, shape) {
        _ if draft.holds_value() => look_ahead_and_read(dec, pos, draft, shape),
        Some(tag) => read_and_complete(dec, pos, draft, shape, (tag, true)),
        None => read_with_late_tag(dec, pos, draft, shape),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn first_tag(dec: &Decoder<'_>, brace: usize, shape: &Enum<Read>) -> Option<PlainTag> {
    let name = first_name(dec, brace);
    match shape.keys.fields[0].is_at(dec, name) {
        true => plain_tag(dec, brace, name, shape),
        false => None,
    }
}

/// The tag whose `"name":` is at `name` in the object at `brace`, if it alone settles the variant.
#[cfg_attr(not(debug_assertions), inline(always))]
fn plain_tag(dec: &Decoder<'_>, brace: usize, name: usize, shape: &Enum<Read>) -> Option<PlainTag> {
    if dec.options.has(ALLOW_DUPLICATE_NAMES) || needs_step(dec, dec.offset_of(brace)) {
        return None;
    }
    let value = name + shape.keys.fields[0].name.len() + 3;
    let (variant, end) = shape.plain_tag(dec, value + usize::from(dec.byte(value) == b' '))?;
    Some(PlainTag { variant, name, end })
}

/// Reads the members in one pass if the tag is soon found.
#[inline(never)]
fn read_with_late_tag<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    let key = Some(&shape.keys.fields[0]).filter(|key| !key.has(flag::SPELLED_OUT));
    let name = key.and_then(|key| {
        lookahead::find_member(dec.bytes(), pos, key.name.pattern(1), key.name.len() + 3)
    });
    let Some(tag) = name.and_then(|name| plain_tag(dec, pos, name, shape)) else {
        return look_ahead_and_read(dec, pos, draft, shape);
    };
    let (tag_end, mark) = (dec.offset_of(tag.end), dec.mark_value(pos));
    match read_and_complete(dec, pos, draft.by_ref(), shape, (tag, false)) {
        Err(error) if dec.reached() < tag_end => read_again(dec, &mark, draft, shape, error),
        outcome => outcome,
    }
}

/// A member before the tag has failed. The tag counts only if all up to it is valid, which a reader
/// that looks ahead finds out first. The window has not moved, since all of that was in it.
#[cold]
fn read_again<'de>(
    dec: &mut Decoder<'de>,
    mark: &Mark,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
    error: Error,
) -> Result<usize> {
    if !dec.revive() {
        return Err(error);
    }
    draft.abandon_variant();
    let pos = dec.rewind(mark);
    look_ahead_and_read(dec, pos, draft, shape)
}

#[inline(never)]
fn look_ahead_and_read<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    match (shape.find_tag(dec, pos)?, shape.other) {
        // As a catch-all, the raw value would lose the whitespace between the members.
        ((Tag::Other, pos), Some((variant, Other::Raw))) => {
            external::read_other(dec, pos, draft, variant)
        }
        ((tag, pos), _) => Object::read(dec, pos, draft, Some(tag)),
    }
}

#[inline(never)]
fn read_and_complete<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
    tag: (PlainTag, bool),
) -> Result<usize> {
    draft.begin_variant(tag.0.variant, false);
    let is_adjacent = shape.tagging == Tagging::Adjacent;
    let end = read_variant(dec, pos, draft.by_ref(), shape, is_adjacent, tag)?;
    if draft.open_variant().is_some() {
        draft.complete();
    }
    Ok(end)
}

/// Reads the object into the variant that has been begun. The general step completes what it is handed.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_variant<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
    is_adjacent: bool,
    (tag, is_first): (PlainTag, bool),
) -> Result<usize> {
    if !is_adjacent && !is_flat_variant(dec, &mut draft) {
        return Object::read(dec, pos, draft, Some(Tag::Known(tag.variant)));
    }
    let mut progress = Progress::new(dec.offset_of(pos), 0);
    progress.tag = dec.offset_of(tag.name)..dec.offset_of(tag.end);
    let next = match is_first {
        true => {
            progress.passed_tag = true;
            dec.enter_object_at_name(pos, tag.name)?;
            dec.next_member(tag.end)
        }
        false => dec.open_object(pos),
    };
    match is_adjacent {
        true => read_tag_and_content(dec, next, draft, shape, progress),
        false => read_members(dec, next, draft, progress),
    }
}

/// Whether the variant that has just been begun is only fields, if need be those of the struct that
/// it holds. Registered functions and Go's v1 tell the two apart.
#[cfg_attr(not(debug_assertions), inline(always))]
fn is_flat_variant(dec: &Decoder<'_>, draft: &mut Draft<'_, '_>) -> bool {
    !draft.node().summary.overlaps
        && (draft.table().is_flat
            || dec.options.unmarshaler_filter == 0
                && !dec.options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS)
                && draft.enter_sole_embed())
}

/// Reads the tag and the content of an adjacently tagged enum, in either order.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_tag_and_content<'de>(
    dec: &mut Decoder<'de>,
    mut next: Result<Next>,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
    mut progress: Progress,
) -> Result<usize> {
    let content = &shape.keys.fields[1];
    while let Ok(Next::Item(name)) = next {
        next = if !progress.passed_content && content.is_at(dec, name) {
            progress.passed_content = true;
            dec.mark_name(name);
            let end = match dec.after_colon(name + content.name.len() + 3) {
                Ok(pos) => read_payload(dec, pos, draft.by_ref()),
                failed => failed,
            };
            match end {
                Ok(end) if progress.passed_tag && dec.byte(end) == b'}' => {
                    return Ok(dec.leave_object(end));
                }
                Ok(end) => dec.next_member(end),
                Err(error) => Err(error),
            }
        } else if let Some(next) = progress.pass_tag(dec, name) {
            next
        } else {
            break;
        };
    }
    let is_bare = |variant| shape.is_bare(variant);
    match next {
        Ok(Next::End(end))
            if progress.passed_content || draft.open_variant().is_some_and(is_bare) =>
        {
            Ok(end)
        }
        _ => hand_over(dec, next, draft, &mut { progress }),
    }
}
