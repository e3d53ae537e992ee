//! Which standard types `range`, `len` and `pattern` suit. Sets and maps say so in their macros.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::num::{Saturating, Wrapping};

use super::spanned::Spanned;
use crate::typed::constraint::{Matched, Measure, Measured, Ranged};

/// A number of `$type` compares with a bound of `$bound_type` as `$order` says.
macro_rules! ranged {
    ($type:ty, $bound_type:ty, |$number:ident, $bound:ident| $order:expr) => {
        impl $crate::typed::constraint::Ranged<$bound_type> for $type {
            #[inline]
            fn compares(
                &self,
                $bound: &$bound_type,
                wanted: impl Fn(core::cmp::Ordering) -> bool,
            ) -> bool {
                let $number = self;
                $order.is_some_and(wanted)
            }
        }
    };
}

/// The length of a collection is its `len`.
macro_rules! measured {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $crate::typed::constraint::Measured for $type {
            #[inline]
            fn measure(&self) -> $crate::typed::constraint::Measure<'_> {
                $crate::typed::constraint::Measure::Items(self.len())
            }
        }
    };
}

/// A string type that derefs to `str`.
macro_rules! textual {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $crate::typed::constraint::Measured for $type {
            const IS_TEXT: bool = true;

            #[inline]
            fn measure(&self) -> $crate::typed::constraint::Measure<'_> {
                $crate::typed::constraint::Measure::Text(self)
            }
        }

        impl<$($generics)*> $crate::typed::constraint::Matched for $type {}
    };
}

textual!([] str);
textual!([] String);
measured!([T][T]);
measured!([T] Vec<T>);
measured!([T, const N: usize] [T; N]);

/// A wrapper meets a constraint if `$inner`, an `Option<&T>`, is `None` or meets it.
macro_rules! wrappers {
    ($([$($bound:tt)*] $wrapper:ty: |$this:ident| $inner:expr;)*) => {$(
        impl<B, T: Ranged<B> + $($bound)*> Ranged<B> for $wrapper {
            #[inline]
            fn compares(&self, bound: &B, wanted: impl Fn(Ordering) -> bool) -> bool {
                let $this = self;
                $inner.is_none_or(|inner| T::compares(inner, bound, wanted))
            }
        }

        impl<T: Measured + $($bound)*> Measured for $wrapper {
            const IS_TEXT: bool = T::IS_TEXT;

            #[inline]
            fn measure(&self) -> Measure<'_> {
                let $this = self;
                $inner.map_or(Measure::Nothing, T::measure)
            }
        }

        impl<T: Matched + $($bound)*> Matched for $wrapper {}
    )*};
}
wrappers! {
    [] Option<T>: |option| option.as_ref();
    [?Sized] &T: |pointer| Some(&**pointer);
    [?Sized] Box<T>: |pointer| Some(&**pointer);
    [?Sized] Rc<T>: |pointer| Some(&**pointer);
    [?Sized] Arc<T>: |pointer| Some(&**pointer);
    [?Sized + ToOwned] Cow<'_, T>: |pointer| Some(&**pointer);
    [] Spanned<T>: |spanned| Some(&spanned.value);
    [] Wrapping<T>: |wrapper| Some(&wrapper.0);
    [] Saturating<T>: |wrapper| Some(&wrapper.0);
}

/// A path that was read from JSON is UTF-8.
#[cfg(feature = "std")]
macro_rules! paths {
    ($($type:ty),*) => {$(
        impl Measured for $type {
            const IS_TEXT: bool = true;

            fn measure(&self) -> Measure<'_> {
                self.to_str().map_or(Measure::Nothing, Measure::Text)
            }
        }

        impl Matched for $type {}
    )*};
}
#[cfg(feature = "std")]
paths!(std::path::Path, std::path::PathBuf);
