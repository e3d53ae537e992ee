//! Bytes as strings in the encodings of RFC 4648.

use alloc::borrow::Cow;
use alloc::format;
use alloc::vec::Vec;

use super::base64_engines::Base64Kind;
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::{FORMAT_NIL_SLICE_AS_NULL, PARSE_BYTES_WITH_LOOSE_RFC4648};
use crate::text::{Decoder, Encoder};
use crate::typed::format::{
    Base16, Base32, Base32Hex, Base64, Base64NoPad, Base64Url, Base64UrlNoPad,
};
use crate::typed::spelling::LOOSE_HINT;
use crate::wire::radix::{BASE32, BASE32_HEX, HEX, Radix};

pub(crate) struct Encoding {
    name: &'static str,
    codec: Codec,
}

enum Codec {
    Base64(Base64Kind),
    Radix(&'static Radix),
}

/// A format that is one of the encodings.
pub(crate) trait Encoded {
    const ENCODING: &'static Encoding;
}

const fn base64(url_safe: bool, padded: bool) -> Codec {
    Codec::Base64(Base64Kind { url_safe, padded })
}

macro_rules! encodings {
    ($($format:ident $name:literal = $codec:expr;)*) => {$(
        impl Encoded for $format {
            const ENCODING: &'static Encoding = &Encoding { name: $name, codec: $codec };
        }
    )*};
}

encodings! {
    Base64 "base64" = base64(false, true);
    Base64Url "base64url" = base64(true, true);
    Base64NoPad "unpadded base64" = base64(false, false);
    Base64UrlNoPad "unpadded base64url" = base64(true, false);
    Base32 "base32" = Codec::Radix(&BASE32);
    Base32Hex "base32hex" = Codec::Radix(&BASE32_HEX);
    Base16 "hexadecimal" = Codec::Radix(&HEX);
}

impl Encoding {
    pub(crate) fn write(&self, enc: &mut Encoder<'_>, pos: usize, bytes: &[u8]) -> usize {
        match self.codec {
            Codec::Base64(kind) => enc.ascii_string(pos, kind.encoded_len(bytes), |room| {
                kind.encode(bytes, room)
            }),
            Codec::Radix(radix) => enc.ascii_string(pos, radix.encoded_len(bytes), |room| {
                radix.encode(bytes, room)
            }),
        }
    }

    /// Reads the string at `pos`; `None` for a `null` that stands for zero.
    pub(crate) fn read(
        &self,
        dec: &mut Decoder<'_>,
        pos: usize,
    ) -> Result<(Option<Vec<u8>>, usize)> {
        if dec.byte(pos) == b'[' {
            let hint = "bytes are read from one with `format = \"array\"`, or with no format and \
                        `format_bytes_with_legacy_semantics`";
            let expected = format!("a string of {}", self.name);
            return Err(dec.wrong_kind_with_hint(pos, expected, hint));
        }
        if dec.byte(pos) != b'"' {
            let end = dec.null_as_empty(
                pos,
                &format_args!("a string of {}", self.name),
                FORMAT_NIL_SLICE_AS_NULL,
            )?;
            return Ok((None, end));
        }
        let skips_breaks = dec.options.has(PARSE_BYTES_WITH_LOOSE_RFC4648);
        let is_loose = dec.reads_loosely();
        dec.parsed_string(pos, self.name, |text| {
            let is_hex = matches!(self.codec, Codec::Radix(radix) if radix.is_hex());
            let is_break = |c| (c == '\r' || c == '\n') && !is_hex;
            let text = match skips_breaks && text.contains(is_break) {
                true => Cow::Owned(text.replace(is_break, "")),
                false => Cow::Borrowed(text),
            };
            if let Some(bytes) = self.decode(text.as_bytes()) {
                return Ok(Some(bytes));
            }
            let error = || {
                let message = format!("the string is not valid {}", self.name);
                Error::new(ErrorKind::InvalidValue, message)
            };
            let other_format = "`format` chooses another encoding";
            match self.decode_loosely(text.as_bytes()) {
                Some(bytes) if is_loose => Ok(Some(bytes)),
                Some(_) => Err(error().with_hint(LOOSE_HINT).with_hint(other_format)),
                None if text.contains(is_break) => Err(error()
                    .with_hint("`parse_bytes_with_loose_rfc4648` would skip its line breaks")),
                None => Err(error().with_hint(other_format)),
            }
        })
    }

    fn decode_loosely(&self, text: &[u8]) -> Option<Vec<u8>> {
        match self.codec {
            Codec::Base64(_) => Base64Kind::of(text).decode(text),
            _ => None,
        }
    }

    /// Hands the bytes of `text` to `take` a block at a time, without allocating. `None` if `take`
    /// refuses one, or if the text is anything but plainly valid.
    #[cfg(any(feature = "arrayvec", feature = "smallvec"))]
    pub(crate) fn decode_in_blocks(
        &self,
        text: &[u8],
        take: &mut dyn FnMut(&[u8]) -> Option<()>,
    ) -> Option<()> {
        // Whole groups, in every encoding.
        const BLOCK: usize = 128;
        let padding = memchr::memchr(b'=', text);
        // Each block would take padding, which only the last group of the last may have.
        if padding.is_some_and(|at| at / 8 != (text.len() - 1) / 8) {
            return None;
        }
        let mut room = [0; BLOCK];
        text.chunks(BLOCK).try_for_each(|block| match self.codec {
            Codec::Base64(kind) => take(kind.decode_into(block, &mut room)?),
            Codec::Radix(radix) => {
                let mut len = 0;
                radix.decode_with(block, |byte| (room[len], len) = (byte, len + 1))?;
                take(&room[..len])
            }
        })
    }

    fn decode(&self, text: &[u8]) -> Option<Vec<u8>> {
        match self.codec {
            Codec::Base64(kind) => kind.decode(text),
            Codec::Radix(radix) => radix.decode(text),
        }
    }
}

/// Invokes `$each!(Format)` for each encoding.
macro_rules! for_each_encoding {
    ($each:ident) => {
        $each!($crate::typed::format::Base64);
        $each!($crate::typed::format::Base64Url);
        $each!($crate::typed::format::Base64NoPad);
        $each!($crate::typed::format::Base64UrlNoPad);
        $each!($crate::typed::format::Base32);
        $each!($crate::typed::format::Base32Hex);
        $each!($crate::typed::format::Base16);
    };
}
