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
        impl<$($generics)*> $crate::schema::FormatSchema<$format> for $type where Self: $crate::schema::JsonSchema {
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

/// Every impl for a `$type` of `T`s, whose adapter holds an `A`. With `Format`, only the formats
/// of that trait reach its items.
macro_rules! container_schemas {
    ([$($generics:tt)*] $type:ty, $adapter:ty $(, $reach:ident)? => |$item:ident| $body:expr) => {
        impl<$($generics)*> JsonSchema for $type where T: JsonSchema {
            describes!(type |_| { let $item = Schema::of::<T>(); $body });
        }

        impl<A: SchemaAs<T>, $($generics)*> SchemaAs<$type> for $adapter {
            describes!(adapter |direction| { let $item = A::__describe(direction); $body });
        }

        impl<F $(: $reach)?, $($generics)*> FormatSchema<F> for $type where T: FormatSchema<F> {
            describes!(format |direction| {
                let $item = <Formatted<F> as SchemaAs<T>>::__describe(direction);
                // A format of `u8` itself makes each an element.
                let $item = $item.inside(Wrapper::Transparent);
                $body
            });
        }
    };
}

pub(super) mod adapters;
mod collections;
mod crates;
#[cfg(feature = "patch")]
mod patches;
mod scalars;
// Much of these two serves only the types of optional crates.
#[cfg_attr(not(feature = "time"), allow(dead_code))]
mod serde_forms;
#[cfg_attr(not(feature = "jiff"), allow(unused))]
mod time;
