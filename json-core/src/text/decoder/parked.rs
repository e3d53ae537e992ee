//! Keeps a decoder between calls without its input, so that one struct can own both.
//!
//! The decoder stays where it is. Moving its state, about 2 KiB, in and out for each item would
//! cost more than reading a small item does.

use alloc::boxed::Box;
use core::panic::{RefUnwindSafe, UnwindSafe};
#[cfg(feature = "std")]
use std::io::{self, Read};

use super::input::{Input, Source};
use super::{Arrived, Decoder};
use crate::options::Options;

/// Between calls, the decoder's input is an empty slice or an `io::Empty`.
pub(crate) struct Parked(Box<Decoder<'static>>);

// SAFETY: only a decoder's input is not `Send`, for its reader and for a pointer into the buffer
// that it owns. A parked decoder's reader, if it has one, is an `io::Empty`.
unsafe impl Send for Parked {}
// SAFETY: nothing can be done with a `&Parked`.
unsafe impl Sync for Parked {}

// A panic that passes through a decoder stops it.
impl UnwindSafe for Parked {}
impl RefUnwindSafe for Parked {}

/// A decoder that has input for `'de`. `park` takes that out again, even after a panic.
struct Resumed<'a, 'de> {
    dec: &'a mut Decoder<'de>,
    park: fn(&mut Decoder<'de>),
}

impl Drop for Resumed<'_, '_> {
    #[inline]
    fn drop(&mut self) {
        (self.park)(self.dec);
    }
}

impl Parked {
    /// A decoder for [`resume_on`](Self::resume_on).
    pub(crate) fn for_pushed_input(options: &Options) -> Self {
        Self(Box::new(Decoder::from_slice(b"", options)))
    }

    /// Runs `work` on the decoder, whose input is `arrived`.
    #[inline]
    pub(crate) fn resume_on<'de, T>(
        &mut self,
        arrived: Arrived<'de, '_>,
        work: impl FnOnce(&mut Decoder<'de>) -> T,
    ) -> T {
        let resumed = self.lend(|dec| dec.input = Input::new(Source::Slice(b"")));
        resumed.dec.input = Input::arrived(arrived);
        work(resumed.dec)
    }

    /// `park` must leave the decoder with input that is `'static`, whatever it finds there.
    #[inline]
    fn lend<'de>(&mut self, park: fn(&mut Decoder<'de>)) -> Resumed<'_, 'de> {
        let dec = core::ptr::from_mut(&mut *self.0).cast::<Decoder<'de>>();
        // SAFETY: the types differ only in a lifetime, which only the input's source has. Both
        // callers drop the result, and so put a `'static` source back, before `'de` can end.
        let dec = unsafe { &mut *dec };
        Resumed { dec, park }
    }
}

#[cfg(feature = "std")]
impl Parked {
    /// A decoder for [`resume`](Self::resume).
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
        let resumed = self.lend(|dec| {
            if !dec.input.set_reader(no_reader()) {
                discard(dec);
            }
        });
        resumed.dec.input.set_reader(reader);
        work(resumed.dec)
    }
}

/// Allocates nothing, since `Empty` has no size.
#[cfg(feature = "std")]
fn no_reader() -> &'static mut io::Empty {
    Box::leak(Box::new(io::empty()))
}

/// An impl has swapped a reader's decoder for one over a slice.
#[cfg(feature = "std")]
#[cold]
fn discard(dec: &mut Decoder<'_>) {
    let mut stopped = Decoder::from_reader(no_reader(), &Options::new());
    stopped.failed = Some(crate::text::grammar::not_one_value());
    // The old decoder is dropped only once it is out, since dropping its options may panic.
    drop(core::mem::replace(dec, stopped));
}
