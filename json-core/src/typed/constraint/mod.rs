//! `range`, `len`, `pattern` and `validate` on a field. The derive puts an adapter around the
//! field's own, so a table knows nothing of them.

mod length;
#[cfg(feature = "regex")]
mod pattern;
mod range;
mod validate;

use core::marker::PhantomData;

#[cfg(feature = "schema")]
pub(crate) use length::ends as len_ends;
pub use length::{Limit, Matched, Measure, Measured, len};
#[cfg(feature = "regex")]
pub use pattern::Pattern;
pub use range::{Ranged, range};
pub use validate::{Behind, Here, Inside, Reaches, validate};

use super::adapter::{UnmarshalAs, replace_scalar};
use super::hooks::Optionality;
use super::target::{Filled, Target, read};
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::MERGE_WITH_LEGACY_SEMANTICS;
use crate::text::Decoder;
use crate::typed::read_facts::{ReadFacts, is_valid};

/// What a derived type asks of its field number `FIELD`, a `T`.
pub trait Constraints<'de, const FIELD: usize, T> {
    /// The field's `message`.
    const MESSAGE: Option<&'static str> = None;
    const HAS_LEN: bool = false;

    fn check(value: &T) -> Result<()>;

    /// As [`check`](Self::check), in the words of the field's `message`.
    #[inline]
    fn verify(value: &T) -> Result<()> {
        Self::check(value).map_err(|error| match Self::MESSAGE {
            Some(message) => error.reworded(message),
            None => error,
        })
    }

    /// Gives those words to the error of a value at `start` that passed the [`limit`](Self::limit).
    #[inline]
    fn past_limit(error: Error, start: u64) -> Error {
        let is_its_own = || (error.kind(), error.offset()) == (ErrorKind::Constraint, start);
        match Self::MESSAGE {
            Some(message) if Self::HAS_LEN && is_its_own() => error.reworded(message),
            _ => error,
        }
    }

    /// How much input is sure to fail the check.
    #[inline]
    fn limit() -> Limit {
        Limit::NONE
    }
}

/// `A`, for values that meet the constraints of that field of `Owner`.
pub struct Constrained<Owner, const FIELD: usize, A>(PhantomData<(Owner, A)>);

impl<'de, T, Owner: Constraints<'de, FIELD, T>, const FIELD: usize, A: UnmarshalAs<'de, T>>
    UnmarshalAs<'de, T> for Constrained<Owner, FIELD, A>
{
    reads_as!('de, T, |dec, pos, out| {
        if dec.byte(pos) == b'n' {
            return read_null::<T, A>(dec, pos, out, Owner::verify);
        }
        let start = dec.offset_of(pos);
        let (value, end) = Owner::limit().enforce(
            dec,
            pos,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |dec, pos| read::<T, A>(dec, pos),
        ).map_err(|error| Owner::past_limit(error, start))?;
        match Owner::verify(&value) {
            Ok(()) => Ok(out.fill(value, end)),
            Err(error) => Err(dec.reject(error, start, end)),
        }
    }, merge |value, dec, pos| {
        // What replaces the old value is checked first, so that a refusal leaves that.
        let replaces = match dec.byte(pos) {
            b'n' => Self::zero_as().is_none(),
            b'[' => !dec.options.has(MERGE_WITH_LEGACY_SEMANTICS),
            byte => byte != b'{',
        };
        if replaces && !dec.context.reuses {
            return replace_scalar::<T, Self>(value, dec, pos);
        }
        // A `len` stops a map by itself, so that needs no copy.
        let old = (!Owner::HAS_LEN && !dec.context.reuses).then(|| fact!(A.clone)(value)).flatten();
        let start = dec.offset_of(pos);
        let end = Owner::limit().enforce(dec, pos, |dec, pos| A::__merge(value, dec, pos));
        let end = end.map_err(|error| Owner::past_limit(error, start))?;
        if let Err(error) = Owner::verify(value) {
            if let Some(old) = old {
                *value = old;
            }
            return Err(dec.reject(error, start, end));
        }
        Ok(end)
    });

    #[inline]
    fn zero_as() -> Option<T> {
        A::zero_as().filter(|zero| Owner::check(zero).is_ok())
    }

    const __READ_FACTS: ReadFacts<T> = ReadFacts {
        reuse: A::__READ_FACTS.reuse.passed_on(),
        check: Some(|value| Owner::check(value).is_ok() && is_valid::<T, A>(value)),
        reset: |value| Self::zero_as().is_some() && fact!(A.reset)(value),
        // An `Option` that must not be `None` is as any other type that has no zero.
        optionality: || match fact!(A.optionality)() {
            Optionality::Plain => Optionality::Plain,
            _ if Self::zero_as().is_none() && A::zero_as().is_some() => Optionality::Plain,
            optional => optional,
        },
        ..ReadFacts::usual::<Self>()
    };
}

/// A zero that breaks a constraint is no zero, so `null` does not stand for it.
#[cold]
fn read_null<'s, 'de, T, A: UnmarshalAs<'de, T>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    out: Target<'s, T>,
    check: fn(&T) -> Result<()>,
) -> Result<Filled<'s>> {
    let start = dec.offset_of(pos);
    let nested = fact!(A.some_none)().filter(|_| fact!(A.optionality)() == Optionality::Nested);
    let (value, end) = match nested {
        Some(null) => (null, dec.literal(pos, b"null")?),
        None if A::zero_as().is_none_or(|zero| check(&zero).is_ok()) => read::<T, A>(dec, pos)?,
        None => dec.without_zero(pos, |dec| read::<T, A>(dec, pos))?,
    };
    check(&value).map_err(|error| dec.reject(error, start, end))?;
    Ok(out.fill(value, end))
}
