//! The two traits. Their hidden methods let built-in and derived types skip the public calls,
//! which exist to hold hand-written impls to the grammar.

use core::any::Any;

use super::adapter::Own;
use super::slot::{Slot, Written};
use super::statics::IfStatic;
use super::target::{Filled, Target};
use crate::error::Result;
use crate::text::{Decoder, Encoder};
use crate::typed::read_facts::ReadFacts;

/// A type that can be written as JSON. Usually derived.
///
/// An impl writes exactly one value; anything else is an error. It writes its parts with
/// [`Encoder::marshal`], not with their `marshal_json`, so that registered functions apply to them.
///
/// ```
/// use json_core::{Encoder, JsonMarshal, Result};
///
/// struct Rgb(u8, u8, u8);
///
/// impl JsonMarshal for Rgb {
///     fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
///         enc.marshal(&format!("#{:02x}{:02x}{:02x}", self.0, self.1, self.2))
///     }
/// }
///
/// assert_eq!(json_core::marshal(&[Rgb(255, 128, 0)])?, r##"["#ff8000"]"##);
/// # Ok::<(), json_core::Error>(())
/// ```
#[doc(alias = "Serialize", alias = "MarshalerTo")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be written as JSON",
    label = "no `JsonMarshal` impl",
    note = "derive or implement `JsonMarshal`; for a type from another crate, give the field \
            `#[json(foreign)]`, `#[json(with = \"Adapter\")]` or `#[json(serde)]`",
    note = "any call takes a type that has serde's impls inside `Serde(..)`"
)]
pub trait JsonMarshal {
    /// Writes `self` in its default form, whatever function is registered for the type.
    fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()>;

    /// Whether `omitzero` leaves this value out. Say yes only to what
    /// [`json_zero`](JsonUnmarshal::json_zero) gives back.
    #[doc(alias = "IsZero")]
    fn is_json_zero(&self) -> bool {
        false
    }

    #[doc(hidden)]
    #[inline]
    fn __write<'s>(&self, slot: Slot<'s, '_>) -> Result<Written<'s>> {
        slot.lend(|enc| enc.in_own_form(|enc| self.marshal_json(enc)))
    }

    write_hooks!(self: Self);

    #[doc(hidden)]
    #[inline]
    fn __as_any(&self) -> Option<&dyn Any> {
        None
    }

    #[doc(hidden)]
    #[inline]
    fn __if_static<V: IfStatic<Self>>(_visitor: V) -> Option<V::Out>
    where
        Self: Sized,
    {
        None
    }
}

/// A type that can be read from JSON, perhaps borrowing from input that lives for `'de`.
/// Usually derived.
///
/// An impl reads exactly one value; anything else is an error. It reads its parts with
/// [`Decoder::unmarshal`], not with their `unmarshal_json`, so that registered functions apply to
/// them. An error that it returns is given the value's position.
///
/// ```
/// use json_core::{Decoder, Error, JsonUnmarshal, Result};
///
/// #[derive(Debug)]
/// struct Percent(u8);
///
/// impl<'de> JsonUnmarshal<'de> for Percent {
///     fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
///         match dec.unmarshal()? {
///             value @ 0..=100 => Ok(Percent(value)),
///             _ => Err(Error::custom("more than 100%")),
///         }
///     }
/// }
///
/// let error = json_core::unmarshal::<Vec<Percent>>("[50, 150]").unwrap_err();
/// assert_eq!(error.to_string(), "more than 100% (at /1, line 1, column 6)");
/// ```
#[doc(alias = "Deserialize", alias = "UnmarshalerFrom")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read from JSON",
    label = "no `JsonUnmarshal` impl",
    note = "derive or implement `JsonUnmarshal`; for a type from another crate, give the field \
            `#[json(foreign)]`, `#[json(with = \"Adapter\")]` or `#[json(serde)]`",
    note = "any call takes a type that has serde's impls inside `Serde(..)`"
)]
pub trait JsonUnmarshal<'de>: Sized {
    /// Reads a value in its default form, whatever function is registered for the type.
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self>;

    /// Reads a value into `self`. Unless overridden, it replaces `self`, and refuses an object,
    /// since the members that are not named would be lost.
    fn merge_json(&mut self, dec: &mut Decoder<'de>) -> Result<()> {
        dec.replace_whole(self, Self::unmarshal_json)
    }

    /// What an absent member gives. With `None`, absence is an error.
    fn json_zero() -> Option<Self> {
        None
    }

    #[doc(hidden)]
    const __READ_FACTS: ReadFacts<Self> = ReadFacts::usual::<Own>();

    #[doc(hidden)]
    #[inline]
    fn __read<'s>(dec: &mut Decoder<'de>, pos: usize, out: Target<'s, Self>) -> Result<Filled<'s>> {
        out.lend(dec, pos, |dec| dec.in_own_form(Self::unmarshal_json))
    }

    #[doc(hidden)]
    #[inline]
    fn __merge(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        dec.with_loan(pos, |dec| dec.in_own_form(|dec| self.merge_json(dec)))
    }

    /// Never called. It is here so that `registrable!` fits an impl of either trait.
    #[doc(hidden)]
    #[inline]
    fn __as_any(&self) -> Option<&dyn Any> {
        None
    }

    #[doc(hidden)]
    #[inline]
    fn __if_static<V: IfStatic<Self>>(_visitor: V) -> Option<V::Out> {
        None
    }
}

/// A type that can be read without borrowing from the input, and so from a reader.
#[doc(alias = "DeserializeOwned")]
pub trait JsonUnmarshalOwned: for<'de> JsonUnmarshal<'de> {}

impl<T: for<'de> JsonUnmarshal<'de>> JsonUnmarshalOwned for T {}
