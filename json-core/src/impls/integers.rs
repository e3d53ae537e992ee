//! Integers and their `NonZero` forms.

use alloc::format;
use core::num::NonZero;

use super::numbers::{not_an_integer, out_of_range, whole_magnitude};
use crate::error::{Error, Result};
use crate::options::switches::STRINGIFY_NUMBERS;
use crate::text::Decoder;
use crate::typed::adapter::{Own, quotable_numbers};
use crate::typed::hooks::Glance;
use crate::typed::read_facts::{FromBytes, Reuse, ScalarOf};
use crate::typed::slot::write;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};
use crate::wire::number::simple_integer;
use crate::wire::print;

/// The range of an integer type, so that all of them share one slow path.
struct Bounds {
    name: &'static str,
    /// The magnitude of the least value, or `None` if even `-0` is refused.
    below: Option<u128>,
    above: u128,
}

impl Bounds {
    #[cold]
    fn exceeded(&self) -> Error {
        let sign = if self.below.is_some() { "-" } else { "" };
        let (name, below, above) = (self.name, self.below.unwrap_or(0), self.above);
        out_of_range(&format!("{name}, which goes from {sign}{below} to {above}"))
    }
}

/// A sign and a magnitude.
type Integer = (bool, u128);

/// The integer at `pos` and its end, if it is short, valid and in range.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_simple(bytes: &[u8], pos: usize, bounds: &Bounds) -> Option<(Integer, usize)> {
    let negative = bounds.below.is_some() && bytes.get(pos) == Some(&b'-');
    let (magnitude, end) = simple_integer(bytes, pos + usize::from(negative))?;
    let most = if negative {
        // `-0` is not an integer under `like_serde`.
        bounds.below.filter(|_| magnitude != 0)?
    } else {
        bounds.above
    };
    (u128::from(magnitude) <= most).then_some(((negative, magnitude.into()), end))
}

/// The value is `None` for a `null` that stands for zero.
#[inline(never)]
fn read_unusual(
    dec: &mut Decoder<'_>,
    pos: usize,
    bounds: &Bounds,
) -> Result<(Option<Integer>, usize)> {
    if dec.expects_quoted_number(pos)
        && dec.byte(pos) == b'"'
        && let Some((integer, end)) = read_simple(dec.bytes(), pos + 1, bounds)
        && dec.byte(end) == b'"'
    {
        return Ok((Some(integer), end + 1));
    }
    let is_loose = dec.reads_loosely();
    // serde_json reads it as a float, unless it is asked for 128 bits.
    let minus_zero_is_float = dec.has_serde_forms() && bounds.above <= u64::MAX.into();
    dec.typed_number(pos, bounds.name, |text, decimal| {
        let magnitude = match decimal.is_integer && !(minus_zero_is_float && text == "-0") {
            true => text.trim_start_matches('-').parse().ok(),
            false => match whole_magnitude(text, decimal) {
                Some(magnitude) if is_loose => magnitude,
                whole => return Err(not_an_integer(bounds.name, whole.is_some())),
            },
        };
        let most = match decimal.negative {
            true => bounds.below.or(is_loose.then_some(0)),
            false => Some(bounds.above),
        };
        match (magnitude, most) {
            (Some(magnitude), Some(most)) if magnitude <= most => Ok((decimal.negative, magnitude)),
            _ => Err(bounds.exceeded()),
        }
    })
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read<T>(
    dec: &mut Decoder<'_>,
    pos: usize,
    bounds: &Bounds,
    narrow: impl Fn(u128) -> T,
) -> Result<(T, usize)> {
    let signed = |(negative, magnitude): Integer| {
        narrow(if negative {
            magnitude.wrapping_neg()
        } else {
            magnitude
        })
    };
    if !dec.options.has(STRINGIFY_NUMBERS)
        && let Some((integer, end)) = read_simple(dec.bytes(), pos, bounds)
    {
        return Ok((signed(integer), end));
    }
    let (integer, end) = read_unusual(dec, pos, bounds)?;
    Ok((signed(integer.unwrap_or_default()), end))
}

macro_rules! integer {
    ($($type:ident),*: facts $facts:tt, hooks $hooks:tt) => {$(integer!(@ $type $facts $hooks);)*};
    (@ $type:ident $facts:tt { $($hooks:tt)* }) => {
        impl JsonMarshal for $type {
            writes!(|value, enc, pos| {
                let negative = *value < Self::default();
                Ok(match u64::try_from(value.abs_diff(0)) {
                    Ok(magnitude) => enc.number(pos, |room| print::integer(room, negative, magnitude)),
                    Err(_) => enc.number_text(pos, itoa::Buffer::new().format(*value)),
                })
            });
            zero_when!(|value| *value == 0);
            crate::registrable!();
            $($hooks)*
            scalar!(INTEGER, |value| match (Self::BITS, Self::MIN) {
                (128, _) => Glance::Distinct,
                (_, 0) => Glance::Unsigned(*value as u64),
                _ => Glance::Signed(*value as i64),
            });
        }

        impl<'de> JsonUnmarshal<'de> for $type {
            reads!('de, |dec, pos| {
                const BOUNDS: &Bounds = &Bounds {
                    name: stringify!($type),
                    below: if $type::MIN == 0 { None } else { Some($type::MIN.abs_diff(0) as u128) },
                    above: $type::MAX as u128,
                };
                read(dec, pos, BOUNDS, |bits| bits as $type)
            }, facts $facts);
            default_is_zero!();
            crate::registrable!();
        }

        impl JsonMarshal for NonZero<$type> {
            writes!(|value, enc, pos| write::<$type, Own>(enc, pos, &value.get()));
            crate::registrable!();
        }

        impl<'de> JsonUnmarshal<'de> for NonZero<$type> {
            reads!('de, |dec, pos| {
                let start = dec.offset_of(pos);
                let read = |dec: &mut _| crate::typed::target::read::<$type, Own>(dec, pos);
                let (value, end) = dec.without_zero(pos, read)?;
                match Self::new(value) {
                    Some(value) => Ok((value, end)),
                    None => Err(dec.reject(out_of_range(concat!("a non-zero ", stringify!($type))), start, end)),
                }
            });
            crate::registrable!();
        }

        quotable_numbers!($type, NonZero<$type>);
        ranged!($type, $type, |number, bound| number.partial_cmp(bound));
        ranged!(NonZero<$type>, $type, |number, bound| number.get().partial_cmp(bound));
    };
}

integer!(u8: facts { from_bytes: Some(FromBytes::IDENTITY) }, hooks {
    #[inline]
    fn __as_bytes(items: &[u8]) -> Option<&[u8]> {
        Some(items)
    }
});
integer!(u32, u64, i32, i64: facts { scalar: ScalarOf::ITSELF, reuse: Reuse::ByMerging }, hooks {});
integer!(u16, u128, usize, i8, i16, i128, isize: facts {}, hooks {});
