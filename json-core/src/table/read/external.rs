//! Reads an externally tagged enum: the name of a unit, or `{"Variant": payload}`.

use super::absent::{read_null_enum, zero_body};
use super::errors::{not_one_member, variant_holds_data};
use super::object::Object;
use super::tags::{Tag, first_name};
use super::{read_any, read_body, read_payload};
use crate::error::{Error, Result};
use crate::table::model::{Enum, Other, Style, flag};
use crate::table::raw::{Draft, Read, Vacant};
use crate::text::Decoder;
use crate::text::decoder::Next;
use crate::typed::target::Filled;

/// Reads a new value from anything but an object.
#[inline(never)]
pub(super) fn read_new_name<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &'static Enum<Read>,
) -> Result<Filled<'s>> {
    match shape.plain_name(dec, pos) {
        Some((variant, end)) if shape.is_bare(variant) => Ok(vacant.fill_bare(variant, end)),
        _ => read_any(dec, pos, vacant),
    }
}

/// Reads a new value from the object at `pos`.
#[inline(never)]
pub(super) fn read_new_object<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &'static Enum<Read>,
) -> Result<Filled<'s>> {
    if dec.context.modes == shape.keys.modes
        && let Some((variant, payload)) = open_plainly(dec, pos, shape)?
    {
        let (start, mut root) = (dec.stack.top.start, vacant.begin_variant(variant));
        let outcome = read_to_end(dec, payload, root.draft(), shape, (start, true));
        return root.finish(outcome);
    }
    read_any(dec, pos, vacant)
}

/// Reads the object at `pos`, and completes the draft if it succeeds.
#[inline]
pub(super) fn read_object<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    let (start, plain) = (dec.offset_of(pos), open_plainly(dec, pos, shape)?);
    let (variant, pos) = match plain {
        Some(opened) => opened,
        None => match open(dec, pos, draft.by_ref(), shape)? {
            Opened::Variant(variant, pos) => (variant, pos),
            Opened::Whole(end) => return Ok(end),
        },
    };
    draft.begin_variant(variant, true);
    let end = read_to_end(dec, pos, draft.by_ref(), shape, (start, plain.is_some()))?;
    draft.complete();
    Ok(end)
}

/// If the object at `pos` plainly names a variant, enters it, and returns that and where its payload starts.
#[cfg_attr(not(debug_assertions), inline(always))]
fn open_plainly(
    dec: &mut Decoder<'_>,
    pos: usize,
    shape: &Enum<Read>,
) -> Result<Option<(usize, usize)>> {
    let name = first_name(dec, pos);
    match shape.plain_tag(dec, name) {
        Some((variant, name_end)) if dec.context.offered != dec.offset_of(pos) => {
            dec.enter_object_at_name(pos, name)?;
            Ok(Some((variant, dec.colon(name_end)?)))
        }
        _ => Ok(None),
    }
}

/// Reads the payload at `pos`, and the end of the `object`, which is as for [`read_rest`].
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_to_end<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &Enum<Read>,
    object: (u64, bool),
) -> Result<usize> {
    match read_payload(dec, pos, draft.by_ref()) {
        Ok(end) if dec.byte(end) == b'}' => Ok(dec.leave_object(end)),
        end => read_rest(dec, end, draft, shape, object),
    }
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

/// Gives the whole value at `pos` to the `other` variant.
pub(super) fn read_other<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    variant: usize,
) -> Result<usize> {
    draft.begin_variant(variant, false);
    let end = match (draft.table().fields, draft.table().embeds) {
        ([], []) => dec.skip(pos)?,
        ([], _) => draft.replace(0, dec, pos)?,
        _ => read_body(dec, pos, draft.by_ref())?,
    };
    draft.complete();
    Ok(end)
}

/// Reads a unit variant from its tag alone.
pub(super) fn read_name<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    match dec.byte(pos) {
        b'"' | b'-' | b'0'..=b'9' => {}
        b't' | b'f' if shape.tags.has(flag::BOOLEAN) => {}
        _ => {
            let expected = "the name of a variant, or an object with one member";
            return read_null_enum(dec, pos, draft, shape, expected);
        }
    }
    let start = dec.offset_of(pos);
    match (shape.read_tag(dec, pos)?, shape.other) {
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

enum Opened {
    /// The first member names this variant, and its value starts here.
    Variant(usize, usize),
    /// The whole object has been read, up to here.
    Whole(usize),
}

/// Reads up to the payload, however its name is spelled.
#[inline(never)]
fn open<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
    shape: &Enum<Read>,
) -> Result<Opened> {
    if is_flattened(dec, pos, shape) {
        return Object::read(dec, pos, draft, Some(Tag::Absent)).map(Opened::Whole);
    }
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
        let pos = dec.release(hold);
        return read_other(dec, pos, draft, other).map(Opened::Whole);
    }
    dec.release(hold);
    match found? {
        (span, Some(variant)) => Ok(Opened::Variant(variant, dec.colon(span.end)?)),
        (span, None) => {
            let error = shape.unknown(dec, Some(span));
            Err(dec.reject_name(error, span.end))
        }
    }
}

/// Goes on from a payload that has failed, or that no brace follows at once. The object is at the
/// stream offset `start`. If its first name `was_plain`, the decoder does not remember that.
#[inline(never)]
fn read_rest<'de>(
    dec: &mut Decoder<'de>,
    end: Result<usize>,
    mut draft: Draft<'_, 'de>,
    shape: &Enum<Read>,
    (start, was_plain): (u64, bool),
) -> Result<usize> {
    let plain_name = draft.open_variant().filter(|_| was_plain);
    let plain_name = plain_name.map(|variant| shape.tags.fields[variant].name.as_str());
    let outcome = end.and_then(|mut end| {
        loop {
            end = match dec.next_member(end)? {
                Next::Item(pos) => read_repeated(dec, pos, draft.by_ref(), shape, plain_name)?,
                Next::End(end) => return Ok(end),
            };
        }
    });
    let mut names = plain_name.into_iter().map(Into::into);
    outcome.map_err(|error: Error| dec.keep_names(error, start, &mut names))
}

/// Reads a later member, whose name is at `pos`. Only an allowed duplicate may be there.
fn read_repeated<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &Enum<Read>,
    plain_name: Option<&str>,
) -> Result<usize> {
    let (name, span) = dec.unique_name(pos)?;
    let is_spelled_alike = plain_name == Some(name);
    if let Some(end) = dec.removal_after(span.end)? {
        return Ok(end);
    }
    if shape.variant_named(dec.contents(span), None) != draft.open_variant() {
        return Err(dec.reject_name(not_one_member(), span.end));
    }
    match dec.options.get_allow_duplicate_names() {
        true => draft.reopen(),
        false if is_spelled_alike => return Err(dec.duplicate(dec.offset_of(span.quote))),
        false => return Err(dec.synonym(dec.offset_of(span.quote), span.end)),
    }
    let value = dec.colon(span.end)?;
    read_body(dec, value, draft)
}
