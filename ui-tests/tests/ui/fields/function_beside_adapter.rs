use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct Release {
    #[json(marshal_with = show, unmarshal_with = parse, with = "Text")]
    version: u8,
    #[json(marshal_with = show, skip_marshal)]
    build: u8,
}

fn main() {}
