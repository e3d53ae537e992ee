#![deny(deprecated)]

use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[serde(rename_all = "camelCase")]
struct Account {
    #[serde(skip)]
    password: String,
    #[serde(rename = "id")]
    #[json(rename = "id")]
    number: u8,
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(ignore_serde)]
struct Quiet {
    #[serde(skip)]
    password: String,
}

fn main() {}
