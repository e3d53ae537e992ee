use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
enum Choice {
    Auto,
    #[json(untagged, rename = "name")]
    Named(String),
}

fn main() {}
