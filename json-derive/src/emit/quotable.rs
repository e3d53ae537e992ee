//! Lets `string` apply to a type that is written as the number it wraps.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

use super::Emitter;
use crate::model::{Direction, Role, Shape, Style};
use crate::syntax::{Named, unwrapped};

impl Emitter<'_> {
    pub(super) fn quotable(&self) -> Option<TokenStream> {
        let container = self.container;
        if container.converts(self.direction) {
            return self.quotable_like(container.proxy(self.direction)?);
        }
        if container.attrs.repr.is_some() {
            return Some(self.quotable_if(None));
        }
        let Shape::Struct(body) = &container.shape else {
            return None;
        };
        let field =
            (body.style == Style::Newtype).then(|| body.with_role(Role::Value).next())??;
        match &field.format {
            Some(format) if format.numeric => Some(self.quotable_if(None)),
            _ if field.is_plain() => self.quotable_like(&field.source.ty),
            _ => None,
        }
    }

    fn quotable_like(&self, inner: &Type) -> Option<TokenStream> {
        let leaf = unwrapped(inner);
        let may_be_number = Named::of(leaf).is_some_and(|leaf| {
            leaf.family().is_none() && !matches!(leaf.name.as_str(), "String" | "Cow" | "str")
        });
        (may_be_number && !self.container.is_recursive(leaf)).then(|| self.quotable_if(Some(inner)))
    }

    pub(super) fn quotable_if(&self, inner: Option<&Type>) -> TokenStream {
        let quotable = match self.direction {
            Direction::Marshal => quote!(__p::QuotableOut),
            Direction::Unmarshal => quote!(__p::QuotableIn),
        };
        // Without the binder, a bound that is false would be an error and not merely unmet.
        let condition = inner.map(|inner| quote!(for<'__any> #inner: #quotable));
        let clause = self.where_clause(condition.as_slice());
        let (params, own_type) = (self.params(), &self.own_type);
        quote! {
            #[automatically_derived]
            impl<#params> #quotable for #own_type #clause {}
        }
    }
}
