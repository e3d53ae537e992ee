//! The types that the benchmarks decode and encode. Each covers every member of its file.
//!
//! This folder is compiled twice: into `bench` with our derives, and into `bench-peers` with the peers'. Each of
//! those defines the `model!` macro, where `#[name = ".."]` gives a field's JSON name and `#[optional]` leaves
//! a `None` out of the output.

pub mod canada;
pub mod citm_catalog;
pub mod events;
pub mod golang_source;
pub mod records;
pub mod twitter;
