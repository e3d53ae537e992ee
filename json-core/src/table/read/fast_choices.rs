//! Reads an untagged enum of scalars with no trial, when the value plainly fits a variant and plainly
//! fits none before it.

use alloc::string::String;

use super::misfit::has_other_spellings;
use super::read_any;
use crate::error::Result;
use crate::options::switches::GENERAL_PATHS_ONLY;
use crate::table::model::Enum;
use crate::table::raw::{Read, Vacant};
use crate::text::Decoder;
use crate::typed::adapter::Own;
use crate::typed::scalar::{IsScalar, Scalar};
use crate::typed::target::{self, Filled};
use crate::typed::traits::JsonUnmarshal;
use crate::wire::{float, number};

#[inline(never)]
pub(super) fn read<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &Enum<Read>,
) -> Result<Filled<'s>> {
    if dec.options.has(GENERAL_PATHS_ONLY)
        || dec.is_patch()
        || has_other_spellings(dec, &shape.keys)
    {
        return read_any(dec, pos, vacant);
    }
    match dec.byte(pos) {
        b'"' => read_whole::<String>(dec, pos, vacant, shape),
        b't' | b'f' => read_whole::<bool>(dec, pos, vacant, shape),
        b'-' | b'0'..=b'9' => read_number(dec, pos, vacant, shape),
        _ => read_any(dec, pos, vacant),
    }
}

/// The first variant that `is_wanted` or that is of a type about which nothing is known.
#[cfg_attr(not(debug_assertions), inline(always))]
fn first_of(shape: &Enum<Read>, is_wanted: impl Fn(Scalar) -> bool) -> Option<(usize, Scalar)> {
    for (variant, payload) in shape.variants.iter().enumerate() {
        match payload.table.fields.first()?.scalar() {
            kind if kind == Scalar::Other || is_wanted(kind) => return Some((variant, kind)),
            _ => {}
        }
    }
    None
}

/// For a type that takes every valid value of its kind.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_whole<'s, 'de, V: IsScalar + JsonUnmarshal<'de>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &Enum<Read>,
) -> Result<Filled<'s>> {
    match first_of(shape, |kind| kind == V::KIND) {
        Some((variant, kind)) if kind == V::KIND => {
            let (value, end) = target::read::<V, Own>(dec, pos)?;
            Ok(vacant.fill_scalar(variant, value, end))
        }
        _ => read_any(dec, pos, vacant),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_number<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &Enum<Read>,
) -> Result<Filled<'s>> {
    macro_rules! fill {
        ($variant:ident, $value:expr, $end:expr) => {
            if let Some(value) = $value {
                return Ok(vacant.fill_scalar($variant, value, $end));
            }
        };
    }
    let is_negative = dec.byte(pos) == b'-';
    let digits = number::simple_integer(dec.bytes(), pos + usize::from(is_negative));
    // Whether `-0` is an integer depends on the type and its modes.
    if let Some((magnitude, end)) = digits.filter(|&(magnitude, _)| magnitude != 0 || !is_negative)
    {
        let integer = i128::from(magnitude) * if is_negative { -1 } else { 1 };
        match first_of(shape, |kind| !matches!(kind, Scalar::String | Scalar::Bool)) {
            Some((variant, Scalar::I64)) => fill!(variant, i64::try_from(integer).ok(), end),
            Some((variant, Scalar::U64)) => fill!(variant, u64::try_from(integer).ok(), end),
            Some((variant, Scalar::I32)) => fill!(variant, i32::try_from(integer).ok(), end),
            Some((variant, Scalar::U32)) => fill!(variant, u32::try_from(integer).ok(), end),
            Some((variant, Scalar::F64)) => fill!(variant, Some(integer as f64), end),
            _ => {}
        }
    } else if let Ok(decimal) = number::scan(dec.bytes(), pos)
        && !decimal.is_integer
        && decimal.end < dec.bytes().len()
        && let Some((variant, Scalar::F64)) = first_of(shape, |kind| kind == Scalar::F64)
    {
        fill!(variant, float::estimate::<f64>(&decimal), decimal.end);
    }
    read_any(dec, pos, vacant)
}
