//! A JSON number.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use core::fmt;
use core::hash::{Hash, Hasher};
use core::str::FromStr;

use crate::error::{Error, ErrorKind, Result};
use crate::wire::number::{Decimal, SAFE_DIGITS, scan_whole};
use crate::wire::{float, print};

/// A JSON number: an integer of any length, kept exactly, or else a finite `f64`.
///
/// A number with a fraction or an exponent is a float, and so is `-0`, which keeps its sign.
/// Numbers are equal when what they are written as is equal, so `1` equals `1.0` and a
/// [`Value`](crate::Value) equals what its own text reads back as.
///
/// ```
/// use json_core::Number;
///
/// let id: Number = "123456789012345678901234567890".parse()?;
/// assert_eq!(id.as_u64(), None);
/// assert_eq!(id.as_u128(), Some(123_456_789_012_345_678_901_234_567_890));
/// assert_eq!(id.to_string(), "123456789012345678901234567890");
/// assert_eq!("1e2".parse::<Number>()?, Number::from(100));
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Number(pub(crate) Repr);

/// Each integer has one form only.
#[derive(Clone)]
pub(crate) enum Repr {
    Unsigned(u64),
    Negative(i64),
    Float(f64),
    /// The text of an integer that fits neither `u64` nor `i64`.
    Big(Box<str>),
}

impl Number {
    /// The number, unless `value` is NaN or infinite.
    pub fn from_f64(value: f64) -> Option<Self> {
        value.is_finite().then_some(Self(Repr::Float(value)))
    }

    /// The number that `value` is written as, unless it is NaN or infinite: `0.1_f32` gives 0.1.
    pub fn from_f32(value: f32) -> Option<Self> {
        let mut room = [0; print::NUMBER_ROOM];
        let text = value.is_finite().then(|| float_text(&mut room, value))?;
        Self::from_f64(float::parse(text))
    }

    /// The number that was scanned, if it is short enough to need no second look at its text.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn from_short(decimal: &Decimal) -> Option<Self> {
        if !decimal.is_integer {
            return float::estimate(decimal).map(|value| Self(Repr::Float(value)));
        }
        if decimal.digits > SAFE_DIGITS {
            return None;
        }
        if !decimal.negative {
            return Some(Self(Repr::Unsigned(decimal.significand)));
        }
        let value = decimal.significand.wrapping_neg().cast_signed();
        (value < 0).then_some(Self(Repr::Negative(value)))
    }

    /// Reads the text of a valid number.
    #[cold]
    pub(crate) fn from_valid(text: &str) -> Result<Self> {
        if text == "-0" || text.contains(['.', 'e', 'E']) {
            return Self::from_f64(float::parse(text)).ok_or_else(|| {
                Error::new(ErrorKind::OutOfRange, "the number is too large for an f64")
                    .with_hint("a RawValue would keep it")
            });
        }
        let small = text.parse().map(Repr::Unsigned);
        let small = small.or_else(|_| text.parse().map(Repr::Negative));
        Ok(Self(small.unwrap_or_else(|_| Repr::Big(text.into()))))
    }

    /// Whether this is an integer, of any length.
    pub fn is_integer(&self) -> bool {
        !self.is_f64()
    }

    /// Whether this is an integer that fits an `i64`.
    pub fn is_i64(&self) -> bool {
        self.as_i64().is_some()
    }

    /// Whether this is an integer that fits a `u64`.
    pub fn is_u64(&self) -> bool {
        self.as_u64().is_some()
    }

    /// Whether this is kept as a float.
    pub fn is_f64(&self) -> bool {
        matches!(self.0, Repr::Float(_))
    }

    /// The integer, if this is one that fits.
    pub fn as_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Unsigned(value) => value.try_into().ok(),
            Repr::Negative(value) => Some(value),
            _ => None,
        }
    }

    /// The integer, if this is one that fits.
    pub fn as_u64(&self) -> Option<u64> {
        match self.0 {
            Repr::Unsigned(value) => Some(value),
            _ => None,
        }
    }

    /// The integer, if this is one that fits.
    pub fn as_i128(&self) -> Option<i128> {
        match &self.0 {
            Repr::Unsigned(value) => Some((*value).into()),
            Repr::Negative(value) => Some((*value).into()),
            Repr::Float(_) => None,
            Repr::Big(text) => text.parse().ok(),
        }
    }

    /// The integer, if this is one that fits.
    pub fn as_u128(&self) -> Option<u128> {
        match &self.0 {
            Repr::Big(text) => text.parse().ok(),
            _ => self.as_u64().map(u128::from),
        }
    }

    /// The nearest float. `None` only for an integer beyond the range of `f64`.
    pub fn as_f64(&self) -> Option<f64> {
        match &self.0 {
            Repr::Unsigned(value) => Some(*value as f64),
            Repr::Negative(value) => Some(*value as f64),
            Repr::Float(value) => Some(*value),
            Repr::Big(text) => Some(float::parse::<f64>(text)).filter(|value| value.is_finite()),
        }
    }

    /// The number's JSON.
    pub(crate) fn text<'a>(&'a self, room: &'a mut print::Room) -> &'a str {
        let len = match &self.0 {
            Repr::Unsigned(value) => print::integer(room, false, *value),
            Repr::Negative(value) => print::integer(room, true, value.unsigned_abs()),
            Repr::Float(value) => print::float(room, *value),
            Repr::Big(text) => return text,
        };
        ascii(&room[..len])
    }

    /// What equality and hashing go by.
    fn identity(&self) -> Identity<'_> {
        /// Below this, an integer's shortest digits are all of its digits.
        const EXACT: f64 = (1_u64 << 53) as f64;
        match &self.0 {
            Repr::Unsigned(value) => Identity::Integer((*value).into()),
            Repr::Negative(value) => Identity::Integer((*value).into()),
            Repr::Big(text) => Identity::of_digits(Cow::Borrowed(text)),
            Repr::Float(value) if value.abs() >= EXACT => {
                Identity::of_digits(Cow::Owned(without_exponent(*value)))
            }
            Repr::Float(value) if *value == *value as i64 as f64 => {
                Identity::Integer(*value as i128)
            }
            Repr::Float(value) => Identity::Fraction(value.to_bits()),
        }
    }
}

#[derive(PartialEq, Hash)]
enum Identity<'a> {
    Integer(i128),
    Digits(Cow<'a, str>),
    Fraction(u64),
}

impl<'a> Identity<'a> {
    fn of_digits(digits: Cow<'a, str>) -> Self {
        digits.parse().map_or(Self::Digits(digits), Self::Integer)
    }
}

fn ascii(printed: &[u8]) -> &str {
    core::str::from_utf8(printed).unwrap_or_default()
}

fn float_text(room: &mut print::Room, value: impl float::Float) -> &str {
    let len = print::float(room, value);
    ascii(&room[..len])
}

/// The shortest digits of a whole `value`, followed by as many zeros as it takes.
fn without_exponent(value: f64) -> String {
    let mut room = [0; print::NUMBER_ROOM];
    let text = float_text(&mut room, value);
    let Some((mantissa, exponent)) = text.split_once("e+") else {
        return text.into();
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let width: usize = exponent.parse().unwrap_or_default();
    alloc::format!("{whole}{fraction:0<width$}")
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Repr::Unsigned(left), Repr::Unsigned(right)) => left == right,
            (Repr::Float(left), Repr::Float(right)) => left == right,
            _ => self.identity() == other.identity(),
        }
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// Zero.
impl Default for Number {
    fn default() -> Self {
        Self(Repr::Unsigned(0))
    }
}

/// Writes the number's JSON. Given a precision, as in `{:.2}`, a float is rounded to it.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Repr::Float(value), Some(_)) = (&self.0, f.precision()) {
            return fmt::Display::fmt(value, f);
        }
        let mut room = [0; print::NUMBER_ROOM];
        let text = self.text(&mut room);
        f.pad_integral(!text.starts_with('-'), "", text.trim_start_matches('-'))
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Repr::Float(value) => write!(f, "Number({value:?})"),
            _ => write!(f, "Number({self})"),
        }
    }
}

/// Reads exactly one JSON number, with no whitespace around it.
impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some(decimal) = scan_whole(text) else {
            let message = "the text is not a JSON number";
            return Err(Error::new(ErrorKind::InvalidSyntax, message));
        };
        Self::from_short(&decimal).map_or_else(|| Self::from_valid(text), Ok)
    }
}

macro_rules! from_integer {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Number {
            #[inline]
            fn from(value: $integer) -> Self {
                let small = u64::try_from(value).ok().map(Repr::Unsigned);
                let small = small.or_else(|| i64::try_from(value).ok().map(Repr::Negative));
                Self(small.unwrap_or_else(|| Repr::Big(value.to_string().into())))
            }
        }
    )*};
}
from_integer!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
