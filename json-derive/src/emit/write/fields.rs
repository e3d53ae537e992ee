//! The statements that write the fields of a struct or a variant.

use darling::util::Override;
use proc_macro2::TokenStream;
use quote::quote;

use super::super::Emitter;
use super::super::functions::tests_for_none;
use super::super::route::Route;
use super::binding;
use super::names::name_binding;
use crate::model::{Body, Field, Role, Style};

impl Emitter<'_> {
    /// The fields that are written.
    pub(super) fn written<'b, 'f>(&self, body: &'b Body<'f>) -> Vec<&'b Field<'f>> {
        Vec::from_iter((body.fields.iter()).filter(|field| field.passes(self.direction)))
    }

    /// False if a field that is never written must be read.
    pub(super) fn may_be_zero(&self, body: &Body<'_>) -> bool {
        let mut fields = body.with_role(Role::Value);
        fields.all(|field| field.passes(self.direction) || field.attrs.required.is_none())
    }

    /// The type arguments that the helpers are given for a field, and the value.
    pub(super) fn value(&self, field: &Field<'_>) -> (TokenStream, TokenStream) {
        let (ty, value) = (&field.ty, binding(field));
        let Some(Route { maker, bridge }) = self.route(field) else {
            let adapter = self.adapter(field);
            return (quote!(#ty, #adapter), value);
        };
        let value = quote!(&#maker.member::<#ty, #bridge>(#value));
        (quote!(_, __a::Plain), value)
    }

    /// Lists the body's members to `__to`, in the order of their declaration.
    pub(super) fn members(&self, body: &Body<'_>) -> TokenStream {
        let statements = self.written(body).into_iter().map(|field| {
            if field.role == Role::Value {
                return self.member(body.style, field);
            }
            let prefix = match &field.attrs.prefix {
                Some(prefix) => {
                    let prefix = super::names::prefix(&prefix.value());
                    quote!([const { &#prefix }])
                }
                None => quote!(__p::NO_PREFIX),
            };
            let (embed, value) = (self.embed_function(field), binding(field));
            quote!(#embed(__to, #prefix, #value);)
        });
        statements.collect()
    }

    fn member(&self, style: Style, field: &Field<'_>) -> TokenStream {
        let (name, (types, value)) = (name_binding(field), self.value(field));
        let always = quote!(__to.field::<#types>(#name, #value););
        let own_test = self.own_test(style, field);
        let mut statement = always.clone();
        if self.omits_empty(style, field) {
            statement = quote!(__to.field_unless_empty::<#types>(#name, #value););
            // Leaving any other value out would turn it into the default.
            if let (Some(test), Some(_)) = (&own_test, self.container.fallback(field)) {
                statement = quote!(if #test { #statement } else { #always });
            }
        }
        let is_left_out = match (own_test, self.omits_zero(style, field)) {
            (None, false) => return statement,
            (None, true) => quote!(__p::is_zero::<#types>(#value)),
            (Some(test), true) => quote!(#test && !__p::is_explicit_null::<#types>(#value)),
            (Some(test), false) => {
                quote!(__to.omits_zeros() && #test && !__p::is_explicit_null::<#types>(#value))
            }
        };
        quote!(if !(#is_left_out) { #statement })
    }

    /// Writes the body into `__slot` as a value of its own. An object has no embeds.
    pub(super) fn write_body(&self, body: &Body<'_>) -> TokenStream {
        let fields = self.written(body);
        match (body.style, fields.first()) {
            (Style::Named, _) => {
                let (names, members) = (self.name_bindings(body), self.members(body));
                quote!({
                    #names
                    let mut __to = __slot.object();
                    #members
                    __to.finish()
                })
            }
            (Style::Tuple, _) => {
                let elements = fields.iter().map(|field| self.element(field));
                quote!({
                    let mut __to = __slot.array();
                    #(#elements)*
                    __to.finish()
                })
            }
            (_, Some(field)) => {
                let (types, value) = self.value(field);
                quote!(__slot.value::<#types>(#value))
            }
            (_, None) => quote!(__p::null(__slot)),
        }
    }

    /// Only serde's `skip_serializing_if` can leave an element out.
    fn element(&self, field: &Field<'_>) -> TokenStream {
        let (types, value) = self.value(field);
        let statement = quote!(__to.element::<#types>(#value););
        if field.attrs.omitzero.is_none() {
            return statement;
        }
        let own_test = self.own_test(Style::Tuple, field);
        let is_zero = own_test.unwrap_or_else(|| quote!(__p::is_zero::<#types>(#value)));
        quote!(if !#is_zero { #statement })
    }

    fn own_test(&self, style: Style, field: &Field<'_>) -> Option<TokenStream> {
        let (test, ty, value) = (self.zero_test(style, field)?, &field.ty, binding(field));
        Some(quote!(({ let __value: &#ty = #value; #test })))
    }

    /// Whether `__value` counts as zero, for a field whose type cannot say.
    pub(in crate::emit) fn zero_test(
        &self,
        style: Style,
        field: &Field<'_>,
    ) -> Option<TokenStream> {
        let custom = match &field.attrs.omitzero {
            _ if field.keys.is_from_serde("omitzero")
                && field.is_plain()
                && tests_for_none(field) =>
            {
                None
            }
            Some(Override::Explicit(path)) => Some(quote!(#path(__value))),
            _ => None,
        };
        let Some(fallback) = self.nonzero_fallback(field) else {
            return custom;
        };
        // Absence restores the default, so only a value equal to it may be left out.
        let (ty, default) = (&field.ty, self.default_value(field));
        let default = quote!(let __default: #ty = #default;);
        if self.omits_zero(style, field) {
            let custom = custom.iter();
            return Some(quote!(#(#custom &&)* {
                #default
                <#ty as ::core::cmp::PartialEq>::eq(__value, &__default)
            }));
        }
        // Where only an option can ask for the test, it must not cost the type a bound.
        if !self.omits_empty(style, field) && self.default_bound(field, fallback).is_some() {
            return Some(quote!(false));
        }
        let adapter = self.adapter(field);
        Some(quote!({
            use __p::NoImpl as _;
            #default
            let __is_zero = <#adapter as __a::MarshalAs<#ty>>::is_zero_as;
            <__p::Probe<#ty>>::equals(__value, &__default) || __is_zero(__value) && __is_zero(&__default)
        }))
    }
}
