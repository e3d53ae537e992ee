//! `str::parse` for the dynamic values.

use core::str::FromStr;

use crate::calls::unmarshal;
use crate::error::{Error, Result};
use crate::typed::traits::JsonUnmarshalOwned;
use crate::value::document::Document;
use crate::value::{Map, Value};

/// As [`unmarshal`].
impl FromStr for Value {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self> {
        unmarshal(text)
    }
}

/// As [`unmarshal`].
impl FromStr for Document {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self> {
        unmarshal(text)
    }
}

/// As [`unmarshal`].
impl<V: JsonUnmarshalOwned> FromStr for Map<V> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        unmarshal(text)
    }
}
