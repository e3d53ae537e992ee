use json_core::JsonMarshal;

#[derive(JsonMarshal)]
struct Pair(u8, u8);

#[derive(JsonMarshal)]
struct Line {
    //~ needs a struct with named fields
    #[json(embed)]
    start: Pair,
}

fn main() {}
