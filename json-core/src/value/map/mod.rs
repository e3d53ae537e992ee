//! [`Map`], with its entries and iterators.

mod entry;
mod impls;
mod iter;
mod key;
mod table;
mod traits;

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem;

pub use entry::{Entry, OccupiedEntry, VacantEntry};
pub use iter::{IntoIter, IntoKeys, IntoValues, Iter, IterMut, Keys, Values, ValuesMut};
pub(crate) use key::Key;
use table::{Table, table_of};

use super::Value;

/// A JSON object: string keys, in the order in which they were inserted.
///
/// Lookups and insertions take constant time, and names cannot be chosen to collide. (Without `std`
/// and on bare WebAssembly, where a hash has no secret key, they take logarithmic time.) Two maps are equal when they have the same members, in any order.
///
/// ```
/// use json_core::{Map, marshal, unmarshal};
///
/// let mut stock: Map<u32> = unmarshal(r#"{"pears": 4, "apples": 1}"#)?;
/// *stock.entry("apples").or_default() += 2;
/// stock.insert("figs".into(), 9);
/// assert_eq!(stock["apples"], 3);
/// assert_eq!(marshal(&stock)?, r#"{"pears":4,"apples":3,"figs":9}"#);
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Map<V = Value> {
    members: Vec<Member<V>>,
    table: Table,
}

pub(crate) type Member<V> = crate::typed::target::Keyed<Key, V>;

impl<V> Map<V> {
    /// An empty map. It does not allocate.
    pub const fn new() -> Self {
        Self {
            members: Vec::new(),
            table: None,
        }
    }

    /// An empty map with room for `capacity` members.
    pub fn with_capacity(capacity: usize) -> Self {
        Self::from_unique(Vec::with_capacity(capacity))
    }

    /// The members' names must all differ.
    #[inline]
    pub(crate) fn from_unique(members: Vec<Member<V>>) -> Self {
        let table = table_of(&members);
        Self { members, table }
    }

    #[inline]
    pub(crate) fn value_at_mut(&mut self, position: usize) -> &mut V {
        &mut self.members[position].value
    }

    /// Appends a member whose name is new, and returns its position.
    #[inline]
    pub(crate) fn push_unique(&mut self, key: Key, value: V) -> usize {
        self.members.push(Member { key, value });
        self.pushed();
        self.members.len() - 1
    }

    /// A map of the same names, with what `copy` makes of each value.
    pub(crate) fn map_values(&self, copy: impl Fn(&V) -> V) -> Self {
        let members = self.members.iter().map(|member| Member {
            key: member.key.clone(),
            value: copy(&member.value),
        });
        Self {
            members: members.collect(),
            table: self.table.clone(),
        }
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Whether there are no members.
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Makes room for `additional` more members.
    pub fn reserve(&mut self, additional: usize) {
        self.members.reserve(additional);
    }

    /// Gives back the memory that the members do not need.
    pub fn shrink_to_fit(&mut self) {
        self.rearrange(Vec::shrink_to_fit);
    }

    /// Removes every member.
    pub fn clear(&mut self) {
        self.rearrange(Vec::clear);
    }

    /// Whether a member has this key.
    pub fn contains_key(&self, key: &str) -> bool {
        self.get_index_of(key).is_some()
    }

    /// The value for `key`.
    pub fn get(&self, key: &str) -> Option<&V> {
        self.get_index_of(key).map(|at| &self.members[at].value)
    }

    /// The value for `key`, to change.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut V> {
        self.get_index_of(key).map(|at| self.value_at_mut(at))
    }

    /// The stored key and the value for `key`.
    pub fn get_key_value(&self, key: &str) -> Option<(&str, &V)> {
        self.get_index(self.get_index_of(key)?)
    }

    /// The member at this place in the order.
    pub fn get_index(&self, index: usize) -> Option<(&str, &V)> {
        let member = self.members.get(index)?;
        Some((member.key.as_str(), &member.value))
    }

    /// Sets the value for `key` and returns the old one. A new key goes last; an old one keeps
    /// its place.
    pub fn insert(&mut self, key: String, value: V) -> Option<V> {
        self.insert_key(key.into(), value)
    }

    pub(crate) fn insert_key(&mut self, key: Key, value: V) -> Option<V> {
        if let Some(at) = self.get_index_of(key.as_str()) {
            return Some(mem::replace(self.value_at_mut(at), value));
        }
        self.push_unique(key, value);
        None
    }

    /// As [`insert`](Self::insert), but the member ends up at `index`, new or not.
    ///
    /// # Panics
    ///
    /// If `index` would be past the last member.
    pub fn shift_insert(&mut self, index: usize, key: String, value: V) -> Option<V> {
        let old = self.get_index_of(&key);
        let len = self.len() + usize::from(old.is_none());
        assert!(
            index < len,
            "index {index} is outside a map of {len} members"
        );
        self.rearrange(|members| {
            let old = old.map(|at| members.remove(at).value);
            let key = key.into();
            members.insert(index, Member { key, value });
            old
        })
    }

    /// The place for `key`, to inspect, fill or empty with one lookup.
    pub fn entry(&mut self, key: impl AsRef<str>) -> Entry<'_, V> {
        Entry::new(self, key.as_ref())
    }

    /// Removes `key` and returns its value. The others keep their order, so this takes time in
    /// proportion to their number; see also [`swap_remove`](Self::swap_remove) and
    /// [`retain`](Self::retain).
    #[doc(alias = "shift_remove")]
    pub fn remove(&mut self, key: &str) -> Option<V> {
        Some(self.remove_at(self.get_index_of(key)?).value)
    }

    /// As [`remove`](Self::remove), and returns the key too.
    #[doc(alias = "shift_remove_entry")]
    pub fn remove_entry(&mut self, key: &str) -> Option<(String, V)> {
        Some(self.remove_at(self.get_index_of(key)?).into_pair())
    }

    /// Removes `key` in constant time, by moving the last member into its place.
    pub fn swap_remove(&mut self, key: &str) -> Option<V> {
        Some(self.swap_remove_at(self.get_index_of(key)?).value)
    }

    /// As [`swap_remove`](Self::swap_remove), and returns the key too.
    pub fn swap_remove_entry(&mut self, key: &str) -> Option<(String, V)> {
        Some(self.swap_remove_at(self.get_index_of(key)?).into_pair())
    }

    /// Removes the last member.
    pub fn pop(&mut self) -> Option<(String, V)> {
        let last = self.len().checked_sub(1)?;
        Some(self.swap_remove_at(last).into_pair())
    }

    /// Moves every member of `other` here, as [`insert`](Self::insert) would.
    pub fn append(&mut self, other: &mut Self) {
        for Member { key, value } in mem::take(other).members {
            self.insert_key(key, value);
        }
    }

    /// Keeps the members for which `keep` says so, in their order.
    pub fn retain(&mut self, mut keep: impl FnMut(&str, &mut V) -> bool) {
        self.rearrange(|members| {
            members.retain_mut(|member| keep(member.key.as_str(), &mut member.value));
        });
    }

    /// Sorts the members by the bytes of their keys.
    pub fn sort_keys(&mut self) {
        self.sort_by(|left, _, right, _| left.cmp(right));
    }

    /// Sorts the members by a function of two keys and their values. Equal ones keep their order.
    pub fn sort_by(&mut self, mut compare: impl FnMut(&str, &V, &str, &V) -> Ordering) {
        self.rearrange(|members| {
            members.sort_by(|a, b| compare(a.key.as_str(), &a.value, b.key.as_str(), &b.value));
        });
    }

    /// Should `change` panic, the map is left without a table, which is slow but right.
    fn rearrange<R>(&mut self, change: impl FnOnce(&mut Vec<Member<V>>) -> R) -> R {
        self.table = None;
        let result = change(&mut self.members);
        self.table = table_of(&self.members);
        result
    }

    /// The keys and values, in order.
    pub fn iter(&self) -> Iter<'_, V> {
        Iter(self.members.iter())
    }

    /// The keys and values, in order, with the values open to change.
    pub fn iter_mut(&mut self) -> IterMut<'_, V> {
        IterMut(self.members.iter_mut())
    }

    /// The keys, in order.
    pub fn keys(&self) -> Keys<'_, V> {
        Keys(self.members.iter())
    }

    /// The values, in order.
    pub fn values(&self) -> Values<'_, V> {
        Values(self.members.iter())
    }

    /// The values, in order, open to change.
    pub fn values_mut(&mut self) -> ValuesMut<'_, V> {
        ValuesMut(self.members.iter_mut())
    }

    /// The keys, in order, by value.
    pub fn into_keys(self) -> IntoKeys<V> {
        IntoKeys(self.members.into_iter())
    }

    /// The values, in order, by value.
    pub fn into_values(self) -> IntoValues<V> {
        IntoValues(self.members.into_iter())
    }
}

impl<V> Member<V> {
    fn into_pair(self) -> (String, V) {
        (self.key.into(), self.value)
    }
}
