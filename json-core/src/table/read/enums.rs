//! Reads an enum with tags that is a value of its own.

use super::absent::{read_null_enum, zero_body};
use super::errors::{not_one_member, variant_holds_data};
use super::object::{Object, Start};
use super::tags::Tag;
use super::{enter_modes, fast_enums, read_body};
use crate::error::Result;
use crate::table::model::{Enum, Field, Other, Style, Tagging, flag};
use crate::table::raw::{Draft, Read};
use crate::text::Decoder;
use crate::text::decoder::Next;

/// Completes the draft if it succeeds.
#[inline]
pub(super) fn read_tagged<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    let byte = dec.byte(pos);
    let outer = enter_modes(dec, shape.keys.modes, byte);
    let outcome = match (shape.tagging, byte) {
        (Tagging::External, b'{') if is_flattened(dec, pos, shape) => {
            Object::read(dec, pos, draft, Start::of_enum(Tag::Absent))
        }
        (Tagging::External, b'{') => read_external(dec, pos, draft, shape),
        (Tagging::External, b'"' | b'-' | b'0'..=b'9') => read_name(dec, pos, draft, shape),
        (Tagging::External, b't' | b'f') if shape.tags.has(flag::BOOLEAN) => {
            read_name(dec, pos, draft, shape)
        }
        (Tagging::External, _) => {
            let expected = "the name of a variant, or an object with one member";
            read_null_enum(dec, pos, draft, shape, expected)
        }
        (_, b'{') => fast_enums::read_tag_and_members(dec, pos, draft, shape),
        _ => read_null_enum(dec, pos, draft, shape, "an object"),
    };
    dec.context.modes = outer;
    outcome
}

/// Whether a `like_serde` enum is offered the object at `pos`, and shares its members with others.
#[inline]
fn is_flattened(dec: &Decoder<'_>, pos: usize, shape: &Enum<Read>) -> bool {
    let (start, context) = (dec.offset_of(pos), &dec.context);
    context.offered == start
        && context.attempts.value != start
        && shape.keys.is_like_serde()
        && (context.offer.as_ref()).is_some_and(|offer| !offer.is_payload)
}

/// Reads an object that has the tag among its members.
#[inline(never)]
pub(super) fn read_tag_and_members<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    match (shape.find_tag(dec, pos)?, shape.other) {
        // As a catch-all, the raw value would lose the whitespace between the members.
        ((Tag::Other, pos), Some((variant, Other::Raw))) => read_other(dec, pos, draft, variant),
        ((tag, pos), _) => Object::read(dec, pos, draft, Start::of_enum(tag)),
    }
}

/// Gives the whole value at `pos` to the `other` variant.
fn read_other<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    variant: usize,
) -> Result<usize> {
    draft.begin_variant(variant, false);
    let end = match (draft.table().fields, draft.table().embeds) {
        ([], []) => dec.skip(pos)?,
        ([], _) => draft.read(0, dec, pos)?,
        _ => read_body(dec, pos, draft.by_ref())?,
    };
    draft.complete();
    Ok(end)
}

/// Reads a unit variant from its tag alone.
fn read_name<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    let start = dec.offset_of(pos);
    match (shape.read_tag(dec, pos)?, shape.other) {
        ((Tag::Known(variant), end), _) if shape.is_bare(variant) => {
            draft.begin_variant(variant, true);
            draft.complete();
            Ok(end)
        }
        // A unit may hold a field that is skipped.
        ((Tag::Known(variant), end), _) if shape.variants[variant].table.style == Style::Unit => {
            draft.begin_variant(variant, false);
            if !zero_body(draft.by_ref(), false) {
                return Err(dec.reject(variant_holds_data(), start, end));
            }
            draft.complete();
            Ok(end)
        }
        ((Tag::Other, _), Some((variant, _))) => read_other(dec, dec.pos_of(start), draft, variant),
        ((_, end), _) => Err(dec.reject(variant_holds_data(), start, end)),
    }
}

/// The first member of an externally tagged enum's object.
enum First {
    /// It names this variant, and its value starts here.
    Known(usize, usize),
    /// The whole object, which starts here, is for this `other` variant.
    Other(usize, usize),
}

/// `{"Variant": payload}`.
#[inline(never)]
fn read_external<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    let start = dec.offset_of(pos);
    let (variant, pos) = match open_external(dec, pos, shape)? {
        First::Known(variant, pos) => (variant, pos),
        First::Other(variant, pos) => return read_other(dec, pos, draft, variant),
    };
    draft.begin_variant(variant, true);
    let outcome = read_body(dec, pos, draft.by_ref());
    close_external(dec, outcome, draft, shape, (start, None))
}

/// Goes on after the payload, and completes the draft. The object is at the stream offset `start`.
/// `tag` is the name in it, unless the decoder remembers that.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn close_external<'de>(
    dec: &mut Decoder<'de>,
    payload: Result<usize>,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
    (start, tag): (u64, Option<&'static Field<Read>>),
) -> Result<usize> {
    let next = match payload {
        Ok(end) => dec.next_member(end),
        Err(error) => Err(error),
    };
    let outcome = match next {
        Ok(Next::End(end)) => Ok(end),
        Ok(Next::Item(pos)) => read_repeated(dec, pos, draft.by_ref(), shape),
        Err(error) => Err(error),
    };
    match outcome {
        Ok(_) => draft.complete(),
        Err(error) => {
            let mut names = tag.into_iter().map(|tag| tag.name.as_str().into());
            return Err(dec.keep_names(error, start, &mut names));
        }
    }
    outcome
}

#[inline(never)]
fn open_external(dec: &mut Decoder<'_>, pos: usize, shape: &Enum<Read>) -> Result<First> {
    let (start, hold) = (dec.offset_of(pos), dec.hold(pos));
    let name = dec.open_object(pos).and_then(|next| match next {
        Next::Item(name) => {
            // A merge patch changes the variant by removing the old one.
            let name = dec.past_removals(name);
            dec.unique_name(name).map(|(_, span)| span)
        }
        Next::End(end) => Err(dec.reject(not_one_member(), start, end)),
    });
    let named = |span| shape.variant_named(dec.contents(span), None);
    let found = name.map(|span| (span, named(span).or(shape.other_as_unit())));
    if let (Ok((_, None)), Some((other, Other::Unit | Other::Raw))) = (&found, shape.other) {
        dec.rewind(&hold);
        return Ok(First::Other(other, dec.release(hold)));
    }
    dec.release(hold);
    match found? {
        (span, Some(variant)) => Ok(First::Known(variant, dec.colon(span.end)?)),
        (span, None) => {
            let error = shape.unknown(dec, Some(span));
            Err(dec.reject_name(error, span.end))
        }
    }
}

/// Reads on from a second member, whose name is at `pos`. Only an allowed duplicate may be there.
#[cold]
fn read_repeated<'de>(
    dec: &mut Decoder<'de>,
    mut pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &Enum<Read>,
) -> Result<usize> {
    loop {
        let span = dec.unique_name(pos)?.1;
        if let Some(end) = dec.removal_after(span.end)? {
            match dec.next_member(end)? {
                Next::Item(name) => pos = name,
                Next::End(end) => return Ok(end),
            }
            continue;
        }
        if shape.variant_named(dec.contents(span), None) != draft.open_variant() {
            return Err(dec.reject_name(not_one_member(), span.end));
        }
        if !dec.options.get_allow_duplicate_names() {
            return Err(dec.duplicate(dec.offset_of(span.quote)));
        }
        draft.reopen();
        let value = dec.colon(span.end)?;
        let end = read_body(dec, value, draft.by_ref())?;
        match dec.next_member(end)? {
            Next::Item(name) => pos = name,
            Next::End(end) => return Ok(end),
        }
    }
}
