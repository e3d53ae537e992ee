use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(untagged)]
enum Id {
    #[json(rename = "n")]
    Number(u8),
    #[json(other)]
    Unknown,
}

fn main() {}
