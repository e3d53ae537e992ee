//! Finds the untagged variants in which a whole float must keep its point, since an earlier
//! variant would read `2` as an integer.
//!
//! Each variant has the *places* where it may hold an integer, and those where it may hold a float,
//! as `json-core`'s `Facts` describes them. If the two meet, the later variant keeps its points.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::Type;

use super::super::Emitter;
use super::super::adapter::Holder;
use crate::model::{Body, Field, Role, Shape, Style, Tagging, Variant};
use crate::syntax::{Family, Named, is_unsized};

/// These three must agree with the constants of the same names in `json-core`.
const BARE: u128 = 1;
const MEMBERS: u128 = !0xff;
const ANYWHERE: u128 = !0;

#[derive(Clone, Copy, PartialEq)]
enum Number {
    Integer,
    Float,
}

/// Gives the places of a type that its spelling says nothing about, inside so many arrays.
type Unknown<'a> = &'a mut dyn FnMut(&Type, u32) -> u128;

/// A few names share a place, which at worst keeps a point that was not needed.
fn member(name: &str) -> u128 {
    let hash = (name.bytes()).fold(0_u32, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    });
    1 << (8 + hash % 112)
}

fn places_of_type(ty: &Type, number: Number, arrays: u32, unknown: Unknown<'_>) -> u128 {
    let Some(holder) = Holder::of_leaves(ty) else {
        let holds = match Named::of(ty) {
            Some(ty) if ty.is_scalar() && number == Number::Float => ty.name.starts_with('f'),
            Some(ty) if ty.is_scalar() => ty.name.starts_with(['i', 'u']),
            Some(named) if named.family().is_none() && named.name != "Cow" && !is_unsized(ty) => {
                return unknown(ty, arrays);
            }
            _ => false,
        };
        return u128::from(holds) << arrays;
    };
    let (parts, family) = (holder.parts(), Named::of(ty).and_then(|ty| ty.family()));
    let arrays = match (&holder, family) {
        (_, Some(Family::Map | Family::StringMap)) => {
            let values = places_of_type(parts[parts.len() - 1], number, 0, &mut |_, _| ANYWHERE);
            return if values == 0 { 0 } else { MEMBERS << arrays };
        }
        (Holder::Reference(_), _) | (_, Some(Family::Wrapper)) => arrays,
        _ => (arrays + 1).min(7),
    };
    (parts.into_iter()).fold(0, |all, part| {
        all | places_of_type(part, number, arrays, unknown)
    })
}

fn places_of_field(field: &Field<'_>, number: Number, arrays: u32, unknown: Unknown<'_>) -> u128 {
    match field.is_plain() {
        true => places_of_type(&field.source.ty, number, arrays, unknown),
        false if field.attrs.string.is_some() => 0,
        // An adapter may make a number of anything.
        false => BARE << arrays | places_of_type(&field.source.ty, number, arrays, &mut |_, _| 0),
    }
}

fn places_of_body(body: &Body<'_>, number: Number, unknown: Unknown<'_>) -> u128 {
    let fields = body.fields.iter().filter(|field| field.role != Role::Skip);
    fields.fold(0, |all, field| {
        all | match body.style {
            Style::Named => match places_of_field(field, number, 0, &mut |_, _| ANYWHERE) {
                0 => 0,
                _ if field.role == Role::Embed => MEMBERS,
                _ => member(&field.name.text),
            },
            style => places_of_field(field, number, u32::from(style == Style::Tuple), unknown),
        }
    })
}

/// The places that `find` gives, and those that the compiler knows of the types that it meets.
fn asked(number: Number, find: &dyn Fn(Unknown<'_>) -> u128) -> Option<TokenStream> {
    let which = match number {
        Number::Integer => quote!(integers),
        Number::Float => quote!(floats),
    };
    let mut questions = Vec::new();
    let known = find(&mut |ty, arrays| {
        questions.push(quote!((__p::numbers::<#ty>().#which << #arrays)));
        0
    });
    questions.extend((known != 0).then(|| Literal::u128_suffixed(known).into_token_stream()));
    (!questions.is_empty()).then(|| quote!((#(#questions)|*)))
}

/// The test for whether `integers` meet `floats`, unless they plainly do not.
fn meet(
    integers: &dyn Fn(Unknown<'_>) -> u128,
    floats: &dyn Fn(Unknown<'_>) -> u128,
) -> Option<TokenStream> {
    let anywhere = &mut |_: &Type, _| ANYWHERE;
    if integers(anywhere) & floats(anywhere) == 0 {
        return None;
    }
    let (integers, floats) = (
        asked(Number::Integer, integers)?,
        asked(Number::Float, floats)?,
    );
    Some(quote!(#integers & #floats != 0))
}

impl Emitter<'_> {
    /// The test for whether the variant at `index` keeps its points, unless it plainly need not.
    pub(super) fn keeps_points(&self, index: usize) -> Option<TokenStream> {
        // serde's floats always have theirs.
        let variants =
            Some(self.container.variants()).filter(|_| !self.container.is_like_serde())?;
        let (later, mut tests) = (&variants[index], Vec::new());
        let is_read = |it: &&Variant<'_>| !it.keys.has_any(&["skip", "skip_unmarshal"]);
        for earlier in variants[..index].iter().filter(is_read) {
            // A type that is not written need have no impl to ask.
            let may_ask = |field: &Field<'_>| !earlier.is_skipped && field.passes(self.direction);
            let may_ask = earlier.body.fields.iter().all(may_ask);
            let ask = |find: &dyn Fn(Unknown<'_>) -> u128, unknown: Unknown<'_>| match may_ask {
                true => find(unknown),
                false => find(&mut |_, _| ANYWHERE),
            };
            let is_listed =
                |body: &Body<'_>| body.style == Style::Named && !super::has_embeds(body);
            if earlier.tagging != Tagging::Untagged {
                continue;
            } else if !(is_listed(&earlier.body) && is_listed(&later.body)) {
                tests.extend(meet(
                    &|unknown| {
                        ask(
                            &|it| places_of_body(&earlier.body, Number::Integer, it),
                            unknown,
                        )
                    },
                    &|unknown| places_of_body(&later.body, Number::Float, unknown),
                ));
                continue;
            }
            for float in self.written(&later.body) {
                let rival = (earlier.body.with_role(Role::Value)).find(|field| {
                    field.name.text == float.name.text
                        && field.ty.to_string() != float.ty.to_string()
                });
                tests.extend(rival.and_then(|integer| {
                    meet(
                        &|unknown| {
                            ask(
                                &|it| places_of_field(integer, Number::Integer, 0, it),
                                unknown,
                            )
                        },
                        &|unknown| places_of_field(float, Number::Float, 0, unknown),
                    )
                }));
            }
        }
        (!tests.is_empty()).then(|| quote!(#(#tests)||*))
    }

    /// The type's own places, as far as its declaration tells.
    pub(super) fn numbers(&self) -> TokenStream {
        let [integers, floats] = [Number::Integer, Number::Float].map(|number| {
            let of_body = |body| places_of_body(body, number, &mut |_, _| ANYWHERE);
            let of_variant = |variant: &Variant<'_>| {
                let content = self
                    .container
                    .attrs
                    .content
                    .as_ref()
                    .map(|name| name.value());
                match (
                    variant.tagging,
                    places_of_body(&variant.body, number, &mut |_, _| ANYWHERE),
                ) {
                    (_, 0) => 0,
                    (Tagging::Untagged | Tagging::Internal, places) => places,
                    _ => member(content.as_ref().unwrap_or(&variant.name.text)),
                }
            };
            Literal::u128_unsuffixed(match &self.container.shape {
                Shape::Struct(body) => of_body(body),
                _ => (self.container.variants().iter()).fold(0, |all, it| all | of_variant(it)),
            })
        });
        quote!(#integers #floats)
    }
}
