//! Finds a member of an object, their number, or the end of a container, without validating anything.

use super::chunk;
use super::simd::{self, Strings, WIDE, WIDTH};

/// How far, and how deep, a search looks. Nested objects may each be searched, and these bound the
/// work that is repeated.
const MOST_BYTES: usize = 1024;
const MOST_DEPTH: u32 = 4;

/// The index of `"name":`, the first `len` bytes of `pattern`, among the members of the object at
/// `brace`, if that is valid JSON up to there. `None` if there is none, if it cannot be found
/// quickly, or if the name may come earlier in another spelling.
#[inline]
pub(crate) fn find_member(
    bytes: &[u8],
    brace: usize,
    pattern: &[u8; 2 * WIDTH],
    len: usize,
) -> Option<usize> {
    let (mut depth, mut strings, mut escapes) = (0_u32, Strings::default(), 0);
    for at in (brace + 1..brace + MOST_BYTES).step_by(WIDTH) {
        let (block, shifted) = (chunk::<WIDTH>(bytes, at)?, chunk(bytes, at + 1)?);
        let is = |block: &simd::Block, byte| u64::from(simd::occurrences(block, byte));
        let (in_string, escaped) = strings.next::<WIDTH>(is(block, b'"'), is(block, b'\\'));
        let quotes = is(block, b'"') & !escaped;
        escapes |= escaped;

        // A comment may hold anything.
        if is(block, b'/') & !in_string != 0 {
            return None;
        }
        let candidates = quotes & in_string & is(shifted, pattern[1]);
        // A square bracket differs from its brace in one bit.
        let braces = block.map(|byte| byte | 0x20);
        let (opening, closing) = (
            is(&braces, b'{') & !in_string,
            is(&braces, b'}') & !in_string,
        );
        let mut events = candidates | opening | closing;
        while events != 0 {
            let (lane, index) = (
                events & events.wrapping_neg(),
                at + events.trailing_zeros() as usize,
            );
            events ^= lane;
            if lane & opening != 0 {
                depth = Some(depth + 1).filter(|&depth| depth <= MOST_DEPTH)?;
            } else if lane & closing != 0 {
                depth = depth.checked_sub(1)?;
            } else if depth == 0 {
                let alike = simd::common_prefix(chunk(bytes, index)?, pattern);
                if alike >= len {
                    let (before, name) = (&bytes[brace..index], &pattern[1..len - 2]);
                    return (escapes == 0 || !may_escape(before, name)).then_some(index);
                } else if alike + 1 == len && bytes[index + alike].is_ascii_whitespace() {
                    return None;
                }
            }
        }
    }
    None
}

/// A Bloom filter of the names of the object at `brace`, if that is valid JSON and they can be found
/// quickly. Strings that are values get their bits too. It has every bit as soon as it has those `wanted`.
#[inline(never)]
pub(crate) fn names(bytes: &[u8], brace: usize, wanted: u64) -> Option<u64> {
    let (mut filter, mut depth, mut strings) = (0, 0, Strings::default());
    for at in (brace + 1..brace + MOST_BYTES).step_by(WIDE) {
        if wanted & !filter == 0 {
            return Some(u64::MAX);
        }
        let rest = bytes.get(at..)?;
        let mut padded;
        let blocks = match rest.first_chunk() {
            Some(blocks) => blocks,
            None => {
                padded = [b' '; WIDE];
                padded[..rest.len()].copy_from_slice(rest);
                &padded
            }
        };
        let was_inside = u64::from(strings.is_inside);
        let in_string = strings.next_wide(blocks).0;
        let mut quotes = in_string & !(in_string << 1 | was_inside);
        let mut marks = simd::wide(blocks, simd::nesting_marks) & !in_string;
        loop {
            // These strings come before the next bracket, or else before the end of the blocks.
            let mut passed = quotes & (marks ^ marks.wrapping_sub(1));
            quotes ^= passed;
            while depth == 0 && passed != 0 {
                let start = chunk(rest, passed.trailing_zeros() as usize)?;
                filter |= 1 << name_bit(Some(start).filter(|start| !start.contains(&b'\\'))?);
                passed &= passed - 1;
            }
            match blocks
                .get(marks.trailing_zeros() as usize)
                .map(|mark| mark | 0x20)
            {
                None => break,
                Some(b'{') if depth < MOST_DEPTH => depth += 1,
                Some(b'}') if depth == 0 => return Some(filter),
                Some(b'}') => depth -= 1,
                Some(_) => return None,
            }
            marks &= marks - 1;
        }
    }
    None
}

/// The bit of a name that begins so, from its opening quote on.
#[inline]
pub(crate) const fn name_bit(&[_, first, second, third]: &[u8; 4]) -> u8 {
    let start = match (first, second) {
        (b'"', _) => [0; 4],
        (_, b'"') => [first, 0, 0, 0],
        _ => [first, second, third, 0],
    };
    (u32::from_le_bytes(start).wrapping_mul(0x9e37_79b1) >> 26) as u8
}

/// How far a search for the bracket that closes an array or object has come.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nesting {
    /// One beyond the input, if that ends in a backslash.
    pub(crate) scanned: usize,
    pub(crate) depth: usize,
    pub(crate) in_string: bool,
}

impl Nesting {
    /// Goes on through whole blocks, and returns whether one holds the closing bracket. It stops
    /// before a block in which a comment may start.
    #[inline]
    pub(crate) fn closes_in_blocks(&mut self, bytes: &[u8]) -> bool {
        let mut strings = Strings {
            is_inside: self.in_string,
            is_escaping: false,
        };
        let mut at = self.scanned;
        while let Some(blocks) = chunk::<WIDE>(bytes, at) {
            let mut marks = simd::wide(blocks, simd::nesting_marks) & !strings.next_wide(blocks).0;
            let mut depth = self.depth;
            while marks != 0 {
                match blocks[marks.trailing_zeros() as usize % WIDE] {
                    b'/' => return false,
                    b'[' | b'{' => depth += 1,
                    _ if depth == 1 => return true,
                    _ => depth -= 1,
                }
                marks &= marks - 1;
            }
            at += WIDE;
            (self.scanned, self.depth) = (at + usize::from(strings.is_escaping), depth);
            self.in_string = strings.is_inside;
        }
        false
    }
}

/// Guesses how many members the object at `brace` has, by those before the next brace of either
/// kind. It stops early where they are so long that counting would cost more than it saves.
#[inline(never)]
pub(crate) fn count_members(bytes: &[u8], brace: usize) -> usize {
    let (mut count, mut quote_carry) = (0, 0);
    for (index, block) in bytes[brace + 1..].as_chunks::<WIDE>().0.iter().enumerate() {
        let lanes = |byte| simd::wide(block, |part| simd::occurrences(part, byte));
        let is_brace = |part: &_| simd::occurrences(part, b'{') | simd::occurrences(part, b'}');
        let (quotes, braces) = (lanes(b'"'), simd::wide(block, is_brace));
        let name_ends = (quotes << 1 | quote_carry) & lanes(b':');
        count += (name_ends & (braces ^ braces.wrapping_sub(1))).count_ones() as usize;
        if braces != 0 || count < index {
            break;
        }
        quote_carry = quotes >> (WIDE - 1);
    }
    count
}

/// Whether an escape in `text` may stand for a character of `name`, which needs no escapes.
#[cold]
fn may_escape(text: &[u8], name: &[u8]) -> bool {
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0) as u8;
    (0..text.len()).any(|at| match text[at..] {
        [b'\\', b'/', ..] => name.contains(&b'/'),
        [b'\\', b'u', b'0', b'0', high @ b'0'..=b'7', low, ..] => {
            name.contains(&(digit(high) << 4 | digit(low)))
        }
        [b'\\', b'u', ..] => !name.is_ascii(),
        _ => false,
    })
}

#[test]
fn the_filter_has_just_the_outer_strings_wherever_the_blocks_end() {
    let bits = [b"\"a\":", b"\"key", b"\"las"].map(|start| 1 << name_bit(start));
    for gap in 0..2 * WIDE {
        let text = alloc::format!(r#"{{{:gap$}"a":[{{"in":"\"}}\\"}}],"key":1,"last":2}}"#, "");
        let filter = |len| names(&text.as_bytes()[..len], 0, u64::MAX);
        assert_eq!(filter(text.len()), Some(bits[0] | bits[1] | bits[2]));
        assert_eq!(filter(text.len() - 1), None);
    }
}
