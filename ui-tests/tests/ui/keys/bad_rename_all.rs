use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(rename_all = "camelcase")]
struct User {
    name: String,
}

fn main() {}
