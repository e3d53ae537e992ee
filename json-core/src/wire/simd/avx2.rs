//! Scans and copies long strings 32 bytes at a time, on x86-64 processors that turn out to have AVX2.

use core::arch::x86_64::{
    __m256i, _mm256_alignr_epi8, _mm256_and_si256, _mm256_cmpeq_epi8, _mm256_min_epu8,
    _mm256_movemask_epi8, _mm256_or_si256, _mm256_permute2x128_si256, _mm256_set1_epi8,
    _mm256_setr_epi64x, _mm256_shuffle_epi8, _mm256_srli_epi16, _mm256_subs_epu8,
};

use super::{WIDE, avx512};
use crate::wire::chunk;
use crate::wire::escape::{PAIR, copy_pairs};

/// As [`copy_pairs`] with the stops of any string; `None` if the processor lacks AVX2.
#[inline]
pub(crate) fn copy_plain(text: &[u8], out: &mut [u8]) -> Option<usize> {
    // SAFETY: the feature has just been detected.
    std::is_x86_feature_detected!("avx2").then(|| unsafe { copy(text, out) })
}

#[target_feature(enable = "avx2")]
fn copy(text: &[u8], out: &mut [u8]) -> usize {
    copy_pairs(text, out, |from: &[u8; PAIR], to: &mut [u8; PAIR]| {
        let bytes = load(from);
        *to = *from;
        string_stops(bytes)
    })
}

/// The first quote, backslash or control character from `at` on, if all before it is UTF-8.
/// `None` also if it is too near the end of `bytes`, or if the processor lacks AVX2. Where it
/// has AVX-512, that is used.
#[inline]
pub(crate) fn utf8_end(bytes: &[u8], at: usize) -> Option<usize> {
    let is_long = at + 2 * WIDE <= bytes.len();
    let scan = match is_long && std::is_x86_feature_detected!("avx512vbmi") {
        true => avx512::scan_utf8,
        false => std::is_x86_feature_detected!("avx2").then_some(scan_utf8)?,
    };
    // SAFETY: the feature that it needs has just been detected.
    unsafe { scan(bytes, at) }
}

#[target_feature(enable = "avx2")]
fn scan_utf8(bytes: &[u8], mut at: usize) -> Option<usize> {
    let mut before = splat(0);
    loop {
        let block = load(chunk(bytes, at)?);
        let (stops, faults) = (string_stops(block), utf8_faults(before, block));
        if stops | faults != 0 {
            // The stop's own lane counts, since a character that it cuts short shows there.
            let is_valid = faults & (stops ^ stops.wrapping_sub(1)) == 0;
            return is_valid.then(|| at + stops.trailing_zeros() as usize);
        }
        (before, at) = (block, at + PAIR);
    }
}

/// Pairs of bytes, by the ranges of three nibbles: the first byte's high and low one, and the
/// second's high one. Only the last pair may occur in UTF-8, as the end of a longer character.
const SUSPECT_PAIRS: [[u16; 3]; 8] = {
    const fn span(first: u32, last: u32) -> u16 {
        ((2_u32 << last) - (1 << first)) as u16
    }
    let (any, tail) = (span(0, 15), span(8, 11));
    [
        [span(12, 15), any, !tail],                 // a character cut short
        [span(0, 7), any, tail],                    // a tail after ASCII
        [span(12, 12), span(0, 1), tail],           // two bytes that could be one
        [span(14, 14), span(0, 0), span(8, 9)],     // three that could be two
        [span(14, 14), span(13, 13), span(10, 11)], // a surrogate
        [span(15, 15), span(0, 0) | span(5, 15), span(8, 8)], // four that could be three, or too large
        [span(15, 15), span(4, 15), span(9, 11)],             // too large
        [tail, any, tail],                                    // two tails
    ]
};

/// For each of the three nibbles and by its value, a bit for each suspect pair that it fits.
pub(super) static PAIRS_BY_NIBBLE: [[u8; WIDE]; 3] = {
    let (mut tables, mut entry) = ([[0; WIDE]; 3], 0);
    while entry < 3 * WIDE * 8 {
        let (nibble, lane, pair) = (entry / 8 / WIDE, entry / 8 % WIDE, entry % 8);
        tables[nibble][lane] |= ((SUSPECT_PAIRS[pair][nibble] >> (lane % 16) & 1) as u8) << pair;
        entry += 1;
    }
    tables
};

/// The lanes of `block` at which the text stops being UTF-8, by the method of Keiser and Lemire.
#[inline]
#[target_feature(enable = "avx2")]
fn utf8_faults(before: __m256i, block: __m256i) -> u32 {
    let straddling = _mm256_permute2x128_si256::<0x21>(before, block);
    let previous = _mm256_alignr_epi8::<15>(block, straddling);
    let look_up = |nibble: usize, bytes| {
        let values = _mm256_and_si256(bytes, splat(15));
        _mm256_shuffle_epi8(load(&PAIRS_BY_NIBBLE[nibble].as_chunks().0[0]), values)
    };
    let first = _mm256_and_si256(
        look_up(0, _mm256_srli_epi16::<4>(previous)),
        look_up(1, previous),
    );
    let pairs = _mm256_and_si256(first, look_up(2, _mm256_srli_epi16::<4>(block)));

    // Two tails are due exactly where a long character began two or three bytes earlier.
    let at_least = |bytes, least: u8| _mm256_subs_epu8(bytes, splat(least - 0x80));
    let third = at_least(_mm256_alignr_epi8::<14>(block, straddling), 0xe0);
    let fourth = at_least(_mm256_alignr_epi8::<13>(block, straddling), 0xf0);
    let due = _mm256_and_si256(_mm256_or_si256(third, fourth), splat(0x80));
    !_mm256_movemask_epi8(_mm256_cmpeq_epi8(pairs, due)).cast_unsigned()
}

#[inline]
#[target_feature(enable = "avx2")]
fn string_stops(bytes: __m256i) -> u32 {
    let is = |byte: u8| _mm256_cmpeq_epi8(bytes, splat(byte));
    let controls = _mm256_cmpeq_epi8(_mm256_min_epu8(bytes, splat(0x1f)), bytes);
    let stops = _mm256_or_si256(_mm256_or_si256(is(b'"'), is(b'\\')), controls);
    _mm256_movemask_epi8(stops).cast_unsigned()
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8; PAIR]) -> __m256i {
    // This compiles to one load.
    let word = |index: usize| i64::from_le_bytes(bytes.as_chunks().0[index]);
    _mm256_setr_epi64x(word(0), word(1), word(2), word(3))
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte.cast_signed())
}

#[cfg(test)]
mod tests {
    use super::{copy_plain, utf8_end};

    fn first_stop(text: &[u8]) -> usize {
        let is_stop = |byte: &u8| matches!(byte, ..0x20 | b'"' | b'\\');
        text.iter().position(is_stop).unwrap_or(text.len())
    }

    #[test]
    fn copying_agrees_with_a_plain_loop_for_every_byte_at_every_place() {
        for len in [33, 64, 97] {
            for (place, byte) in (0..len).flat_map(|place| (0..=255).map(move |b| (place, b))) {
                let (mut text, mut out) = (alloc::vec![b'a'; len], alloc::vec![0; len]);
                text[place] = byte;
                let stop = first_stop(&text);
                if let Some(found) = copy_plain(&text, &mut out) {
                    assert_eq!((found, &out[..stop]), (stop, &text[..stop]));
                }
            }
        }
    }

    fn check_utf8(place: usize, piece: &[u8]) {
        // Only the longer texts go to AVX-512.
        for (len, shift) in [(96, 0), (160, 0), (160, 32)] {
            let text = &mut [b'a'; 160][..len];
            text[shift + place..][..piece.len()].copy_from_slice(piece);
            text[shift + 40] = b'"';
            let stop = first_stop(text);
            let is_found =
                std::is_x86_feature_detected!("avx2") && str::from_utf8(&text[..stop]).is_ok();
            assert_eq!(utf8_end(text, 0), is_found.then_some(stop), "{piece:x?}");
        }
    }

    #[test]
    fn utf8_agrees_with_core_for_every_pair_of_bytes() {
        for [first, second] in (0..=u16::MAX).map(u16::to_be_bytes) {
            (2..=4).for_each(|len| check_utf8(30, &[first, second, 0x80, 0xbf][..len]));
        }
    }

    #[test]
    fn utf8_agrees_with_core_across_every_border() {
        const BYTES: &[u8] = b"a\"\x80\x90\xbf\xc2\xe0\xed\xf0\xf4\xff";
        for place in [0, 13, 14, 15, 28, 29, 30, 31, 36, 37] {
            for number in 0..BYTES.len().pow(4) {
                let digit = |at| BYTES[number / BYTES.len().pow(at) % BYTES.len()];
                check_utf8(place, &[0, 1, 2, 3].map(digit));
            }
        }
    }
}
