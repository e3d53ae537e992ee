//! Infers the `where` clause of an impl.
//!
//! A parameter is bounded only if a field that is read or written holds one. The bound goes on
//! the parameter and not on the field's type, which would send the compiler round in circles on
//! recursive types.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Ident, Type, TypeParamBound, WherePredicate};

use super::Emitter;
use super::like_serde::borrows_for;
use crate::attr::{DefaultValue, Predicates};
use crate::model::{Direction, Fallback, Field, Role, Style};
use crate::syntax::{Named, is_named, mentions_lifetime, type_arguments, ungroup};

#[derive(Default)]
pub struct Bounds {
    pub predicates: Vec<TokenStream>,
    /// Types that are known to implement the derived trait under these predicates.
    pub implementors: Vec<Type>,
    /// Types that these predicates make `'static`.
    pub statics: Vec<Type>,
}

impl Bounds {
    pub fn require(&mut self, predicate: TokenStream) {
        let text = predicate.to_string();
        if !self
            .predicates
            .iter()
            .any(|known| known.to_string() == text)
        {
            self.predicates.push(predicate);
        }
    }
}

impl Emitter<'_> {
    pub(super) fn bounds(&self) -> Bounds {
        let mut bounds = Bounds::default();
        let container = self.container;
        if self.reads() {
            self.bound_input_lifetime(&mut bounds);
        }
        for param in container.input.generics.type_params() {
            let ident = &param.ident;
            if self.is_declared_to_implement(ident) {
                bounds.implementors.push(syn::parse_quote!(#ident));
            }
        }
        let written = container.attrs.bound.as_ref();
        self.bound_as_written(written, container.keys.is_from_serde("bound"), &mut bounds);
        if container.converts(self.direction) {
            if container.has_type_params() && written.is_none() {
                self.bound_conversion(&mut bounds);
            }
            return bounds;
        }
        for variant in container
            .variants()
            .iter()
            .filter(|variant| !variant.is_skipped)
        {
            let is_serdes = variant.keys.is_from_serde("bound");
            self.bound_as_written(variant.attrs.bound.as_ref(), is_serdes, &mut bounds);
        }
        for body in container.bodies() {
            for field in &body.fields {
                if field.keys.has("bound") {
                    let is_serdes = field.keys.is_from_serde("bound");
                    self.bound_as_written(field.attrs.bound.as_ref(), is_serdes, &mut bounds);
                }
                if container.has_type_params() {
                    let is_inferred = written.is_none() && field.attrs.bound.is_none();
                    self.bound_field(body.style, field, is_inferred, &mut bounds);
                }
            }
        }
        bounds
    }

    fn bound_as_written(&self, written: Option<&Predicates>, is_serdes: bool, bounds: &mut Bounds) {
        // One `bound` serves both derives, but only one of them has an input.
        let input = self.de.ident.to_string();
        let applies = |predicate: &_| self.reads() || !mentions_lifetime(predicate, &input);
        for predicate in written
            .iter()
            .flat_map(|written| &written.0)
            .filter(applies)
        {
            if is_serdes {
                self.bound_as_serde_does(predicate, bounds);
                continue;
            }
            if let WherePredicate::Type(predicate) = predicate
                && predicate
                    .bounds
                    .iter()
                    .any(|bound| self.is_own_trait(bound))
            {
                bounds.implementors.push(predicate.bounded_ty.clone());
            }
            bounds.require(quote!(#predicate));
        }
    }

    fn bound_field(&self, style: Style, field: &Field<'_>, is_inferred: bool, bounds: &mut Bounds) {
        let container = self.container;
        let is_overruled = [&container.keys, &field.keys]
            .iter()
            .any(|keys| keys.among(&["bound"]).next().is_some());
        // Bounds that were written for serde know nothing of what its way here needs.
        if container.is_like_serde()
            && field.is_plain()
            && field.passes(self.direction)
            && !is_overruled
        {
            self.bound_serde_route(&field.source.ty, bounds);
            if !is_inferred {
                self.bound_as_declared(&field.source.ty, bounds);
            }
        }
        if is_inferred {
            self.bound_value(field, bounds);
        }
        if is_inferred || container.is_like_serde() && !is_overruled {
            self.bound_default(style, field, bounds);
        }
    }

    /// The input must outlive whatever may borrow from it.
    fn bound_input_lifetime(&self, bounds: &mut Bounds) {
        let (container, de) = (self.container, &self.de);
        let whole = (container.variants().iter()).filter(|v| !v.is_skipped && !v.uses_fields());
        let fields = container
            .fields()
            .chain(whole.flat_map(|variant| &variant.body.fields));
        let read: Vec<(&Type, Option<&Field<'_>>)> = match container.converts(Direction::Unmarshal)
        {
            true => container
                .proxy(self.direction)
                .map(|proxy| (proxy, None))
                .into_iter()
                .collect(),
            false => (fields.filter(|field| field.passes(self.direction)))
                .map(|field| {
                    (
                        &field.source.ty,
                        Some(field).filter(|_| container.is_like_serde()),
                    )
                })
                .collect(),
        };
        for param in container.input.generics.lifetimes() {
            let lifetime = &param.lifetime;
            let name = lifetime.ident.to_string();
            let borrows = |&(ty, like_serde): &(&Type, Option<&Field<'_>>)| {
                mentions_lifetime(ty, &name)
                    && !is_marker(ty)
                    && like_serde.is_none_or(|field| borrows_for(field, &name))
            };
            if read.iter().any(borrows) {
                bounds.require(quote!(#de: #lifetime));
            }
        }
        if read.iter().any(|(ty, _)| is_static_reference(ty)) {
            bounds.require(quote!(#de: 'static));
        }
    }

    fn is_own_trait(&self, bound: &TypeParamBound) -> bool {
        let TypeParamBound::Trait(bound) = bound else {
            return false;
        };
        bound
            .path
            .segments
            .last()
            .is_some_and(|last| match self.direction {
                Direction::Marshal => last.ident == "JsonMarshal",
                Direction::Unmarshal => {
                    last.ident == "JsonUnmarshalOwned"
                        || last.ident == "JsonUnmarshal"
                            && (bound.lifetimes.is_some()
                                || mentions_lifetime(last, &self.de.ident.to_string()))
                }
            })
    }

    /// Repeating such a bound would make it ambiguous.
    pub(super) fn is_declared_to_implement(&self, param: &Ident) -> bool {
        let declared = self.container.declared_bounds(param);
        declared.into_iter().any(|bound| self.is_own_trait(bound))
    }

    fn bound_conversion(&self, bounds: &mut Bounds) {
        let Some(proxy) = self.container.proxy(self.direction) else {
            return bounds.require(match self.direction {
                Direction::Marshal => quote!(Self: ::core::fmt::Display),
                Direction::Unmarshal => {
                    quote!(Self: ::core::str::FromStr<Err: ::core::fmt::Display>)
                }
            });
        };
        self.bound_parts(proxy, bounds);
        if self.container.is_like_serde() {
            self.bound_serde_route(proxy, bounds);
        }
        // An elided lifetime, as in `from = "&str"`, cannot be written in a bound.
        if proxy.to_token_stream().to_string().contains('&') && !self.container.is_generic(proxy) {
            return;
        }
        bounds.require(match (self.direction, &self.container.attrs.from) {
            (Direction::Marshal, _) => {
                quote!(Self: ::core::clone::Clone + ::core::convert::Into<#proxy>)
            }
            (Direction::Unmarshal, Some(_)) => quote!(Self: ::core::convert::From<#proxy>),
            (Direction::Unmarshal, None) => {
                quote!(Self: ::core::convert::TryFrom<#proxy, Error: ::core::fmt::Display>)
            }
        });
    }

    fn bound_value(&self, field: &Field<'_>, bounds: &mut Bounds) {
        let (container, ty) = (self.container, &field.source.ty);
        // Nothing tells what a function needs, but for `bound`.
        if !field.passes(self.direction) || !container.is_generic(ty) || field.function().is_some()
        {
            return;
        }
        let is_foreign = field.attrs.foreign.is_some();
        let foreign_leaf = is_foreign.then(|| self.generic_foreign_leaf(ty)).flatten();
        if let Some(leaf) = foreign_leaf {
            bounds.require(quote!(#leaf: 'static));
            bounds.statics.push(leaf.clone());
        }
        if field.role == Role::Embed && self.bound_embed(field, bounds) {
            return;
        }
        if field.is_plain() || is_foreign && foreign_leaf.is_none() || container.is_recursive(ty) {
            self.bound_parts(ty, bounds);
        } else {
            bounds.require(self.adapts(&self.adapter(field), ty));
        }
    }

    /// The predicate that `adapter` suits `ty`.
    pub(super) fn adapts(&self, adapter: &TokenStream, ty: &Type) -> TokenStream {
        let de = &self.de;
        match self.direction {
            Direction::Marshal => quote!(#adapter: __a::MarshalAs<#ty>),
            Direction::Unmarshal => quote!(#adapter: __a::UnmarshalAs<#de, #ty>),
        }
    }

    fn bound_default(&self, style: Style, field: &Field<'_>, bounds: &mut Bounds) {
        let (ty, passes) = (&field.ty, field.passes(self.direction));
        let fallback = match self.direction {
            _ if field.role == Role::Embed => None,
            Direction::Unmarshal => {
                let implied = (!passes).then_some(Fallback::Own(&DefaultValue::Trait));
                self.container.fallback(field).or(implied)
            }
            Direction::Marshal => {
                let omits = self.omits_zero(style, field) || self.omits_empty(style, field);
                self.nonzero_fallback(field).filter(|_| passes && omits)
            }
        };
        let Some(fallback) = fallback else { return };
        if !self.reads() && self.omits_zero(style, field) && self.container.is_generic(ty) {
            bounds.require(quote!(#ty: ::core::cmp::PartialEq));
        }
        if let Some(bound) = self.default_bound(field, fallback) {
            bounds.require(bound);
        }
    }

    /// Bounds the parameters, and their associated types, that `ty` is made of.
    pub(super) fn bound_parts(&self, ty: &Type, bounds: &mut Bounds) {
        let container = self.container;
        if !container.is_generic(ty) || is_marker(ty) {
            return;
        }
        match ungroup(ty) {
            Type::Array(array) => self.bound_parts(&array.elem, bounds),
            Type::Slice(slice) => self.bound_parts(&slice.elem, bounds),
            Type::Reference(reference) if !self.reads() => {
                self.bound_parts(&reference.elem, bounds)
            }
            Type::Tuple(tuple) => tuple
                .elems
                .iter()
                .for_each(|ty| self.bound_parts(ty, bounds)),
            Type::Path(path) if path.qself.is_none() => {
                let first = &path.path.segments[0].ident;
                if path.path.leading_colon.is_some() || !container.is_type_param(first) {
                    self.bound_arguments(ty, bounds);
                } else if path.path.segments.len() > 1 || !self.is_declared_to_implement(first) {
                    self.bound_whole(ty, bounds);
                }
            }
            Type::Path(_) | Type::Reference(_) | Type::Macro(_) => self.bound_whole(ty, bounds),
            _ => {}
        }
    }

    fn bound_whole(&self, ty: &Type, bounds: &mut Bounds) {
        let public_trait = self.public_trait();
        bounds.require(quote!(#ty: #public_trait));
        bounds.implementors.push(ty.clone());
    }

    pub(super) fn bound_hasher(&self, collection: &Named<'_>, bounds: &mut Bounds) {
        let hasher =
            (collection.family()).and_then(|family| collection.args.get(family.held_count()));
        if let Some(hasher) = hasher.filter(|ty| self.container.is_generic(ty)) {
            let to_build = self
                .reads()
                .then(|| quote!(+ ::core::hash::BuildHasher + ::core::default::Default));
            bounds.require(quote!(#hasher: 'static #to_build));
            bounds.statics.push((*hasher).clone());
        }
    }

    fn bound_arguments(&self, ty: &Type, bounds: &mut Bounds) {
        let Some(named) = Named::of(ty) else { return };
        if named.name == "Cow" && !self.container.is_recursive(ty) {
            return self.bound_whole(ty, bounds);
        }
        let Some(family) = named.family() else {
            let segments = named.path.segments.iter();
            let arguments = segments.flat_map(|segment| type_arguments(&segment.arguments));
            return arguments.for_each(|argument| self.bound_parts(argument, bounds));
        };
        let held = &named.args[..family.held_count()];
        held.iter().for_each(|part| self.bound_parts(part, bounds));
        self.bound_hasher(&named, bounds);
        if !self.reads() {
            return;
        }
        let key = held[0];
        if self.container.is_generic(key) && !self.container.is_recursive(key) {
            if named.name.starts_with("BTree") || named.name == "BinaryHeap" {
                bounds.require(quote!(#key: ::core::cmp::Ord));
            } else if named.name.starts_with("Hash") || named.name.starts_with("Index") {
                bounds.require(quote!(#key: ::core::cmp::Eq + ::core::hash::Hash));
            }
        }
    }
}

fn is_static_reference(ty: &Type) -> bool {
    match ungroup(ty) {
        Type::Reference(reference) => reference
            .lifetime
            .as_ref()
            .is_some_and(|l| l.ident == "static"),
        other => Named::of(other).is_some_and(|named| {
            named.family().is_some() && named.args.into_iter().any(is_static_reference)
        }),
    }
}

fn is_marker(ty: &Type) -> bool {
    is_named(ty, "PhantomData")
}
