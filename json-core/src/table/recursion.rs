//! Notices a zero that contains itself, as that of `enum Filter { #[json(default)] Not(Box<Filter>) }`
//! does. No call's stack budget covers it, since a zero is made and tested without a decoder.

/// One level of a walk from a type's zero to those of its parts. It ends when this is dropped.
pub(super) struct Level {
    #[cfg(feature = "std")]
    outer: (usize, usize),
}

#[cfg(feature = "std")]
std::thread_local! {
    /// The depth of the walk, and the type that it was in when that was last a power of two. By
    /// Brent's method, a walk that goes round in a circle comes back to such a type.
    static WALK: core::cell::Cell<(usize, usize)> = const { core::cell::Cell::new((0, 0)) };
}

#[cfg(feature = "std")]
impl Level {
    /// `None` if the walk is inside the type that `node` describes already.
    #[inline]
    pub(super) fn enter<T>(node: &'static T) -> Option<Self> {
        let (outer @ (depth, landmark), here) = (WALK.get(), core::ptr::from_ref(node).addr());
        if here == landmark {
            return None;
        }
        let is_landmark = (depth + 1).is_power_of_two();
        WALK.set((depth + 1, if is_landmark { here } else { landmark }));
        Some(Self { outer })
    }
}

#[cfg(feature = "std")]
impl Drop for Level {
    #[inline]
    fn drop(&mut self) {
        WALK.set(self.outer);
    }
}

#[cfg(not(feature = "std"))]
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// With no storage for each thread, all that can be done is to bound the levels of all walks.
#[cfg(not(feature = "std"))]
static LEVELS: AtomicUsize = AtomicUsize::new(0);

#[cfg(not(feature = "std"))]
impl Level {
    const MOST: usize = 128;

    pub(super) fn enter<T>(_: &'static T) -> Option<Self> {
        let (outer, level) = (LEVELS.fetch_add(1, Relaxed), Self {});
        (outer < Self::MOST).then_some(level)
    }
}

#[cfg(not(feature = "std"))]
impl Drop for Level {
    fn drop(&mut self) {
        LEVELS.fetch_sub(1, Relaxed);
    }
}
