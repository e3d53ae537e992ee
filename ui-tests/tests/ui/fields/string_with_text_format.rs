use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct File {
    #[json(string, format = "hex")]
    sum: Vec<u8>,
}

fn main() {}
