//! Scans text that is not ASCII 64 bytes at a time, on x86-64 processors that turn out to have AVX-512.

use core::arch::x86_64::{
    __m512i, _mm512_alignr_epi8, _mm512_alignr_epi64, _mm512_and_si512, _mm512_cmpeq_epi8_mask,
    _mm512_cmplt_epu8_mask, _mm512_cmpneq_epi8_mask, _mm512_or_si512, _mm512_permutexvar_epi8,
    _mm512_set1_epi8, _mm512_setr_epi64, _mm512_srli_epi16, _mm512_subs_epu8,
};

use super::WIDE;
use super::avx2::PAIRS_BY_NIBBLE;
use crate::wire::chunk;

/// As its namesake for AVX2. The early processors that slow down for AVX-512 lack VBMI.
#[target_feature(enable = "avx512vbmi")]
pub(super) fn scan_utf8(bytes: &[u8], mut at: usize) -> Option<usize> {
    let mut before = splat(0);
    loop {
        let block = load(chunk(bytes, at)?);
        let is = |byte| _mm512_cmpeq_epi8_mask(block, splat(byte));
        let stops = is(b'"') | is(b'\\') | _mm512_cmplt_epu8_mask(block, splat(b' '));
        let faults = utf8_faults(before, block);
        if stops | faults != 0 {
            let is_valid = faults & (stops ^ stops.wrapping_sub(1)) == 0;
            return is_valid.then(|| at + stops.trailing_zeros() as usize);
        }
        (before, at) = (block, at + WIDE);
    }
}

#[inline]
#[target_feature(enable = "avx512vbmi")]
fn utf8_faults(before: __m512i, block: __m512i) -> u64 {
    let straddling = _mm512_alignr_epi64::<6>(block, before);
    let previous = _mm512_alignr_epi8::<15>(block, straddling);
    // Six bits choose a lane, and the tables repeat so that only four of them count.
    let look_up = |nibble: usize, by| _mm512_permutexvar_epi8(by, load(&PAIRS_BY_NIBBLE[nibble]));
    let first = _mm512_and_si512(
        look_up(0, _mm512_srli_epi16::<4>(previous)),
        look_up(1, previous),
    );
    let pairs = _mm512_and_si512(first, look_up(2, _mm512_srli_epi16::<4>(block)));

    let at_least = |bytes, least: u8| _mm512_subs_epu8(bytes, splat(least - 0x80));
    let third = at_least(_mm512_alignr_epi8::<14>(block, straddling), 0xe0);
    let fourth = at_least(_mm512_alignr_epi8::<13>(block, straddling), 0xf0);
    let due = _mm512_and_si512(_mm512_or_si512(third, fourth), splat(0x80));
    _mm512_cmpneq_epi8_mask(pairs, due)
}

#[inline]
#[target_feature(enable = "avx512f")]
fn load(bytes: &[u8; WIDE]) -> __m512i {
    // This compiles to one load.
    let at = |index: usize| i64::from_le_bytes(bytes.as_chunks().0[index]);
    _mm512_setr_epi64(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7))
}

#[inline]
#[target_feature(enable = "avx512f")]
fn splat(byte: u8) -> __m512i {
    _mm512_set1_epi8(byte.cast_signed())
}
