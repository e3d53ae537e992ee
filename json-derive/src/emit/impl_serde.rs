//! `impl_serde`: serde's trait for this direction, by way of `AsSerde`.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::model::{Container, Direction};

/// Empty unless the type asks for it.
pub fn serde_impl(container: &Container<'_>) -> TokenStream {
    if container.attrs.impl_serde.is_none() || !cfg!(feature = "serde") {
        return TokenStream::new();
    }
    let emitter = Emitter::new(container);
    let (krate, de) = (&container.krate, &emitter.de);
    let (params, own_type) = (emitter.params(), &emitter.own_type);
    emitter.enclose(&match container.direction {
        Direction::Marshal => {
            let clause = emitter.where_clause(&[quote!(Self: #krate::JsonMarshal)]);
            quote! {
                #[automatically_derived]
                impl<#params> __p::Serialize for #own_type #clause {
                    fn serialize<__S: __p::Serializer>(&self, __to: __S) -> #krate::Result<__S::Ok, __S::Error> {
                        __p::Serialize::serialize(&#krate::AsSerde(self), __to)
                    }
                }
            }
        }
        Direction::Unmarshal => {
            let clause = emitter.where_clause(&[quote!(Self: #krate::JsonUnmarshalOwned)]);
            quote! {
                #[automatically_derived]
                impl<#de, #params> __p::Deserialize<#de> for #own_type #clause {
                    fn deserialize<__D: __p::Deserializer<#de>>(__from: __D) -> #krate::Result<Self, __D::Error> {
                        <#krate::AsSerde<Self> as __p::Deserialize<#de>>::deserialize(__from).map(|__read| __read.0)
                    }
                }
            }
        }
    })
}
