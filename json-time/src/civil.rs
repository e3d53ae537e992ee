//! Dates and times with no offset, in the extended form of ISO 8601.
//!
//! Years have four digits. A fraction is written without trailing zeros, and read after a point or
//! a comma. The seconds may be left out of a time, as HTML's form controls do.

use core::ops::Range;

use crate::cursor::Cursor;
use crate::rfc3339::{self, MAX_LEN, Precision};
use crate::{Buffer, Date, DateTime, Error, Time};

/// Writes `2024-02-29`.
#[inline]
pub fn write_date(date: Date, out: &mut Buffer) -> Result<(), Error> {
    write_part(date.into(), 0..10, out)
}

/// Writes `12:00:00.5`.
#[inline]
pub fn write_time(time: Time, out: &mut Buffer) {
    _ = write_part(time.into(), 11..MAX_LEN, out);
}

/// Writes the wall clock as `2024-02-29T12:00:00.5`.
#[inline]
pub fn write_date_time(value: &DateTime, out: &mut Buffer) -> Result<(), Error> {
    write_part(DateTime::utc(value.date, value.time), 0..MAX_LEN, out)
}

/// Writes these bytes of a timestamp in UTC, short of its `Z`.
fn write_part(value: DateTime, part: Range<usize>, out: &mut Buffer) -> Result<(), Error> {
    let mut stamp = [0; MAX_LEN];
    let len = rfc3339::write(&value, Precision::Nanoseconds, &mut stamp)?;
    out.clear();
    out.push_bytes(&stamp[part.start..part.end.min(len - 1)]);
    Ok(())
}

/// Reads `2024-02-29`.
pub fn parse_date(text: &[u8]) -> Result<Date, Error> {
    let mut cursor = Cursor::new(text);
    let date = read_date(&mut cursor)?;
    if let [b'T' | b't' | b' ', b'0'..=b'9', ..] = cursor.rest() {
        return Err(Error::UnexpectedTime);
    }
    cursor.expect_end()?;
    Ok(date)
}

/// Reads `12:00:00.5`.
pub fn parse_time(text: &[u8]) -> Result<Time, Error> {
    read_final_time(&mut Cursor::new(text))
}

/// Reads `2024-02-29T12:00:00.5`.
pub fn parse_date_time(text: &[u8]) -> Result<DateTime, Error> {
    let mut cursor = Cursor::new(text);
    let date = read_date_and_separator(&mut cursor, b"Tt")?;
    Ok(DateTime::utc(date, read_final_time(&mut cursor)?))
}

fn read_date(cursor: &mut Cursor<'_>) -> Result<Date, Error> {
    let year = cursor.number(4, 4, "a four-digit year")?;
    cursor.expect(b"-", "`-`")?;
    let month = cursor.two_digits("a two-digit month")?;
    cursor.expect(b"-", "`-`")?;
    Date::new(year as i32, month, cursor.two_digits("a two-digit day")?)
}

pub(crate) fn read_date_and_separator(
    cursor: &mut Cursor<'_>,
    separators: &[u8],
) -> Result<Date, Error> {
    let date = read_date(cursor)?;
    if cursor.is_at_end() {
        return Err(Error::MissingTime);
    }
    cursor.expect(separators, "`T`")?;
    Ok(date)
}

fn read_final_time(cursor: &mut Cursor<'_>) -> Result<Time, Error> {
    let hour = cursor.two_digits("a two-digit hour")?;
    cursor.expect(b":", "`:`")?;
    let minute = cursor.two_digits("a two-digit minute")?;
    let (mut second, mut nanosecond) = (0, 0);
    if cursor.eat(b":") {
        second = cursor.two_digits("a two-digit second")?;
        nanosecond = cursor.fraction(b".,").unwrap_or(0);
    }
    let time = Time::new(hour, minute, second, nanosecond)?;
    if let [b'Z' | b'z'] | [b'+' | b'-', b'0'..=b'9', ..] = cursor.rest() {
        return Err(Error::UnexpectedOffset);
    }
    cursor.expect_end()?;
    Ok(time)
}
