use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(tag = "kind")]
enum Event {
    Click { kind: u8 },
}

fn main() {}
