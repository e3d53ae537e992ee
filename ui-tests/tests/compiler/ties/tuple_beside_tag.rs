use json_core::JsonMarshal;

#[derive(JsonMarshal)]
struct Pair(u8, u8);

#[derive(JsonMarshal)]
#[json(tag = "t")]
enum Shape {
    //~ a tuple struct is written as an array
    Line(Pair),
}

fn main() {}
