//! Lets functions be registered for the type, which takes a proof that it is `'static`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Ident, Type, TypeParamBound};

use super::Emitter;
use super::bounds::Bounds;
use crate::syntax::{Named, is_maybe_sized, replace_self, ungroup};

/// The longest tuple that `json-core` has impls for.
const WIDEST_TUPLE: usize = 12;

impl Emitter<'_> {
    /// Nothing, if the type has a lifetime or a parameter that cannot answer for itself.
    pub(super) fn registrable(&self, bounds: &Bounds) -> Option<TokenStream> {
        let (generics, krate) = (&self.container.input.generics, &self.container.krate);
        if generics.lifetimes().next().is_some() {
            return None;
        }
        let mut witnesses = Vec::new();
        for param in generics.type_params() {
            let declared = self.container.declared_bounds(&param.ident);
            if declared.iter().any(|bound| is_static_bound(bound))
                || bounds.statics.iter().any(|ty| self.holds(ty, &param.ident))
            {
                continue;
            }
            if declared.iter().any(|bound| is_maybe_sized(bound)) {
                return None;
            }
            let mut implementors = bounds.implementors.iter();
            let witness = implementors.find(|ty| self.holds(ty, &param.ident))?;
            witnesses.push(quote!(#witness));
        }
        if witnesses.is_empty() && self.reads() {
            return Some(quote!(#krate::__registrable_to_read!();));
        } else if witnesses.is_empty() {
            return Some(quote!(#krate::registrable!();));
        }
        let proof = self.ask(&nest(witnesses), &bounds.statics);
        Some(quote!(#krate::registrable!(|__visitor| #proof);))
    }

    /// Whether `ty: 'static` implies `param: 'static`.
    fn holds(&self, ty: &Type, param: &Ident) -> bool {
        match ungroup(ty) {
            Type::Path(path) if path.qself.is_none() && path.path.is_ident(param) => true,
            other => Named::of(other).is_some_and(|named| {
                !self.container.is_type_param(&named.path.segments[0].ident)
                    && named
                        .args
                        .iter()
                        .any(|argument| self.holds(argument, param))
            }),
        }
    }

    /// Asks `witness` whether it is `'static`. If so the parameters are, and so is `Self`.
    fn ask(&self, witness: &TokenStream, statics: &[Type]) -> TokenStream {
        let (params, own_type) = (self.params(), &self.own_type);
        let statics: Vec<_> = statics.iter().map(|ty| quote!(#ty: 'static)).collect();
        let (public_trait, clause) = (self.public_trait(), self.where_clause(&statics));
        let relay = replace_self(
            quote! {
                impl<#params __V: __p::IfStatic<#own_type>> __p::IfStatic<#witness>
                    for __Relay<__V, #own_type> #clause
            },
            own_type,
        );
        quote!({
            struct __Relay<V, T>(V, ::core::marker::PhantomData<T>);
            #relay {
                type Out = __V::Out;
                fn run(self) -> __V::Out where #witness: 'static {
                    __p::IfStatic::<#own_type>::run(self.0)
                }
            }
            <#witness as #public_trait>::__if_static(
                __Relay::<_, Self>(__visitor, ::core::marker::PhantomData),
            )
        })
    }
}

/// One type that is `'static` only if all of `types` are.
fn nest(mut types: Vec<TokenStream>) -> TokenStream {
    while types.len() > 1 {
        let groups = types.chunks(WIDEST_TUPLE);
        types = groups.map(|group| quote!((#(#group,)*))).collect();
    }
    types.remove(0)
}

pub(super) fn is_static_bound(bound: &TypeParamBound) -> bool {
    matches!(bound, TypeParamBound::Lifetime(lifetime) if lifetime.ident == "static")
}
