//! One row of a table.

use darling::util::Override;
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

use super::Emitter;
use super::functions::tests_for_none;
use super::index::name_arguments;
use super::route::Route;
use super::table::{Flags, name_only};
use crate::attr::DefaultValue;
use crate::model::{Direction, Fallback, Field, Role, Style};
use crate::syntax::{Family, Named, ends, is_named};

impl Field<'_> {
    /// Whether the type is spelled as one that the drivers handle without a call. The compiler
    /// decides if it really is.
    pub(super) fn may_be_scalar(&self) -> bool {
        const NAMES: &[&str] = &["String", "bool", "u32", "u64", "i32", "i64", "f64"];
        self.is_plain()
            && !self.keys.has_any(&["reject_null", "loose"])
            && NAMES.iter().any(|name| is_named(&self.source.ty, name))
    }
}

impl Emitter<'_> {
    pub(super) fn row(&self, style: Style, field: &Field<'_>, offset: &TokenStream) -> TokenStream {
        let ty = &field.ty;
        if field.role == Role::Skip {
            let (name, maker) = (name_arguments(&field.name.text), self.maker(field));
            return quote!(__p::Field::skipped::<#ty>(#name, #offset, #maker));
        }
        let flags = self.flags(style, field);
        let name = name_arguments(&field.name.text);
        // The engine's own loops do not check constraints.
        let needs_call = self.reads() && field.is_constrained();
        let scalar =
            (field.may_be_scalar() && !needs_call).then(|| quote!(| __p::Probe::<#ty>::SCALAR));
        match (self.direction, field.passes(self.direction)) {
            (Direction::Marshal, false) => name_only(&field.name, &flags),
            (Direction::Marshal, true) => {
                let constructor = match self.route(field) {
                    Some(Route { maker, bridge }) => quote!(#maker.write::<#ty, #bridge>),
                    None => {
                        let adapter = self.adapter(field);
                        quote!(__p::Field::write::<#ty, #adapter>)
                    }
                };
                let mut row = quote!(#constructor(#name, #offset, #flags #scalar));
                if let Some(test) = self.zero_test(style, field) {
                    row.extend(quote!(.zero_if::<#ty>(|__value| #test)));
                }
                row
            }
            (Direction::Unmarshal, false) => {
                let maker = self.maker(field);
                quote!(__p::Field::unread::<#ty>(#name, #offset, #flags, #maker))
            }
            (Direction::Unmarshal, true) => {
                let de = &self.de;
                let constructor = match self.route(field) {
                    Some(Route { maker, bridge }) => quote!(#maker.read::<#de, #ty, #bridge>),
                    None => {
                        let adapter = self.constrained(field, self.adapter(field));
                        quote!(__p::Field::read::<#de, #ty, #adapter>)
                    }
                };
                let mut row = quote!(#constructor(#name, #offset, #flags #scalar));
                if self.container.fallback(field).is_some() {
                    let maker = self.maker(field);
                    row.extend(quote!(.default(#maker)));
                }
                row
            }
        }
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
            .with("DEFAULTED", self.container.fallback(field).is_some());
        if style != Style::Named {
            // Only serde's `skip_serializing_if` can leave an element out.
            return flags.with("OMIT_ZERO", style == Style::Tuple && own.omitzero.is_some());
        }

        flags
            .with("RENAMED", own.rename.is_some())
            .with_case(own.case.or(all.case))
            .with("OMIT_ZERO", self.omits_zero(style, field))
            .with("OMIT_EMPTY", self.omits_empty(style, field))
            .with(
                "TESTED_AT_ONCE",
                self.is_sparse && self.plain_zero_test(field).is_some(),
            )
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

    /// The value of a field that the input does not supply.
    pub(super) fn default_value(&self, field: &Field<'_>) -> TokenStream {
        let (ty, member) = (&field.ty, &field.member);
        match self.container.fallback(field) {
            Some(Fallback::Own(DefaultValue::Expr(value))) => quote!(#value),
            None | Some(Fallback::Own(DefaultValue::Trait)) => {
                quote!(<#ty as ::core::default::Default>::default())
            }
            Some(Fallback::Container(DefaultValue::Trait)) => {
                let written = self.container.keys.span("default");
                let own_type = quote_spanned!(written.unwrap_or(ends(ty).0)=> Self);
                quote!(<#own_type as ::core::default::Default>::default().#member)
            }
            Some(Fallback::Container(DefaultValue::Expr(value))) => {
                quote!(::core::convert::identity::<Self>(#value).#member)
            }
        }
    }

    fn maker(&self, field: &Field<'_>) -> TokenStream {
        let ty = &field.ty;
        if self.container.fallback(field).is_some() {
            let value = self.default_value(field);
            return quote!(&__p::Maker::new::<#ty>(|| #value));
        }
        let blank = Ident::new("blank", ends(ty).0);
        quote!(&__p::Maker::optional::<#ty>(|| {
            use __p::{ByDefault as _, ByNeither as _, ByZero as _};
            (&&&__p::Blank::<#ty>::NEW).#blank()
        }))
    }

    /// Whether `__value` counts as zero, for a field whose type cannot say.
    pub(super) fn zero_test(&self, style: Style, field: &Field<'_>) -> Option<TokenStream> {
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
            use __p::{ByEq as _, NeverEq as _};
            #default
            let __is_zero = <#adapter as __a::MarshalAs<#ty>>::is_zero_as;
            (&__p::Compare(__value)).equals(&__default) || __is_zero(__value) && __is_zero(&__default)
        }))
    }

    /// The function that alone decides whether a named field is left out, if there is one.
    pub(super) fn plain_zero_test(&self, field: &Field<'_>) -> Option<TokenStream> {
        let is_plain = !self.reads()
            && field.passes(Direction::Marshal)
            && field.is_plain()
            && field.attrs.required.is_none()
            && self.omits_zero(Style::Named, field)
            && !self.omits_empty(Style::Named, field)
            && self.zero_test(Style::Named, field).is_none();
        match &field.attrs.omitzero {
            _ if !is_plain => None,
            Some(Override::Explicit(is_none)) => Some(quote!(#is_none)),
            _ => {
                let (adapter, ty) = (self.adapter(field), &field.ty);
                Some(quote!(<#adapter as __a::MarshalAs<#ty>>::is_zero_as))
            }
        }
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
