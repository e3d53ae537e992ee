use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
enum Level {
    Low,
    #[json(other, rename = "?")]
    Unknown(String),
}

fn main() {}
