//! Gives serde's traits to a type with this crate's, by way of its JSON.

use alloc::format;
use alloc::string::String;
use core::cell::Cell;

use serde::de::{self, Deserialize, Deserializer};
use serde::ser::{self, Serialize, Serializer};

use super::conventions::format_of;
use super::like_serde::BytesOrText;
use super::probe::Probe;
use super::structure;
use super::transcribe::transcribe;
use crate::calls::{marshal, unmarshal};
use crate::error::{Error, Result, ShownPointer};
use crate::options::Options;
use crate::options::switches::FLOATS_MAY_BE_ROUNDED;
use crate::text::stack_budget::StackBudget;
use crate::typed::traits::{JsonMarshal, JsonUnmarshalOwned};
use crate::value::{Map, Number, Value};

/// Gives serde's traits to a type that has this crate's. `#[json(impl_serde)]` does the same without
/// a wrapper, for a type of your own.
///
/// A human-readable format gets the structure of the value's JSON. Any other gets that JSON as
/// bytes, which works even where the format does not describe itself.
///
/// serde has no decimal type, so a number that an `f64` would round is refused. Give such a field
/// `#[json(string)]`.
///
/// ```
/// use json_core::{AsSerde, Serde, marshal};
///
/// // The range goes through serde's impl, and its bytes through this crate's.
/// let keys = AsSerde(*b"a")..AsSerde(*b"z");
/// assert_eq!(marshal(&Serde(keys))?, r#"{"start":"YQ==","end":"eg=="}"#);
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AsSerde<T>(pub T);

impl<T: JsonMarshal> Serialize for AsSerde<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return structure::serialize(&|options| options.marshal(&self.0), serializer);
        }
        // Not as a string: serde's buffer claims to be human-readable, and a string that came out
        // of it would pass for the value itself.
        serializer.serialize_bytes(marshal(&self.0).map_err(to_ser)?.as_bytes())
    }
}

impl<'de, T: JsonUnmarshalOwned> Deserialize<'de> for AsSerde<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "JSON, as bytes or a string";
        if !deserializer.is_human_readable() {
            let (format, json) = (format_of::<D::Error>(), BytesOrText(EXPECTED));
            // Stored CBOR may hold the text as a string, which these refuse when asked for bytes.
            let text = match format.contains("cbor") || format == "ciborium" {
                true => deserializer.deserialize_any(json)?,
                false => deserializer.deserialize_byte_buf(json)?,
            };
            return unmarshal(&text).map(Self).map_err(to_de);
        }
        let probe = Probe::new(|text, options| options.unmarshal::<T>(text).err());
        let found = transcribe(deserializer, probe)?;
        if let Some(Ok(value)) = found.whole_bytes.as_ref().map(unmarshal) {
            return Ok(Self(value));
        }
        let options = Options::new().switch(FLOATS_MAY_BE_ROUNDED, found.has_floats);
        options.unmarshal(&found.text).map(Self).map_err(to_de)
    }
}

macro_rules! by_as_serde {
    ($($type:ident $(<$param:ident>)?),*) => {$(
        impl $(<$param: JsonMarshal>)? Serialize for $type $(<$param>)? {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                AsSerde(self).serialize(serializer)
            }
        }

        impl<'de $(, $param: JsonUnmarshalOwned)?> Deserialize<'de> for $type $(<$param>)? {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                AsSerde::deserialize(deserializer).map(|read| read.0)
            }
        }
    )*};
}
by_as_serde!(Value, Number, Map<V>);

/// Stops before the thread's stack ends. The depth is bounded already, so no budget applies.
pub(super) struct Recursion(Cell<StackBudget>);

impl Recursion {
    pub(super) fn new() -> Self {
        Self(Cell::new(StackBudget::begin(usize::MAX).0))
    }

    pub(super) fn check(&self) -> Result<()> {
        let mut budget = self.0.get();
        if budget.is_low() {
            budget.check(usize::MAX)?;
            self.0.set(budget);
        }
        Ok(())
    }
}

/// serde's errors are shown to clients, who can use neither a hint nor an offset in unseen text.
fn describe(error: &Error) -> String {
    match error.pointer().as_str() {
        "" => error.reason().into(),
        _ => format!("{} (at {})", error.reason(), ShownPointer(error)),
    }
}

pub(super) fn to_ser<E: ser::Error>(error: Error) -> E {
    E::custom(describe(&error))
}

pub(super) fn to_de<E: de::Error>(error: Error) -> E {
    E::custom(describe(&error))
}
