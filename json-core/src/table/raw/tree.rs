//! The drafts of a value and of those embedded in it, which are all read at once.

use core::marker::PhantomData;

use smallvec::SmallVec;

use super::draft::{Draft, Holds, State};
use super::memory::drop_all;
use crate::table::model::Lifting;

struct Child {
    state: State,
    parent: usize,
    slot: usize,
    is_open: bool,
}

/// Drafts by their numbers: the root is 0, and the others follow as they are opened.
pub(in crate::table) struct Tree<'a, 'de> {
    root: Draft<'a, 'de>,
    children: SmallVec<[Child; 2]>,
}

impl<'a, 'de> Tree<'a, 'de> {
    #[inline]
    pub(in crate::table) fn new(root: Draft<'a, 'de>) -> Self {
        assert!(root.0.lent == 0);
        let children = SmallVec::new();
        Self { root, children }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn state(&mut self, number: usize) -> &mut State {
        match number.checked_sub(1) {
            Some(index) => &mut self.children[index].state,
            None => self.root.0,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn draft(&mut self, number: usize) -> Draft<'_, 'de> {
        Draft(self.state(number), PhantomData)
    }

    /// Begins a draft of the embed at `index` in the body of `parent`, and returns its number.
    #[inline]
    pub(in crate::table) fn open(&mut self, parent: usize, index: usize) -> usize {
        let outer = self.state(parent);
        let (embed, slot) = (&outer.table.embeds[index], outer.table.fields.len() + index);
        let (place, has_value) = (outer.slot(slot).1, outer.has_value(slot));
        let is_stale = has_value && outer.is_stale;
        let is_twin = |child: &Child| child.is_open && (child.parent, child.slot) == (parent, slot);
        assert!(embed.lifting == Lifting::Listed && !self.children.iter().any(is_twin));
        self.state(parent).lent += 1;
        let holds = if has_value {
            Holds::Given
        } else {
            Holds::Nothing
        };
        // SAFETY: the embed's type vouches for its node. No other draft has this slot, its own
        // functions leave it alone, and the body stays open while anything is lent.
        let mut state = unsafe { State::new(embed.node, place, holds) };
        state.is_stale = is_stale;
        self.children.push(Child {
            state,
            parent,
            slot,
            is_open: true,
        });
        self.children.len()
    }

    /// Ends a draft, if it is open. A value that it has completed goes to its parent; anything else
    /// that it has built is dropped.
    #[inline]
    pub(in crate::table) fn close(&mut self, number: usize) {
        let child = &mut self.children[number - 1];
        let (parent, slot, is_built) = (child.parent, child.slot, child.state.release());
        let is_renewed = child.state.holds == Holds::Given && !child.state.is_stale;
        if !core::mem::take(&mut child.is_open) {
            return;
        }
        let outer = self.state(parent);
        outer.lent -= 1;
        if is_built || is_renewed && outer.is_stale {
            outer.done.set(slot);
        }
        self.state(number).close();
    }
}

impl Drop for Tree<'_, '_> {
    /// A child may lie in memory that its parent frees.
    #[inline]
    fn drop(&mut self) {
        if self.root.0.lent != 0 {
            self.root.0.lent = 0;
            drop_all(core::iter::from_fn(|| self.children.pop()));
        }
    }
}
