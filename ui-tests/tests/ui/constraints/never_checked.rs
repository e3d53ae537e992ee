use json_core::JsonUnmarshal;

#[derive(JsonUnmarshal)]
struct Pool {
    #[json(skip_unmarshal, range = 1..)]
    size: u32,
    #[json(embed, len = ..=8)]
    labels: std::collections::BTreeMap<String, String>,
}

#[derive(JsonUnmarshal)]
#[json(from = "u32")]
struct Size(#[json(range = 1..)] u32);

#[derive(JsonUnmarshal)]
enum Colour {
    Red,
    #[json(other)]
    Other(#[json(len = ..=8)] String),
}

fn main() {}
