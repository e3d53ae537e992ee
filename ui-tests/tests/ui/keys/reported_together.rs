use json_core::{JsonMarshal, JsonUnmarshal};

// Every mistake is reported, once, and the types that use this one add none.
#[derive(JsonMarshal, JsonUnmarshal)]
#[json(untagged)]
struct Broken<T> {
    #[json(omit_empty, required, default)]
    a: T,
    #[json(rename = "a")]
    b: u8,
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    #[json(embed)]
    lifted: Broken<u8>,
    #[json(string)]
    quoted: Broken<u8>,
    nested: Vec<Broken<u8>>,
}

fn main() {
    let user: User = json_core::unmarshal("{}").unwrap();
    json_core::marshal(&user).unwrap();
}
