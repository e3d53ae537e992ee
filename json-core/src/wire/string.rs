//! Scans, validates and unescapes strings.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Cause, Fault, chunk, simd};

#[cfg_attr(not(debug_assertions), inline(always))]
fn first_stop<const STOPS_AT_NON_ASCII: bool>(bytes: &[u8], mut at: usize) -> usize {
    while let Some(block) = chunk(bytes, at) {
        let stops = if STOPS_AT_NON_ASCII {
            simd::ascii_stops(block)
        } else {
            simd::string_stops(block)
        };
        if stops != 0 {
            return at + stops.trailing_zeros() as usize;
        }
        at += simd::WIDTH;
    }
    let is_stop =
        |byte: u8| matches!(byte, ..0x20 | b'"' | b'\\') || STOPS_AT_NON_ASCII && byte >= 0x80;
    while bytes.get(at).is_some_and(|&byte| !is_stop(byte)) {
        at += 1;
    }
    at
}

/// Finds the first quote, backslash or control character at or after `at`, or the end of `bytes`.
#[inline]
pub(crate) fn plain_end(bytes: &[u8], at: usize) -> usize {
    first_stop::<false>(bytes, at)
}

/// As [`plain_end`], but also stops at the first byte that is not ASCII.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ascii_end(bytes: &[u8], at: usize) -> usize {
    first_stop::<true>(bytes, at)
}

/// As [`plain_end`], and tells whether all before the stop is UTF-8. From `_start` to `at`, the
/// text is known to be plain ASCII.
#[cfg_attr(not(debug_assertions), inline(always))]
fn utf8_end(bytes: &[u8], _start: usize, mut at: usize) -> (usize, bool) {
    let is_ascii = |at: usize| bytes.get(at).is_none_or(u8::is_ascii);
    if is_ascii(at) {
        at = ascii_end(bytes, at);
        if is_ascii(at) {
            return (at, true);
        }
    }
    // From the start, this need not wait for the scan that finds `at`.
    #[cfg(all(target_arch = "x86_64", feature = "std"))]
    if let Some(stop) = simd::avx2::utf8_end(bytes, _start) {
        return (stop, true);
    }
    utf8_end_in_two_passes(bytes, at)
}

#[inline(never)]
fn utf8_end_in_two_passes(bytes: &[u8], at: usize) -> (usize, bool) {
    let stop = plain_end(bytes, at);
    (stop, simdutf8::basic::from_utf8(&bytes[at..stop]).is_ok())
}

/// A whole string.
#[derive(Clone, Copy)]
pub(crate) struct Scanned {
    /// The index after the closing quote.
    pub(crate) end: usize,
    /// The bytes between the quotes are the contents, which have not been copied.
    pub(crate) is_plain: bool,
    /// The raw bytes are UTF-8, and so are the contents. Only a lenient scan can say no.
    pub(crate) is_utf8: bool,
}

/// Scans the string whose opening quote is at `quote`, and which is plain ASCII before `at`. If it
/// is not plain and one is to `KEEP` them, its contents replace `contents`. A `lenient` scan turns
/// lone surrogates into U+FFFD and passes invalid bytes on, for [`repair`].
#[inline(never)]
pub(crate) fn scan<const KEEP: bool>(
    bytes: &[u8],
    quote: usize,
    at: usize,
    lenient: bool,
    contents: &mut Vec<u8>,
) -> Result<Scanned, Fault> {
    let (start, (stop, mut is_utf8)) = (quote + 1, utf8_end(bytes, quote + 1, at));
    let is_plain = is_utf8 && bytes.get(stop) == Some(&b'"');
    let outcome = match is_plain {
        true => Ok(stop),
        false => unescape::<KEEP>(bytes, start, stop, lenient, contents, &mut is_utf8),
    };
    let reached = outcome.unwrap_or_else(|fault| fault.at);
    if !is_utf8
        && !lenient
        && let Err(error) = core::str::from_utf8(&bytes[start..reached])
        && (error.error_len().is_some() || reached < bytes.len())
    {
        return Err(Cause::InvalidUtf8.at(start + error.valid_up_to()));
    }
    outcome.map(|close| Scanned {
        end: close + 1,
        is_plain,
        is_utf8,
    })
}

/// Goes on from the first `stop` in a string, and returns the index of the closing quote.
#[inline]
fn unescape<const KEEP: bool>(
    bytes: &[u8],
    mut uncopied: usize,
    mut stop: usize,
    lenient: bool,
    contents: &mut Vec<u8>,
    is_utf8: &mut bool,
) -> Result<usize, Fault> {
    contents.clear();
    loop {
        if KEEP {
            contents.extend_from_slice(bytes.get(uncopied..stop).unwrap_or_default());
        }
        match bytes.get(stop) {
            Some(b'"') => return Ok(stop),
            Some(b'\\') => {}
            Some(_) => return Err(Cause::ControlCharacter.at(stop)),
            None => return Err(Cause::Truncated.at(stop)),
        }
        uncopied = match bytes.get(stop + 1).copied().and_then(short_escape) {
            Some(byte) if KEEP => {
                contents.push(byte);
                stop + 2
            }
            Some(_) => stop + 2,
            None => unescape_batch::<KEEP>(bytes, stop, lenient, contents)?,
        };
        let is_valid;
        (stop, is_valid) = utf8_end(bytes, uncopied, uncopied);
        *is_utf8 &= is_valid;
    }
}

/// What a backslash and `letter` stand for, unless more must follow.
#[inline]
fn short_escape(letter: u8) -> Option<u8> {
    static MEANINGS: [u8; 256] = {
        let (letters, bytes) = (b"\"\\/bfnrt", b"\"\\/\x08\x0c\n\r\t");
        let (mut meanings, mut index) = ([0; 256], 0);
        while index < letters.len() {
            meanings[letters[index] as usize] = bytes[index];
            index += 1;
        }
        meanings
    };
    Some(MEANINGS[usize::from(letter)]).filter(|&byte| byte != 0)
}

/// Unescapes some of the escapes that follow one another from `at`, and returns their end. Text in
/// most scripts is all escapes if it has any, so they are gathered before they are handed over.
#[cfg_attr(not(debug_assertions), inline(always))]
fn unescape_batch<const KEEP: bool>(
    bytes: &[u8],
    mut at: usize,
    lenient: bool,
    contents: &mut Vec<u8>,
) -> Result<usize, Fault> {
    const BATCH: usize = 124;
    let (mut batch, mut len) = ([0; BATCH + 4], 0);
    while len < BATCH {
        let simple = match chunk::<6>(bytes, at) {
            Some([b'\\', b'u', digits @ ..]) => char::from_u32(hex_value(digits).cast_unsigned()),
            _ => None,
        };
        let c;
        (c, at) = match simple {
            Some(c) => (c, at + 6),
            _ if bytes.get(at) == Some(&b'\\') => escape_sequence(bytes, at, lenient)?,
            _ => break,
        };
        if KEEP {
            len += c.encode_utf8(&mut batch[len..len + 4]).len();
        }
    }
    contents.extend_from_slice(&batch[..len]);
    Ok(at)
}

#[inline]
fn escape_sequence(bytes: &[u8], at: usize, lenient: bool) -> Result<(char, usize), Fault> {
    let c = match bytes.get(at + 1) {
        Some(b'u') => {
            let unit = code_unit(bytes, at)?;
            return match char::from_u32(unit) {
                Some(c) => Ok((c, at + 6)),
                None => surrogate_pair(bytes, at, unit, lenient),
            };
        }
        Some(&letter) => char::from(short_escape(letter).ok_or(Cause::BadEscape.at(at))?),
        None => return Err(Cause::Truncated.at(bytes.len())),
    };
    Ok((c, at + 2))
}

fn surrogate_pair(
    bytes: &[u8],
    at: usize,
    high: u32,
    lenient: bool,
) -> Result<(char, usize), Fault> {
    let next = at + 6;
    if high < 0xdc00 {
        let low = match &bytes[next..] {
            [] | [b'\\'] => Err(Cause::Truncated.at(bytes.len())),
            [b'\\', b'u', ..] => code_unit(bytes, next),
            _ => Ok(0),
        };
        match low {
            Ok(low @ 0xdc00..=0xdfff) => {
                let scalar = 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
                return Ok((char::from_u32(scalar).unwrap_or_default(), next + 6));
            }
            Err(fault) if fault.cause == Cause::Truncated => return Err(fault),
            _ => {}
        }
    }
    if lenient {
        Ok((char::REPLACEMENT_CHARACTER, next))
    } else {
        Err(Cause::LoneSurrogate.at(at))
    }
}

/// For each of four places, the value of each hexadecimal digit there, and -1 for any other byte.
static HEX_VALUES: [[i32; 256]; 4] = {
    let (mut tables, mut entry) = ([[-1; 256]; 4], 0);
    while entry < 4 * 256 {
        if let Some(digit) = (entry as u8 as char).to_digit(16) {
            tables[entry / 256][entry % 256] = (digit as i32) << (12 - 4 * (entry / 256));
        }
        entry += 1;
    }
    tables
};

/// The value of the `\uXXXX` whose backslash is at `at`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn code_unit(bytes: &[u8], at: usize) -> Result<u32, Fault> {
    let Some(digits) = chunk::<4>(bytes, at + 2) else {
        let unfinished = bytes[at + 2..].iter().all(u8::is_ascii_hexdigit);
        return Err(match unfinished {
            true => Cause::Truncated.at(bytes.len()),
            false => Cause::BadEscape.at(at),
        });
    };
    u32::try_from(hex_value(digits)).map_err(|_| Cause::BadEscape.at(at))
}

/// Negative unless all four are hexadecimal digits.
#[cfg_attr(not(debug_assertions), inline(always))]
fn hex_value(digits: &[u8; 4]) -> i32 {
    let value = |place: usize| HEX_VALUES[place][usize::from(digits[place])];
    value(0) | value(1) | value(2) | value(3)
}

/// Replaces each byte that is not part of a UTF-8 sequence with U+FFFD.
#[cold]
pub(crate) fn repair(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for piece in bytes.utf8_chunks() {
        text.push_str(piece.valid());
        text.extend(piece.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER));
    }
    text
}

/// How many of the last bytes are the beginning of a UTF-8 sequence that lacks its end.
pub(crate) fn unfinished_char(bytes: &[u8]) -> usize {
    let is_unfinished = |len: &usize| {
        core::str::from_utf8(&bytes[bytes.len() - len..])
            .is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
    };
    (1..=bytes.len().min(3)).find(is_unfinished).unwrap_or(0)
}

/// The end of the last whole character of the string at `quote`, inside which `bytes` stop.
pub(crate) fn whole_chars_end(bytes: &[u8], quote: usize) -> usize {
    let mut at = quote + 1;
    while let Some(plain) = memchr::memchr(b'\\', &bytes[at..]) {
        match escape_sequence(bytes, at + plain, true) {
            Ok((_, end)) => at = end,
            Err(_) => return at + plain,
        }
    }
    bytes.len() - unfinished_char(&bytes[at..])
}

/// The contents of the string at `quote`, if a whole one is there.
pub(crate) fn contents_lossy(bytes: &[u8], quote: usize) -> Option<String> {
    let mut contents = Vec::new();
    let scanned = scan::<true>(bytes, quote, quote + 1, true, &mut contents).ok()?;
    if scanned.is_plain {
        contents = bytes[quote + 1..scanned.end - 1].to_vec();
    }
    Some(String::from_utf8(contents).unwrap_or_else(|error| repair(error.as_bytes())))
}

/// The index after the byte that ends a string, well or badly, from an index `at` inside it.
/// `Err` has the index to go on from when more bytes have arrived.
pub(crate) fn find_end(bytes: &[u8], mut at: usize) -> Result<usize, usize> {
    loop {
        at = plain_end(bytes, at);
        match bytes.get(at) {
            Some(b'\\') if at + 1 < bytes.len() => at += 2,
            Some(b'\\') | None => return Err(at),
            Some(_) => return Ok(at + 1),
        }
    }
}
