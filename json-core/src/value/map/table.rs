//! Finds a member of a large map by its name.

use alloc::boxed::Box;

use super::Member;
use crate::keyed_hash::NameIndex;

/// Up to this many members are searched one by one, which is no slower than hashing a name.
const LINEAR_LIMIT: usize = 48;

/// The position of every member, once there are more than [`LINEAR_LIMIT`].
#[derive(Clone)]
pub(super) struct Table(Option<Box<NameIndex>>);

fn name_at<V>(members: &[Member<V>], position: usize) -> &[u8] {
    members[position].key.as_str().as_bytes()
}

impl Table {
    pub(super) const NONE: Self = Self(None);

    #[inline]
    pub(super) fn of<V>(members: &[Member<V>]) -> Self {
        let mut table = Self::NONE;
        table.pushed(members);
        table
    }

    #[inline]
    pub(super) fn find<V>(&self, members: &[Member<V>], name: &str) -> Option<usize> {
        let is_named = |member: &Member<V>| {
            let key = member.key.as_str().as_bytes();
            // Most names of one length differ at once, which spares a call.
            key.len() == name.len()
                && key.first() == name.as_bytes().first()
                && key == name.as_bytes()
        };
        match &self.0 {
            None => members.iter().position(is_named),
            Some(index) => index.find(name.as_bytes(), |at| is_named(&members[at])),
        }
    }

    /// Takes note of the last of `members`, which is new.
    #[inline]
    pub(super) fn pushed<V>(&mut self, members: &[Member<V>]) {
        if self.0.is_some() || members.len() > LINEAR_LIMIT {
            self.catch_up(members);
        }
    }

    #[inline(never)]
    fn catch_up<V>(&mut self, members: &[Member<V>]) {
        let first = self.0.as_ref().map_or(0, |_| members.len() - 1);
        let index =
            (self.0).get_or_insert_with(|| Box::new(NameIndex::with_room_for(members.len())));
        (first..members.len()).for_each(|at| _ = index.insert(name_at(members, at), at, |_| false));
    }

    /// Call before the member at `position` goes and those after it move down.
    pub(super) fn will_shift_remove<V>(&mut self, members: &[Member<V>], position: usize) {
        let Some(index) = &mut self.0 else { return };
        index.remove(name_at(members, position), position);
        // Looking up a name costs about as much as visiting this many.
        if (members.len() - position) * 32 < members.len() {
            (position + 1..members.len()).for_each(|at| renumber(index, members, at, at - 1));
        } else {
            (index.positions_mut()).for_each(|at| *at -= usize::from(*at > position));
        }
    }

    /// Call before the last member takes the place of the one at `position`.
    pub(super) fn will_swap_remove<V>(&mut self, members: &[Member<V>], position: usize) {
        let Some(index) = &mut self.0 else { return };
        index.remove(name_at(members, position), position);
        if position + 1 < members.len() {
            renumber(index, members, members.len() - 1, position);
        }
    }
}

fn renumber<V>(index: &mut NameIndex, members: &[Member<V>], from: usize, to: usize) {
    index.remove(name_at(members, from), from);
    index.insert(name_at(members, from), to, |_| false);
}
