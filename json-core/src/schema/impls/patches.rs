//! JSON Patch, whose form no option changes.

use super::scalars::POINTER;
use crate::json;
use crate::patch::{Operation, Patch};
use crate::schema::derived::Shape;
use crate::schema::form::Wrapper;
use crate::schema::{Direction, JsonSchema, Schema};
use crate::value::Value;

impl JsonSchema for Operation {
    fn json_schema(_: Direction) -> Schema {
        let pointer = json!({"type": "string", "format": "json-pointer", "pattern": POINTER});
        let operation = |names: &[&str], operand: Option<&str>| {
            let mut properties = json!({"op": {"type": "string", "enum": names}, "path": pointer});
            match operand {
                Some("from") => properties["from"] = pointer.clone(),
                Some(name) => properties[name] = true.into(),
                None => {}
            }
            let required = Value::from_iter(["op", "path"].into_iter().chain(operand));
            Schema::new(json!({"type": "object", "properties": properties, "required": required}))
        };
        Schema::any_of([
            operation(&["add", "replace", "test"], Some("value")),
            operation(&["move", "copy"], Some("from")),
            operation(&["remove"], None),
        ])
        .named("PatchOperation")
    }
}

impl JsonSchema for Patch {
    fn json_schema(_: Direction) -> Schema {
        let operations = Schema::array_of(Schema::of::<Operation>());
        // As a conversion, it has no zero; and it is never written as `null`.
        let operations = operations.inside(Wrapper::EmitEmpty);
        Schema::unnamed(Shape::Converted(operations), 0).named("Patch")
    }
}
