use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
enum Level {
    #[json(default)]
    Low,
    #[json(default)]
    High,
}

fn main() {}
