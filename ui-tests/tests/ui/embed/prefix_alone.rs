use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct Person {
    #[json(prefix = "home_")]
    city: String,
}

fn main() {}
