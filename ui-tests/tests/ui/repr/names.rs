use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(repr, tag = "t")]
enum Level {
    #[json(rename = "low")]
    Low,
    #[json(alias = "high")]
    High,
}

fn main() {}
