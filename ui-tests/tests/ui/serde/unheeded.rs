use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[serde(rename_all = "camelCase")]
struct Account {
    #[serde(skip)]
    password: String,
    #[serde(rename = "id")]
    #[json(rename = "id")]
    number: u8,
    #[serde(skip_deserializing)]
    admin: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[json(omitempty)]
    tags: Vec<String>,
    #[serde(default = "one")]
    #[json(omitzero)]
    retries: u8,
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(ignore_serde)]
struct Quiet {
    #[serde(skip)]
    password: String,
}

fn main() {}
