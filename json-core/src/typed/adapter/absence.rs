//! What the derive puts around a field's adapter to say when its member may be absent.

use core::marker::PhantomData;

use super::{MarshalAs, UnmarshalAs};
use crate::typed::hooks::{Optionality, Presence};
use crate::typed::read_facts::{Blank, ReadFacts};
use crate::typed::slot::write;

/// `A`, for an `Option` field, which is `None` when absent unless `A` has a zero of its own.
pub struct Optional<A>(PhantomData<A>);

impl<'de, T, A: UnmarshalAs<'de, Option<T>>> UnmarshalAs<'de, Option<T>> for Optional<A> {
    reads_as!('de, Option<T>, |dec, pos, out| A::__read(dec, pos, out),
        merge |value, dec, pos| A::__merge(value, dec, pos));

    #[inline]
    fn zero_as() -> Option<Option<T>> {
        Some(A::zero_as().flatten())
    }

    const __READ_FACTS: ReadFacts<Option<T>> = ReadFacts {
        optionality: || Optionality::Option,
        ..ReadFacts::usual::<Self>()
    };
}

/// `A`, with serde's rules for a member: only an `Option` may be absent, `null` is always the
/// type's own business, and an `Option<Option<T>>` is nothing special.
pub struct Member<A>(PhantomData<A>);

impl<T, A: MarshalAs<T>> MarshalAs<T> for Member<A> {
    writes_as!(|value: &T, enc, pos| write::<T, A>(enc, pos, value));
    same_to_write!(value: T, [A], is_zero_as = is_zero_as, glance, facts);

    #[inline]
    fn __presence(value: &T) -> Presence {
        A::__presence(value).wrapped()
    }
}

impl<'de, T, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, T> for Member<A> {
    reads_as!('de, T, |dec, pos, out| A::__read(dec, pos, out),
        merge |value, dec, pos| A::__merge(value, dec, pos));

    #[inline]
    fn zero_as() -> Option<T> {
        match fact!(A.optionality)() {
            Optionality::Plain => None,
            _ => A::zero_as(),
        }
    }

    const __READ_FACTS: ReadFacts<T> = ReadFacts {
        scalar: A::__READ_FACTS.scalar,
        blank: match A::__READ_FACTS.blank {
            Blank::Empty(_) => Blank::Unknown,
            blank => blank,
        },
        reuse: A::__READ_FACTS.reuse,
        check: A::__READ_FACTS.check,
        // Has a table leave absence to `zero_as`, and give `null` to the type and not to a default.
        optionality: || Optionality::Option,
        ..ReadFacts::usual::<Self>()
    };
}
