/// The broad class of an [`Error`](crate::Error).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    /// The text is not JSON, or would not be.
    Syntax,
    /// The JSON is valid, but it and the Rust type do not fit.
    Semantic,
    /// A limit set in [`Options`](crate::Options) was passed.
    Limit,
    /// The reader or writer failed.
    Io,
}

/// What went wrong. Kinds and positions are stable; the wording of messages is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A byte, escape or token that JSON's grammar does not allow there.
    InvalidSyntax,
    /// The input is empty, or ends inside a value.
    UnexpectedEnd,
    /// Something other than whitespace follows the one value.
    TrailingData,
    /// An object has one name twice, or two names for one field or key.
    DuplicateName,
    /// A string holds invalid UTF-8 or a lone surrogate.
    InvalidUtf8,

    /// No field has this name, and unknown members are rejected.
    UnknownName,
    /// With case ignored, several fields match this name.
    AmbiguousName,
    /// No variant has this tag.
    UnknownVariant,
    /// A member that must be present is absent. The position is the object's.
    MissingMember,
    /// The value is of another kind than the type takes, such as a string for an integer.
    WrongKind,
    /// An array or byte string does not have the type's fixed length.
    WrongLength,
    /// A number or time lies outside what the type, or JSON, can hold.
    OutOfRange,
    /// The value is of the right kind but malformed, such as bad base64.
    InvalidValue,
    /// The types and options ask for something that cannot be done, whatever the input.
    Unsupported,
    /// A hand-written impl or a registered function did not read or write exactly one value.
    NotOneValue,
    /// [`Error::decline`](crate::Error::decline) was returned where nothing could take over.
    Declined,
    /// [`Error::custom`](crate::Error::custom), or a failed `validate` or `try_from`.
    Custom,

    /// Nesting passed `max_depth` or `max_stack_bytes`.
    TooDeep,
    /// A value, or the names of the open objects, passed `max_value_bytes`.
    TooLarge,
    /// Trying the variants of untagged enums passed `max_retry_factor`.
    TooManyRetries,

    /// The reader or writer failed; the error's `source` says how.
    Io,

    /// The value breaks its field's `range`, `len` or `pattern`.
    Constraint,
    /// The `test` operation of a JSON Patch found another value.
    TestFailed,
}

impl ErrorKind {
    /// The broad class that this kind belongs to.
    pub const fn category(self) -> Category {
        match self {
            Self::InvalidSyntax
            | Self::UnexpectedEnd
            | Self::TrailingData
            | Self::DuplicateName
            | Self::InvalidUtf8 => Category::Syntax,
            Self::TooDeep | Self::TooLarge | Self::TooManyRetries => Category::Limit,
            Self::Io => Category::Io,
            _ => Category::Semantic,
        }
    }
}
