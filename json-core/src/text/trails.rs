//! Gives errors their pointers, at a cost that depends only on how far the last error was.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::grammar::{Container, Level, Stack, Window};
use crate::error::{Step, Trail};

#[derive(Default)]
pub(crate) struct Trails {
    /// For each depth from 1, an item that an error was in, and the trail to it. Each continues the
    /// one before it.
    known: Vec<(Item, Trail)>,
    /// What has been taken off the names of the object at a depth, from the outermost.
    prefixes: Vec<(usize, String)>,
}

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
        self.known.truncate(depth.saturating_sub(1));
    }

    /// Until [`pop_prefix`](Self::pop_prefix), the object at `depth` is read without this start of
    /// its names.
    pub(crate) fn push_prefix(&mut self, depth: usize, prefix: String) {
        self.forget_from(depth);
        self.prefixes.push((depth, prefix));
    }

    pub(crate) fn pop_prefix(&mut self) {
        if let Some((depth, _)) = self.prefixes.pop() {
            self.forget_from(depth);
        }
    }

    /// The name as the input has it.
    pub(super) fn with_prefix<'a>(&self, depth: usize, name: Cow<'a, str>) -> Cow<'a, str> {
        let prefixes = self.prefixes.iter().filter(|prefix| prefix.0 == depth);
        match String::from_iter(prefixes.map(|prefix| &*prefix.1)) {
            prefix if prefix.is_empty() => name,
            prefix => (prefix + &name).into(),
        }
    }
}

impl Stack {
    /// The way through the current items of the containers down to `depth`.
    pub(crate) fn trail(&mut self, depth: usize, window: Window<'_>) -> Trail {
        let depth = depth.min(self.depth());
        let item_at = |depth| Item::of(&self.level(depth));
        let mut known = depth.min(self.trails.known.len());
        for depth in (1..=known).rev() {
            match self.trails.known[depth - 1].0 {
                item if item != item_at(depth) => known = depth - 1,
                item if item.is_unique() => break,
                _ => {}
            }
        }
        let last_known = self.trails.known[..known].last();
        let mut trail = last_known.map_or_else(Trail::default, |last| last.1.clone());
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
            self.trails.known.push((item, trail.clone()));
        }
        trail
    }
}
