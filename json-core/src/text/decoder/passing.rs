//! Passes over input of any length at the speed of a walk, under the limits of the token calls:
//! `max_value_bytes` bounds each token and the names of the open objects, but not their sum.
//!
//! The bytes in sight never span more than one token may, so a token that lies among them needs no
//! check. When a scanner runs out, the limit slides forward to suit the token that it is in.

use core::mem;

use super::shapes::Shapes;
use super::{Decoder, Span};
use crate::error::Result;
use crate::text::stack_budget::StackBudget;

/// Names that the shapes hold are not counted. Below this limit, that could be noticed.
const LEAST_LIMIT_FOR_SHAPES: usize = 1 << 20;

impl Decoder<'_> {
    /// Runs steps that keep nothing, as a public call that is not inside another. They are given
    /// the position of the next value, and return where they stopped.
    pub(crate) fn pass_value(
        &mut self,
        steps: impl FnOnce(&mut Self, usize) -> Result<usize>,
    ) -> Result<()> {
        let kind = self.peek_value()?;
        self.begin_call(kind);
        self.pass_on(steps)
    }

    /// As [`pass_value`](Self::pass_value), from the end of the last token.
    pub(crate) fn pass_on(
        &mut self,
        steps: impl FnOnce(&mut Self, usize) -> Result<usize>,
    ) -> Result<()> {
        let most = self.options.get_max_value_bytes();
        let learned =
            (most < LEAST_LIMIT_FOR_SHAPES).then(|| mem::replace(&mut self.shapes, Shapes::off()));
        (self.in_call, self.limit_slides) = (true, true);
        // The steps do not recurse.
        self.stack_budget = StackBudget::UNLIMITED;
        self.input.set_limit(self.reach_from(self.pos));
        let outcome = steps(self, self.pos);
        self.input.set_limit(u64::MAX);
        (self.in_call, self.limit_slides) = (false, false);
        if let Some(learned) = learned {
            self.shapes = learned;
        }
        outcome.map(|end| self.settle(end))
    }

    /// The limit for what starts at `pos`, or else after it. A token that has begun gets one byte
    /// more, since only the byte after a number shows that it has ended.
    fn reach_from(&self, pos: usize) -> u64 {
        let most = self.options.get_max_value_bytes() as u64;
        let has_begun = pos < self.bytes().len();
        self.offset_of(pos + usize::from(has_begun))
            .saturating_add(most)
    }

    /// Slides the limit for the scanner that stands at `pos`, and returns whether it sees more.
    pub(super) fn slide_limit(&mut self, pos: usize) -> bool {
        let before = self.bytes().len();
        self.input.set_limit(self.reach_from(pos));
        self.bytes().len() > before
    }

    /// Refuses a value that has ended with the byte more. A name is checked once it is remembered.
    pub(super) fn check_slid_token(&mut self, start: usize, end: usize) -> Result<usize> {
        match self.limit_slides && !self.is_at_name(start) {
            true => self.check_token_size(end - start).map(|()| end),
            false => Ok(end),
        }
    }

    pub(super) fn check_slid_name(&mut self, name: Span) -> Result<()> {
        self.check_names_size(name)?;
        self.check_token_size(name.end - name.quote)
    }

    fn check_token_size(&mut self, size: usize) -> Result<()> {
        match size > self.options.get_max_value_bytes() {
            true => Err(self.truncated()),
            false => Ok(()),
        }
    }

    /// Refuses the name just remembered if the names of the open objects now take too much.
    pub(super) fn check_names_size(&mut self, name: Span) -> Result<()> {
        if self.names.input_bytes() <= self.options.get_max_value_bytes() {
            return Ok(());
        }
        let error = self.too_large("the names of the open objects");
        Err(self.stop(error, self.offset_of(name.quote), self.depth()))
    }
}
