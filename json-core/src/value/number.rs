//! A JSON number.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::ops::Range;
use core::str::FromStr;
use core::{fmt, iter};

use crate::error::{Error, ErrorKind, Result};
use crate::wire::exact::{Exact, ShortDecimal};
use crate::wire::number::{Decimal, SAFE_DIGITS, scan_whole};
use crate::wire::{float, print};

/// A JSON number, with its exact value.
///
/// A number with a fraction or an exponent is a float, and so is `-0`, which keeps its sign.
/// Numbers are equal when their values are, so `1` equals `1.0`. One that was made from an `f64`
/// has the value that it is written as.
///
/// ```
/// use json_core::Number;
///
/// let amount: Number = "1234567890123456.78".parse()?;
/// assert_eq!(amount.to_string(), "1234567890123456.78");
/// assert_eq!(amount.as_f64(), Some(1234567890123456.8));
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
    /// A float that was read.
    Decimal(ShortDecimal),
    /// A float that came from Rust. It alone may be NaN or infinite.
    Float(f64),
    /// The text of a number that fits none of these.
    Big(Box<str>),
}

impl Number {
    /// The number, unless `value` is NaN or infinite.
    pub fn from_f64(value: f64) -> Option<Self> {
        value.is_finite().then_some(Self(Repr::Float(value)))
    }

    /// The number that `value` is written as, unless it is NaN or infinite: `0.1_f32` gives 0.1.
    #[inline]
    pub fn from_f32(value: f32) -> Option<Self> {
        let mut room = [0; print::NUMBER_ROOM];
        let len = value.is_finite().then(|| print::float(&mut room, value))?;
        Self::from_f64(float::parse(ascii(&room[..len])))
    }

    /// The number that was scanned, if it is short enough to need no second look at its text.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn from_short(decimal: &Decimal) -> Option<Self> {
        if !decimal.is_integer {
            return Self::from_short_float(decimal);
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn from_short_float(decimal: &Decimal) -> Option<Self> {
        /// With such an exponent, a short number is within the range of `f64`.
        const EXPONENTS: Range<i64> = -999..f64::MAX_10_EXP as i64 - SAFE_DIGITS as i64;
        let short = ShortDecimal {
            negative: decimal.negative,
            significand: decimal.significand,
            exponent: decimal.exponent as i16,
        };
        let fits = decimal.digits <= SAFE_DIGITS && EXPONENTS.contains(&decimal.exponent);
        fits.then_some(Self(Repr::Decimal(short)))
    }

    /// Reads the text of a valid number.
    #[cold]
    pub(crate) fn from_valid(text: &str) -> Result<Self> {
        let big = || Repr::Big(text.into());
        if !is_float(text) {
            let small = text.parse().map(Repr::Unsigned);
            let small = small.or_else(|_| text.parse().map(Repr::Negative));
            return Ok(Self(small.unwrap_or_else(|_| big())));
        }
        if float::parse::<f64>(text).is_infinite() {
            let message = "the number is beyond the range of an f64";
            let error = Error::new(ErrorKind::OutOfRange, message);
            return Err(error.with_hint("a RawValue would keep it"));
        }
        let short = Exact::of(text).short();
        Ok(Self(short.map_or_else(big, Repr::Decimal)))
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

    /// Whether this is a float, and so no integer.
    pub fn is_f64(&self) -> bool {
        match &self.0 {
            Repr::Unsigned(_) | Repr::Negative(_) => false,
            Repr::Decimal(_) | Repr::Float(_) => true,
            Repr::Big(text) => is_float(text),
        }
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
    #[inline]
    pub fn as_i128(&self) -> Option<i128> {
        match &self.0 {
            Repr::Unsigned(value) => Some((*value).into()),
            Repr::Big(text) => text.parse().ok(),
            _ => self.as_i64().map(i128::from),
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
        let quick = match self.0 {
            Repr::Unsigned(value) => Some(value as f64),
            Repr::Negative(value) => Some(value as f64),
            Repr::Decimal(short) => {
                float::nearest(short.negative, short.significand, short.exponent.into())
            }
            Repr::Float(value) => Some(value),
            Repr::Big(_) => None,
        };
        quick.or_else(|| {
            let value: f64 = float::parse(self.text(&mut [0; print::NUMBER_ROOM]));
            value.is_finite().then_some(value)
        })
    }

    /// The `f64` that is written as a number of just this value, if there is one.
    pub(crate) fn as_exact_f64(&self) -> Option<f64> {
        (self.as_f64()).filter(|&value| Self(Repr::Float(value)) == *self)
    }

    /// As [`as_exact_f64`](Self::as_exact_f64), and also for a float that is merely printed with
    /// more digits than it needs, as C's `%.17g` prints 0.1 as 0.10000000000000001.
    #[cfg(feature = "serde_json")]
    pub(crate) fn as_spelled_f64(&self) -> Option<f64> {
        self.as_exact_f64().or_else(|| {
            let value = self.as_f64().filter(|_| self.is_f64())?;
            let mut room = [0; print::NUMBER_ROOM];
            let exact = self.exact(&mut room)?;
            let places = u16::try_from(exact.digits().count().checked_sub(1)?).ok()?;
            let printed = alloc::format!("{value:.*e}", places.into());
            (Exact::of(&printed) == exact).then_some(value)
        })
    }

    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        !matches!(self.0, Repr::Float(value) if !value.is_finite())
    }

    /// The number's JSON, or its name if it is not finite.
    pub(crate) fn text<'a>(&'a self, room: &'a mut print::Room) -> &'a str {
        let len = match self.0 {
            Repr::Unsigned(value) => print::integer(room, false, value),
            Repr::Negative(value) => print::integer(room, true, value.unsigned_abs()),
            Repr::Decimal(short) => short.print(room),
            Repr::Float(f64::INFINITY) => return "Infinity",
            Repr::Float(f64::NEG_INFINITY) => return "-Infinity",
            Repr::Float(value) if value.is_nan() => return "NaN",
            Repr::Float(value) => print::float(room, value),
            Repr::Big(ref text) => return text,
        };
        ascii(&room[..len])
    }

    /// `None` unless the number is finite.
    fn exact<'a>(&'a self, room: &'a mut print::Room) -> Option<Exact<'a>> {
        self.is_finite().then(|| Exact::of(self.text(room)))
    }

    /// Orders two numbers by their exact values. `None` if one is NaN.
    #[inline(never)]
    pub(crate) fn compare(&self, other: &Self) -> Option<Ordering> {
        // Rounding keeps the order, so only numbers that round alike need a look at their digits.
        let rounded = self.as_f64().zip(other.as_f64());
        if let Some((left, right)) = rounded.filter(|(left, right)| left != right) {
            return left.partial_cmp(&right);
        }
        let [left, right] = &mut [[0; print::NUMBER_ROOM]; 2];
        match (self.exact(left), other.exact(right)) {
            (Some(left), Some(right)) => Some(left.cmp(&right)),
            _ => (self.as_f64().unwrap_or(0.0)).partial_cmp(&other.as_f64().unwrap_or(0.0)),
        }
    }

    /// Whether this is `float`, or a float that rounds to it, as a literal in Rust does.
    #[inline]
    pub(crate) fn equals_float(&self, float: Option<Self>) -> bool {
        float.is_some_and(|float| match self.is_f64() {
            true => self.as_f64() == float.as_f64(),
            false => *self == float,
        })
    }
}

fn is_float(text: &str) -> bool {
    text == "-0" || text.contains(['.', 'e', 'E'])
}

fn ascii(printed: &[u8]) -> &str {
    core::str::from_utf8(printed).unwrap_or_default()
}

/// The magnitude with so many decimal places. A tie goes up.
#[inline]
fn rounded(exact: Exact<'_>, places: usize) -> String {
    // One more zero in front takes a carry.
    let whole = usize::try_from(exact.point).unwrap_or(0) + 1;
    let zeros = usize::try_from((whole as i64).saturating_sub(exact.point)).unwrap_or(usize::MAX);
    let padded = iter::repeat_n(b'0', zeros).chain(exact.digits());
    let mut padded = padded.chain(iter::repeat(b'0'));
    let mut digits = alloc::vec::Vec::from_iter(padded.by_ref().take(whole + places));
    if padded.next() >= Some(b'5')
        && let Some(last) = digits.iter().rposition(|&digit| digit != b'9')
    {
        digits[last] += 1;
        digits[last + 1..].fill(b'0');
    }
    let (whole, fraction) = ascii(&digits).split_at(whole);
    let whole = &whole[usize::from(whole.len() > 1 && whole.starts_with('0'))..];
    [whole, if places == 0 { "" } else { "." }, fraction].concat()
}

/// NaN equals itself, so that every tree does.
impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        use Repr::{Decimal, Float, Unsigned};
        match (&self.0, &other.0) {
            (Unsigned(left), Unsigned(right)) => left == right,
            (Float(left), Float(right)) => left == right || left.is_nan() && right.is_nan(),
            (Decimal(left), Decimal(right)) if left == right => true,
            _ => self.compare(other) == Some(Ordering::Equal),
        }
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.exact(&mut [0; print::NUMBER_ROOM]).hash(state);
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
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut room = [0; print::NUMBER_ROOM];
        let Some(places) = f.precision().filter(|_| self.is_f64()) else {
            let text = self.text(&mut room);
            return f.pad_integral(!text.starts_with('-'), "", text.trim_start_matches('-'));
        };
        match (self.as_exact_f64(), self.exact(&mut room)) {
            (None, Some(exact)) => f.pad_integral(!exact.negative, "", &rounded(exact, places)),
            (value, _) => fmt::Display::fmt(&value.unwrap_or(f64::NAN), f),
        }
    }
}

impl fmt::Debug for Number {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_exact_f64().filter(|_| self.is_f64()) {
            Some(value) => write!(f, "Number({value:?})"),
            None => write!(f, "Number({self})"),
        }
    }
}

/// Reads exactly one JSON number, with no whitespace around it.
impl FromStr for Number {
    type Err = Error;

    #[inline]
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
