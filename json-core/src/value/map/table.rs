//! Finds a member of a large map by its name.

use alloc::boxed::Box;

use super::{Map, Member};
use crate::keyed_hash::NameIndex;

/// Up to this many members are searched one by one, which is no slower than hashing a name.
const LINEAR_LIMIT: usize = 48;

/// The position of every member, once there are more than [`LINEAR_LIMIT`].
pub(super) type Table = Option<Box<NameIndex>>;

#[inline]
pub(super) fn table_of<V>(members: &[Member<V>]) -> Table {
    (members.len() > LINEAR_LIMIT).then(|| index_all(members))
}

#[inline(never)]
fn index_all<V>(members: &[Member<V>]) -> Box<NameIndex> {
    let mut index = Box::new(NameIndex::with_room_for(members.len()));
    (0..members.len()).for_each(|at| _ = index.insert(name_at(members, at), at, |_| false));
    index
}

impl<V> Map<V> {
    /// The place of `key` in the order.
    #[inline]
    pub fn get_index_of(&self, key: &str) -> Option<usize> {
        let key = key.as_bytes();
        let is_named = |member: &Member<V>| {
            let name = member.key.as_str().as_bytes();
            // Most names of one length differ at once, which spares a call.
            name.len() == key.len() && name.first() == key.first() && name == key
        };
        match &self.table {
            None => self.members.iter().position(is_named),
            Some(index) => index.find(key, |at| is_named(&self.members[at])),
        }
    }

    /// Takes note of the last member, which is new.
    #[inline]
    pub(super) fn pushed(&mut self) {
        if self.table.is_some() || self.len() > LINEAR_LIMIT {
            self.index_last();
        }
    }

    #[inline(never)]
    fn index_last(&mut self) {
        let last = self.len() - 1;
        match &mut self.table {
            Some(index) => _ = index.insert(name_at(&self.members, last), last, |_| false),
            None => self.table = table_of(&self.members),
        }
    }

    pub(super) fn remove_at(&mut self, position: usize) -> Member<V> {
        let members = &mut self.members;
        if let Some(index) = &mut self.table {
            index.remove(name_at(members, position), position);
            // Looking up a name costs about as much as visiting this many.
            if (members.len() - position) * 32 < members.len() {
                (position + 1..members.len()).for_each(|at| renumber(index, members, at, at - 1));
            } else {
                (index.positions_mut()).for_each(|at| *at -= usize::from(*at > position));
            }
        }
        members.remove(position)
    }

    pub(super) fn swap_remove_at(&mut self, position: usize) -> Member<V> {
        let members = &mut self.members;
        if let Some(index) = &mut self.table {
            index.remove(name_at(members, position), position);
            if position + 1 < members.len() {
                renumber(index, members, members.len() - 1, position);
            }
        }
        members.swap_remove(position)
    }
}

fn name_at<V>(members: &[Member<V>], position: usize) -> &[u8] {
    members[position].key.as_str().as_bytes()
}

fn renumber<V>(index: &mut NameIndex, members: &[Member<V>], from: usize, to: usize) {
    index.remove(name_at(members, from), from);
    index.insert(name_at(members, from), to, |_| false);
}
