//! What formats do beyond serde's data model, such as passing a value under a name of their own.

use core::any::type_name;

use serde::Deserializer;

/// The one field of a struct that stands for serde_json's `RawValue`, and the struct's own name.
pub(super) const RAW_VALUE: &str = "$serde_json::private::RawValue";
/// The same for a `Number`, under serde_json's `arbitrary_precision`.
pub(super) const NUMBER: &str = "$serde_json::private::Number";
/// The one key of a map that stands for a TOML date or time.
pub(super) const TOML_DATE_TIME: &str = "$__toml_private_datetime";

/// The name under which a map's one entry stands for something else.
pub(super) type Convention = &'static str;
pub(super) const CONVENTIONS: [Convention; 3] = [RAW_VALUE, NUMBER, TOML_DATE_TIME];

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

/// The crate of a deserializer whose error is `E`, which passes through serde's buffers and wrappers.
pub(super) fn format_of<E>() -> &'static str {
    type_name::<E>().split("::").next().unwrap_or_default()
}

/// What stored data needs known of a deserializer, and only the name of its type can tell.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    /// It can be asked for an option, a newtype or a kind of scalar. RON would want each spelled
    /// out, and serde's buffer may hold the bytes of a binary format instead.
    pub(super) takes_hints: bool,
    /// The convention that it may hold, if it is serde's buffer, which hides where a name came from.
    pub(super) buffers: Option<Convention>,
    /// It is serde_json's `Value`, whose text is made from numbers that it has rounded.
    pub(super) is_tree: bool,
}

impl Habits {
    pub(super) fn of<'de, D: Deserializer<'de>>() -> Self {
        let (name, format) = (type_name::<D>(), format_of::<D::Error>());
        let is_buffer = name.contains("::ContentDeserializer")
            || name.contains("::ContentRefDeserializer")
            || name.contains("::FlatMapDeserializer");
        let convention = match format {
            #[cfg(feature = "serde_json")]
            "serde_json" if keeps_digits() => Some(NUMBER),
            _ => format.starts_with("toml").then_some(TOML_DATE_TIME),
        };
        Self {
            takes_hints: !is_buffer && format != "ron",
            buffers: convention.filter(|_| is_buffer),
            is_tree: name.contains("serde_json::value::"),
        }
    }
}
