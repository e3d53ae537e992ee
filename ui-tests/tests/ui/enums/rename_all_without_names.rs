use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
enum Event {
    #[json(rename_all = "camelCase")]
    KeyDown(u8),
}

fn main() {}
