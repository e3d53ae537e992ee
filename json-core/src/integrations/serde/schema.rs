//! The schemas of what goes through serde.

use super::like_serde::{SerdeMember, SerdeUnless};
use super::{Serde, ViaSerde};
use crate::schema::form::{Form, result};
use crate::schema::{JsonSchema, Schema};
use crate::typed::format::Point;

fn by_serde<T: ?Sized>() -> Schema {
    Form::Serde(typeid::of::<T>()).into()
}

types! {
    [T] Serde<T> => by_serde::<T>();
    [T: JsonSchema, E: JsonSchema] Result<T, E> => result(Schema::of::<T>(), Schema::of::<E>());
}

formats! {
    [T] Serde<T>: Point => by_serde::<T>();
}

adapters! {
    [T: ?Sized] ViaSerde => |_| by_serde::<T>();
    [T: ?Sized] SerdeMember => |_| by_serde::<T>();
    [T: ?Sized, const IS_NATIVE: bool] SerdeUnless<IS_NATIVE> => |_| by_serde::<T>();
}
