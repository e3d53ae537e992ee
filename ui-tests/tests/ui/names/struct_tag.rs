use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(tag = "kind")]
struct Point {
    kind: u8,
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(tag = "kind")]
struct Pair(u8, u8);

fn main() {}
