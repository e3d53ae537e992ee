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

/// Writes the hours, minutes and seconds that are not zero, or `PT0S`.
pub fn write(value: Duration, out: &mut Buffer) {
    let (seconds, nanos) = (
        value.magnitude().as_secs(),
        value.magnitude().subsec_nanos(),
    );
    out.clear();
    out.push_str(if value.is_negative() { "-PT" } else { "PT" });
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
    let mut cursor = Cursor::new(text);
    let negative = cursor.sign();
    cursor.expect(b"Pp", "`P`")?;
    if !cursor.eat(b"Tt") {
        let no_time = cursor.expected("`T`");
        let has_calendar_unit = read_decimal(&mut cursor).is_ok() && cursor.eat(b"YyMmWwDd");
        return Err(if has_calendar_unit {
            Error::CalendarUnit
        } else {
            no_time
        });
    }
    let mut units = UNITS.iter();
    let mut total = 0;
    loop {
        let (whole, fraction) = read_decimal(&mut cursor)?;
        if cursor.is_at_end() {
            return Err(Error::MissingUnit);
        }
        let Some((_, unit)) = units.find(|(designator, _)| cursor.eat(designator)) else {
            return Err(cursor.expected("`H`, `M` or `S`, in that order"));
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
