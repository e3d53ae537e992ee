//! Makes an adapter type of each function that an attribute names.

use darling::util::Override;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{ExprPath, Type};

use super::Emitter;
use super::bounds::Bounds;
use super::probe::{ask, choose};
use super::structs::bindings;
use crate::model::{Direction, Field, Function, Role, Variant};
use crate::syntax::{Family, Named, generated_at, inside_option, replace_self};

fn field_marker(field: &Field<'_>) -> Ident {
    format_ident!("__Function{}", field.number)
}

fn variant_marker(position: usize) -> Ident {
    format_ident!("__VariantFunction{position}")
}

fn test_marker(field: &Field<'_>) -> Ident {
    format_ident!("__Unless{}", field.number)
}

/// The adapter for the field's function.
pub fn function_adapter(field: &Field<'_>, function: Function<'_>) -> TokenStream {
    let marker = field_marker(field);
    match function {
        Function::Native(_) => quote!(#marker<Self>),
        Function::Serde(_) => quote!(__p::SerdeFunction<#marker<Self>>),
    }
}

/// The adapter that takes the whole enum, for the function of the variant at `position`.
pub fn variant_adapter(position: usize) -> TokenStream {
    let marker = variant_marker(position);
    quote!(__p::SerdeFunction<#marker<Self>>)
}

/// serde's `skip_serializing_if` on a flattened field, unless it only says what is so anyway.
fn embed_test<'f>(field: &'f Field<'_>) -> Option<&'f ExprPath> {
    let (Role::Embed, Some(Override::Explicit(test))) = (field.role, &field.attrs.omitzero) else {
        return None;
    };
    let is_map = Named::of(&field.source.ty).is_some_and(|ty| ty.family() == Some(Family::Map));
    let is_idle =
        field.is_plain() && (tests_for_none(field) || is_map && ends_in(test, "is_empty"));
    (!is_idle).then_some(test)
}

/// The adapter of an embed that has such a test.
pub fn tested_embed_adapter(field: &Field<'_>) -> Option<TokenStream> {
    let marker = test_marker(field);
    embed_test(field).map(|_| quote!(#marker<Self>))
}

/// Whether the field is an `Option` that `Option::is_none` leaves out, as `omitzero` alone would.
pub fn tests_for_none(field: &Field<'_>) -> bool {
    let Some(Override::Explicit(test)) = &field.attrs.omitzero else {
        return false;
    };
    let owner = test.path.segments.iter().nth_back(1);
    inside_option(&field.source.ty).is_some()
        && ends_in(test, "is_none")
        && owner.is_some_and(|owner| owner.ident == "Option")
}

fn ends_in(function: &ExprPath, name: &str) -> bool {
    (function.path.segments.last()).is_some_and(|last| last.ident == name)
}

/// A call that is underlined as `function` is, if that has the wrong signature.
fn call(function: &ExprPath, arguments: &TokenStream) -> TokenStream {
    quote_spanned!(generated_at(function.span())=> #function(#arguments))
}

impl Emitter<'_> {
    /// The adapters' definitions.
    pub(super) fn function_items(&self, bounds: &Bounds) -> TokenStream {
        let mut items = TokenStream::new();
        let mut define = |marker: Ident, (implemented, methods): (TokenStream, TokenStream)| {
            let header = self.impl_header_for(&implemented, &quote!(#marker<Self>), bounds);
            let definition = quote! {
                struct #marker<T: ?::core::marker::Sized>(::core::marker::PhantomData<T>);
                #header { #methods }
            };
            items.extend(replace_self(definition, &self.own_type));
        };
        for field in self
            .container
            .fields()
            .filter(|field| field.passes(self.direction))
        {
            match field.function() {
                Some(Function::Native(path)) => {
                    define(field_marker(field), self.native(field, path))
                }
                Some(Function::Serde(path)) => {
                    let arguments = self
                        .direction
                        .pick(quote!(__value, __serde), quote!(__serde));
                    define(
                        field_marker(field),
                        self.bridged(&field.ty, &call(path, &arguments)),
                    );
                }
                None => {}
            }
            if let Some(test) = embed_test(field) {
                define(test_marker(field), self.tested_embed(field, test));
            }
        }
        for (position, variant) in self.container.variants().iter().enumerate() {
            if let (Some(path), false) = (&variant.attrs.serde_with, variant.is_skipped) {
                let body = self.variant_call(variant, path);
                define(variant_marker(position), self.bridged(&quote!(Self), &body));
            }
        }
        items
    }

    /// The trait and the methods for `marshal_with` or `unmarshal_with`.
    fn native(&self, field: &Field<'_>, path: &ExprPath) -> (TokenStream, TokenStream) {
        let (krate, de, ty) = (&self.container.krate, &self.de, &field.ty);
        if self.reads() {
            let call = call(path, &quote!(__dec));
            let methods = quote! {
                fn unmarshal_as(__dec: &mut #krate::Decoder<#de>) -> #krate::Result<#ty> { #call }
            };
            return (quote!(__a::UnmarshalAs<#de, #ty>), methods);
        }
        let (call, is_zero) = (
            call(path, &quote!(__value, __enc)),
            self.own_zero_test(field).into_iter(),
        );
        let methods = quote! {
            fn marshal_as(__value: &#ty, __enc: &mut #krate::Encoder<'_>) -> #krate::Result<()> { #call }
            #(fn is_zero_as(__value: &#ty) -> ::core::primitive::bool { #is_zero })*
        };
        (quote!(__a::MarshalAs<#ty>), methods)
    }

    /// `omitzero` leaves out only what reading gives back: `None`, or the zero of the type's own impl.
    fn own_zero_test(&self, field: &Field<'_>) -> Option<TokenStream> {
        let ty = &field.source.ty;
        if inside_option(ty).is_some() {
            return Some(quote!(::core::option::Option::is_none(__value)));
        }
        if field
            .keys
            .has_any(&["unmarshal_with", "with", "serde", "foreign"])
        {
            return None;
        }
        let has_impl = ask(&self.subject(ty)?, "MARSHALS");
        let adapter = choose(&has_impl, &quote!(__a::Plain), &quote!(__a::Unregistered));
        Some(quote!(<#adapter as __a::MarshalAs<#ty>>::is_zero_as(__value)))
    }

    /// The trait and the method for one of serde's functions. `body` has `__serde`, and `__value` to write.
    fn bridged(&self, ty: &TokenStream, body: &TokenStream) -> (TokenStream, TokenStream) {
        let de = &self.de;
        match self.direction {
            Direction::Marshal => (
                quote!(__p::SerializeWith<#ty>),
                quote! {
                    fn serialize<__S: __p::Serializer>(__value: &#ty, __serde: __S)
                        -> ::core::result::Result<__S::Ok, __S::Error> { #body }
                },
            ),
            Direction::Unmarshal => (
                quote!(__p::DeserializeWith<#de, #ty>),
                quote! {
                    fn deserialize<__D: __p::Deserializer<#de>>(__serde: __D)
                        -> ::core::result::Result<#ty, __D::Error> { #body }
                },
            ),
        }
    }

    /// serde gives a variant's function each field, and takes back a tuple of them.
    fn variant_call(&self, variant: &Variant<'_>, path: &ExprPath) -> TokenStream {
        let (own, name) = (&self.container.input.ident, &variant.source.ident);
        let (fields, bindings) = (&variant.body.fields, bindings(&variant.body));
        let members = fields.iter().map(|field| &field.member);
        let value = quote!(#own::#name { #(#members: #bindings),* });
        if self.reads() {
            let (call, types) = (
                call(path, &quote!(__serde)),
                fields.iter().map(|field| &field.ty),
            );
            return quote!(::core::result::Result::map(#call, |(#(#bindings,)*): (#(#types,)*)| #value));
        }
        let call = call(path, &quote!(#(#bindings,)* __serde));
        quote!(match __value { #value => #call, _ => ::core::unreachable!() })
    }

    fn tested_embed(&self, field: &Field<'_>, test: &ExprPath) -> (TokenStream, TokenStream) {
        let (krate, ty) = (&self.container.krate, &field.ty);
        let (test, adapter, modes) = (
            call(test, &quote!(__value)),
            self.adapter(field),
            self.modes(),
        );
        let methods = quote! {
            fn marshal_as(__value: &#ty, __enc: &mut #krate::Encoder<'_>) -> #krate::Result<()> {
                match #test {
                    true => __enc.marshal(&#krate::Map::<()>::new()),
                    false => __p::marshal_as::<#ty, #adapter>(__value, __enc, #modes),
                }
            }
        };
        (quote!(__a::MarshalAs<#ty>), methods)
    }

    /// A `with` that is spelled like a function or a module may still be a type. It is imported
    /// under this name, which otherwise means a type whose error says what to write.
    pub(super) fn doubtful_adapter<'f>(&self, field: &'f Field<'_>) -> Option<(&'f Type, Ident)> {
        let adapter = &*field.attrs.with.as_ref()?.0;
        let named = Named::of(adapter).filter(Named::is_spelled_as_function)?;
        let at = named.path.span();
        let name = format_ident!(
            "not_an_adapter_so_write_marshal_with_{}",
            field.number,
            span = at
        );
        (!self.container.is_generic(adapter)).then_some((adapter, name))
    }

    /// Puts `items` where those names are in scope.
    pub(super) fn with_doubtful_adapters(&self, items: TokenStream) -> TokenStream {
        let fields = self
            .container
            .fields()
            .filter(|field| field.passes(self.direction));
        let (paths, names): (Vec<_>, Vec<_>) = fields
            .filter_map(|field| self.doubtful_adapter(field))
            .unzip();
        if paths.is_empty() {
            return items;
        }
        let unused = names
            .iter()
            .map(|name| Ident::new(&name.to_string(), generated_at(name.span())));
        let used = unused.clone();
        quote! {
            #(use __p::NotAnAdapter as #unused;)*
            { #(use #paths as #used;)* #items }
        }
    }
}
