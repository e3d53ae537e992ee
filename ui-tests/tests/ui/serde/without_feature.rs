use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(like_serde)]
struct User {
    name: String,
}

#[derive(JsonMarshal)]
#[json(impl_serde)]
struct Query {
    page: u8,
}

fn main() {}
