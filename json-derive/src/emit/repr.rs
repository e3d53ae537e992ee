//! The methods of an enum with `repr`. A discriminant may be any constant expression, so only the
//! compiler knows it, and there is no table.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Type;

use super::Emitter;
use crate::model::{Other, Variant};
use crate::syntax::{is_named, replace_self};

/// The constant that [`Emitter::discriminants`] defines for the variant at `position`.
pub fn discriminant(position: usize) -> Ident {
    format_ident!("__DISCRIMINANT_{position}")
}

impl Variant<'_> {
    /// The type of the integer that an `other` variant holds.
    fn held_integer(&self) -> Option<&Type> {
        let field = self.body.fields.first().filter(|_| self.keys.has("other"));
        field.map(|field| &field.source.ty)
    }
}

impl Emitter<'_> {
    fn repr_type(&self) -> Ident {
        self.container
            .integer_repr()
            .unwrap_or_else(|| format_ident!("isize"))
    }

    /// A cast would do only for an enum in which no variant holds anything.
    pub(super) fn discriminants(&self) -> TokenStream {
        let integer = self.repr_type();
        let constants = self
            .container
            .variants()
            .iter()
            .enumerate()
            .map(|(position, variant)| {
                let value = match (
                    &variant.source.discriminant,
                    position.checked_sub(1).map(discriminant),
                ) {
                    (Some((_, written)), _) => {
                        replace_self(written.to_token_stream(), &self.own_type)
                    }
                    (None, Some(previous)) => quote!(#previous + 1),
                    (None, None) => quote!(0),
                };
                let name = discriminant(position);
                quote!(const #name: ::core::primitive::#integer = #value;)
            });
        constants.collect()
    }

    fn default_variant(&self) -> Option<&Ident> {
        let mut variants = self.container.variants().iter();
        let default = variants.find(|variant| self.container.is_default_variant(variant));
        default.map(|variant| &variant.source.ident)
    }

    pub(super) fn repr_marshal_methods(&self) -> TokenStream {
        let (container, krate) = (self.container, &self.container.krate);
        let write = |integer| quote!(__p::marshal_as::<_, __a::Own>(#integer, __enc, 0));
        let arms = container
            .variants()
            .iter()
            .enumerate()
            .map(|(position, variant)| {
                let (name, discriminant) = (&variant.source.ident, discriminant(position));
                let (pattern, outcome) = match variant.held_integer() {
                    _ if variant.is_skipped => (
                        quote!(..),
                        quote!(__p::skipped_variant(::core::stringify!(#name))),
                    ),
                    Some(_) => (quote!(0: ref __integer), write(quote!(__integer))),
                    None => (quote!(), write(quote!(&#discriminant))),
                };
                quote!(Self::#name { #pattern } => #outcome)
            });
        let is_zero = match (&container.attrs.is_zero, self.default_variant()) {
            (Some(test), _) => quote!(#test(self)),
            (None, Some(name)) if container.attrs.validate.is_none() => {
                quote!(::core::matches!(self, Self::#name { .. }))
            }
            _ => quote!(false),
        };
        quote! {
            fn marshal_json(&self, __enc: &mut #krate::Encoder<'_>) -> #krate::Result<()> {
                match *self { #(#arms),* }
            }
            fn is_json_zero(&self) -> ::core::primitive::bool { #is_zero }
        }
    }

    pub(super) fn repr_unmarshal_methods(&self) -> TokenStream {
        let (container, krate, de) = (self.container, &self.container.krate, &self.de);
        let (variants, mut integer) = (container.variants(), self.repr_type());
        let mut held = variants.iter().filter_map(Variant::held_integer);
        if held.any(|held| !is_named(held, &integer.to_string())) {
            integer = format_ident!("i128");
        }
        let (mut arms, mut known, mut unknown) = (Vec::new(), Vec::new(), None);
        for (position, variant) in variants.iter().enumerate().filter(|(_, v)| !v.is_skipped) {
            let (name, discriminant) = (&variant.source.ident, discriminant(position));
            match variant.other() {
                Some(Other::Unit) => unknown = Some(quote!(Self::#name {})),
                Some(_) => unknown = Some(quote!(Self::#name(__p::narrowed(__integer)?))),
                None => {}
            }
            if variant.has_tag() {
                let aliases = variant.attrs.alias.iter();
                let aliases = aliases.filter_map(|alias| alias.text.parse::<TokenStream>().ok());
                arms.push(quote! {
                    _ if __integer == #discriminant as ::core::primitive::#integer #(|| __integer == #aliases)*
                        => Self::#name {}
                });
                known.push(discriminant);
            }
        }
        let unknown = unknown.unwrap_or(quote!(return __p::unknown_discriminant(&[#(&#known),*])));
        let zero = match self
            .default_variant()
            .filter(|_| container.attrs.validate.is_none())
        {
            Some(name) => quote!(__p::Option::Some(Self::#name {})),
            None => quote!(__p::Option::None),
        };
        let (modes, validate) = (self.modes(), self.validation(&quote!(&__value)).into_iter());
        quote! {
            fn unmarshal_json(__dec: &mut #krate::Decoder<#de>) -> #krate::Result<Self> {
                __p::unmarshal_discriminant(__dec, #modes, |__integer: ::core::primitive::#integer| {
                    let __value = match () { #(#arms,)* _ => #unknown };
                    #(#validate?;)*
                    ::core::result::Result::Ok(__value)
                })
            }
            fn json_zero() -> __p::Option<Self> { #zero }
        }
    }
}
