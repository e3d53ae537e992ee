//! The calls that go from text to text.

use alloc::string::String;
use alloc::vec::Vec;

use super::Decoder;
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::options::switches::{
    CANONICALIZE_EXACTLY, CANONICALIZE_RAW_FLOATS, CANONICALIZE_RAW_INTS, EXTRA_ESCAPES,
    PRESERVE_RAW_STRINGS, REORDER_RAW_OBJECTS, SPACED,
};
use crate::wire::exact::Exact;
use crate::wire::number::{Decimal, SAFE_DIGITS};
use crate::wire::{float, print};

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
/// The RFC reads every number as an `f64`, and a fraction is rounded to one.
///
/// ```
/// use json_core::{ErrorKind, canonicalize};
///
/// assert_eq!(canonicalize(r#"{"id": 7, "fee": 2.50}"#)?, r#"{"fee":2.5,"id":7}"#);
/// assert_eq!(canonicalize("9007199254740993").unwrap_err().kind(), ErrorKind::OutOfRange);
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// [`OutOfRange`](ErrorKind::OutOfRange) for a whole number that would become another, and so share
/// its signature, and for a number beyond the range of `f64`. [`Options::reformat`] rounds and clamps
/// those as Go does, under `reorder_raw_objects` and the two `canonicalize_raw_` switches.
#[doc(alias = "Canonicalize", alias = "jcs", alias = "rfc8785")]
pub fn canonicalize(input: &(impl AsRef<[u8]> + ?Sized)) -> Result<String> {
    Options::new().canonicalize(input)
}

impl Options {
    /// As [`validate`], with these options.
    pub fn validate(&self, input: &(impl AsRef<[u8]> + ?Sized)) -> Result<()> {
        self.validate_bytes(input.as_ref())
    }

    #[inline]
    fn validate_bytes(&self, input: &[u8]) -> Result<()> {
        Decoder::from_slice(input, self).only_value(Decoder::skip)
    }

    /// As [`reformat`], with the whitespace, escaping and canonicalising that these options ask for.
    pub fn reformat(&self, input: &(impl AsRef<[u8]> + ?Sized)) -> Result<String> {
        self.reformat_bytes(input.as_ref())
    }

    #[inline]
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
            .switch(canonical | CANONICALIZE_EXACTLY, true)
            .switch(stylistic, false);
        options.reformat(input)
    }
}

/// Refuses the number just scanned at `start`, if RFC 8785 would do more than round a fraction.
#[inline]
pub(super) fn check_canonical(
    dec: &mut Decoder<'_>,
    start: usize,
    decimal: &Decimal,
) -> Result<()> {
    // An `f64` holds every whole number below 10^15.
    if decimal.digits <= SAFE_DIGITS && decimal.digits as i64 + decimal.exponent <= 15 {
        return Ok(());
    }
    let text = dec.number_text(start, decimal.end);
    let (value, mut room) = (float::parse::<f64>(text), [0; print::NUMBER_ROOM]);
    let message = if value.is_finite() {
        let len = print::float(&mut room, value);
        let canonical = Exact::of(str::from_utf8(&room[..len]).unwrap_or_default());
        if !Exact::of(text).is_whole() || Exact::of(text) == canonical {
            return Ok(());
        }
        "RFC 8785 would turn the integer into another"
    } else {
        "RFC 8785 has no form for a number beyond the range of an f64"
    };
    let error = Error::new(ErrorKind::OutOfRange, message).with_hint("send it as a string");
    Err(dec.reject(error, dec.offset_of(start), decimal.end))
}
