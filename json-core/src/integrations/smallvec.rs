//! `SmallVec`, which moves to the heap when it outgrows its inline room.

use alloc::vec::Vec;

use super::inline_vec::InlineVec;

type SmallVec<T, const N: usize> = smallvec::SmallVec<[T; N]>;

impl<T, const N: usize> InlineVec<T> for SmallVec<T, N> {
    const INLINE: usize = N;

    #[inline]
    fn push_item(&mut self, item: T) {
        self.push(item);
    }

    fn from_items(items: Vec<T>) -> Self {
        match items.len() <= N {
            true => Self::from_iter(items),
            false => Self::from_vec(items),
        }
    }
}

inline_vec!(SmallVec, capacity: usize::MAX);
