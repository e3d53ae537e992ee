//! Reads an enum whose tag is in plain sight, without looking ahead for it.

use super::fast::{GENERAL_OPTIONS, Progress, is_plain_object, read_payload};
use super::field::requires_all;
use super::object::{Object, Start};
use super::tags::Tag;
use super::{enums, read_any, read_body};
use crate::error::{Error, Result};
use crate::options::switches::{
    ALLOW_DUPLICATE_NAMES, GENERAL_PATHS_ONLY, REPORT_ERRORS_WITH_LEGACY_SEMANTICS,
};
use crate::table::model::{Enum, Field, Tagging, flag};
use crate::table::raw::{Draft, PATTERN, Read, Vacant};
use crate::text::Decoder;
use crate::text::decoder::{Mark, Next};
use crate::typed::target::Filled;
use crate::wire::{self, skim, string};

/// The variant that is a name and nothing more, if that is plainly at `pos`; and its end.
#[inline(never)]
pub(super) fn peek_bare(
    dec: &Decoder<'_>,
    pos: usize,
    shape: &Enum<Read>,
) -> Option<(usize, usize)> {
    let (tag, variant) = peek_tag(dec, pos, shape)?;
    shape
        .is_bare(variant)
        .then_some((variant, pos + tag.name.len() + 2))
}

/// Reads a new externally tagged enum.
#[inline(never)]
pub(super) fn read_external<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &'static Enum<Read>,
) -> Result<Filled<'s>> {
    if shape.has_untagged || shape.keys.modes != dec.context.modes || !is_plain_object(dec, pos) {
        return read_any(dec, pos, vacant);
    }
    let mut root = vacant.begin();
    let outcome = enums::read_external(dec, pos, root.draft(), shape);
    root.finish(outcome)
}

/// The variant that the string at `pos` plainly names, and its tag.
#[cfg_attr(not(debug_assertions), inline(always))]
fn peek_tag(
    dec: &Decoder<'_>,
    pos: usize,
    shape: &Enum<Read>,
) -> Option<(&'static Field<Read>, usize)> {
    if dec.byte(pos) != b'"' || dec.options.has(GENERAL_PATHS_ONLY) {
        return None;
    }
    let found = match dec.bytes().len() - pos > PATTERN {
        true => shape.tags.find_quoted(dec.bytes(), pos),
        false => peek_last_tag(dec.bytes(), pos, shape),
    };
    found.filter(|&(tag, variant)| shape.takes_tag(tag, variant, Some(0)))
}

/// As [`peek_tag`], too near the end of the input to load a whole pattern.
#[inline(never)]
fn peek_last_tag(
    bytes: &[u8],
    pos: usize,
    shape: &Enum<Read>,
) -> Option<(&'static Field<Read>, usize)> {
    let close = string::plain_run(bytes, pos + 1).0;
    let (tag, variant) = shape.tags.find(bytes.get(pos + 1..close)?)?;
    let is_primary = core::ptr::eq(tag, &shape.tags.fields[variant]);
    (is_primary && bytes.get(close) == Some(&b'"')).then_some((tag, variant))
}

/// The variant that the first member of the object at `pos` plainly names, its tag, and where that is.
#[inline]
pub(super) fn peek_variant(
    dec: &Decoder<'_>,
    pos: usize,
    shape: &Enum<Read>,
) -> Option<(&'static Field<Read>, usize, usize)> {
    let quote = wire::skip_whitespace(dec.bytes(), pos + 1);
    peek_tag(dec, quote, shape).map(|(tag, variant)| (tag, variant, quote))
}

/// A tag that has been seen without validating what lies before it.
struct Sighting {
    variant: usize,
    /// The position after the tag's value.
    end: usize,
    is_first: bool,
}

#[inline]
fn sight_tag(dec: &Decoder<'_>, pos: usize, shape: &Enum<Read>) -> Option<Sighting> {
    let (key, bytes) = (&shape.keys.fields[0], dec.bytes());
    if key.has(flag::SPELLED_OUT) || dec.options.has(ALLOW_DUPLICATE_NAMES | GENERAL_OPTIONS) {
        return None;
    }
    let (first, len) = (wire::skip_whitespace(bytes, pos + 1), key.name.len() + 3);
    let name = match key.is_at(bytes, first) {
        true => first,
        false => skim::find_member(bytes, pos, key.name.pattern(1), len)?,
    };
    let quote = name + len + usize::from(dec.byte(name + len) == b' ');
    let (tag, variant) = peek_tag(dec, quote, shape)?;
    shape.other_holding(variant).is_none().then_some(Sighting {
        variant,
        end: quote + tag.name.len() + 2,
        is_first: name == first,
    })
}

/// Goes on from the member whose name is at `pos`, and which has been sighted as the tag.
#[inline]
pub(super) fn pass_tag(dec: &mut Decoder<'_>, pos: usize) -> Result<Next> {
    dec.mark_name(pos);
    let name = dec.skip_string(pos)?;
    let value = dec.colon(name)?;
    let end = dec.skip_string(value)?;
    dec.next_member(end)
}

/// Reads an enum from an object that has the tag among its members.
#[inline]
pub(super) fn read_tag_and_members<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    let start = dec.offset_of(pos);
    let is_ordinary = !draft.holds_value() && dec.context.offered != start;
    let Some(sighting) = is_ordinary.then(|| sight_tag(dec, pos, shape)).flatten() else {
        return enums::read_tag_and_members(dec, pos, draft, shape);
    };
    let (tag_end, mark) = (dec.offset_of(sighting.end), dec.mark_value(pos));
    draft.begin_variant(sighting.variant, false);
    match read_sighted(dec, pos, draft.by_ref(), shape, &sighting) {
        Ok(end) if draft.open_variant().is_some() => {
            draft.complete();
            Ok(end)
        }
        Err(error) if !sighting.is_first && dec.reached() < tag_end => {
            read_again(dec, &mark, draft, shape, error)
        }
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
    let pos = dec.go_back(mark);
    enums::read_tag_and_members(dec, pos, draft, shape)
}

#[inline]
fn read_sighted<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
    sighting: &Sighting,
) -> Result<usize> {
    let from = Start {
        has_passed_tag: sighting.is_first,
        ..Start::of_enum(Tag::Known(sighting.variant))
    };
    let is_internal = shape.tagging == Tagging::Internal;
    if is_internal && !draft.table().is_flat && ignores_nesting(dec, &draft) {
        draft.enter_sole_embed();
    }
    if is_internal && (!draft.table().is_flat || draft.node().summary.overlaps) {
        return Object::read(dec, pos, draft, from);
    }
    let start = dec.offset_of(pos);
    let mut progress = Progress::new(start, from, requires_all(dec, start));
    let next = match dec.open_object(pos)? {
        Next::Item(name) if sighting.is_first => {
            dec.mark_name(name);
            dec.next_member(sighting.end)
        }
        next => Ok(next),
    };
    match is_internal {
        true => read_payload(dec, next, draft, &mut progress),
        false => read_content(dec, next, draft, shape, &mut progress),
    }
}

/// Whether no name and no function depends on how deep an embed lies, or on what its type is.
#[inline]
fn ignores_nesting(dec: &Decoder<'_>, draft: &Draft<'_, '_>) -> bool {
    !draft.node().summary.overlaps
        && dec.options.unmarshaler_filter == 0
        && !dec.options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS)
}

/// Reads the tag and the content of an adjacently tagged enum, in either order.
#[inline]
fn read_content<'de>(
    dec: &mut Decoder<'de>,
    mut next: Result<Next>,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
    progress: &mut Progress,
) -> Result<usize> {
    let (tag, content, from) = (
        &shape.keys.fields[0],
        &shape.keys.fields[1],
        &mut progress.from,
    );
    while let Ok(Next::Item(name)) = next {
        next = if !from.has_passed_content && content.is_at(dec.bytes(), name) {
            from.has_passed_content = true;
            dec.mark_name(name);
            (dec.after_colon(name + content.name.len() + 3))
                .and_then(|pos| read_body(dec, pos, draft.by_ref()))
                .and_then(|end| dec.next_member(end))
        } else if !from.has_passed_tag && tag.is_at(dec.bytes(), name) {
            from.has_passed_tag = true;
            pass_tag(dec, name)
        } else {
            break;
        };
    }
    match next {
        Ok(Next::End(end))
            if from.has_passed_content
                || draft.open_variant().is_some_and(|it| shape.is_bare(it)) =>
        {
            Ok(end)
        }
        _ => Object::resume(dec, next, draft, progress),
    }
}
