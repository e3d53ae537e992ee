//! The impls of a type with `text`, `from`, `try_from`, `into` or `repr`, which needs no table.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Type;

use super::Emitter;
use super::adapter::plain;
use super::bounds::Bounds;
use crate::model::Direction;
use crate::syntax::{ends, mentions_lifetime};

impl Emitter<'_> {
    pub(super) fn by_conversion(&self, bounds: &Bounds) -> TokenStream {
        let header = self.impl_header(&self.public_trait(), bounds);
        let converts = self.container.converts(self.direction);
        let mut methods = match (self.direction, converts) {
            (Direction::Marshal, true) => self.marshal_methods(),
            (Direction::Unmarshal, true) => self.unmarshal_methods(),
            (Direction::Marshal, false) => self.repr_marshal_methods(),
            (Direction::Unmarshal, false) => self.repr_unmarshal_methods(),
        };
        if self.reads() {
            methods.extend(self.read_facts(&quote!(__p::ReadFacts::usual::<__p::Own>())));
        }
        let items = match converts {
            true => self.container.is_like_serde().then(|| {
                quote!(
                    use __p::NoImpl as _;
                )
            }),
            false => Some(self.discriminants()),
        };
        let registrable = self.registrable(bounds);
        quote! {
            #items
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

    /// `<Proxy, Adapter>`, for the call that reads or writes the proxy.
    fn proxy_arguments(&self, proxy: &Type) -> TokenStream {
        let adapter = self.proxy_adapter(proxy);
        quote!(<#proxy, #adapter>)
    }

    pub(super) fn proxy_adapter(&self, proxy: &Type) -> TokenStream {
        match self.container.is_like_serde() {
            true => self.serde_route(proxy, !mentions_lifetime(proxy, "static"), false),
            false => plain(&quote!(#proxy)),
        }
    }

    fn marshal_methods(&self) -> TokenStream {
        let (container, krate) = (self.container, &self.container.krate);
        let this = self.blamed_self(&["text", "into"]);
        let write = match container.proxy(self.direction) {
            None => quote!(__p::marshal_text::<#this>(self, __enc)),
            Some(proxy) => {
                let (arguments, modes) = (self.proxy_arguments(proxy), self.modes());
                quote! {
                    let __copy = <#this as ::core::clone::Clone>::clone(self);
                    let __proxy = <#this as ::core::convert::Into<#proxy>>::into(__copy);
                    __p::marshal_as::#arguments(&__proxy, __enc, #modes)
                }
            }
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
        let validate = self.validation(&quote!(&__value)).into_iter();
        let accept = quote!(#(#validate?;)* ::core::result::Result::Ok(__value));
        let signature =
            quote!(fn unmarshal_json(__dec: &mut #krate::Decoder<#de>) -> #krate::Result<Self>);
        let Some(proxy) = container.proxy(self.direction) else {
            let decoder = quote!(__dec);
            let call = quote_spanned!(ends(&this).0=> __p::unmarshal_text::<Self>(#decoder));
            return quote!(#signature { let __value = #call?; #accept });
        };
        let convert = |read: TokenStream| match container.attrs.from {
            Some(_) => {
                quote!(let __value = <#this as ::core::convert::From<#proxy>>::from(#read); #accept)
            }
            None => quote! {
                let __value = <#this as ::core::convert::TryFrom<#proxy>>::try_from(#read)
                    .map_err(#krate::Error::custom)?;
                #accept
            },
        };
        let (adapter, modes) = (self.proxy_adapter(proxy), self.modes());
        let read = convert(quote!(__p::unmarshal_as::<#proxy, #adapter>(__dec, #modes)?));
        // Only a proxy that the value is also written as is known to hold all of it.
        let written = container.proxy(Direction::Marshal);
        let is_written =
            written.is_some_and(|it| quote!(#it).to_string() == quote!(#proxy).to_string());
        let merge = is_written.then(|| {
            let convert = convert(quote!(__proxy));
            quote! {
                fn merge_json(&mut self, __dec: &mut #krate::Decoder<#de>) -> #krate::Result<()> {
                    __p::merge_by_proxy::<Self, #proxy, #adapter>(
                        self,
                        __dec,
                        #modes,
                        #krate::__copier!(Self, #proxy),
                        |__proxy| { #convert },
                    )
                }
            }
        });
        quote!(#signature { #read } #merge)
    }
}
