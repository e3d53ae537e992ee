//! Another library's placeholders are translated in the message.

#[derive(json_core::JsonMarshal)]
struct Record {
    #[json(format = "YYYY-MM-DD")]
    value: std::time::SystemTime,
}

fn main() {}
