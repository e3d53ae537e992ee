use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(deny_unknown_fields)]
struct User<'a> {
    #[json(flatten)]
    address: Address,
    #[json(skip_serializing_if = "Option::is_none")]
    age: Option<u8>,
    #[json(skip_serializing)]
    password: String,
    #[json(borrow)]
    name: &'a str,
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Address {
    city: String,
}

fn main() {}
