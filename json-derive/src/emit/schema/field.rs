//! The description of one field in one direction.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{LitStr, Type};

use super::super::Emitter;
use super::super::adapter::{Holder, is_double_option};
use super::Describer;
use crate::attr::DefaultValue;
use crate::model::{Fallback, Field, Function, Role, Style};
use crate::syntax::{Named, inside_option, is_named};

impl Emitter<'_> {
    /// The field's adapter, or one with the same rules in place of a function's.
    fn nameable_adapter(&self, field: &Field<'_>) -> TokenStream {
        match field.function() {
            Some(_) => self.standing_in(field, quote!(__s::Function)),
            None => self.adapter(field),
        }
    }

    /// The adapter that gives the field's schema.
    pub(super) fn describing_adapter(&self, field: &Field<'_>) -> TokenStream {
        let Some(stand_in) = &field.attrs.schema_as else {
            return self.nameable_adapter(field);
        };
        let (stand_in, is_own) = (&*stand_in.0, field.is_plain());
        let described = match inside_option(&field.source.ty) {
            Some(_) if inside_option(stand_in).is_none() => {
                quote!(__s::Described<__p::Option<#stand_in>, #is_own>)
            }
            _ => quote!(__s::Described<#stand_in, #is_own>),
        };
        match is_own && inside_option(&field.source.ty).is_some() {
            true => self.standing_in(field, quote!(__a::Optional<#described>)),
            false => self.standing_in(field, described),
        }
    }

    fn standing_in(&self, field: &Field<'_>, adapter: TokenStream) -> TokenStream {
        let is_patch = is_double_option(&field.source.ty)
            && !matches!(field.function(), Some(Function::Serde(_)));
        match is_patch {
            true => self.with_member_rules(field, quote!(__a::Patchable<#adapter>)),
            false => self.with_member_rules(field, adapter),
        }
    }
}

impl<'a> Describer<'a> {
    /// What `adapter` says of `ty`. Unless it `is_needed`, having nothing to say is no compile error.
    pub(super) fn described(
        self,
        adapter: &TokenStream,
        ty: &TokenStream,
        is_needed: bool,
    ) -> TokenStream {
        match is_needed {
            true => quote!(<#adapter as __s::SchemaAs<#ty>>::__describe(__direction)),
            false => quote!(__s::Ask::<#adapter, #ty>::NEW.described(__direction)),
        }
    }

    /// The other direction's view of the field, unless that goes through a conversion.
    fn opposite_field(self, field: &Field<'_>) -> Option<&'a Field<'a>> {
        let container = self.opposite.container;
        let other = container.fields().find(|own| own.number == field.number);
        other.filter(|_| !container.converts(self.opposite.direction))
    }

    /// Whether the other direction passes the field's value.
    fn passes_opposite(self, field: &Field<'_>) -> bool {
        (self.opposite_field(field)).is_some_and(|other| other.passes(self.opposite.direction))
    }

    /// Whether the field is a member in one direction, and is skipped in the other.
    pub(super) fn is_one_way(self, style: Style, field: &Field<'_>) -> bool {
        style == Style::Named
            && field.attrs.embed.is_none()
            && self.opposite_field(field).is_some()
            && field.passes(self.this.direction) != self.passes_opposite(field)
    }

    pub(super) fn field(self, style: Style, field: &Field<'_>) -> TokenStream {
        let (this, number) = (self.this, field.number);
        let (name, aliases) = (&field.name.text, &field.attrs.alias);
        let flags = this.flags(style, field);
        let mut parts = vec![
            quote!(names: &[#name, #(#aliases),*]),
            quote!(flags: #flags),
        ];
        if self.is_one_way(style, field) {
            parts.push(quote!(one_way: __s::Some((__s::Schema::of::<Self>(), #number))));
        }
        match field.passes(this.direction) {
            true => parts.extend(self.value(style, field)),
            false => parts.extend((field.role == Role::Skip).then(|| quote!(is_unknown: true))),
        }
        quote!(__s::Rc::new(__s::Field { #(#parts,)* ..::core::default::Default::default() }))
    }

    /// What is said of a field whose value passes.
    fn value(self, style: Style, field: &Field<'_>) -> Vec<TokenStream> {
        let (this, attrs, ty) = (self.this, &field.attrs, &field.ty);
        // A type that goes through a function or a conversion one way may never go the other way.
        let is_needed = (self.opposite_field(field)).is_some_and(|it| it.function().is_none());
        let schema = self.described(&this.describing_adapter(field), ty, is_needed);
        let mut parts = vec![quote!(schema: __s::Some(#schema))];
        if this.reads() && !self.passes_opposite(field) {
            parts.push(quote!(is_unwritten: true));
        }
        if field.role == Role::Embed {
            let prefix = attrs.prefix.as_ref().map_or(String::new(), LitStr::value);
            parts.push(quote!(embed: __s::Some(#prefix)));
            // A test may leave all of its members out.
            let is_tested = attrs.omitzero.is_some() && !this.reads();
            parts.extend(is_tested.then(|| quote!(has_zero_test: true)));
            return parts;
        }
        let notes = self.notes(&field.source.attrs, attrs.schema.as_ref());
        let limits = limits(field);
        parts.extend([quote!(notes: #notes), quote!(limits: #limits)]);
        if !this.reads() {
            let is_tested = this.zero_test(style, field).is_some();
            parts.push(quote!(has_zero_test: #is_tested));
            return parts;
        }
        let checks = this.checks(field);
        let check = quote!(|__value: &#ty| {
            #(#checks?;)*
            ::core::result::Result::Ok(())
        });
        // The bounds that a generic type's real impls need are not among those of this one.
        if !this.container.is_generic(ty) {
            let adapter = this.nameable_adapter(field);
            parts.push(quote!(absence: __s::Ask::<#adapter, #ty>::NEW.absence(#check)));
        }
        if let Some(write) = self.default(field) {
            parts.push(quote!(default: __s::Some(#write)));
        }
        // Only an expression on the field itself is exempt from the constraints.
        let refusal = match this.container.fallback(field) {
            None | Some(Fallback::Own(DefaultValue::Expr(_))) => None,
            _ if checks.is_empty() => None,
            _ if self.can_make_default(field) => {
                let (krate, value) = (&this.container.krate, this.default_value(field));
                Some(
                    quote!(::core::convert::identity::<fn(&#ty) -> #krate::Result<()>>(#check)(&{ let __default: #ty = #value; __default }).is_err()),
                )
            }
            Some(Fallback::Own(_)) if inside_option(&field.source.ty).is_none() => {
                Some(quote!(!#limits.allow_zero()))
            }
            Some(_) => None,
        };
        parts.extend(refusal.map(|refusal| quote!(refuses_default: #refusal)));
        parts
    }

    /// Whether the field has a default that needs no bound on a type parameter.
    fn can_make_default(self, field: &Field<'_>) -> bool {
        let (container, ty) = (self.this.container, &field.ty);
        match container.fallback(field) {
            Some(Fallback::Container(_)) => !container.has_type_params(),
            Some(Fallback::Own(DefaultValue::Expr(value))) if container.is_generic(value) => false,
            Some(Fallback::Own(_)) => !container.is_generic(ty),
            None => false,
        }
    }

    /// A function that writes the field's default, if the field is ever written.
    fn default(self, field: &Field<'_>) -> Option<TokenStream> {
        let (writer, ty) = (self.opposite, &field.ty);
        let is_shown = self.can_make_default(field)
            && self.passes_opposite(field)
            && field.function().is_none();
        let adapter = writer.nameable_adapter(self.opposite_field(field).filter(|_| is_shown)?);
        let value = self.this.default_value(field);
        Some(quote!(|__options, __modes| {
            __s::Ask::<#adapter, #ty>::NEW.written(|| #value, __options, __modes)
        }))
    }

    /// The fields whose values pass in this direction.
    pub(super) fn passing_fields(self) -> impl Iterator<Item = &'a Field<'a>> {
        (self.this.container.fields()).filter(move |field| field.passes(self.this.direction))
    }

    /// The schemas of whatever may go through its serde impls.
    pub(super) fn serde_types(self) -> TokenStream {
        let container = self.this.container;
        let mut candidates = Vec::new();
        if let Some(proxy) = container.proxy(self.this.direction) {
            serde_candidates(proxy, container.is_like_serde(), &mut candidates);
        }
        for field in self.passing_fields() {
            let goes_by_serde = container.is_like_serde() || field.keys.has_any(&["serde", "with"]);
            serde_candidates(&field.source.ty, goes_by_serde, &mut candidates);
        }
        let mut seen = std::collections::BTreeSet::new();
        candidates.retain(|ty| seen.insert(ty.to_token_stream().to_string()));
        let answers = candidates.into_iter().filter_map(|ty| {
            match Named::of(ty).is_some_and(|ty| ty.is_scalar()) {
                true => (!container.is_like_serde()).then(|| quote!(__s::serde_scalar::<#ty>())),
                false => Some(quote!(__s::Ask::<__a::Own, #ty>::NEW.serde_schema(__direction))),
            }
        });
        quote!(__s::Vec::from([#(#answers),*]))
    }
}

fn limits(field: &Field<'_>) -> TokenStream {
    let (attrs, ty) = (&field.attrs, &field.ty);
    let range = attrs.range.iter().filter(|range| !range.is_full());
    let range = range.map(|range| &range.0);
    let len = attrs.len.iter().map(|len| &len.0);
    #[allow(unused_mut, reason = "only the feature `regex` allows a pattern")]
    let mut limits = quote!(__s::Limits::NONE #(.range::<#ty, _>(#range))* #(.len(#len))*);
    #[cfg(feature = "regex")]
    if let Some(source) = &attrs.pattern {
        let portable = super::shape::optional(super::pattern::portable(&source.value()));
        limits.extend(quote!(.pattern(#source, #portable)));
    }
    limits
}

fn serde_candidates<'t>(ty: &'t Type, goes_by_serde: bool, found: &mut Vec<&'t Type>) {
    found.extend(goes_by_serde.then_some(ty));
    match (Holder::of_leaves(ty), Named::of(ty)) {
        (Some(holder), _) => holder
            .parts()
            .into_iter()
            .for_each(|part| serde_candidates(part, goes_by_serde, found)),
        (None, Some(wrapper)) if is_named(ty, "Serde") => found.extend(wrapper.args),
        _ => {}
    }
}
