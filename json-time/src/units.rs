//! Durations as Go's `time.Duration` spells them: `1h30m0s`, `1.5µs`.

use crate::cursor::Cursor;
use crate::duration::add_units;
use crate::{Buffer, Duration, Error};

/// Writes hours, minutes and seconds from the largest that is not zero, or, below a second, the
/// one unit that leaves a whole part.
pub fn write(value: Duration, out: &mut Buffer) {
    let (seconds, nanos) = value.unsigned_parts();
    out.clear();
    if value.is_negative() {
        out.push(b'-');
    }
    if seconds >= 3600 {
        out.push_number(seconds / 3600, 1);
        out.push(b'h');
    }
    if seconds >= 60 {
        out.push_number(seconds / 60 % 60, 1);
        out.push(b'm');
    }
    let (whole, fraction, places, unit) = match (seconds, nanos) {
        (0, 1..1_000) => (nanos, 0, 0, "ns"),
        (0, 1_000..1_000_000) => (nanos / 1_000, nanos % 1_000, 3, "µs"),
        (0, 1_000_000..) => (nanos / 1_000_000, nanos % 1_000_000, 6, "ms"),
        _ => ((seconds % 60) as u32, nanos, 9, "s"),
    };
    out.push_number(whole.into(), 1);
    out.push_fraction(fraction, places);
    out.push_bytes(unit.as_bytes());
}

/// Reads an optional sign and then decimals with units, in any order, or a lone `0`.
pub fn parse(text: &[u8]) -> Result<Duration, Error> {
    let mut cursor = Cursor::new(text);
    let negative = cursor.sign();
    if cursor.rest() == b"0" {
        return Duration::from_nanos(negative, 0);
    }
    let mut total = 0;
    loop {
        let no_number = cursor.expected("a number");
        let whole = cursor.digits();
        let fraction = if cursor.eat(b".") {
            cursor.digits()
        } else {
            &[]
        };
        if whole.is_empty() && fraction.is_empty() {
            return Err(no_number);
        }
        let unit = match cursor.take_while(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()) {
            b"" => return Err(Error::MissingUnit),
            b"ns" => 1,
            // The micro sign, and the Greek letter mu.
            b"us" | b"\xc2\xb5s" | b"\xce\xbcs" => 1_000,
            b"ms" => 1_000_000,
            b"s" => 1_000_000_000,
            b"m" => 60_000_000_000,
            b"h" => 3_600_000_000_000,
            _ => return Err(Error::UnknownUnit),
        };
        total = add_units(total, whole, fraction, unit)?;
        if cursor.is_at_end() {
            return Duration::from_nanos(negative, total);
        }
    }
}
