//! Every strftime directive must be known.

#[derive(json_core::JsonMarshal)]
struct Record {
    #[json(format = "%Y-%m-%Q")]
    value: std::time::SystemTime,
}

fn main() {}
