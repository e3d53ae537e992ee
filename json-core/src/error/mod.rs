//! The one error type.

mod kind;
mod list;
mod message;
mod missing;
#[cfg(feature = "report")]
mod report;
mod show;
pub(crate) mod suggest;
mod trail;

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use core::error::Error as StdError;
use core::fmt::Display;
use core::ops::Range;
use core::panic::{RefUnwindSafe, UnwindSafe};

pub use kind::{Category, ErrorKind};
pub use list::Errors;
use message::Message;
pub(crate) use show::Shown;
#[cfg(feature = "serde")]
pub(crate) use show::ShownPointer;
pub(crate) use trail::{Step, Trail};

use crate::pointer::Pointer;

/// The result of every fallible call in this crate.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// What went wrong and where.
///
/// ```
/// use json_core::{Category, ErrorKind, unmarshal};
///
/// let error = unmarshal::<Vec<i8>>("[1,\n 300]").unwrap_err();
/// assert_eq!(error.category(), Category::Semantic);
/// assert_eq!(error.kind(), ErrorKind::OutOfRange);
/// assert_eq!(error.pointer().as_str(), "/1");
/// assert_eq!(error.offset(), 5);
/// assert_eq!(error.line_column(), Some((2, 2)));
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

// The source is only ever lent, so a panic cannot leave an error half changed.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: Message,
    source: Option<Arc<dyn StdError + Send + Sync>>,
    position: Option<Position>,
    /// The names of the members that the object lacks.
    missing: Box<[String]>,
    /// The call that found the position has returned. Should the error surface in another call,
    /// as when an impl parses JSON held in a string, that call gives it a new one.
    finished: bool,
    /// The errors that followed this one in the same value, while they are being collected.
    later: VecDeque<Error>,
}

#[derive(Clone)]
pub(crate) struct Position {
    pub(crate) pointer: Trail,
    pub(crate) offset: u64,
    pub(crate) line_column: Option<(u64, u64)>,
    /// How long the value or name at the offset is, if that is known.
    len: Option<u64>,
    /// The position is in JSON that was being written.
    is_in_output: bool,
}

impl Error {
    /// An error of the given kind, for hand-written impls. The encoder or decoder adds the
    /// position of the value.
    #[cold]
    #[must_use]
    pub fn new(kind: ErrorKind, message: impl Into<Cow<'static, str>>) -> Self {
        Self(Box::new(Details {
            kind,
            message: Message::new(message.into()),
            source: None,
            position: None,
            missing: Box::default(),
            finished: false,
            later: VecDeque::new(),
        }))
    }

    /// An [`ErrorKind::Custom`] error with this message, as in `.map_err(Error::custom)`.
    #[cold]
    #[must_use]
    pub fn custom(message: impl Display) -> Self {
        Self::new(ErrorKind::Custom, message.to_string())
    }

    /// Returned by a registered function, before it reads or writes anything, to pass the value
    /// to the next function or to the type's own impl.
    #[must_use]
    #[doc(alias = "SkipFunc")]
    pub fn decline() -> Self {
        let message = "only a registered function may decline a value, before it reads or writes";
        Self::new(ErrorKind::Declined, message)
    }

    /// Sets what [`source`](StdError::source) returns.
    #[must_use]
    pub fn with_source(mut self, source: impl StdError + Send + Sync + 'static) -> Self {
        self.0.source = Some(Arc::new(source));
        self
    }

    /// The broad class of the error.
    #[doc(
        alias = "classify",
        alias = "is_syntax",
        alias = "is_data",
        alias = "is_io"
    )]
    pub fn category(&self) -> Category {
        self.0.kind.category()
    }

    /// What went wrong.
    #[doc(alias = "is_eof")]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The offending value or member, or the innermost one around an offending byte.
    #[doc(alias = "path", alias = "JSONPointer")]
    pub fn pointer(&self) -> &Pointer {
        static ROOT: Pointer = Pointer::new();
        self.trail().and_then(Trail::as_pointer).unwrap_or(&ROOT)
    }

    /// Where the offending value, name or byte starts, in bytes from the start of the stream.
    pub fn offset(&self) -> u64 {
        self.0.position.as_ref().map_or(0, |at| at.offset)
    }

    /// The bytes of the offending value or name, from [`offset`](Self::offset) to its end.
    ///
    /// It is `None` where the end is not known: for bad syntax, for an array or object that was
    /// refused before it had all been read, and when writing.
    ///
    /// ```
    /// let error = json_core::unmarshal::<Vec<u16>>(r#"[80, "443"]"#).unwrap_err();
    /// assert_eq!(error.span(), Some(5..10));
    /// ```
    pub fn span(&self) -> Option<Range<u64>> {
        let position = self.0.position.as_ref()?;
        Some(position.offset..position.offset + position.len?)
    }

    /// The line and byte column of [`offset`](Self::offset), from 1. `None` when there is no
    /// input text, as when writing or in [`from_value`](crate::from_value).
    #[doc(alias = "line", alias = "column")]
    pub fn line_column(&self) -> Option<(u64, u64)> {
        self.0.position.as_ref()?.line_column
    }

    /// The kind of the `io::Error` that caused this one, if any did.
    ///
    /// ```
    /// let mut room = [0_u8; 2];
    /// let error = json_core::marshal_write(&mut room[..], "too long").unwrap_err();
    /// assert_eq!(error.io_error_kind(), Some(std::io::ErrorKind::WriteZero));
    /// ```
    #[cfg(feature = "std")]
    pub fn io_error_kind(&self) -> Option<std::io::ErrorKind> {
        Some(self.source()?.downcast_ref::<std::io::Error>()?.kind())
    }

    pub(crate) fn trail(&self) -> Option<&Trail> {
        Some(&self.0.position.as_ref()?.pointer)
    }

    /// Whether the call under way has yet to give this error a position.
    pub(crate) fn needs_position(&self) -> bool {
        self.0.position.is_none() || self.0.finished
    }

    pub(crate) fn at(mut self, pointer: impl Into<Trail>, offset: u64) -> Self {
        self.0.finished = false;
        self.0.position = Some(Position {
            pointer: pointer.into(),
            offset,
            line_column: None,
            len: None,
            is_in_output: false,
        });
        self
    }

    /// As [`at`](Self::at), for an encoder.
    pub(crate) fn at_output(self, pointer: impl Into<Trail>, offset: u64) -> Self {
        let mut error = self.at(pointer, offset);
        if let Some(position) = error.position_mut() {
            position.is_in_output = true;
        }
        error
    }

    #[cfg(feature = "axum")]
    pub(crate) fn is_in_output(&self) -> bool {
        self.0.position.as_ref().is_some_and(|at| at.is_in_output)
    }

    /// Notes where the value or name ends, if the error is about the one that takes up `span`.
    pub(crate) fn spanning(mut self, span: Range<u64>) -> Self {
        if let Some(position) = self.position_mut().filter(|at| at.offset == span.start) {
            position.len = span.end.checked_sub(span.start).filter(|&len| len > 0);
        }
        self
    }

    pub(crate) fn position_mut(&mut self) -> Option<&mut Position> {
        self.0.position.as_mut()
    }

    #[cold]
    pub(crate) fn finish(mut self) -> Self {
        self.0.finished = true;
        self
    }
}

impl StdError for Error {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}

#[cfg(any(feature = "std", feature = "futures"))]
impl Error {
    /// An I/O failure whose source is `cause` itself, so that it can be downcast.
    #[cold]
    pub(crate) fn io(cause: Box<dyn StdError + Send + Sync>) -> Self {
        let mut error = Self::new(ErrorKind::Io, alloc::format!("I/O failed: {cause}"));
        error.0.source = Some(cause.into());
        error
    }
}

#[cfg(feature = "std")]
impl From<std::io::Error> for Error {
    #[cold]
    fn from(error: std::io::Error) -> Self {
        Self::io(Box::new(error))
    }
}

/// Keeps the kind of an I/O failure; anything else is `UnexpectedEof` or `InvalidData`.
#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        let kind = match error.io_error_kind() {
            Some(kind) => kind,
            None if error.kind() == ErrorKind::UnexpectedEnd => std::io::ErrorKind::UnexpectedEof,
            None => std::io::ErrorKind::InvalidData,
        };
        Self::new(kind, error)
    }
}
