use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    //~ format `DateOnly` does not apply to `u32`
    #[json(format = "DateOnly")]
    born: u32,
}

fn main() {}
