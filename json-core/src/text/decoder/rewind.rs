//! Reads ahead and comes back, for tags that come last and for untagged enums, in linear time.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{Decoder, Sink};
use crate::error::{Error, ErrorKind, Result};
use crate::text::grammar::{Container, Expect};

/// Shorter objects are cheaper to skip again than to remember.
const SHORTEST_REMEMBERED: u64 = 64;
/// What failed attempts may waste on any input.
const FREE_RETRY_BYTES: u64 = 1 << 20;
/// What each failed attempt may waste uncounted, so that an enum of many variants can read many
/// small values.
const FREE_BYTES_PER_ATTEMPT: u64 = 32;

/// What a second pass may waste on any input. Each value that fits no variant gets it anew.
const FREE_SECOND_PASS_BYTES: u64 = 1 << 16;

/// Which reading of the outermost untagged enum is under way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    First,
    /// The first, which has ruled a variant out by a look ahead and so has not seen its first fault.
    Hasty,
    /// One with no look ahead, made to find the right error.
    Second,
    /// The second, which has run out of budget and tries no more variants.
    Spent,
}

/// What has been learned by reading ahead.
#[derive(Default)]
pub(super) struct Memo {
    /// The start and end offsets of validated objects, ascending by start.
    ends: Vec<(u64, u64)>,
    /// The indices in `ends` of the objects still being skipped.
    open: Vec<usize>,
    /// The stream offset up to which `ends` is complete.
    covered: u64,
    /// By value offset and enum, the variant that fitted or else got furthest.
    verdicts: BTreeMap<(u64, usize), usize>,
    /// The bytes that failed attempts have read in this call, and the stretch that they lie in.
    pub(super) wasted: u64,
    stretch: (u64, u64),
}

/// A position that the decoder can come back to.
pub(crate) struct Hold {
    start: u64,
    outer: u64,
    depth: usize,
    expect: Expect,
}

/// An untagged enum's tries at one value.
pub(crate) struct Attempts {
    hold: Hold,
    outer_depth: Option<usize>,
    outer_value: u64,
    key: (u64, usize),
}

impl Sink<'_> for Memo {
    #[inline]
    fn known_end(&mut self, dec: &Decoder<'_>, pos: usize) -> Option<usize> {
        let start = Some(dec.offset_of(pos)).filter(|&start| start < self.covered)?;
        let found = self.ends.binary_search_by_key(&start, |range| range.0);
        Some(dec.pos_of(self.ends[found.ok()?].1))
    }

    #[inline]
    fn open(&mut self, _: &mut Decoder<'_>, container: Container, start: u64) -> Result<()> {
        if container == Container::Object && start >= self.covered {
            self.open.push(self.ends.len());
            self.ends.push((start, 0));
        }
        Ok(())
    }

    #[inline]
    fn close(&mut self, dec: &mut Decoder<'_>, container: Container, end: usize) -> Result<()> {
        let end = dec.offset_of(end);
        if container == Container::Object
            && end > self.covered
            && let Some(index) = self.open.pop()
        {
            self.ends[index].1 = end;
            if end - self.ends[index].0 < SHORTEST_REMEMBERED {
                self.ends.truncate(index);
            }
        }
        Ok(())
    }
}

impl Decoder<'_> {
    /// Keeps the input from the value at `pos` on in memory, until [`release`](Self::release).
    #[inline]
    pub(crate) fn hold(&mut self, pos: usize) -> Hold {
        let (start, outer) = (self.offset_of(pos), self.input.held);
        self.input.held = outer.min(start);
        Hold {
            start,
            outer,
            depth: self.depth(),
            expect: self.stack.top.expect,
        }
    }

    /// Returns where the held value now starts.
    #[inline]
    pub(crate) fn release(&mut self, hold: Hold) -> usize {
        self.input.held = hold.outer;
        self.pos_of(hold.start)
    }

    /// Goes back to the held value and returns its position.
    #[inline]
    pub(crate) fn rewind(&mut self, hold: &Hold) -> usize {
        self.leave_to(hold.depth);
        self.stack.top.expect = hold.expect;
        // What is read next may take the same `"null"` for a string.
        self.context.quoted_null = u64::MAX;
        self.pos_of(hold.start)
    }

    /// Forgets the containers that are deeper than `depth`.
    #[inline]
    pub(crate) fn leave_to(&mut self, depth: usize) {
        self.stack.truncate(depth);
        self.names.close_to(depth);
    }

    /// As [`skip`](Self::skip), for a value that will be read again. It remembers where objects
    /// end, or nested objects would each be skipped once for every level above them.
    pub(crate) fn skip_ahead(&mut self, pos: usize) -> Result<usize> {
        if !matches!(self.byte(pos), b'{' | b'[') {
            return self.skip(pos);
        }
        let mut memo = self.memo.take().unwrap_or_default();
        if self.input.held >= memo.covered {
            memo.ends.clear();
        }
        let end = self.walk(pos, &mut *memo)?;
        memo.covered = memo.covered.max(self.offset_of(end));
        self.memo = Some(memo);
        Ok(end)
    }

    /// Starts trying the variants of the enum `identity` on the value at `pos`. Also returns the
    /// only variant worth trying, if an enclosing attempt has been here before.
    pub(crate) fn begin_attempts(
        &mut self,
        pos: usize,
        identity: usize,
    ) -> (Attempts, Option<usize>) {
        let key = (self.offset_of(pos), identity);
        if self.attempt_count == 0 && self.pass == Pass::Hasty {
            self.pass = Pass::First;
        }
        self.attempt_count += 1;
        let verdict = self
            .memo
            .as_ref()
            .and_then(|memo| memo.verdicts.get(&key).copied());
        let attempts = Attempts {
            hold: self.hold(pos),
            outer_depth: self.attempt_depth.replace(self.stack.depth()),
            outer_value: core::mem::replace(&mut self.attempted, key.0),
            key,
        };
        (attempts, verdict)
    }

    /// Whether the value at `pos` is being tried so deep among untagged enums that reading it
    /// again would multiply the work.
    #[inline]
    pub(crate) fn is_deep_in_attempts(&self, pos: usize) -> bool {
        self.attempt_count > 2 && self.attempted == self.offset_of(pos) && self.pass != Pass::Second
    }

    /// Whether the attempts that have just ended were the outermost, and may have missed the
    /// fault that lies furthest in.
    pub(crate) fn needs_second_pass(&self) -> bool {
        self.attempt_count == 0 && self.pass == Pass::Hasty
    }

    /// Runs `read` with no look ahead, on a budget of its own. Also returns whether that sufficed.
    pub(crate) fn second_pass<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let memo = self.memo.get_or_insert_default();
        let first = (core::mem::take(&mut memo.wasted), memo.stretch);
        self.pass = Pass::Second;
        let outcome = read(self);
        let memo = self.memo.get_or_insert_default();
        (memo.wasted, memo.stretch) = first;
        let pass = core::mem::replace(&mut self.pass, Pass::First);
        (outcome, pass == Pass::Second)
    }

    /// Whether another variant may be tried.
    #[inline]
    pub(crate) fn may_retry(&self) -> bool {
        self.pass != Pass::Spent
    }

    /// Charges a failed attempt to the work budget, and returns the value's position.
    pub(crate) fn retry(&mut self, attempts: &Attempts) -> Result<usize> {
        let (start, reached) = (attempts.hold.start, self.token_end);
        let pos = self.rewind(&attempts.hold);
        let cost = reached.saturating_sub(start + FREE_BYTES_PER_ATTEMPT);
        if core::mem::take(&mut self.previewed) {
            if self.pass == Pass::First {
                self.pass = Pass::Hasty;
            }
            return Ok(pos);
        }
        if cost == 0 {
            return Ok(pos);
        }
        let memo = self.memo.get_or_insert_default();
        let (first, last) = if memo.wasted == 0 {
            (start, reached)
        } else {
            memo.stretch
        };
        memo.stretch = (first.min(start), last.max(reached));
        memo.wasted += cost;
        let factor = self.options.get_max_retry_factor();
        let earned = (memo.stretch.1 - memo.stretch.0).saturating_mul(factor as u64);
        if matches!(self.pass, Pass::Second | Pass::Spent) {
            if memo.wasted > earned.saturating_add(FREE_SECOND_PASS_BYTES) {
                self.pass = Pass::Spent;
            }
            return Ok(pos);
        }
        if memo.wasted <= earned.saturating_add(FREE_RETRY_BYTES) {
            return Ok(pos);
        }
        let message = alloc::format!(
            "trying the variants of untagged enums takes more work than `max_retry_factor` \
             allows, which is {factor} times the input"
        );
        Err(self.stop(
            Error::new(ErrorKind::TooManyRetries, message),
            start,
            self.depth(),
        ))
    }

    /// Ends the attempts, noting the variant that fitted or got furthest, and returns the
    /// value's position.
    pub(crate) fn end_attempts(&mut self, attempts: Attempts, variant: usize) -> usize {
        (self.attempt_depth, self.attempted) = (attempts.outer_depth, attempts.outer_value);
        self.attempt_count -= 1;
        let pos = self.release(attempts.hold);
        if self.attempt_depth.is_none() {
            if let Some(memo) = &mut self.memo {
                memo.verdicts.clear();
            }
        } else if matches!(self.byte(pos), b'{' | b'[') {
            let memo = self.memo.get_or_insert_default();
            memo.verdicts.insert(attempts.key, variant);
        }
        pos
    }

    /// Fails with the error of an attempt that has ended, before the value at `pos`.
    #[cold]
    pub(crate) fn adopt(&mut self, mut error: Error, pos: usize) -> Error {
        let outermost = self.attempt_depth.map_or(0, |depth| depth + 1);
        let outer = self
            .stack
            .pointer(outermost..=self.depth(), self.input.window());
        if let Some(position) = error.position_mut() {
            position.pointer.prepend(&outer);
        }
        if self.attempt_depth.is_none() {
            self.add_line_column(&mut error);
        }
        self.abandon(error, pos)
    }
}
