//! Inserts into a value and removes from it, by pointer.

use alloc::format;

use super::Value;
use crate::error::{Error, ErrorKind, Result, Shown};
use crate::pointer::{Pointer, array_index};
use crate::text::Kind;

impl Value {
    /// Puts `value` at an RFC 6901 pointer, as a JSON Patch's `add` does, and returns the member or
    /// root that it replaces. In an array it goes before the element there, or last for `-`.
    ///
    /// ```
    /// use json_core::json;
    ///
    /// let mut post = json!({"tags": ["rust"]});
    /// assert_eq!(post.pointer_insert("/tags/-", "json")?, None);
    /// assert_eq!(post.pointer_insert("/likes", 1)?, None);
    /// assert_eq!(post.pointer_insert("/likes", 2)?, Some(json!(1)));
    /// assert_eq!(post, json!({"tags": ["rust", "json"], "likes": 2}));
    /// # Ok::<(), json_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the pointer or an index is malformed, the index is past the array's end, or no array or
    /// object is there to take the value. Nothing has changed then.
    pub fn pointer_insert(
        &mut self,
        pointer: impl AsRef<str>,
        value: impl Into<Value>,
    ) -> Result<Option<Value>> {
        let (path, value): (Pointer, _) = (pointer.as_ref().parse()?, value.into());
        let (Some(parent), Some(token)) = (path.parent(), path.last_token()) else {
            return Ok(Some(core::mem::replace(self, value)));
        };
        match self.pointer_mut(&parent) {
            Some(Self::Object(members)) => Ok(members.insert(token.into_owned(), value)),
            Some(Self::Array(elements)) => {
                let index = insertion_index(&token, elements.len(), || path.clone())?;
                elements.insert(index, value);
                Ok(None)
            }
            Some(scalar) => Err(holds_no_items(&path, scalar.kind())),
            None => Err(nothing_at(&parent)),
        }
    }

    /// Removes and returns the member or element at an RFC 6901 pointer. The others keep their
    /// order. It gives `None` if nothing is there, and for the root, which cannot be removed.
    ///
    /// ```
    /// use json_core::json;
    ///
    /// let mut post = json!({"tags": ["rust", "json"]});
    /// assert_eq!(post.pointer_remove("/tags/0"), Some(json!("rust")));
    /// assert_eq!(post.pointer_remove("/tags/1"), None);
    /// assert_eq!(post, json!({"tags": ["json"]}));
    /// ```
    pub fn pointer_remove(&mut self, pointer: impl AsRef<str>) -> Option<Value> {
        let path: Pointer = pointer.as_ref().parse().ok()?;
        let token = path.last_token()?;
        match self.pointer_mut(path.parent()?)? {
            Self::Object(members) => members.remove(&token),
            Self::Array(elements) => {
                let index = array_index(&token).filter(|&index| index < elements.len())?;
                Some(elements.remove(index))
            }
            _ => None,
        }
    }
}

/// The index, up to `len` itself, that a token of `path` stands for in an array of that length.
pub(crate) fn insertion_index(
    token: &str,
    len: usize,
    path: impl FnOnce() -> Pointer,
) -> Result<usize> {
    match array_index(token) {
        Some(index) if index <= len => Ok(index),
        Some(_) => Err(nothing_at(&path())),
        None if token == "-" => Ok(len),
        None => {
            let message = format!("\"{}\" is not an index into an array", Shown(token));
            Err(Error::new(ErrorKind::InvalidValue, message))
        }
    }
}

#[cold]
pub(crate) fn nothing_at(path: &Pointer) -> Error {
    let message = format!("nothing is at \"{}\"", Shown(path.as_str()));
    Error::new(ErrorKind::MissingMember, message)
}

#[cold]
pub(crate) fn holds_no_items(path: &Pointer, kind: Kind) -> Error {
    let path = Shown(path.as_str());
    let message = format!("the way to \"{path}\" goes through {kind}");
    Error::new(ErrorKind::WrongKind, message)
}
