//! Where the encoder is: the open containers, and the current item of each.
//!
//! Only an error or a hand-written impl ever asks, so keeping track costs one store for each item
//! that could fail, and a name stays where it is in the buffer until that is handed over.

use alloc::boxed::Box;
use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::error::{Step, Trail};
use crate::text::grammar::{Container, SavedNames, Window, name_at};

/// The current item of a container: in an array, [`ARRAY`] plus the number of elements that have
/// begun; in an object, the stream offset of the name, or 0 if there is none.
pub(super) type Mark = u64;

pub(super) const ARRAY: Mark = 1 << 63;

/// Most values stay within this many levels, and so need no allocation.
const NEAR: usize = 32;

#[derive(Default)]
pub(super) struct Path {
    /// That of the innermost container.
    pub(super) mark: Mark,
    /// Those of the containers around it, by depth.
    outer: SmallVec<[Mark; NEAR]>,
    rare: Option<Box<Rare>>,
}

#[derive(Default)]
struct Rare {
    saved_names: SavedNames,
    /// For each depth from 1, an item that an error was in, and the trail to it. They spare the
    /// next error the part of the way that it shares.
    trails: Vec<(Mark, Trail)>,
}

fn is_name(mark: Mark) -> bool {
    (1..ARRAY).contains(&mark)
}

impl Path {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn depth(&self) -> usize {
        self.outer.len()
    }

    /// Whether the path is inline, and would be with `more` levels. It then changes in a few steps.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_near(&self, more: usize) -> bool {
        !self.outer.spilled() && self.outer.len() + more <= NEAR
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(&mut self, container: Container) {
        self.outer.push(self.mark);
        self.mark = ARRAY * u64::from(container == Container::Array);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pop(&mut self) {
        self.mark = self.outer.pop().unwrap_or(0);
        if self.outer.spilled() && self.outer.len() < NEAR / 2 {
            self.outer.shrink_to_fit();
        }
    }

    /// Goes back to an item at `depth`. What was written since is taken back.
    pub(super) fn go_back(&mut self, depth: usize, mark: Mark) {
        self.outer.truncate(depth);
        self.mark = mark;
        if let Some(rare) = &mut self.rare {
            rare.trails.truncate(depth.saturating_sub(1));
        }
    }

    fn mark_at(&self, depth: usize) -> Mark {
        *self.outer.get(depth).unwrap_or(&self.mark)
    }

    /// Copies the current names that lie in `leaving`, the part of the buffer about to go.
    #[cfg(feature = "std")]
    pub(super) fn save_names(&mut self, leaving: Window<'_>) {
        for depth in 1..=self.depth() {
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
        let depth = depth.min(self.depth());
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
