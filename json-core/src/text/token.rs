use core::fmt;
use core::str::FromStr;

use crate::wire::float::{self, Float};
use crate::wire::number::scan_whole;

/// One lexical piece of JSON. Commas and colons are not tokens: the decoder checks them and the
/// encoder places them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token<'a> {
    /// `null`
    Null,
    /// `true` or `false`
    Bool(bool),
    /// A string or a member's name, unescaped.
    String(&'a str),
    /// A number, as it is spelled. [`NumberToken`](crate::NumberToken) spells a Rust number.
    Number(&'a str),
    /// `{`
    BeginObject,
    /// `}`
    EndObject,
    /// `[`
    BeginArray,
    /// `]`
    EndArray,
}

/// A [`Token`] without its content. The kind of a value is that of its first token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// `null`
    Null,
    /// `true` or `false`
    Bool,
    /// A string or a member's name.
    String,
    /// A number.
    Number,
    /// `{`
    BeginObject,
    /// `}`
    EndObject,
    /// `[`
    BeginArray,
    /// `]`
    EndArray,
}

impl<'a> Token<'a> {
    /// The token's kind.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Null => Kind::Null,
            Self::Bool(_) => Kind::Bool,
            Self::String(_) => Kind::String,
            Self::Number(_) => Kind::Number,
            Self::BeginObject => Kind::BeginObject,
            Self::EndObject => Kind::EndObject,
            Self::BeginArray => Kind::BeginArray,
            Self::EndArray => Kind::EndArray,
        }
    }

    /// The boolean, if this is one.
    pub fn as_bool(&self) -> Option<bool> {
        match *self {
            Self::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// The text, if this is a string or a name.
    pub fn as_str(&self) -> Option<&'a str> {
        match *self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// The integer, if this is one that fits. As when unmarshalling, `1.0` and `1e3` are not
    /// integers.
    ///
    /// ```
    /// use json_core::Token;
    ///
    /// assert_eq!(Token::Number("-7").as_i64(), Some(-7));
    /// assert_eq!(Token::Number("-7").as_u64(), None);
    /// assert_eq!(Token::Number("7.5").as_i64(), None);
    /// assert_eq!(Token::Number("7.5").as_f64(), Some(7.5));
    /// ```
    #[doc(alias = "Int")]
    pub fn as_i64(&self) -> Option<i64> {
        self.integer()
    }

    /// The integer, if this is one that fits.
    #[doc(alias = "Uint")]
    pub fn as_u64(&self) -> Option<u64> {
        self.integer()
    }

    /// The integer, if this is one that fits.
    pub fn as_i128(&self) -> Option<i128> {
        self.integer()
    }

    /// The integer, if this is one that fits.
    pub fn as_u128(&self) -> Option<u128> {
        self.integer()
    }

    /// The nearest `f64`, if this is a number within its range.
    #[doc(alias = "Float")]
    pub fn as_f64(&self) -> Option<f64> {
        self.float()
    }

    /// The nearest `f32`, if this is a number within its range.
    #[doc(alias = "Float32")]
    pub fn as_f32(&self) -> Option<f32> {
        self.float()
    }

    /// A token that was built by hand may hold any text, and Rust's parsers take more than JSON.
    fn number(&self) -> Option<&'a str> {
        match *self {
            Self::Number(text) => scan_whole(text).map(|_| text),
            _ => None,
        }
    }

    fn integer<I: FromStr>(&self) -> Option<I> {
        self.number()?.parse().ok()
    }

    fn float<F: Float>(&self) -> Option<F> {
        Some(float::parse::<F>(self.number()?)).filter(|&value| value.into().is_finite())
    }
}

impl Kind {
    /// The kind of token that starts with `byte`.
    #[inline]
    pub(crate) fn of(byte: u8) -> Option<Self> {
        Some(match byte {
            b'n' => Self::Null,
            b't' | b'f' => Self::Bool,
            b'"' => Self::String,
            b'-' | b'0'..=b'9' => Self::Number,
            b'{' => Self::BeginObject,
            b'}' => Self::EndObject,
            b'[' => Self::BeginArray,
            b']' => Self::EndArray,
            _ => return None,
        })
    }

    #[inline]
    pub(crate) fn is_end(self) -> bool {
        matches!(self, Self::EndObject | Self::EndArray)
    }

    /// A number or literal, which has no delimiter of its own.
    pub(crate) fn is_bare(self) -> bool {
        matches!(self, Self::Null | Self::Bool | Self::Number)
    }
}

/// Names the kind as a message would: "a string", "an object".
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Null => "null",
            Self::Bool => "a boolean",
            Self::String => "a string",
            Self::Number => "a number",
            Self::BeginObject => "an object",
            Self::EndObject => "the end of an object",
            Self::BeginArray => "an array",
            Self::EndArray => "the end of an array",
        })
    }
}
