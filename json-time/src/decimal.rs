//! A duration or a Unix time as an exact decimal count of one unit. No float is involved.

use crate::buffer::POWERS_OF_TEN;
use crate::cursor::{Cursor, decimal_places};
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
        match self {
            Self::Second => 0,
            Self::Millisecond => 3,
            Self::Microsecond => 6,
            Self::Nanosecond => 9,
        }
    }
}

/// Writes `value` as a count of `unit`, with a fraction only where one is needed.
#[inline]
pub fn write(value: Duration, unit: Unit, out: &mut Buffer) {
    let (seconds, nanos) = (
        value.magnitude().as_secs(),
        value.magnitude().subsec_nanos(),
    );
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

/// Reads a count of `unit`: an optional `-`, digits with no leading zero, and an optional
/// fraction. Digits below a nanosecond are dropped.
pub fn parse(text: &[u8], unit: Unit) -> Result<Duration, Error> {
    let mut cursor = Cursor::new(text);
    let (negative, whole, fraction) = read_mantissa(&mut cursor)?;
    if cursor.eat(b"eE") {
        return Err(Error::Exponent);
    }
    cursor.expect_end()?;

    let (seconds, units) = whole.split_at(whole.len().saturating_sub(unit.whole_digits()));
    let seconds = seconds
        .iter()
        .try_fold(0_u64, |sum, digit| {
            sum.checked_mul(10)?.checked_add((digit - b'0').into())
        })
        .ok_or(Error::Overflow)?;
    let places = 9 - unit.whole_digits();
    let nanos = decimal_places(units, units.len()) * POWERS_OF_TEN[places]
        + decimal_places(fraction, places);
    Ok(Duration::new(
        negative,
        core::time::Duration::new(seconds, nanos),
    ))
}

/// As [`parse`], with an optional exponent.
pub fn parse_with_exponent(text: &[u8], unit: Unit) -> Result<Duration, Error> {
    let mut cursor = Cursor::new(text);
    let (negative, whole, fraction) = read_mantissa(&mut cursor)?;
    let mut exponent = 0;
    if cursor.eat(b"eE") {
        let sign = if cursor.sign() { -1 } else { 1 };
        let digits @ [_, ..] = cursor.digits() else {
            return Err(cursor.expected("a digit"));
        };
        let append = |sum: i64, digit: &u8| (sum * 10 + i64::from(digit - b'0')).min(1 << 40);
        exponent = sign * digits.iter().fold(0, append);
    }
    cursor.expect_end()?;

    // How many digits, written or not, stand at or above a nanosecond.
    let kept = (whole.len() + 9 - unit.whole_digits()) as i64 + exponent;
    // After forty zeros, any count but 0 has overflowed.
    let digits = whole.iter().chain(fraction).chain(&[b'0'; 40]);
    let nanos = digits
        .take(usize::try_from(kept.max(0)).unwrap_or(usize::MAX))
        .try_fold(0_u128, |sum, digit| {
            sum.checked_mul(10)?.checked_add((digit - b'0').into())
        });
    Duration::from_nanos(negative, nanos.ok_or(Error::Overflow)?)
}

/// Reads whether there is a minus, and the digits before and after the point.
#[inline]
fn read_mantissa<'a>(cursor: &mut Cursor<'a>) -> Result<(bool, &'a [u8], &'a [u8]), Error> {
    let negative = cursor.eat(b"-");
    let whole = match cursor.rest() {
        [b'0', ..] => cursor.take(1),
        [b'1'..=b'9', ..] => cursor.digits(),
        _ => return Err(cursor.expected("a digit")),
    };
    let mut fraction: &[u8] = &[];
    if cursor.eat(b".") {
        fraction = cursor.digits();
        if fraction.is_empty() {
            return Err(cursor.expected("a digit"));
        }
    }
    Ok((negative, whole, fraction))
}
