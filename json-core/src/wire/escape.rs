//! Finds and spells the characters that a string must escape.

use super::simd::{self, Block, WIDTH};

/// The escapes that the options add to those JSON requires.
#[derive(Clone, Copy)]
pub(crate) struct Extra {
    /// `<`, `>` and `&`.
    pub(crate) html: bool,
    /// U+2028 and U+2029.
    pub(crate) js: bool,
}

#[inline(always)]
fn stops<const MARKUP: bool>(block: &Block) -> u32 {
    simd::string_stops(block) | if MARKUP { simd::markup(block) } else { 0 }
}

/// Copies `text` of `N` to `2 * N` bytes as two overlapping halves, and returns both.
#[inline(always)]
fn copy_halves<const N: usize>(text: &[u8], out: &mut [u8]) -> (u64, u64) {
    let (mut head, mut tail, last) = ([0; 8], [0; 8], text.len() - N);
    head[..N].copy_from_slice(&text[..N]);
    tail[..N].copy_from_slice(&text[last..]);
    out[..N].copy_from_slice(&head[..N]);
    out[last..last + N].copy_from_slice(&tail[..N]);
    (u64::from_le_bytes(head), u64::from_le_bytes(tail))
}

pub(super) const PAIR: usize = 2 * WIDTH;

/// [`copy_plain`] for more than two blocks.
#[inline(never)]
fn copy_long<const MARKUP: bool>(text: &[u8], out: &mut [u8]) -> usize {
    #[cfg(all(target_arch = "x86_64", feature = "std"))]
    if !MARKUP && let Some(plain) = simd::avx2::copy_plain(text, out) {
        return plain;
    }
    copy_pairs(text, out, |from, to| {
        let pair = *from;
        *to = pair;
        let blocks = pair.as_chunks().0;
        stops::<MARKUP>(&blocks[0]) | stops::<MARKUP>(&blocks[1]) << WIDTH
    })
}

/// Has `copy` copy two blocks at a time until it returns a stop. The last two overlap those before.
#[inline(always)]
pub(super) fn copy_pairs(
    text: &[u8],
    out: &mut [u8],
    copy: impl Fn(&[u8; PAIR], &mut [u8; PAIR]) -> u32,
) -> usize {
    let pairs = text.as_chunks().0.iter().zip(out.as_chunks_mut().0);
    for (index, (from, to)) in pairs.enumerate() {
        let found = copy(from, to);
        if found != 0 {
            return index * PAIR + found.trailing_zeros() as usize;
        }
    }
    let (Some(from), Some(to)) = (text.last_chunk(), out.last_chunk_mut()) else {
        return 0;
    };
    text.len() - PAIR + copy(from, to).trailing_zeros() as usize
}

/// Copies `text` into `out`, which is as long, up to the first byte that may need an escape, and
/// returns that byte's index or the length. With `MARKUP` it also stops where [`Extra`] may apply.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn copy_plain<const MARKUP: bool>(text: &[u8], out: &mut [u8]) -> usize {
    let len = text.len();
    let out = &mut out[..len];
    if len > 2 * WIDTH {
        return copy_long::<MARKUP>(text, out);
    }
    if let (Some(head), Some(tail)) = (text.first_chunk::<WIDTH>(), text.last_chunk::<WIDTH>()) {
        out[..WIDTH].copy_from_slice(head);
        out[len - WIDTH..].copy_from_slice(tail);
        let found = stops::<MARKUP>(head) | stops::<MARKUP>(tail) << (len - WIDTH);
        return if found == 0 {
            len
        } else {
            found.trailing_zeros() as usize
        };
    }
    let (half, (head, tail)) = match len {
        8.. => (8, copy_halves::<8>(text, out)),
        4.. => (4, copy_halves::<4>(text, out)),
        2.. => (2, copy_halves::<2>(text, out)),
        1 => (1, copy_halves::<1>(text, out)),
        0 => return 0,
    };
    let found = stops::<MARKUP>(&(u128::from(tail) << 64 | u128::from(head)).to_le_bytes());
    let used = (1 << half) - 1;
    if found & (used << 8 | used) == 0 {
        return len;
    }
    (found & used | (found >> 8 & used) << (len - half)).trailing_zeros() as usize
}

/// Writes what stands for the start of `rest`, where [`copy_plain`] stopped.
/// Returns how many bytes were taken and how many written.
#[inline]
pub(crate) fn spell(rest: &[u8], extra: Extra, out: &mut [u8; 6]) -> (usize, usize) {
    let letter = match rest[0] {
        byte @ (b'"' | b'\\') => byte,
        0x08 => b'b',
        0x0c => b'f',
        b'\n' => b'n',
        b'\r' => b'r',
        b'\t' => b't',
        control @ ..0x20 => return (1, spell_code_unit(control.into(), out)),
        _ => return spell_extra(rest, extra, out),
    };
    out[..2].copy_from_slice(&[b'\\', letter]);
    (1, 2)
}

/// As [`spell`], for text whose required escapes are already in place.
pub(crate) fn spell_extra(rest: &[u8], extra: Extra, out: &mut [u8; 6]) -> (usize, usize) {
    match *rest {
        [byte @ (b'<' | b'>' | b'&'), ..] if extra.html => (1, spell_code_unit(byte.into(), out)),
        [0xe2, 0x80, last @ (0xa8 | 0xa9), ..] if extra.js => {
            (3, spell_code_unit(0x2028 | u16::from(last & 1), out))
        }
        _ => {
            out[0] = rest[0];
            (1, 1)
        }
    }
}

fn spell_code_unit(unit: u16, out: &mut [u8; 6]) -> usize {
    let digit = |shift: u32| b"0123456789abcdef"[usize::from(unit >> shift & 15)];
    *out = [b'\\', b'u', digit(12), digit(8), digit(4), digit(0)];
    out.len()
}
