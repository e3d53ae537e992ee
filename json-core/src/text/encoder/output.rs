//! The bytes that an encoder writes: the caller's `Vec`, or a buffer in front of a writer.

use alloc::string::String;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::io;

use super::Encoder;
use super::margin::LINE;
use crate::error::Result;
use crate::options::Options;
use crate::options::switches::{
    MULTILINE, OMIT_ZERO_STRUCT_FIELDS, SCALAR_MARSHALER, SPACE_AFTER_COLON, SPACED,
    STRINGIFY_NUMBERS,
};
use crate::text::grammar::Window;

/// The most that a write of fixed size takes: a name and a short string.
pub(super) const SMALL_ROOM: usize = 104;
pub(crate) type Room = [u8; SMALL_ROOM];

/// With none of these on, or just those of [`INDENTED`], a member is only its name and its value.
pub(super) const LAYOUT_SWITCHES: u64 =
    SPACED | STRINGIFY_NUMBERS | OMIT_ZERO_STRUCT_FIELDS | SCALAR_MARSHALER;
const INDENTED: u64 = MULTILINE | SPACE_AFTER_COLON;

pub(super) enum Home<'a> {
    Vec(&'a mut Vec<u8>),
    #[cfg(feature = "std")]
    Writer(&'a mut dyn io::Write, Vec<u8>),
}

/// Spare capacity is zeroed a little ahead of the cursor, so every write is to an ordinary slice
/// and one bounds check serves as the check for room.
///
/// There is no `Drop`: the borrow of the `Vec` ends with the encoder's last use.
pub(super) struct Output<'a> {
    /// The start of the `Vec`, kept so that the hot path need not ask where that is.
    data: *mut u8,
    /// How many bytes are initialised: at least the `Vec`'s length, at most its capacity.
    ready: usize,
    /// Any position below this has [`SMALL_ROOM`] ready bytes from it on.
    roomy: usize,
    /// Below these, that holds too, nothing is due to the writer, and the layout is that one. An
    /// indented member has room for its [`LINE`] as well.
    compact_until: usize,
    indented_until: usize,
    /// The [`LAYOUT_SWITCHES`] that are on.
    layout: u64,
    /// The stream offset of the first byte; it wraps below zero when the `Vec` was not empty.
    pub(super) base: u64,
    /// From this length on, the buffer is handed to the writer before the next comma.
    pub(super) flush_at: usize,
    /// The `Vec`'s capacity is still the one that the caller chose, which may be just enough.
    is_callers_size: bool,
    home: Home<'a>,
}

impl<'a> Output<'a> {
    const LEAST_STEP: usize = 512;
    const LARGEST_STEP: usize = 8 << 10;
    const LARGE: usize = 1 << 20;

    #[inline]
    pub(super) fn new(mut home: Home<'a>, options: &Options) -> Self {
        let (vec, flush_at) = match &mut home {
            Home::Vec(vec) => (&mut **vec, usize::MAX),
            #[cfg(feature = "std")]
            Home::Writer(_, buffer) => (buffer, 32 << 10),
        };
        Self {
            data: vec.as_mut_ptr(),
            ready: vec.len(),
            roomy: 0,
            compact_until: 0,
            indented_until: 0,
            layout: options.flags & LAYOUT_SWITCHES,
            base: (vec.len() as u64).wrapping_neg(),
            flush_at,
            is_callers_size: true,
            home,
        }
    }

    #[inline]
    fn vec(&mut self) -> &mut Vec<u8> {
        match &mut self.home {
            Home::Vec(vec) => vec,
            #[cfg(feature = "std")]
            Home::Writer(_, buffer) => buffer,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn bytes(&self) -> &[u8] {
        // SAFETY: `data` is the start of the `Vec`, whose first `ready` bytes are initialised.
        unsafe { core::slice::from_raw_parts(self.data, self.ready) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: as in `bytes`; and `self` holds the `Vec` exclusively.
        unsafe { core::slice::from_raw_parts_mut(self.data, self.ready) }
    }

    pub(super) fn window(&self) -> Window<'_> {
        Window {
            bytes: self.bytes(),
            base: self.base,
        }
    }

    /// Takes note of a change to the options.
    #[inline]
    pub(super) fn follow(&mut self, options: &Options) {
        self.layout = options.flags & LAYOUT_SWITCHES;
        self.set_limits();
    }

    #[inline]
    fn set_limits(&mut self) {
        let limit = self.roomy.min(self.flush_at);
        (self.compact_until, self.indented_until) = match self.layout {
            0 => (limit, 0),
            INDENTED => (0, limit.saturating_sub(LINE)),
            _ => (0, 0),
        };
    }

    #[inline]
    pub(super) fn replace_flush_at(&mut self, flush_at: usize) -> usize {
        let old = core::mem::replace(&mut self.flush_at, flush_at);
        self.set_limits();
        old
    }

    /// The `N` bytes at `pos`, if that is below `limit`, which leaves so many ready.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn room_below<const N: usize>(&mut self, pos: usize, limit: usize) -> Option<&mut [u8; N]> {
        debug_assert!(limit == 0 || limit + N <= self.ready);
        // SAFETY: as in `bytes_mut`; the three callers pair `N` with its limit.
        (pos < limit).then(|| unsafe { &mut *self.data.add(pos).cast() })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn ready_room<const N: usize>(&mut self, pos: usize) -> Option<&mut [u8; N]> {
        const { assert!(N <= SMALL_ROOM) };
        self.room_below(pos, self.roomy)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn compact_room(&mut self, pos: usize) -> Option<&mut Room> {
        self.room_below(pos, self.compact_until)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn indented_room(&mut self, pos: usize) -> Option<&mut [u8; LINE + SMALL_ROOM]> {
        self.room_below(pos, self.indented_until)
    }

    /// The `len` bytes at `pos`, to be overwritten.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn room(&mut self, pos: usize, len: usize) -> &mut [u8] {
        match pos.checked_add(len).filter(|&end| end <= self.ready) {
            Some(end) => &mut self.bytes_mut()[pos..end],
            None => &mut self.grown(pos, len)[..len],
        }
    }

    /// Readies some of the spare capacity, so that a short value never has to grow the buffer.
    #[inline]
    pub(super) fn prepare(&mut self) {
        self.raise_ready(self.len() + Self::LEAST_STEP);
    }

    /// The ready bytes from `pos` on, once there are at least `len`.
    #[cold]
    #[inline(never)]
    pub(super) fn grown(&mut self, pos: usize, len: usize) -> &mut [u8] {
        let mut needed = pos.saturating_add(len);
        if !self.is_callers_size {
            needed = needed.saturating_add(SMALL_ROOM);
        }
        let (len, ready) = (self.len(), self.ready);
        if needed > self.vec().capacity() {
            self.set_len(ready);
            let vec = self.vec();
            // A large buffer takes four steps to double: one would waste much of it, and sooner
            // take it past the size that allocators keep for reuse.
            let growth = match vec.capacity() {
                small @ ..Self::LARGE => small,
                large => 1 << (large.ilog2() - 2),
            };
            let capacity = needed.max(vec.capacity() + growth.max(Self::LEAST_STEP));
            vec.reserve_exact(capacity - ready);
            (self.data, self.is_callers_size) = (vec.as_mut_ptr(), false);
            self.set_len(len);
        }
        let written = self.base.wrapping_add(ready as u64);
        let step = written.clamp(Self::LEAST_STEP as u64, Self::LARGEST_STEP as u64) as usize;
        self.raise_ready(needed.max(ready + step));
        &mut self.bytes_mut()[pos..]
    }

    /// Raises `ready` to `target`, or as far as the capacity allows.
    #[inline]
    fn raise_ready(&mut self, target: usize) {
        let (ready, target) = (self.ready, target.min(self.vec().capacity()));
        if target > ready {
            // SAFETY: `ready < target <= capacity`, and `data` is the start of the allocation.
            unsafe { self.data.add(ready).write_bytes(0, target - ready) };
            self.ready = target;
        }
        self.roomy = self.ready.saturating_sub(SMALL_ROOM);
        self.set_limits();
    }

    /// The cursor, between steps that do not pass it by value.
    #[inline]
    pub(super) fn len(&self) -> usize {
        match &self.home {
            Home::Vec(vec) => vec.len(),
            #[cfg(feature = "std")]
            Home::Writer(_, buffer) => buffer.len(),
        }
    }

    /// Moves the cursor, at most to the end of what is ready.
    #[inline]
    pub(super) fn set_len(&mut self, len: usize) {
        let len = len.min(self.ready);
        // SAFETY: the first `ready` bytes are initialised and within the capacity.
        unsafe { self.vec().set_len(len) };
    }

    /// Takes a writer's buffer away, emptied.
    #[cfg(feature = "std")]
    pub(super) fn take_buffer(&mut self) -> Vec<u8> {
        let Home::Writer(_, buffer) = &mut self.home else {
            return Vec::new();
        };
        buffer.clear();
        let taken = core::mem::take(buffer);
        (self.data, self.ready, self.roomy) = (buffer.as_mut_ptr(), 0, 0);
        self.set_limits();
        taken
    }

    #[inline]
    pub(super) fn has_writer(&self) -> bool {
        !matches!(self.home, Home::Vec(_))
    }

    /// Hands all up to the cursor to the writer.
    #[cfg(feature = "std")]
    pub(super) fn drain(&mut self) -> io::Result<()> {
        let Home::Writer(writer, buffer) = &mut self.home else {
            return Ok(());
        };
        let mut rest = &buffer[..];
        while !rest.is_empty() {
            match writer.write(rest) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => {
                    let lie = || io::Error::other("the writer claims more bytes than it was given");
                    rest = rest.get(count..).ok_or_else(lie)?;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        self.base += buffer.len() as u64;
        buffer.clear();
        Ok(())
    }

    #[cfg(feature = "std")]
    pub(super) fn flush_writer(&mut self) -> io::Result<()> {
        let Home::Writer(writer, _) = &mut self.home else {
            return Ok(());
        };
        loop {
            match writer.flush() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
        }
    }
}

impl Options {
    /// Runs `write` as the one value of an encoder over the empty `buffer`.
    #[inline]
    pub(crate) fn write_string(
        &self,
        mut buffer: Vec<u8>,
        write: impl FnOnce(&mut Encoder<'_>, usize) -> Result<usize>,
    ) -> Result<String> {
        debug_assert!(buffer.is_empty());
        Encoder::from_vec(&mut buffer, self).only_value(write)?;
        debug_assert!(core::str::from_utf8(&buffer).is_ok());
        // SAFETY: an encoder writes ASCII and whole `str`s, and takes back only whole tokens.
        Ok(unsafe { String::from_utf8_unchecked(buffer) })
    }
}
