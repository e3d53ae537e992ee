use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct File {
    #[json(format = "hex", foreign)]
    sum: Vec<u8>,
}

fn main() {}
