//! Bytes as strings in the encodings of RFC 4648.

use alloc::borrow::Cow;
use alloc::format;
use alloc::vec::Vec;

use base64::Engine;
use base64::alphabet::{Alphabet, STANDARD, URL_SAFE};
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use data_encoding::{BASE32, BASE32HEX, DecodeKind, HEXLOWER_PERMISSIVE};

use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::PARSE_BYTES_WITH_LOOSE_RFC4648;
use crate::text::{Decoder, Encoder};
use crate::typed::format::{
    Base16, Base32, Base32Hex, Base64, Base64NoPad, Base64Url, Base64UrlNoPad,
};

pub(crate) struct Encoding {
    name: &'static str,
    codec: Codec,
}

enum Codec {
    /// The engine, and whether it pads.
    Base64(&'static GeneralPurpose, bool),
    Base32(&'static data_encoding::Encoding),
    Hex,
}

/// A format that is one of the encodings.
pub(crate) trait Encoded {
    const ENCODING: &'static Encoding;
}

const fn base64(alphabet: &Alphabet, padded: bool) -> GeneralPurpose {
    let padding = match padded {
        true => DecodePaddingMode::RequireCanonical,
        false => DecodePaddingMode::RequireNone,
    };
    let config = GeneralPurposeConfig::new()
        .with_encode_padding(padded)
        .with_decode_padding_mode(padding)
        .with_decode_allow_trailing_bits(true);
    GeneralPurpose::new(alphabet, config)
}

macro_rules! encodings {
    ($($format:ident $name:literal = $codec:expr;)*) => {$(
        impl Encoded for $format {
            const ENCODING: &'static Encoding = &Encoding { name: $name, codec: $codec };
        }
    )*};
}

static BASE32_STANDARD: data_encoding::Encoding = BASE32;
static BASE32_HEX: data_encoding::Encoding = BASE32HEX;
static HEX: data_encoding::Encoding = HEXLOWER_PERMISSIVE;

encodings! {
    Base64 "base64" = Codec::Base64(&base64(&STANDARD, true), true);
    Base64Url "base64url" = Codec::Base64(&base64(&URL_SAFE, true), true);
    Base64NoPad "unpadded base64" = Codec::Base64(&base64(&STANDARD, false), false);
    Base64UrlNoPad "unpadded base64url" = Codec::Base64(&base64(&URL_SAFE, false), false);
    Base32 "base32" = Codec::Base32(&BASE32_STANDARD);
    Base32Hex "base32hex" = Codec::Base32(&BASE32_HEX);
    Base16 "hexadecimal" = Codec::Hex;
}

impl Encoding {
    pub(crate) fn write(&self, enc: &mut Encoder<'_>, pos: usize, bytes: &[u8]) -> usize {
        let encoding = match self.codec {
            Codec::Base64(engine, padded) => {
                // A slice is too short for the length to overflow, so neither call can fail.
                let len = base64::encoded_len(bytes.len(), padded).unwrap_or(0);
                return enc.ascii_string(pos, len, |room| drop(engine.encode_slice(bytes, room)));
            }
            Codec::Base32(encoding) => encoding,
            Codec::Hex => &HEX,
        };
        enc.ascii_string(pos, encoding.encode_len(bytes.len()), |room| {
            encoding.encode_mut(bytes, room)
        })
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
            return Err(dec.wrong_kind_with_hint(
                pos,
                format_args!("a string of {}", self.name),
                hint,
            ));
        }
        if dec.byte(pos) != b'"' {
            let end = dec.null_as_zero(pos, &format_args!("a string of {}", self.name))?;
            return Ok((None, end));
        }
        let is_loose = dec.options.has(PARSE_BYTES_WITH_LOOSE_RFC4648);
        dec.parsed_string(pos, self.name, |text| {
            let is_break = |c| (c == '\r' || c == '\n') && !matches!(self.codec, Codec::Hex);
            let text = match is_loose && text.contains(is_break) {
                true => Cow::Owned(text.replace(is_break, "")),
                false => Cow::Borrowed(text),
            };
            self.decode(text.as_bytes()).map(Some).ok_or_else(|| {
                let hint = match text.contains(is_break) {
                    true => "`parse_bytes_with_loose_rfc4648` would skip its line breaks",
                    false => "`format` chooses another encoding",
                };
                let message = format!("the string is not valid {}", self.name);
                Error::new(ErrorKind::InvalidValue, message).with_hint(hint)
            })
        })
    }

    fn decode(&self, text: &[u8]) -> Option<Vec<u8>> {
        match self.codec {
            Codec::Base64(engine, _) => engine.decode(text).ok(),
            Codec::Base32(encoding) => decode_base32(encoding, text),
            Codec::Hex => HEX.decode(text).ok(),
        }
    }
}

/// As Go does: padding only at the end, and the bits left over need not be zero.
fn decode_base32(encoding: &data_encoding::Encoding, text: &[u8]) -> Option<Vec<u8>> {
    if !text
        .iter()
        .skip_while(|&&byte| byte != b'=')
        .all(|&byte| byte == b'=')
    {
        return None;
    }
    match encoding.decode(text) {
        Err(error) if error.kind == DecodeKind::Trailing => {
            let mut lenient = encoding.specification();
            lenient.check_trailing_bits = false;
            lenient.encoding().ok()?.decode(text).ok()
        }
        decoded => decoded.ok(),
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
