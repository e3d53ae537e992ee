use json_core::JsonUnmarshal;

#[derive(JsonUnmarshal)]
struct User {
    #[json(pattern = "^[a-z]+$")]
    name: String,
}

fn main() {}
