use json_core::{JsonMarshal, JsonUnmarshal};

struct Colour;

#[derive(JsonMarshal, JsonUnmarshal)]
enum Theme {
    //~ `Colour` cannot be ... foreign ... with = ... serde
    Palette { colours: Vec<Option<Colour>> },
}

fn main() {}
