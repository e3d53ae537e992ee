//! Signed lengths of time.

use crate::Error;

pub(crate) const NANOS_PER_SECOND: u32 = 1_000_000_000;

/// A length of time as a sign and a magnitude, which covers the signed and the unsigned duration
/// types alike. A Unix time is the duration since 1970-01-01T00:00:00Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duration {
    negative: bool,
    magnitude: core::time::Duration,
}

impl Duration {
    /// The duration of this sign and magnitude. Zero is never negative.
    #[inline]
    pub const fn new(negative: bool, magnitude: core::time::Duration) -> Self {
        Self {
            negative: negative && !magnitude.is_zero(),
            magnitude,
        }
    }

    /// The sum of `seconds` and `nanoseconds`, whatever their signs.
    #[inline]
    pub const fn from_signed(seconds: i64, nanoseconds: i32) -> Self {
        let whole = core::time::Duration::from_secs(seconds.unsigned_abs());
        let part = core::time::Duration::new(0, nanoseconds.unsigned_abs());
        if (seconds < 0) == (nanoseconds < 0) {
            Self::new(seconds < 0, whole.saturating_add(part))
        } else if let Some(rest) = whole.checked_sub(part) {
            Self::new(seconds < 0, rest)
        } else {
            Self::new(nanoseconds < 0, part.saturating_sub(whole))
        }
    }

    /// A sign and a count of nanoseconds; an error if the count is out of range.
    pub fn from_nanos(negative: bool, nanos: u128) -> Result<Self, Error> {
        let per_second = u128::from(NANOS_PER_SECOND);
        let seconds = u64::try_from(nanos / per_second).map_err(|_| Error::Overflow)?;
        let magnitude = core::time::Duration::new(seconds, (nanos % per_second) as u32);
        Ok(Self::new(negative, magnitude))
    }

    /// Whether the duration is below zero.
    #[inline]
    pub const fn is_negative(self) -> bool {
        self.negative
    }

    /// The duration without its sign.
    #[inline]
    pub const fn magnitude(self) -> core::time::Duration {
        self.magnitude
    }

    /// The magnitude's seconds, and the nanoseconds left.
    #[inline]
    pub const fn unsigned_parts(self) -> (u64, u32) {
        (self.magnitude.as_secs(), self.magnitude.subsec_nanos())
    }

    /// The duration itself, or [`Error::Negative`].
    #[inline]
    pub const fn to_unsigned(self) -> Result<core::time::Duration, Error> {
        if self.negative {
            Err(Error::Negative)
        } else {
            Ok(self.magnitude)
        }
    }

    /// The seconds rounded towards zero and the nanoseconds left, both with the duration's sign.
    #[inline]
    pub fn to_signed(self) -> Result<(i64, i32), Error> {
        let (seconds, nanos) = self.unsigned_parts();
        let (seconds, nanos) = if self.negative {
            (0_i64.checked_sub_unsigned(seconds), -nanos.cast_signed())
        } else {
            (0_i64.checked_add_unsigned(seconds), nanos.cast_signed())
        };
        Ok((seconds.ok_or(Error::Overflow)?, nanos))
    }

    /// The seconds rounded down and the nanoseconds after that.
    #[inline]
    pub fn to_floor(self) -> Result<(i64, u32), Error> {
        let (seconds, nanos) = self.to_signed()?;
        if nanos >= 0 {
            return Ok((seconds, nanos.unsigned_abs()));
        }
        let seconds = seconds.checked_sub(1).ok_or(Error::Overflow)?;
        Ok((seconds, NANOS_PER_SECOND - nanos.unsigned_abs()))
    }
}

/// Adds `whole.fraction` units of `unit` nanoseconds to `total`, both parts being ASCII digits.
/// The result is exact, but for dropping what is less than a nanosecond.
pub(crate) fn add_units(
    total: u128,
    whole: &[u8],
    fraction: &[u8],
    unit: u64,
) -> Result<u128, Error> {
    let part = fraction.iter().rfold(0, |carry, digit| {
        (u64::from(digit - b'0') * unit + carry) / 10
    });
    let append = |sum: u128, digit: &u8| sum.checked_mul(10)?.checked_add((digit - b'0').into());
    let scaled = whole
        .iter()
        .try_fold(0, append)
        .and_then(|count| count.checked_mul(unit.into()));
    scaled
        .and_then(|scaled| scaled.checked_add(part.into())?.checked_add(total))
        .ok_or(Error::Overflow)
}
