use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct Gauge {
    #[json(string = "legacy", format = "nonfinite")]
    load: f64,
}

fn main() {}
