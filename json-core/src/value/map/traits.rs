//! The standard traits of a map.

use alloc::string::String;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{Index, IndexMut};

use super::Map;
use crate::error::Shown;
use crate::value::tree::sorted;

impl<V> Default for Map<V> {
    fn default() -> Self {
        Self::new()
    }
}

/// Order does not count.
impl<V: PartialEq> PartialEq for Map<V> {
    fn eq(&self, other: &Self) -> bool {
        let is_in_other = |(position, (key, value))| match other.get_index(position) {
            Some((found, other)) if found == key => value == other,
            _ => other.get(key) == Some(value),
        };
        self.len() == other.len() && self.iter().enumerate().all(is_in_other)
    }
}

impl<V: Eq> Eq for Map<V> {}

/// Order does not count.
impl<V: Hash> Hash for Map<V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        sorted(self.iter()).for_each(|member| member.hash(state));
    }
}

impl<V: fmt::Debug> fmt::Debug for Map<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

#[track_caller]
fn position_of<V>(map: &Map<V>, key: &str) -> usize {
    match map.get_index_of(key) {
        Some(position) => position,
        None => panic!("the map has no key \"{}\"", Shown(key)),
    }
}

/// Panics if the key is absent; [`Map::get`] does not.
impl<V, K: AsRef<str> + ?Sized> Index<&K> for Map<V> {
    type Output = V;

    #[track_caller]
    fn index(&self, key: &K) -> &V {
        &self.members[position_of(self, key.as_ref())].value
    }
}

/// Panics if the key is absent; [`Map::insert`] and [`Map::entry`] add one.
impl<V, K: AsRef<str> + ?Sized> IndexMut<&K> for Map<V> {
    #[track_caller]
    fn index_mut(&mut self, key: &K) -> &mut V {
        self.value_at_mut(position_of(self, key.as_ref()))
    }
}

/// A repeated key keeps its first place and takes its last value.
impl<K: Into<String>, V> Extend<(K, V)> for Map<V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, members: I) {
        let members = members.into_iter();
        if self.is_empty() {
            self.reserve(members.size_hint().0);
        }
        for (key, value) in members {
            self.insert(key.into(), value);
        }
    }
}

impl<K: Into<String>, V> FromIterator<(K, V)> for Map<V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(members: I) -> Self {
        let mut map = Self::new();
        map.extend(members);
        map
    }
}

impl<K: Into<String>, V, const N: usize> From<[(K, V); N]> for Map<V> {
    fn from(members: [(K, V); N]) -> Self {
        members.into_iter().collect()
    }
}
