//! Turns offsets into lines and columns, counting only when asked or when bytes are dropped.

use alloc::vec::Vec;

use crate::text::grammar::Window;

#[derive(Clone, Copy, Default)]
pub(super) struct Lines {
    /// How far lines have been counted; always inside the window.
    offset: u64,
    newlines: u64,
    line_start: u64,
    /// The start of the line that the window begins in.
    first_line_start: u64,
}

/// The lines and columns of open containers whose brackets have left the window, by offset.
pub(super) type Anchors = Vec<(u64, (u64, u64))>;

impl Lines {
    /// For a window that begins at `offset`, part of the way through a stream.
    pub(super) fn starting_at(offset: u64, newlines: u64, line_start: u64) -> Self {
        Self {
            offset,
            newlines,
            line_start,
            first_line_start: line_start,
        }
    }

    /// Starts the first line after a byte order mark.
    pub(super) fn skip_to(&mut self, offset: u64) {
        (self.offset, self.line_start, self.first_line_start) = (offset, offset, offset);
    }

    pub(super) fn locate(&mut self, offset: u64, window: Window<'_>) -> Option<(u64, u64)> {
        let (from, to) = (window.index_of(self.offset)?, window.index_of(offset)?);
        let between = &window.bytes[from.min(to)..from.max(to)];
        let newlines = memchr::memchr_iter(b'\n', between).count() as u64;
        if newlines > 0 {
            self.newlines = match to > from {
                true => self.newlines + newlines,
                false => self.newlines - newlines,
            };
            let newline = memchr::memrchr(b'\n', &window.bytes[..to]);
            self.line_start =
                newline.map_or(self.first_line_start, |at| window.base + at as u64 + 1);
        }
        self.offset = offset;
        let column = offset.saturating_sub(self.line_start) + 1;
        Some((self.newlines + 1, column))
    }

    /// Counts through `offset`, where the window is about to begin.
    pub(super) fn forget_before(&mut self, offset: u64, window: Window<'_>) {
        self.locate(offset, window);
        self.first_line_start = self.line_start;
    }
}
