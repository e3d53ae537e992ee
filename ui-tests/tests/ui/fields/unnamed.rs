use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct Pair(#[json(rename = "x")] u8, #[json(omitzero)] u8);

fn main() {}
