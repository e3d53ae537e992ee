//! The adapters behind the `string` attribute.

use alloc::boxed::Box;
use alloc::string::String;
use core::marker::PhantomData;

use super::{Formatted, MarshalAs, Own, Plain, UnmarshalAs};
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::options::switches::{EXTRA_ESCAPES, STRINGIFY_NUMBERS, STRINGIFY_WITH_LEGACY_SEMANTICS};
use crate::text::{Decoder, Encoder, Kind};
use crate::typed::format::{MarshalFormat, UnmarshalFormat};
use crate::typed::slot::write;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

/// The adapter that does to one part of a field what `#[json(string)]` does to a whole one: the
/// number goes in quotes, and must come in quotes.
///
/// ```
/// use json_core::{JsonMarshal, adapter::Quoted};
///
/// #[derive(JsonMarshal)]
/// struct Followers {
///     #[json(with = "Vec<Quoted>")]
///     ids: Vec<u64>,
/// }
///
/// assert_eq!(json_core::marshal(&Followers { ids: vec![7] })?, r#"{"ids":["7"]}"#);
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Quoted;

/// `A`, with the numbers that it writes and reads in quotes.
pub struct StringifyFormat<A>(PhantomData<A>);

/// As [`StringifyFormat`], for types that are known to be numbers.
pub struct Stringify<A>(PhantomData<A>);

/// `string = "legacy"`.
pub type LegacyString = Formatted<LegacyQuoting>;

pub struct LegacyQuoting;

macro_rules! quotable {
    ($($quotable:ident),*) => {$(
        #[diagnostic::on_unimplemented(
            message = "`string` applies to numbers, and `{Self}` is not one",
            label = "not a number",
            note = "remove `string`; to quote a `bool` or `String` as Go's v1 did, write `string = \"legacy\"`"
        )]
        pub trait $quotable {}

        impl<T: $quotable> $quotable for Option<T> {}
        impl<T: $quotable> $quotable for Box<T> {}
        impl<T: $quotable> $quotable for &T {}
    )*};
}
quotable!(QuotableOut, QuotableIn);

macro_rules! stringify_adapter {
    ($adapter:ident $(<$param:ident>)?: $inner:ident, [$($write_bound:tt)*], [$($read_bound:tt)*]) => {
        impl<T: $($write_bound)*, $($param: MarshalAs<T>)?> MarshalAs<T> for $adapter $(<$param>)? {
            writes_as!(|value: &T, enc, pos| {
                enc.with_switches(STRINGIFY_NUMBERS, true, |enc| write::<T, $inner>(enc, pos, value))
            });
            same_to_write!(value: T, [<$inner as MarshalAs<T>>], is_zero_as = is_zero_as, presence, facts);
        }

        impl<'de, T: $($read_bound)*, $($param: UnmarshalAs<'de, T>)?> UnmarshalAs<'de, T>
            for $adapter $(<$param>)?
        {
            reads_as!('de, T, |dec, pos, out| dec.stringified(|dec| $inner::__read(dec, pos, out)),
                merge |value, dec, pos| dec.stringified(|dec| $inner::__merge(value, dec, pos)));
            same_to_read!(T, zero_as = $inner::zero_as, $inner::__READ_FACTS.in_other_text());
        }
    };
}
stringify_adapter!(StringifyFormat<A>: A, [], []);
stringify_adapter!(Stringify<A>: A, [QuotableOut], [QuotableIn]);
stringify_adapter!(Quoted: Plain, [QuotableOut + JsonMarshal], [QuotableIn + JsonUnmarshal<'de>]);

impl Decoder<'_> {
    /// Runs `read` with numbers expected in quotes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn stringified<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let flags = self.options.flags;
        self.options.flags |= STRINGIFY_NUMBERS;
        let outcome = read(self);
        self.options.flags = flags;
        outcome
    }
}

/// Writes the JSON of `value` as a string.
fn write_quoted<T: JsonMarshal>(value: &T, enc: &mut Encoder<'_>) -> Result<()> {
    let inner = Options::new().switch(enc.options().flags & EXTRA_ESCAPES, true);
    enc.marshal_as::<str, Own>(&inner.marshal(value)?)
}

/// Reads a string that holds exactly the JSON of a value of this kind.
fn read_quoted<T>(dec: &mut Decoder<'_>, kind: Kind) -> Result<T>
where
    T: for<'de> JsonUnmarshal<'de> + Default,
{
    let start = dec.offset();
    let text = dec.unmarshal_as::<String, Own>()?;
    if text == "null" && dec.options.has(STRINGIFY_WITH_LEGACY_SEMANTICS) {
        dec.context.quoted_null = start;
        return Ok(T::default());
    }
    let is_exact =
        text.bytes().next().and_then(Kind::of) == Some(kind) && text.trim_ascii_end() == text;
    let inner = Options::new().allow_invalid_utf8(dec.options.get_allow_invalid_utf8());
    let value = inner.unmarshal(&text).ok().filter(|_| is_exact);
    value.ok_or_else(|| {
        let message = alloc::format!("expected {kind} in quotes");
        Error::new(ErrorKind::InvalidValue, message)
            .with_hint("`string = \"legacy\"` asks for that")
    })
}

macro_rules! legacy_quoted {
    ($($type:ty: $kind:ident),*) => {$(
        impl MarshalFormat<LegacyQuoting> for $type {
            #[inline]
            fn marshal_format(&self, enc: &mut Encoder<'_>) -> Result<()> {
                write_quoted(self, enc)
            }
        }

        impl<'de> UnmarshalFormat<'de, LegacyQuoting> for $type {
            #[inline]
            fn unmarshal_format(dec: &mut Decoder<'de>) -> Result<Self> {
                read_quoted(dec, Kind::$kind)
            }
        }
    )*};
}
legacy_quoted!(bool: Bool, String: String);

/// Lets `string` apply to these types.
macro_rules! quotable_numbers {
    ($($type:ty),*) => {$(
        impl $crate::typed::adapter::QuotableOut for $type {}
        impl $crate::typed::adapter::QuotableIn for $type {}
        has_format!([] $type, $crate::typed::adapter::LegacyQuoting:
            $crate::typed::adapter::Stringify<$crate::typed::adapter::Own>);
    )*};
}
pub(crate) use quotable_numbers;
