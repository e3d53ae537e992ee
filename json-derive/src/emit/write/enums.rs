//! The arms that write an enum's variants.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::super::Emitter;
use super::super::functions::variant_adapter;
use super::super::index::number;
use super::{Functions, binding, fields_pattern, has_embeds};
use crate::model::{Other, Style, Tagging, Variant};

fn tag_binding(index: usize) -> Ident {
    format_ident!("__t{index}")
}

/// `match self`, with `rest` for the variants to which `arm` gives nothing. `None` if that is all.
fn by_variant(
    variants: &[Variant<'_>],
    arm: impl Fn(usize, &Variant<'_>) -> Option<TokenStream>,
    rest: TokenStream,
) -> Option<TokenStream> {
    let arms = Vec::from_iter(variants.iter().enumerate().filter_map(|(index, variant)| {
        let arm = arm(index, variant)?;
        let (name, fields) = (&variant.source.ident, fields_pattern(&variant.body));
        Some(quote!(Self::#name #fields => { #arm }))
    }));
    let rest = (arms.len() < variants.len()).then(|| quote!(_ => #rest));
    (!arms.is_empty()).then(|| quote!(match self { #(#arms)* #rest }))
}

impl Emitter<'_> {
    pub(super) fn enum_functions(&self, variants: &[Variant<'_>]) -> Functions {
        let attrs = &self.container.attrs;
        let keys = [
            (&attrs.tag, quote!(__key)),
            (&attrs.content, quote!(__content)),
        ];
        let keys = keys
            .iter()
            .filter_map(|(name, key)| name.as_ref().and(Some(key)));
        let tags = (0..variants.len()).map(tag_binding);
        let names = quote!(let ([#(#keys),*], [#(#tags),*]) = (__KEYS, __TAGS););

        let members = |index, variant: &Variant<'_>| self.tagged_members(index, variant);
        let (head, members) = (
            self.head(variants),
            by_variant(variants, members, quote!({})),
        );
        let variant_members = |_, variant: &Variant<'_>| {
            let body = &variant.body;
            (variant.uses_fields() && !is_lifted(variant) && has_embeds(body)).then(|| {
                let (names, members) = (self.name_bindings(body), self.members(body));
                quote!(#names #members)
            })
        };
        let write = self.write_enum(variants);
        let tag = by_variant(
            variants,
            |index, _| Some(tag_binding(index).into_token_stream()),
            quote!(),
        )
        .filter(|_| variants.iter().all(is_bare));
        Functions {
            members: head.map(|head| quote!(#names #head; #members)),
            variant_members: by_variant(variants, variant_members, quote!({})),
            write: write.map(|write| quote!(#names #write)),
            is_zero: by_variant(variants, |_, it| self.variant_is_zero(it), quote!(false)),
            presence: None,
            glance: tag.map(|tag| quote!(#names __p::glance::<_, __p::Tag>(#tag))),
        }
    }

    /// The body of `write`, unless every variant is an object of the members that it lists.
    fn write_enum(&self, variants: &[Variant<'_>]) -> Option<TokenStream> {
        let mut lifted = variants.iter().filter(|variant| is_lifted(variant));
        let has_rivals = lifted.any(|it| !it.is_skipped && self.has_rivals(&it.body));
        let object = match has_rivals {
            true => quote!(__slot.embedding::<Self, { __p::WHOLE }>(self)),
            false => quote!(__slot.members_of(self)),
        };
        // One call for all the bare names lets the compiler look them up without a branch.
        let has_bare = variants.iter().any(is_bare);
        let leave = |value| match has_bare {
            true => quote!(return #value),
            false => value,
        };
        let arm = |index, variant: &Variant<'_>| {
            let tag = tag_binding(index);
            Some(leave(match variant.other() {
                _ if is_bare(variant) => return Some(quote!(#tag)),
                _ if variant.is_skipped => quote!(__slot.skipped(#tag)),
                Some(Other::Raw) => {
                    let field = &variant.body.fields[0];
                    let (ty, raw) = (&field.ty, binding(field));
                    quote!(__slot.value::<#ty, __a::Plain>(#raw))
                }
                Some(Other::Name) => self.variant_payload(index, variant),
                _ if variant.tagging == Tagging::Untagged => {
                    let payload = self.variant_payload(index, variant);
                    match self.keeps_points(index) {
                        Some(test) => quote!(__slot.with_points(#test, |__slot| #payload)),
                        None => payload,
                    }
                }
                _ => return None,
            }))
        };
        match by_variant(variants, arm, leave(object.clone())) {
            Some(tag) if has_bare => {
                Some(quote!(let __tag = #tag; __slot.value::<_, __p::Tag>(__tag)))
            }
            None => has_rivals.then_some(object),
            value => value,
        }
    }

    /// Names the variant, and lists the member that holds its tag. One call for all the tags lets
    /// the compiler look them up without a branch.
    fn head(&self, variants: &[Variant<'_>]) -> Option<TokenStream> {
        let arm = |index, variant: &Variant<'_>| {
            let (tag, index) = (tag_binding(index), number(index));
            let tag = match variant.tagging {
                Tagging::Untagged => return None,
                _ if variant.is_skipped || variant.other() == Some(Other::Raw) => quote!(None),
                Tagging::External => quote!(None),
                Tagging::Internal | Tagging::Adjacent => quote!(Some(#tag)),
            };
            Some(quote!(__to.variant(#index); __p::Option::#tag))
        };
        let tag = by_variant(variants, arm, quote!(__p::Option::None))?;
        Some(match self.container.attrs.tag {
            Some(_) => quote! {
                let __tag = #tag;
                if let __p::Option::Some(__tag) = __tag { __to.tag(__key, __tag) }
            },
            None => quote!(let _: __p::Option<()> = #tag),
        })
    }

    /// Lists the other members of the object that holds the variant's tag.
    fn tagged_members(&self, index: usize, variant: &Variant<'_>) -> Option<TokenStream> {
        let (tag, body) = (tag_binding(index), &variant.body);
        let lifted = || match variant.uses_fields() {
            true => {
                let (names, members) = (self.name_bindings(body), self.members(body));
                quote!(#names #members)
            }
            false => {
                let adapter = variant_adapter(index);
                quote!(__p::embed_as::<Self, #adapter>(__to, __p::NO_PREFIX, self);)
            }
        };
        Some(match variant.tagging {
            Tagging::Untagged => return None,
            _ if variant.is_skipped => quote!(__to.skipped(#tag);),
            _ if is_lifted(variant) => lifted(),
            Tagging::Adjacent if is_unit(variant) => return None,
            Tagging::Adjacent => self.content(&quote!(__content), index, variant),
            _ => self.content(&quote!(#tag), index, variant),
        })
    }

    fn content(&self, name: &TokenStream, index: usize, variant: &Variant<'_>) -> TokenStream {
        let body = &variant.body;
        if let (Style::Newtype, [only]) = (body.style, &self.written(body)[..]) {
            let (types, value) = self.value(only);
            return quote!(__to.field::<#types>(#name, #value););
        }
        if is_unit(variant) {
            return quote!(__to.content(#name, __p::null););
        }
        let payload = self.variant_payload(index, variant);
        quote!(__to.content(#name, |__slot| #payload);)
    }

    fn variant_payload(&self, index: usize, variant: &Variant<'_>) -> TokenStream {
        if !variant.uses_fields() {
            let adapter = variant_adapter(index);
            return quote!(__slot.value::<Self, #adapter>(self));
        }
        let index = number(index);
        match has_embeds(&variant.body) {
            true => quote!(__slot.embedding::<Self, #index>(self)),
            false => self.write_body(&variant.body),
        }
    }

    fn variant_is_zero(&self, variant: &Variant<'_>) -> Option<TokenStream> {
        let body = &variant.body;
        let may_be_zero = self.container.is_default_variant(variant)
            && variant.uses_fields()
            && self.may_be_zero(body);
        let (names, members) =
            may_be_zero.then(|| (self.name_bindings(body), self.members(body)))?;
        Some(match members.is_empty() {
            true => quote!(true),
            false => quote! {
                #names
                __p::Zero::of_variant(<Self as __p::Writable>::NODE, |__to| { #members })
            },
        })
    }
}

/// Whether the variant's members stand beside the tag.
fn is_lifted(variant: &Variant<'_>) -> bool {
    variant.tagging == Tagging::Internal || variant.other() == Some(Other::Raw)
}

/// Whether the variant is written as its tag alone.
fn is_bare(variant: &Variant<'_>) -> bool {
    variant.tagging == Tagging::External && variant.has_tag() && is_unit(variant)
}

fn is_unit(variant: &Variant<'_>) -> bool {
    variant.body.style == Style::Unit && variant.uses_fields()
}
