//! The description of one field in one direction.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Type;

use super::super::Emitter;
use super::super::adapter::{Holder, is_double_option};
use super::{Describer, docs};
use crate::attr::DefaultValue;
use crate::model::{Direction, Fallback, Field, Function, Role, Style};
use crate::syntax::{Named, inside_option, is_named};

impl<'a> Emitter<'a> {
    /// This direction's view of the field, unless its variant is skipped.
    fn counterpart(&self, field: &Field<'_>) -> Option<&'a Field<'a>> {
        self.container
            .fields()
            .find(|own| own.number == field.number)
    }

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
        self.with_member_rules(
            field,
            if is_patch {
                quote!(__a::Patchable<#adapter>)
            } else {
                adapter
            },
        )
    }
}

impl Describer<'_> {
    /// What `adapter` says of `ty`. Unless it `is_needed`, having nothing to say is no compile error.
    pub(super) fn described(
        self,
        adapter: &TokenStream,
        ty: &TokenStream,
        is_needed: bool,
    ) -> TokenStream {
        match is_needed {
            true => quote!(<#adapter as __s::SchemaAs<#ty>>::__describe(__direction)),
            false => quote!((&__s::Ask::<#adapter, #ty>::NEW).described(__direction)),
        }
    }

    /// A type that goes through a function or a conversion one way may never go the other way.
    fn is_needed(self, field: &Field<'_>) -> bool {
        let opposite = self.opposite;
        !opposite.container.converts(opposite.direction)
            && opposite
                .counterpart(field)
                .is_some_and(|other| other.function().is_none())
    }

    pub(super) fn field(self, style: Style, field: &Field<'_>) -> TokenStream {
        let (this, attrs, ty) = (self.this, &field.attrs, &field.ty);
        let (name, aliases, flags) = (&field.name.text, &attrs.alias, this.flags(style, field));
        let head = quote!(&[#name, #(#aliases),*], #flags);
        let mut tokens = match field.passes(this.direction) {
            true => {
                let schema =
                    self.described(&this.describing_adapter(field), ty, self.is_needed(field));
                quote!(__s::Field::new(#head, #schema))
            }
            false => return quote!(__s::Field::inert(#head)),
        };
        if field.role == Role::Embed {
            let prefix = attrs
                .prefix
                .as_ref()
                .map_or_else(String::new, syn::LitStr::value);
            // A test may leave all of its members out.
            let test = attrs.omitzero.as_ref().map(|_| quote!(.zero_test()));
            return quote!(#tokens.embed(#prefix) #test);
        }
        tokens.extend(docs(&field.source.attrs));
        if let Some(range) = attrs.range.as_ref().filter(|range| !range.is_full()) {
            let range = &range.0;
            tokens.extend(quote!(.range::<#ty, _>(#range)));
        }
        tokens.extend(
            attrs
                .len
                .iter()
                .map(|len| &len.0)
                .map(|len| quote!(.len(#len))),
        );
        tokens.extend(
            attrs
                .pattern
                .iter()
                .map(|pattern| quote!(.pattern(#pattern))),
        );
        tokens.extend(this.reads().then(|| self.default(field)).flatten());
        match this.direction {
            Direction::Marshal => {
                tokens.extend(this.zero_test(style, field).map(|_| quote!(.zero_test())))
            }
            // The bounds that a generic type's real impls need are not among those of this one.
            Direction::Unmarshal if this.container.is_generic(ty) => {}
            Direction::Unmarshal => {
                let (adapter, checks) = (this.nameable_adapter(field), this.checks(field));
                tokens.extend(
                    quote!(.absence((&__s::Ask::<#adapter, #ty>::NEW).absence(|__value| {
                        #(#checks?;)*
                        ::core::result::Result::Ok(())
                    }))),
                );
            }
        }
        tokens
    }

    /// The call that passes on how to write the field's default.
    fn default(self, field: &Field<'_>) -> Option<TokenStream> {
        let (this, container, ty) = (self.this, self.this.container, &field.ty);
        let is_generic = match container.fallback(field)? {
            Fallback::Own(DefaultValue::Trait) => container.is_generic(ty),
            Fallback::Own(DefaultValue::Expr(value)) => {
                container.is_generic(ty) || container.is_generic(value)
            }
            Fallback::Container(_) => container.has_type_params(),
        };
        let writer = self.opposite;
        let written = writer
            .counterpart(field)
            .filter(|_| !is_generic && field.function().is_none())?;
        let (adapter, value) = (writer.nameable_adapter(written), this.default_value(field));
        Some(quote!(.default(|__options, __modes| {
            (&__s::Ask::<#adapter, #ty>::NEW).written(|| #value, __options, __modes)
        })))
    }

    /// The calls that pass on the schemas of whatever may go through its serde impls.
    pub(super) fn serde_types(self) -> TokenStream {
        let container = self.this.container;
        let mut candidates = Vec::new();
        if let Some(proxy) = container.proxy(self.this.direction) {
            serde_candidates(proxy, container.is_like_serde(), &mut candidates);
        }
        for field in container
            .fields()
            .filter(|field| field.passes(self.this.direction))
        {
            let goes_by_serde = container.is_like_serde() || field.keys.has_any(&["serde", "with"]);
            serde_candidates(&field.source.ty, goes_by_serde, &mut candidates);
        }
        let mut seen = std::collections::BTreeSet::new();
        candidates.retain(|ty| seen.insert(ty.to_token_stream().to_string()));
        let answers = candidates.into_iter().filter_map(|ty| {
            match Named::of(ty).is_some_and(|ty| ty.is_scalar()) {
                true => (!container.is_like_serde()).then(|| quote!(__s::serde_scalar::<#ty>())),
                false => Some(quote!((&__s::Ask::<__a::Own, #ty>::NEW).serde_schema(__direction))),
            }
        });
        quote!(#(.serde_type(#answers))*)
    }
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
