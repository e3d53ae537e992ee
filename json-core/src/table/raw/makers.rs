//! The functions that make defaults and variants. Each is given as a closure that captures nothing,
//! and is compiled into the one function that is called, which writes its result in place.

use core::alloc::Layout;
use core::mem::zeroed;

use super::read_ops::{Read, Store};
use crate::table::model::{Enum, Table, Variant};

/// Takes memory for an enum that holds the complete payload of a variant, and that variant's number.
pub(super) type MakeVariant = unsafe fn(*mut u8, usize);

/// Refuses a closure that captures something. Any other has one value, which `zeroed` gives again.
const fn assert_stateless<F>() {
    assert!(size_of::<F>() == 0);
}

/// A function that makes a default, with its type forgotten.
#[derive(Clone, Copy)]
pub struct Maker {
    /// For uninitialised memory.
    pub(super) make: Store,
    pub(super) layout: Layout,
}

impl Maker {
    /// Makes a default, if there is one.
    pub const fn new<T, F: Fn() -> Option<T> + Copy>(_: F) -> Self {
        unsafe fn make<T, F: Fn() -> Option<T> + Copy>(out: *mut u8) -> bool {
            // SAFETY: `new` was given an `F`, and the memory is for a `T`.
            unsafe {
                match zeroed::<F>()() {
                    Some(made) => out.cast::<T>().write(made),
                    None => return false,
                }
            }
            true
        }
        assert_stateless::<F>();
        Self {
            make: make::<T, F>,
            layout: Layout::new::<T>(),
        }
    }
}

/// How a variant is made.
#[derive(Clone, Copy)]
pub enum Build {
    OfPayload(MakeVariant),
    /// It has no fields, and the enum's one maker for all such makes it.
    Bare,
}

impl Variant<Read> {
    /// A variant that has no fields, and that [`Enum::bare`] makes.
    pub const fn bare(table: Table<Read>) -> Self {
        Self::new(table, Some(Build::Bare))
    }

    /// A variant whose fields are read as the tuple `Payload`, which `F` must not panic on.
    pub const fn read<Payload, T, F: Fn(Payload) -> T + Copy>(table: Table<Read>, _: F) -> Self {
        unsafe fn make<Payload, T, F: Fn(Payload) -> T + Copy>(place: *mut u8, _: usize) {
            // SAFETY: `read` was given an `F`, and the memory is for a `T` and holds the payload.
            unsafe { (place as *mut T).write(zeroed::<F>()((place as *mut Payload).read())) }
        }
        assert_stateless::<F>();
        assert!(size_of::<Payload>() <= size_of::<T>() && align_of::<Payload>() <= align_of::<T>());
        Self::new(table, Some(Build::OfPayload(make::<Payload, T, F>)))
    }
}

impl Enum<Read> {
    /// Sets what makes each variant that has no fields, from its number. One function for them all
    /// spares the processor a jump that it cannot predict.
    pub const fn bare<T, F: Fn(usize) -> T + Copy>(mut self, _: F) -> Self {
        unsafe fn make<T, F: Fn(usize) -> T + Copy>(place: *mut u8, variant: usize) {
            // SAFETY: `bare` was given an `F`, and the memory is for a `T`.
            unsafe { place.cast::<T>().write(zeroed::<F>()(variant)) }
        }
        assert_stateless::<F>();
        self.access.bare = Some(make::<T, F>);
        self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn maker(&self, variant: usize) -> MakeVariant {
        match (self.variants[variant].build, self.access.bare) {
            (Some(Build::OfPayload(make)), _) | (Some(Build::Bare), Some(make)) => make,
            _ => unreachable!("a skipped variant is never made"),
        }
    }
}
