use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(text, rename_all = "lowercase")]
enum Level {
    #[json(alias = "lo")]
    Low,
}

fn main() {}
