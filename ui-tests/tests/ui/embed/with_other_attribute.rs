use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    #[json(embed, omitempty)]
    rest: json_core::Map,
}

fn main() {}
