//! Stops an encoder or decoder that a panic has passed through. The panic may be caught, and
//! would leave it inside a value, at a position that only the abandoned frames knew.

use core::mem::ManuallyDrop;

use crate::error::{Error, ErrorKind};
use crate::pointer::Pointer;

pub(crate) trait Poison: Sized {
    /// Makes every later call fail.
    fn poison(&mut self);

    /// Runs `run`, which may call user code.
    #[inline(always)]
    fn poisoned_by_panic<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let guard = Guard(self);
        let outcome = run(guard.0);
        let _ = ManuallyDrop::new(guard);
        outcome
    }
}

struct Guard<'a, P: Poison>(&'a mut P);

impl<P: Poison> Drop for Guard<'_, P> {
    #[cold]
    fn drop(&mut self) {
        self.0.poison();
    }
}

/// The stream cannot go on, as after any other I/O error.
pub(super) fn panicked(offset: u64) -> Error {
    let message = "an earlier call panicked, and left the stream inside a value";
    Error::new(ErrorKind::Io, message).at(Pointer::new(), offset)
}
