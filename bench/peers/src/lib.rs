//! The other libraries' side of each benchmark.
//!
//! This crate does not depend on `json-core`, and hands its work out through functions that are neither generic
//! nor inlined, so that a change to `json-core` never compiles the peers' code again.

macro_rules! model {
    ($(struct $name:ident {
        $($(#[name = $json:tt])? $(#[optional $($nothing:tt)?])? $(#[list $($none:tt)?])? $field:ident: $type:ty,)*
    })*) => {$(
        #[derive(Debug, serde::Serialize, serde::Deserialize, deser::Serialize, deser::Deserialize, jsony::Jsony)]
        #[jsony(Json)]
        pub struct $name {$(
            $(#[serde(rename = $json)] #[deser(rename = $json)] #[jsony(rename = $json)])?
            $(
                #[serde(skip_serializing_if = "Option::is_none" $($nothing)?)]
                #[deser(skip_serializing_if = Option::is_none)]
                #[jsony(default, skip_if = Option::is_none)]
            )?
            $(
                #[serde(default, skip_serializing_if = "Vec::is_empty" $($none)?)]
                #[deser(default, skip_serializing_if = Vec::is_empty)]
                #[jsony(default, skip_if = Vec::is_empty)]
            )?
            pub $field: $type,
        )*}
    )*};
    ($(#[form($($form:tt)*)])? enum $name:ident $variants:tt) => {
        #[derive(Debug, serde::Serialize, serde::Deserialize, deser::Serialize, deser::Deserialize, jsony::Jsony)]
        #[jsony(Json)]
        $(#[serde($($form)*)] #[deser($($form)*)] #[jsony($($form)*)])?
        pub enum $name $variants
    };
}

pub mod compare;
mod contender;
pub mod layouts;
#[path = "../../models/mod.rs"]
pub mod models;
pub mod typed;
pub mod untyped;

pub use contender::Contender;

/// The name under which serde_json's figures appear.
pub const SERDE_JSON: &str = "serde_json";
/// The name under which sonic-rs's figures appear.
pub const SONIC_RS: &str = "sonic-rs";
/// The name under which simd-json's figures appear.
pub const SIMD_JSON: &str = "simd-json";
/// The name under which jsony's figures appear.
pub const JSONY: &str = "jsony";
/// The name under which deser's figures appear.
pub const DESER: &str = "deser";
