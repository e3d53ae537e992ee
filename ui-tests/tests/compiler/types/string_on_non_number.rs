use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    //~ `string` applies to numbers ... legacy
    #[json(string)]
    name: String,
}

fn main() {}
