//! What the typed layer keeps during one call. An encoder or decoder carries it and never looks inside.

/// Rules that a derived type or one of its fields turns on. They reach through containers, and stop
/// at the next derived type, which has its own.
pub mod mode {
    /// `#[json(reject_null)]`.
    pub const REJECT_NULL: u8 = 1;
    /// `#[json(loose)]`.
    pub const LOOSE: u8 = 1 << 1;
    /// `#[json(like_serde)]`: built-in types take serde_json's form.
    pub const SERDE_FORMS: u8 = 1 << 2;
}

/// Applies a merge patch, the second text, to the first.
#[cfg(feature = "patch")]
type MergeText = fn(&str, &str) -> crate::error::Result<alloc::string::String>;

/// The typed state of a decoder.
pub(crate) struct ReadContext {
    /// The [`mode`]s in force.
    pub(crate) modes: u8,
    /// The stream offset of the last `"null"` that stood for a quoted number.
    pub(crate) quoted_null: u64,
    /// Set while a JSON Merge Patch is read.
    #[cfg(feature = "patch")]
    pub(crate) merge_patch: Option<MergeText>,
    /// How many errors `unmarshal_all` is collecting. At any other time it is 0.
    pub(crate) max_errors: usize,
    /// The stream offset of an array or object under a `len`, and how many items it may have.
    pub(crate) most_items: (u64, usize),
}

impl ReadContext {
    pub(crate) const fn new() -> Self {
        Self {
            modes: 0,
            quoted_null: u64::MAX,
            #[cfg(feature = "patch")]
            merge_patch: None,
            max_errors: 0,
            most_items: (u64::MAX, usize::MAX),
        }
    }
}

/// The typed state of an encoder.
#[derive(Default)]
pub(crate) struct WriteContext {
    /// The [`mode`]s in force.
    pub(crate) modes: u8,
}
