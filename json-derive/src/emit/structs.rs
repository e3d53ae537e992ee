//! The node of a struct.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Emitter;
use super::index::number;
use crate::model::{Body, Role, Shape, Style};

impl Emitter<'_> {
    pub(super) fn struct_node(&self, body: &Body<'_>) -> TokenStream {
        let table = self.table(body, &|field, _| {
            let member = &field.member;
            quote!(::core::mem::offset_of!(Self, #member))
        });
        let (proof, hooks) = (layout_proof(body), self.node_hooks());
        let omissions = self.omissions(body);
        quote!({
            #proof
            &__p::Node::of_struct(#table) #hooks #omissions
        })
    }

    /// One function that tests all the `omitzero` fields, with no branch for each.
    fn omissions(&self, body: &Body<'_>) -> Option<TokenStream> {
        let fields = Vec::from_iter(body.with_role(Role::Value).filter(|_| self.is_sparse));
        let words = fields.chunks(64).enumerate().map(|(word, fields)| {
            let bits = fields.iter().enumerate().filter_map(|(bit, field)| {
                let (test, member, bit) =
                    (self.plain_zero_test(field)?, &field.member, number(bit));
                Some(quote!(| (#test(&__value.#member) as ::core::primitive::u64) << #bit))
            });
            let word = number(word);
            quote!(#word => 0 #(#bits)*,)
        });
        (self.is_sparse).then(
            || quote!(.omissions::<Self>(|__value, __word| match __word { #(#words)* _ => 0 })),
        )
    }

    /// Whether the type is a struct to write that leaves enough fields out for that function to pay.
    pub(super) fn has_many_omissions(&self) -> bool {
        let Shape::Struct(body) = &self.container.shape else {
            return false;
        };
        let tested = body
            .with_role(Role::Value)
            .filter_map(|field| self.plain_zero_test(field));
        body.style == Style::Named
            && body.with_role(Role::Embed).next().is_none()
            && tested.take(LEAST_OMISSIONS).count() == LEAST_OMISSIONS
    }
}

const LEAST_OMISSIONS: usize = 3;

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
