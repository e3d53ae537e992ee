//! Scans and copies long strings 32 bytes at a time, on x86-64 processors that turn out to have AVX2.

use core::arch::x86_64::{
    __m256i, _mm256_cmpeq_epi8, _mm256_loadu_si256, _mm256_min_epu8, _mm256_movemask_epi8,
    _mm256_or_si256, _mm256_set1_epi8, _mm256_storeu_si256,
};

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
        // SAFETY: the unaligned load and store cover exactly the two arrays.
        let bytes = unsafe {
            let bytes = _mm256_loadu_si256(from.as_ptr().cast());
            _mm256_storeu_si256(to.as_mut_ptr().cast(), bytes);
            bytes
        };
        string_stops(bytes)
    })
}

/// Moves `at` to the first quote, backslash or control character, or to where too little is left.
#[inline]
pub(crate) fn skip_plain(bytes: &[u8], at: usize) -> usize {
    if std::is_x86_feature_detected!("avx2") {
        // SAFETY: the feature has just been detected.
        unsafe { skip(bytes, at) }
    } else {
        at
    }
}

#[target_feature(enable = "avx2")]
fn skip(bytes: &[u8], mut at: usize) -> usize {
    while let Some(pair) = crate::wire::chunk::<PAIR>(bytes, at) {
        // SAFETY: the unaligned load covers exactly the array.
        let stops = string_stops(unsafe { _mm256_loadu_si256(pair.as_ptr().cast()) });
        if stops != 0 {
            return at + stops.trailing_zeros() as usize;
        }
        at += PAIR;
    }
    at
}

#[inline]
#[target_feature(enable = "avx2")]
fn string_stops(bytes: __m256i) -> u32 {
    let is = |byte: u8| _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte.cast_signed()));
    let controls = _mm256_cmpeq_epi8(_mm256_min_epu8(bytes, _mm256_set1_epi8(0x1f)), bytes);
    _mm256_movemask_epi8(_mm256_or_si256(
        _mm256_or_si256(is(b'"'), is(b'\\')),
        controls,
    ))
    .cast_unsigned()
}

#[cfg(test)]
#[test]
fn agrees_with_a_plain_loop_for_every_byte_at_every_place() {
    for (len, place, byte) in [33, 64, 97].into_iter().flat_map(|len| {
        (0..len).flat_map(move |place| (0..=255).map(move |byte| (len, place, byte)))
    }) {
        let (mut text, mut out) = (alloc::vec![b'a'; len], alloc::vec![0; len]);
        text[place] = byte;
        let stop = text
            .iter()
            .position(|byte| matches!(byte, ..0x20 | b'"' | b'\\'))
            .unwrap_or(len);
        assert_eq!(crate::wire::string::long_run(&text, 0), stop);
        if let Some(found) = copy_plain(&text, &mut out) {
            assert_eq!((found, &out[..stop]), (stop, &text[..stop]));
        }
    }
}
