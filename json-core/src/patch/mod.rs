//! Changes JSON by a patch: in a [`Value`], in a typed value, or in text that a person wrote.
//!
//! | To | Use |
//! |---|---|
//! | apply a JSON Patch (RFC 6902) | [`Patch::apply`], [`Patch::apply_to_text`] |
//! | find the patch between two values | [`diff`] |
//! | apply a JSON Merge Patch (RFC 7396) | [`merge`], [`merge_typed`] |
//! | save settings, and keep the file's comments | [`update_text`] |
//!
//! ```
//! use json_core::patch::Patch;
//! use json_core::{json, unmarshal};
//!
//! let patch: Patch = unmarshal(r#"[{"op": "add", "path": "/tags/0", "value": "new"}]"#)?;
//! let mut post = json!({"tags": ["rust"]});
//! patch.apply(&mut post)?;
//! assert_eq!(post, json!({"tags": ["new", "rust"]}));
//! # Ok::<(), json_core::Error>(())
//! ```

mod align;
mod apply;
mod diff;
mod draft;
mod lessons;
mod merge;
mod operation;
mod pairing;
mod plan;
mod rope;
mod text;
mod update;

use alloc::string::String;
use alloc::vec::{self, Vec};
use core::ops::Deref;
use core::slice;
use core::str::FromStr;

pub use diff::diff;
#[cfg(feature = "axum")]
pub(crate) use merge::merge_into_clone;
pub use merge::{merge, merge_typed};
pub use operation::Operation;
pub use update::update_text;

use crate::error::{Error, Result};
use crate::options::Options;
use crate::text::{Decoder, Encoder, Kind, Token};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};
use crate::value::Value;

/// Options for text that has been checked, or that this crate has written.
fn unlimited() -> Options {
    Options::new()
        .max_depth(usize::MAX)
        .max_value_bytes(usize::MAX)
}

/// A JSON Patch (RFC 6902): operations that are applied in order, all or none.
///
/// In JSON it is an array, and has no zero. It derefs to a slice of its operations.
///
/// ```
/// use json_core::patch::{Operation, Patch};
///
/// let mut patch = Patch::new();
/// patch.push(Operation::Test { path: "/version".parse()?, value: 3.into() });
/// patch.push(Operation::Remove { path: "/draft".parse()? });
/// assert_eq!(
///     json_core::marshal(&patch)?,
///     r#"[{"op":"test","path":"/version","value":3},{"op":"remove","path":"/draft"}]"#
/// );
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch(Vec<Operation>);

impl Patch {
    /// The patch that changes nothing.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds an operation after the others.
    pub fn push(&mut self, operation: Operation) {
        self.0.push(operation);
    }

    /// Applies every operation to `target`. The time is about that of writing and reading the patch and
    /// the part of the target that it is about, whatever the operations are.
    ///
    /// # Errors
    ///
    /// After an error `target` is as it was. The message names the operation that failed, and the
    /// error's pointer is that operation's in the patch: `/2` for the third.
    ///
    /// | Kind | When |
    /// |---|---|
    /// | `MissingMember` | a member or element that the operation needs is not there |
    /// | `WrongKind` | a path goes through a value that is neither an array nor an object |
    /// | `InvalidValue` | an index is malformed, the root is removed, or a value is moved into itself |
    /// | `TestFailed` | a `test` found another value |
    /// | `TooLarge`, `TooDeep` | the target would grow past `max_value_bytes` or `max_depth` |
    ///
    /// Unless `max_value_bytes` is set, copies may add 16 MiB, or 16 times the size of the target and
    /// the patch if that is more.
    pub fn apply(&self, target: &mut Value) -> Result<()> {
        self.apply_with(target, &Options::new())
    }

    /// As [`apply`](Self::apply), under the limits of `options`. A value's size is that of its
    /// compact JSON.
    pub fn apply_with(&self, target: &mut Value, options: &Options) -> Result<()> {
        apply::apply_to_value(self, target, options)
    }

    /// As [`apply_with`](Self::apply_with), to the value that `text` holds. Every byte that need not
    /// change stays: comments, spacing, order, spellings, line ends and a byte order mark.
    ///
    /// New items are laid out as their neighbours are. A member or element owns the comments
    /// directly above it and those after it on its line, which are moved or removed with it. A comment
    /// above it that holds a member stays, and so does all above that.
    ///
    /// ```
    /// use json_core::{Options, patch::Patch};
    ///
    /// let patch: Patch = r#"[{"op": "add", "path": "/tls", "value": true}]"#.parse()?;
    /// let options = Options::new().allow_comments(true);
    /// assert_eq!(
    ///     patch.apply_to_text("{\n  \"port\": 8.0e1 // plain\n}\n", &options)?,
    ///     "{\n  \"port\": 8.0e1, // plain\n  \"tls\": true\n}\n"
    /// );
    /// # Ok::<(), json_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply), and those of [`validate`](Options::validate) for the text.
    /// Whatever the options allow, the text must be UTF-8, and a name that an operation uses must
    /// not come twice in its object.
    pub fn apply_to_text(
        &self,
        text: &(impl AsRef<[u8]> + ?Sized),
        options: &Options,
    ) -> Result<String> {
        let text = text::validated(text.as_ref(), options)?;
        Ok(apply::apply(self, text, options, None)?.unwrap_or_else(|| text.into()))
    }
}

impl Deref for Patch {
    type Target = [Operation];

    fn deref(&self) -> &[Operation] {
        &self.0
    }
}

impl From<Vec<Operation>> for Patch {
    fn from(operations: Vec<Operation>) -> Self {
        Self(operations)
    }
}

impl FromIterator<Operation> for Patch {
    fn from_iter<I: IntoIterator<Item = Operation>>(operations: I) -> Self {
        Self(Vec::from_iter(operations))
    }
}

impl Extend<Operation> for Patch {
    fn extend<I: IntoIterator<Item = Operation>>(&mut self, operations: I) {
        self.0.extend(operations);
    }
}

impl IntoIterator for Patch {
    type Item = Operation;
    type IntoIter = vec::IntoIter<Operation>;

    fn into_iter(self) -> vec::IntoIter<Operation> {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Patch {
    type Item = &'a Operation;
    type IntoIter = slice::Iter<'a, Operation>;

    fn into_iter(self) -> slice::Iter<'a, Operation> {
        self.0.iter()
    }
}

impl FromStr for Patch {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        crate::calls::unmarshal(text)
    }
}

impl JsonMarshal for Patch {
    fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
        // A `Vec` might write the empty patch as `null`.
        enc.write_token(Token::BeginArray)?;
        self.iter()
            .try_for_each(|operation| enc.marshal(operation))?;
        enc.write_token(Token::EndArray)
    }

    crate::registrable!();
}

impl<'de> JsonUnmarshal<'de> for Patch {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        operation::expect(dec, Kind::BeginArray, "an array of operations")?;
        dec.unmarshal().map(Self)
    }

    crate::registrable!();
}
