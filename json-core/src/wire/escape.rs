//! Finds and spells the characters that a string must escape.

use super::simd::{self, Block, MaskedCopy, WIDE, WIDTH};

/// The escapes that the options add to those JSON requires.
#[derive(Clone, Copy)]
pub(crate) struct Extra {
    /// `<`, `>` and `&`.
    pub(crate) html: bool,
    /// U+2028 and U+2029.
    pub(crate) js: bool,
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn stops<const MARKUP: bool>(block: &Block) -> u32 {
    simd::string_stops(block) | if MARKUP { simd::markup(block) } else { 0 }
}

pub(crate) const PAIR: usize = 2 * WIDTH;

/// Copies `text` to the start of `out`, up to the first byte that may need an escape, and returns
/// that byte's index or the length. With `MARKUP` it also stops where [`Extra`] may apply.
#[inline(never)]
pub(crate) fn copy_plain<const MARKUP: bool>(text: &[u8], out: &mut [u8]) -> usize {
    let out = &mut out[..text.len()];
    if text.len() <= PAIR {
        let is_stop = |&byte: &u8| stops::<MARKUP>(&[byte; WIDTH]) != 0;
        let stop = (!copy_short::<MARKUP>(text, out)).then(|| text.iter().position(is_stop));
        return stop.flatten().unwrap_or(text.len());
    }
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
#[cfg_attr(not(debug_assertions), inline(always))]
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

/// As [`copy_plain`] without `MARKUP`, if the processor can and there is any text.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn copy_masked(text: &[u8], out: &mut [u8], masked: MaskedCopy) -> Option<usize> {
    let mut at = 0;
    loop {
        let end = text.len().min(at + WIDE);
        match masked.copy(text.get(at..end)?, out.get_mut(at..)?)? {
            0 if end == text.len() => return Some(end),
            0 => at = end,
            stops => return Some(at + stops.trailing_zeros() as usize),
        }
    }
}

/// Copies `text` of at most [`PAIR`] bytes to the start of `out`, and returns whether it has no
/// stop. The pieces overlap, so that lengths seldom need telling apart.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn copy_short<const MARKUP: bool>(text: &[u8], out: &mut [u8]) -> bool {
    let len = text.len();
    let (out, mut gathered) = (&mut out[..len], [b' '; WIDTH]);
    if len > WIDTH {
        let (head, tail) = (copy_piece(text, out, 0), copy_piece(text, out, len - WIDTH));
        return stops::<MARKUP>(&head) | stops::<MARKUP>(&tail) == 0;
    } else if len >= 4 {
        let last = len - 4;
        let pieces: [[u8; 4]; 4] = [
            copy_piece(text, out, 0),
            copy_piece(text, out, last.min(4)),
            copy_piece(text, out, last.min(8)),
            copy_piece(text, out, last),
        ];
        gathered.copy_from_slice(pieces.as_flattened());
    } else if len > 0 {
        [gathered[0]] = copy_piece(text, out, 0);
        [gathered[1]] = copy_piece(text, out, len / 2);
        [gathered[2]] = copy_piece(text, out, len - 1);
    }
    stops::<MARKUP>(&gathered) == 0
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn copy_piece<const N: usize>(text: &[u8], out: &mut [u8], at: usize) -> [u8; N] {
    let mut piece = [0; N];
    piece.copy_from_slice(&text[at..][..N]);
    out[at..][..N].copy_from_slice(&piece);
    piece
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

#[cfg(test)]
#[test]
fn copying_stops_where_a_plain_loop_does() {
    for (len, place) in (0..140).flat_map(|len| (0..=len).map(move |place| (len, place))) {
        for byte in [
            0, 0x1f, b'"', b'\\', b'<', 0xe2, b' ', b'!', b'#', 0x80, 0xa2,
        ] {
            let mut text: alloc::vec::Vec<u8> = (b'a'..=b'z').cycle().take(len + 1).collect();
            text[place] = byte;
            let (text, mut out) = (&text[..len], [0; 140]);
            let stop = if byte < b' ' || b"\"\\".contains(&byte) {
                place
            } else {
                len
            };
            assert_eq!(copy_plain::<false>(text, &mut out), stop);
            assert_eq!(out[..stop], text[..stop]);
            out.fill(0);
            if let Some(plain) = copy_masked(text, &mut out, MaskedCopy::detect(true)) {
                assert_eq!(out[..plain], text[..stop]);
                assert!(out[len..].iter().all(|&byte| byte == 0));
            }
            let stop = if b"<\xe2".contains(&byte) {
                place
            } else {
                stop
            };
            assert_eq!(copy_plain::<true>(text, &mut out), stop);
        }
    }
}
