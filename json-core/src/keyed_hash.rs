//! Tables whose keys come from the input, and so may have been chosen to collide.
//!
//! They use SipHash under a secret key. Where there is no randomness to make one from, the index of
//! names is ordered instead.

#[cfg(all(feature = "std", not(target_os = "unknown")))]
pub(crate) use hashed::NameIndex;
#[cfg(not(all(feature = "std", not(target_os = "unknown"))))]
pub(crate) use ordered::NameIndex;

#[cfg(all(feature = "std", not(target_os = "unknown")))]
mod hashed {
    use std::hash::{BuildHasher, Hasher, RandomState};
    use std::sync::LazyLock;

    fn hash(bytes: &[u8]) -> u64 {
        static KEY: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        let mut hasher = KEY.build_hasher();
        hasher.write(bytes);
        hasher.finish()
    }

    /// The position of each name in a list that is kept elsewhere, beside the name's hash.
    #[derive(Clone)]
    pub(crate) struct NameIndex(hashbrown::HashTable<(u64, usize)>);

    impl NameIndex {
        pub(crate) fn with_room_for(names: usize) -> Self {
            Self(hashbrown::HashTable::with_capacity(names))
        }

        /// `is_at` says whether the name is the one at a position.
        pub(crate) fn find(&self, name: &[u8], is_at: impl Fn(usize) -> bool) -> Option<usize> {
            Some(self.0.find(hash(name), |entry| is_at(entry.1))?.1)
        }

        /// Adds a name unless it is there, and returns whether it is new.
        pub(crate) fn insert(
            &mut self,
            name: &[u8],
            at: usize,
            is_at: impl Fn(usize) -> bool,
        ) -> bool {
            let hash = hash(name);
            let is_same = |entry: &(u64, usize)| entry.0 == hash && is_at(entry.1);
            let entry = self.0.entry(hash, is_same, |entry| entry.0);
            entry.or_insert((hash, at)).get().1 == at
        }

        pub(crate) fn remove(&mut self, name: &[u8], at: usize) {
            _ = (self.0.find_entry(hash(name), |entry| entry.1 == at)).map(|entry| entry.remove());
        }

        pub(crate) fn positions_mut(&mut self) -> impl Iterator<Item = &mut usize> {
            self.0.iter_mut().map(|entry| &mut entry.1)
        }
    }
}

#[cfg(any(test, not(feature = "std"), target_os = "unknown"))]
mod ordered {
    #[derive(Clone)]
    pub(crate) struct NameIndex(alloc::collections::BTreeMap<alloc::boxed::Box<[u8]>, usize>);

    impl NameIndex {
        pub(crate) fn with_room_for(_: usize) -> Self {
            Self(alloc::collections::BTreeMap::new())
        }

        pub(crate) fn find(&self, name: &[u8], _: impl Fn(usize) -> bool) -> Option<usize> {
            self.0.get(name).copied()
        }

        pub(crate) fn insert(&mut self, name: &[u8], at: usize, _: impl Fn(usize) -> bool) -> bool {
            *self.0.entry(name.into()).or_insert(at) == at
        }

        pub(crate) fn remove(&mut self, name: &[u8], _: usize) {
            self.0.remove(name);
        }

        pub(crate) fn positions_mut(&mut self) -> impl Iterator<Item = &mut usize> {
            self.0.values_mut()
        }
    }

    #[test]
    fn agrees_with_the_index_of_this_target() {
        let mut ordered = NameIndex::with_room_for(0);
        let mut other = super::NameIndex::with_room_for(0);
        let name_at = |at: usize| [(at * at % 251) as u8];
        for at in 0..1000 {
            let name = name_at(at);
            let is_at = |at| name_at(at) == name;
            assert_eq!(
                ordered.insert(&name, at, is_at),
                other.insert(&name, at, is_at)
            );
            let found = ordered.find(&name, is_at);
            assert_eq!(found, other.find(&name, is_at));
            if let (Some(found), 0) = (found, at % 3) {
                ordered.remove(&name, found);
                other.remove(&name, found);
            }
        }
        let sum = |sum, at: &mut usize| sum + *at;
        assert_eq!(
            ordered.positions_mut().fold(0, sum),
            other.positions_mut().fold(0, sum)
        );
    }
}
