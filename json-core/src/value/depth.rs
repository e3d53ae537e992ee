//! Keeps a tree shallow enough to be dropped. That alone recurses: a type with a `Drop` of its own
//! could not be taken apart by a `match`.

use super::Value;
use crate::error::{Error, ErrorKind, Result};
use crate::text::stack_budget::StackBudget;

/// What dropping one level of a `Value` takes without optimisation. The code is compiled in the
/// user's crate, so this crate's own profile says nothing about it.
pub(super) const DROP_BYTES_PER_LEVEL: usize = 40 * size_of::<usize>();

/// How deep a tree is known to fit the stack.
pub(crate) struct DropRoom {
    budget: StackBudget,
    bytes_per_level: usize,
    levels: usize,
}

impl DropRoom {
    /// Levels are asked for this many at a time, and the first are free.
    const STEP: usize = 16;

    #[inline]
    pub(crate) fn new(budget: StackBudget, bytes_per_level: usize) -> Self {
        Self {
            budget,
            bytes_per_level,
            levels: Self::STEP,
        }
    }

    /// Refuses a container inside `depth` others, if the tree would be too deep.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn enter(&mut self, depth: usize) -> Result<()> {
        match depth < self.levels {
            true => Ok(()),
            false => self.extend(),
        }
    }

    #[cold]
    #[inline(never)]
    fn extend(&mut self) -> Result<()> {
        if self.levels == Value::MAX_DEPTH {
            return Err(too_deep());
        }
        self.levels = Value::MAX_DEPTH.min(self.levels + Self::STEP);
        self.budget.check_room(self.levels * self.bytes_per_level)
    }
}

#[cold]
pub(super) fn too_deep() -> Error {
    let message = alloc::format!("nesting is deeper than {} levels", Value::MAX_DEPTH);
    Error::new(ErrorKind::TooDeep, message)
        .with_hint("a `Value` can safely hold no more, but a `Document` has no such limit")
}
