//! One operation of a patch, and its JSON.

use alloc::borrow::Cow;
use alloc::format;

use crate::error::{Error, ErrorKind, Result, Shown};
use crate::pointer::Pointer;
use crate::text::{Decoder, Encoder, Kind, Token};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};
use crate::value::Value;

/// One step of a [`Patch`](super::Patch). In a path, `-` stands for the end of an array.
///
/// When it is read, members that the operation has no use for are ignored, as RFC 6902 demands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Inserts an element, or sets a member whether or not it is there.
    Add {
        /// Where the value goes.
        path: Pointer,
        /// The new value.
        value: Value,
    },
    /// Removes a member or an element.
    Remove {
        /// What is removed.
        path: Pointer,
    },
    /// Changes a value that is there.
    Replace {
        /// What is changed.
        path: Pointer,
        /// The new value.
        value: Value,
    },
    /// Removes a value, and then adds it.
    Move {
        /// What is removed.
        from: Pointer,
        /// Where it goes, once it has been removed.
        path: Pointer,
    },
    /// Adds a copy of a value.
    Copy {
        /// What is copied.
        from: Pointer,
        /// Where the copy goes.
        path: Pointer,
    },
    /// Fails unless a value is as given.
    Test {
        /// What is compared.
        path: Pointer,
        /// What it must equal.
        value: Value,
    },
}

impl Operation {
    /// The place that the operation acts on.
    pub fn path(&self) -> &Pointer {
        let (_, _, path, _) = self.members();
        path
    }

    /// Its `op`, `from`, `path` and `value`.
    pub(super) fn members(&self) -> (&'static str, Option<&Pointer>, &Pointer, Option<&Value>) {
        match self {
            Self::Add { path, value } => ("add", None, path, Some(value)),
            Self::Remove { path } => ("remove", None, path, None),
            Self::Replace { path, value } => ("replace", None, path, Some(value)),
            Self::Move { from, path } => ("move", Some(from), path, None),
            Self::Copy { from, path } => ("copy", Some(from), path, None),
            Self::Test { path, value } => ("test", None, path, Some(value)),
        }
    }
}

impl JsonMarshal for Operation {
    fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
        let (op, from, path, value) = self.members();
        enc.write_token(Token::BeginObject)?;
        let (from, path) = (from.map(Pointer::as_str), path.as_str());
        for (name, text) in [("op", Some(op)), ("from", from), ("path", Some(path))] {
            let Some(text) = text else { continue };
            enc.write_token(Token::String(name))?;
            enc.write_token(Token::String(text))?;
        }
        if let Some(value) = value {
            enc.write_token(Token::String("value"))?;
            enc.marshal(value)?;
        }
        enc.write_token(Token::EndObject)
    }

    crate::registrable!();
}

/// Refuses the next value unless it is of this kind, even if it is `null`.
pub(super) fn expect(dec: &mut Decoder<'_>, kind: Kind, expected: &str) -> Result<()> {
    match dec.peek_kind()? {
        Some(found) if found != kind => {
            let message = format!("expected {expected}, found {found}");
            Err(Error::new(ErrorKind::WrongKind, message))
        }
        _ => Ok(()),
    }
}

const NAMES: [&str; 6] = ["add", "remove", "replace", "move", "copy", "test"];

/// The value of `op`, which is one of the [`NAMES`].
struct Op(&'static str);

fn needed<T>(name: &str, member: Option<Result<T>>) -> Result<T> {
    member.unwrap_or_else(|| {
        let message = format!("the operation has no \"{name}\"");
        Err(Error::new(ErrorKind::MissingMember, message))
    })
}

impl<'de> JsonUnmarshal<'de> for Op {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        expect(dec, Kind::String, "the name of an operation")?;
        let name: Cow<'de, str> = dec.unmarshal()?;
        let known = NAMES.into_iter().find(|known| *known == name);
        known.map(Self).ok_or_else(|| {
            let (name, others, last) = (Shown(&name), NAMES[..5].join(", "), NAMES[5]);
            let message = format!("unknown operation \"{name}\"; expected {others} or {last}");
            Error::new(ErrorKind::UnknownVariant, message)
        })
    }
}

impl<'de> JsonUnmarshal<'de> for Operation {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        expect(dec, Kind::BeginObject, "an operation, which is an object")?;
        dec.read_token()?;
        let (mut op, mut from, mut path, mut value) = (None, None, None, None);
        while let Some(Token::String(name)) = dec.read_token()? {
            match name {
                "op" => op = Some(Ok(dec.unmarshal::<Op>()?)),
                "path" => path = Some(Ok(dec.unmarshal()?)),
                "from" => from = Some(dec.unmarshal()),
                "value" => value = Some(dec.unmarshal()),
                _ => dec.skip_value()?,
            }
        }
        let (Op(op), path) = (needed("op", op)?, needed("path", path)?);
        // A member that did not fit counts only if the operation needs it.
        match op {
            "remove" => Ok(Self::Remove { path }),
            "move" => needed("from", from).map(|from| Self::Move { from, path }),
            "copy" => needed("from", from).map(|from| Self::Copy { from, path }),
            "add" => needed("value", value).map(|value| Self::Add { path, value }),
            "replace" => needed("value", value).map(|value| Self::Replace { path, value }),
            _ => needed("value", value).map(|value| Self::Test { path, value }),
        }
    }

    crate::registrable!();
}
