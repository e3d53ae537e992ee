//! A set of small numbers.

use alloc::boxed::Box;
use alloc::vec::Vec;

/// It allocates only for a very large struct.
#[derive(Default)]
pub(in crate::table) struct Bits {
    pub(super) near: [u64; Self::NEAR / Self::WORD],
    #[expect(
        clippy::box_collection,
        reason = "one word to clear for each struct, not three"
    )]
    far: Option<Box<Vec<u64>>>,
}

impl Bits {
    pub(super) const WORD: usize = u64::BITS as usize;
    /// The numbers below this are kept in `near`.
    pub(super) const NEAR: usize = 256;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&self, index: usize) -> u64 {
        match (self.near.get(index), &self.far) {
            (Some(word), _) => *word,
            (None, Some(far)) => far.get(index - self.near.len()).copied().unwrap_or(0),
            (None, None) => 0,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn has(&self, bit: usize) -> bool {
        self.word(bit / Self::WORD) >> (bit % Self::WORD) & 1 != 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn set(&mut self, bit: usize) {
        match self.near.get_mut(bit / Self::WORD) {
            Some(word) => *word |= 1 << (bit % Self::WORD),
            None => self.set_far(bit - Self::NEAR),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn clear(&mut self) {
        self.near = Default::default();
        if self.far.is_some() {
            self.far = None;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_allocated(&self) -> bool {
        self.far.is_some()
    }

    #[cold]
    fn set_far(&mut self, bit: usize) {
        let far = self.far.get_or_insert_default();
        far.resize(far.len().max(bit / Self::WORD + 1), 0);
        far[bit / Self::WORD] |= 1 << (bit % Self::WORD);
    }

    #[inline]
    pub(in crate::table) fn is_empty(&self) -> bool {
        self.near.iter().all(|&word| word == 0) && self.far.is_none()
    }

    /// Whether every number below `count` is in the set.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_first(&self, count: usize) -> bool {
        let in_first_word = self.near[0].trailing_ones() as usize;
        in_first_word >= count || in_first_word == Self::WORD && self.has_many_first(count)
    }

    #[inline(never)]
    fn has_many_first(&self, count: usize) -> bool {
        self.next_missing(Self::WORD) >= count
    }

    /// The least number from `from` on that is not in the set.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_missing(&self, mut from: usize) -> usize {
        loop {
            let missing = !self.word(from / Self::WORD) >> (from % Self::WORD);
            if missing != 0 {
                return from + missing.trailing_zeros() as usize;
            }
            from += Self::WORD - from % Self::WORD;
        }
    }
}
