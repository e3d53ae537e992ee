//! The quick way through an internally tagged enum: glimpse the tag without validating what lies
//! before it, and read the payload as a struct is read.

use super::object::{Payload, is_quick, read_payload};
use super::session::{Session, Start};
use super::variant::{Building, Choice};
use super::{Read, Spot};
use crate::error::{Error, Result};
use crate::options::switches::ALLOW_DUPLICATE_NAMES;
use crate::table::resolve::Bits;
use crate::table::{Enum, OWN_BITS, Tagging, flag};
use crate::text::Decoder;
use crate::wire::{self, skim, string};

/// A tag that has been seen in the window.
pub(super) struct Glimpse {
    variant: usize,
    /// The position after the tag's value.
    end: usize,
    is_first: bool,
}

/// The tag of the object at `pos`, if it is in plain sight and its variant can be read quickly.
#[inline]
pub(super) fn glimpse(
    dec: &Decoder<'_>,
    pos: usize,
    spot: Spot,
    shape: &Enum<Read>,
) -> Option<Glimpse> {
    let (key, bytes) = (shape.keys.fields.first()?, dec.bytes());
    if !spot.is_fresh
        || !matches!(shape.tagging, Tagging::Internal)
        || key.has(flag::ESCAPED | flag::LONG)
        || dec.options.has(ALLOW_DUPLICATE_NAMES)
    {
        return None;
    }
    let (pattern, len) = (key.pattern(1), usize::from(key.len) + 3);
    let first = wire::skip_whitespace(bytes, pos + 1);
    let name = match wire::chunk(bytes, first) {
        Some(input) if wire::simd::common_prefix(input, pattern) >= len => first,
        _ => skim::find_member(bytes, pos, pattern, len)?,
    };
    let after = name + len;
    let quote = after + usize::from(dec.byte(after) == b' ');
    let close = string::plain_run(bytes, quote + 1).0;
    if dec.byte(quote) != b'"' || dec.byte(close) != b'"' {
        return None;
    }
    let (tag, variant) = shape.tags.find(&bytes[quote + 1..close])?;
    let is_ordinary = !tag.has(flag::INTEGER) && shape.other.is_none_or(|other| other.0 != variant);
    let table = &shape.variants[variant].table;
    // The tag takes one more bit, should a session have to take over.
    (is_ordinary && is_quick(dec, dec.offset_of(pos), table) && OWN_BITS + table.bits + 1 < 64)
        .then_some(Glimpse {
            variant,
            end: close + 1,
            is_first: name == first,
        })
}

/// Reads the object at `pos` into the fresh `spot`.
#[inline]
pub(super) unsafe fn read(
    dec: &mut Decoder<'_>,
    pos: usize,
    spot: Spot,
    shape: &'static Enum<Read>,
    Glimpse {
        variant,
        end,
        is_first,
    }: Glimpse,
) -> Result<usize> {
    let (start, tag_end, depth) = (dec.offset_of(pos), dec.offset_of(end), dec.depth());
    // SAFETY: the spot is the enum's, and the variant is built once its payload is complete.
    let outcome = unsafe {
        let building = Building::new(spot, shape, variant, false);
        match read_payload(
            dec,
            pos,
            building.body(),
            &shape.keys.fields[0],
            is_first.then_some(end),
        ) {
            Ok(Payload::Read(end)) => {
                building.commit();
                return Ok(end);
            }
            Ok(Payload::Unusual(next, bits, has_tag)) => {
                let mut session = resume(spot, shape, variant, building, bits, has_tag);
                session.run(dec, next, start)
            }
            Err(error) => Err(error),
        }
    };
    outcome.map_err(
        |error| match is_first || dec.has_failed() || dec.offset() >= tag_end {
            true => error,
            false => recheck(dec, shape, error, start, depth),
        },
    )
}

#[cold]
fn resume(
    spot: Spot,
    shape: &'static Enum<Read>,
    variant: usize,
    building: Building,
    bits: u64,
    has_tag: bool,
) -> Session {
    let mut session = Session::new(Start::Spot(spot), false);
    session.bits = Bits::from(bits << 1 | u64::from(has_tag) << OWN_BITS);
    session.choices.push(Choice {
        bit: spot.bit,
        shape,
        variant: Some(variant),
        is_other: false,
        building: Some(building),
    });
    session
}

/// A member before the tag does not fit. The tag counts only if all up to it is valid, which a
/// reader that could not glimpse it would have found out first. The window has not moved, since
/// everything up to the tag was in it.
#[cold]
fn recheck(
    dec: &mut Decoder<'_>,
    shape: &Enum<Read>,
    error: Error,
    start: u64,
    depth: usize,
) -> Error {
    dec.leave_to(depth);
    match shape.find_tag(dec, dec.pos_of(start)) {
        Ok((_, pos)) => dec.abandon(error, pos),
        Err(earlier) => earlier,
    }
}
