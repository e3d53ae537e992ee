//! Gives errors their pointers, at a cost that depends only on how far the last error was.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::grammar::{Container, Stack, Window};
use crate::error::{Step, Trail};

#[derive(Default)]
pub(crate) struct Trails {
    /// For each depth from 1, an item that an error was in, and the trail to it. Each continues the
    /// one before it.
    known: Vec<(Item, Trail)>,
    /// What has been taken off the names of the object at a depth, from the outermost.
    prefixes: Vec<(usize, String)>,
}

/// The current element or member of a container, by its level's `start` and `mark`. No other
/// container starts at that offset, so if an item is the same, so are all around it.
type Item = (u64, u64);

impl Trails {
    /// The trails at `depth` and below no longer hold.
    #[inline]
    fn forget_from(&mut self, depth: usize) {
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
        let is_known = |&depth: &usize| {
            let level = self.level(depth);
            self.trails.known[depth - 1].0 == (level.start, level.mark)
        };
        let depths = 1..=depth.min(self.trails.known.len());
        let known = depths.rev().find(is_known).unwrap_or(0);
        let last_known = self.trails.known[..known].last();
        let mut trail = last_known.map_or_else(Trail::default, |last| last.1.clone());
        for depth in known + 1..=depth {
            let mut level = self.level(depth);
            match level.container {
                _ if level.mark == 0 => {}
                Container::Array => trail = trail.then(Step::Index(level.mark - 1)),
                _ => match self.name_at(depth, window) {
                    Some(name) => trail = trail.then(Step::Name(name.into())),
                    // The rest of the name may yet arrive. Until then, it is as if there were none.
                    None => level.mark = 0,
                },
            }
            self.trails.forget_from(depth);
            (self.trails.known).push(((level.start, level.mark), trail.clone()));
        }
        trail
    }
}
