//! Runs serde's impls on this crate's encoder and decoder, and this crate's under any serde format.

mod as_serde;
mod conventions;
mod failure;
mod forms;
pub(crate) mod like_serde;
mod probe;
mod read;
mod result;
#[cfg(feature = "schema")]
mod schema;
mod structure;
mod transcribe;
mod write;

pub use as_serde::AsSerde;
use serde::{Deserialize, Serialize};
#[cfg(feature = "serde_json")]
pub(super) use {conventions::keeps_digits, read::number::Number as BareNumber};

use crate::impls::floats::WithPoint;
use crate::typed::adapter::{MarshalAs, Own, UnmarshalAs, replace_whole};
use crate::typed::format::{MarshalFormat, Point, UnmarshalFormat};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

/// Lets any call write or read a type through its serde impls.
///
/// The type keeps the form that serde_json gives it, and gains this crate's checks, limits, text
/// options and error positions. On a field, `#[json(serde)]` does the same without a wrapper.
///
/// ```
/// use std::ops::Range;
///
/// use json_core::{ErrorKind, Serde, marshal, unmarshal};
///
/// assert_eq!(marshal(&Serde(&(1..3)))?, r#"{"start":1,"end":3}"#);
/// let Serde(range): Serde<Range<u8>> = unmarshal(r#"{"start":1,"end":3}"#)?;
/// assert_eq!(range, 1..3);
///
/// let error = unmarshal::<Serde<Range<u8>>>(r#"{"start":1,"end":300}"#).unwrap_err();
/// assert_eq!((error.kind(), error.pointer().as_str()), (ErrorKind::OutOfRange, "/end"));
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Serde<T>(pub T);

wrapper!(Serde<T>);
wrapper!(AsSerde<T>);

/// The adapter behind `#[json(serde)]`. It lets serde's impls be one part of a `with` attribute.
#[derive(Clone, Copy, Debug)]
pub struct ViaSerde;

impl<T: Serialize + ?Sized> MarshalAs<T> for ViaSerde {
    writes_as!(|value: &T, enc, pos| write::whole(enc, pos, value));
}

impl<'de, T: Deserialize<'de>> UnmarshalAs<'de, T> for ViaSerde {
    reads_as!('de, T, |dec, pos, out| out.take(read::whole(dec, pos)),
        merge |value, dec, pos| replace_whole::<T, Self>(value, dec, pos));
}

impl<T: Serialize> JsonMarshal for Serde<T> {
    writes!(|value, enc, pos| write::whole(enc, pos, &value.0));
}

impl<'de, T: Deserialize<'de>> JsonUnmarshal<'de> for Serde<T> {
    reads!('de, |dec, pos| read::whole(dec, pos).map(|(value, end)| (Self(value), end)),
        merge |value, dec, pos| replace_whole::<T, ViaSerde>(&mut value.0, dec, pos));
}

impl<T: Serialize> MarshalFormat<Point> for Serde<T> {
    format_through!(WithPoint);
}

impl<'de, T: Deserialize<'de>> UnmarshalFormat<'de, Point> for Serde<T> {
    format_through!('de, Own);
}
