//! Gives errors their pointers, at a cost that depends only on how far the last error was.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::grammar::{Container, Level, Stack, Window};
use crate::error::{Step, Trail};

/// For each depth from 1, an item that an error was in, and the trail to it. Each continues the
/// one before it.
#[derive(Default)]
pub(crate) struct Trails(Vec<(Item, Trail)>);

/// The current element or member of a container.
#[derive(Clone, Copy, PartialEq)]
struct Item {
    container: Container,
    start: u64,
    mark: u64,
}

impl Item {
    fn of(level: &Level) -> Self {
        Self {
            container: level.container,
            start: level.start,
            mark: level.mark,
        }
    }

    /// Whether it holds an offset, and so cannot equal an item of another container.
    fn is_unique(self) -> bool {
        self.start != 0 || (self.container == Container::Object && self.mark != 0)
    }
}

impl Trails {
    /// What was written at `depth` and below has been taken back, so its offsets will recur.
    #[inline]
    pub(crate) fn forget_from(&mut self, depth: usize) {
        self.0.truncate(depth.saturating_sub(1));
    }
}

impl Stack {
    /// The way through the current items of the containers down to `depth`.
    pub(crate) fn trail(&mut self, depth: usize, window: Window<'_>) -> Trail {
        let depth = depth.min(self.depth());
        let item_at = |depth| Item::of(&self.level(depth));
        let mut known = depth.min(self.trails.0.len());
        for depth in (1..=known).rev() {
            match self.trails.0[depth - 1].0 {
                item if item != item_at(depth) => known = depth - 1,
                item if item.is_unique() => break,
                _ => {}
            }
        }
        let last_known = known.checked_sub(1).map(|index| &self.trails.0[index].1);
        let mut trail = last_known.cloned().unwrap_or_default();
        for depth in known + 1..=depth {
            let level = self.level(depth);
            let mut item = Item::of(&level);
            match level.container {
                _ if level.mark == 0 => {}
                Container::Array => trail = trail.then(Step::Index(level.mark - 1)),
                _ => match self.name_at(depth, window) {
                    Some(name) => trail = trail.then(Step::Name(Box::from(name))),
                    // The rest of the name may yet arrive.
                    None => item.container = Container::None,
                },
            }
            self.trails.forget_from(depth);
            self.trails.0.push((item, trail.clone()));
        }
        trail
    }
}
