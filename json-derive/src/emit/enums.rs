//! The node of an enum.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::Emitter;
use super::functions::variant_adapter;
use super::index::{name_arguments, number};
use super::structs::bindings;
use super::table::{Flags, TableBuilder, name_only};
use crate::attr::Name;
use crate::model::{Other, Style, Tagging, Variant};
use crate::syntax::generated_at;

impl Emitter<'_> {
    pub(super) fn enum_node(&self, variants: &[Variant<'_>]) -> TokenStream {
        let mut keys =
            (self.keys()).finish(Style::Named, self.container.attrs.reject_unknown.is_some());
        keys.extend(self.modes_call());
        let (tagging, tags) = (
            self.tagging(),
            self.tags(variants).finish(Style::Named, false),
        );
        let payloads = (variants.iter().enumerate())
            .map(|(position, variant)| self.variant(position, variant));
        let (variant_of, field_of) = (variant_of(variants), self.field_of(variants));
        let (marks, bare) = (self.marks(variants), self.bare_maker(variants));
        let shape = quote!(&__p::Enum::read::<Self>(
            #tagging, #keys, #tags, &[#(#payloads),*], #variant_of, #field_of,
        ) #marks #bare);
        // A member that clashes with the tag is a panic in this call.
        let node = match &self.container.attrs.tag {
            Some(tag) => quote_spanned!(generated_at(tag.span())=> __p::Node::of_enum(#shape)),
            None => quote!(__p::Node::of_enum(#shape)),
        };
        let hooks = self.node_hooks();
        quote!(&#node #hooks)
    }

    pub(super) fn tagging(&self) -> TokenStream {
        match self.container.tagging() {
            Tagging::External => quote!(__p::Tagging::External),
            Tagging::Internal => quote!(__p::Tagging::Internal),
            Tagging::Adjacent => quote!(__p::Tagging::Adjacent),
            Tagging::Untagged => quote!(__p::Tagging::Untagged),
        }
    }

    /// The `tag` and `content` names.
    pub(super) fn keys(&self) -> TableBuilder {
        let attrs = &self.container.attrs;
        let mut builder = TableBuilder::default();
        for name in attrs.tag.iter().chain(&attrs.content).map(Name::from) {
            let flags =
                (Flags::of_name(&name).with_case(attrs.case)).with("CONTENT", !self.reads());
            builder.push_named(name_only(&name, &flags), &name, [], None);
        }
        builder
    }

    /// The variants' names.
    pub(super) fn tags(&self, variants: &[Variant<'_>]) -> TableBuilder {
        let mut builder = TableBuilder::default();
        for variant in variants {
            let flags = Flags::of_name(&variant.name)
                .with("CONTENT", !self.reads())
                .with("RENAMED", variant.attrs.rename.is_some())
                .with("NAMELESS", variant.is_skipped || self.is_fallback(variant))
                .with_case(self.container.attrs.case);
            let row = name_only(&variant.name, &flags);
            if variant.has_tag() {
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
        builder
    }

    /// Whether the variant is `untagged` in an enum that is not.
    pub(super) fn is_fallback(&self, variant: &Variant<'_>) -> bool {
        variant.tagging != self.container.tagging()
    }

    fn variant(&self, position: usize, variant: &Variant<'_>) -> TokenStream {
        if variant.is_skipped {
            return quote!(__p::Variant::skipped());
        }
        let mut payload = match variant.uses_fields() {
            true => self.payload(variant),
            false => self.whole_payload(variant, &variant_adapter(position)),
        };
        if self.is_fallback(variant) {
            payload.extend(quote!(.untagged()));
        }
        payload
    }

    /// A variant whose one field is the enum itself, under an adapter that takes only that variant.
    fn whole_payload(&self, variant: &Variant<'_>, adapter: &TokenStream) -> TokenStream {
        let (de, name, modes) = (&self.de, name_arguments(""), self.modes_call());
        let table = match variant.tagging {
            Tagging::Internal => {
                quote!(__p::Table::new(__p::Style::Named, &[], b"") #modes .embeds(&[__p::Embed::read_as::<#de, Self, #adapter>(0, 0)]))
            }
            _ => {
                quote!(__p::Table::new(__p::Style::Newtype, &[__p::Field::read::<#de, Self, #adapter>(#name, 0, 0)], b"") #modes)
            }
        };
        quote!(__p::Variant::read::<Self, Self, _>(#table, |__value| __value))
    }

    /// A variant has no offsets, so it is read as a tuple of its fields and then moved.
    fn payload(&self, variant: &Variant<'_>) -> TokenStream {
        let body = &variant.body;
        if body.fields.is_empty() {
            let table = self.table(body, &|_, _| quote!(0));
            return quote!(__p::Variant::bare(#table));
        }
        let types = body.fields.iter().map(|field| &field.ty);
        let tuple = quote!((#(#types,)*));
        let table = self.table(body, &|_, position| {
            let position = number(position);
            quote!(::core::mem::offset_of!(#tuple, #position))
        });
        let (name, bindings) = (&variant.source.ident, bindings(body));
        let members = body.fields.iter().map(|field| &field.member);
        quote!(__p::Variant::read::<#tuple, Self, _>(
            #table,
            |(#(#bindings,)*)| Self::#name { #(#members: #bindings),* },
        ))
    }

    /// The call that says how to make each variant that has no fields.
    fn bare_maker(&self, variants: &[Variant<'_>]) -> Option<TokenStream> {
        let bare = (variants.iter().enumerate())
            .filter(|(_, variant)| variant.body.fields.is_empty() && !variant.is_skipped);
        let arms = Vec::from_iter(bare.map(|(position, variant)| {
            let (name, position) = (&variant.source.ident, number(position));
            quote!(#position => Self::#name {},)
        }));
        (!arms.is_empty()).then(|| quote!(.bare::<Self, _>(|__variant| match __variant { #(#arms)* _ => __p::nowhere() })))
    }

    fn field_of(&self, variants: &[Variant<'_>]) -> TokenStream {
        let mut arms = TokenStream::new();
        for variant in variants.iter().filter(|variant| !variant.is_skipped) {
            let name = &variant.source.ident;
            if !variant.uses_fields() {
                arms.extend(
                    quote!((__whole @ Self::#name { .. }, _) => __p::erase_mut::<Self>(__whole),),
                );
                continue;
            }
            for (row, (_, field)) in self.listed(&variant.body).into_iter().enumerate() {
                let (row, member, ty) = (number(row), &field.member, &field.ty);
                arms.extend(quote! {
                    (Self::#name { #member: __field, .. }, #row) => __p::erase_mut::<#ty>(__field),
                });
            }
        }
        if arms.is_empty() {
            return quote!(|_, _| __p::nowhere());
        }
        quote!(|__value, __row| match (__value, __row) { #arms _ => __p::nowhere() })
    }

    /// The calls that mark the `default` and `other` variants.
    fn marks(&self, variants: &[Variant<'_>]) -> TokenStream {
        let mut marks = TokenStream::new();
        if self.container.attrs.required.is_some() {
            marks.extend(quote!(.required()));
        }
        for (position, variant) in variants.iter().enumerate() {
            let position = number(position);
            if self.container.is_default_variant(variant) && !variant.is_skipped {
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
