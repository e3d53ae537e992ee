use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(reject_unknown)]
struct User {
    #[json(embed)]
    rest: json_core::RawValue,
}

fn main() {}
