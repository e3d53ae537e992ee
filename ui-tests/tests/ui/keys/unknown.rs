use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    #[json(frobnicate)]
    name: String,
}

fn main() {}
