//! Timestamps as RFC 3339 defines them: `2024-02-29T12:00:00.5+05:30`.
//!
//! The common spelling is read and written eight bytes at a time. Everything else, and every
//! error, goes through a plain parser.

use crate::civil::read_date_and_separator;
use crate::cursor::Cursor;
use crate::{Date, DateTime, Error, Time};

/// The length of the longest timestamp that [`write()`] produces.
pub const MAX_LEN: usize = 35;

const ZEROS: u64 = u64::from_le_bytes(*b"00000000");
const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

/// How closely a text must follow the RFC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// The RFC's grammar, which includes a lower-case `t` and `z` and a leap second.
    Strict,
    /// Also a one-digit hour, and a comma before the fraction.
    Loose,
}

/// How much of a second is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// No fraction.
    Seconds,
    /// The fraction, less its trailing zeros.
    Nanoseconds,
}

/// Reads a timestamp. Digits below a nanosecond are dropped.
#[inline]
pub fn parse(text: &[u8], syntax: Syntax) -> Result<DateTime, Error> {
    match parse_prefix(text) {
        Some((value, len)) if len == text.len() => Ok(value),
        _ => parse_any_spelling(text, syntax, false),
    }
}

/// As [`parse`], and also what related standards write: a space for the `T`, the offsets `+0300`
/// and `+03`, and annotations after the offset. A zone is dropped, so one that is marked as
/// critical must say no more than the offset does.
pub fn parse_related(text: &[u8], syntax: Syntax) -> Result<DateTime, Error> {
    let annotated = split_annotations(text);
    let stamp = annotated.map_or(text, |annotated| annotated.stamp);
    let value = parse_any_spelling(stamp, syntax, true)?;
    let offset = match annotated
        .filter(|all| all.is_critical)
        .and_then(|all| all.zone)
    {
        None => return Ok(value),
        Some(b"UTC") => Ok(0),
        Some(zone) => read_final_offset(&mut Cursor::new(zone), false),
    };
    (offset == Ok(value.offset))
        .then_some(value)
        .ok_or(Error::CriticalZone)
}

/// A timestamp that the annotations of RFC 9557 follow.
#[derive(Clone, Copy, Debug)]
pub struct Annotated<'a> {
    /// The text before the first bracket.
    pub stamp: &'a [u8],
    /// The time zone, if an annotation names one.
    pub zone: Option<&'a [u8]>,
    /// The zone is marked with `!`, and so must not be ignored.
    pub is_critical: bool,
}

/// Splits `[Europe/Paris][u-ca=iso8601]` off a timestamp. `None` if there are no annotations, if
/// they are malformed, or if a tag is marked as critical, which the RFC forbids to ignore.
pub fn split_annotations(text: &[u8]) -> Option<Annotated<'_>> {
    let is_word = |word: &[u8], marks: &[u8]| {
        let fits = |byte: &u8| byte.is_ascii_alphanumeric() || marks.contains(byte);
        !word.is_empty() && word.iter().all(fits)
    };
    let mut pieces = text.split(|&byte| byte == b'[');
    let (stamp, mut zone) = (pieces.next()?, None);
    for (index, piece) in pieces.enumerate() {
        let annotation = piece.strip_suffix(b"]")?;
        let is_valid = match annotation.iter().position(|&byte| byte == b'=') {
            Some(at) => is_word(&annotation[..at], b"_-") && is_word(&annotation[at + 1..], b"-"),
            None => {
                let name = zone.insert(annotation.strip_prefix(b"!").unwrap_or(annotation));
                index == 0 && is_word(name, b"._+-/:")
            }
        };
        if !is_valid {
            return None;
        }
    }
    let is_critical = *text.get(stamp.len() + 1)? == b'!';
    Some(Annotated {
        stamp,
        zone,
        is_critical,
    })
}

/// Reads a timestamp from the start of `text` and gives its length, so that a caller need not
/// look for its end first.
///
/// Only the common spelling is taken: strict, in upper case, with at most nine decimal places.
/// After `None`, ask [`parse`].
#[inline(always)]
pub fn parse_prefix(text: &[u8]) -> Option<(DateTime, usize)> {
    let (head, mut rest) = text.split_first_chunk::<19>()?;
    let date = digit_pairs(head.first_chunk()?, b"0000-00-")?;
    let day = digit_pairs(head[8..].first_chunk()?, b"00T00:00")?;
    let clock = digit_pairs(head.last_chunk()?, b"00:00:00")?;

    let mut nanosecond = 0;
    if let [b'.', digits @ ..] = rest {
        let len;
        (nanosecond, len) = fraction_prefix(digits)?;
        rest = digits.get(len..)?;
    }

    let (offset, rest) = match rest {
        [b'Z', rest @ ..] => (0, rest),
        [sign @ (b'+' | b'-'), h1, h0, b':', m1, m0, rest @ ..] => {
            let pairs = digit_pairs(&[*h1, *h0, *m1, *m0, b'0', b'0', b'0', b'0'], b"00000000")?;
            if pairs[2] > 59 {
                return None;
            }
            let seconds = i32::from(pairs[0]) * 3600 + i32::from(pairs[2]) * 60;
            (if *sign == b'-' { -seconds } else { seconds }, rest)
        }
        _ => return None,
    };

    let year = i32::from(date[0]) * 100 + i32::from(date[2]);
    let date = Date::new(year, date[5], day[0]).ok()?;
    let time = Time::new(clock[0], clock[3], clock[6], nanosecond).ok()?;
    Some((
        DateTime::new(date, time, offset).ok()?,
        text.len() - rest.len(),
    ))
}

/// Checks `bytes` against `shape`, where `0` stands for any digit. Byte `i` of the result is the
/// two-digit number that starts at byte `i`.
#[inline(always)]
fn digit_pairs(bytes: &[u8; 8], shape: &[u8; 8]) -> Option<[u8; 8]> {
    let values = u64::from_le_bytes(*bytes) ^ u64::from_le_bytes(*shape);
    // Adding this sets the high bit of a digit above 9, and of a separator above 0.
    let headroom = u64::from_le_bytes(shape.map(|byte| if byte == b'0' { 0x76 } else { 0x7f }));
    if (values.wrapping_add(headroom) | values) & HIGH_BITS != 0 {
        return None;
    }
    Some((values * 10 + (values >> 8)).to_le_bytes())
}

/// Reads one to nine decimal places as nanoseconds, and counts them.
#[inline(always)]
fn fraction_prefix(text: &[u8]) -> Option<(u32, usize)> {
    let word = match text.first_chunk() {
        Some(bytes) => u64::from_le_bytes(*bytes),
        None => text
            .iter()
            .rfold(0, |word, byte| word << 8 | u64::from(*byte)),
    };
    let values = word ^ ZEROS;
    let non_digits = (values.wrapping_add(0x7676_7676_7676_7676) | values) & HIGH_BITS;
    let len = non_digits.trailing_zeros() as usize / 8;
    if len == 0 {
        return None;
    }
    // Clearing what follows the digits fills the eight places with zeros.
    let values = values & (u64::MAX >> (64 - 8 * len));
    let pairs = (values * 10 + (values >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let nanosecond = (fours as u32 * 10_000 + (fours >> 32) as u32) * 10;

    let ninth = text.get(8).map_or(u8::MAX, |byte| byte.wrapping_sub(b'0'));
    let has_ninth = (len == 8) & (ninth <= 9);
    Some((
        nanosecond + u32::from(ninth) * u32::from(has_ninth),
        len + usize::from(has_ninth),
    ))
}

#[cold]
fn parse_any_spelling(text: &[u8], syntax: Syntax, takes_related: bool) -> Result<DateTime, Error> {
    let (hour_digits, points): (usize, &[u8]) = match syntax {
        Syntax::Strict => (2, b"."),
        Syntax::Loose => (1, b".,"),
    };
    let mut cursor = Cursor::new(text);
    let date = read_date_and_separator(&mut cursor, if takes_related { b"Tt " } else { b"Tt" })?;
    let hour = cursor.number(hour_digits, 2, "a two-digit hour")? as u8;
    cursor.expect(b":", "`:`")?;
    let minute = cursor.two_digits("a two-digit minute")?;
    cursor.expect(b":", "`:`")?;
    let second = cursor.two_digits("a two-digit second")?;
    let nanosecond = cursor.fraction(points);
    let time = Time::new(hour, minute, second, nanosecond.unwrap_or(0))?;
    if nanosecond.is_none() && cursor.eat(points) {
        return Err(cursor.expected("a digit"));
    }
    DateTime::new(date, time, read_final_offset(&mut cursor, takes_related)?)
}

fn read_final_offset(cursor: &mut Cursor<'_>, takes_related: bool) -> Result<i32, Error> {
    if cursor.eat(b"Zz") {
        return cursor.expect_end().map(|()| 0);
    }
    let (sign, hours) = (cursor.offset_sign()?, cursor.offset_part(24)?);
    let minutes = match cursor.rest() {
        [] if takes_related => 0,
        [b'0'..=b'9', ..] if takes_related => cursor.offset_part(60)?,
        _ => cursor
            .expect(b":", "`:`")
            .and_then(|()| cursor.offset_part(60))?,
    };
    cursor
        .expect_end()
        .map(|()| sign * (hours * 3600 + minutes * 60))
}

/// Writes a timestamp at the start of `out` and gives its length. The bytes after it may change.
///
/// It is an error for the year to be outside 0 to 9999, or for the offset to have seconds.
#[inline(always)]
pub fn write(
    value: &DateTime,
    precision: Precision,
    out: &mut [u8; MAX_LEN],
) -> Result<usize, Error> {
    let DateTime { date, time, offset } = *value;
    let year @ 0..=9999 = date.year as u32 else {
        return Err(Error::UnwritableYear);
    };
    let digits = ascii_pairs([year / 100, year % 100, date.month.into(), date.day.into()]);
    let word = (digits & 0xffff_ffff)
        | (digits & 0xffff << 32) << 8
        | u64::from_le_bytes(*b"\0\0\0\0-\0\0-");
    out[..8].copy_from_slice(&word.to_le_bytes());
    out[8..12].copy_from_slice(&((digits >> 48) as u32 | u32::from(b'T') << 16).to_le_bytes());

    let digits = ascii_pairs([time.hour.into(), time.minute.into(), time.second.into(), 0]);
    let word = (digits & 0xffff)
        | (digits & 0xffff << 16) << 8
        | (digits & 0xffff << 32) << 16
        | u64::from_le_bytes(*b"\0\0:\0\0:\0\0");
    out[11..19].copy_from_slice(&word.to_le_bytes());

    let mut len = 19;
    if precision == Precision::Nanoseconds && time.nanosecond != 0 {
        let (first, rest) = (time.nanosecond / 100_000_000, time.nanosecond % 100_000_000);
        let (high, low) = (rest / 10_000, rest % 10_000);
        let digits = ascii_pairs([high / 100, high % 100, low / 100, low % 100]);
        out[19] = b'.';
        out[20] = b'0' + first as u8;
        out[21..29].copy_from_slice(&digits.to_le_bytes());
        len = 29 - (digits ^ ZEROS).leading_zeros() as usize / 8;
    }

    if offset == 0 {
        out[len] = b'Z';
        return Ok(len + 1);
    }
    if offset % 60 != 0 {
        return Err(Error::UnwritableOffset);
    }
    let minutes = offset.unsigned_abs() / 60;
    let [h1, h0, m1, m0, ..] = ascii_pairs([minutes / 60, minutes % 60, 0, 0]).to_le_bytes();
    let sign = if offset < 0 { b'-' } else { b'+' };
    out[len..len + 6].copy_from_slice(&[sign, h1, h0, b':', m1, m0]);
    Ok(len + 6)
}

/// Four numbers below 100 as eight ASCII digits, the first in the lowest byte.
#[inline(always)]
fn ascii_pairs([a, b, c, d]: [u32; 4]) -> u64 {
    let lanes = u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48;
    // Below 100, multiplying by 103/1024 divides by ten.
    let tens = ((lanes * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (lanes - tens * 10) << 8 | ZEROS
}
