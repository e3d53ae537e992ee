//! User records: short strings, so allocation weighs heavily.

model! {
    struct Record {
        id: u64,
        name: String,
        email: String,
        active: bool,
        score: f64,
        tags: Vec<String>,
    }
}
