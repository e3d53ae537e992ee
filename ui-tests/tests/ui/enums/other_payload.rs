use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(tag = "t")]
enum Event {
    Click,
    #[json(other)]
    Unknown(String),
}

#[derive(JsonMarshal, JsonUnmarshal)]
enum Level {
    Low,
    #[json(other)]
    Unknown {
        name: String,
    },
}

fn main() {}
