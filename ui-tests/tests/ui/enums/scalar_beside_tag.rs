use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(tag = "t")]
enum Event {
    Key(char),
    Not(Box<Event>),
}

fn main() {}
