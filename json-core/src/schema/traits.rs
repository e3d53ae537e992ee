//! The traits through which types, adapters and formats describe themselves.

use super::description::Schema;
use super::form::Author;

/// Which JSON a schema is to describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// What is written.
    Marshal,
    /// What is accepted.
    Unmarshal,
}

/// A type that can describe its JSON. Usually derived.
///
/// ```
/// use json_core::schema::{self, Direction, JsonSchema, Schema};
///
/// /// Written by hand as `"#ff8000"`.
/// struct Rgb(u8, u8, u8);
///
/// impl JsonSchema for Rgb {
///     fn json_schema(_: Direction) -> Schema {
///         Schema::of::<String>().with("pattern", "^#[0-9a-f]{6}$")
///     }
/// }
///
/// assert_eq!(schema::for_marshal::<Vec<Rgb>>()?["items"]["type"], "string");
/// # Ok::<(), json_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no JSON Schema",
    label = "no `JsonSchema` impl",
    note = "derive or implement `json_core::JsonSchema`, or give the field \
            `#[json(schema_as = \"Type\")]` with a type that has the same JSON"
)]
pub trait JsonSchema {
    /// Describes what the type's own impl writes or accepts.
    fn json_schema(direction: Direction) -> Schema;

    #[doc(hidden)]
    fn __describe(direction: Direction) -> Schema {
        Self::json_schema(direction).by(Author::Impl)
    }
}

/// An [adapter](crate::adapter) that can describe the JSON that it gives a `T`.
#[diagnostic::on_unimplemented(
    message = "the adapter `{Self}` has no JSON Schema for `{T}`",
    note = "implement `SchemaAs<{T}>` for it, or give the field `#[json(schema_as = \"Type\")]` \
            with a type that has the same JSON"
)]
pub trait SchemaAs<T: ?Sized> {
    /// Describes what the adapter writes or accepts.
    fn schema_as(direction: Direction) -> Schema;

    #[doc(hidden)]
    fn __describe(direction: Direction) -> Schema {
        Self::schema_as(direction).by(Author::Adapter)
    }
}

/// A type that can describe its JSON in the [format](crate::format) `F`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no JSON Schema in the format `{F}`",
    note = "implement `FormatSchema<{F}>` for it, or give the field \
            `#[json(schema_as = \"Type\")]` with a type that has the same JSON"
)]
pub trait FormatSchema<F>: JsonSchema {
    /// Describes what the format writes or accepts. `null` is left to the type's own schema.
    fn format_schema(direction: Direction) -> Schema;

    #[doc(hidden)]
    fn __describe_format(direction: Direction) -> Schema {
        Self::format_schema(direction).by(Author::Format(Schema::of::<Self>()))
    }
}
