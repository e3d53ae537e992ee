//! Bits for the `flags` of a [`Field`](super::Field).

/// The name came from `rename`, which breaks a tie between embeds.
pub const RENAMED: u32 = 1;
/// `case = "ignore"`.
pub const IGNORE_CASE: u32 = 1 << 1;
/// `case = "strict"`.
pub const STRICT_CASE: u32 = 1 << 2;
/// The name holds a control character, U+2028, U+2029, or one of `"\<>&`.
pub const ESCAPED: u32 = 1 << 3;
/// `required` on the field itself.
pub const REQUIRED: u32 = 1 << 4;
/// `omitzero`, on the field or its container.
pub const OMIT_ZERO: u32 = 1 << 5;
/// `omitempty`, on the field or its container.
pub const OMIT_EMPTY: u32 = 1 << 6;
/// The field or its container has a `default`.
pub const DEFAULTED: u32 = 1 << 7;
/// A variant's tag is an integer, spelled in decimal.
pub const INTEGER: u32 = 1 << 8;
/// `required` on the container, which passes over options, omitted and defaulted fields.
pub const ALL_REQUIRED: u32 = 1 << 9;
/// A variant's tag is `true` or `false`.
pub const BOOLEAN: u32 = 1 << 10;
/// No input has this name: it is that of a `skip` field, or of a skipped or untagged variant.
pub const NAMELESS: u32 = 1 << 11;
/// `skip_marshal`, in a table for reading.
pub const UNWRITTEN: u32 = 1 << 12;
/// `reject_null` on the field itself.
pub const REJECTS_NULL: u32 = 1 << 13;
/// The member holds a tag or a variant's content, which is never left out.
pub const CONTENT: u32 = 1 << 17;

/// The default is not an expression on the field itself, so it must meet the constraints.
pub const CHECKS_DEFAULT: u32 = 1 << 19;

/// Absence is always allowed, and gives a constant that owns nothing.
pub(crate) const BLANK: u32 = 1 << 18;
/// No value passes in this direction.
pub(crate) const INERT: u32 = 1 << 14;
/// `,"name":` does not fit the fixed-size pattern.
pub(crate) const LONG: u32 = 1 << 15;
/// The field has a test for zero other than its type's.
pub const OWN_ZERO_TEST: u32 = 1 << 16;

/// The name cannot be copied or compared as a pattern.
pub(crate) const SPELLED_OUT: u32 = ESCAPED | LONG;
