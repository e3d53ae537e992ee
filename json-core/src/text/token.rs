use core::fmt;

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
    /// A number, as it is spelled.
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

impl Token<'_> {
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
