use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(like_serde)]
struct User {
    name: String,
}

fn main() {}
