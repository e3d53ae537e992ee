use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(content = "c")]
enum Event {
    Click(u8),
}

fn main() {}
