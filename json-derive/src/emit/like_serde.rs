//! The adapters and bounds of a `like_serde` type: this library's impls for each part of a field
//! that has them, and serde's for the rest.

use darling::util::Override;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{PathArguments, Type, TypeParamBound, WherePredicate};

use super::Emitter;
use super::adapter::{Holder, plain};
use super::bounds::Bounds;
use super::probe::{ask, choose};
use crate::model::{Direction, Field, Function, Role, Shape, Style};
use crate::syntax::{
    Family, Named, Word, ends, inside_option, is_named, mentions, mentions_lifetime, ungroup,
};

/// What the derive can tell of a type from its spelling.
pub(super) enum Part<'a> {
    /// A scalar or a parameter, which must have this library's impls.
    Native,
    /// A container whose name leaves no doubt.
    Holder(Holder<'a>),
    /// Named like a container, but it may be another crate's, or point to what has no size.
    LikelyHolder(Holder<'a>),
    Unknown,
}

impl Emitter<'_> {
    pub(super) fn classify<'t>(&self, ty: &'t Type) -> Part<'t> {
        let container = self.container;
        let is_rooted_in_param = match ungroup(ty) {
            Type::Path(path) if path.qself.is_some() => container.is_generic(ty),
            Type::Path(path) => container.is_type_param(&path.path.segments[0].ident),
            _ => false,
        };
        if is_rooted_in_param || Named::of(ty).is_some_and(|ty| ty.is_scalar()) {
            return Part::Native;
        }
        match Holder::of_leaves(ty) {
            Some(Holder::Reference(_)) if self.reads() => Part::Unknown,
            // serde asks nothing of the items of an empty array.
            Some(Holder::Array(array)) if array.len.to_token_stream().to_string() == "0" => {
                Part::Unknown
            }
            // A boxed slice is read as a whole, and not through its pointer.
            Some(Holder::Named(named)) if matches!(ungroup(named.args[0]), Type::Slice(_)) => {
                Part::Unknown
            }
            Some(Holder::Named(named)) if !has_only_type_arguments(&named) => Part::Unknown,
            Some(Holder::Named(named)) if named.family() == Some(Family::StringMap) => {
                Part::Unknown
            }
            Some(Holder::Named(named)) if matches!(&*named.name, "Option" | "Vec") => {
                Part::Holder(Holder::Named(named))
            }
            Some(holder @ (Holder::Named(_) | Holder::Reference(_))) => Part::LikelyHolder(holder),
            Some(holder) => Part::Holder(holder),
            None => Part::Unknown,
        }
    }

    /// The adapter of a field that names none.
    pub(super) fn serde_field_route(&self, field: &Field<'_>) -> TokenStream {
        if self.reads() && borrows_bytes(field) {
            return quote!(__p::SerdeFunction<__p::BorrowBytes>);
        }
        let may_be_absent = self.reads() && field.role == Role::Value;
        self.serde_route(&field.source.ty, borrows(field), may_be_absent)
    }

    /// Unless it `borrows`, the type owns its `Cow`s. If it `may_be_absent`, a serde impl has a
    /// say in that.
    pub(super) fn serde_route(&self, ty: &Type, borrows: bool, may_be_absent: bool) -> TokenStream {
        let by_parts = |holder: &Holder<'_>| {
            let parts = holder.parts().into_iter();
            let parts: Vec<_> = parts
                .map(|part| self.serde_route(part, borrows, false))
                .collect();
            self.registered(holder.around(&parts), ty, ty)
        };
        match self.classify(ty) {
            _ if self.is_all_native(ty) => plain(&ty.to_token_stream()),
            Part::Holder(holder) => by_parts(&holder),
            Part::LikelyHolder(holder) => match self.holds_test(&holder) {
                Some(test) => {
                    let whole = match self.stand_in(ty) {
                        Some(_) => self.whole_route(ty, borrows, false),
                        None => self.bridge(ty, false),
                    };
                    choose(&test, &by_parts(&holder), &whole)
                }
                None => by_parts(&holder),
            },
            Part::Native | Part::Unknown => self.whole_route(ty, borrows, may_be_absent),
        }
    }

    pub(super) fn is_all_native(&self, ty: &Type) -> bool {
        match self.classify(ty) {
            Part::Native => true,
            Part::Holder(holder) => holder
                .parts()
                .into_iter()
                .all(|part| self.is_all_native(part)),
            _ => false,
        }
    }

    /// Whether an adapter can reach through the holder, if the compiler can be asked.
    fn holds_test(&self, holder: &Holder<'_>) -> Option<TokenStream> {
        let parts = holder.parts();
        let adapts = matches!(holder, Holder::Named(_)).then(|| {
            let filled = |part| holder.around(&vec![part; parts.len()]);
            let (adapter, sample) = (filled(quote!(__a::Plain)), filled(quote!(())));
            ask(&quote!((#adapter, #sample)), "ADAPTS")
        });
        if matches!(holder, Holder::Named(named) if named.family() != Some(Family::Wrapper)) {
            return adapts;
        }
        let pointee = Some(parts[0]).filter(|part| !matches!(ungroup(part), Type::Slice(_)));
        let is_sized = pointee.and_then(|pointee| Some(ask(&self.subject(pointee)?, "IS_SIZED")));
        let tests = Vec::from_iter(adapts.into_iter().chain(is_sized));
        (!tests.is_empty()).then(|| quote!(#(#tests)&*))
    }

    /// The adapter that takes the serde impls of `ty`, underlined as `ty` is if there are none.
    pub(super) fn bridge(&self, ty: &Type, may_be_absent: bool) -> TokenStream {
        let (first, last) = ends(&ty.to_token_stream());
        let mut adapter = quote_spanned!(first=> __p::);
        adapter.extend(match (self.container.is_generic(ty), may_be_absent) {
            (true, _) => quote_spanned!(last=> SerdeUnless<false>),
            (false, true) => quote_spanned!(last=> SerdeMember),
            (false, false) => quote_spanned!(last=> ViaSerde),
        });
        adapter
    }

    fn whole_route(&self, ty: &Type, borrows: bool, may_be_absent: bool) -> TokenStream {
        let (tokens, is_generic) = (ty.to_token_stream(), self.container.is_generic(ty));
        let Some(subject) = self.stand_in(ty) else {
            return plain(&tokens);
        };
        let serde = self.bridge(ty, may_be_absent);
        let has_impl = ask(&subject, self.direction.pick("MARSHALS", "READS"));
        if !self.reads() || borrows {
            return choose(&has_impl, &plain(&tokens), &serde);
        }
        // Our impl for a `Cow<str>` ties the input's lifetime to its own.
        let is_cow = ask(&subject, "IS_COW");
        match mentions_cow(ty) && !is_generic {
            true => choose(&is_cow, &quote!(__a::OwnedCow), &serde),
            false => choose(&quote!(#has_impl & !#is_cow), &plain(&tokens), &serde),
        }
    }

    /// Gives `adapter` serde's rules for a member that is absent or `null`.
    pub(super) fn as_serde_member(&self, field: &Field<'_>, adapter: TokenStream) -> TokenStream {
        let may_be_nested_option = || {
            let family = Named::of(&field.source.ty).map(|ty| (ty.is_scalar(), ty.family()));
            matches!(family, None | Some((false, None | Some(Family::Wrapper))))
        };
        let applies = field.role == Role::Value
            && !self.container.omits_by_json(field)
            && (self.reads() || may_be_nested_option());
        match applies {
            true => quote!(__p::Member<#adapter>),
            false => adapter,
        }
    }

    /// serde lets a member be absent if its type is read as an `Option`, however that is wrapped.
    /// This gives the call that says so in the type's facts, and any method that goes with it.
    pub(super) fn optional_in_serde(&self) -> Option<(TokenStream, TokenStream)> {
        let (container, krate, de) = (self.container, &self.container.krate, &self.de);
        if !container.is_like_serde() {
            return None;
        }
        let optional_as = |ty: &TokenStream, adapter| quote!(.as_optional_as(<#adapter as __p::UnmarshalAs<#de, #ty>>::__READ_FACTS));
        if container.converts(self.direction) {
            inside_option(container.proxy(self.direction)?)?;
            let zero = quote! {
                fn json_zero() -> __p::Option<Self> {
                    #krate::unmarshal("null").ok()
                }
            };
            return Some((
                optional_as(&quote!(__p::Option<()>), quote!(__p::Own)),
                zero,
            ));
        }
        let (Shape::Struct(body), Some(())) = (&container.shape, container.attrs.transparent)
        else {
            return None;
        };
        let field = body.with_role(Role::Value).find(|field| field.is_plain())?;
        Some((
            optional_as(&field.ty, self.serde_field_route(field)),
            quote!(),
        ))
    }

    /// Whether the enum may have serde_repr's derives, which this derive cannot see.
    pub(super) fn may_have_serde_repr(&self) -> bool {
        let (container, variants) = (self.container, self.container.variants());
        let mut keys = container.keys.iter();
        container.is_like_serde()
            && container.integer_repr().is_some()
            && container.input.generics.params.is_empty()
            && keys.all(|(key, _)| matches!(key, "like_serde" | "crate"))
            && !variants.is_empty()
            && (variants.iter()).all(|variant| {
                variant.keys.is_empty()
                    && variant.source.fields.is_empty()
                    && variant.body.style != Style::Tuple
            })
    }

    /// The methods of such an enum: those of its serde impl if it has one, and else its table's.
    pub(super) fn serde_or_table_methods(&self) -> TokenStream {
        let (krate, de, modes) = (&self.container.krate, &self.de, self.modes());
        let has_impl = ask(
            &self.own_type,
            self.direction.pick("SERIALIZES", "DESERIALIZES"),
        );
        let adapter = choose(&has_impl, &quote!(__p::ViaSerde), &quote!(__p::ByTable));
        match self.direction {
            Direction::Marshal => quote! {
                fn marshal_json(&self, __enc: &mut #krate::Encoder<'_>) -> #krate::Result<()> {
                    __p::marshal_as::<Self, #adapter>(self, __enc, #modes)
                }
            },
            Direction::Unmarshal => quote! {
                fn unmarshal_json(__dec: &mut #krate::Decoder<#de>) -> #krate::Result<Self> {
                    __p::unmarshal_as::<Self, #adapter>(__dec, #modes)
                }
            },
        }
    }

    /// The whole impl, for a type that is left to serde.
    pub(super) fn by_serde_impl(&self) -> TokenStream {
        let (krate, de) = (&self.container.krate, &self.de);
        let at = self.container.keys.span("like_serde");
        let this = quote_spanned!(at.unwrap_or_else(Span::call_site)=> Self);
        let (needed, method) = match self.direction {
            Direction::Marshal => (
                quote!(__p::LeftToSerialize),
                quote! {
                    fn marshal_json(&self, __enc: &mut #krate::Encoder<'_>) -> #krate::Result<()> {
                        <#this as __p::LeftToSerialize>::write(self, __enc)
                    }
                },
            ),
            Direction::Unmarshal => (
                quote!(__p::LeftToDeserialize<#de>),
                quote! {
                    fn unmarshal_json(__dec: &mut #krate::Decoder<#de>) -> #krate::Result<Self> {
                        <#this as __p::LeftToDeserialize<#de>>::read(__dec)
                    }
                },
            ),
        };
        let mut bounds = Bounds::default();
        if !self.container.input.generics.params.is_empty() {
            bounds.require(quote!(Self: #needed));
        }
        let header = self.impl_header(&self.public_trait(), &bounds);
        quote!(#[automatically_derived] #header { #method })
    }

    /// Tells other types' bounds that this one has impls, without their having to look at its own.
    pub(super) fn ported_mark(&self) -> Option<TokenStream> {
        let container = self.container;
        (container.is_like_serde() && container.has_type_params()).then(|| {
            let (params, own_type, side) = (self.params(), &self.own_type, self.side());
            let clause = self.where_clause(&[]);
            quote! {
                #[automatically_derived]
                impl<#params> __p::Ported<#side> for #own_type #clause {}
            }
        })
    }

    /// Bounds the parameters that `ty` holds directly, and asks for the serde impls of each generic
    /// part that has none here.
    pub(super) fn bound_serde_route(&self, ty: &Type, bounds: &mut Bounds) {
        if !self.container.is_generic(ty) {
            return;
        }
        let (holder, is_native) = match self.classify(ty) {
            Part::Native => return self.bound_parts(ty, bounds),
            Part::Holder(holder) => (Some(holder), None),
            Part::LikelyHolder(holder) => {
                let test = self.holds_test(&holder);
                (Some(holder), test)
            }
            Part::Unknown if self.container.is_recursive(ty) => (None, None),
            Part::Unknown => (
                None,
                self.stand_in(ty)
                    .map(|subject| self.has_impl_test(&subject)),
            ),
        };
        if let Some(test) = is_native {
            bounds.require(self.adapts(&quote!(__p::SerdeUnless<{ #test }>), ty));
        }
        if let Some(Holder::Named(named)) = &holder {
            self.bound_hasher(named, bounds);
        }
        for part in holder.iter().flat_map(Holder::parts) {
            self.bound_serde_route(part, bounds);
        }
    }

    /// Under serde's `bound`, a parameter may rely on the serde trait that it is declared with. That
    /// trait stands for this library's, unless the part that holds the parameter goes through serde.
    pub(super) fn bound_as_declared(&self, ty: &Type, bounds: &mut Bounds) {
        match self.classify(ty) {
            Part::Holder(holder) | Part::LikelyHolder(holder) => {
                let parts = holder.parts().into_iter();
                return parts.for_each(|part| self.bound_as_declared(part, bounds));
            }
            Part::Unknown if !is_named(ty, "PhantomData") => {}
            _ => return,
        }
        let (container, public_trait) = (self.container, self.public_trait());
        for param in container.input.generics.type_params() {
            let param = &param.ident;
            let is_it = |word: Word<'_>| matches!(word, Word::Ident(name) if name == param);
            let mut declared = container.declared_bounds(param).into_iter();
            if !mentions(ty, &is_it)
                || !declared.any(is_serde_trait)
                || self.is_declared_to_implement(param)
            {
                continue;
            }
            let bounded = match self.stand_in(ty).filter(|_| !container.is_recursive(ty)) {
                Some(subject) => {
                    choose(&self.has_impl_test(&subject), &quote!(#param), &quote!(()))
                }
                None => quote!(#param),
            };
            bounds.require(quote!(#bounded: #public_trait));
        }
    }

    /// Two generic types that hold each other would ask about each other's bounds without end.
    fn has_impl_test(&self, subject: &TokenStream) -> TokenStream {
        let side = self.side();
        let is_ported = ask(&quote!((#side, #subject)), "IS_PORTED");
        let unless_ported = choose(&is_ported, &quote!(()), subject);
        ask(&unless_ported, self.direction.pick("MARSHALS", "READS"))
    }

    /// Takes a predicate of serde's `bound`, in which serde's traits stand for this library's.
    pub(super) fn bound_as_serde_does(&self, predicate: &WherePredicate, bounds: &mut Bounds) {
        let WherePredicate::Type(written) = predicate else {
            return bounds.require(quote!(#predicate));
        };
        let (bounded, mut others) = (&written.bounded_ty, written.clone());
        others.bounds = (written.bounds.iter())
            .filter(|bound| !is_serde_trait(bound))
            .cloned()
            .collect();
        if others.bounds.len() < written.bounds.len() && written.lifetimes.is_none() {
            self.bound_parts(bounded, bounds);
        }
        let needs_serde =
            !matches!(self.classify(bounded), Part::Native) || self.has_serde_functions();
        let kept = if needs_serde { written } else { &others };
        bounds.require(quote!(#kept));
    }

    fn has_serde_functions(&self) -> bool {
        let container = self.container;
        (container.fields()).any(|field| matches!(field.function(), Some(Function::Serde(_))))
            || container
                .variants()
                .iter()
                .any(|variant| variant.attrs.serde_with.is_some())
    }
}

/// Whether the field may borrow for this lifetime, which serde lets it only if it says so.
pub fn borrows_for(field: &Field<'_>, lifetime: &str) -> bool {
    match &field.attrs.borrow {
        Some(Override::Explicit(listed)) => listed
            .parse::<TokenStream>()
            .is_ok_and(|listed| mentions_lifetime(listed, lifetime)),
        _ => borrows(field),
    }
}

pub fn borrows(field: &Field<'_>) -> bool {
    let ty = &field.source.ty;
    field.attrs.borrow.is_some()
        || matches!(ungroup(inside_option(ty).unwrap_or(ty)), Type::Reference(_))
        || !field.is_plain() && !matches!(field.function(), Some(Function::Serde(_)))
}

/// Whether the field is a `Cow<[u8]>` with serde's `borrow`.
fn borrows_bytes(field: &Field<'_>) -> bool {
    let is_bytes =
        |ty: &&Type| matches!(ungroup(ty), Type::Slice(slice) if is_named(&slice.elem, "u8"));
    field.attrs.borrow.is_some()
        && Named::of(&field.source.ty)
            .is_some_and(|ty| ty.name == "Cow" && ty.args.iter().any(is_bytes))
}

pub fn mentions_cow(ty: &Type) -> bool {
    let spelling = ty.to_token_stream().to_string();
    let mut words = spelling.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.any(|word| word == "Cow")
}

/// Tells `Vec<T>` from an imported `Vec<T, 8>` or `Vec<'a, T>`.
fn has_only_type_arguments(named: &Named<'_>) -> bool {
    named.path.segments.last().is_some_and(|last| {
        matches!(&last.arguments, PathArguments::AngleBracketed(list) if list.args.len() == named.args.len())
    })
}

fn is_serde_trait(bound: &TypeParamBound) -> bool {
    const TRAITS: &[&str] = &["Serialize", "Deserialize", "DeserializeOwned"];
    matches!(bound, TypeParamBound::Trait(bound)
        if bound.path.segments.last().is_some_and(|last| TRAITS.iter().any(|name| last.ident == name)))
}
