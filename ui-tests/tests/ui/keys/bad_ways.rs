use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(rename_all(serialize = "camelCase"))]
struct User {
    #[json(rename(marshal = "a", marshal = "b"))]
    name: String,
}

fn main() {}
