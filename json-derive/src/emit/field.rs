//! One row of a table.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::Emitter;
use super::index::name_arguments;
use super::route::Route;
use super::table::Flags;
use crate::attr::DefaultValue;
use crate::model::{Fallback, Field, Role, Style};
use crate::syntax::{Family, Named, ends};

impl Emitter<'_> {
    pub(super) fn row(&self, style: Style, field: &Field<'_>, offset: &TokenStream) -> TokenStream {
        let ty = &field.ty;
        if field.role == Role::Skip {
            let (name, maker) = (name_arguments(&field.name.text), self.maker(field));
            return quote!(__p::Field::skipped::<#ty>(#name, #offset, #maker));
        }
        let flags = self.flags(style, field);
        let name = name_arguments(&field.name.text);
        if !field.passes(self.direction) {
            let maker = self.maker(field);
            return quote!(__p::Field::unread::<#ty>(#name, #offset, #flags, #maker));
        }
        let de = &self.de;
        let constructor = match self.route(field) {
            Some(Route { maker, bridge }) => quote!(#maker.read::<#de, #ty, #bridge>),
            None => {
                let adapter = self.constrained(field, self.adapter(field));
                quote!(__p::Field::read::<#de, #ty, #adapter>)
            }
        };
        let mut row = quote!(#constructor(#name, #offset, #flags));
        if self.container.fallback(field).is_some() {
            let maker = self.maker(field);
            row.extend(quote!(.default(#maker)));
        }
        row
    }

    pub(super) fn flags(&self, style: Style, field: &Field<'_>) -> Flags {
        let (own, all) = (&field.attrs, &self.container.attrs);
        let flags = Flags::of_name(&field.name)
            .with("REQUIRED", own.required.is_some())
            .with("UNWRITTEN", self.reads() && own.skip_marshal.is_some())
            .with(
                "REJECTS_NULL",
                self.reads() && field.keys.has("reject_null"),
            )
            .with("DEFAULTED", self.container.fallback(field).is_some())
            .with("CHECKS_DEFAULT", self.reads() && self.checks_default(field));
        if style != Style::Named {
            // Only serde's `skip_serializing_if` can leave an element out.
            return flags.with("OMIT_ZERO", style == Style::Tuple && own.omitzero.is_some());
        }

        flags
            .with("RENAMED", own.rename.is_some())
            .with_case(own.case.or(all.case))
            .with("OMIT_ZERO", self.omits_zero(style, field))
            .with("OMIT_EMPTY", self.omits_empty(style, field))
            .with("ALL_REQUIRED", all.required.is_some())
    }

    /// `required` on a field beats the container's `omitzero`, `omitempty` and `default`.
    pub(super) fn omits_zero(&self, style: Style, field: &Field<'_>) -> bool {
        let inherited = self.container.attrs.omitzero.is_some() && style == Style::Named;
        field.attrs.omitzero.is_some() || inherited && field.attrs.required.is_none()
    }

    pub(super) fn omits_empty(&self, style: Style, field: &Field<'_>) -> bool {
        let inherited = self.container.attrs.omitempty.is_some() && style == Style::Named;
        field.attrs.omitempty.is_some() || inherited && field.attrs.required.is_none()
    }

    /// Only an expression on the field itself is exempt from its constraints.
    fn checks_default(&self, field: &Field<'_>) -> bool {
        !matches!(
            self.container.fallback(field),
            None | Some(Fallback::Own(DefaultValue::Expr(_)))
        )
    }

    /// The struct's `default`, if it has one that a field falls back on.
    pub(super) fn struct_default(&self) -> Option<TokenStream> {
        let mut fallbacks = self
            .container
            .fields()
            .filter_map(|field| self.container.fallback(field));
        fallbacks.find_map(|fallback| match fallback {
            Fallback::Own(_) => None,
            Fallback::Container(DefaultValue::Trait) => {
                let written = self.container.keys.span("default");
                let own_type = quote_spanned!(written.unwrap_or(Span::call_site())=> Self);
                Some(quote!(<#own_type as ::core::default::Default>::default()))
            }
            Fallback::Container(DefaultValue::Expr(value)) => {
                Some(quote!(::core::convert::identity::<Self>(#value)))
            }
        })
    }

    /// The value of a field that the input does not supply.
    pub(super) fn default_value(&self, field: &Field<'_>) -> TokenStream {
        let (ty, member) = (&field.ty, &field.member);
        match self.container.fallback(field) {
            Some(Fallback::Own(DefaultValue::Expr(value))) => quote!(#value),
            None | Some(Fallback::Own(DefaultValue::Trait)) => {
                quote!(<#ty as ::core::default::Default>::default())
            }
            Some(Fallback::Container(_)) => {
                let whole = self.struct_default();
                quote!(#whole.#member)
            }
        }
    }

    fn maker(&self, field: &Field<'_>) -> TokenStream {
        let ty = &field.ty;
        match self.container.fallback(field) {
            Some(Fallback::Container(_)) => return quote!(__p::Option::None),
            Some(Fallback::Own(_)) => {
                let value = self.default_value(field);
                return quote!(__p::Option::Some(&__p::Maker::new::<#ty, _>(|| __p::Option::Some(#value))));
            }
            None => {}
        }
        let blank = quote_spanned!(ends(ty).0=> <__p::Probe<#ty>>::blank());
        quote!(__p::Option::Some(&__p::Maker::new::<#ty, _>(|| {
            use __p::NoImpl as _;
            #blank
        })))
    }

    /// The field's default, unless that is plainly its type's zero.
    pub(super) fn nonzero_fallback<'f>(&'f self, field: &'f Field<'_>) -> Option<Fallback<'f>> {
        let is_builtin = |ty: Named<'_>| match ty.family() {
            Some(Family::Wrapper) => ty.name == "Option",
            Some(_) => true,
            None => ty.is_scalar() && ty.name != "char",
        };
        let has_own_zero = field.attrs.with.is_none()
            && !field
                .keys
                .has_any(&["serde", "serde_with", "unmarshal_with"]);
        self.container.fallback(field).filter(|fallback| {
            !(matches!(fallback, Fallback::Own(DefaultValue::Trait))
                && has_own_zero
                && Named::of(&field.source.ty).is_some_and(is_builtin))
        })
    }

    /// What a generic type needs in order to compute this default.
    pub(super) fn default_bound(
        &self,
        field: &Field<'_>,
        fallback: Fallback<'_>,
    ) -> Option<TokenStream> {
        let ty = &field.ty;
        match fallback {
            Fallback::Own(DefaultValue::Trait) if self.container.is_generic(ty) => {
                Some(quote!(#ty: ::core::default::Default))
            }
            Fallback::Container(DefaultValue::Trait) if self.container.has_type_params() => {
                Some(quote!(Self: ::core::default::Default))
            }
            _ => None,
        }
    }
}
