//! The exact value of a number's text, however it is spelled.

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use super::number::SAFE_DIGITS;
use super::print;

/// The number ±`significand` × 10^`exponent`, of at most [`SAFE_DIGITS`] digits.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ShortDecimal {
    pub(crate) negative: bool,
    pub(crate) significand: u64,
    pub(crate) exponent: i16,
}

impl ShortDecimal {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn print(self, room: &mut print::Room) -> usize {
        print::decimal(room, self.negative, self.significand, self.exponent)
    }
}

/// The number ±0.digits × 10^`point`, with no zero at either end of its digits.
#[derive(Clone, Copy)]
pub(crate) struct Exact<'a> {
    pub(crate) negative: bool,
    /// They may have a decimal point among them. Zero has none.
    digits: &'a str,
    pub(crate) point: i64,
    /// The whole text, if the exponent is beyond an `i64`. Such a number equals only that spelling.
    vast: &'a str,
}

impl<'a> Exact<'a> {
    /// Takes a valid number apart.
    pub(crate) fn of(text: &'a str) -> Self {
        let negative = text.starts_with('-');
        let text = &text[usize::from(negative)..];
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let from_first = mantissa.trim_start_matches(['0', '.']);
        let digits = from_first.trim_end_matches(['0', '.']);
        let first = (mantissa.len() - from_first.len()) as i64;
        let dot = mantissa.find('.').unwrap_or(mantissa.len()) as i64;
        let shift = dot - first + i64::from(first > dot);
        let power = exponent.parse().ok();
        let (point, vast) = match power.and_then(|power| shift.checked_add(power)) {
            _ if digits.is_empty() => (0, ""),
            Some(point) => (point, ""),
            None if exponent.starts_with('-') => (i64::MIN, text),
            None => (i64::MAX, text),
        };
        Self {
            negative,
            digits,
            point,
            vast,
        }
    }

    /// The significant digits, as ASCII.
    pub(crate) fn digits(&self) -> impl Iterator<Item = u8> {
        self.digits.bytes().filter(|&byte| byte != b'.')
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.digits().count() as i64 <= self.point
    }

    pub(crate) fn short(&self) -> Option<ShortDecimal> {
        let count = Some(self.digits().count()).filter(|&count| count <= SAFE_DIGITS)?;
        let significand = (self.digits()).fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'));
        Some(ShortDecimal {
            negative: self.negative,
            significand,
            exponent: self.point.checked_sub(count as i64)?.try_into().ok()?,
        })
    }

    fn sign(&self) -> i8 {
        i8::from(!self.digits.is_empty()) * if self.negative { -1 } else { 1 }
    }
}

impl Ord for Exact<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_point = (self.point, self.vast).cmp(&(other.point, other.vast));
        let by_magnitude = by_point.then_with(|| self.digits().cmp(other.digits()));
        self.sign().cmp(&other.sign()).then(match self.negative {
            true => by_magnitude.reverse(),
            false => by_magnitude,
        })
    }
}

impl PartialOrd for Exact<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Exact<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Exact<'_> {}

impl Hash for Exact<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.sign(), self.point).hash(state);
        self.digits().for_each(|digit| state.write_u8(digit));
        state.write_u8(0);
    }
}
