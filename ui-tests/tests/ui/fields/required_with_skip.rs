use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    #[json(required, skip)]
    name: String,
    #[json(required, skip_unmarshal)]
    age: u8,
}

fn main() {}
