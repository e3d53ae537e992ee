use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(tag = "t", content = "t")]
enum Event {
    Click(u8),
}

fn main() {}
