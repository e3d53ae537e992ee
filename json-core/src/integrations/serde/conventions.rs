//! The names by which serde_json and toml pass values that serde's data model has no place for.

use core::any::type_name;

/// The one field of a struct that stands for serde_json's `RawValue`, and the struct's own name.
pub(super) const RAW_VALUE: &str = "$serde_json::private::RawValue";
/// The same for a `Number`, under serde_json's `arbitrary_precision`.
pub(super) const NUMBER: &str = "$serde_json::private::Number";
/// The one key of a map that stands for a TOML date or time.
pub(super) const TOML_DATE_TIME: &str = "$__toml_private_datetime";

/// Whether serde_json's `arbitrary_precision` is on, which makes its number a string.
#[cfg(feature = "serde_json")]
pub(crate) const fn keeps_digits() -> bool {
    core::mem::needs_drop::<serde_json::Number>()
}

/// Whether a visitor of `T` takes a number as its text. Only serde_json's own types are known to.
#[inline(always)]
pub(super) fn takes_digits<T>() -> bool {
    #[cfg(feature = "serde_json")]
    if keeps_digits() {
        let theirs = [
            type_name::<serde_json::Value>(),
            type_name::<serde_json::Number>(),
        ];
        return theirs.contains(&type_name::<T>());
    }
    false
}

/// Whether a deserializer whose error is `E` belongs to a crate with this in its name. serde has no
/// other way to tell formats apart, and the error type passes through its buffers and wrappers.
pub(super) fn is_format<E>(name: &str) -> bool {
    type_name::<E>()
        .split("::")
        .next()
        .is_some_and(|krate| krate.contains(name))
}
