//! Takes the whitespace out of text that is known to be valid, a block at a time.

use super::simd::{self, Strings, WIDE as BLOCK, WIDTH, wide as lanes};

/// How many bytes may be overwritten beyond the length of the text.
pub(crate) const SLACK: usize = BLOCK;

/// Copies `text` without its whitespace to `out`, which is [`SLACK`] longer, and returns the new
/// length. `None` if it has an escape that may have a shorter spelling.
pub(crate) fn minify(text: &[u8], out: &mut [u8]) -> Option<usize> {
    // A run is copied as a whole block, so the last blocks are read from a copy with padding.
    let tail = &text[(text.len() / BLOCK).saturating_sub(1) * BLOCK..];
    let mut padded = [b' '; 3 * BLOCK];
    padded[..tail.len()].copy_from_slice(tail);
    let (mut strings, mut len) = (Strings::default(), 0);
    for mut rest in [text, &padded[..tail.len().next_multiple_of(BLOCK) + BLOCK]] {
        while let Some(window) = rest.first_chunk::<{ 2 * BLOCK }>() {
            let mut kept = kept_lanes(window.first_chunk()?, &mut strings)?;
            while kept != 0 {
                let first = kept.trailing_zeros() as usize;
                out[len..len + BLOCK].copy_from_slice(&window[first..first + BLOCK]);
                let past_run = kept.wrapping_add(1 << first);
                len += past_run.trailing_zeros() as usize - first;
                kept &= past_run;
            }
            rest = &rest[BLOCK..];
        }
    }
    Some(len)
}

/// The lanes of `block` that are not whitespace between tokens.
#[cfg_attr(not(debug_assertions), inline(always))]
fn kept_lanes(block: &[u8; BLOCK], strings: &mut Strings) -> Option<u64> {
    let (in_string, escaped) = strings.next_wide(block);
    let needless = |part: &_| simd::occurrences(part, b'u') | simd::occurrences(part, b'/');
    (escaped == 0 || escaped & lanes(block, needless) == 0)
        .then(|| in_string | !lanes(block, simd::blanks))
}

/// Whether the valid value in the first `len` bytes of `block` has no escape and nothing to take out.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn is_minimal(block: &[u8; 2 * WIDTH], len: usize) -> bool {
    let halves = block.as_chunks().0;
    let both = |class: fn(&simd::Block) -> u32| class(&halves[0]) | class(&halves[1]) << WIDTH;
    let blanks = if block[0] == b'"' {
        0
    } else {
        both(simd::blanks)
    };
    (blanks | both(|half| simd::occurrences(half, b'\\'))).trailing_zeros() as usize >= len
}

#[cfg(test)]
#[test]
fn agrees_with_a_plain_loop_wherever_the_blocks_fall() {
    use alloc::{format, vec};

    let strings = [
        r#""""#,
        r#""a b""#,
        r#""\" \\""#,
        r#""\\\\\\\" ""#,
        r#""\\u \\/ é""#,
    ];
    for (shift, string) in (0..300).flat_map(|shift| strings.map(|string| (shift, string))) {
        let run = |text: &str| {
            let mut out = vec![0; text.len() + SLACK];
            minify(text.as_bytes(), &mut out).map(|len| out[..len].to_vec())
        };
        let (gap, word) = (" ".repeat(shift), format!(r#""{}""#, " ".repeat(shift)));
        let expected = format!("[{string},{word},{string},1]");
        for gap in ["", "\r\n\t", &gap] {
            let spaced = format!("[{gap}{string} ,{word},{string},{gap}1]");
            assert_eq!(run(&spaced).as_deref(), Some(expected.as_bytes()));
        }
        for escape in [r"\/", r"\u0041", r"\\\/"] {
            assert_eq!(run(&format!(r#"[{gap}"{escape}"]"#)), None);
        }
    }
}
