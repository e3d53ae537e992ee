//! Reads an enum whose tag is in plain sight, without looking ahead for it.

use super::fast::{Progress, is_general, is_plain_object, read_payload};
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
use crate::text::grammar::{Container, Expect};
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
    let quote = first_token(dec, pos);
    let Some((tag, variant)) = is_plain_object(dec, pos)
        .then(|| peek_tag(dec, quote, shape))
        .flatten()
    else {
        return read_any(dec, pos, vacant);
    };
    let start = dec.offset_of(pos);
    dec.enter(pos, Container::Object, Expect::Driven)?;
    dec.mark_name(quote);
    let pos = dec.colon(quote + tag.name.len() + 2)?;
    let mut root = vacant.begin();
    root.draft().begin_variant(variant, false);
    let outer = core::mem::replace(&mut dec.context.modes, shape.keys.modes);
    let outcome = read_content(dec, pos, root.draft());
    let outcome = enums::close_external(dec, outcome, root.draft(), shape, (start, Some(tag)));
    dec.context.modes = outer;
    root.finish(outcome)
}

/// Reads a new enum that has its tag among its members.
#[inline(never)]
pub(super) fn read_tagged<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &'static Enum<Read>,
) -> Result<Filled<'s>> {
    let is_first =
        is_plain_object(dec, pos) && shape.keys.fields[0].is_at(dec.bytes(), first_token(dec, pos));
    let Some(sighting) = is_first
        .then(|| sight_tag_at(dec, first_token(dec, pos), true, shape))
        .flatten()
    else {
        return read_any(dec, pos, vacant);
    };
    let mut root = vacant.begin();
    let outer = core::mem::replace(&mut dec.context.modes, shape.keys.modes);
    let outcome = read_sighted(dec, pos, root.draft(), shape, &sighting);
    dec.context.modes = outer;
    root.finish(outcome)
}

/// What follows the brace at `pos`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn first_token(dec: &Decoder<'_>, pos: usize) -> usize {
    match dec.byte(pos + 1) {
        b'"' => pos + 1,
        _ => wire::skip_whitespace(dec.bytes(), pos + 1),
    }
}

/// As [`read_body`], for a new variant whose modes are in force.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_content<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
) -> Result<usize> {
    match dec.byte(pos) {
        b'{' if draft.table().is_flat => {
            let mut progress = Progress::of_struct(dec, pos);
            let next = dec.open_object(pos);
            read_payload(dec, next, draft, &mut progress)
        }
        byte if byte != b'n' && draft.table().is_one_value() => draft.read(0, dec, pos),
        _ => read_body(dec, pos, draft),
    }
}

/// The variant that the string at `pos` plainly names, and its tag.
#[cfg_attr(not(debug_assertions), inline(always))]
fn peek_tag(
    dec: &Decoder<'_>,
    pos: usize,
    shape: &Enum<Read>,
) -> Option<(&'static Field<Read>, usize)> {
    if dec.byte(pos) != b'"' || dec.options.has(GENERAL_PATHS_ONLY) || dec.is_patch() {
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

/// A tag that has been seen without validating what lies before it.
struct Sighting {
    variant: usize,
    /// The positions of the tag's name, and after its value.
    name: usize,
    end: usize,
    is_first: bool,
}

#[inline]
fn sight_tag(dec: &Decoder<'_>, pos: usize, shape: &Enum<Read>) -> Option<Sighting> {
    let (key, first) = (&shape.keys.fields[0], first_token(dec, pos));
    let name = match key.is_at(dec.bytes(), first) {
        true => first,
        false if key.has(flag::SPELLED_OUT) => return None,
        false => skim::find_member(dec.bytes(), pos, key.name.pattern(1), key.name.len() + 3)?,
    };
    sight_tag_at(dec, name, name == first, shape)
}

/// The tag's `"name":` is at `pos`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn sight_tag_at(
    dec: &Decoder<'_>,
    pos: usize,
    is_first: bool,
    shape: &Enum<Read>,
) -> Option<Sighting> {
    if dec.options.has(ALLOW_DUPLICATE_NAMES) || is_general(dec) {
        return None;
    }
    let value = pos + shape.keys.fields[0].name.len() + 3;
    let quote = value + usize::from(dec.byte(value) == b' ');
    let (tag, variant) = peek_tag(dec, quote, shape)?;
    shape.other_holding(variant).is_none().then_some(Sighting {
        variant,
        name: pos,
        end: quote + tag.name.len() + 2,
        is_first,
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
    match read_sighted(dec, pos, draft.by_ref(), shape, &sighting) {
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

/// Completes the draft if it succeeds.
#[cfg_attr(not(debug_assertions), inline(always))]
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
    draft.begin_variant(sighting.variant, false);
    if is_internal && !draft.table().is_flat && ignores_nesting(dec, &draft) {
        draft.enter_sole_embed();
    }
    if is_internal && (!draft.table().is_flat || draft.node().summary.overlaps) {
        return Object::read(dec, pos, draft, from);
    }
    let start = dec.offset_of(pos);
    let mut progress = Progress::new(start, from, requires_all(dec, start));
    progress.tag = dec.offset_of(sighting.name)..dec.offset_of(sighting.end);
    let next = match dec.open_object(pos)? {
        Next::Item(name) if sighting.is_first => {
            dec.mark_name(name);
            dec.next_member(sighting.end)
        }
        next => Ok(next),
    };
    let outcome = match is_internal {
        true => read_payload(dec, next, draft.by_ref(), &mut progress),
        false => read_tag_and_content(dec, next, draft.by_ref(), shape, &mut progress),
    };
    // The general reader completes what it is handed.
    if outcome.is_ok() && draft.open_variant().is_some() {
        draft.complete();
    }
    outcome
}

/// Whether no name and no function depends on how deep an embed lies, or on what its type is.
#[inline]
fn ignores_nesting(dec: &Decoder<'_>, draft: &Draft<'_, '_>) -> bool {
    !draft.node().summary.overlaps
        && dec.options.unmarshaler_filter == 0
        && !dec.options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS)
}

/// Reads the tag and the content of an adjacently tagged enum, in either order.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_tag_and_content<'de>(
    dec: &mut Decoder<'de>,
    mut next: Result<Next>,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
    progress: &mut Progress,
) -> Result<usize> {
    let content = &shape.keys.fields[1];
    while let Ok(Next::Item(name)) = next {
        next = if !progress.from.has_passed_content && content.is_at(dec.bytes(), name) {
            progress.from.has_passed_content = true;
            dec.mark_name(name);
            let end = match dec.after_colon(name + content.name.len() + 3) {
                Ok(pos) => read_content(dec, pos, draft.by_ref()),
                failed => failed,
            };
            match end {
                Ok(end) => dec.next_member(end),
                Err(error) => Err(error),
            }
        } else if let Some(next) = progress.pass_tag(dec, name) {
            next
        } else {
            break;
        };
    }
    match next {
        Ok(Next::End(end))
            if progress.from.has_passed_content
                || draft.open_variant().is_some_and(|it| shape.is_bare(it)) =>
        {
            Ok(end)
        }
        _ => Object::resume(dec, next, draft, progress),
    }
}
