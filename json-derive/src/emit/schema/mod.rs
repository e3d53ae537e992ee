//! Writes the impl of `JsonSchema`, which describes the type once for each direction.
//!
//! A field is described through the very adapter that it is read or written through. In the
//! output, `__s` is `json_core::__private::schema`.

mod bounds;
mod field;
#[cfg(feature = "regex")]
mod pattern;
mod shape;

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, DeriveInput, Meta};

use super::Emitter;
use crate::attr::Keywords;
use crate::check;
use crate::mistakes::Mistakes;
use crate::model::{Container, Direction};

/// One direction, with the other beside it.
#[derive(Clone, Copy)]
struct Describer<'a> {
    this: &'a Emitter<'a>,
    opposite: &'a Emitter<'a>,
}

pub fn derive(input: &DeriveInput) -> TokenStream {
    let [(marshal, marshal_error), (unmarshal, unmarshal_error)] =
        [Direction::Marshal, Direction::Unmarshal].map(|direction| {
            let mut mistakes = Mistakes::default();
            let container = Container::new(input, direction, &mut mistakes);
            check::container(&container, &mut mistakes);
            (container, mistakes.into_error())
        });
    let (writer, reader) = (Emitter::new(&marshal), Emitter::new(&unmarshal));
    let sides = [
        (&writer, &reader, &marshal_error),
        (&reader, &writer, &unmarshal_error),
    ];
    // A mistake in one direction is for its own derive to report, if the type has that one.
    let sound = sides
        .map(|(this, opposite, error)| error.is_none().then_some(Describer { this, opposite }));
    let errors = marshal_error
        .as_ref()
        .filter(|_| unmarshal_error.is_some())
        .map(syn::Error::to_compile_error);

    let [written, read] =
        sound.map(|side| side.map_or(quote!(__s::misdeclared::<Self>()), Describer::description));
    let predicates = bounds::of(sound.iter().flatten());
    let (params, own_type) = (writer.params(), &writer.own_type);
    let clause = writer.where_clause(&predicates);
    let mut items = quote! {
        #[automatically_derived]
        impl<#params> __s::JsonSchema for #own_type #clause {
            fn json_schema(__direction: __s::Direction) -> __s::Schema {
                match __direction {
                    __s::Direction::Marshal => #written,
                    __s::Direction::Unmarshal => #read,
                }
            }

            fn __describe(__direction: __s::Direction) -> __s::Schema {
                <Self as __s::JsonSchema>::json_schema(__direction)
            }
        }
    };
    if marshal.attrs.impl_serde.is_some() {
        let krate = &marshal.krate;
        items.extend(quote!(#krate::__impl_schemars! { [#params] #own_type #clause }));
    }
    let mut layouts = BTreeMap::new();
    for Describer { this, .. } in sound.iter().flatten() {
        items = this.with_doubtful_adapters(items);
        let formats = this
            .container
            .fields()
            .filter_map(|field| Some((field.number, &field.format.as_ref()?.items)));
        layouts.extend(formats);
    }
    let layouts = layouts.values();
    let output = writer.enclose(&quote! {
        use __p::{NoImpl as _, schema as __s, schema::NoAnswer as _};
        #(#layouts)*
        #items
    });
    quote!(#errors #[allow(unused_imports)] #output)
}

impl Describer<'_> {
    /// The keywords that an item's doc comment, `#[deprecated]` and `schema(...)` stand for.
    fn notes(self, attributes: &[Attribute], keywords: Option<&Keywords>) -> TokenStream {
        let krate = &self.this.container.krate;
        let docs = attributes.iter().filter_map(|each| match &each.meta {
            Meta::NameValue(pair) if pair.path.is_ident("doc") => Some(&pair.value),
            _ => None,
        });
        let deprecated = attributes
            .iter()
            .find(|each| each.path().is_ident("deprecated"));
        let deprecated = deprecated.map(|_| quote!(("deprecated", #krate::Value::Bool(true)),));
        let keywords = keywords.into_iter().flat_map(|all| &all.0).map(|keyword| {
            let (name, value) = (&keyword.name, &keyword.value);
            quote!((#name, #krate::json!(#value)))
        });
        quote!(__s::notes(&[#(#docs),*], &[#deprecated #(#keywords),*]))
    }
}
