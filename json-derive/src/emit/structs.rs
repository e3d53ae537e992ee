//! The node of a struct.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Emitter;
use crate::model::Body;

impl Emitter<'_> {
    pub(super) fn struct_node(&self, body: &Body<'_>) -> TokenStream {
        let table = self.table(body, &|field, _| {
            let member = &field.member;
            quote!(::core::mem::offset_of!(Self, #member))
        });
        let (proof, hooks) = (layout_proof(body), self.node_hooks());
        let default = self.struct_default().into_iter();
        quote!({
            #proof
            &__p::Node::of_struct(#table) #hooks #(.default(&__p::Maker::new::<Self, _>(|| __p::Option::Some(#default))))*
        })
    }
}

/// Compiles only if the struct has exactly the fields that the table describes.
///
/// An attribute macro that runs after the derive could add a field, change a type or pack the
/// struct, and the table would then be unsound. The pattern is exhaustive; `&mut` rules out
/// subtyping and unaligned fields; and going through a variable rules out coercion.
fn layout_proof(body: &Body<'_>) -> TokenStream {
    let members = body.fields.iter().map(|field| &field.member);
    let types = body.fields.iter().map(|field| &field.ty);
    let bindings = bindings(body);
    quote! {
        let _ = |Self { #(#members: #bindings),* }: &mut Self| {
            let __fields = (#(#bindings,)*);
            let _: (#(&mut #types,)*) = __fields;
        };
    }
}

/// A variable for each field.
pub fn bindings(body: &Body<'_>) -> Vec<Ident> {
    let positions = 0..body.fields.len();
    positions.map(|i| format_ident!("__f{i}")).collect()
}
