//! A Go layout shows the reference time, not just any date.

#[derive(json_core::JsonMarshal)]
struct Record {
    #[json(format = "2024-12-31")]
    value: std::time::SystemTime,
}

fn main() {}
