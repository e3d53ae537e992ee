use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
enum Level {
    #[json(other)]
    Unknown,
    #[json(other)]
    Rest,
}

fn main() {}
