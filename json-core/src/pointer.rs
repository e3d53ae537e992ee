//! JSON Pointers (RFC 6901).

use alloc::borrow::Cow;
use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use crate::error::{Error, ErrorKind, Result};

/// The path to a value inside a JSON document, as RFC 6901 spells it. In JSON it is a string, and
/// has no zero.
///
/// ```
/// use json_core::Pointer;
///
/// let mut pointer: Pointer = "/paths".parse()?;
/// pointer.push("/users");
/// assert_eq!(pointer, "/paths/~1users");
/// assert_eq!(pointer.last_token().as_deref(), Some("/users"));
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pointer(String);

impl Pointer {
    /// The empty pointer, which names the whole document.
    pub const fn new() -> Self {
        Self(String::new())
    }

    /// The pointer's text, with `~` and `/` inside tokens escaped.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The names and indices, unescaped, from the outermost.
    pub fn tokens(&self) -> impl DoubleEndedIterator<Item = Cow<'_, str>> {
        let mut tokens = self.0.split('/');
        tokens.next();
        tokens.map(|token| match token.contains('~') {
            true => Cow::Owned(token.replace("~1", "/").replace("~0", "~")),
            false => Cow::Borrowed(token),
        })
    }

    /// The pointer to the enclosing value, or `None` for the whole document.
    #[must_use]
    pub fn parent(&self) -> Option<Self> {
        Some(Self(self.0.rsplit_once('/')?.0.into()))
    }

    /// The innermost name or index, unescaped, or `None` for the whole document.
    #[inline]
    pub fn last_token(&self) -> Option<Cow<'_, str>> {
        self.tokens().next_back()
    }

    /// Whether `other` names this value or one inside it.
    pub fn contains(&self, other: &Self) -> bool {
        let rest = other.0.strip_prefix(&self.0);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// Appends a name or index, escaping it.
    pub fn push(&mut self, token: &str) {
        self.0.push('/');
        for c in token.chars() {
            match c {
                '~' => self.0.push_str("~0"),
                '/' => self.0.push_str("~1"),
                _ => self.0.push(c),
            }
        }
    }
}

/// The index that a token stands for. RFC 6901 allows no sign and no leading zero.
pub(crate) fn array_index<N: FromStr>(token: &str) -> Option<N> {
    let is_plain = token == "0" || !token.starts_with(['0', '+']);
    token.parse().ok().filter(|_| is_plain)
}

impl FromStr for Pointer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let rooted = text.is_empty() || text.starts_with('/');
        let mut escapes = text.split('~').skip(1);
        if rooted && escapes.all(|rest| rest.starts_with(['0', '1'])) {
            return Ok(Self(text.into()));
        }
        let message =
            "a JSON Pointer is empty or starts with `/`, and has `~` only in `~0` and `~1`";
        Err(Error::new(ErrorKind::InvalidValue, message))
    }
}

/// Appends each token, as [`push`](Pointer::push) does.
impl<T: AsRef<str>> Extend<T> for Pointer {
    fn extend<I: IntoIterator<Item = T>>(&mut self, tokens: I) {
        for token in tokens {
            self.push(token.as_ref());
        }
    }
}

/// Joins unescaped tokens, undoing [`tokens`](Pointer::tokens).
impl<T: AsRef<str>> FromIterator<T> for Pointer {
    fn from_iter<I: IntoIterator<Item = T>>(tokens: I) -> Self {
        let mut pointer = Self::new();
        pointer.extend(tokens);
        pointer
    }
}

impl From<Pointer> for String {
    fn from(pointer: Pointer) -> Self {
        pointer.0
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl AsRef<str> for Pointer {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<str> for Pointer {
    fn eq(&self, other: &str) -> bool {
        self.0 == other
    }
}

impl PartialEq<&str> for Pointer {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}
