//! What needs a feature that plain `cargo test` leaves off. `allocation_counter` sets this program's allocator.

mod errors;
mod inline;
mod schema;
mod streams;
