//! Turns offsets into lines and columns, counting only when asked or when bytes are dropped.

use alloc::vec::Vec;

use crate::error::Error;
use crate::pointer::Pointer;
use crate::text::grammar::Window;

/// A place in a stream.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bookmark {
    pub(crate) offset: u64,
    newlines: u64,
    line_start: u64,
}

impl Bookmark {
    /// Moves over the next bytes of the stream.
    pub(crate) fn pass(&mut self, bytes: &[u8]) {
        if let Some(last) = memchr::memrchr(b'\n', bytes) {
            self.newlines += 1 + memchr::memchr_iter(b'\n', &bytes[..last]).count() as u64;
            self.line_start = self.offset + last as u64 + 1;
        }
        self.offset += bytes.len() as u64;
    }

    /// As [`pass`](Self::pass), over `len` bytes of one line, whose line feed is the last if it `ends`.
    #[inline]
    pub(crate) fn pass_line(&mut self, len: usize, ends: bool) {
        self.offset += len as u64;
        if ends {
            (self.newlines, self.line_start) = (self.newlines + 1, self.offset);
        }
    }

    /// The start of a line, after `newlines` others. The first starts after any byte order mark.
    pub(crate) fn at_line(offset: u64, newlines: u64) -> Self {
        Self {
            offset,
            newlines,
            line_start: offset,
        }
    }

    fn line_column(&self) -> (u64, u64) {
        (
            self.newlines + 1,
            self.offset.saturating_sub(self.line_start) + 1,
        )
    }

    /// Gives an error this position.
    pub(crate) fn place(&self, error: Error) -> Error {
        let mut error = error.at(Pointer::new(), self.offset);
        if let Some(position) = error.position_mut() {
            position.line_column = Some(self.line_column());
        }
        error
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Lines {
    /// How far lines have been counted; always inside the window.
    pub(super) counted: Bookmark,
    /// The start of the line that the window begins in.
    first_line_start: u64,
}

/// The lines and columns of open containers whose brackets have left the window, by offset.
pub(super) type Anchors = Vec<(u64, (u64, u64))>;

impl Lines {
    /// For a window that begins part of the way through a stream.
    pub(super) fn starting_at(counted: Bookmark) -> Self {
        Self {
            counted,
            first_line_start: counted.line_start,
        }
    }

    pub(super) fn locate(&mut self, offset: u64, window: Window<'_>) -> Option<(u64, u64)> {
        let counted = &mut self.counted;
        let (from, to) = (window.index_of(counted.offset)?, window.index_of(offset)?);
        if from <= to {
            counted.pass(&window.bytes[from..to]);
        } else if offset < counted.line_start {
            counted.newlines -= memchr::memchr_iter(b'\n', &window.bytes[to..from]).count() as u64;
            let newline = memchr::memrchr(b'\n', &window.bytes[..to]);
            counted.line_start =
                newline.map_or(self.first_line_start, |at| window.base + at as u64 + 1);
        }
        counted.offset = offset;
        Some(counted.line_column())
    }

    /// Counts through `offset`, where the window is about to begin.
    pub(super) fn forget_before(&mut self, offset: u64, window: Window<'_>) {
        self.locate(offset, window);
        self.first_line_start = self.counted.line_start;
    }
}
