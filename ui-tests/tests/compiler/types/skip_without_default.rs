use json_core::{JsonMarshal, JsonUnmarshal};

struct Handle;

#[derive(JsonMarshal, JsonUnmarshal)]
struct File {
    #[json(skip)]
    //~ Handle: Default
    handle: Handle,
}

fn main() {}
