//! The steps that times and durations share: a value as a string, or as an exact decimal.

use alloc::format;
use core::fmt::Display;

use json_time::decimal::{self, Unit};
use json_time::{Buffer, Duration, Error as Cause, Field};

use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::STRINGIFY_NUMBERS;
use crate::text::{Decoder, Encoder};
use crate::typed::spelling::LOOSE_HINT;
use crate::wire::{number, print};

/// The error for a text that is not a `type_name` in the form `expected`.
#[cold]
pub(super) fn unreadable(
    cause: Cause,
    type_name: &str,
    expected: &dyn Display,
    hint: &'static str,
) -> Error {
    // The text may be sound, and only the value more than the type or the format can hold.
    if let Cause::Overflow | Cause::Negative | Cause::OutOfRange(Field::Year) = cause {
        let message = format!("cannot read a `{type_name}`: {cause}");
        return Error::new(ErrorKind::OutOfRange, message);
    }
    Error::new(ErrorKind::InvalidValue, format!("not {expected}: {cause}")).with_hint(hint)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_decimal(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: Duration,
    unit: Unit,
) -> usize {
    if let Some(count) = decimal::whole_count(value, unit) {
        return enc.number(pos, |room| print::integer(room, value.is_negative(), count));
    }
    let mut text = Buffer::new();
    decimal::write(value, unit, &mut text);
    enc.number_text(pos, text.as_str())
}

/// Reads the number at `pos`, in quotes if the options say so, and has `convert` make a `T` of it.
/// Go's v1 took a quoted `"null"` for the `zero`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read_decimal<T>(
    dec: &mut Decoder<'_>,
    pos: usize,
    unit: Unit,
    type_name: &str,
    zero: Option<T>,
    convert: impl FnOnce(Duration) -> Result<T, Cause>,
) -> Result<(T, usize)> {
    let start = dec.offset_of(pos);
    let (count, end) = match scan_plain(dec, pos, unit) {
        Some((count, end)) => (Some(count), end),
        None => scan_decimal(dec, pos, unit, type_name)?,
    };
    let value = match count {
        Some(count) => convert(count),
        None => zero.ok_or(Cause::Expected {
            what: "a digit",
            at: 0,
        }),
    };
    match value {
        Ok(value) => Ok((value, end)),
        Err(cause) => Err(dec.reject(unreadable(cause, type_name, &counted(unit), ""), start, end)),
    }
}

/// The common case: bare, short, and with no sign or exponent.
#[cfg_attr(not(debug_assertions), inline(always))]
fn scan_plain(dec: &Decoder<'_>, pos: usize, unit: Unit) -> Option<(Duration, usize)> {
    let bytes = Some(dec.bytes()).filter(|_| !dec.options.has(STRINGIFY_NUMBERS))?;
    if let Some((count, end)) = number::simple_integer(bytes, pos) {
        return Some((decimal::from_count(count, 0, unit)?, end));
    }
    let scanned = number::scan(bytes, pos).ok()?;
    let is_plain = scanned.end < bytes.len()
        && scanned.digits <= number::SAFE_DIGITS
        && bytes[pos..scanned.end]
            .iter()
            .all(|&byte| matches!(byte, b'.'..=b'9'));
    let count = decimal::from_count(scanned.significand, scanned.exponent, unit);
    count.filter(|_| is_plain).map(|count| (count, scanned.end))
}

fn scan_decimal(
    dec: &mut Decoder<'_>,
    pos: usize,
    unit: Unit,
    type_name: &str,
) -> Result<(Option<Duration>, usize)> {
    let is_loose = dec.reads_loosely();
    dec.typed_number(pos, type_name, |text, number| {
        let mut parts = text.as_bytes().split(|byte| byte | 0x20 == b'e');
        let digits = parts.next().unwrap_or_default();
        let cause = match decimal::from_digits(number.negative, digits, number.exponent, unit) {
            _ if digits.len() < text.len() && !is_loose => Cause::Expected {
                what: "no exponent",
                at: digits.len(),
            },
            Ok(count) => return Ok(count),
            Err(cause) => cause,
        };
        Err(unreadable(cause, type_name, &counted(unit), LOOSE_HINT))
    })
}

pub(crate) fn counted(unit: Unit) -> &'static str {
    match unit {
        Unit::Second => "a number of seconds",
        Unit::Millisecond => "a number of milliseconds",
        Unit::Microsecond => "a number of microseconds",
        Unit::Nanosecond => "a number of nanoseconds",
    }
}
