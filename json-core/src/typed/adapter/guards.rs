//! What the derive puts around a field's adapter, to keep rules that the adapter cannot know of.

use core::any::type_name;
use core::marker::PhantomData;

use super::{MarshalAs, UnmarshalAs};
use crate::error::Result;
use crate::text::Decoder;
use crate::typed::hooks::{Facts, Optionality, Presence};
use crate::typed::read_facts::ReadFacts;
use crate::typed::slot::write;

/// `A`, for a type that is not known to be `'static` and so cannot be given to a registered
/// function. Its name is enough to tell that there is one, and to fail.
pub struct Unregistrable<A>(PhantomData<A>);

impl<T, A: MarshalAs<T>> MarshalAs<T> for Unregistrable<A> {
    writes_as!(|value: &T, enc, pos| {
        if enc.options().marshaler_filter != 0
            && let Some(functions) = enc.options().get_marshalers()
            && let Some(error) = functions.bypassed(type_name::<T>())
        {
            return Err(enc.reject(error, pos));
        }
        write::<T, A>(enc, pos, value)
    });
    same_to_write!(value: T, [A], is_zero_as = is_zero_as, presence, facts, bytes);
}

#[inline]
fn check_unregistered<T>(dec: &mut Decoder<'_>, pos: usize) -> Result<()> {
    if dec.options.unmarshaler_filter != 0
        && let Some(functions) = dec.options.get_unmarshalers()
        && let Some(error) = functions.bypassed(type_name::<T>())
    {
        return Err(dec.refuse(error, pos));
    }
    Ok(())
}

impl<'de, T, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, T> for Unregistrable<A> {
    reads_as!('de, T, |dec, pos, out| {
        check_unregistered::<T>(dec, pos)?;
        A::__read(dec, pos, out)
    }, merge |value, dec, pos| {
        check_unregistered::<T>(dec, pos)?;
        A::__merge(value, dec, pos)
    });
    same_to_read!(T, zero_as = A::zero_as, A::__READ_FACTS);
}

/// `A`, for an `Option<Option<T>>` field, whose absence and `null` are not the adapter's business.
pub struct Patchable<A>(PhantomData<A>);

type Patch<T> = Option<Option<T>>;

impl<T, A: MarshalAs<Patch<T>>> MarshalAs<Patch<T>> for Patchable<A> {
    writes_as!(|value: &Patch<T>, enc, pos| write::<Patch<T>, A>(enc, pos, value));

    #[inline]
    fn is_zero_as(value: &Patch<T>) -> bool {
        value.is_none()
    }

    #[inline]
    fn __presence(value: &Patch<T>) -> Presence {
        match value {
            None => Presence::Absent,
            Some(None) => Presence::Null,
            Some(Some(_)) => Presence::Some,
        }
    }

    facts!(Facts::UNKNOWN.in_option());
}

impl<'de, T, A: UnmarshalAs<'de, Patch<T>>> UnmarshalAs<'de, Patch<T>> for Patchable<A> {
    reads_as!('de, Patch<T>, |dec, pos, out| A::__read(dec, pos, out),
        merge |value, dec, pos| A::__merge(value, dec, pos));

    #[inline]
    fn zero_as() -> Option<Patch<T>> {
        Some(None)
    }

    const __READ_FACTS: ReadFacts<Patch<T>> = ReadFacts {
        optionality: || Optionality::Nested,
        some_none: || Some(Some(None)),
        ..ReadFacts::usual::<Self>()
    };
}
