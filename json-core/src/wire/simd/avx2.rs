//! Copies long strings 32 bytes at a time, on x86-64 processors that turn out to have AVX2.

use core::arch::x86_64::{
    _mm256_cmpeq_epi8, _mm256_loadu_si256, _mm256_min_epu8, _mm256_movemask_epi8, _mm256_or_si256,
    _mm256_set1_epi8, _mm256_storeu_si256,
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
        let is = |byte: u8| _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte.cast_signed()));
        let controls = _mm256_cmpeq_epi8(_mm256_min_epu8(bytes, _mm256_set1_epi8(0x1f)), bytes);
        _mm256_movemask_epi8(_mm256_or_si256(
            _mm256_or_si256(is(b'"'), is(b'\\')),
            controls,
        ))
        .cast_unsigned()
    })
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
        if let Some(found) = copy_plain(&text, &mut out) {
            assert_eq!((found, &out[..stop]), (stop, &text[..stop]));
        }
    }
}
