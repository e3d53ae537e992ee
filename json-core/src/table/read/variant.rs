//! Builds one variant of an enum, in its own memory where it can.

use alloc::alloc::{alloc, dealloc, handle_alloc_error};
use core::alloc::Layout;
use core::ptr;

use super::fields::drop_part;
use super::{Owner, Part, Read, Spot};
use crate::table::{Enum, OWN_BITS, Other, Place};

/// Allocates as `Box` does.
pub(super) fn allocate(layout: Layout) -> *mut u8 {
    if layout.size() == 0 {
        return ptr::without_provenance_mut(layout.align());
    }
    // SAFETY: the size is not zero.
    let memory = unsafe { alloc(layout) };
    if memory.is_null() {
        handle_alloc_error(layout)
    } else {
        memory
    }
}

/// Memory from [`allocate`], which is freed when this is dropped.
pub(super) struct Allocation(pub(super) *mut u8, pub(super) Layout);

impl Drop for Allocation {
    fn drop(&mut self) {
        if self.1.size() != 0 {
            // SAFETY: the memory was allocated with this layout.
            unsafe { dealloc(self.0, self.1) };
        }
    }
}

/// A variant under construction. The variant that the enum already has is merged into. Another is
/// built aside, so that the enum stays valid until it is replaced; and in fresh memory, in place.
pub(super) struct Building {
    shape: &'static Enum<Read>,
    variant: usize,
    value: *mut u8,
    aside: Option<Allocation>,
    pub(super) payload: Part,
    /// The payload is fresh and complete, and is dropped with this.
    pub(super) is_complete: bool,
}

impl Building {
    /// With `merges` false, even the same variant is replaced.
    #[inline]
    pub(super) unsafe fn new(
        spot: Spot,
        shape: &'static Enum<Read>,
        variant: usize,
        merges: bool,
    ) -> Self {
        // SAFETY: memory that is not fresh holds a value of this enum.
        let is_same = !spot.is_fresh && unsafe { (shape.variant_of)(spot.value) } == variant;
        let merges = merges && is_same && !shape.holds_raw(variant);
        let aside =
            (!spot.is_fresh && !merges).then(|| Allocation(allocate(shape.layout), shape.layout));
        let place = match &aside {
            _ if merges => Place::inside(shape, spot.value),
            Some(aside) => Place::at(aside.0),
            None => Place::at(spot.value),
        };
        Self {
            shape,
            variant,
            value: spot.value,
            aside,
            payload: Part {
                table: &shape.variants[variant].table,
                place,
                first: spot.bit + OWN_BITS + shape.own_names().fields.len(),
                is_fresh: !merges,
            },
            is_complete: false,
        }
    }

    /// The payload as a value of its own, to be merged into if it has been read before.
    #[inline]
    pub(super) fn body(&self) -> Part {
        Part::root(
            self.payload.table,
            self.payload.place,
            self.payload.is_fresh && !self.is_complete,
        )
    }

    /// Makes the enum of the payload, which must be complete.
    #[inline]
    pub(super) unsafe fn commit(mut self) {
        self.is_complete = false;
        let Some(build) = self.shape.variants[self.variant]
            .build
            .filter(|_| self.payload.is_fresh)
        else {
            return;
        };
        // SAFETY: the payload lies in memory for the whole enum. After the swap the old value lies
        // aside, where it is dropped.
        unsafe {
            build.run(self.payload.place.base, true);
            if let Some(aside) = &self.aside {
                ptr::swap_nonoverlapping(aside.0, self.value, self.shape.layout.size());
                drop(Owner(aside.0, self.shape.drop));
            }
        }
    }
}

impl Drop for Building {
    #[inline]
    fn drop(&mut self) {
        if self.is_complete && self.payload.is_fresh {
            // SAFETY: the payload is complete, and nothing else owns it.
            unsafe { drop_part(self.payload) };
        }
    }
}

/// What a session knows about one enum in its tree.
pub(super) struct Choice {
    pub(super) bit: usize,
    pub(super) shape: &'static Enum<Read>,
    /// `None` while the input has named no variant and there is none to fall back on.
    pub(super) variant: Option<usize>,
    /// The input has a tag that no variant has.
    pub(super) is_other: bool,
    pub(super) building: Option<Building>,
}

impl Choice {
    /// Whether the object may have members of a variant that the enum knows nothing about.
    pub(super) fn is_unknown(&self) -> bool {
        self.is_other && matches!(self.shape.other, Some((_, Other::Unit)))
    }
}
