//! Strings, and the types that are written as one.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use core::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

use crate::error::{Error, ErrorKind, Result};
use crate::text::Decoder;
use crate::typed::adapter::{Own, replace_scalar};
use crate::typed::hooks::Glance;
use crate::typed::read_facts::{Blank, Reuse, ScalarOf};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

impl<'de> Decoder<'de> {
    /// Reads the string at `pos`, or a `null` as the empty one, and has `convert` make a value of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn typed_string<T>(
        &mut self,
        pos: usize,
        convert: impl FnOnce(&str) -> T,
    ) -> Result<(T, usize)> {
        let (text, end) = match self.byte(pos) {
            b'"' => self
                .string_or_open(pos, true)
                .map(|(text, span)| (text, span.end))?,
            _ => ("", self.null_as_zero(pos, &"a string")?),
        };
        Ok((convert(text), end))
    }

    /// Reads the string at `pos` as `expected`, a type that has no zero.
    #[inline]
    pub(crate) fn parsed_string<T>(
        &mut self,
        pos: usize,
        expected: &str,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<(T, usize)> {
        if self.byte(pos) != b'"' {
            return Err(self.wrong_kind(pos, format_args!("a string that holds {expected}")));
        }
        let (text, span) = self.string(pos)?;
        match parse(text) {
            Ok(value) => Ok((value, span.end)),
            Err(error) => Err(self.reject(error, self.offset_of(span.quote), span.end)),
        }
    }

    /// Borrows the string at `pos` if it can.
    #[inline]
    fn cow_string(&mut self, pos: usize) -> Result<(Cow<'de, str>, usize)> {
        if self.byte(pos) != b'"' {
            return Ok((Cow::Borrowed(""), self.null_as_zero(pos, &"a string")?));
        }
        let scanned = self.scanned_string(pos, true)?;
        let (borrowed, span) = (scanned.borrowed(), scanned.span());
        let owned = || Cow::Owned(String::from_utf8_lossy(self.contents(span)).into_owned());
        Ok((borrowed.map_or_else(owned, Cow::Borrowed), span.end))
    }
}

#[cold]
pub(crate) fn not_a(expected: &str) -> Error {
    let message = format!("the string does not hold {expected}");
    Error::new(ErrorKind::InvalidValue, message)
}

impl JsonMarshal for str {
    writes!(|value, enc, pos| Ok(enc.string(pos, value)));
    zero_when!(|value| value.is_empty());

    #[inline]
    fn __glance(&self) -> Glance<'_> {
        Glance::Text(self)
    }
}

impl JsonMarshal for String {
    writes!(|value, enc, pos| Ok(enc.string(pos, value)));
    zero_when!(|value| value.is_empty());
    scalar!(NO_NUMBERS, |value| Glance::Text(value));
    crate::registrable!();
}

const NO_TEXT: &String = &String::new();

impl<'de> JsonUnmarshal<'de> for String {
    reads!('de, |dec, pos| dec.typed_string(pos, |text| text.into()), merge |value, dec, pos| {
        if dec.byte(pos) != b'"' {
            return replace_scalar::<Self, Own>(value, dec, pos);
        }
        dec.string_over(pos, value)
    }, facts {
        scalar: ScalarOf::ITSELF,
        blank: Blank::Empty(NO_TEXT),
        reuse: Reuse::ByMergingOrEmptying,
        reset: |text| {
            text.clear();
            true
        },
    });
    default_is_zero!();
    crate::registrable!();
}

macro_rules! read_from_str {
    ($($type:ty),*) => {$(
        impl<'de> JsonUnmarshal<'de> for $type {
            reads!('de, |dec, pos| dec.typed_string(pos, |text| text.into()));
            default_is_zero!();
            crate::registrable!();
        }
    )*};
}
read_from_str!(Box<str>, Rc<str>, Arc<str>);

impl<'de: 'a, 'a> JsonUnmarshal<'de> for Cow<'a, str> {
    reads!('de, |dec, pos| dec.cow_string(pos));
    default_is_zero!();
}

impl<'de: 'a, 'a> JsonUnmarshal<'de> for &'a str {
    reads!('de, |dec, pos| {
        let start = dec.offset_of(pos);
        match dec.cow_string(pos)? {
            (Cow::Borrowed(text), end) => Ok((text, end)),
            (Cow::Owned(_), end) => {
                let message = "a `&str` cannot borrow a string that has escapes or invalid UTF-8, or \
                               comes from a reader";
                let error = Error::new(ErrorKind::InvalidValue, message);
                Err(dec.reject(error.with_hint("use `Cow<str>` or `String`"), start, end))
            }
        }
    });
    default_is_zero!();
}

/// Types with no zero that are written by `Display` and read by `FromStr`.
macro_rules! displayed {
    ($($type:ty: $expected:literal),* $(,)?) => {$(
        impl $crate::typed::traits::JsonMarshal for $type {
            writes!(|value, enc, pos| Ok(enc.string(pos, &ToString::to_string(value))));
            $crate::registrable!();
        }

        impl<'de> $crate::typed::traits::JsonUnmarshal<'de> for $type {
            reads!('de, |dec, pos| dec.parsed_string(pos, $expected, |text| {
                text.parse().map_err(|cause| $crate::impls::strings::not_a($expected).with_source(cause))
            }));
            $crate::registrable!();
        }
    )*};
}
displayed! {
    char: "exactly one character",
    IpAddr: "an IP address",
    Ipv4Addr: "an IPv4 address",
    Ipv6Addr: "an IPv6 address",
    SocketAddr: "an IP address and a port",
    SocketAddrV4: "an IPv4 address and a port",
    SocketAddrV6: "an IPv6 address and a port",
    crate::pointer::Pointer: "a JSON Pointer",
}

#[cfg(feature = "std")]
mod paths {
    use alloc::boxed::Box;
    use std::path::{Path, PathBuf};

    use crate::error::{Error, ErrorKind, Result};
    use crate::options::switches::ALLOW_INVALID_UTF8;
    use crate::text::Encoder;
    use crate::typed::traits::{JsonMarshal, JsonUnmarshal};
    use crate::wire::string::repair;

    #[inline]
    fn write(enc: &mut Encoder<'_>, pos: usize, path: &Path) -> Result<usize> {
        match path.to_str() {
            Some(text) => Ok(enc.string(pos, text)),
            None if enc.options().has(ALLOW_INVALID_UTF8) => {
                Ok(enc.string(pos, &repair(path.as_os_str().as_encoded_bytes())))
            }
            None => {
                let error = Error::new(ErrorKind::InvalidUtf8, "the path is not UTF-8")
                    .with_hint("`allow_invalid_utf8` would replace its bad bytes");
                Err(enc.reject(error, pos))
            }
        }
    }

    impl JsonMarshal for Path {
        writes!(|value, enc, pos| write(enc, pos, value));
        zero_when!(|value| value.as_os_str().is_empty());
    }

    impl JsonMarshal for PathBuf {
        writes!(|value, enc, pos| write(enc, pos, value));
        zero_when!(|value| value.as_os_str().is_empty());
        crate::registrable!();
    }

    read_from_str!(PathBuf);

    impl<'de> JsonUnmarshal<'de> for Box<Path> {
        reads!('de, |dec, pos| dec.typed_string(pos, |text| Path::new(text).into()));
        crate::registrable!();

        fn json_zero() -> Option<Self> {
            Some(Path::new("").into())
        }
    }
}
