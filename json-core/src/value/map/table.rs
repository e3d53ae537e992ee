//! Finds a member of a large map by its name.

use alloc::boxed::Box;

use hashbrown::HashTable;

use super::Member;
use crate::keyed_hash::hash;

/// Up to this many members are searched one by one, which is no slower than hashing a name.
pub(crate) const LINEAR_LIMIT: usize = 48;

/// The position of every member, once there are more than [`LINEAR_LIMIT`].
#[derive(Clone)]
pub(super) struct Table(Option<Box<HashTable<usize>>>);

fn hash_at<V>(members: &[Member<V>], position: usize) -> u64 {
    hash(members[position].key.as_str().as_bytes())
}

impl Table {
    pub(super) const NONE: Self = Self(None);

    #[inline]
    pub(super) fn of<V>(members: &[Member<V>]) -> Self {
        match members.len() > LINEAR_LIMIT {
            true => Self::build(members),
            false => Self::NONE,
        }
    }

    #[inline(never)]
    fn build<V>(members: &[Member<V>]) -> Self {
        let mut table = HashTable::with_capacity(members.len());
        for position in 0..members.len() {
            table.insert_unique(hash_at(members, position), position, |&other| {
                hash_at(members, other)
            });
        }
        Self(Some(Box::new(table)))
    }

    #[inline]
    pub(super) fn find<V>(&self, members: &[Member<V>], name: &str) -> Option<usize> {
        let is_named = |member: &Member<V>| member.key.as_str() == name;
        match &self.0 {
            None => members.iter().position(is_named),
            Some(table) => table
                .find(hash(name.as_bytes()), |&at| is_named(&members[at]))
                .copied(),
        }
    }

    /// Takes note of the last of `members`, which is new.
    #[inline]
    pub(super) fn pushed<V>(&mut self, members: &[Member<V>]) {
        let Some(table) = &mut self.0 else {
            *self = Self::of(members);
            return;
        };
        let last = members.len() - 1;
        table.insert_unique(hash_at(members, last), last, |&other| {
            hash_at(members, other)
        });
    }

    /// Call before the member at `position` goes and those after it move down.
    pub(super) fn will_shift_remove<V>(&mut self, members: &[Member<V>], position: usize) {
        let Some(table) = &mut self.0 else { return };
        forget(table, members, position);
        // Hashing a name costs about as much as visiting this many buckets.
        if (members.len() - position) * 16 < table.capacity() {
            (position + 1..members.len()).for_each(|at| renumber(table, members, at, at - 1));
        } else {
            for at in table.iter_mut() {
                *at -= usize::from(*at > position);
            }
        }
    }

    /// Call before the last member takes the place of the one at `position`.
    pub(super) fn will_swap_remove<V>(&mut self, members: &[Member<V>], position: usize) {
        let Some(table) = &mut self.0 else { return };
        forget(table, members, position);
        renumber(table, members, members.len() - 1, position);
    }
}

fn forget<V>(table: &mut HashTable<usize>, members: &[Member<V>], position: usize) {
    if let Ok(entry) = table.find_entry(hash_at(members, position), |&at| at == position) {
        entry.remove();
    }
}

fn renumber<V>(table: &mut HashTable<usize>, members: &[Member<V>], from: usize, to: usize) {
    if let Some(at) = table.find_mut(hash_at(members, from), |&at| at == from) {
        *at = to;
    }
}
