//! Chooses the adapter type that a field is read or written through.

use darling::util::Override;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{PathArguments, Type};

use super::Emitter;
use super::functions::function_adapter;
use super::probe::{ask, choose};
use super::registry::is_static_bound;
use crate::attr::Format;
use crate::model::{Field, Function, Role};
use crate::syntax::{
    Family, Named, Word, ends, inside_option, is_maybe_sized, is_named, is_opaque, is_unsized,
    mentions, mentions_lifetime, ungroup,
};

/// A type that holds others, and that `json-core` lets adapters reach through.
pub enum Holder<'a> {
    Named(Named<'a>),
    Array(&'a syn::TypeArray),
    Slice(&'a syn::TypeSlice),
    Reference(&'a syn::TypeReference),
    Tuple(&'a syn::TypeTuple),
}

impl<'a> Holder<'a> {
    fn of(ty: &'a Type) -> Option<Self> {
        match ungroup(ty) {
            Type::Array(array) => Some(Self::Array(array)),
            Type::Reference(reference) => Some(Self::Reference(reference)),
            Type::Slice(slice) => Some(Self::Slice(slice)),
            Type::Tuple(tuple) if !tuple.elems.is_empty() => Some(Self::Tuple(tuple)),
            other => Named::of(other)
                .filter(|named| named.family().is_some())
                .map(Self::Named),
        }
    }

    /// As [`of`](Self::of), but a pointer to what has no size or parts is itself a leaf.
    pub fn of_leaves(ty: &'a Type) -> Option<Self> {
        Self::of(ty).filter(|holder| !holder.parts().into_iter().any(is_opaque))
    }

    /// The types held, without any hasher.
    pub fn parts(&self) -> Vec<&'a Type> {
        match self {
            Self::Named(named) if named.family() == Some(Family::Map) => named.args[..2].to_vec(),
            Self::Named(named) => named.args[..1].to_vec(),
            Self::Array(array) => vec![&array.elem],
            Self::Reference(reference) => vec![&reference.elem],
            Self::Slice(slice) => vec![&slice.elem],
            Self::Tuple(tuple) => tuple.elems.iter().collect(),
        }
    }

    /// The adapter for this holder, given those for its parts.
    pub fn around(&self, parts: &[TokenStream]) -> TokenStream {
        match self {
            Self::Named(named) => {
                let mut path = named.path.clone();
                if let Some(last) = path.segments.last_mut() {
                    last.arguments = PathArguments::None;
                }
                quote!(#path<#(#parts),*>)
            }
            Self::Array(array) => {
                let len = &array.len;
                quote!([#(#parts)*; #len])
            }
            Self::Slice(_) => quote!(__p::Vec<#(#parts)*>),
            Self::Reference(_) => quote!(__p::Box<#(#parts)*>),
            Self::Tuple(_) => quote!((#(#parts,)*)),
        }
    }
}

/// `__a::name<argument>`, underlined as `place` is when it does not suit the field.
fn builtin(name: &str, argument: Option<TokenStream>, (first, last): (Span, Span)) -> TokenStream {
    let mut path = quote_spanned!(first=> __a::);
    match argument {
        None => Ident::new(name, last).to_tokens(&mut path),
        Some(argument) => {
            Ident::new(name, first).to_tokens(&mut path);
            path.extend(quote_spanned!(last=> <#argument>));
        }
    }
    path
}

pub fn plain(ty: &TokenStream) -> TokenStream {
    builtin("Plain", None, ends(ty))
}

impl Emitter<'_> {
    /// The adapter that the attributes choose, inside those that add the rules for `null` and absence.
    pub(super) fn adapter(&self, field: &Field<'_>) -> TokenStream {
        self.with_member_rules(field, self.chosen_adapter(field))
    }

    pub(super) fn with_member_rules(&self, field: &Field<'_>, chosen: TokenStream) -> TokenStream {
        let mut adapter = self.none_when_absent(field, chosen);
        if self.container.is_like_serde() {
            adapter = self.as_serde_member(field, adapter);
        }
        match self.modes_of(&field.keys) {
            Some(modes) => quote!(__a::WithModes<{ #modes }, #adapter>),
            None => adapter,
        }
    }

    /// An adapter for a whole `Option` need not know that its field may be absent.
    fn none_when_absent(&self, field: &Field<'_>, adapter: TokenStream) -> TokenStream {
        let ty = &field.source.ty;
        let is_shaped_alike = |with: &Type| inside_option(with).is_some() || is_double_option(ty);
        let needs_rule = match (field.function(), &field.attrs.with) {
            (Some(function), _) => matches!(function, Function::Native(_)) && !is_double_option(ty),
            (None, Some(with)) => !is_shaped_alike(&with.0),
            (None, None) => field.attrs.serde.is_some() && inside_option(ty).is_none(),
        };
        let may_be_absent = field.role == Role::Value
            && field.attrs.required.is_none()
            && self.container.fallback(field).is_none();
        if !(self.reads() && needs_rule && may_be_absent) {
            return adapter;
        }
        let optional = quote!(__a::Optional<#adapter>);
        let may_be_alias = Named::of(ty).is_some_and(|ty| !ty.is_scalar() && ty.family().is_none());
        match self.subject(ty) {
            _ if inside_option(ty).is_some() => optional,
            Some(subject) if may_be_alias => {
                choose(&ask(&subject, "IS_OPTION"), &optional, &adapter)
            }
            _ => adapter,
        }
    }

    fn chosen_adapter(&self, field: &Field<'_>) -> TokenStream {
        if field.is_plain() && self.container.is_like_serde() {
            return self.serde_field_route(field);
        } else if field.is_plain() {
            let owning = self
                .reads()
                .then(|| self.owning_static_cows(&field.source.ty));
            return owning.flatten().unwrap_or_else(|| plain(&field.ty));
        }
        let unquoted = self.unquoted_adapter(field);
        let (Some(string), Some(at)) = (&field.attrs.string, field.keys.span("string")) else {
            return unquoted.unwrap_or_else(|| plain(&field.ty));
        };
        match (string, unquoted) {
            (Override::Explicit(_), _) => builtin("LegacyString", None, (at, at)),
            (_, None) => builtin("Stringify", Some(plain(&field.ty)), (at, at)),
            (_, inner) => builtin("StringifyFormat", inner, (at, at)),
        }
    }

    /// A `Cow<'static, str>` cannot borrow from input that is not `'static`, so it is read as owned.
    /// Gives `None` for a type with no such part.
    fn owning_static_cows(&self, ty: &Type) -> Option<TokenStream> {
        let Some(holder) = Holder::of(ty) else {
            let holds_str =
                |cow: Named<'_>| cow.name == "Cow" && cow.args.iter().any(|ty| is_named(ty, "str"));
            return (Named::of(ty).is_some_and(holds_str) && mentions_lifetime(ty, "static"))
                .then(|| quote!(__a::Registered<__a::OwnedCow>));
        };
        let parts = holder.parts();
        let owning: Vec<_> = parts
            .iter()
            .map(|part| self.owning_static_cows(part))
            .collect();
        owning.iter().find(|part| part.is_some())?;
        let parts: Vec<_> = owning
            .into_iter()
            .map(|part| part.unwrap_or(quote!(__a::Plain)))
            .collect();
        Some(self.registered(holder.around(&parts), ty, ty))
    }

    fn unquoted_adapter(&self, field: &Field<'_>) -> Option<TokenStream> {
        let (attrs, ty) = (&field.attrs, &field.source.ty);
        if let Some(function) = field.function() {
            let adapter = self.registered(function_adapter(field, function), ty, ty);
            let is_patch = is_double_option(ty) && matches!(function, Function::Native(_));
            Some(if is_patch {
                quote!(__a::Patchable<#adapter>)
            } else {
                adapter
            })
        } else if let Some(format) = &attrs.format {
            let (marker, place) = match (format, &field.format) {
                (Format::Named(name), Some(resolved)) => {
                    (resolved.marker.clone(), (name.span(), name.span()))
                }
                (Format::Named(_), None) => return None,
                (Format::Custom(path), _) => (quote!(#path), ends(&quote!(#path))),
            };
            Some(builtin("Formatted", Some(marker), place))
        } else if let Some(adapter) = &attrs.with {
            let written = match self.doubtful_adapter(field) {
                Some((_, name)) => self.registered(quote!(#name), ty, &adapter.0),
                None => self.written_adapter(&adapter.0, ty),
            };
            Some(
                match is_double_option(ty) && !is_double_option(&adapter.0) {
                    true => builtin(
                        "Patchable",
                        Some(written),
                        ends(&adapter.0.to_token_stream()),
                    ),
                    false => written,
                },
            )
        } else if attrs.foreign.is_some() {
            let generic = self.generic_foreign_leaf(ty);
            Some(self.by_leaves(ty, &|leaf| match generic {
                Some(generic) if is_same(generic, leaf) => builtin(
                    "Registered",
                    Some(quote!(__a::Unregistered)),
                    ends(&quote!(#leaf)),
                ),
                _ => self.foreign_leaf(leaf),
            }))
        } else if attrs.serde.is_some() {
            let at = field.keys.span("serde")?;
            let adapter = builtin("ViaSerde", None, (at, at));
            Some(self.by_leaves(ty, &|leaf| self.registered(adapter.clone(), leaf, leaf)))
        } else {
            None
        }
    }

    /// Follows the user's adapter and the field's type together, so that a registered function
    /// is tried before each part of the adapter.
    fn written_adapter(&self, adapter: &Type, ty: &Type) -> TokenStream {
        let repeats_scalar = is_same(adapter, ty) && Named::of(ty).is_some_and(|ty| ty.is_scalar());
        if repeats_scalar || matches!(ungroup(adapter), Type::Infer(_)) {
            return plain(&quote!(#adapter));
        }
        let Some(holder) = Holder::of(adapter) else {
            let looks_up = ["Quoted", "Formatted"]
                .iter()
                .any(|name| is_named(adapter, name));
            return match is_named(adapter, "Plain") || looks_up && !self.is_static(ty) {
                true => quote!(#adapter),
                false => self.registered(quote!(#adapter), ty, adapter),
            };
        };
        let adapters = holder.parts();
        // Behind an alias the parts cannot be seen, but they are `'static` if the whole is.
        let types = Holder::of(ty).map(|holder| holder.parts());
        let types = types.filter(|types| types.len() == adapters.len());
        let types = types.unwrap_or_else(|| vec![ty; adapters.len()]);
        let parts = adapters.into_iter().zip(types);
        let parts: Vec<_> = parts.map(|(a, ty)| self.written_adapter(a, ty)).collect();
        self.registered(holder.around(&parts), ty, adapter)
    }

    /// Only a sized `'static` type can be looked up in a registry.
    pub(super) fn registered(&self, adapter: TokenStream, ty: &Type, blamed: &Type) -> TokenStream {
        let name = match self.is_static(ty) {
            _ if is_unsized(ty) => return adapter,
            true => "Registered",
            false if self.container.is_generic(ty) => "Unregistrable",
            false => return adapter,
        };
        builtin(name, Some(adapter), ends(&quote!(#blamed)))
    }

    /// Whether the declaration alone makes `ty` `'static`.
    fn is_static(&self, ty: &Type) -> bool {
        self.container.is_concrete(ty)
            || !mentions(ty, &|word| match word {
                Word::Lifetime(name) => name != "static",
                Word::Ident(name) if self.container.is_type_param(name) => {
                    let declared = self.container.declared_bounds(name);
                    !declared.iter().any(|bound| is_static_bound(bound))
                        || declared.iter().any(|bound| is_maybe_sized(bound))
                }
                Word::Ident(name) => name == "Self",
            })
    }

    /// The compiler cannot be asked whether a generic type has impls. It is taken to have them,
    /// unless it is the last part of a `foreign` field in which nothing else could be foreign.
    pub(super) fn generic_foreign_leaf<'t>(&self, ty: &'t Type) -> Option<&'t Type> {
        let container = self.container;
        let mut candidates = leaves(ty);
        candidates.retain(|leaf| {
            !Named::of(leaf).is_some_and(|leaf| {
                leaf.is_scalar() || self.is_declared_to_implement(&leaf.path.segments[0].ident)
            }) && !is_text(leaf)
        });
        let is_settled = candidates.iter().any(|leaf| container.is_concrete(leaf));
        let last = candidates
            .into_iter()
            .rfind(|leaf| container.is_generic(leaf));
        last.filter(|_| !is_settled && !container.is_recursive(ty))
    }

    fn foreign_leaf(&self, leaf: &Type) -> TokenStream {
        let tokens = quote!(#leaf);
        if !self.container.is_concrete(leaf) || is_own(self, leaf) {
            return plain(&tokens);
        }
        let has_impl = ask(&tokens, self.direction.pick("MARSHALS", "UNMARSHALS"));
        let default = choose(&has_impl, &quote!(__a::Own), &quote!(__a::Unregistered));
        builtin("Registered", Some(default), ends(&tokens))
    }

    /// An adapter in the shape of `ty`, with `leaf` chosen for everything that holds nothing.
    fn by_leaves(&self, ty: &Type, leaf: &dyn Fn(&Type) -> TokenStream) -> TokenStream {
        if is_text(ty) {
            return plain(&quote!(#ty));
        }
        let Some(holder) = Holder::of_leaves(ty) else {
            return leaf(ty);
        };
        let parts = holder.parts().into_iter();
        let parts: Vec<_> = parts.map(|part| self.by_leaves(part, leaf)).collect();
        self.registered(holder.around(&parts), ty, ty)
    }

    /// What the adapters of this direction need in scope.
    pub(super) fn adapter_items(&self) -> TokenStream {
        let mut items = TokenStream::new();
        let mut probes = self.container.is_like_serde();
        for field in self.container.fields() {
            if field.passes(self.direction) {
                items.extend(field.format.iter().map(|format| format.items.clone()));
                probes |= !field.is_plain() || field.role == Role::Embed;
            }
        }
        if self.container.is_like_serde() {
            items.extend(quote!(
                use __p::NoRoute as _;
            ));
        }
        if probes {
            items.extend(quote!(
                use __p::NoImpl as _;
            ));
        }
        items
    }
}

fn leaves(ty: &Type) -> Vec<&Type> {
    match Holder::of_leaves(ty) {
        Some(holder) => holder.parts().into_iter().flat_map(leaves).collect(),
        None => vec![ty],
    }
}

/// A pointer to a `str`.
fn is_text(ty: &Type) -> bool {
    Holder::of(ty).is_some_and(|holder| holder.parts().iter().any(|part| is_named(part, "str")))
}

fn is_same(left: &Type, right: &Type) -> bool {
    let spelling = |ty| ungroup(ty).to_token_stream().to_string();
    spelling(left) == spelling(right)
}

pub fn is_double_option(ty: &Type) -> bool {
    inside_option(ty).and_then(inside_option).is_some()
}

fn is_own(emitter: &Emitter<'_>, leaf: &Type) -> bool {
    Named::of(leaf).is_some_and(|leaf| {
        leaf.path.segments.len() == 1
            && emitter.container.is_recursive(&leaf.path.segments[0].ident)
    })
}
