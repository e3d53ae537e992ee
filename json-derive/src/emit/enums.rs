//! The node of an enum.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::Emitter;
use super::index::number;
use super::structs::bindings;
use super::table::{Flags, TableBuilder, name_only};
use crate::attr::Name;
use crate::model::{Direction, Other, Style, Tagging, Variant};
use crate::syntax::generated_at;

impl Emitter<'_> {
    pub(super) fn enum_node(&self, variants: &[Variant<'_>]) -> TokenStream {
        let constructor = match self.direction {
            Direction::Marshal => quote!(write),
            Direction::Unmarshal => quote!(read),
        };
        let tagging = match self.container.tagging() {
            Tagging::External => quote!(External),
            Tagging::Internal => quote!(Internal),
            Tagging::Adjacent => quote!(Adjacent),
            Tagging::Untagged => quote!(Untagged),
        };
        let (keys, tags) = (self.keys(), self.tags(variants));
        let payloads = variants.iter().map(|variant| self.payload(variant));
        let (variant_of, field_of) = (variant_of(variants), self.field_of(variants));
        let marks = self.marks(variants);
        let shape = quote!(&__p::Enum::#constructor::<Self>(
            __p::Tagging::#tagging, #keys, #tags, &[#(#payloads),*], #variant_of, #field_of,
        ) #marks);
        // A member that clashes with the tag is a panic in this call.
        let node = match &self.container.attrs.tag {
            Some(tag) => quote_spanned!(generated_at(tag.span())=> __p::Node::of_enum(#shape)),
            None => quote!(__p::Node::of_enum(#shape)),
        };
        let hooks = self.node_hooks();
        quote!(&#node #hooks)
    }

    /// The table of the `tag` and `content` names.
    fn keys(&self) -> TokenStream {
        let attrs = &self.container.attrs;
        let mut builder = TableBuilder::default();
        for name in attrs.tag.iter().chain(&attrs.content).map(Name::from) {
            let flags = Flags::of_name(&name).with_case(attrs.case);
            builder.push_named(name_only(&name, &flags), &name, [], None);
        }
        builder.finish(Style::Named, attrs.reject_unknown.is_some())
    }

    /// The table of the variants' names.
    fn tags(&self, variants: &[Variant<'_>]) -> TokenStream {
        let is_tagged = self.container.tagging() != Tagging::Untagged;
        let mut builder = TableBuilder::default();
        for variant in variants {
            let flags = Flags::of_name(&variant.name)
                .with("RENAMED", variant.attrs.rename.is_some())
                .with_case(self.container.attrs.case);
            let row = name_only(&variant.name, &flags);
            if is_tagged && variant.has_tag() {
                builder.push_named(
                    row,
                    &variant.name,
                    variant.attrs.alias.iter().cloned(),
                    self.container.attrs.case,
                );
            } else {
                builder.push(row);
            }
        }
        builder.finish(Style::Named, false)
    }

    /// A variant has no offsets, so it is read as a tuple of its fields and then moved.
    fn payload(&self, variant: &Variant<'_>) -> TokenStream {
        let body = &variant.body;
        if !self.reads() {
            let table = self.table(body, &|_, _| quote!(0));
            return quote!(__p::Variant::write(#table));
        }
        let types = body.fields.iter().map(|field| &field.ty);
        let tuple = quote!((#(#types,)*));
        let table = self.table(body, &|_, position| {
            let position = number(position);
            quote!(::core::mem::offset_of!(#tuple, #position))
        });
        let (name, bindings) = (&variant.source.ident, bindings(body));
        let members = body.fields.iter().map(|field| &field.member);
        quote!(__p::Variant::read::<#tuple, Self>(
            #table,
            |(#(#bindings,)*)| Self::#name { #(#members: #bindings),* },
        ))
    }

    fn field_of(&self, variants: &[Variant<'_>]) -> TokenStream {
        let (erase, nowhere) = match self.direction {
            Direction::Marshal => (quote!(erase), quote!(__p::nowhere().cast_const())),
            Direction::Unmarshal => (quote!(erase_mut), quote!(__p::nowhere())),
        };
        let mut arms = TokenStream::new();
        for variant in variants {
            let name = &variant.source.ident;
            for (row, (_, field)) in self.listed(&variant.body).into_iter().enumerate() {
                let (row, member, ty) = (number(row), &field.member, &field.ty);
                arms.extend(quote! {
                    (Self::#name { #member: __field, .. }, #row) => __p::#erase::<#ty>(__field),
                });
            }
        }
        if arms.is_empty() {
            return quote!(|_, _| #nowhere);
        }
        quote!(|__value, __row| match (__value, __row) { #arms _ => #nowhere })
    }

    /// The calls that mark the `default` and `other` variants.
    fn marks(&self, variants: &[Variant<'_>]) -> TokenStream {
        let mut marks = TokenStream::new();
        for (position, variant) in variants.iter().enumerate() {
            let position = number(position);
            if self.container.is_default_variant(variant) {
                marks.extend(quote!(.default_variant(#position)));
            }
            let holds = match variant.other() {
                None => continue,
                Some(Other::Unit) => quote!(Unit),
                Some(Other::Name) => quote!(Name),
                Some(Other::Raw) => quote!(Raw),
            };
            marks.extend(quote!(.other_variant(#position, __p::Other::#holds)));
        }
        marks
    }
}

/// The patterns list every field, so one that a later macro adds is an error and not a loss.
fn variant_of(variants: &[Variant<'_>]) -> TokenStream {
    let arms = variants.iter().enumerate().map(|(position, variant)| {
        let (name, position) = (&variant.source.ident, number(position));
        let members = variant.body.fields.iter().map(|field| &field.member);
        quote!(Self::#name { #(#members: _),* } => #position)
    });
    quote!(|__value| match *__value { #(#arms),* })
}
