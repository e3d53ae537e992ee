//! The derives of `json-core`. Use them through that crate, which re-exports them.
//!
//! A derive runs in four stages: `attr` parses the attributes, `model` describes the type as one
//! direction sees it, `check` looks for contradictions, and `emit` writes the impls.
//! The first three gather every mistake instead of stopping at one.

#![forbid(unsafe_code)]

mod attr;
mod check;
mod emit;
mod format;
mod manual;
mod mistakes;
mod model;
mod rename;
mod syntax;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

use crate::mistakes::Mistakes;
use crate::model::{Container, Direction};

/// Derives `JsonMarshal` for a struct or an enum.
///
#[doc = include_str!("attributes.md")]
#[proc_macro_derive(JsonMarshal, attributes(json, serde))]
pub fn derive_marshal(input: TokenStream) -> TokenStream {
    derive(&parse_macro_input!(input), Direction::Marshal).into()
}

/// Derives `JsonUnmarshal` for a struct or an enum.
///
#[doc = include_str!("attributes.md")]
#[proc_macro_derive(JsonUnmarshal, attributes(json, serde))]
pub fn derive_unmarshal(input: TokenStream) -> TokenStream {
    derive(&parse_macro_input!(input), Direction::Unmarshal).into()
}

/// Derives `JsonSchema` for a struct or an enum, from its doc comments and from the attributes
/// that `JsonMarshal` and `JsonUnmarshal` take.
///
/// Each field's type needs the trait too, unless the field has `#[json(schema_as = "Type")]`.
#[cfg(feature = "schema")]
#[proc_macro_derive(JsonSchema, attributes(json, serde))]
pub fn derive_schema(input: TokenStream) -> TokenStream {
    emit::schema::derive(&parse_macro_input!(input)).into()
}

/// The text of a page of json-core's manual. Only rustdoc's build of that crate calls it.
#[doc(hidden)]
#[proc_macro]
pub fn __manual_page(path: TokenStream) -> TokenStream {
    manual::page(&parse_macro_input!(path)).into()
}

fn derive(input: &DeriveInput, direction: Direction) -> proc_macro2::TokenStream {
    let mut mistakes = Mistakes::default();
    let container = Container::new(input, direction, &mut mistakes);
    let is_left_to_serde = check::is_left_to_serde(&container);
    if !is_left_to_serde {
        check::container(&container, &mut mistakes);
    }
    let mut output = match mistakes.into_error() {
        None if is_left_to_serde => emit::left_to_serde(&container),
        None => emit::impls(&container),
        Some(error) => emit::stub(&container, &error),
    };
    output.extend(emit::serde_impl(&container));
    output
}
