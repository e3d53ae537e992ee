use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    #[json(skip, rename = "n")]
    name: String,
    #[json(skip_marshal, omitzero)]
    age: u8,
}

fn main() {}
