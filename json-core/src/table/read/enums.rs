//! Reads an enum that is a value of its own.

use super::session::{Session, Start};
use super::variant::Building;
use super::{Read, Spot, finish, quick, read_body, untagged};
use crate::error::{Error, ErrorKind, Result};
use crate::table::{Enum, Other, Style, Tagging};
use crate::text::decoder::Next;
use crate::text::{Decoder, RawValue};
use crate::typed::adapter::Plain;
use crate::typed::target::read;

pub(super) unsafe fn read_enum(
    dec: &mut Decoder<'_>,
    pos: usize,
    spot: Spot,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    // SAFETY: passed on.
    unsafe {
        match (shape.tagging, dec.byte(pos)) {
            (Tagging::Untagged, _) => untagged::read(dec, pos, spot, shape),
            (Tagging::External, b'{') => read_external(dec, pos, spot, shape),
            (Tagging::External, b'"' | b'-' | b'0'..=b'9') => read_name(dec, pos, spot, shape),
            (Tagging::External, _) => read_null(
                dec,
                pos,
                spot,
                shape,
                "the name of a variant, or an object with one member",
            ),
            (_, b'{') => read_tagged(dec, pos, spot, shape),
            _ => read_null(dec, pos, spot, shape, "an object"),
        }
    }
}

#[cold]
pub(super) unsafe fn read_null(
    dec: &mut Decoder<'_>,
    pos: usize,
    spot: Spot,
    shape: &Enum<Read>,
    expected: &str,
) -> Result<usize> {
    if !spot.is_fresh && dec.is_ignored_null(pos) {
        return dec.unit(pos);
    }
    let is_struct = |variant: usize| matches!(shape.variants[variant].table.style, Style::Named);
    let requires_all =
        dec.options.get_reject_missing_members() && shape.default.is_some_and(is_struct);
    // SAFETY: passed on.
    dec.zeroed_by_null(pos, expected, || unsafe {
        if spot.is_fresh {
            finish::zero_node(spot.node, spot.value, requires_all)
        } else {
            finish::reset_spot(spot, requires_all)
        }
    })
}

/// Reads the value at `pos` as the payload of `building`.
#[inline]
pub(super) unsafe fn read_payload(
    dec: &mut Decoder<'_>,
    pos: usize,
    building: &mut Building,
) -> Result<usize> {
    // SAFETY: the body is fresh until it is complete.
    let end = unsafe { read_body(dec, pos, building.body()) }?;
    building.is_complete = true;
    Ok(end)
}

/// Gives the whole value at `pos` to the `other` variant.
unsafe fn read_other(
    dec: &mut Decoder<'_>,
    pos: usize,
    spot: Spot,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    let Some((variant, holds)) = shape.other else {
        return Err(dec.refuse(shape.unknown_variant(), pos));
    };
    // SAFETY: the spot is the enum's, the body is fresh, and the one embed of a variant that holds
    // the raw value is a `RawValue`.
    unsafe {
        let mut building = Building::new(spot, shape, variant, false);
        let body = building.body();
        let end = match holds {
            Other::Name => read_payload(dec, pos, &mut building)?,
            Other::Unit => dec.skip(pos)?,
            Other::Raw => {
                let (raw, end) = read::<RawValue, Plain>(dec, pos)?;
                body.place
                    .embed(body.table, 0)
                    .cast::<RawValue>()
                    .write(raw);
                end
            }
        };
        building.commit();
        Ok(end)
    }
}

/// A unit variant by its name or number.
#[inline]
unsafe fn read_name(
    dec: &mut Decoder<'_>,
    pos: usize,
    spot: Spot,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    let start = dec.offset_of(pos);
    let (variant, end) = shape.read_tag(dec, pos)?;
    // SAFETY: the spot is the enum's, and a unit's payload is complete as it is.
    unsafe {
        match variant {
            None => return read_other(dec, dec.pos_of(start), spot, shape),
            Some(variant) if is_bare_unit(shape, variant) => {
                Building::new(spot, shape, variant, true).commit()
            }
            Some(_) => {
                let message = "this variant holds data, so it must be an object with the variant as its one name";
                return Err(dec.reject(Error::new(ErrorKind::WrongKind, message), start, end));
            }
        }
    }
    Ok(end)
}

fn is_bare_unit(shape: &Enum<Read>, variant: usize) -> bool {
    let table = &shape.variants[variant].table;
    matches!(table.style, Style::Unit) && table.fields.is_empty()
}

/// `{"Variant": payload}`.
unsafe fn read_external(
    dec: &mut Decoder<'_>,
    pos: usize,
    spot: Spot,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    let start = dec.offset_of(pos);
    let hold = dec.hold(pos);
    let name = dec.open_object(pos).and_then(|next| match next {
        Next::Item(name) => dec.unique_name(name).map(|(_, span)| span),
        Next::End(end) => Err(dec.reject(not_one_member(), start, end)),
    });
    let variant = name
        .as_ref()
        .ok()
        .and_then(|span| shape.variant_named(dec.contents(*span), false, true));
    if name.is_ok()
        && variant.is_none()
        && matches!(shape.other, Some((_, Other::Unit | Other::Raw)))
    {
        dec.rewind(&hold);
        let pos = dec.release(hold);
        // SAFETY: passed on.
        return unsafe { read_other(dec, pos, spot, shape) };
    }
    dec.release(hold);
    let span = name?;
    let variant = variant.ok_or_else(|| dec.reject_name(shape.unknown_variant(), span.end))?;
    let pos = dec.colon(span.end)?;
    // SAFETY: the spot is the enum's, and the variant is built once its payload is complete.
    unsafe {
        let mut building = Building::new(spot, shape, variant, true);
        let end = read_payload(dec, pos, &mut building)?;
        let end = close_external(dec, end, shape, variant, &mut building)?;
        building.commit();
        Ok(end)
    }
}

/// Reads on from the end of the payload. Only an allowed duplicate may follow it.
unsafe fn close_external(
    dec: &mut Decoder<'_>,
    mut end: usize,
    shape: &'static Enum<Read>,
    variant: usize,
    building: &mut Building,
) -> Result<usize> {
    loop {
        let span = match dec.next_member(end)? {
            Next::Item(name) => dec.unique_name(name)?.1,
            Next::End(end) => return Ok(end),
        };
        if shape.variant_named(dec.contents(span), false, true) != Some(variant) {
            return Err(dec.reject_name(not_one_member(), span.end));
        }
        if !dec.options.get_allow_duplicate_names() {
            return Err(dec.duplicate(dec.offset_of(span.quote)));
        }
        let pos = dec.colon(span.end)?;
        // SAFETY: passed on.
        end = unsafe { read_payload(dec, pos, building) }?;
    }
}

#[cold]
fn not_one_member() -> Error {
    let message = "expected an object with exactly one member, named for the variant";
    Error::new(ErrorKind::InvalidValue, message)
}

/// An object with the tag among its members.
#[inline]
unsafe fn read_tagged(
    dec: &mut Decoder<'_>,
    mut pos: usize,
    spot: Spot,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    if let Some(glimpse) = quick::glimpse(dec, pos, spot, shape) {
        // SAFETY: passed on.
        return unsafe { quick::read(dec, pos, spot, shape, glimpse) };
    }
    // As a catch-all, the raw value would lose the whitespace between the members.
    if matches!(shape.other, Some((_, Other::Raw))) {
        let tag;
        (tag, pos) = shape.find_tag(dec, pos)?;
        if tag == Some(None) {
            // SAFETY: passed on.
            return unsafe { read_other(dec, pos, spot, shape) };
        }
    }
    // SAFETY: passed on.
    unsafe { Session::read(dec, pos, Start::Spot(spot)) }
}
