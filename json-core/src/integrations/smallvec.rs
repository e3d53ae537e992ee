//! `SmallVec`, which moves to the heap when it outgrows its inline room.

type SmallVec<T, const N: usize> = smallvec::SmallVec<[T; N]>;

inline_vec!(SmallVec, capacity: usize::MAX, from_items: |items| match items.len() <= N {
    true => Self::from_iter(items),
    false => Self::from_vec(items),
});
