use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(untagged)]
struct User {
    name: String,
}

fn main() {}
