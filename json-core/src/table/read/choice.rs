//! Chooses the variant of an untagged enum by the first byte, when the value plainly fits a variant
//! that holds a scalar and can fit none before it.

use alloc::string::String;

use super::misfit::has_other_spellings;
use super::read_any;
use crate::error::Result;
use crate::options::switches::GENERAL_PATHS_ONLY;
use crate::table::model::{Enum, ScalarKind};
use crate::table::raw::{Read, Vacant};
use crate::text::Decoder;
use crate::typed::adapter::Own;
use crate::typed::read_facts::Scalar;
use crate::typed::target::{self, Filled};
use crate::wire::{float, number};

#[inline(never)]
pub(super) fn read<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &Enum<Read>,
) -> Result<Filled<'s>> {
    macro_rules! fill {
        ($kind:expr, $read:expr) => {
            if let Some((value, end)) = $read {
                return Ok(vacant.fill_scalar($kind, value, end));
            }
        };
    }
    match dec.byte(pos) {
        _ if dec.options.has(GENERAL_PATHS_ONLY) || has_other_spellings(dec, &shape.keys) => {}
        b'"' if shape.choice(ScalarKind::String) == Scalar::String => {
            let short = dec.short_string(pos);
            fill!(
                ScalarKind::String,
                short.map(|(text, end)| (String::from(text), end))
            );
            return read_long_string(dec, pos, vacant);
        }
        b'f'..=b't' if shape.choice(ScalarKind::Boolean) == Scalar::Bool => {
            fill!(ScalarKind::Boolean, dec.short_bool(pos))
        }
        b'-' | b'0'..=b'9' => {
            let Some(number) = dec.short_number::<true, true>(pos) else {
                return read_long_number(dec, pos, vacant, shape);
            };
            let kind = match number.decimals {
                0 => ScalarKind::Integer,
                _ => ScalarKind::Fraction,
            };
            let end = Some(number.end);
            match shape.choice(kind) {
                Scalar::F64 => fill!(kind, Some(number.to_f64()).zip(end)),
                Scalar::I64 => fill!(kind, number.to_integer::<i64>().zip(end)),
                Scalar::U64 => fill!(kind, number.to_integer::<u64>().zip(end)),
                Scalar::I32 => fill!(kind, number.to_integer::<i32>().zip(end)),
                Scalar::U32 => fill!(kind, number.to_integer::<u32>().zip(end)),
                _ => {}
            }
        }
        _ => {}
    }
    read_any(dec, pos, vacant)
}

/// The variant is sure to take the string, unless that is not valid.
#[inline(never)]
fn read_long_string<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
) -> Result<Filled<'s>> {
    let (value, end) = target::read::<String, Own>(dec, pos)?;
    Ok(vacant.fill_scalar(ScalarKind::String, value, end))
}

/// Only a float with many digits is common enough to be spared a trial.
#[inline(never)]
fn read_long_number<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &Enum<Read>,
) -> Result<Filled<'s>> {
    if shape.choice(ScalarKind::Fraction) == Scalar::F64
        && let Ok(decimal) = number::scan(dec.bytes(), pos)
        && !decimal.is_integer
        && decimal.end < dec.bytes().len()
        && let Some(value) = float::estimate::<f64>(&decimal)
    {
        return Ok(vacant.fill_scalar(ScalarKind::Fraction, value, decimal.end));
    }
    read_any(dec, pos, vacant)
}
