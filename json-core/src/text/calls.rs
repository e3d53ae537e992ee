//! The calls that go from text to text.

use alloc::string::String;
use alloc::vec::Vec;

use super::Decoder;
use crate::error::Result;
use crate::options::Options;
use crate::options::switches::{
    CANONICALIZE_RAW_FLOATS, CANONICALIZE_RAW_INTS, EXTRA_ESCAPES, PRESERVE_RAW_STRINGS,
    REORDER_RAW_OBJECTS, SPACED,
};

/// Checks that `input` is exactly one valid JSON value, with unique names and valid UTF-8.
///
/// ```
/// assert!(json_core::validate(r#"{"a": [1, 2]}"#).is_ok());
/// assert!(json_core::validate(r#"{"a": 1, "a": 2}"#).is_err());
/// ```
#[doc(alias = "Valid", alias = "IsValid", alias = "IgnoredAny")]
pub fn validate(input: &(impl AsRef<[u8]> + ?Sized)) -> Result<()> {
    Options::new().validate(input)
}

/// Validates one value and writes it without whitespace or needless escapes.
///
/// ```
/// assert_eq!(json_core::reformat(r#"[ 1.50, "\u0041" ]"#)?, r#"[1.50,"A"]"#);
/// # Ok::<(), json_core::Error>(())
/// ```
#[doc(
    alias = "Compact",
    alias = "Indent",
    alias = "AppendFormat",
    alias = "minify"
)]
pub fn reformat(input: &(impl AsRef<[u8]> + ?Sized)) -> Result<String> {
    Options::new().reformat(input)
}

/// Validates one value and writes it in the canonical form of RFC 8785, for hashing and signing.
///
/// The RFC reads every number as an `f64`, so it **rounds integers beyond 2^53**. To keep them,
/// send them as strings, or leave the RFC in that one respect:
///
/// ```
/// use json_core::{Options, canonicalize};
///
/// let input = r#"{"id": 9007199254740993, "fee": 2.50}"#;
/// assert_eq!(canonicalize(input)?, r#"{"fee":2.5,"id":9007199254740992}"#);
///
/// let exact = Options::new().reorder_raw_objects(true).canonicalize_raw_floats(true);
/// assert_eq!(exact.reformat(input)?, r#"{"fee":2.5,"id":9007199254740993}"#);
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// A number beyond the range of `f64` becomes the largest finite one, as in Go.
#[doc(alias = "Canonicalize", alias = "jcs", alias = "rfc8785")]
pub fn canonicalize(input: &(impl AsRef<[u8]> + ?Sized)) -> Result<String> {
    Options::new().canonicalize(input)
}

impl Options {
    /// As [`validate`], with these options.
    pub fn validate(&self, input: &(impl AsRef<[u8]> + ?Sized)) -> Result<()> {
        self.validate_bytes(input.as_ref())
    }

    fn validate_bytes(&self, input: &[u8]) -> Result<()> {
        Decoder::from_slice(input, self).only_value(Decoder::skip)
    }

    /// As [`reformat`], with the whitespace, escaping and canonicalising that these options ask for.
    pub fn reformat(&self, input: &(impl AsRef<[u8]> + ?Sized)) -> Result<String> {
        self.reformat_bytes(input.as_ref())
    }

    fn reformat_bytes(&self, input: &[u8]) -> Result<String> {
        let mut dec = Decoder::from_slice(input, self);
        let capacity = input.len().min(self.get_max_value_bytes()) + 64;
        self.write_string(Vec::with_capacity(capacity), |enc, pos| {
            let mut end = pos;
            dec.only_value(|dec, at| {
                let read;
                (end, read) = enc.copy_value(pos, dec, at)?;
                Ok(read)
            })?;
            Ok(end)
        })
    }

    /// As [`canonicalize`]. These options decide what input is accepted, but the output is that
    /// of RFC 8785 whatever they say about whitespace and escaping.
    pub fn canonicalize(&self, input: &(impl AsRef<[u8]> + ?Sized)) -> Result<String> {
        let canonical = CANONICALIZE_RAW_INTS | CANONICALIZE_RAW_FLOATS | REORDER_RAW_OBJECTS;
        let stylistic = SPACED | EXTRA_ESCAPES | PRESERVE_RAW_STRINGS;
        let options = self
            .clone()
            .switch(canonical, true)
            .switch(stylistic, false);
        options.reformat(input)
    }
}
