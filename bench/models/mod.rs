//! The types that the benchmarks decode and encode. Unless it says otherwise, each covers every member of its input.
//!
//! This folder is compiled twice: into `bench` with our derives, and into `bench-peers` with the peers'. Each of
//! those defines the `model!` macro, where `#[name = ".."]` gives a field's JSON name, `#[optional]` leaves
//! a `None` out of the output, `#[list]` does so with an empty `Vec`, and `#[form(..)]` says how an enum is tagged.

/// As `model!`, with each field put in an `Option` and marked `#[optional]`.
macro_rules! all_optional {
    ($(struct $name:ident { $($(#[name = $json:tt])? $field:ident: $type:ty,)* })*) => {
        model! { $(struct $name { $($(#[name = $json])? #[optional] $field: Option<$type>,)* })* }
    };
}

pub mod canada;
pub mod cdp_browser_protocol;
pub mod citm_catalog;
pub mod enums;
pub mod events;
pub mod golang_source;
pub mod records;
pub mod sparse;
pub mod synthea_fhir;
pub mod twitter;
