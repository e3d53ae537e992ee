//! Byte classification, sixteen at a time. Bit `i` of every mask stands for byte `i`.
//!
//! The classes are written once over [`Lanes`]; each backend supplies only its five operations.

#[cfg(all(target_arch = "x86_64", feature = "std"))]
#[allow(unsafe_code)]
pub(crate) mod avx2;
#[cfg(all(target_arch = "x86_64", feature = "std"))]
mod avx512;
#[allow(unsafe_code)]
mod masked_copy;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
#[allow(unsafe_code)]
#[path = "neon.rs"]
mod native;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
#[path = "sse2.rs"]
mod native;
#[cfg(not(any(
    all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    ),
    all(target_arch = "x86_64", target_feature = "sse2"),
)))]
#[path = "portable.rs"]
mod native;
mod strings;
#[cfg(test)]
mod tests;

pub(crate) use masked_copy::MaskedCopy;
use native::Vector;
pub(crate) use strings::Strings;

pub(crate) const WIDTH: usize = 16;
/// As many bytes as a `u64` has bits.
pub(crate) const WIDE: usize = 4 * WIDTH;
pub(crate) type Block = [u8; WIDTH];

/// Sixteen bytes. A comparison sets the top bit of each lane where it holds.
trait Lanes: Copy {
    fn load(block: &Block) -> Self;
    fn equals(self, other: Self) -> Self;
    /// The lanes from `low` to `high`, which are both ASCII.
    fn between(self, low: u8, high: u8) -> Self;
    fn or(self, other: Self) -> Self;
    /// The top bit of each lane.
    fn mask(self) -> u32;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn splat(byte: u8) -> Self {
        Self::load(&[byte; WIDTH])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is(self, byte: u8) -> Self {
        self.equals(Self::splat(byte))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn escapable(self) -> Self {
        self.is(b'"').or(self.is(b'\\')).or(self.between(0, 0x1f))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn non_whitespace(block: &Block) -> u32 {
    let lanes = Vector::load(block);
    let blank = lanes.is(b' ').or(lanes.is(b'\n'));
    blank.or(lanes.is(b'\t')).or(lanes.is(b'\r')).mask() ^ 0xffff
}

/// Quotes, backslashes and control characters.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn string_stops(block: &Block) -> u32 {
    Vector::load(block).escapable().mask()
}

/// As [`string_stops`], and every byte that is not ASCII.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ascii_stops(block: &Block) -> u32 {
    let lanes = Vector::load(block);
    lanes.escapable().or(lanes).mask()
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn digits(block: &Block) -> u32 {
    Vector::load(block).between(b'0', b'9').mask()
}

/// Spaces and control characters.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn blanks(block: &Block) -> u32 {
    Vector::load(block).between(0, b' ').mask()
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn occurrences(block: &Block, byte: u8) -> u32 {
    Vector::load(block).is(byte).mask()
}

/// `<`, `>`, `&`, and the first byte of U+2028 and U+2029.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn markup(block: &Block) -> u32 {
    let lanes = Vector::load(block);
    let angles = lanes.is(b'<').or(lanes.is(b'>'));
    angles.or(lanes.is(b'&')).or(lanes.is(0xe2)).mask()
}

/// Brackets, braces and slashes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn nesting_marks(block: &Block) -> u32 {
    let lanes = Vector::load(block);
    // A square bracket differs from its brace in one bit.
    let folded = lanes.or(Vector::splat(0x20));
    let braces = folded.is(b'{').or(folded.is(b'}'));
    braces.or(lanes.is(b'/')).mask()
}

/// The lanes in which two blocks agree.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn equal_lanes(left: &Block, right: &Block) -> u32 {
    Vector::load(left).equals(Vector::load(right)).mask()
}

/// How many leading bytes two double blocks share.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn common_prefix(left: &[u8; 2 * WIDTH], right: &[u8; 2 * WIDTH]) -> usize {
    let (left, right) = (left.as_chunks().0, right.as_chunks().0);
    let same = equal_lanes(&left[0], &right[0]) | equal_lanes(&left[1], &right[1]) << WIDTH;
    same.trailing_ones() as usize
}

/// One of the classes above, for four blocks.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn wide(blocks: &[u8; WIDE], class: impl Fn(&Block) -> u32) -> u64 {
    let part = |index: usize| u64::from(class(&blocks.as_chunks().0[index])) << (index * WIDTH);
    part(0) | part(1) | part(2) | part(3)
}
