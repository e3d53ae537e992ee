//! The adapters at the leaves, where registered functions are looked up.

use alloc::borrow::Cow;
use alloc::string::String;
use core::any::{Any, TypeId, type_name};
use core::marker::PhantomData;

use super::{MarshalAs, UnmarshalAs};
use crate::error::{Error, ErrorKind, Result};
use crate::text::{Decoder, Encoder};
use crate::typed::format::{MarshalFormat, UnmarshalFormat};
use crate::typed::hooks::Glance;
use crate::typed::registry::{Lookup, filter_bit, marshal_registered, unmarshal_registered};
use crate::typed::slot::Written;
use crate::typed::statics::Identify;
use crate::typed::target::Filled;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

/// The adapter that changes nothing: a registered function, or else the type's own impl.
#[derive(Clone, Copy, Debug)]
pub struct Plain;

/// The type's own impl, whatever is registered.
pub struct Own;

/// The adapter behind `#[json(format = F)]`. It lets a [format](crate::format) be one part of a
/// `with` attribute.
#[derive(Clone, Copy, Debug)]
pub struct Formatted<F>(PhantomData<F>);

/// A registered function, or else `A`.
pub struct Registered<A>(PhantomData<A>);

/// The error of a `foreign` value that no function takes.
pub struct Unregistered;

/// Reads a `Cow<str>` from input of any lifetime, by never borrowing.
pub struct OwnedCow;

/// Writes with a function registered for `$any`, or else as `$default` does with the same slot.
macro_rules! writes_registered {
    (|$value:ident, $slot:ident| $any:expr, else $default:expr) => {
        write_methods!(marshal_as __write as Self, |$value: &T, $slot| {
            if $slot.enc.options().marshaler_filter != 0
                && let Some(outcome) = marshal_registered($slot.enc, $slot.pos, $any)
            {
                return outcome.map(Written::at);
            }
            $default
        });
    };
}

/// Reads with a function registered for `T`, whose `TypeId` is `$id`, or else by the two defaults.
macro_rules! reads_registered {
    (
        $id:expr, else |$dec:ident, $pos:ident, $out:ident| $read:expr,
        merge |$value:ident| $merge:expr
    ) => {
        reads_as!('de, T, |$dec, $pos, $out| {
            let (mut $pos, mut $out) = ($pos, $out);
            if $dec.options.unmarshaler_filter != 0 {
                // SAFETY: the id is that of `T`, and the pointer is to the target for a `T`, which
                // a function that succeeds has filled.
                unsafe {
                    match unmarshal_registered($dec, $pos, $id, $out.as_mut_ptr(), true) {
                        Lookup::Read(end) => return Ok(Filled::assume(end)),
                        Lookup::Failed(error) => return Err(error),
                        Lookup::Passed(moved) => $pos = moved,
                    }
                }
            }
            $read
        }, merge |$value, $dec, $pos| {
            let place = core::ptr::from_mut($value).cast();
            // SAFETY: the id is that of `T`, and the pointer is to a `T`.
            match unsafe { unmarshal_registered($dec, $pos, $id, place, false) } {
                Lookup::Read(end) => Ok(end),
                Lookup::Failed(error) => Err(error),
                Lookup::Passed($pos) => $merge,
            }
        });
    };
}

impl<T: JsonMarshal + ?Sized> MarshalAs<T> for Own {
    write_methods!(marshal_as __write as Self, |value: &T, slot| value.__write(slot));
    same_to_write!(value: T, [T], is_zero_as = is_json_zero, presence, facts, glance, bytes);
}

impl<'de, T: JsonUnmarshal<'de>> UnmarshalAs<'de, T> for Own {
    reads_as!('de, T, |dec, pos, out| T::__read(dec, pos, out),
        merge |value, dec, pos| value.__merge(dec, pos));
    same_to_read!(T, zero_as = T::json_zero, T::__READ_FACTS);
}

/// Notes in a glance that a function may be registered for the type of `value`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn with_type<'v>(mut glance: Glance<'v>, value: Option<&dyn Any>) -> Glance<'v> {
    if let (Glance::Empty { types, .. }, Some(value)) = (&mut glance, value) {
        *types |= filter_bit(value.type_id());
    }
    glance
}

impl<T: JsonMarshal + ?Sized> MarshalAs<T> for Plain {
    writes_registered!(|value, slot| value.__as_any(), else value.__write(slot));
    same_to_write!(value: T, [T], is_zero_as = is_json_zero, presence, facts, bytes);

    #[inline]
    fn __glance(value: &T) -> Glance<'_> {
        with_type(value.__glance(), value.__as_any())
    }
}

impl<'de, T: JsonUnmarshal<'de>> UnmarshalAs<'de, T> for Plain {
    reads_registered!(T::__if_static(Identify), else |dec, pos, out| T::__read(dec, pos, out),
        merge |value| value.__merge(dec, pos));
    same_to_read!(T, zero_as = T::json_zero, T::__READ_FACTS);
}

impl<F, T: MarshalFormat<F> + ?Sized> MarshalAs<T> for Formatted<F> {
    writes_registered!(|value, slot| value.__as_any(), else value.__write_format(slot));
    same_to_write!(value: T, [T], is_zero_as = is_json_zero, presence, facts);
}

/// `null` means to a formatted value what it means to any other, so formats never see it.
impl<'de, F, T: UnmarshalFormat<'de, F>> UnmarshalAs<'de, T> for Formatted<F> {
    reads_registered!(T::__if_static(Identify), else |dec, pos, out| match dec.byte(pos) {
        b'n' if const { T::__WRITES_NULL } => dec.with_null_as_own_form(|dec| T::__read(dec, pos, out)),
        b'n' => T::__read(dec, pos, out),
        _ => T::__read_format(dec, pos, out),
    }, merge |value| match dec.byte(pos) {
        b'n' if const { T::__WRITES_NULL } => dec.with_null_as_own_form(|dec| value.__merge(dec, pos)),
        b'n' => value.__merge(dec, pos),
        _ => dec.with_loan(pos, |dec| value.merge_format(dec)),
    });
    same_to_read!(T, zero_as = T::json_zero, T::__READ_FACTS.in_other_text());
}

impl<T: 'static, A: MarshalAs<T>> MarshalAs<T> for Registered<A> {
    writes_registered!(|value, slot| Some(value), else A::__write(value, slot));
    same_to_write!(value: T, [A], is_zero_as = is_zero_as, presence, facts, bytes);

    #[inline]
    fn __glance(value: &T) -> Glance<'_> {
        with_type(A::__glance(value), Some(value))
    }
}

struct Lookups<A>(PhantomData<A>);

impl<'de, T: 'static, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, T> for Lookups<A> {
    reads_registered!(Some(TypeId::of::<T>()), else |dec, pos, out| A::__read(dec, pos, out),
        merge |value| A::__merge(value, dec, pos));
}

/// A function that reads `null` as another type must not invent a zero for this one.
impl<'de, T: 'static, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, T> for Registered<A> {
    reads_as!('de, T, |dec, pos, out| match dec.byte(pos) == b'n' && A::zero_as().is_none() {
        true => dec.without_zero(pos, |dec| Lookups::<A>::__read(dec, pos, out)),
        false => Lookups::<A>::__read(dec, pos, out),
    }, merge |value, dec, pos| match dec.byte(pos) == b'n' && A::zero_as().is_none() {
        true => super::replace_scalar::<T, Self>(value, dec, pos),
        false => Lookups::<A>::__merge(value, dec, pos),
    });
    same_to_read!(T, zero_as = A::zero_as, A::__READ_FACTS);
}

impl<'de, 'a> UnmarshalAs<'de, Cow<'a, str>> for OwnedCow {
    reads_as!('de, Cow<'a, str>, |dec, pos, out| {
        let text = crate::typed::target::read::<String, Own>(dec, pos);
        out.take(text.map(|(text, end)| (Cow::Owned(text), end)))
    });

    fn zero_as() -> Option<Cow<'a, str>> {
        Some(Cow::Borrowed(""))
    }
}

#[cold]
fn unregistered(type_name: &str, registry: &str) -> Error {
    let message = alloc::format!("no function takes the type `{type_name}`");
    let hint = alloc::format!("it is `foreign`, so register one with `{registry}::with_foreign`");
    Error::new(ErrorKind::Unsupported, message).with_hint(hint)
}

impl<T> MarshalAs<T> for Unregistered {
    fn marshal_as(_: &T, _: &mut Encoder<'_>) -> Result<()> {
        Err(unregistered(type_name::<T>(), "Marshalers"))
    }
}

impl<'de, T> UnmarshalAs<'de, T> for Unregistered {
    fn unmarshal_as(_: &mut Decoder<'de>) -> Result<T> {
        Err(unregistered(type_name::<T>(), "Unmarshalers"))
    }
}
