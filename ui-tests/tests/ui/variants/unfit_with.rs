use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
enum Key {
    #[json(with = "Quoted")]
    None,
    #[json(with = "Quoted")]
    Pair(u8, u8),
    #[json(with = "Quoted")]
    Twice(#[json(format = "hex")] u8),
}

fn main() {}
