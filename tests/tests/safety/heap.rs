//! Counts the bytes that each thread has allocated.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::c_char;

thread_local! {
    static LIVE: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
    static TOTAL: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE.set(LIVE.get() + layout.size() as isize);
        PEAK.set(PEAK.get().max(LIVE.get()));
        TOTAL.set(TOTAL.get().wrapping_add(layout.size()));
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        LIVE.set(LIVE.get() - layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(memory, layout) }
    }
}

pub struct Usage {
    pub peak: isize,
    pub leaked: isize,
    /// Freed or not.
    pub total: usize,
}

pub fn measure(run: impl FnOnce()) -> Usage {
    let before = LIVE.get();
    PEAK.set(before);
    TOTAL.set(0);
    run();
    Usage {
        peak: PEAK.get() - before,
        leaked: LIVE.get() - before,
        total: TOTAL.get(),
    }
}

/// Leaves the leaks of one function to its own count, which knows when a `Drop` has panicked.
// SAFETY: this is LeakSanitizer's hook, with the signature that it expects.
#[unsafe(no_mangle)]
extern "C" fn __lsan_default_suppressions() -> *const c_char {
    c"leak:safety::ownership::attempt".as_ptr()
}

/// Records stacks deeply enough for that function to be in them.
// SAFETY: this is AddressSanitizer's hook, with the signature that it expects.
#[unsafe(no_mangle)]
extern "C" fn __asan_default_options() -> *const c_char {
    c"malloc_context_size=128:fast_unwind_on_malloc=0".as_ptr()
}
