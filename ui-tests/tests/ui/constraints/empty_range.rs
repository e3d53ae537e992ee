use json_core::JsonUnmarshal;

#[derive(JsonUnmarshal)]
struct Pool {
    #[json(range = 100..=1)]
    size: u32,
    #[json(range = -0.5..-0.5)]
    bias: f64,
    #[json(len = 0..0)]
    name: String,
}

fn main() {}
