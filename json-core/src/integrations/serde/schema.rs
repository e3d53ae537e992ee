//! The schemas of what goes through serde.

use super::like_serde::{SerdeMember, SerdeUnless};
use super::{Serde, ViaSerde};
use crate::schema::form::Form;
use crate::schema::{FormatSchema, JsonSchema, Schema, SchemaAs};
use crate::typed::format::Point;

fn by_serde<T: ?Sized>() -> Schema {
    Form::Serde(typeid::of::<T>()).into()
}

impl<T> JsonSchema for Serde<T> {
    describes!(type |_| by_serde::<T>());
}

impl<T> FormatSchema<Point> for Serde<T> {
    describes!(format | _ | by_serde::<T>());
}

impl<T: ?Sized> SchemaAs<T> for ViaSerde {
    describes!(adapter | _ | by_serde::<T>());
}

impl<T: ?Sized> SchemaAs<T> for SerdeMember {
    describes!(adapter | _ | by_serde::<T>());
}

impl<T: ?Sized, const IS_NATIVE: bool> SchemaAs<T> for SerdeUnless<IS_NATIVE> {
    describes!(adapter | _ | by_serde::<T>());
}

impl<T: JsonSchema, E: JsonSchema> JsonSchema for Result<T, E> {
    describes!(type |_| crate::schema::form::result(Schema::of::<T>(), Schema::of::<E>()));
}
