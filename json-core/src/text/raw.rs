//! The text of one value, kept as it was read.

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::string::String;
use core::borrow::Borrow;
use core::fmt;
use core::ops::Deref;
use core::str::FromStr;

use super::decoder::InlineStr;
use super::{Decoder, Encoder, Kind};
use crate::error::{Error, Result};
use crate::options::Options;
use crate::wire::minify::is_minimal;

/// The valid text of one JSON value, borrowed. It is to [`RawValue`] as `str` is to `String`.
///
/// Two raw values are equal when their text is.
#[derive(PartialEq, Eq)]
#[repr(transparent)]
pub struct RawStr(str);

/// The valid text of one JSON value, exactly as it was read.
///
/// When written it takes the encoder's whitespace and escaping. Its numbers keep their spelling
/// and its members their order, unless an option says otherwise.
///
/// ```
/// use json_core::{Kind, RawValue};
///
/// let raw = RawValue::parse(r#" {"fee": 2.50} "#)?;
/// assert_eq!((raw.as_str(), raw.kind()), (r#"{"fee": 2.50}"#, Kind::BeginObject));
/// assert_eq!(json_core::marshal(&raw)?, r#"{"fee":2.50}"#);
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "RawMessage")]
pub struct RawValue(Repr);

/// The text, and what reading it has shown, so that writing need not find that out again. A value
/// is *checked* if it is valid under any options and not deep, as all that the fast path passes is.
#[derive(Clone)]
enum Repr {
    /// Checked, and with no whitespace or escape.
    Minimal(InlineStr<3>),
    Allocated(Allocated),
}

#[derive(Clone)]
enum Allocated {
    Checked(Box<str>),
    Unchecked(String),
}

impl RawStr {
    pub(crate) const fn from_valid(text: &str) -> &Self {
        // SAFETY: `RawStr` is a transparent wrapper of `str`.
        unsafe { &*(core::ptr::from_ref(text) as *const Self) }
    }

    /// Validates `text` as one value, and borrows it without the whitespace around it.
    #[inline]
    pub fn parse(text: &str) -> Result<&Self> {
        crate::text::validate(text)?;
        Ok(Self::from_valid(trim(text)))
    }

    /// The text.
    #[doc(alias = "get")]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The kind of the value's first token.
    pub fn kind(&self) -> Kind {
        let first = self.0.bytes().next();
        first.and_then(Kind::of).unwrap_or(Kind::Null)
    }

    /// The value without whitespace. Nothing else changes.
    #[must_use = "this returns a new value, and leaves the original as it is"]
    #[inline]
    pub fn compact(&self) -> RawValue {
        self.respace(lenient())
    }

    /// The value with each element and member on its own line, indented by `indent` for each
    /// level. Nothing else changes, and anything in `indent` but spaces and tabs is ignored.
    #[must_use = "this returns a new value, and leaves the original as it is"]
    #[inline]
    pub fn indent(&self, indent: &str) -> RawValue {
        self.respace(lenient().indent(&indent.replace(|c| c != ' ' && c != '\t', "")))
    }

    #[inline]
    fn respace(&self, options: Options) -> RawValue {
        let text = options.reformat(self);
        text.map_or_else(|_| self.to_owned(), RawValue::from_valid)
    }

    /// The value in the form of RFC 8785; see [`canonicalize`](crate::canonicalize). It fails
    /// on a duplicate name or a lone surrogate, which lenient options may have let in, and on a
    /// number that has no canonical form.
    #[inline]
    pub fn canonicalize(&self) -> Result<RawValue> {
        unlimited().canonicalize(self).map(RawValue::from_valid)
    }
}

fn unlimited() -> Options {
    Options::new()
        .max_depth(usize::MAX)
        .max_value_bytes(usize::MAX)
}

/// Accepts whatever any options can have let into a raw value.
fn lenient() -> Options {
    unlimited()
        .allow_duplicate_names(true)
        .allow_invalid_utf8(true)
        .preserve_raw_strings(true)
}

fn trim(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_ascii()
}

impl RawValue {
    pub(crate) fn from_valid(text: impl Into<String> + AsRef<str>) -> Self {
        match text.as_ref() {
            "null" => Self::default(),
            _ => Self(Repr::Allocated(Allocated::Unchecked(text.into()))),
        }
    }

    /// Reads the value at `pos`, and gives it to `store` with its end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read<R>(
        dec: &mut Decoder<'_>,
        pos: usize,
        store: impl FnOnce(Self, usize) -> R,
    ) -> Result<R> {
        let Some(text) = dec.try_raw(pos) else {
            let (text, _, end) = dec.raw(pos)?;
            return Ok(store(Self::from_valid(text), end));
        };
        let (is_minimal, end) = (
            text.block().is_some_and(|it| is_minimal(it, text.len())),
            pos + text.len(),
        );
        Ok(match InlineStr::from_block(text) {
            Some(short) if is_minimal => store(Self(Repr::Minimal(short)), end),
            _ if text.as_str() == "null" => store(Self::default(), end),
            _ => store(
                Self(Repr::Allocated(Allocated::Checked(text.as_str().into()))),
                end,
            ),
        })
    }

    /// Writes the value without reading it again, if that gives what reading it would.
    #[inline]
    pub(crate) fn write_checked(&self, enc: &mut Encoder<'_>, pos: usize) -> Option<usize> {
        match &self.0 {
            Repr::Minimal(text) if enc.keeps_checked_text(text.padded().len()) => {
                *enc.room::<32>(pos) = *text.padded().block()?;
                Some(pos + text.padded().len())
            }
            Repr::Allocated(Allocated::Checked(text)) if enc.keeps_checked_text(text.len()) => {
                enc.minified(pos, text)
            }
            _ => None,
        }
    }

    /// Validates `input` as one value, and copies it without the whitespace around it.
    /// [`to_raw_value`](crate::to_raw_value) makes one from a Rust value.
    #[doc(alias = "from_string")]
    #[inline]
    pub fn parse(input: &(impl AsRef<[u8]> + ?Sized)) -> Result<Self> {
        let input = input.as_ref();
        crate::text::validate(input)?;
        Ok(Self::from_valid(trim(&String::from_utf8_lossy(input))))
    }

    /// Adds a member, given as its valid text, to the object that this is. Anything else is
    /// replaced by an object first.
    #[inline]
    pub(crate) fn append_member(&mut self, name: &str, value: &str) {
        let mut text = String::from(core::mem::take(self));
        let inside = text.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
        match inside.map(str::trim_ascii_end).filter(|it| !it.is_empty()) {
            Some(members) => {
                text.truncate(1 + members.len());
                text.push(',');
            }
            None => text.replace_range(.., "{"),
        }
        text.extend([name, ":", value, "}"]);
        *self = Self::from_valid(text);
    }
}

/// `null`. It does not allocate.
impl Default for RawValue {
    fn default() -> Self {
        Self(Repr::Minimal(
            InlineStr::new("null").expect("four bytes fit"),
        ))
    }
}

impl PartialEq for RawValue {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for RawValue {}

impl Deref for RawValue {
    type Target = RawStr;

    #[inline]
    fn deref(&self) -> &RawStr {
        RawStr::from_valid(match &self.0 {
            Repr::Minimal(text) => text.padded().as_str(),
            Repr::Allocated(Allocated::Checked(text)) => text,
            Repr::Allocated(Allocated::Unchecked(text)) => text,
        })
    }
}

/// `null`.
impl Default for &RawStr {
    fn default() -> Self {
        RawStr::from_valid("null")
    }
}

impl ToOwned for RawStr {
    type Owned = RawValue;

    fn to_owned(&self) -> RawValue {
        RawValue::from_valid(&self.0)
    }
}

impl Borrow<RawStr> for RawValue {
    fn borrow(&self) -> &RawStr {
        self
    }
}

impl From<&RawStr> for RawValue {
    fn from(raw: &RawStr) -> Self {
        raw.to_owned()
    }
}

impl From<RawValue> for String {
    fn from(raw: RawValue) -> Self {
        match raw.0 {
            Repr::Minimal(_) => raw.as_str().into(),
            Repr::Allocated(Allocated::Checked(text)) => text.into(),
            Repr::Allocated(Allocated::Unchecked(text)) => text,
        }
    }
}

impl FromStr for RawValue {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}

macro_rules! as_text {
    ($($raw:ty),*) => {$(
        impl AsRef<str> for $raw {
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }

        impl AsRef<[u8]> for $raw {
            fn as_ref(&self) -> &[u8] {
                self.as_str().as_bytes()
            }
        }

        /// Equal to the hash of the text, so that the owned and borrowed forms agree.
        impl core::hash::Hash for $raw {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.as_str().hash(state);
            }
        }

        impl fmt::Display for $raw {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl fmt::Debug for $raw {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($raw), self.as_str())
            }
        }
    )*};
}
as_text!(RawStr, RawValue);
