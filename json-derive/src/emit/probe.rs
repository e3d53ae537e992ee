//! Asks the compiler what a type implements, so that the answer can choose an adapter.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Type, TypeParamBound, WherePredicate};

use super::Emitter;
use crate::syntax::{self, Word, ungroup};

/// The traits that `u8` has, of those that parameters are commonly declared with.
const TRAITS_OF_STAND_IN: &[&str] = &[
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "Deserialize",
    "DeserializeOwned",
    "Display",
    "Eq",
    "Hash",
    "JsonMarshal",
    "JsonUnmarshalOwned",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Send",
    "Serialize",
    "Sized",
    "Sync",
    "ToOwned",
    "ToString",
    "FromStr",
    "Any",
    "Unpin",
];

/// The constant `question` of `json-core`'s `Probe`, for a type with no parameters.
pub fn ask(subject: &TokenStream, question: &str) -> TokenStream {
    let question = Ident::new(question, Span::call_site());
    quote!(<__p::Probe<#subject>>::#question)
}

/// The type `yes` or `no`, as the constant `test` says.
pub fn choose(test: &TokenStream, yes: &TokenStream, no: &TokenStream) -> TokenStream {
    quote!(__p::If<{ #test }, #yes, #no>)
}

impl Emitter<'_> {
    /// `ty` as a probe can name it, unless it depends on a type or const parameter.
    pub(super) fn subject(&self, ty: impl ToTokens) -> Option<TokenStream> {
        (!self.container.is_generic(&ty)).then(|| self.spelled_out(ty))
    }

    /// As [`subject`](Self::subject), with `u8` for each type parameter if their bounds allow it.
    pub(super) fn stand_in(&self, ty: impl ToTokens) -> Option<TokenStream> {
        let (ty, generics) = (self.spelled_out(ty), &self.container.input.generics);
        let is_unfit = |name: &Ident| {
            generics.const_params().any(|param| param.ident == *name)
                || self.container.is_type_param(name) && !self.may_be_u8(name)
        };
        let has_unfit = syntax::mentions(
            &ty,
            &|word| matches!(word, Word::Ident(name) if is_unfit(name)),
        );
        let is_param = |name: &Ident| self.container.is_type_param(name);
        (!has_unfit).then(|| syntax::replace_idents(ty, &is_param, &quote!(::core::primitive::u8)))
    }

    fn spelled_out(&self, ty: impl ToTokens) -> TokenStream {
        syntax::make_static(syntax::replace_self(ty.into_token_stream(), &self.own_type))
    }

    fn may_be_u8(&self, param: &Ident) -> bool {
        let clause = self.container.input.generics.where_clause.iter();
        let bounds_only_params = clause.flat_map(|clause| &clause.predicates).all(|predicate| {
            let WherePredicate::Type(predicate) = predicate else {
                return true;
            };
            matches!(ungroup(&predicate.bounded_ty), Type::Path(ty) if ty.path.get_ident().is_some())
        });
        bounds_only_params
            && self
                .container
                .declared_bounds(param)
                .into_iter()
                .all(|bound| match bound {
                    TypeParamBound::Trait(bound) => {
                        bound.path.segments.last().is_some_and(|last| {
                            TRAITS_OF_STAND_IN.iter().any(|name| last.ident == name)
                                && syntax::type_arguments(&last.arguments).is_empty()
                        })
                    }
                    _ => true,
                })
    }
}
