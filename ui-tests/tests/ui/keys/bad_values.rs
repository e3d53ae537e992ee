use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(bound = "T Clone", validate)]
struct User {
    #[json(rename = name, skip_marshal = true)]
    name: String,
    #[json(string = "yes")]
    age: u8,
}

fn main() {}
