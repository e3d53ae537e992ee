use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    #[json(embed)]
    name: Option<String>,
    #[json(embed)]
    tags: Vec<String>,
}

fn main() {}
