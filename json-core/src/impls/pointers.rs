//! References, boxes and counted pointers, which stand for the value behind them.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::sync::Arc;
use core::ops::Deref;

use crate::error::{Error, ErrorKind, Result};
use crate::text::Decoder;
use crate::typed::adapter::{Formatted, MarshalAs, Plain, UnmarshalAs};
use crate::typed::format::{MarshalFormat, UnmarshalFormat};
use crate::typed::hooks::{Optionality, Presence};
use crate::typed::large::{is_large, replace_with_zero};
use crate::typed::read_facts::ReadFacts;
use crate::typed::slot::write;
use crate::typed::target::{read, read_boxed, zero_boxed};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

/// The stack is checked at each pointer, since a cycle need not pass through any container.
macro_rules! written_through {
    ($([$($bound:tt)*] $pointer:ty, $adapter:ident;)*) => {$(
        impl<T: ?Sized + $($bound)*, A: MarshalAs<T>> MarshalAs<$pointer> for $adapter<A> {
            writes_as!(|value: &$pointer, enc, pos| {
                enc.check_stack(pos)?;
                write::<T, A>(enc, pos, value)
            });
            same_to_write!(value: $pointer, [A], is_zero_as = is_zero_as, glance);

            #[inline]
            fn __presence(value: &$pointer) -> Presence {
                A::__presence(value).wrapped()
            }
        }

        impl<T: ?Sized + JsonMarshal + $($bound)*> JsonMarshal for $pointer {
            marshals_through!($adapter<Plain>);
        }

        impl<F, T: ?Sized + MarshalFormat<F> + $($bound)*> MarshalFormat<F> for $pointer {
            format_through!($adapter<Formatted<F>>);
        }
    )*};
}

// `Box<A>` is the adapter for borrowed pointers too, since `&A` would be a type that users could
// implement the adapter traits for.
written_through! {
    [] &T, Box;
    [] &mut T, Box;
    [ToOwned] Cow<'_, T>, Box;
    [] Box<T>, Box;
    [] Rc<T>, Rc;
    [] Arc<T>, Arc;
}

/// Merges into a pointer that others hold too. A merge patch points it to a changed clone.
#[inline(never)]
fn merge_shared<'de, T, A: UnmarshalAs<'de, T>, P: Deref<Target = T> + From<T>>(
    pointer: &mut P,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    let Some(mut value) = dec.is_patch().then(|| fact!(A.clone)(pointer)).flatten() else {
        let message = "cannot merge into an `Rc` or `Arc` that is shared";
        let hint =
            "`merge_typed` can, if it holds a type that is known to be `Clone` and is no cell";
        let error = Error::new(ErrorKind::Unsupported, message).with_hint(hint);
        return Err(dec.refuse(error, pos));
    };
    let end = A::__merge(&mut value, dec, pos)?;
    *pointer = value.into();
    Ok(end)
}

fn read_counted<'de, T, A: UnmarshalAs<'de, T>, P: From<T> + From<Box<T>>>(
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<(P, usize)> {
    if const { is_large::<T>() } {
        return read_boxed::<T, A>(dec, pos).map(|(value, end)| (value.into(), end));
    }
    read::<T, A>(dec, pos).map(|(value, end)| (value.into(), end))
}

macro_rules! read_through {
    ($($pointer:ident, $read:expr, $unshared:expr, $clone:expr;)*) => {$(
        impl<'de, T, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, $pointer<T>> for $pointer<A> {
            reads_as!('de, $pointer<T>, |dec, pos, out| {
                dec.check_stack(pos)?;
                out.take($read(dec, pos))
            }, merge |value, dec, pos| {
                dec.check_stack(pos)?;
                match $unshared(value) {
                    Some(inner) => A::__merge(inner, dec, pos),
                    None if dec.context.reuses || dec.is_patch() && dec.byte(pos) != b'{' => {
                        $crate::typed::adapter::replace::<_, Self>(value, dec, pos)
                    }
                    None => merge_shared::<T, A, _>(value, dec, pos),
                }
            });

            fn zero_as() -> Option<$pointer<T>> {
                if const { is_large::<T>() } {
                    return zero_boxed::<T, A>().map($pointer::from);
                }
                A::zero_as().map($pointer::new)
            }

            const __READ_FACTS: ReadFacts<$pointer<T>> = ReadFacts {
                reuse: A::__READ_FACTS.reuse.passed_on(),
                check: check_each!(A, |value| $unshared(value)),
                reset: |value| match $unshared(&mut *value) {
                    Some(inner) => fact!(A.reset)(inner),
                    None => replace_with_zero::<$pointer<T>, Self>(value),
                },
                clone: $clone,
                optionality: || match fact!(A.optionality)() {
                    Optionality::Plain => Optionality::Plain,
                    _ => Optionality::Option,
                },
                ..ReadFacts::usual::<Self>()
            };
        }

        static_parts!([T] $pointer<T> => T);

        impl<'de, T: JsonUnmarshal<'de>> JsonUnmarshal<'de> for $pointer<T> {
            unmarshals_through!('de, $pointer<Plain>);
            registrable_with!(T as JsonUnmarshal<'de>);
        }

        impl<'de, F, T: UnmarshalFormat<'de, F>> UnmarshalFormat<'de, F> for $pointer<T> {
            format_through!('de, $pointer<Formatted<F>>);
        }
    )*};
}

read_through! {
    Box, read_boxed::<T, A>, |boxed| Some(Box::as_mut(boxed)), |value| fact!(A.clone)(value).map(Box::new);
    Rc, read_counted::<T, A, _>, Rc::get_mut, |value| Some(Rc::clone(value));
    Arc, read_counted::<T, A, _>, Arc::get_mut, |value| Some(Arc::clone(value));
}
