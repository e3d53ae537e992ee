//! An internally tagged enum, as an analytics service might receive it.

model! {
    #[form(tag = "type")]
    enum Event {
        Click { id: u64, x: i32, y: i32, target: String },
        View { id: u64, url: String, referrer: Option<String>, millis: u32 },
        Purchase { id: u64, items: Vec<Item>, total: f64, currency: String },
        Logout { id: u64, forced: bool },
    }
}

model! {
    struct Item {
        sku: String,
        quantity: u32,
    }
}
