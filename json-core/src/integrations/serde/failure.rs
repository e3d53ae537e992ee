//! The error type that serde's impls see. It gives each of serde's complaints its kind.

use alloc::format;
use core::fmt::{self, Display};

use serde::de::{Expected, Unexpected};

use crate::error::{Error, ErrorKind, Shown};

#[derive(Debug)]
pub(super) struct Failure(pub(super) Error);

pub(super) type Outcome<T> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub(super) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self(Error::new(kind, format!("{message}")))
    }

    #[cold]
    pub(super) fn misuse() -> Self {
        let message = "a serde impl must read or write exactly one value, each name followed by \
                       its value, and may not go on after an error inside an array or object";
        Self::new(ErrorKind::NotOneValue, message)
    }

    fn mismatch(kind: ErrorKind, found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            // Any value may be a secret.
            _ if kind != ErrorKind::WrongKind => "another value",
            Unexpected::Str(_) | Unexpected::Char(_) | Unexpected::Bytes(_) => "a string",
            Unexpected::Unsigned(_) | Unexpected::Signed(_) => "an integer",
            Unexpected::Float(_) => "a float",
            Unexpected::Bool(_) => "a boolean",
            Unexpected::Unit => "null",
            Unexpected::Seq => "an array",
            Unexpected::Map => "an object",
            _ => "another kind of value",
        };
        Self::new(kind, format_args!("expected {expected}, found {found}"))
    }
}

impl From<Error> for Failure {
    #[inline]
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl core::error::Error for Failure {}

impl serde::ser::Error for Failure {
    #[cold]
    fn custom<T: Display>(message: T) -> Self {
        Self(Error::custom(message))
    }
}

impl serde::de::Error for Failure {
    /// Such messages often quote the input, which a reason never does.
    #[cold]
    fn custom<T: Display>(message: T) -> Self {
        let error = Error::new(ErrorKind::Custom, "the value is not valid");
        let error = error.with_hint("the error's `source` has the words of the serde impl");
        Self(error.with_source(Error::custom(message)))
    }

    #[cold]
    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::mismatch(ErrorKind::WrongKind, found, expected)
    }

    #[cold]
    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let kind = match found {
            Unexpected::Unsigned(_) | Unexpected::Signed(_) | Unexpected::Float(_) => {
                ErrorKind::OutOfRange
            }
            _ => ErrorKind::InvalidValue,
        };
        Self::mismatch(kind, found, expected)
    }

    #[cold]
    fn invalid_length(len: usize, expected: &dyn Expected) -> Self {
        let message = format!("expected {expected}, found a length of {len}");
        Self::new(ErrorKind::WrongLength, message)
    }

    #[cold]
    fn unknown_variant(tag: &str, known: &'static [&'static str]) -> Self {
        let error = Error::new(ErrorKind::UnknownVariant, "unknown variant");
        Self(error.suggesting(tag, || known.iter().copied()))
    }

    #[cold]
    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        let message = format!("the name \"{}\" is unknown", Shown(name));
        let error = Error::new(ErrorKind::UnknownName, message);
        Self(error.suggesting(name, || known.iter().copied()))
    }

    #[cold]
    fn missing_field(name: &'static str) -> Self {
        Self(Error::missing(alloc::vec![name.into()]))
    }

    #[cold]
    fn duplicate_field(name: &'static str) -> Self {
        let message = format!("two members for the field \"{name}\", which its serde impl refuses");
        Self::new(ErrorKind::DuplicateName, message)
    }
}
