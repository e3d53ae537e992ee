//! Times json-core beside serde_json, sonic-rs, simd-json, jsony and deser. Run it with `--help`.
//!
//! This crate holds only the code that calls json-core. `harness` measures and reports, `peers` calls the other
//! libraries, and `models` has the types that both sides use.

macro_rules! model {
    ($(struct $name:ident {
        $($(#[name = $json:tt])? $(#[optional $($nothing:tt)?])? $(#[list $($none:tt)?])? $field:ident: $type:ty,)*
    })*) => {$(
        #[derive(Debug, json_core::JsonMarshal, json_core::JsonUnmarshal)]
        pub struct $name {$(
            $(#[json(rename = $json)])?
            $(#[json(omitzero $($nothing)?)])?
            $(#[json(omitempty $($none)?)])?
            pub $field: $type,
        )*}
    )*};
    ($(#[form($($form:tt)*)])? enum $name:ident $variants:tt) => {
        #[derive(Debug, json_core::JsonMarshal, json_core::JsonUnmarshal)]
        $(#[json($($form)*)])?
        pub enum $name $variants
    };
}

mod codec;
mod groups;
#[path = "../models/mod.rs"]
mod models;

fn main() -> std::process::ExitCode {
    bench_harness::main(groups::all())
}
