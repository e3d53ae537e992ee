//! A misspelt name is refused, although its digits make it a valid Go layout.

#[derive(json_core::JsonMarshal)]
struct Record {
    #[json(format = "RFC3339nano")]
    value: std::time::SystemTime,
}

fn main() {}
