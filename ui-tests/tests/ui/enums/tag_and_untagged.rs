use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(tag = "t", untagged)]
enum Event {
    Click,
}

fn main() {}
