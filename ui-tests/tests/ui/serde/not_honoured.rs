use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(like_serde)]
#[serde(remote = "Other")]
struct Remote {
    #[serde(getter = "Other::id", flattened)]
    id: u8,
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(like_serde, ignore_serde)]
#[serde(field_identifier)]
enum Field {
    Id,
}

fn main() {}
