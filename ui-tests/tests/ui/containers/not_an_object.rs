use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(reject_unknown)]
struct Pair(u8, u8);

fn main() {}
