//! The borders of a value: where a public call starts and ends, and where user code takes over.

use super::Encoder;
use crate::error::{Error, Result};
use crate::text::Kind;
use crate::text::grammar::{Container, Expect, not_one_value};
use crate::text::stack_budget::{Sharing, StackBudget};
use crate::text::unwind::Poison;

/// The step that writes the value of a public call.
pub(crate) type WriteValue<'w, 'a> = &'w mut dyn FnMut(&mut Encoder<'a>, usize) -> Result<usize>;

/// One value that user code is writing through the public calls.
pub(crate) struct Loan {
    start: u64,
    depth: usize,
    expect: Expect,
    outer: Option<usize>,
}

impl<'a> Encoder<'a> {
    /// Refuses a token that the grammar forbids.
    #[inline]
    pub(super) fn check_next(&mut self, kind: Kind) -> Result<()> {
        self.check_usable()?;
        if self.level.admits(kind) {
            return Ok(());
        }
        Err(self.reject(self.level.violation(kind), self.output.len()))
    }

    /// Writes what stands before the next name or value.
    #[inline]
    pub(super) fn delimit(&mut self) -> Result<usize> {
        let pos = self.output.len();
        match (self.level.expect, self.level.container) {
            (Expect::One, _) | (_, Container::None) => Ok(pos),
            (Expect::Colon, _) => Ok(self.colon(pos)),
            (expect, _) => self.separator(pos, expect == Expect::First),
        }
    }

    /// Records that a name or a value begins at `pos`.
    #[inline]
    pub(super) fn advance(&mut self, pos: usize) {
        match (self.level.expect, self.level.container) {
            (Expect::First | Expect::Next, Container::Object) => self.mark_name(pos),
            (Expect::First | Expect::Next, Container::Array) => self.path.mark += 1,
            _ => {}
        }
        self.level.advance(0);
    }

    /// Goes on with an array whose `[` and first `count` elements are in the output already.
    #[cfg(feature = "std")]
    pub(crate) fn resume_array(&mut self, count: u64) -> Result<()> {
        self.output.prepare();
        self.check_nesting(0)?;
        self.path.push(Container::Array);
        self.path.mark = super::path::ARRAY + count;
        self.level.container = Container::Array;
        self.level.expect = match count {
            0 => Expect::First,
            _ => Expect::Next,
        };
        Ok(())
    }

    /// Stores the cursor after a token, and ends a top-level value.
    #[inline]
    pub(super) fn settle(&mut self, pos: usize) -> Result<()> {
        if self.level.container == Container::None && self.level.expect == Expect::First {
            let end = self.verbatim(pos, b"\n");
            return self.drain(end).map(drop);
        }
        self.output.set_len(pos);
        Ok(())
    }

    /// A public call that writes one whole value, or a name where one comes next.
    pub(crate) fn value(&mut self, write: WriteValue<'_, 'a>) -> Result<()> {
        self.check_next(Kind::String)?;
        let (start, base) = (self.offset(), self.output.base);
        let (depth, mark) = (self.depth(), self.path.mark);
        let before = (self.is_first, self.level, self.lent_at);
        let pos = self.delimit()?;
        let start = if self.output.base == base {
            start
        } else {
            self.output.base
        };
        let is_name = self.level.wants_name();
        self.advance(pos);
        let (container, expect) = (self.level.container, self.level.expect);
        self.level.expect = Expect::Driven;
        let outermost = (!self.in_call).then(|| self.begin_call());
        let outcome = self.poisoned_by_panic(|enc| match is_name {
            true => enc.name(pos, write),
            false => write(enc, pos),
        });
        self.in_call = outermost.is_none();
        if !self.in_call {
            self.stack_budget.end();
        }
        match (outcome, self.output.window().index_of(start)) {
            (Ok(end), _) => {
                (self.level.container, self.level.expect) = (container, expect);
                self.settle(end)
            }
            (Err(error), Some(len)) => {
                self.output.set_len(len);
                self.path.go_back(depth, mark);
                (self.is_first, self.level, self.lent_at) = before;
                self.forget_names();
                Err(error)
            }
            (Err(error), None) => Err(self.stop(error)),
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

    /// Writes one value as the whole output, with no newline. On failure a `Vec` is as it was.
    #[inline]
    pub(crate) fn only_value(
        &mut self,
        write: impl FnOnce(&mut Self, usize) -> Result<usize>,
    ) -> Result<()> {
        self.check_usable()?;
        let _sharing = self.begin_call();
        self.level.expect = Expect::Driven;
        let start = self.output.len();
        self.output.prepare();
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
            expect: core::mem::replace(&mut self.level.expect, Expect::One),
            outer: self.lent_at.replace(self.path.depth()),
        })
    }

    /// Takes back a loan under which user code has written nothing, and returns the cursor.
    pub(crate) fn take_back(&mut self, loan: &Loan) -> Option<usize> {
        let is_untouched = self.depth() == loan.depth && self.level.expect == Expect::One;
        (is_untouched && self.failed.is_none()).then(|| {
            (self.level.expect, self.lent_at) = (loan.expect, loan.outer);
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
        let complete = self.depth() == loan.depth && self.level.expect == Expect::Done;
        (self.level.expect, self.lent_at) = (loan.expect, loan.outer);
        let error = match outcome {
            Ok(()) if complete && self.failed.is_none() => return Ok(self.output.len()),
            Ok(()) => not_one_value(),
            Err(error) => error,
        };
        Err(self.blame_value(error, loan.start, loan.depth))
    }
}
