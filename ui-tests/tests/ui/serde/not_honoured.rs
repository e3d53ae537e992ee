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

#[derive(JsonUnmarshal)]
#[json(like_serde)]
#[serde(variant_identifier)]
enum Variant {
    First,
}

#[derive(JsonMarshal)]
#[json(like_serde)]
#[serde("untagged")]
struct Malformed;

fn main() {}
