//! The descriptions of the built-in and integrated types, adapters and formats.

/// In an impl of one of the three traits: the description is this crate's own, and is taken as it is.
macro_rules! describes {
    (@ $public:ident, $hidden:ident, $direction:pat_param, $body:expr) => {
        fn $public($direction: $crate::schema::Direction) -> $crate::schema::Schema {
            $body.into()
        }

        fn $hidden($direction: $crate::schema::Direction) -> $crate::schema::Schema {
            $body.into()
        }
    };
    (type |$direction:pat_param| $body:expr) => {
        describes!(@ json_schema, __describe, $direction, $body);
    };
    (adapter |$direction:pat_param| $body:expr) => {
        describes!(@ schema_as, __describe, $direction, $body);
    };
    (format |$direction:pat_param| $body:expr) => {
        describes!(@ format_schema, __describe_format, $direction, $body);
    };
}

/// Implements `JsonSchema` for each type.
macro_rules! types {
    ($($(#[$gate:meta])* [$($generics:tt)*] $type:ty => $body:expr;)*) => {$(
        $(#[$gate])*
        impl<$($generics)*> $crate::schema::JsonSchema for $type {
            describes!(type |_| $body);
        }
    )*};
}

/// Implements `FormatSchema` for each type and format.
macro_rules! formats {
    ($($(#[$gate:meta])* [$($generics:tt)*] $type:ty: $format:ty => $body:expr;)*) => {$(
        $(#[$gate])*
        impl<$($generics)*> $crate::schema::FormatSchema<$format> for $type {
            describes!(format |_| $body);
        }
    )*};
}

/// Implements `SchemaAs<T>` for each adapter.
macro_rules! adapters {
    ($([$($generics:tt)*] $adapter:ty => |$direction:pat_param| $body:expr;)*) => {$(
        impl<$($generics)*> $crate::schema::SchemaAs<T> for $adapter {
            describes!(adapter |$direction| $body);
        }
    )*};
}

pub(super) mod adapters;
mod collections;
mod crates;
#[cfg(feature = "patch")]
mod patches;
mod scalars;
#[cfg_attr(
    not(any(feature = "rust_decimal", feature = "time")),
    expect(
        dead_code,
        reason = "only those crates' types are described by a sample"
    )
)]
mod serde_forms;
#[cfg_attr(
    not(any(
        feature = "std",
        feature = "chrono",
        feature = "jiff",
        feature = "time"
    )),
    expect(unused, reason = "there is no type for an instant")
)]
mod time;
