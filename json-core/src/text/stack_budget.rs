//! Stops recursion before it overflows the thread's stack. A depth limit cannot do that alone,
//! because one level of a large struct can take kilobytes in a debug build.

use crate::error::{Error, ErrorKind};

/// The lowest stack address that the call under way may reach.
#[derive(Clone, Copy)]
pub(crate) struct StackBudget {
    floor: usize,
}

impl StackBudget {
    pub(crate) const UNLIMITED: Self = Self { floor: 0 };

    #[inline]
    pub(crate) fn from_here(bytes: usize) -> Self {
        Self {
            floor: stack_address().saturating_sub(bytes),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_spent(self) -> bool {
        stack_address() < self.floor
    }

    #[cold]
    pub(crate) fn error(bytes: usize) -> Error {
        let message = alloc::format!("nesting, or a cycle, takes more than {bytes} bytes of stack");
        Error::new(ErrorKind::TooDeep, message).with_hint("`max_stack_bytes` sets the limit")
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

#[cfg(not(all(target_arch = "x86_64", not(miri))))]
#[cfg_attr(not(debug_assertions), inline(always))]
fn stack_address() -> usize {
    let local = 0_u8;
    (&raw const local).addr()
}
