//! Stops recursion before it overflows the thread's stack. A depth limit cannot do that alone,
//! because one level of a large struct can take kilobytes in a debug build.
//!
//! The hot check compares the stack pointer with an alarm a little below it. Only when that goes
//! off is the system asked where the stack ends, so a shallow value never pays for the answer.

use core::cell::Cell;

use crate::error::{Error, ErrorKind, Result};

/// How much stack is used between two closer looks.
const STRIDE: usize = 16 << 10;

/// The stack that the call under way may use. Stacks grow towards lower addresses.
#[derive(Clone, Copy)]
pub(crate) struct StackBudget {
    alarm: usize,
    /// Where the call began, and the lowest address that `max_stack_bytes` lets it reach.
    origin: usize,
    limit: usize,
    /// The furthest that one step has gone past the alarm. The next may be as long.
    longest_step: usize,
}

/// The addresses of a thread's stack.
#[derive(Clone, Copy)]
struct Bounds {
    low: usize,
    high: usize,
}

impl Bounds {
    fn contains(self, address: usize) -> bool {
        (self.low..=self.high).contains(&address)
    }

    /// Leaves room for the frames between two checks, and for building the error.
    fn floor(self) -> usize {
        self.low + ((self.high - self.low) / 4).min(128 << 10)
    }
}

/// What there was too little of.
#[derive(Clone, Copy)]
enum Shortage {
    Budget(usize),
    Thread(usize),
}

impl StackBudget {
    pub(crate) const UNLIMITED: Self = Self {
        alarm: 0,
        origin: 0,
        limit: 0,
        longest_step: 0,
    };

    /// The budget of a call that begins here. Calls that its impls make share it, until the
    /// [`Sharing`] is dropped.
    #[inline]
    pub(crate) fn begin(bytes: usize) -> (Self, Sharing) {
        let origin = stack_address();
        let mut budget = Self {
            alarm: origin.saturating_sub(bytes.min(STRIDE)),
            origin,
            limit: origin.saturating_sub(bytes),
            longest_step: 0,
        };
        let is_outermost = with_thread(|thread| {
            thread.shortage.set(None);
            let is_outermost = thread.outermost.get().0 == 0;
            if is_outermost {
                thread.outermost.set((origin, budget.limit));
            }
            is_outermost
        });
        if !is_outermost {
            // The calls around this one may have used any amount, a little each.
            budget.alarm = origin + 1;
            (budget.origin, budget.limit) = nested(origin, budget.limit);
        }
        (budget, Sharing { is_outermost })
    }

    /// Between typed calls nothing recurses, and the next may come from any frame.
    #[inline]
    pub(crate) fn end(&mut self) {
        self.alarm = 0;
    }

    /// Whether [`check`](Self::check) is due.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_low(&self) -> bool {
        stack_address() < self.alarm
    }

    /// Refuses to go deeper if too little stack is left. No more than `blind_bytes` are used of a
    /// stack whose end is not known.
    #[cold]
    #[inline(never)]
    pub(crate) fn check(&mut self, blind_bytes: usize) -> Result<()> {
        let here = stack_address();
        if here >= self.alarm {
            return Ok(());
        }
        let mut floor = self.limit;
        if let Some(stack) = bounds().filter(|stack| stack.contains(self.origin)) {
            if !stack.contains(here) {
                return self.check_blindly(used_of_other_stack(here), blind_bytes);
            }
            self.longest_step = self.longest_step.max(self.alarm - here);
            let thread_floor = stack.floor().saturating_add(self.longest_step);
            if here >= self.limit && here < thread_floor {
                return Err(Shortage::Thread(stack.high - stack.low).report());
            }
            floor = floor.max(thread_floor);
        } else {
            self.check_blindly(self.origin.saturating_sub(here), blind_bytes)?;
        }
        self.require(here >= self.limit)?;
        self.alarm = floor.max(here.saturating_sub(STRIDE));
        Ok(())
    }

    /// Refuses to build a tree whose drop will take `bytes` of stack, unless that much is left.
    #[cold]
    pub(crate) fn check_room(&self, bytes: usize) -> Result<()> {
        let here = stack_address();
        let lowest = here.saturating_sub(bytes);
        match bounds().filter(|stack| stack.contains(here)) {
            // A drop runs no code but its own, so it needs less in reserve.
            Some(stack) if lowest < stack.floor().min(stack.low + (32 << 10)) => {
                Err(Shortage::Thread(stack.high - stack.low).report())
            }
            Some(_) => Ok(()),
            None => self.require(bytes <= here.checked_sub(self.limit).unwrap_or(self.bytes())),
        }
    }

    /// The error of a call that an impl made, if that ran out of the shared stack. The impl may
    /// have turned it into any other.
    #[cold]
    pub(crate) fn nested_failure() -> Option<Error> {
        with_thread(|thread| thread.shortage.get()).map(Shortage::error)
    }

    fn check_blindly(&self, used: usize, blind_bytes: usize) -> Result<()> {
        self.require(used <= self.bytes())?;
        match used <= blind_bytes {
            true => Ok(()),
            false => Err(Shortage::Budget(blind_bytes).report()),
        }
    }

    fn bytes(&self) -> usize {
        self.origin - self.limit
    }

    fn require(&self, is_within_budget: bool) -> Result<()> {
        let shortage = Shortage::Budget(self.bytes());
        match is_within_budget {
            true => Ok(()),
            // A nested call that has a smaller budget of its own fails alone.
            false if self.limit != with_thread(|it| it.outermost.get().1) => Err(shortage.error()),
            false => Err(shortage.report()),
        }
    }
}

impl Shortage {
    /// The error, which the calls around this one will fail with too.
    fn report(self) -> Error {
        with_thread(|thread| thread.shortage.set(Some(self)));
        self.error()
    }

    fn error(self) -> Error {
        let (Self::Budget(bytes) | Self::Thread(bytes)) = self;
        let hint = match self {
            Self::Budget(_) => "`max_stack_bytes` sets the limit",
            Self::Thread(_) => "the thread has no more, whatever `max_stack_bytes` allows",
        };
        let message = alloc::format!("nesting, or a cycle, does not fit in {bytes} bytes of stack");
        Error::new(ErrorKind::TooDeep, message).with_hint(hint)
    }
}

/// Lasts as long as a call.
pub(crate) struct Sharing {
    is_outermost: bool,
}

impl Drop for Sharing {
    #[inline]
    fn drop(&mut self) {
        if self.is_outermost {
            with_thread(|thread| thread.outermost.set((0, 0)));
        }
    }
}

/// What the calls on one thread know together.
#[cfg_attr(not(feature = "std"), derive(Default))]
struct Thread {
    /// The origin and limit of the outermost call under way. The origin is 0 if there is none.
    outermost: Cell<(usize, usize)>,
    /// What the latest call ran out of.
    shortage: Cell<Option<Shortage>>,
    /// Where the first and the latest check were, on a stack that an impl has switched to.
    other_stack: Cell<(usize, usize)>,
}

#[cfg(feature = "std")]
std::thread_local! {
    static THREAD: Thread = const {
        Thread {
            outermost: Cell::new((0, 0)),
            shortage: Cell::new(None),
            other_stack: Cell::new((0, 0)),
        }
    };
    static BOUNDS: core::cell::LazyCell<Option<Bounds>> =
        const { core::cell::LazyCell::new(system::bounds) };
}

/// Without `std` nothing is kept, so a call knows only of itself.
#[inline]
fn with_thread<T>(work: impl FnOnce(&Thread) -> T) -> T {
    #[cfg(feature = "std")]
    return THREAD.with(work);
    #[cfg(not(feature = "std"))]
    work(&Thread::default())
}

fn bounds() -> Option<Bounds> {
    #[cfg(feature = "std")]
    return BOUNDS.with(|bounds| **bounds);
    #[cfg(not(feature = "std"))]
    None
}

/// The origin and limit of a call inside another, given its own.
#[cold]
#[inline(never)]
fn nested(own_origin: usize, own_limit: usize) -> (usize, usize) {
    let (origin, limit) = with_thread(|thread| thread.outermost.get());
    // With coroutines, the other call may be suspended on a stack of its own.
    let holds_both = |stack: Bounds| stack.contains(origin) && stack.contains(own_origin);
    match bounds().is_none_or(holds_both) && limit >= own_limit {
        true => (origin, limit),
        false => (own_origin, own_limit),
    }
}

/// How much has been used of a stack that the system knows nothing of, such as one that `stacker`
/// has grown. A long way from the last check, it is taken to be yet another.
fn used_of_other_stack(here: usize) -> usize {
    const LONGEST_FRAME: usize = 64 << 10;
    let (first, latest) = with_thread(|thread| thread.other_stack.get());
    let is_same = here <= first && here >= latest.saturating_sub(LONGEST_FRAME);
    let first = if is_same { first } else { here };
    with_thread(|thread| thread.other_stack.set((first, here)));
    first - here
}

/// Asks where this thread's stack is. `std` links these functions already, whereas `stacker` would
/// bring a C compiler and several build scripts into every build.
#[cfg(feature = "std")]
mod system {
    use super::Bounds;

    #[cfg(all(any(target_os = "linux", target_os = "android"), not(miri)))]
    pub(super) fn bounds() -> Option<Bounds> {
        use core::ffi::c_int;

        /// Twice the size of the largest `pthread_attr_t`.
        type Attributes = [u64; 16];

        unsafe extern "C" {
            safe fn pthread_self() -> usize;
            fn pthread_getattr_np(thread: usize, attributes: *mut Attributes) -> c_int;
            fn pthread_attr_getstack(
                of: *const Attributes,
                low: *mut usize,
                size: *mut usize,
            ) -> c_int;
            fn pthread_attr_destroy(attributes: *mut Attributes) -> c_int;
            #[cfg(target_env = "musl")]
            safe fn gettid() -> u32;
        }

        // For the main thread, musl tells only how far the stack has grown so far.
        #[cfg(target_env = "musl")]
        if gettid() == std::process::id() {
            return None;
        }
        let (mut attributes, mut low, mut size) = ([0; 16], 0, 0);
        // SAFETY: the pointers are to locals that are large enough, and the attributes are read and
        // destroyed only once they have been initialised.
        let is_known = unsafe {
            pthread_getattr_np(pthread_self(), &raw mut attributes) == 0 && {
                let status =
                    pthread_attr_getstack(&raw const attributes, &raw mut low, &raw mut size);
                pthread_attr_destroy(&raw mut attributes);
                status == 0
            }
        };
        let high = low.checked_add(size)?;
        is_known.then_some(Bounds { low, high })
    }

    #[cfg(all(target_vendor = "apple", not(miri)))]
    pub(super) fn bounds() -> Option<Bounds> {
        /// A `pthread_t` that only `pthread_self` makes.
        #[repr(transparent)]
        struct Thread(usize);

        unsafe extern "C" {
            safe fn pthread_self() -> Thread;
            safe fn pthread_get_stackaddr_np(thread: Thread) -> usize;
            safe fn pthread_get_stacksize_np(thread: Thread) -> usize;
        }

        let high = pthread_get_stackaddr_np(pthread_self());
        let low = high.checked_sub(pthread_get_stacksize_np(pthread_self()))?;
        Some(Bounds { low, high })
    }

    #[cfg(all(windows, not(miri)))]
    pub(super) fn bounds() -> Option<Bounds> {
        /// The guard pages, and what `std` keeps for reporting an overflow.
        const UNUSABLE: usize = 32 << 10;

        #[link(name = "kernel32")]
        unsafe extern "system" {
            safe fn GetCurrentThreadStackLimits(low: &mut usize, high: &mut usize);
        }

        let (mut low, mut high) = (0, 0);
        GetCurrentThreadStackLimits(&mut low, &mut high);
        low += UNUSABLE;
        (low < high).then_some(Bounds { low, high })
    }

    #[cfg(any(
        miri,
        not(any(
            target_os = "linux",
            target_os = "android",
            target_vendor = "apple",
            windows
        ))
    ))]
    pub(super) fn bounds() -> Option<Bounds> {
        None
    }
}

/// Reads the register, since AddressSanitizer moves locals off the stack.
#[cfg(all(target_arch = "x86_64", not(miri)))]
#[cfg_attr(not(debug_assertions), inline(always))]
fn stack_address() -> usize {
    let address;
    // SAFETY: copying the stack pointer touches no memory and no other register.
    unsafe {
        core::arch::asm!("mov {}, rsp", out(reg) address, options(nomem, nostack, preserves_flags))
    };
    address
}

/// The engine keeps calls and scalars on a stack that cannot be seen from here, and an optimised
/// function may use no other. The ballast makes each level count on the one that can.
#[cfg(target_family = "wasm")]
#[cfg_attr(not(debug_assertions), inline(always))]
fn stack_address() -> usize {
    let ballast = core::mem::MaybeUninit::<[u8; 128]>::uninit();
    core::hint::black_box(&raw const ballast).addr()
}

#[cfg(not(any(all(target_arch = "x86_64", not(miri)), target_family = "wasm")))]
#[cfg_attr(not(debug_assertions), inline(always))]
fn stack_address() -> usize {
    let local = 0_u8;
    (&raw const local).addr()
}
