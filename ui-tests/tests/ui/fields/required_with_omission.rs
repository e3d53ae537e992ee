use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    #[json(required, omitzero)]
    age: u8,
    #[json(required, omitempty)]
    name: String,
}

fn main() {}
