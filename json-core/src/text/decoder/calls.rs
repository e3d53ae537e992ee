//! The borders of a value: where a public call starts and ends, and where user code takes over.

use alloc::borrow::Cow;

use super::Decoder;
use super::failure::Wanted;
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::{
    ALLOW_COMMENTS, ALLOW_DUPLICATE_NAMES, GENERAL_PATHS_ONLY, REPORT_ERRORS_WITH_LEGACY_SEMANTICS,
    STRINGIFY_NUMBERS,
};
use crate::text::Kind;
use crate::text::grammar::{Container, Expect, not_one_value};
use crate::text::stack_budget::{Sharing, StackBudget};

/// Reads the value at a position, keeps it, and returns its end. So what finds values need not know
/// their type, and never moves one.
pub(crate) type ReadValue<'r, 'de> = &'r mut dyn FnMut(&mut Decoder<'de>, usize) -> Result<usize>;

/// A public call that is reading one token or value.
pub(crate) struct Call {
    start: u64,
    depth: usize,
    flags: u64,
    pub(crate) is_outermost: bool,
    pub(super) is_name: bool,
    outer_resumes: bool,
    stack_sharing: Option<Sharing>,
}

/// One value that user code is reading through the public calls.
pub(crate) struct Loan {
    start: u64,
    depth: usize,
    expect: Expect,
}

impl Loan {
    /// Whether user code has yet to touch the value (`One`), or has taken just that (`Done`).
    #[inline]
    fn is_at(&self, dec: &Decoder<'_>, state: Expect) -> bool {
        dec.depth() == self.depth && dec.stack.top.expect == state
    }
}

impl Decoder<'_> {
    /// Starts on the token at `self.pos`, which has been peeked.
    #[inline]
    pub(super) fn begin_call(&mut self, kind: Kind) -> Call {
        let call = Call {
            start: self.offset_of(self.pos),
            depth: self.depth(),
            flags: self.options.flags,
            is_outermost: !self.in_call,
            is_name: self.stack.top.wants_name(),
            outer_resumes: self.resumes,
            stack_sharing: None,
        };
        self.peeked = false;
        self.stack.top.advance(call.start);
        if call.is_outermost {
            if kind.is_bare() && self.is_between_values() {
                self.stack.top.expect = Expect::AfterBare;
            }
            self.in_call = true;
            // One byte more, since only the byte after a number shows that it has ended.
            let most = (self.options.get_max_value_bytes() as u64).saturating_add(1);
            self.input.set_limit(call.start.saturating_add(most));
        }
        call
    }

    /// As [`begin_call`](Self::begin_call), for a whole value, which may be read by recursion.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_value_call(&mut self, kind: Kind) -> Call {
        let mut call = self.begin_call(kind);
        if call.is_outermost {
            let (budget, sharing) = StackBudget::begin(self.options.get_max_stack_bytes());
            (self.stack_budget, call.stack_sharing) = (budget, Some(sharing));
        }
        call
    }

    #[inline]
    pub(crate) fn end_call(&mut self, call: &Call, end: usize) -> Result<()> {
        self.settle(end);
        self.options.flags = call.flags;
        self.resumes = call.outer_resumes;
        if call.is_outermost {
            let most = self.options.get_max_value_bytes() as u64;
            if self.token_end - call.start > most || call.depth > 0 && self.ends_in_digit(end) {
                return Err(self.truncated());
            }
            self.in_call = false;
            self.stack_budget.end();
            self.input.set_limit(u64::MAX);
            self.context.end_call();
        }
        Ok(())
    }

    /// Whether the input stops right after a number, which inside a container may have been cut.
    #[inline]
    fn ends_in_digit(&self, end: usize) -> bool {
        end == self.bytes().len() && self.bytes().last().is_some_and(u8::is_ascii_digit)
    }

    /// The kind of the next value or name; it is an error if none comes next.
    #[inline]
    pub(super) fn peek_value(&mut self) -> Result<Kind> {
        if self.is_before_top_level_object() {
            self.peeked = true;
            return Ok(Kind::BeginObject);
        }
        match self.peek_kind()? {
            Some(kind) if !kind.is_end() => Ok(kind),
            other => Err(self.no_value(other)),
        }
    }

    /// As at the start of nearly every line of JSON Lines, where there is nothing to check.
    #[inline]
    fn is_before_top_level_object(&self) -> bool {
        self.is_between_values()
            && self.byte(self.pos) == b'{'
            && !self.has_failed()
            && !self.options.has(ALLOW_COMMENTS | GENERAL_PATHS_ONLY)
    }

    #[cold]
    fn no_value(&mut self, found: Option<Kind>) -> Error {
        match found {
            None if self.stack.top.is_spent() => not_one_value(),
            None => self.truncated(),
            Some(kind) => {
                let message = alloc::format!("expected a value, found {kind}");
                let error = Error::new(ErrorKind::WrongKind, message);
                let offset = self.offset_of(self.pos);
                self.place(error, offset, self.depth().saturating_sub(1))
            }
        }
    }

    /// Starts a public call that reads one value, and returns the value's position. Where a name
    /// comes next, the value is that name, read as a map key is.
    pub(crate) fn begin_value(&mut self) -> Result<(Call, usize)> {
        let kind = self.peek_value()?;
        let call = self.begin_value_call(kind);
        self.resumes = true;
        if !call.is_name {
            return Ok((call, self.pos));
        }
        self.options.flags |= STRINGIFY_NUMBERS;
        Ok((call, self.token_name(self.pos)?.quote))
    }

    /// Ends a call that failed. After a semantic error it skips the rest of the value, so that the
    /// caller can go on.
    #[cold]
    pub(crate) fn recover(&mut self, call: &Call, error: Error) -> Error {
        if self.has_failed() {
            return error;
        }
        let rest = self.skip_rest(call.depth);
        match rest.and_then(|()| self.end_call(call, self.pos)) {
            Err(fatal) if self.options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS) => fatal,
            _ => error,
        }
    }

    /// After a semantic error, validates and skips what is left of the containers below `depth`.
    fn skip_rest(&mut self, depth: usize) -> Result<()> {
        for depth in depth + 1..=self.depth() {
            let expect = self.stack.expect_mut(depth);
            if *expect == Expect::Driven {
                *expect = Expect::Next;
            }
        }
        self.skip_to_depth(depth)
    }

    /// After a semantic error in an element or member of the container that the crate's own code is
    /// reading at `depth`, goes to the end of that item and returns it.
    #[cold]
    pub(crate) fn skip_rest_of_item(&mut self, depth: usize) -> Result<usize> {
        self.skip_rest(depth)?;
        if self.stack.top.expect != Expect::Colon {
            return Ok(self.pos);
        }
        // It was the name that did not fit.
        self.stack.top.expect = Expect::Driven;
        let value = self.colon(self.pos)?;
        self.skip(value)
    }

    /// Whether what is left of a value is skipped after a semantic error in it.
    #[inline]
    pub(crate) fn goes_on_after_errors(&self) -> bool {
        self.resumes || self.context.max_errors > 0 && !self.is_on_trial()
    }

    /// For a reader that finds duplicates by itself, and has failed with `error` in the object that
    /// starts at the stream offset `start`. Whatever skips the rest must know the names so far.
    #[cold]
    pub(crate) fn keep_names(
        &mut self,
        mut error: Error,
        start: u64,
        names: &mut dyn Iterator<Item = Cow<'static, str>>,
    ) -> Error {
        if !self.goes_on_after_errors()
            || self.has_failed()
            || self.options.has(ALLOW_DUPLICATE_NAMES)
        {
            return error;
        }
        let inside = (1..=self.depth())
            .rev()
            .take_while(|&depth| self.stack.level(depth).start >= start);
        let Some(depth) = inside.last() else {
            return error;
        };
        match self.skip_rest(depth) {
            Ok(()) => names.for_each(|name| {
                let input = self.input.bytes();
                self.names.insert(depth, name.as_bytes(), None, input);
            }),
            Err(fatal) if self.options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS) => return fatal,
            Err(fatal) if self.context.max_errors > 0 => error.carry(fatal),
            Err(_) => {}
        }
        error
    }

    /// Reads the one value that makes up the whole input.
    #[inline]
    pub(crate) fn only_value(
        &mut self,
        read: impl FnOnce(&mut Self, usize) -> Result<usize>,
    ) -> Result<()> {
        let (call, pos) = match Kind::of(self.byte(self.pos)) {
            Some(kind) if !kind.is_end() => (self.begin_value_call(kind), self.pos),
            _ => self.begin_value().map_err(Error::finish)?,
        };
        self.resumes = self.options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS);
        let outcome = read(self, pos);
        self.end_only_value(&call, outcome).map_err(Error::finish)
    }

    fn end_only_value(&mut self, call: &Call, outcome: Result<usize>) -> Result<()> {
        match outcome {
            Ok(end) => self.end_call(call, end).and_then(|()| self.expect_end()),
            Err(error) if self.options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS) => {
                let error = self.recover(call, error);
                if !self.has_failed() {
                    self.expect_end()?;
                }
                Err(error)
            }
            Err(error) => Err(error),
        }
    }

    /// Refuses anything but whitespace from here on.
    pub(crate) fn expect_end(&mut self) -> Result<()> {
        debug_assert!(self.stack.top.container == Container::None);
        if self.pos == self.bytes().len() && self.is_at_end() {
            return Ok(());
        }
        self.pos = self.look_for_trailing_data(self.pos)?;
        self.require_end()
    }

    /// Refuses anything but whitespace from `pos` on, as far as the size limit lets the call under
    /// way see. Returns where the input ran out.
    pub(crate) fn look_for_trailing_data(&mut self, mut pos: usize) -> Result<usize> {
        match self.find_token(&mut pos)? {
            true => Err(self.unexpected(pos, Wanted::End)),
            false => Ok(pos),
        }
    }

    /// Lets user code read the value at `pos`, and nothing else, until [`reclaim`](Self::reclaim).
    #[inline]
    pub(crate) fn lend(&mut self, mut pos: usize) -> Result<Loan> {
        self.check_stack(pos)?;
        if self.is_at_name(pos) {
            pos = self.await_name(pos)?;
        }
        if Kind::of(self.byte(pos)).is_none_or(Kind::is_end) {
            return Err(self.unexpected(pos, Wanted::Value));
        }
        self.settle(pos);
        self.word_errors();
        self.peeked = true;
        Ok(Loan {
            start: self.token_end,
            depth: self.depth(),
            expect: core::mem::replace(&mut self.stack.top.expect, Expect::One),
        })
    }

    /// Reads on until all of the name at `pos` is in the window, since a key is part of its own pointer.
    /// Returns where it now starts.
    #[inline(never)]
    fn await_name(&mut self, pos: usize) -> Result<usize> {
        let start = self.offset_of(pos);
        self.skip_string(pos)?;
        Ok(self.pos_of(start))
    }

    /// Takes back a value that user code has not touched, and returns where it still starts.
    pub(crate) fn take_back(&mut self, loan: &Loan) -> Option<usize> {
        (loan.is_at(self, Expect::One) && !self.has_failed()).then(|| {
            self.stack.top.expect = loan.expect;
            self.peeked = false;
            self.pos
        })
    }

    /// Ends a loan under which user code succeeded, and returns the value's end.
    #[inline]
    pub(crate) fn reclaim(&mut self, loan: &Loan) -> Result<usize> {
        if loan.is_at(self, Expect::Done) && !self.has_failed() {
            self.stack.top.expect = loan.expect;
            return Ok(self.pos);
        }
        Err(self.reclaim_failed(loan, not_one_value()))
    }

    /// Ends a loan under which user code failed, and gives the error its position.
    #[cold]
    pub(crate) fn reclaim_failed(&mut self, loan: &Loan, mut error: Error) -> Error {
        // User code may have swallowed or replaced the error that stopped the decoder.
        if let Some(fatal) = &self.failed {
            return fatal.clone();
        }
        if !self.in_call {
            // It has put another decoder in the place of this one.
            return self.stop(not_one_value(), self.token_end, 0);
        }
        if let Some(too_deep) = StackBudget::nested_failure() {
            return self.stop(too_deep, loan.start, loan.depth);
        }
        let untouched = loan.is_at(self, Expect::One);
        let is_complete = loan.is_at(self, Expect::Done);
        *self.stack.expect_mut(loan.depth) = loan.expect;
        if error.needs_position() {
            error = self.place(error, loan.start, loan.depth);
        }
        if is_complete {
            error = error.spanning(loan.start..self.token_end);
        }
        match untouched {
            true => self.abandon(error, self.pos),
            false => error,
        }
    }

    /// Has user code read the value at `pos`, and returns its end.
    #[inline]
    pub(crate) fn with_loan(
        &mut self,
        pos: usize,
        read: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<usize> {
        let loan = self.lend(pos)?;
        match read(self) {
            Ok(()) => self.reclaim(&loan),
            Err(error) => Err(self.reclaim_failed(&loan, error)),
        }
    }
}
