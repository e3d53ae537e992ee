//! Cells, locks and numeric wrappers, which stand for the value inside them.

use core::cell::{Cell, RefCell};
use core::cmp::Reverse;
use core::num::{Saturating, Wrapping};
#[cfg(feature = "std")]
use std::sync::{Mutex, PoisonError, RwLock};

use crate::error::{Error, ErrorKind};
use crate::typed::adapter::{MarshalAs, UnmarshalAs};
use crate::typed::hooks::Presence;
use crate::typed::read_facts::ReadFacts;
use crate::typed::slot::write;
use crate::typed::target::read;

/// `$get` gives something that derefs to the value, or says why it cannot.
macro_rules! cell {
    ($cell:ident $(: $bound:ident)?, $new:expr, |$this:ident| $get:expr, $get_mut:expr) => {
        impl<T $(: $bound)?, A: MarshalAs<T>> MarshalAs<$cell<T>> for $cell<A> {
            writes_as!(|$this: &$cell<T>, enc, pos| match $get {
                Ok(inner) => write::<T, A>(enc, pos, &inner),
                Err(why) => Err(enc.reject(Error::new(ErrorKind::Unsupported, why), pos)),
            });

            fn is_zero_as($this: &$cell<T>) -> bool {
                $get.is_ok_and(|inner| A::is_zero_as(&inner))
            }

            fn __presence($this: &$cell<T>) -> Presence {
                $get.map_or(Presence::Present, |inner| A::__presence(&inner).wrapped())
            }
        }

        impl<'de, T, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, $cell<T>> for $cell<A> {
            reads_as!('de, $cell<T>, |dec, pos, out| {
                out.take(read::<T, A>(dec, pos).map(|(value, end)| ($new(value), end)))
            }, merge |$this, dec, pos| A::__merge($get_mut, dec, pos));

            fn zero_as() -> Option<$cell<T>> {
                A::zero_as().map($new)
            }

            const __READ_FACTS: ReadFacts<$cell<T>> = ReadFacts {
                reset: |$this| fact!(A.reset)($get_mut),
                ..ReadFacts::usual::<Self>()
            };
        }

        container!([] $cell<T>, $cell<Plain>, $cell<Formatted<F>> $(, write: [T: $bound])?);
    };
}

fn available<T>(inner: T) -> Result<T, &'static str> {
    Ok(inner)
}

cell!(Cell: Copy, Cell::new, |cell| available(&cell.get()), cell.get_mut());
cell!(Reverse, Reverse, |cell| available(&cell.0), &mut cell.0);
cell!(Wrapping, Wrapping, |cell| available(&cell.0), &mut cell.0);
cell!(
    Saturating,
    Saturating,
    |cell| available(&cell.0),
    &mut cell.0
);
cell!(
    RefCell,
    RefCell::new,
    |cell| cell
        .try_borrow()
        .map_err(|_| "the `RefCell` is mutably borrowed"),
    cell.get_mut()
);

#[cfg(feature = "std")]
cell!(
    Mutex,
    Mutex::new,
    |cell| locks::hold(cell, Mutex::lock),
    cell.get_mut().unwrap_or_else(PoisonError::into_inner)
);
#[cfg(feature = "std")]
cell!(
    RwLock,
    RwLock::new,
    |cell| locks::hold(cell, RwLock::read),
    cell.get_mut().unwrap_or_else(PoisonError::into_inner)
);

/// Takes locks so that a cycle through one is an error and not a deadlock.
#[cfg(feature = "std")]
mod locks {
    use alloc::vec::Vec;
    use core::any::type_name;
    use core::cell::RefCell;
    use core::ops::Deref;
    use std::sync::LockResult;

    std::thread_local! {
        /// The address and type of each lock that this thread holds in order to write its value.
        static HELD: RefCell<Vec<(usize, &'static str)>> = const { RefCell::new(Vec::new()) };
    }

    pub(super) struct Held<G>(G);

    pub(super) fn hold<'a, L, G>(
        lock: &'a L,
        take: fn(&'a L) -> LockResult<G>,
    ) -> Result<Held<G>, &'static str> {
        let identity = (core::ptr::from_ref(lock).addr(), type_name::<L>());
        if HELD.try_with(|held| held.borrow().contains(&identity)) == Ok(true) {
            return Err("the value contains itself, through a lock");
        }
        let guard = take(lock).map_err(|_| "the lock is poisoned")?;
        // While a thread ends, the list may be gone; then there is only no check.
        let _ = HELD.try_with(|held| held.borrow_mut().push(identity));
        Ok(Held(guard))
    }

    impl<G: Deref> Deref for Held<G> {
        type Target = G::Target;

        fn deref(&self) -> &G::Target {
            &self.0
        }
    }

    impl<G> Drop for Held<G> {
        fn drop(&mut self) {
            let _ = HELD.try_with(|held| held.borrow_mut().pop());
        }
    }
}
