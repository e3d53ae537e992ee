use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    #[json(embed)]
    rest: json_core::Map<u8>,
    #[json(embed)]
    raw: json_core::RawValue,
}

fn main() {}
