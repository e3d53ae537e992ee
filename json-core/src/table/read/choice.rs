//! Chooses the variant of an untagged enum by the first byte, when the value plainly fits a variant
//! that holds a scalar and can fit none before it.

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
    let choices = &shape.choices;
    match dec.byte(pos) {
        _ if dec.options.has(GENERAL_PATHS_ONLY) || has_other_spellings(dec, &shape.keys) => {}
        b'"' => return read_whole::<String>(dec, pos, vacant, choices.string),
        b't' | b'f' => return read_whole::<bool>(dec, pos, vacant, choices.boolean),
        b'-' | b'0'..=b'9' => return read_number(dec, pos, vacant, shape),
        _ => {}
    }
    read_any(dec, pos, vacant)
}

/// For a type that takes every valid value of its kind.
#[inline(never)]
fn read_whole<'s, 'de, V: IsScalar + JsonUnmarshal<'de>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    (variant, kind): (u32, Scalar),
) -> Result<Filled<'s>> {
    if kind != V::KIND {
        return read_any(dec, pos, vacant);
    }
    let (value, end) = target::read::<V, Own>(dec, pos)?;
    Ok(vacant.fill_scalar(variant, value, end))
}

#[inline(never)]
fn read_number<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &Enum<Read>,
) -> Result<Filled<'s>> {
    let Ok(decimal @ number::Decimal { end, .. }) = number::scan(dec.bytes(), pos) else {
        return read_any(dec, pos, vacant);
    };
    let (variant, kind) = match decimal.is_integer {
        true => shape.choices.integer,
        false => shape.choices.fraction,
    };
    macro_rules! fill {
        ($value:expr) => {
            if let Some(value) = $value {
                return Ok(vacant.fill_scalar(variant, value, end));
            }
        };
    }
    let integer = i128::from(decimal.significand) * if decimal.negative { -1 } else { 1 };
    match kind {
        // The number may go on in later input.
        _ if end >= dec.bytes().len() => {}
        Scalar::F64 => fill!(float::estimate::<f64>(&decimal)),
        // Whether `-0` is an integer depends on the type and its modes.
        _ if decimal.digits > number::SAFE_DIGITS || decimal.negative && integer == 0 => {}
        Scalar::I64 => fill!(i64::try_from(integer).ok()),
        Scalar::U64 => fill!(u64::try_from(integer).ok()),
        Scalar::I32 => fill!(i32::try_from(integer).ok()),
        Scalar::U32 => fill!(u32::try_from(integer).ok()),
        _ => {}
    }
    read_any(dec, pos, vacant)
}
