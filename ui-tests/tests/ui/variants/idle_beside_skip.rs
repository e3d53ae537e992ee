use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
enum State {
    #[json(skip, rename = "open")]
    Open,
    #[json(skip_unmarshal, alias = "shut")]
    Closed,
}

fn main() {}
