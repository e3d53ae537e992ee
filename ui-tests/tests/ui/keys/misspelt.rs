use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(renameAll = "camelCase")]
struct User {
    #[json(omit_empty)]
    name: String,
}

fn main() {}
