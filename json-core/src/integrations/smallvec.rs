//! `SmallVec`, which moves to the heap when it outgrows its inline room.

type SmallVec<T, const N: usize> = smallvec::SmallVec<[T; N]>;

inline_vec!(SmallVec, capacity: usize::MAX);
