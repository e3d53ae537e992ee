use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    #[json(rename = "a", omitzero)]
    #[json(rename = "b")]
    name: String,
}

fn main() {}
