use json_core::JsonMarshal;

#[derive(JsonMarshal)]
struct Pair(u8, u8);

#[derive(JsonMarshal)]
struct Line {
    //~ a tuple struct is written as an array
    #[json(embed)]
    start: Pair,
}

fn main() {}
