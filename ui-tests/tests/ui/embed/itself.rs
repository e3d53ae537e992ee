use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct List {
    #[json(embed)]
    next: Option<Box<List>>,
}

fn main() {}
