//! The borders of a value: where a public call starts and ends, and where user code takes over.

use super::Encoder;
use crate::error::{Error, Result};
use crate::text::Kind;
use crate::text::grammar::{Container, Expect, Level, not_one_value};
use crate::text::stack_budget::{Sharing, StackBudget};
use crate::text::unwind::Poison;

/// The step that writes the value of a public call.
pub(crate) type WriteValue<'w, 'a> = &'w mut dyn FnMut(&mut Encoder<'a>, usize) -> Result<usize>;

/// The state before a public call, which a failure goes back to.
struct Checkpoint {
    offset: u64,
    depth: usize,
    top: Level,
}

/// One value that user code is writing through the public calls.
pub(crate) struct Loan {
    start: u64,
    depth: usize,
    expect: Expect,
}

impl<'a> Encoder<'a> {
    /// Refuses a token that the grammar forbids.
    #[inline]
    pub(super) fn check_next(&mut self, kind: Kind) -> Result<()> {
        self.check_usable()?;
        if self.stack.top.admits(kind) {
            return Ok(());
        }
        let len = self.output.len();
        Err(self.reject(self.stack.top.violation(kind), len))
    }

    /// Writes what stands before the next name or value.
    #[inline]
    pub(super) fn delimit(&mut self) -> Result<usize> {
        let pos = self.output.len();
        match (self.stack.top.expect, self.stack.top.container) {
            (Expect::One, _) | (_, Container::None) => Ok(pos),
            (Expect::Colon, _) => Ok(self.colon(pos)),
            _ => self.separate(pos),
        }
    }

    /// Stores the cursor after a token, and ends a top-level value.
    #[inline]
    pub(super) fn settle(&mut self, pos: usize) -> Result<()> {
        if self.stack.top.container == Container::None && self.stack.top.expect == Expect::First {
            let end = self.verbatim(pos, b"\n");
            return self.drain(end).map(drop);
        }
        self.output.set_len(pos);
        Ok(())
    }

    /// A public call that writes one whole value, or a name where one comes next.
    pub(crate) fn value(&mut self, write: WriteValue<'_, 'a>) -> Result<()> {
        self.check_next(Kind::String)?;
        let mut checkpoint = Checkpoint {
            offset: self.offset(),
            depth: self.depth(),
            top: self.stack.top,
        };
        let base = self.output.base;
        let pos = self.delimit()?;
        if self.output.base != base {
            checkpoint.offset = self.output.base;
        }
        let is_name = self.stack.top.wants_name();
        self.stack.top.advance(self.offset_of(pos));
        let expect = core::mem::replace(&mut self.stack.top.expect, Expect::Driven);
        let outermost = (!self.in_call).then(|| self.begin_call());
        let outcome = self.poisoned_by_panic(|enc| match is_name {
            true => enc.name(pos, write),
            false => write(enc, pos),
        });
        self.in_call = outermost.is_none();
        if !self.in_call {
            self.stack_budget.end();
        }
        match outcome {
            Ok(end) => {
                self.stack.top.expect = expect;
                self.settle(end)
            }
            Err(error) => Err(self.roll_back(&checkpoint, error)),
        }
    }

    fn name(&mut self, pos: usize, write: WriteValue<'_, 'a>) -> Result<usize> {
        let end = self.key(pos, write)?;
        self.remember_name(&self.string_at(pos), pos)?;
        Ok(end)
    }

    /// Starts the outermost call.
    #[inline]
    fn begin_call(&mut self) -> Sharing {
        let (budget, sharing) = StackBudget::begin(self.options.get_max_stack_bytes());
        (self.stack_budget, self.in_call) = (budget, true);
        sharing
    }

    #[cold]
    fn roll_back(&mut self, checkpoint: &Checkpoint, error: Error) -> Error {
        let Some(len) = self.output.window().index_of(checkpoint.offset) else {
            return self.stop(error);
        };
        self.output.set_len(len);
        self.stack.truncate(checkpoint.depth);
        self.stack.top = checkpoint.top;
        self.stack.trails.forget_from(checkpoint.depth);
        self.forget_names();
        error
    }

    /// Writes one value as the whole output, with no newline. On failure a `Vec` is as it was.
    #[inline]
    pub(crate) fn only_value(
        &mut self,
        write: impl FnOnce(&mut Self, usize) -> Result<usize>,
    ) -> Result<()> {
        self.check_usable()?;
        let _sharing = self.begin_call();
        self.stack.top.expect = Expect::Driven;
        let start = self.output.len();
        match write(self, start) {
            Ok(end) if self.output.has_writer() => self.drain(end).map(drop).map_err(Error::finish),
            Ok(end) => {
                self.output.set_len(end);
                Ok(())
            }
            Err(error) => {
                self.output.set_len(start);
                Err(error.finish())
            }
        }
    }

    /// Lets user code write one value at `pos`, and nothing else, until [`reclaim`](Self::reclaim).
    #[inline]
    pub(crate) fn lend(&mut self, pos: usize) -> Result<Loan> {
        self.check_stack(pos)?;
        self.output.set_len(pos);
        Ok(Loan {
            start: self.offset_of(pos),
            depth: self.depth(),
            expect: core::mem::replace(&mut self.stack.top.expect, Expect::One),
        })
    }

    /// Takes back a loan under which user code has written nothing, and returns the cursor.
    pub(crate) fn take_back(&mut self, loan: &Loan) -> Option<usize> {
        (self.stack.is_untouched(loan.depth) && self.failed.is_none()).then(|| {
            self.stack.top.expect = loan.expect;
            self.output.len()
        })
    }

    /// Ends a loan, given what user code returned, and returns the value's end.
    #[inline]
    pub(crate) fn reclaim(&mut self, loan: &Loan, outcome: Result<()>) -> Result<usize> {
        if !self.in_call {
            // User code has put another encoder in the place of this one.
            return Err(self.stop(not_one_value()));
        }
        let complete = self.stack.is_complete(loan.depth);
        *self.stack.expect_mut(loan.depth) = loan.expect;
        // User code may have swallowed or replaced the error that stopped the encoder.
        match self.check_usable().and(outcome) {
            Ok(()) if complete => Ok(self.output.len()),
            Ok(()) => Err(self.blame(loan, not_one_value())),
            Err(error) => Err(self.blame(loan, error)),
        }
    }

    #[cold]
    fn blame(&mut self, loan: &Loan, error: Error) -> Error {
        match error.needs_position() {
            true => error.at_output(self.trail(loan.depth), loan.start),
            false => error,
        }
    }
}
