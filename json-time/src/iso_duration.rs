//! Durations in the form of ISO 8601, in the units of fixed length only: `PT1H30M`.

use crate::cursor::Cursor;
use crate::duration::add_units;
use crate::{Buffer, Duration, Error};

/// The designators in the order that they must come in, with their nanoseconds.
const UNITS: [(&[u8], u64); 3] = [
    (b"Hh", 3_600_000_000_000),
    (b"Mm", 60_000_000_000),
    (b"Ss", 1_000_000_000),
];

const DAYS: [(&[u8], u64); 2] = [(b"Ww", 7 * 24 * UNITS[0].1), (b"Dd", 24 * UNITS[0].1)];

/// Writes the hours, minutes and seconds that are not zero, or `PT0S`.
pub fn write(value: Duration, out: &mut Buffer) {
    let (seconds, nanos) = value.unsigned_parts();
    out.clear();
    out.push_bytes(if value.is_negative() { b"-PT" } else { b"PT" });
    for (count, designator) in [(seconds / 3600, b'H'), (seconds / 60 % 60, b'M')] {
        if count != 0 {
            out.push_number(count, 1);
            out.push(designator);
        }
    }
    if seconds % 60 != 0 || nanos != 0 || seconds == 0 {
        out.push_number(seconds % 60, 1);
        out.push_fraction(nanos, 9);
        out.push(b'S');
    }
}

/// Reads a duration in either case, with an optional sign, and a fraction on its last unit.
pub fn parse(text: &[u8]) -> Result<Duration, Error> {
    parse_units(text, &[])
}

/// As [`parse`], and also weeks and days, at 24 hours a day.
pub fn parse_with_days(text: &[u8]) -> Result<Duration, Error> {
    parse_units(text, &DAYS)
}

fn parse_units(text: &[u8], date_units: &[(&[u8], u64)]) -> Result<Duration, Error> {
    let mut cursor = Cursor::new(text);
    let negative = cursor.sign();
    cursor.expect(b"Pp", "`P`")?;
    let (mut units, mut in_time) = (date_units.iter(), false);
    let mut total = 0;
    loop {
        if !in_time && cursor.eat(b"Tt") {
            (units, in_time) = (UNITS.iter(), true);
        }
        let no_time = cursor.expected("`T`");
        let (whole, fraction) =
            read_decimal(&mut cursor).map_err(|error| if in_time { error } else { no_time })?;
        let Some((_, unit)) = units.find(|(designator, _)| cursor.eat(designator)) else {
            return Err(match in_time {
                true if cursor.is_at_end() => Error::MissingUnit,
                true => cursor.expected("`H`, `M` or `S`, in that order"),
                false if cursor.eat(b"YyMmWwDd") => Error::CalendarUnit,
                false => no_time,
            });
        };
        total = add_units(total, whole, fraction, *unit)?;
        if cursor.is_at_end() || !fraction.is_empty() {
            cursor.expect_end()?;
            return Duration::from_nanos(negative, total);
        }
    }
}

/// Reads the digits before and after an optional point or comma.
fn read_decimal<'a>(cursor: &mut Cursor<'a>) -> Result<(&'a [u8], &'a [u8]), Error> {
    let whole = cursor.digits();
    if whole.is_empty() {
        return Err(cursor.expected("a digit"));
    }
    if !cursor.eat(b".,") {
        return Ok((whole, &[]));
    }
    match cursor.digits() {
        [] => Err(cursor.expected("a digit")),
        fraction => Ok((whole, fraction)),
    }
}
