//! The impls of a type with `text`, `from`, `try_from` or `into`, which needs no table.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::Emitter;
use super::bounds::Bounds;
use crate::model::Direction;
use crate::syntax::ends;

impl Emitter<'_> {
    pub(super) fn by_conversion(&self, bounds: &Bounds) -> TokenStream {
        let header = self.impl_header(&self.public_trait(), bounds);
        let methods = match self.direction {
            Direction::Marshal => self.marshal_methods(),
            Direction::Unmarshal => self.unmarshal_methods(),
        };
        let registrable = self.registrable(bounds);
        quote! {
            #[automatically_derived]
            #header {
                #methods
                #registrable
            }
        }
    }

    /// `Self`, placed so that a conversion it lacks is reported at the attribute that asks for it.
    fn blamed_self(&self, keys: &[&str]) -> TokenStream {
        let written = self.container.keys.among(keys).next();
        let at = written.map_or_else(Span::call_site, |(_, at)| at);
        quote_spanned!(at=> Self)
    }

    fn marshal_methods(&self) -> TokenStream {
        let (container, krate) = (self.container, &self.container.krate);
        let this = self.blamed_self(&["text", "into"]);
        let write = match container.proxy(self.direction) {
            None => quote!(__p::marshal_text::<#this>(self, __enc)),
            Some(proxy) => quote! {
                let __copy = <#this as ::core::clone::Clone>::clone(self);
                __enc.marshal::<#proxy>(&<#this as ::core::convert::Into<#proxy>>::into(__copy))
            },
        };
        let is_zero = container.attrs.is_zero.iter();
        quote! {
            fn marshal_json(&self, __enc: &mut #krate::Encoder<'_>) -> #krate::Result<()> {
                #write
            }
            #(fn is_json_zero(&self) -> ::core::primitive::bool { #is_zero(self) })*
        }
    }

    fn unmarshal_methods(&self) -> TokenStream {
        let (container, krate, de) = (self.container, &self.container.krate, &self.de);
        let this = self.blamed_self(&["text", "from", "try_from"]);
        let read = match container.proxy(self.direction) {
            None => {
                let decoder = quote!(__dec);
                let call = quote_spanned!(ends(&this).0=> __p::unmarshal_text::<Self>(#decoder));
                quote!(#call?)
            }
            Some(proxy) if container.attrs.from.is_some() => quote! {
                <#this as ::core::convert::From<#proxy>>::from(__p::unmarshal_present::<#proxy>(__dec)?)
            },
            Some(proxy) => quote! {
                <#this as ::core::convert::TryFrom<#proxy>>::try_from(
                    __p::unmarshal_present::<#proxy>(__dec)?,
                )
                .map_err(#krate::Error::custom)?
            },
        };
        let validate = self.validation(&quote!(&__value)).into_iter();
        quote! {
            fn unmarshal_json(__dec: &mut #krate::Decoder<#de>) -> #krate::Result<Self> {
                let __value = #read;
                #(#validate?;)*
                ::core::result::Result::Ok(__value)
            }
        }
    }
}
