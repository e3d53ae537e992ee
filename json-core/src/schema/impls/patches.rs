//! JSON Patch, whose form no option changes.

use super::scalars::POINTER;
use crate::json;
use crate::patch::{Operation, Patch};
use crate::schema::derived::Derived;
use crate::schema::form::Wrapper;
use crate::schema::{Direction, JsonSchema, Schema};

impl JsonSchema for Operation {
    fn json_schema(_: Direction) -> Schema {
        let pointer = json!({"type": "string", "format": "json-pointer", "pattern": POINTER});
        let operation = |names: &[&str], operand: Option<&str>| {
            let mut schema = json!({
                "type": "object",
                "properties": {"op": {"type": "string", "enum": names}, "path": pointer.clone()},
                "required": alloc::vec::Vec::from_iter(["op", "path"].into_iter().chain(operand)),
            });
            if let Some(name) = operand {
                schema["properties"][name] = if name == "from" {
                    pointer.clone()
                } else {
                    true.into()
                };
            }
            Schema::new(schema)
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
        Derived::converted(operations).finish::<Self>()
    }
}
