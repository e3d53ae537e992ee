//! Counting allocations, and setting malloc up.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// The system allocator, able to count. Outside [`measure`] it adds one test of a thread-local flag to each call,
/// the same for every library.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// What a piece of work took from the heap.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// Calls that allocated or reallocated.
    pub allocations: u64,
    /// The most bytes held at once, beyond those held at the start. A reallocation counts as done in place.
    pub peak_bytes: isize,
    held_bytes: isize,
}

const UNUSED: Usage = Usage {
    allocations: 0,
    peak_bytes: 0,
    held_bytes: 0,
};

thread_local! {
    static IS_COUNTING: Cell<bool> = const { Cell::new(false) };
    static USAGE: Cell<Usage> = const { Cell::new(UNUSED) };
}

#[inline(always)]
fn note(allocations: u64, growth: isize) {
    if IS_COUNTING.get() {
        count(allocations, growth);
    }
}

#[cold]
#[inline(never)]
fn count(allocations: u64, growth: isize) {
    let mut usage = USAGE.get();
    usage.allocations += allocations;
    usage.held_bytes += growth;
    usage.peak_bytes = usage.peak_bytes.max(usage.held_bytes);
    USAGE.set(usage);
}

// SAFETY: every call goes to `System` unchanged, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as isize);
        // SAFETY: the caller's promises are the ones that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as isize);
        // SAFETY: as in `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        note(1, new_size as isize - layout.size() as isize);
        // SAFETY: as in `alloc`, and `block` came from `System`.
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(0, -(layout.size() as isize));
        // SAFETY: as in `alloc`, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Runs `work` and counts what this thread allocates meanwhile.
pub fn measure<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<(T, Usage), E> {
    USAGE.set(UNUSED);
    IS_COUNTING.set(true);
    let result = std::hint::black_box(work());
    IS_COUNTING.set(false);
    Ok((result?, USAGE.get()))
}

/// Stops glibc's malloc from handing freed memory back to the kernel, so that a row times the libraries and not
/// page faults. It cannot be undone. With another C library it does nothing.
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes plain integers, and no other thread has been started.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, libc::c_int::MAX);
    }
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    #[test]
    fn the_peak_is_the_most_held_at_once() {
        let ((), usage) = super::measure(|| {
            drop(black_box(vec![0_u8; 1000]));
            let mut grown = black_box(Vec::<u8>::with_capacity(300));
            grown.reserve_exact(1200);
            black_box(&grown);
            Ok::<(), ()>(())
        })
        .unwrap();
        assert_eq!((usage.allocations, usage.peak_bytes), (3, 1200));
    }
}
