use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    #[json = "name"]
    first: String,
    #[json("name,omitempty")]
    last: String,
}

fn main() {}
