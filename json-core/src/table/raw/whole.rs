//! Hands a top-level value to code that is not generic. A closure would do that safely, but costs
//! a dozen more functions for each type, which is a fifth of a debug build.

use core::marker::PhantomData;
use core::mem::{self, MaybeUninit};

use super::memory::{Dropper, Owner, dropper};
use super::read_ops::{Step, erase_step};
use crate::error::Result;
use crate::options::Options;
use crate::text::decoder::ReadValue;
use crate::text::{Decoder, Encoder};
use crate::typed::adapter::Plain;
use crate::typed::slot::write;
use crate::typed::target::read_into;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

type WriteStep = unsafe fn(&mut Encoder<'_>, usize, *const u8) -> Result<usize>;

/// A value to write.
#[derive(Clone, Copy)]
pub(crate) struct Source<'v> {
    value: *const u8,
    write: WriteStep,
    borrow: PhantomData<&'v ()>,
}

// These two are not inline and share a module, so that a type's two tables are compiled together
// and hold each name once.
fn read_step<'de, T: JsonUnmarshal<'de>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    out: &mut MaybeUninit<T>,
) -> Result<usize> {
    read_into::<T, Plain>(dec, pos, out)
}

fn write_step<T: JsonMarshal + ?Sized>(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: &&T,
) -> Result<usize> {
    write::<T, Plain>(enc, pos, value)
}

impl<'v> Source<'v> {
    #[inline(always)]
    pub(crate) fn new<T: JsonMarshal + ?Sized>(value: &'v &T) -> Self {
        type Typed<T> = fn(&mut Encoder<'_>, usize, &&T) -> Result<usize>;
        Self {
            value: &raw const *value as *const u8,
            // SAFETY: a reference to a reference is passed as a pointer is.
            write: unsafe { mem::transmute::<Typed<T>, WriteStep>(write_step::<T>) },
            borrow: PhantomData,
        }
    }

    #[inline]
    pub(crate) fn write(self, enc: &mut Encoder<'_>, pos: usize) -> Result<usize> {
        // SAFETY: the function was chosen for the value, which is still borrowed.
        unsafe { (self.write)(enc, pos, self.value) }
    }
}

/// Input that is exactly one value.
pub(crate) enum Whole<'de> {
    Slice(&'de [u8]),
    #[cfg(feature = "std")]
    Reader(&'de mut dyn std::io::Read),
}

impl<'de> Whole<'de> {
    pub(crate) fn read(self, options: &Options, step: ReadValue<'_, 'de>) -> Result<()> {
        options.check_unmarshalers()?;
        match self {
            Self::Slice(input) => Decoder::from_slice(input, options).only_value(step),
            #[cfg(feature = "std")]
            Self::Reader(reader) => Decoder::from_reader(reader, options).only_value(step),
        }
    }

    /// Initialises `out` if it succeeds.
    ///
    /// # Safety
    /// `step` is for `'de` and initialises `out` if it succeeds, and `drop` drops what it puts there.
    unsafe fn read_fresh(
        self,
        options: &Options,
        step: Step,
        out: *mut u8,
        drop: Dropper,
    ) -> Result<()> {
        // What follows the value may still be an error.
        let mut owner = None;
        self.read(options, &mut |dec, pos| {
            // SAFETY: the caller's promise; and this is run only once.
            unsafe {
                let end = step(dec, pos, out)?;
                owner = Some(Owner::new(out, drop));
                Ok(end)
            }
        })?;
        mem::forget(owner);
        Ok(())
    }
}

#[inline]
pub(crate) fn read_whole<'de, T: JsonUnmarshal<'de>>(
    options: &Options,
    input: Whole<'de>,
) -> Result<T> {
    let mut out = MaybeUninit::<T>::uninit();
    // SAFETY: the functions are those of `T`, and success initialises the value.
    unsafe {
        match input.read_fresh(
            options,
            const { erase_step(read_step::<T>) },
            &raw mut out as *mut u8,
            const { dropper::<T>() },
        ) {
            Ok(()) => Ok(out.assume_init()),
            Err(error) => Err(error),
        }
    }
}
