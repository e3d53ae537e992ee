//! `Option`.

use crate::error::{Error, Result};
use crate::options::switches::{
    FORMAT_NIL_MAP_AS_NULL, FORMAT_NIL_SLICE_AS_NULL, STRINGIFY_WITH_LEGACY_SEMANTICS,
};
use crate::text::{Decoder, Encoder};
use crate::typed::adapter::{MarshalAs, UnmarshalAs, replace};
use crate::typed::hooks::{Glance, Optionality, Presence};
use crate::typed::read_facts::{Blank, ReadFacts};
use crate::typed::slot::write;
use crate::typed::target::{Filled, Target, read};

const NIL_AS_NULL: u64 = FORMAT_NIL_SLICE_AS_NULL | FORMAT_NIL_MAP_AS_NULL;

/// `Some` of an empty sequence or map is Go's empty one that is not nil.
#[cold]
fn write_not_nil<T, A: MarshalAs<T>>(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: &T,
) -> Result<usize> {
    enc.with_switches(NIL_AS_NULL, false, |enc| write::<T, A>(enc, pos, value))
}

impl<T, A: MarshalAs<T>> MarshalAs<Option<T>> for Option<A> {
    writes_as!(|value: &Option<T>, enc, pos| match value {
        None => Ok(enc.literal(pos, None)),
        Some(inner)
            if enc.options().has(NIL_AS_NULL) && A::__presence(inner) == Presence::Empty =>
        {
            write_not_nil::<T, A>(enc, pos, inner)
        }
        Some(inner) => write::<T, A>(enc, pos, inner),
    });

    #[inline]
    fn is_zero_as(value: &Option<T>) -> bool {
        value.is_none()
    }

    #[inline]
    fn __presence(value: &Option<T>) -> Presence {
        match value {
            None if A::__facts().is_option => Presence::Absent,
            None => Presence::None,
            Some(inner) if A::__facts().is_option && A::is_zero_as(inner) => Presence::Null,
            Some(_) => Presence::Some,
        }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __glance(value: &Option<T>) -> Glance<'_> {
        value.as_ref().map_or(Glance::Null, A::__glance)
    }

    facts!(A::__facts().in_option());
}

/// Whether the value that started at the stream offset `start` was Go's v1 `"null"`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn was_quoted_null(dec: &Decoder<'_>, start: u64) -> bool {
    dec.context.quoted_null == start && dec.options.has(STRINGIFY_WITH_LEGACY_SEMANTICS)
}

/// A type with no zero refuses a `"null"`, but its `Option` takes it. Returns the value's end.
#[cold]
#[inline(never)]
fn excuse_quoted_null(dec: &Decoder<'_>, start: u64, error: Error) -> Result<usize> {
    match was_quoted_null(dec, start) && !dec.has_failed() {
        true => Ok(dec.pos_of(dec.offset())),
        false => Err(error),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_none<'s, T>(
    dec: &mut Decoder<'_>,
    pos: usize,
    out: Target<'s, Option<T>>,
) -> Result<Filled<'s>> {
    Ok(out.fill(None, dec.literal(pos, b"null")?))
}

/// Reads the value at `pos`, which under Go's v1 may be a `"null"`.
#[cold]
#[inline(never)]
fn read_legacy<'s, 'de, T, A: UnmarshalAs<'de, T>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    out: Target<'s, Option<T>>,
) -> Result<Filled<'s>> {
    let start = dec.offset_of(pos);
    match read::<T, A>(dec, pos) {
        Ok((_, end)) if was_quoted_null(dec, start) => Ok(out.fill(None, end)),
        Ok((value, end)) => Ok(out.fill(Some(value), end)),
        Err(error) => Ok(out.fill(None, excuse_quoted_null(dec, start, error)?)),
    }
}

impl<'de, T, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, Option<T>> for Option<A> {
    reads_as!('de, Option<T>, |dec, pos, out| {
        // Recursion runs through here, so the rest is in helpers, whose frames a debug build then lacks.
        match dec.byte(pos) {
            b'n' => fill_none(dec, pos, out),
            b'"' if dec.options.has(STRINGIFY_WITH_LEGACY_SEMANTICS) => read_legacy::<T, A>(dec, pos, out),
            _ => out.read_some::<A>(dec, pos),
        }
    }, merge |value, dec, pos| {
        let Some(inner) = value.as_mut().filter(|_| dec.byte(pos) != b'n') else {
            return replace::<Option<T>, Self>(value, dec, pos);
        };
        let start = dec.offset_of(pos);
        let end = A::__merge(inner, dec, pos).or_else(|error| excuse_quoted_null(dec, start, error))?;
        if was_quoted_null(dec, start) {
            *value = None;
        }
        Ok(end)
    });

    #[inline]
    fn zero_as() -> Option<Option<T>> {
        Some(None)
    }

    const __READ_FACTS: ReadFacts<Option<T>> = ReadFacts {
        scalar: A::__READ_FACTS.scalar.in_option(),
        blank: Blank::None(Blank::NONE),
        reuse: A::__READ_FACTS.reuse.passed_on(),
        check: check_each!(A, |option| option),
        clone: |option| {
            option
                .as_ref()
                .map_or(Some(None), |inner| fact!(A.clone)(inner).map(Some))
        },
        optionality: || match fact!(A.optionality)() {
            Optionality::Plain => Optionality::Option,
            _ => Optionality::Nested,
        },
        some_none: || Some(A::zero_as()),
        ..ReadFacts::usual::<Self>()
    };
}

container!([] Option<T>, Option<Plain>, Option<Formatted<F>>, facts: T::__facts().in_option());
