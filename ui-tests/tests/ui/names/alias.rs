use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    name: String,
    #[json(alias = "name", alias = "login")]
    login: String,
}

fn main() {}
