//! Owners of memory and of values whose types have been forgotten.

use alloc::alloc::{alloc, dealloc, handle_alloc_error};
use core::alloc::Layout;
use core::mem::{self, MaybeUninit};
use core::ptr;

/// The drop glue of a type, if it has any.
pub(super) type Dropper = Option<DropFn>;
type DropFn = unsafe fn(*mut u8);

pub(super) const fn dropper<T>() -> Dropper {
    if !mem::needs_drop::<T>() {
        return None;
    }
    // SAFETY: thin pointers are passed alike, whatever they point to.
    Some(unsafe { mem::transmute::<unsafe fn(*mut T), DropFn>(ptr::drop_in_place::<T>) })
}

/// Drops a value when it is dropped itself.
pub(super) struct Owner(*mut u8, Dropper);

impl Owner {
    /// # Safety
    /// By the time the owner is dropped, `value` holds a value that `drop` is for, and that nothing
    /// else owns.
    #[inline]
    pub(super) unsafe fn new(value: *mut u8, drop: Dropper) -> Self {
        Self(value, drop)
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        if let Some(drop) = self.1 {
            // SAFETY: the promise given to `new`.
            unsafe { drop(self.0) };
        }
    }
}

/// Room on the stack for one small value.
pub(super) struct Room(MaybeUninit<[u128; 16]>);

impl Room {
    #[inline]
    pub(super) fn new() -> Self {
        Self(MaybeUninit::uninit())
    }

    /// The room, or null.
    #[inline]
    pub(super) fn if_enough(&mut self, layout: Layout) -> *mut u8 {
        match layout.size() <= size_of::<Self>() && layout.align() <= align_of::<Self>() {
            true => self.0.as_mut_ptr().cast(),
            false => ptr::null_mut(),
        }
    }

    /// Memory that lasts no longer than the room, and is allocated only if that is too small.
    #[inline]
    pub(super) fn for_value(&mut self, layout: Layout) -> Allocation {
        match self.if_enough(layout) {
            start if start.is_null() => Allocation::new(layout),
            start => Allocation {
                start,
                layout,
                is_on_heap: false,
            },
        }
    }
}

/// Uninitialised memory, allocated as by `Box` unless it is a [`Room`].
pub(super) struct Allocation {
    pub(super) start: *mut u8,
    layout: Layout,
    is_on_heap: bool,
}

impl Allocation {
    pub(super) fn new(layout: Layout) -> Self {
        let start = match layout.size() {
            0 => ptr::without_provenance_mut(layout.align()),
            // SAFETY: the size is not zero.
            _ => unsafe { alloc(layout) },
        };
        if start.is_null() {
            handle_alloc_error(layout);
        }
        Self {
            start,
            layout,
            is_on_heap: layout.size() != 0,
        }
    }

    /// Takes back memory that [`leak`](Self::leak) gave out if it `was_leaked`, or else a room.
    ///
    /// # Safety
    /// `start` came from there with this layout, and is not used again.
    pub(super) unsafe fn reclaim(start: *mut u8, layout: Layout, was_leaked: bool) -> Self {
        Self {
            start,
            layout,
            is_on_heap: was_leaked && layout.size() != 0,
        }
    }

    pub(super) fn leak(self) -> *mut u8 {
        mem::ManuallyDrop::new(self).start
    }

    /// Moves the value in this memory to `place`, and drops the one that was there.
    ///
    /// # Safety
    /// Both hold values of one type, which has this layout and which `drop` is for.
    pub(super) unsafe fn replace(self, place: *mut u8, drop: Dropper) {
        // SAFETY: the caller's promise. After the swap, nothing else owns the old value.
        unsafe {
            ptr::swap_nonoverlapping(self.start, place, self.layout.size());
            mem::drop(Owner::new(self.start, drop));
        }
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        if self.is_on_heap {
            // SAFETY: the memory was allocated with this layout.
            unsafe { dealloc(self.start, self.layout) };
        }
    }
}

/// Drops every item, even if that panics at one, as when a `Vec` is dropped.
pub(super) fn drop_all(items: impl Iterator) {
    struct Remaining<I: Iterator>(I);

    impl<I: Iterator> Remaining<I> {
        /// Not `for_each`, after whose panic an adapter may have only half advanced.
        fn release(&mut self) {
            while self.0.next().is_some() {}
        }
    }

    impl<I: Iterator> Drop for Remaining<I> {
        fn drop(&mut self) {
            self.release();
        }
    }

    Remaining(items).release();
}
