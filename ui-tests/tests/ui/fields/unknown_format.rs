use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct File {
    #[json(format = "base46")]
    sum: Vec<u8>,
}

fn main() {}
