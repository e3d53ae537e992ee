use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(transparent)]
struct Pair {
    a: u8,
    b: u8,
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(transparent)]
struct Empty;

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(transparent)]
enum Either {
    A(u8),
}

fn main() {}
