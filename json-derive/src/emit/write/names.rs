//! The names that a writer uses, and the node that lists them for settling ties between embeds.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::super::Emitter;
use super::super::index::number;
use super::super::table::{Flags, TableBuilder, name_only};
use crate::attr::Name;
use crate::model::{Body, Field, Other, Role, Shape, Style, Tagging, Variant};
use crate::syntax::generated_at;

pub(super) fn name_binding(field: &Field<'_>) -> Ident {
    format_ident!("__n{}", field.number)
}

pub(super) fn prefix(text: &str) -> TokenStream {
    let name = Name::new(text.into(), Span::call_site());
    name_only(&name, &Flags::of_name(&name))
}

/// The constant that holds the names of the body's fields, if it has any.
fn names_constant(body: &Body<'_>) -> Option<Ident> {
    let first = body.with_role(Role::Value).next()?;
    Some(format_ident!("__NAMES{}", first.number))
}

fn define(constant: &Ident, rows: &[TokenStream]) -> TokenStream {
    let len = number(rows.len());
    quote!(const #constant: &[__p::Field<__p::Write>; #len] = &[#(#rows),*];)
}

impl Emitter<'_> {
    pub(super) fn name_bindings(&self, body: &Body<'_>) -> Option<TokenStream> {
        let constant = names_constant(body)?;
        let names = body.with_role(Role::Value).map(name_binding);
        Some(quote!(let [#(#names),*] = #constant;))
    }

    /// One constant for each body, `__KEYS` for the names in `tag` and `content`, and `__TAGS`.
    pub(super) fn name_constants(&self) -> TokenStream {
        let mut items = quote!(
            use __p::Visitor as _;
        );
        for body in self.container.bodies() {
            if let Some(constant) = names_constant(body) {
                items.extend(define(&constant, self.field_names(body).rows()));
            }
        }
        let (keys, tags) = (format_ident!("__KEYS"), format_ident!("__TAGS"));
        match &self.container.shape {
            Shape::Enum(variants) => {
                items.extend(define(&keys, self.keys().rows()));
                items.extend(define(&tags, self.tags(variants).rows()));
            }
            _ => items.extend(self.struct_tag().map(|rows| define(&keys, &rows))),
        }
        items
    }

    fn field_names(&self, body: &Body<'_>) -> TableBuilder {
        let mut builder = TableBuilder::default();
        for field in body.with_role(Role::Value) {
            let has_own_test =
                field.passes(self.direction) && self.zero_test(body.style, field).is_some();
            let flags = (self.flags(body.style, field)).with("OWN_ZERO_TEST", has_own_test);
            self.push_field(&mut builder, body, field, name_only(&field.name, &flags));
        }
        builder
    }

    pub(in crate::emit) fn names_table(
        &self,
        body: &Body<'_>,
        embed: &dyn Fn(&Field<'_>) -> TokenStream,
    ) -> TokenStream {
        let builder = self.field_names(body).stored_in(names_constant(body));
        let embeds = Vec::from_iter(body.with_role(Role::Embed).map(embed));
        self.finish_table(builder, body, &embeds)
    }

    pub(super) fn struct_names(&self, body: &Body<'_>) -> TokenStream {
        let table = self.names_table(body, &|field| self.embed_names(field));
        quote!(&__p::Node::of_struct(#table))
    }

    pub(super) fn enum_names(&self, variants: &[Variant<'_>]) -> TokenStream {
        let stored = |builder: TableBuilder, name| {
            (builder.stored_in(Some(format_ident!("{name}")))).finish(Style::Named, false)
        };
        let (keys, tags) = (
            stored(self.keys(), "__KEYS"),
            stored(self.tags(variants), "__TAGS"),
        );
        let payloads = variants.iter().map(|variant| self.variant_names(variant));
        let raw = variants
            .iter()
            .position(|it| it.other() == Some(Other::Raw));
        let (tagging, raw) = (self.tagging(), raw.map(number).into_iter());
        let shape = quote! {
            &__p::Enum::write(#tagging, #keys, #tags, &[#(#payloads),*])
                #(.other_variant(#raw, __p::Other::Raw))*
        };
        // A member that clashes with the tag is a panic in this call.
        let at = (self.container.attrs.tag.as_ref()).map(|tag| generated_at(tag.span()));
        quote_spanned!(at.unwrap_or_else(Span::call_site)=> &__p::Node::of_enum(#shape))
    }

    fn variant_names(&self, variant: &Variant<'_>) -> TokenStream {
        let modes = self.modes_call();
        let table = match variant.tagging {
            _ if variant.is_skipped => return quote!(__p::Variant::skipped()),
            _ if variant.uses_fields() => {
                self.names_table(&variant.body, &|field| self.embed_names(field))
            }
            Tagging::Internal => quote! {
                __p::Table::new(__p::Style::Named, &[], b"") #modes .embeds(&[__p::Embed::OPAQUE])
            },
            _ => quote!(__p::Table::new(__p::Style::Newtype, &[], b"")),
        };
        let untagged = self.is_fallback(variant).then(|| quote!(.untagged()));
        quote!(__p::Variant::write(#table) #untagged)
    }
}
