use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
enum Code {
    #[json(rename = 1)]
    Ok,
    #[json(alias = 1)]
    Fine,
}

fn main() {}
