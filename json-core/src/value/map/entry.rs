//! One key's place in a map.

use core::{fmt, mem};

use alloc::string::String;

use super::{Key, Map, Value};

/// The place for one key, from [`Map::entry`].
#[derive(Debug)]
pub enum Entry<'a, V = Value> {
    /// The map does not have the key.
    Vacant(VacantEntry<'a, V>),
    /// The map has the key.
    Occupied(OccupiedEntry<'a, V>),
}

/// The place for a key that the map does not have.
pub struct VacantEntry<'a, V = Value> {
    map: &'a mut Map<V>,
    key: Key,
}

/// A member of a map.
pub struct OccupiedEntry<'a, V = Value> {
    map: &'a mut Map<V>,
    position: usize,
}

impl<'a, V> Entry<'a, V> {
    pub(super) fn new(map: &'a mut Map<V>, name: &str) -> Self {
        match map.get_index_of(name) {
            Some(position) => Self::Occupied(OccupiedEntry { map, position }),
            None => Self::Vacant(VacantEntry {
                map,
                key: Key::new(name),
            }),
        }
    }

    /// The key.
    pub fn key(&self) -> &str {
        match self {
            Self::Vacant(entry) => entry.key(),
            Self::Occupied(entry) => entry.key(),
        }
    }

    /// The value, after inserting `default` if there was none.
    pub fn or_insert(self, default: V) -> &'a mut V {
        self.or_insert_with(|| default)
    }

    /// The value, after inserting what `default` returns if there was none.
    pub fn or_insert_with(self, default: impl FnOnce() -> V) -> &'a mut V {
        match self {
            Self::Vacant(entry) => entry.insert(default()),
            Self::Occupied(entry) => entry.into_mut(),
        }
    }

    /// The value, after inserting its type's default if there was none.
    pub fn or_default(self) -> &'a mut V
    where
        V: Default,
    {
        self.or_insert_with(V::default)
    }

    /// Changes the value, if there is one.
    pub fn and_modify(mut self, change: impl FnOnce(&mut V)) -> Self {
        if let Self::Occupied(entry) = &mut self {
            change(entry.get_mut());
        }
        self
    }
}

impl<'a, V> VacantEntry<'a, V> {
    /// The key.
    pub fn key(&self) -> &str {
        self.key.as_str()
    }

    /// Adds the member at the end of the map.
    pub fn insert(self, value: V) -> &'a mut V {
        let position = self.map.push_unique(self.key, value);
        self.map.value_at_mut(position)
    }
}

impl<'a, V> OccupiedEntry<'a, V> {
    /// The key.
    pub fn key(&self) -> &str {
        self.map.members[self.position].key.as_str()
    }

    /// The value.
    pub fn get(&self) -> &V {
        &self.map.members[self.position].value
    }

    /// The value, to change.
    pub fn get_mut(&mut self) -> &mut V {
        self.map.value_at_mut(self.position)
    }

    /// The value, borrowed for as long as the map is.
    pub fn into_mut(self) -> &'a mut V {
        self.map.value_at_mut(self.position)
    }

    /// Replaces the value and returns the old one.
    pub fn insert(&mut self, value: V) -> V {
        mem::replace(self.get_mut(), value)
    }

    /// Removes the member, as [`Map::remove`] does.
    pub fn remove(self) -> V {
        self.map.remove_at(self.position).value
    }

    /// Removes the member, as [`Map::remove_entry`] does.
    pub fn remove_entry(self) -> (String, V) {
        self.map.remove_at(self.position).into_pair()
    }

    /// Removes the member, as [`Map::swap_remove`] does.
    pub fn swap_remove(self) -> V {
        self.map.swap_remove_at(self.position).value
    }
}

impl<V> fmt::Debug for VacantEntry<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("VacantEntry").field(&self.key()).finish()
    }
}

impl<V: fmt::Debug> fmt::Debug for OccupiedEntry<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_tuple("OccupiedEntry");
        shown.field(&self.key()).field(self.get()).finish()
    }
}
