//! Keeps a decoder between calls without its reader, so that one struct can own both.
//!
//! The decoder stays where it is. Moving its state, about 2 KiB, in and out for each item would
//! cost more than reading a small item does.

use alloc::boxed::Box;
use std::io::{self, Read};

use super::Decoder;
use crate::options::Options;
use crate::text::grammar::not_one_value;

/// Outside [`resume`](Self::resume), the decoder's reader is always that of [`no_reader`].
pub(crate) struct Parked(Box<Decoder<'static>>);

// SAFETY: only a decoder's input is not `Send`, for its reader and for a pointer into the buffer
// that it owns. A parked decoder's reader is an `io::Empty`.
unsafe impl Send for Parked {}
// SAFETY: nothing can be done with a `&Parked`.
unsafe impl Sync for Parked {}

/// Allocates nothing, since `Empty` has no size.
fn no_reader() -> &'static mut io::Empty {
    Box::leak(Box::new(io::empty()))
}

/// Takes the reader out of the decoder again, even after a panic.
struct Resumed<'a, 'de>(&'a mut Decoder<'de>);

impl Drop for Resumed<'_, '_> {
    #[inline]
    fn drop(&mut self) {
        if !self.0.input.set_reader(no_reader()) {
            self.discard();
        }
    }
}

impl Resumed<'_, '_> {
    /// An impl has swapped the decoder for one over a slice.
    #[cold]
    fn discard(&mut self) {
        let mut stopped = Decoder::from_reader(no_reader(), &Options::new());
        stopped.failed = Some(not_one_value());
        // The old decoder is dropped only once it is out, since dropping its options may panic.
        drop(core::mem::replace(self.0, stopped));
    }
}

impl Parked {
    pub(crate) fn new(options: &Options) -> Self {
        Self(Box::new(Decoder::from_reader(no_reader(), options)))
    }

    /// Runs `work` on the decoder, which takes further input from `reader`.
    #[inline]
    pub(crate) fn resume<'de, T>(
        &mut self,
        reader: &'de mut dyn Read,
        work: impl for<'any> FnOnce(&mut Decoder<'any>) -> T,
    ) -> T {
        let dec = core::ptr::from_mut(&mut *self.0).cast::<Decoder<'de>>();
        // SAFETY: the types differ only in a lifetime, which only the input's source has. Whatever
        // source `work` leaves there, `Resumed` puts a `'static` one back before `'de` can end.
        let resumed = Resumed(unsafe { &mut *dec });
        resumed.0.input.set_reader(reader);
        work(resumed.0)
    }
}
