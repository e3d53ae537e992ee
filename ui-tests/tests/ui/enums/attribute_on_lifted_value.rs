use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(tag = "t")]
enum Event {
    Data(#[json(format = "emitnull")] json_core::Map),
}

fn main() {}
