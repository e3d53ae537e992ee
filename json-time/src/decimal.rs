//! A duration or a Unix time as an exact decimal count of one unit. No float is involved.

use crate::buffer::POWERS_OF_TEN;
use crate::{Buffer, Duration, Error};

/// What a decimal counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Seconds.
    Second,
    /// Thousandths of a second.
    Millisecond,
    /// Millionths of a second.
    Microsecond,
    /// Billionths of a second.
    Nanosecond,
}

impl Unit {
    /// How many of the nine sub-second digits stand before the point.
    #[inline]
    const fn whole_digits(self) -> usize {
        3 * self as usize
    }
}

/// Writes `value` as a count of `unit`, with a fraction only where one is needed.
pub fn write(value: Duration, unit: Unit, out: &mut Buffer) {
    let (seconds, nanos) = value.unsigned_parts();
    let places = 9 - unit.whole_digits();
    let (units, fraction) = (nanos / POWERS_OF_TEN[places], nanos % POWERS_OF_TEN[places]);
    out.clear();
    if value.is_negative() {
        out.push(b'-');
    }
    if seconds == 0 {
        out.push_number(units.into(), 1);
    } else {
        out.push_number(seconds, 1);
        if unit != Unit::Second {
            out.push_number(units.into(), unit.whole_digits());
        }
    }
    out.push_fraction(fraction, places);
}

/// The count of `unit` that is `value`, if it is whole and fits.
#[inline]
pub fn whole_count(value: Duration, unit: Unit) -> Option<u64> {
    let (seconds, nanos) = value.unsigned_parts();
    let [per_second, size] =
        [unit.whole_digits(), 9 - unit.whole_digits()].map(|digits| POWERS_OF_TEN[digits]);
    let units = nanos.is_multiple_of(size).then_some(nanos / size)?;
    seconds
        .checked_mul(per_second.into())?
        .checked_add(units.into())
}

/// The duration of `count` times ten to the `exponent` of `unit`, if that power is from a
/// nanosecond to a second.
#[inline]
pub fn from_count(count: u64, exponent: i64, unit: Unit) -> Option<Duration> {
    let places = usize::try_from(unit.whole_digits() as i64 - exponent).ok()?;
    let per_second = u64::from(*POWERS_OF_TEN.get(places)?);
    let nanos = (count % per_second) as u32 * POWERS_OF_TEN[9 - places];
    Some(Duration::new(
        false,
        core::time::Duration::new(count / per_second, nanos),
    ))
}

/// The duration of so many `unit`s: the ASCII `digits` of a number, among which a point is passed
/// over, times ten to the `exponent`. Digits below a nanosecond are dropped.
pub fn from_digits(
    negative: bool,
    digits: &[u8],
    exponent: i64,
    unit: Unit,
) -> Result<Duration, Error> {
    let digits = digits.iter().filter(|byte| byte.is_ascii_digit());
    // How many digits, written or not, stand at or above a nanosecond.
    let kept = (digits.clone().count() + 9 - unit.whole_digits()) as i64 + exponent;
    let kept = usize::try_from(kept.max(0)).unwrap_or(usize::MAX);
    // After thirty zeros, any count but 0 has overflowed.
    let mut values = digits.map(|digit| u64::from(digit - b'0')).chain([0; 30]);
    let mut number = |len| {
        (values.by_ref().take(len))
            .try_fold(0_u64, |sum, digit| sum.checked_mul(10)?.checked_add(digit))
    };
    let seconds = number(kept.saturating_sub(9)).ok_or(Error::Overflow)?;
    let nanos = number(kept.min(9)).unwrap_or(0) as u32;
    Ok(Duration::new(
        negative,
        core::time::Duration::new(seconds, nanos),
    ))
}
