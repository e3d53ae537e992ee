//! Gets more input when a scanner runs out, and skips whitespace across refills.

use super::Decoder;
use super::input::Stop;
use crate::error::Result;
use crate::options::switches::ALLOW_COMMENTS;
use crate::wire::simd::{self, WIDTH};
use crate::wire::{self, Onset, number, onset, string};

/// Whether `lane` is the first of `lanes`. Comparing a count instead would let the compiler use that
/// in the place of `lane`, and wait for it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn is_first_at(lanes: u32, lane: usize) -> bool {
    lanes.wrapping_shl(!lane as u32) == 1 << 31
}

impl Decoder<'_> {
    /// Makes more bytes visible, keeping those from `pos` on, which it moves with the window.
    /// Returns false if there are none.
    #[cold]
    #[cfg_attr(not(feature = "std"), allow(unused_variables))]
    pub(super) fn refill(&mut self, pos: &mut usize) -> bool {
        #[cfg(feature = "std")]
        if self.input.stop().is_none() {
            let spent = self.input.spent(*pos);
            let before = self.bytes().len().saturating_sub(spent);
            if spent > 0 {
                self.remember_before(spent);
            }
            crate::text::unwind::Poison::poisoned_by_panic(self, |dec| dec.input.read(spent));
            *pos -= spent;
            return self.bytes().len() > before;
        }
        false
    }

    /// Keeps what errors may still need from the first `spent` bytes.
    pub(super) fn remember_before(&mut self, spent: usize) {
        let window = self.input.window();
        let end = window.base + spent as u64;
        self.stack.save_names(window.before(spent));

        let starts = || (1..=self.stack.depth()).map(|depth| self.stack.level(depth).start);
        let gone = starts().take_while(|&start| start < window.base).count();
        self.anchors.truncate(gone);
        for start in starts().skip(gone).take_while(|&start| start < end) {
            let line_column = self.lines.locate(start, window);
            self.anchors.extend(line_column.map(|at| (start, at)));
        }
        self.lines.forget_before(end, window);
    }

    /// The position of the next byte that is not whitespace or an allowed comment; running out of
    /// input is an error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn token(&mut self, pos: usize) -> Result<usize> {
        match onset(self.byte(pos)) {
            Onset::Gap => self.token_after_gap(pos),
            _ => Ok(pos),
        }
    }

    #[inline(never)]
    pub(super) fn token_after_gap(&mut self, pos: usize) -> Result<usize> {
        let next = self.past_gap(pos, self.depth());
        match onset(self.byte(next)) {
            Onset::Gap => self.distant_token(pos),
            _ => Ok(next),
        }
    }

    /// Goes past the whitespace before an item at `depth`, and may leave the window. A gap is mostly
    /// as long as the last one there. What follows need not wait while that is checked.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn past_gap(&mut self, pos: usize, depth: usize) -> usize {
        let level = depth % self.gaps.len();
        let len = usize::from(self.gaps[level]) % (2 * WIDTH);
        if let Some(ahead @ [b'\n', ..]) = self.ahead(pos) {
            let spaces =
                |half: usize| simd::occurrences(&ahead.as_chunks().0[half], b' ') << (half * WIDTH);
            if is_first_at(!(spaces(0) | spaces(1) | 1), len) {
                return pos + len;
            }
        }
        self.past_other_gap(pos, level, len)
    }

    /// The gap is not a line feed and spaces, or does not have the `len` of the last at its `level`.
    #[inline(never)]
    fn past_other_gap(&mut self, pos: usize, level: usize, len: usize) -> usize {
        if let Some(ahead) = self.ahead(pos) {
            let halves = ahead.as_chunks().0;
            let mut others = simd::non_whitespace(&halves[0]);
            if len >= WIDTH {
                others |= simd::non_whitespace(&halves[1]) << WIDTH;
            }
            if is_first_at(others, len) {
                return pos + len;
            }
        }
        let end = wire::skip_whitespace(self.bytes(), pos);
        self.gaps[level % self.gaps.len()] = (end - pos) as u8;
        end
    }

    /// As [`token`](Self::token), beyond a comment or the end of the window.
    #[cold]
    #[inline(never)]
    pub(super) fn distant_token(&mut self, mut pos: usize) -> Result<usize> {
        match self.find_token(&mut pos)? {
            true => Ok(pos),
            false => Err(self.truncated()),
        }
    }

    /// Moves `pos` past whitespace and allowed comments, and returns whether a byte is there.
    pub(super) fn find_token(&mut self, pos: &mut usize) -> Result<bool> {
        if self.options.has(ALLOW_COMMENTS) {
            return self.find_token_among_comments(pos);
        }
        loop {
            *pos = wire::skip_whitespace(self.bytes(), *pos);
            if *pos < self.bytes().len() {
                return Ok(true);
            }
            if !self.refill(pos) {
                return Ok(false);
            }
        }
    }

    /// Whether the input has ended, rather than failed or reached the size limit.
    pub(super) fn is_at_end(&self) -> bool {
        matches!(self.input.stop(), Some(Stop::End))
    }

    /// Where the input has run out, fails unless it has ended.
    pub(super) fn require_end(&mut self) -> Result<()> {
        match self.is_at_end() {
            true => Ok(()),
            false => Err(self.truncated()),
        }
    }

    /// Reads on until the string or number at `pos` can be judged, and returns whether anything
    /// arrived. The token is scanned again only when it is whole or has doubled, so that the
    /// work is linear however little each read brings, and an early fault is still found soon.
    #[cold]
    pub(super) fn extend_token(&mut self, pos: &mut usize) -> bool {
        let had = self.bytes().len().saturating_sub(*pos);
        let is_string = self.byte(*pos) == b'"';
        let (mut searched, mut grew) = (1, false);
        while self.refill(pos) {
            grew = true;
            let token = &self.bytes()[*pos..];
            let open_ended = if is_string {
                string::find_end(token, searched).err()
            } else {
                let mut rest = token[searched..].iter().copied();
                rest.all(number::is_number_byte).then_some(token.len())
            };
            match open_ended {
                Some(resume) if token.len() < 2 * had => searched = resume,
                _ => break,
            }
        }
        grew
    }
}
