use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    #[json(required, default = 18)]
    age: u8,
}

fn main() {}
