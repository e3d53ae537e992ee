use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(from = "u8", try_from = "u16")]
struct Level(u8);

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(text, into = "u8")]
struct Grade(u8);

fn main() {}
