//! The bytes that a decoder can see: a whole slice, or a moving window on a reader.

use alloc::vec::Vec;
use core::ptr::NonNull;
#[cfg(feature = "std")]
use std::io;

use super::short::AHEAD;
use super::{Arrived, Decoder};
use crate::error::Error;
use crate::text::grammar::Window;

/// Why no more bytes can be seen.
pub(super) enum Stop {
    End,
    Limit,
    Io(Error),
}

pub(super) enum Source<'de> {
    Slice(&'de [u8]),
    /// What has arrived of a stream. It may move between calls, so nothing keeps a place in it.
    Arrived(&'de [u8]),
    /// The beginning of a document, and a copy of it that goes on with what closes it.
    Completed(&'de [u8], Vec<u8>),
    /// A copy of one object with members blanked out, and that object if it lies in a slice.
    Masked(Option<&'de [u8]>, Vec<u8>),
    #[cfg(feature = "std")]
    Reader(&'de mut dyn io::Read, Vec<u8>),
}

/// The size limit is enforced by hiding the bytes beyond it, so scanners need no check of their
/// own: they run out of input, and the refill finds out why.
pub(super) struct Input<'de> {
    /// The start of the slice or the buffer, kept so that the hot path need not ask which it is.
    data: NonNull<u8>,
    /// At most `filled`, which is at most the length of the slice or buffer.
    visible: usize,
    filled: usize,
    /// Each position below this has [`AHEAD`] visible bytes from it on.
    roomy: usize,
    /// How many bytes past `filled` [`ahead`](Decoder::ahead) may show. The first is a line break.
    slack: usize,
    /// The stream offset of the first byte.
    pub(super) base: u64,
    /// The stream offset of the first hidden byte.
    limit: u64,
    /// The stream offset from which bytes must be kept.
    pub(super) held: u64,
    /// Set once the reader has ended or failed.
    stopped: Option<Stop>,
    source: Source<'de>,
}

impl<'de> Input<'de> {
    #[inline]
    pub(super) fn new(source: Source<'de>) -> Self {
        let (data, filled, stopped) = match &source {
            Source::Slice(bytes) | Source::Arrived(bytes) => {
                (NonNull::from(*bytes).cast(), bytes.len(), Some(Stop::End))
            }
            Source::Completed(_, copy) | Source::Masked(_, copy) => {
                (NonNull::from(&copy[..]).cast(), copy.len(), Some(Stop::End))
            }
            #[cfg(feature = "std")]
            Source::Reader(..) => (NonNull::dangling(), 0, None),
        };
        Self {
            data,
            visible: filled,
            roomy: filled.saturating_sub(AHEAD - 1),
            slack: 0,
            filled,
            base: 0,
            limit: u64::MAX,
            held: u64::MAX,
            stopped,
            source,
        }
    }

    #[inline]
    pub(super) fn arrived(arrived: Arrived<'de, '_>) -> Self {
        let stopped = match arrived.io_error {
            Some(error) => Some(Stop::Io(error.clone())),
            None => arrived.is_last.then_some(Stop::End),
        };
        let mut input = Self::new(Source::Arrived(arrived.bytes));
        (input.base, input.stopped) = (arrived.base, stopped);
        input
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn bytes(&self) -> &[u8] {
        // SAFETY: `data` points into `source`, which has at least `visible` bytes. Whatever
        // changes the buffer takes `&mut self` and sets both again.
        unsafe { core::slice::from_raw_parts(self.data.as_ptr(), self.visible) }
    }

    #[inline]
    fn see(&mut self, visible: usize) {
        let is_whole = visible == self.filled;
        let slack = if is_whole { self.slack } else { 0 };
        (self.visible, self.roomy) = (visible, (visible + slack).saturating_sub(AHEAD - 1));
    }

    /// Every byte in memory, hidden or not.
    pub(super) fn window(&self) -> Window<'_> {
        Window {
            bytes: match &self.source {
                Source::Slice(bytes) | Source::Arrived(bytes) => bytes,
                Source::Completed(_, copy) | Source::Masked(_, copy) => copy,
                #[cfg(feature = "std")]
                Source::Reader(_, buffer) => &buffer[..self.filled],
            },
            base: self.base,
        }
    }

    /// The input, if it is a slice, less any closers that have been added.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn slice(&self) -> Option<&'de [u8]> {
        match self.source {
            Source::Slice(bytes) | Source::Completed(bytes, _) => Some(bytes),
            Source::Masked(original, _) => original,
            _ => None,
        }
    }

    /// This range of the window, if the input is a slice that has the same bytes there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn borrow(&self, range: core::ops::Range<usize>) -> Option<&'de [u8]> {
        let original = self.slice()?.get(range.clone())?;
        (!self.is_masked() || self.bytes().get(range) == Some(original)).then_some(original)
    }

    /// Input that is a copy of this range of the window, in its place.
    pub(super) fn masked(&self, range: core::ops::Range<usize>) -> Self {
        let copy = self.bytes()[range.clone()].into();
        let within = |slice: &'de [u8]| slice.get(range.start..range.end.min(slice.len()));
        Self {
            base: self.base + range.start as u64,
            held: self.held,
            ..Self::new(Source::Masked(self.slice().and_then(within), copy))
        }
    }

    pub(super) fn is_masked(&self) -> bool {
        matches!(self.source, Source::Masked(..))
    }

    /// Has `change` change the bytes, if they are such a copy.
    pub(super) fn masked_mut<T>(&mut self, change: impl FnOnce(&mut [u8]) -> T) -> Option<T> {
        let Source::Masked(_, copy) = &mut self.source else {
            return None;
        };
        (self.visible, self.roomy) = (0, 0);
        let outcome = change(copy);
        self.data = NonNull::from(&copy[..]).cast();
        self.set_limit(self.limit);
        Some(outcome)
    }

    /// Hides everything from the stream offset `limit` on.
    #[inline]
    pub(super) fn set_limit(&mut self, limit: u64) {
        self.limit = limit;
        self.see(limit.saturating_sub(self.base).min(self.filled as u64) as usize);
    }

    pub(super) fn stop(&self) -> Option<&Stop> {
        match self.base + self.visible as u64 >= self.limit {
            true => Some(&Stop::Limit),
            false => self.stopped.as_ref(),
        }
    }
}

impl<'de> Decoder<'de> {
    /// The bytes from `pos` on, unless the visible input ends too soon after it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn ahead(&self, pos: usize) -> Option<&[u8; AHEAD]> {
        // SAFETY: as in `Input::bytes`; and `see` sets `roomy` with `visible`.
        (pos < self.input.roomy).then(|| unsafe { self.input.data.add(pos).cast().as_ref() })
    }

    /// Lets the steps for short values see past a slice that is the first line of `lines`. None of
    /// them takes a line break, so the last values of a line are read as quickly as the first.
    #[inline]
    pub(crate) fn see_past_line(&mut self, lines: &'de [u8]) {
        if let Source::Slice(line) = self.input.source
            && line.as_ptr() == lines.as_ptr()
            && matches!(lines.get(line.len()), Some(b'\r' | b'\n'))
        {
            self.input.data = NonNull::from(lines).cast();
            self.input.slack = (lines.len() - line.len()).min(AHEAD - 1);
            self.input.see(self.input.visible);
        }
    }

    /// Lets the next value, which has arrived whole, borrow from the input.
    #[inline]
    pub(crate) fn pin_arrived(&mut self) {
        if let Source::Arrived(bytes) = self.input.source {
            self.input.source = Source::Slice(bytes);
        }
    }
}

#[cfg(feature = "std")]
impl<'de> Input<'de> {
    const FIRST_BUFFER: usize = 4 << 10;
    /// The buffer grows to this size in any long stream, and further only for what must be kept.
    const STEADY_BUFFER: usize = 64 << 10;

    /// Goes on with another reader, and returns false if the input is a slice.
    #[inline]
    pub(super) fn set_reader(&mut self, next: &'de mut dyn io::Read) -> bool {
        let Source::Reader(reader, _) = &mut self.source else {
            return false;
        };
        *reader = next;
        true
    }

    /// A reader's input that starts out in the memory of `buffer`.
    pub(super) fn with_buffer(reader: &'de mut dyn io::Read, mut buffer: Vec<u8>) -> Self {
        buffer.resize(buffer.capacity().min(Self::STEADY_BUFFER), 0);
        Self::new(Source::Reader(reader, buffer))
    }

    pub(super) fn into_buffer(self) -> Vec<u8> {
        match self.source {
            Source::Reader(_, buffer) => buffer,
            _ => Vec::new(),
        }
    }

    /// Lets a reader that has ended or failed be read again.
    pub(super) fn reopen(&mut self) {
        if let Source::Reader(..) = self.source {
            self.stopped = None;
        }
    }

    /// How many leading bytes must go before the next read, given that `pos` is still needed.
    pub(super) fn spent(&self, pos: usize) -> usize {
        match &self.source {
            Source::Reader(_, buffer) if self.filled == buffer.len() => {
                let kept = self.held.saturating_sub(self.base);
                kept.min(pos.min(self.filled) as u64) as usize
            }
            _ => 0,
        }
    }

    /// Drops `spent` bytes and reads once.
    pub(super) fn read(&mut self, spent: usize) {
        let Source::Reader(reader, buffer) = &mut self.source else {
            return;
        };
        // Growing the buffer or reading may panic.
        (self.visible, self.roomy) = (0, 0);
        if self.filled == buffer.len() {
            buffer.copy_within(spent.., 0);
            self.filled -= spent;
            self.base += spent as u64;
            if buffer.len() < Self::STEADY_BUFFER || self.filled > buffer.len() / 2 {
                let needed = self.limit.saturating_sub(self.base);
                let doubled = ((2 * buffer.len()) as u64).min(needed) as usize;
                let len = doubled.max(buffer.len() + Self::FIRST_BUFFER);
                buffer.reserve_exact(len - buffer.len());
                buffer.resize(len, 0);
            }
        }
        self.data = NonNull::new(buffer.as_mut_ptr()).unwrap_or(NonNull::dangling());
        let room = &mut buffer[self.filled..];
        loop {
            match reader.read(room) {
                Ok(0) => self.stopped = Some(Stop::End),
                Ok(count) if count <= room.len() => self.filled += count,
                Ok(_) => {
                    let lie = io::Error::other("the reader claims more bytes than it had room for");
                    self.stopped = Some(Stop::Io(lie.into()));
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => self.stopped = Some(Stop::Io(error.into())),
            }
            break;
        }
        self.set_limit(self.limit);
    }
}
