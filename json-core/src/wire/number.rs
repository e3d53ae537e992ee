//! Scans numbers, and gathers their digits on the way.

use super::simd::{self, WIDTH};
use super::{Cause, Fault, chunk};

/// More decimal digits than this may not fit a `u64`.
pub(crate) const SAFE_DIGITS: usize = 19;

/// A scanned number: `significand` × 10^`exponent`, if it has at most [`SAFE_DIGITS`] digits.
#[derive(Clone, Copy)]
pub(crate) struct Decimal {
    pub(crate) significand: u64,
    pub(crate) exponent: i64,
    pub(crate) digits: usize,
    pub(crate) negative: bool,
    /// It has neither a fraction nor an exponent.
    pub(crate) is_integer: bool,
    pub(crate) end: usize,
}

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
static POWERS_OF_TEN: [u64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

/// The value of eight digits, one a byte, the most significant in the lowest byte.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn combine_eight(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let quads = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    quads.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// Appends the run of digits at `at` to `value`, wrapping, and returns the run's end too.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn append_digits(bytes: &[u8], mut at: usize, mut value: u64) -> (u64, usize) {
    while let Some(eight) = chunk(bytes, at) {
        let digits = u64::from_le_bytes(*eight) ^ ZEROS;
        // A carry can spoil only lanes after the first that is not a digit.
        let others = (digits.wrapping_add(0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080;
        if others != 0 {
            let count = others.trailing_zeros() as usize / 8;
            let last = combine_eight(digits << (56 - 8 * count) << 8);
            let value = value.wrapping_mul(POWERS_OF_TEN[count]).wrapping_add(last);
            return (value, at + count);
        }
        value = value
            .wrapping_mul(100_000_000)
            .wrapping_add(combine_eight(digits));
        at += 8;
    }
    append_digits_singly(bytes, at, value)
}

/// As [`append_digits`], a byte at a time.
#[cfg_attr(not(debug_assertions), inline(always))]
fn append_digits_singly(bytes: &[u8], mut at: usize, mut value: u64) -> (u64, usize) {
    while let Some(digit @ 0..=9) = bytes.get(at).map(|byte| byte ^ b'0') {
        value = value.wrapping_mul(10).wrapping_add(u64::from(digit));
        at += 1;
    }
    (value, at)
}

/// The value and end of the digits at `at`, if they are the common case: a whole, valid integer
/// that fits a `u64` by its length alone.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn simple_integer(bytes: &[u8], at: usize) -> Option<(u64, usize)> {
    let (value, end) = append_digits(bytes, at, 0);
    let continues = matches!(bytes.get(end)?, b'.' | b'e' | b'E');
    let longest = if *bytes.get(at)? == b'0' {
        1
    } else {
        SAFE_DIGITS
    };
    (!continues && (end - at).wrapping_sub(1) < longest).then_some((value, end))
}

/// As [`simple_integer`], if four digits make it worth trying before [`scan`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn long_integer(bytes: &[u8], pos: usize) -> Option<(u64, usize)> {
    // A few other bytes pass for digits here; the scan that follows tells them apart.
    let head = u32::from_le_bytes(*chunk(bytes, pos)?);
    match head & 0xf0f0_f0f0 == 0x3030_3030 {
        true => simple_integer(bytes, pos),
        false => None,
    }
}

#[cold]
fn missing_digit(bytes: &[u8], at: usize) -> Fault {
    match at < bytes.len() {
        true => Cause::MissingDigit.at(at),
        false => Cause::Truncated.at(at),
    }
}

/// Scans the number at `start`. One that ends where `bytes` does may go on in later input.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn scan(bytes: &[u8], start: usize) -> Result<Decimal, Fault> {
    let negative = bytes.get(start) == Some(&b'-');
    let first = start + usize::from(negative);
    let (mut significand, mut end) = append_digits_singly(bytes, first, 0);
    let mut digits = end - first;
    if digits == 0 {
        return Err(missing_digit(bytes, first));
    }
    if bytes[first] == b'0' {
        if digits > 1 {
            return Err(Cause::LeadingZero.at(first + 1));
        }
        digits = 0;
    }
    let (mut exponent, integer_end) = (0, end);
    if bytes.get(end) == Some(&b'.') {
        let fraction = end + 1;
        (significand, end) = append_digits(bytes, fraction, significand);
        if end == fraction {
            return Err(missing_digit(bytes, end));
        }
        digits += end - fraction;
        exponent = -((end - fraction) as i64);
    }
    if let Some(b'e' | b'E') = bytes.get(end) {
        let written;
        (written, end) = scan_exponent(bytes, end + 1)?;
        exponent += written;
    }
    Ok(Decimal {
        significand,
        exponent,
        digits,
        negative,
        is_integer: end == integer_end,
        end,
    })
}

/// Saturates far outside the range of any float.
#[inline]
fn scan_exponent(bytes: &[u8], at: usize) -> Result<(i64, usize), Fault> {
    let sign = bytes.get(at).copied();
    let first = at + usize::from(matches!(sign, Some(b'+' | b'-')));
    let (mut value, mut end) = (0, first);
    while let Some(digit @ 0..=9) = bytes.get(end).map(|byte| byte ^ b'0') {
        value = (value * 10 + i64::from(digit)).min(1 << 40);
        end += 1;
    }
    if end == first {
        return Err(missing_digit(bytes, end));
    }
    Ok((if sign == Some(b'-') { -value } else { value }, end))
}

/// The end of the number at `start`, if it is valid and some byte follows it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn end_of(bytes: &[u8], start: usize) -> Option<usize> {
    let first = start + usize::from(bytes.get(start) == Some(&b'-'));
    match chunk(bytes, first).and_then(short_length) {
        Some(len) => Some(first + len),
        None => scanned_end(bytes, start),
    }
}

/// The length of the valid number that `block` starts with, unless it has a sign or an exponent,
/// or does not end there.
#[cfg_attr(not(debug_assertions), inline(always))]
fn short_length(block: &[u8; 2 * WIDTH]) -> Option<usize> {
    let halves = block.as_chunks().0;
    let others = !(simd::digits(&halves[0]) | simd::digits(&halves[1]) << WIDTH);
    let whole = others.trailing_zeros() as usize;
    let mut len = whole;
    if whole != 1 && (whole == 0 || block[0] == b'0') {
        return None;
    }
    if *block.get(whole)? == b'.' {
        len = (others & (others - 1)).trailing_zeros() as usize;
        if len == whole + 1 {
            return None;
        }
    }
    (block.get(len)? | 0x20 != b'e').then_some(len)
}

#[inline(never)]
fn scanned_end(bytes: &[u8], start: usize) -> Option<usize> {
    Some(scan(bytes, start).ok()?.end).filter(|&end| end < bytes.len())
}

/// Scans `text` as exactly one number.
pub(crate) fn scan_whole(text: &str) -> Option<Decimal> {
    let decimal = scan(text.as_bytes(), 0).ok()?;
    (decimal.end == text.len()).then_some(decimal)
}

/// Whether `byte` can occur in a number.
pub(crate) fn is_number_byte(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E')
}

#[cfg(test)]
#[test]
fn the_end_alone_is_that_of_a_whole_scan() {
    const BYTES: &[u8] = b"07.-eE+,/:";
    for lead in [0, 1, 13, 14, 15, 28, 29, 30, 31] {
        for number in 0..BYTES.len().pow(4) {
            let mut text = [b'1'; 72];
            for (byte, place) in text[lead..].iter_mut().zip(0..4) {
                *byte = BYTES[number / BYTES.len().pow(place) % BYTES.len()];
            }
            text[lead + 4] = b' ';
            assert_eq!(end_of(&text, 0), scanned_end(&text, 0), "{text:?}");
        }
    }
}
