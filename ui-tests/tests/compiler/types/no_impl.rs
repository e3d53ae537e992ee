use json_core::{JsonMarshal, JsonUnmarshal};

struct Colour;

#[derive(JsonMarshal, JsonUnmarshal)]
struct Theme {
    //~ `Colour` cannot be ... foreign ... with = ... serde
    text: Colour,
}

fn main() {}
