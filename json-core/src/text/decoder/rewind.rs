//! Reads ahead and comes back, in linear time.

use alloc::vec::Vec;

use super::{Decoder, Sink};
use crate::error::Result;
use crate::text::grammar::{Container, Expect, Level};

/// Shorter objects are cheaper to skip again than to remember.
const SHORTEST_REMEMBERED: u64 = 64;

/// Where the objects end that have been skipped and will be read again.
#[derive(Default)]
pub(super) struct Ends {
    /// The start and end offsets of validated objects, ascending by start.
    ranges: Vec<(u64, u64)>,
    /// The indices in `ranges` of the objects still being skipped.
    open: Vec<usize>,
    /// The stream offset up to which `ranges` is complete.
    covered: u64,
}

/// The state of a decoder before a value.
pub(crate) struct Mark {
    pub(super) start: u64,
    pub(super) depth: usize,
    expect: Expect,
    flags: u64,
    pub(super) resumes: bool,
    /// The stream offset from which the input was held.
    held: u64,
}

/// The value of a member, in an object that may have been left since.
pub(crate) struct MemberMark(Level, u64);

impl Sink<'_> for Ends {
    #[inline]
    fn try_whole(&mut self, dec: &mut Decoder<'_>, pos: usize) -> Option<usize> {
        let start = Some(dec.offset_of(pos))
            .filter(|&start| start < self.covered && dec.byte(pos) == b'{')?;
        let found = self.ranges.binary_search_by_key(&start, |range| range.0);
        Some(dec.pos_of(self.ranges[found.ok()?].1))
    }

    #[inline]
    fn open(&mut self, _: &mut Decoder<'_>, container: Container, start: u64) -> Result<()> {
        if container == Container::Object && start >= self.covered {
            self.open.push(self.ranges.len());
            self.ranges.push((start, 0));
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
            self.ranges[index].1 = end;
            if end - self.ranges[index].0 < SHORTEST_REMEMBERED {
                self.ranges.truncate(index);
            }
        }
        Ok(())
    }
}

impl Decoder<'_> {
    #[inline]
    pub(crate) fn mark_value(&self, pos: usize) -> Mark {
        Mark {
            start: self.offset_of(pos),
            depth: self.depth(),
            expect: self.stack.top.expect,
            flags: self.options.flags,
            resumes: self.resumes,
            held: self.input.held,
        }
    }

    /// Goes back to a value that is still in the window, and returns its position.
    #[inline]
    pub(crate) fn rewind(&mut self, mark: &Mark) -> usize {
        self.stack.rewind_to(mark.depth);
        self.names.close_to(mark.depth);
        (self.stack.top.expect, self.options.flags) = (mark.expect, mark.flags);
        // What is read next may take the same `"null"` for a string.
        (self.resumes, self.context.quoted_null) = (mark.resumes, u64::MAX);
        self.pos_of(mark.start)
    }

    /// Keeps the input from the value at `pos` on in memory, until [`release`](Self::release).
    #[inline]
    pub(crate) fn hold(&mut self, pos: usize) -> Mark {
        let mark = self.mark_value(pos);
        self.input.held = mark.held.min(mark.start);
        mark
    }

    /// Returns where the held value now starts.
    #[inline]
    pub(crate) fn release(&mut self, mark: Mark) -> usize {
        self.input.held = mark.held;
        self.pos_of(mark.start)
    }

    /// Runs `look` and comes back to the value at `pos`. Also returns where that now starts.
    #[inline]
    pub(crate) fn look_ahead<T>(
        &mut self,
        pos: usize,
        look: impl FnOnce(&mut Self) -> T,
    ) -> (T, usize) {
        let hold = self.hold(pos);
        let found = look(self);
        self.rewind(&hold);
        (found, self.release(hold))
    }

    /// Notes the current member, whose value is at `pos`, while its object is held.
    pub(crate) fn mark_member(&self, pos: usize) -> MemberMark {
        MemberMark(self.stack.top, self.offset_of(pos))
    }

    /// Goes back into an object that has just been left, and returns the position of the value.
    pub(crate) fn reenter_member(&mut self, MemberMark(level, offset): MemberMark) -> usize {
        self.stack.push(level.container, level.expect, level.start);
        self.stack.top.mark = level.mark;
        self.pos_of(offset)
    }

    /// As [`skip`](Self::skip), for a value that will be read again. It remembers where objects
    /// end, or nested objects would each be skipped once for every level above them.
    pub(crate) fn skip_ahead(&mut self, pos: usize) -> Result<usize> {
        if !matches!(self.byte(pos), b'{' | b'[') {
            return self.skip(pos);
        }
        let mut ends = self.ends.take().unwrap_or_default();
        if self.input.held >= ends.covered {
            ends.ranges.clear();
        }
        let end = self.read_to_sink(pos, &mut *ends)?;
        ends.covered = ends.covered.max(self.offset_of(end));
        self.ends = Some(ends);
        Ok(end)
    }
}
