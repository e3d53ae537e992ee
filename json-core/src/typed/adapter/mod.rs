//! The adapter traits, and the adapters that need no other crate.

mod absence;
mod guards;
#[allow(unsafe_code)]
mod leaves;
#[doc(hidden)]
mod modes;
#[doc(hidden)]
mod quoting;
mod text;

#[doc(hidden)]
pub use absence::{Member, Optional};
#[doc(hidden)]
pub use guards::{Patchable, Unregistrable};
pub use leaves::{Formatted, Plain};
#[doc(hidden)]
pub use leaves::{Own, OwnedCow, Registered, Unregistered};
pub(crate) use modes::Rules;
#[doc(hidden)]
pub use modes::WithModes;
pub use quoting::Quoted;
pub(crate) use quoting::{LegacyQuoting, quotable_numbers};
#[doc(hidden)]
pub use quoting::{LegacyString, QuotableIn, QuotableOut, Stringify, StringifyFormat};
pub use text::Text;

use super::large::{is_large, replace_by_way_of_heap};
use super::slot::{Slot, Written};
use super::target::{self, Filled, Target};
use crate::error::Result;
use crate::options::switches::MERGE_WITH_LEGACY_SEMANTICS;
use crate::text::{Decoder, Encoder};
use crate::typed::read_facts::ReadFacts;

/// A way to write a `T`. The rules of [`JsonMarshal`](crate::JsonMarshal) apply.
#[diagnostic::on_unimplemented(
    message = "the adapter `{Self}` cannot write `{T}`",
    note = "an adapter implements `MarshalAs<T>`, and is written in the field's shape: \
            `with = \"Vec<Adapter>\"` for a `Vec`"
)]
pub trait MarshalAs<T: ?Sized> {
    /// Writes `value`.
    fn marshal_as(value: &T, enc: &mut Encoder<'_>) -> Result<()>;

    /// Whether `omitzero` leaves `value` out.
    fn is_zero_as(value: &T) -> bool {
        let _ = value;
        false
    }

    #[doc(hidden)]
    #[inline]
    fn __write<'s>(value: &T, slot: Slot<'s, '_>) -> Result<Written<'s>> {
        slot.lend(|enc| enc.in_own_form(|enc| Self::marshal_as(value, enc)))
    }

    write_hooks!(_value: T);
}

/// A way to read a `T`. The rules of [`JsonUnmarshal`](crate::JsonUnmarshal) apply, but that a
/// `null` which the adapter reads as another type does not turn into that type's zero.
#[diagnostic::on_unimplemented(
    message = "the adapter `{Self}` cannot read `{T}`",
    note = "an adapter implements `UnmarshalAs<'de, T>`, and is written in the field's shape: \
            `with = \"Vec<Adapter>\"` for a `Vec`"
)]
pub trait UnmarshalAs<'de, T> {
    /// Reads a value.
    fn unmarshal_as(dec: &mut Decoder<'de>) -> Result<T>;

    /// Reads into `value`. Unless overridden, it replaces `value`, and refuses an object.
    fn merge_as(value: &mut T, dec: &mut Decoder<'de>) -> Result<()> {
        dec.replace_whole(value, Self::unmarshal_as)
    }

    /// What an absent member gives. With `None`, absence is an error.
    fn zero_as() -> Option<T> {
        None
    }

    #[doc(hidden)]
    const __READ_FACTS: ReadFacts<T> = ReadFacts::usual::<Self>();

    #[doc(hidden)]
    #[inline]
    fn __read<'s>(dec: &mut Decoder<'de>, pos: usize, out: Target<'s, T>) -> Result<Filled<'s>> {
        match (dec.byte(pos) == b'n').then(Self::zero_as).flatten() {
            Some(zero) => Ok(out.fill(zero, dec.null_as_zero(pos, &"a value")?)),
            None => dec.without_zero(pos, |dec| {
                out.lend(dec, pos, |dec| dec.in_own_form(Self::unmarshal_as))
            }),
        }
    }

    #[doc(hidden)]
    #[inline]
    fn __merge(value: &mut T, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        if dec.byte(pos) != b'n' {
            return dec.with_loan(pos, |dec| dec.in_own_form(|dec| Self::merge_as(value, dec)));
        }
        replace_scalar::<T, Self>(value, dec, pos)
    }
}

/// Merges by replacing.
pub(crate) fn replace<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(
    value: &mut T,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    if const { is_large::<T>() } {
        return replace_by_way_of_heap::<T, A>(value, dec, pos);
    }
    let end;
    (*value, end) = target::read::<T, A>(dec, pos)?;
    Ok(end)
}

/// Merges by replacing, unless the input is an object, which may not name every member.
pub(crate) fn replace_whole<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(
    value: &mut T,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    match dec.merges_object(pos) {
        true => Err(dec.refuse(super::merging::cannot_merge(), pos)),
        false => replace::<T, A>(value, dec, pos),
    }
}

/// Merges by replacing, except for the `null` that Go's v1 ignores.
pub(crate) fn replace_scalar<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(
    value: &mut T,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    if dec.is_ignored_null(pos) {
        return dec.literal(pos, b"null");
    }
    if const { is_large::<T>() } {
        return replace_by_way_of_heap::<T, A>(value, dec, pos);
    }
    let start = dec.offset_of(pos);
    let (new, end) = target::read::<T, A>(dec, pos)?;
    if dec.context.quoted_null != start || !dec.options.has(MERGE_WITH_LEGACY_SEMANTICS) {
        *value = new;
    }
    Ok(end)
}
