use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
union Bits {
    integer: u32,
    float: f32,
}

fn main() {}
