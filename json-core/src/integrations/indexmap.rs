//! `IndexMap` and `IndexSet`, which keep the order of the input.

use core::hash::{BuildHasher, Hash};

/// The hasher in the name of an adapter. indexmap has a default one only with `std`.
#[cfg(feature = "std")]
type Unused = std::hash::RandomState;
#[cfg(not(feature = "std"))]
type Unused = ();

type IndexMap<K, V, S = Unused> = indexmap::IndexMap<K, V, S>;
type IndexSet<T, S = Unused> = indexmap::IndexSet<T, S>;

map!(IndexMap<K, V, S: [BuildHasher + Default]>, K: [Eq + Hash], indexmap::map::Entry, shift_remove);
collection!(IndexSet<T, S: [BuildHasher + Default]>, T: [Eq + Hash], arbitrary: false);
