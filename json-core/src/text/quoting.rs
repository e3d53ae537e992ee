//! The calls that put one string in quotes, and take it out again.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::Decoder;
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::options::switches::ALLOW_INVALID_UTF8;
use crate::pointer::Pointer;
use crate::wire::string::repair;

/// Writes `text` as a JSON string, with its quotes and only the escapes that it needs.
///
/// ```
/// assert_eq!(json_core::quote("say \"hi\"\n")?, r#""say \"hi\"\n""#);
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// If `text` is bytes that are not UTF-8.
#[doc(alias = "AppendQuote", alias = "escape")]
pub fn quote(text: &(impl AsRef<[u8]> + ?Sized)) -> Result<String> {
    Options::new().quote(text)
}

/// Reads one JSON string and gives its text, which is borrowed unless it had escapes.
///
/// ```
/// assert_eq!(json_core::unquote(r#""caf\u00e9""#)?, "café");
/// assert!(json_core::unquote("null").is_err());
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// If the input is not exactly one valid string. Whitespace may stand around it.
#[doc(alias = "AppendUnquote", alias = "unescape")]
pub fn unquote(input: &(impl AsRef<[u8]> + ?Sized)) -> Result<Cow<'_, str>> {
    Options::new().unquote(input)
}

impl Options {
    /// As [`quote`], with the escapes that these options ask for. They may also allow invalid UTF-8.
    pub fn quote(&self, text: &(impl AsRef<[u8]> + ?Sized)) -> Result<String> {
        let bytes = text.as_ref();
        let text = match str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) if self.has(ALLOW_INVALID_UTF8) => Cow::Owned(repair(bytes)),
            Err(fault) => {
                let error = Error::new(ErrorKind::InvalidUtf8, "the text is not UTF-8")
                    .with_hint("`allow_invalid_utf8` would replace its bad bytes");
                let offset = fault.valid_up_to() as u64;
                return Err(error.at(Pointer::new(), offset).finish());
            }
        };
        let buffer = Vec::with_capacity(text.len() + 2);
        self.write_string(buffer, |enc, pos| Ok(enc.string(pos, &text)))
    }

    /// As [`unquote`], with these options.
    pub fn unquote<'de>(&self, input: &'de (impl AsRef<[u8]> + ?Sized)) -> Result<Cow<'de, str>> {
        let mut text = Cow::Borrowed("");
        Decoder::from_slice(input, self).only_value(|dec, pos| {
            if dec.byte(pos) != b'"' {
                return Err(dec.wrong_kind(pos, "a string"));
            }
            let string = dec.scanned_string(pos, true)?;
            text =
                (string.borrowed()).map_or_else(|| Cow::Owned(string.text().into()), Cow::Borrowed);
            Ok(string.span().end)
        })?;
        Ok(text)
    }
}
