use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(tag = "t")]
enum Event {
    Click(u8, u8),
}

fn main() {}
