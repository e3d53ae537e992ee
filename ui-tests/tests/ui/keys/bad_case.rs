use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    #[json(case = "insensitive")]
    name: String,
}

fn main() {}
