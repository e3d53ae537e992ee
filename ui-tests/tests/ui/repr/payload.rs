use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(repr)]
enum Level {
    Low,
    High(String),
    #[json(other)]
    A,
    #[json(other)]
    B,
}

fn main() {}
