use json_core::JsonUnmarshal;

#[derive(JsonUnmarshal)]
struct Pool {
    //~ out of range for `u8`
    #[json(range = 1..=300)]
    size: u8,
}

fn main() {}
