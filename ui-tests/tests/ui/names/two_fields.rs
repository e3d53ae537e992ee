use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(rename_all = "camelCase")]
struct User {
    user_id: u8,
    #[json(rename = "userId")]
    id: u8,
}

fn main() {}
