use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(default)]
enum Level {
    Low,
}

fn main() {}
