//! A field's `range`, `len`, `pattern` and `validate`: an impl that checks them, and the adapter that
//! calls it. The impl is on the derived type, so the attributes can name `Self` and its parameters.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::Emitter;
use super::bounds::Bounds;
use crate::attr::CONSTRAINT_KEYS;
use crate::model::Field;
use crate::syntax::{Family, Named, ends, generated_at};

impl Field<'_> {
    pub(super) fn is_constrained(&self) -> bool {
        self.keys.among(CONSTRAINT_KEYS).next().is_some()
    }

    /// Whether code that is not json-core's may make the value.
    fn is_converted(&self) -> bool {
        let is_custom_format = self.attrs.format.is_some() && self.format.is_none();
        let keys = ["with", "unmarshal_with", "serde", "foreign"];
        is_custom_format || self.attrs.string.is_some() || self.keys.among(&keys).next().is_some()
    }
}

impl Emitter<'_> {
    /// `adapter`, with the field's constraints around it if it has any.
    pub(super) fn constrained(&self, field: &Field<'_>, adapter: TokenStream) -> TokenStream {
        if !field.is_constrained() {
            return adapter;
        }
        let before = (self.container.fields()).take_while(|other| !std::ptr::eq(*other, field));
        let number = Literal::usize_unsuffixed(before.count());
        quote!(__p::constraint::Constrained<Self, #number, #adapter>)
    }

    pub(super) fn constraint_impls(&self, bounds: &Bounds) -> TokenStream {
        let fields = self.container.fields().enumerate();
        let fields = fields.filter(|(_, field)| self.reads() && field.is_constrained());
        let impls = fields.map(|(number, field)| {
            let (krate, de, ty) = (&self.container.krate, &self.de, &field.ty);
            let number = Literal::usize_unsuffixed(number);
            let header = self.impl_header(
                &quote!(__p::constraint::Constraints<#de, #number, #ty>),
                bounds,
            );
            let (checks, limit) = (self.checks(field), limit(field));
            let message = field.attrs.message.iter();
            quote! {
                #[automatically_derived]
                #header {
                    #(const MESSAGE: __p::Option<&'static ::core::primitive::str> = __p::Option::Some(#message);)*
                    #[inline]
                    fn check(__value: &#ty) -> #krate::Result<()> {
                        #(#checks?;)*
                        ::core::result::Result::Ok(())
                    }
                    #limit
                }
            }
        });
        impls.collect()
    }

    /// Each is a `Result<()>`. `validate` comes last, so it sees only what the others let through.
    pub(super) fn checks(&self, field: &Field<'_>) -> Vec<TokenStream> {
        let (attrs, mut checks) = (&field.attrs, Vec::new());
        // A type that does not suit is reported at the attribute.
        let place = |key| generated_at(field.keys.span(key).unwrap_or(ends(&field.ty).0));
        let value = |key| Ident::new("__value", place(key));
        for (key, bounds) in [("range", &attrs.range), ("len", &attrs.len)] {
            if let Some(bounds) = bounds.as_ref().filter(|bounds| !bounds.is_full()) {
                let (function, value, bounds) =
                    (Ident::new(key, place(key)), value(key), &bounds.0);
                checks
                    .push(quote_spanned!(place(key)=> __p::constraint::#function(#value, #bounds)));
            }
        }
        if let Some(pattern) = &attrs.pattern {
            let value = value("pattern");
            checks.push(quote!(({
                static __PATTERN: __p::constraint::Pattern = __p::constraint::Pattern::new(#pattern);
                __PATTERN.check(#value)
            })));
        }
        if let Some(function) = &attrs.validate {
            let value = value("validate");
            let is_wrapper =
                |ty: Named<'_>| ty.family() == Some(Family::Wrapper) || ty.name == "Spanned";
            // A plain call also suits a generic function, whose argument's type could not be sought.
            let krate = &self.container.krate;
            checks.push(match Named::of(&field.source.ty).is_some_and(is_wrapper) {
                true => quote_spanned!(place("validate")=> __p::constraint::validate(#function, #value)),
                false => quote!(::core::result::Result::<(), _>::map_err(#function(#value), #krate::Error::custom)),
            });
        }
        checks
    }
}

fn limit(field: &Field<'_>) -> Option<TokenStream> {
    let (bounds, ty, converts) = (
        &field.attrs.len.as_ref()?.0,
        &field.ty,
        field.is_converted(),
    );
    Some(quote! {
        const HAS_LEN: ::core::primitive::bool = true;

        #[inline]
        fn limit() -> __p::constraint::Limit {
            __p::constraint::Limit::new::<#ty>(#bounds, #converts)
        }
    })
}
