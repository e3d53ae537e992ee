//! Where the encoder is: the open containers, and the current item of each.
//!
//! Only an error or a hand-written impl ever asks, so keeping track costs one store for each item
//! that could fail, and a name stays where it is in the buffer until that is handed over.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::error::{Step, Trail};
use crate::text::grammar::{Container, SavedNames, Window, name_at};

/// The current item of a container: in an array, [`ARRAY`] plus the number of elements that have
/// begun; in an object, the stream offset of the name, or 0 if there is none.
pub(super) type Mark = u64;

pub(super) const ARRAY: Mark = 1 << 63;

/// Most values stay within this many levels, and so need no allocation.
const NEAR: usize = 32;

pub(super) struct Path {
    pub(super) depth: usize,
    /// That of the innermost container.
    pub(super) mark: Mark,
    /// Those of the containers around it, by depth.
    near: [Mark; NEAR],
    rare: Option<Box<Rare>>,
}

#[derive(Default)]
struct Rare {
    /// The marks from depth [`NEAR`] on.
    far: Vec<Mark>,
    saved_names: SavedNames,
    /// For each depth from 1, an item that an error was in, and the trail to it. They spare the
    /// next error the part of the way that it shares.
    trails: Vec<(Mark, Trail)>,
}

/// The mark of a container that has no item yet.
#[cfg_attr(not(debug_assertions), inline(always))]
fn empty_mark(container: Container) -> Mark {
    match container {
        Container::Array => ARRAY,
        _ => 0,
    }
}

fn is_name(mark: Mark) -> bool {
    (1..ARRAY).contains(&mark)
}

impl Path {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new() -> Self {
        Self {
            depth: 0,
            mark: 0,
            // Zeros would be joined to those around them, and then take a call to store.
            near: [Mark::MAX; NEAR],
            rare: None,
        }
    }

    /// As [`push`](Self::push), unless that may need an allocation.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn try_push(&mut self, container: Container) -> Option<()> {
        *self.near.get_mut(self.depth)? = self.mark;
        (self.depth, self.mark) = (self.depth + 1, empty_mark(container));
        Some(())
    }

    pub(super) fn push(&mut self, container: Container) {
        if self.try_push(container).is_none() {
            self.rare.get_or_insert_default().far.push(self.mark);
            (self.depth, self.mark) = (self.depth + 1, empty_mark(container));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn try_pop(&mut self) -> Option<()> {
        self.mark = *self.near.get(self.depth.wrapping_sub(1))?;
        self.depth -= 1;
        Some(())
    }

    pub(super) fn pop(&mut self) {
        if self.try_pop().is_none()
            && let Some(mark) = self.rare.as_mut().and_then(|rare| rare.far.pop())
        {
            (self.depth, self.mark) = (self.depth - 1, mark);
        }
    }

    /// Goes back to an item at `depth`. What was written since is taken back.
    pub(super) fn go_back(&mut self, depth: usize, mark: Mark) {
        (depth..self.depth).for_each(|_| self.pop());
        self.mark = mark;
        if let Some(rare) = &mut self.rare {
            rare.trails.truncate(depth.saturating_sub(1));
        }
    }

    fn mark_at(&self, depth: usize) -> Mark {
        let far = || self.rare.as_ref()?.far.get(depth - NEAR);
        let outer = self.near.get(depth).or_else(far);
        *outer.filter(|_| depth < self.depth).unwrap_or(&self.mark)
    }

    /// Copies the current names that lie in `leaving`, the part of the buffer about to go.
    #[cfg(feature = "std")]
    pub(super) fn save_names(&mut self, leaving: Window<'_>) {
        for depth in 1..=self.depth {
            let mark = self.mark_at(depth);
            if let Some(name) = is_name(mark).then(|| name_at(mark, leaving)).flatten() {
                let saved = &mut self.rare.get_or_insert_default().saved_names;
                saved.save(depth, mark, &name);
            }
        }
    }

    /// The current item of the container at `depth`, if it has one.
    pub(super) fn step(&self, depth: usize, window: Window<'_>) -> Option<Step> {
        let saved = |mark| self.rare.as_ref()?.saved_names.get(depth, mark);
        Some(match self.mark_at(depth) {
            0 | ARRAY => return None,
            mark @ ARRAY.. => Step::Index(mark - ARRAY - 1),
            mark => Step::Name(saved(mark).or_else(|| name_at(mark, window))?.into()),
        })
    }

    /// The way through the current items of the containers down to `depth`.
    pub(super) fn trail(&mut self, depth: usize, window: Window<'_>) -> Trail {
        let depth = depth.min(self.depth);
        let mut trails = core::mem::take(&mut self.rare.get_or_insert_default().trails);
        let mut known = depth.min(trails.len());
        for depth in (1..=known).rev() {
            match trails[depth - 1].0 {
                mark if mark != self.mark_at(depth) => known = depth - 1,
                // No other object has a name at that offset, so all around it is the same too.
                mark if is_name(mark) => break,
                _ => {}
            }
        }
        let mut trail = (trails[..known].last()).map_or_else(Trail::default, |last| last.1.clone());
        for depth in known + 1..=depth {
            let step = self.step(depth, window);
            trail = step.into_iter().fold(trail, Trail::then);
            trails.truncate(depth - 1);
            trails.push((self.mark_at(depth), trail.clone()));
        }
        self.rare.get_or_insert_default().trails = trails;
        trail
    }
}
