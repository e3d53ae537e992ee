use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct Release {
    #[json(with = "Self::show")]
    version: u8,
}

fn main() {}
