use json_core::JsonMarshal;

#[derive(JsonMarshal)]
struct Pair(u8, u8);

#[derive(JsonMarshal)]
struct Line {
    //~ needs a type that is written as an object
    #[json(embed)]
    start: Pair,
}

fn main() {}
