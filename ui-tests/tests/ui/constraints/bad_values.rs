use json_core::JsonUnmarshal;

#[derive(JsonUnmarshal)]
struct Pool {
    #[json(range = "1..=100")]
    size: u32,
    #[json(len(min = 1))]
    name: String,
    #[json(pattern)]
    code: String,
}

fn main() {}
