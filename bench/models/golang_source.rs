//! The Go source tree: one recursive struct, with no whitespace.

model! {
    struct Source {
        tree: Node,
        username: String,
    }

    struct Node {
        name: String,
        kids: Vec<Node>,
        cl_weight: f64,
        touches: u32,
        min_t: i64,
        max_t: i64,
        mean_t: i64,
    }
}
