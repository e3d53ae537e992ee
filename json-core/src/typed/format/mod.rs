//! The format traits, and the markers of all formats but those of times.

use crate::error::Result;
use crate::text::{Decoder, Encoder};
use crate::typed::slot::{Slot, Written};
use crate::typed::target::{Filled, Target};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

/// Marks a format that reaches through sequences and map values. Every format reaches through
/// `Option` and `Box`.
pub trait Format {}

/// A type that can be written in the format `F`.
#[diagnostic::on_unimplemented(
    message = "format `{F}` does not apply to `{Self}`",
    label = "this format",
    note = "choose a format that suits the type, or implement `MarshalFormat` for it"
)]
pub trait MarshalFormat<F>: JsonMarshal {
    /// Writes exactly one value.
    fn marshal_format(&self, enc: &mut Encoder<'_>) -> Result<()>;

    /// As `marshal_format`. The crate's own formats do without the loan.
    #[doc(hidden)]
    #[inline]
    fn __write_format<'s>(&self, slot: Slot<'s, '_>) -> Result<Written<'s>> {
        slot.lend(|enc| self.marshal_format(enc))
    }
}

/// A type that can be read in the format `F`.
#[diagnostic::on_unimplemented(
    message = "format `{F}` does not apply to `{Self}`",
    label = "this format",
    note = "choose a format that suits the type, or implement `UnmarshalFormat` for it"
)]
pub trait UnmarshalFormat<'de, F>: JsonUnmarshal<'de> {
    /// Reads exactly one value, which is never `null`: that goes to the type's own impl.
    fn unmarshal_format(dec: &mut Decoder<'de>) -> Result<Self>;

    /// Reads into `self`. Unless overridden, it replaces `self`, and refuses an object.
    fn merge_format(&mut self, dec: &mut Decoder<'de>) -> Result<()> {
        dec.replace_whole(self, Self::unmarshal_format)
    }

    /// The format writes the zero as `null`, which is therefore always read.
    #[doc(hidden)]
    const __WRITES_NULL: bool = false;

    /// As `unmarshal_format`, in place.
    #[doc(hidden)]
    #[inline]
    fn __read_format<'s>(
        dec: &mut Decoder<'de>,
        pos: usize,
        out: Target<'s, Self>,
    ) -> Result<Filled<'s>> {
        out.lend(dec, pos, Self::unmarshal_format)
    }
}

macro_rules! markers {
    ($($(#[$doc:meta])* $name:ident $(: $reach:ident)?;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        $(impl $reach for $name {})?
    )*};
}

markers! {
    /// `"base64"`: bytes in padded base64 (RFC 4648, section 4), which is their default.
    Base64: Format;
    /// `"base64url"`: bytes in padded base64 with the URL alphabet (RFC 4648, section 5).
    Base64Url: Format;
    /// `"base64_nopad"`: bytes in base64 without padding.
    Base64NoPad: Format;
    /// `"base64url_nopad"`: bytes in base64 with the URL alphabet and without padding, as in JWTs.
    Base64UrlNoPad: Format;
    /// `"base32"`: bytes in padded base32 (RFC 4648, section 6).
    Base32: Format;
    /// `"base32hex"`: bytes in padded base32 with the extended hex alphabet (RFC 4648, section 7).
    Base32Hex: Format;
    /// `"base16"` or `"hex"`: bytes in hexadecimal, written in lower case and read in either.
    Base16: Format;
    /// `"array"`: bytes as an array of numbers.
    Array: Format;
    /// `"nonfinite"`: floats that may also be `"NaN"`, `"Infinity"` or `"-Infinity"`.
    NonFinite: Format;
    /// `"point"`: a whole float as `2.0`, also inside a dynamic value.
    Point: Format;
    /// `"emitnull"`: an empty sequence or map is written as `null`, whatever the options.
    EmitNull;
    /// `"emitempty"`: an empty sequence or map is never written as `null`, whatever the options.
    EmitEmpty;
}
