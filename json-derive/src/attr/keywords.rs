//! The value of `schema(...)`.

use darling::FromMeta;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Expr, Ident, LitStr, Meta, Token, token};

/// Keywords to add to a schema.
#[cfg_attr(not(feature = "schema"), allow(dead_code))]
pub struct Keywords(pub Vec<Keyword>);

#[cfg_attr(not(feature = "schema"), allow(dead_code))]
pub struct Keyword {
    pub name: String,
    /// As `json!` takes it.
    pub value: TokenStream,
}

impl Parse for Keyword {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let name = match input.peek(LitStr) {
            true => input.parse::<LitStr>()?.value(),
            false => Ident::parse_any(input)?.unraw().to_string(),
        };
        input.parse::<Token![=]>()?;
        // A JSON object is no Rust expression, and an array may hold one.
        let value = match input.peek(token::Brace) || input.peek(token::Bracket) {
            true => input.parse::<TokenTree>()?.into(),
            false => input.parse::<Expr>()?.into_token_stream(),
        };
        Ok(Self { name, value })
    }
}

impl FromMeta for Keywords {
    fn from_meta(meta: &Meta) -> darling::Result<Self> {
        let parser = Punctuated::<Keyword, Token![,]>::parse_terminated;
        let keywords = Vec::from_iter(meta.require_list()?.parse_args_with(parser)?);
        let is_repeated = |at: usize| keywords[..at].iter().any(|it| it.name == keywords[at].name);
        if (0..keywords.len()).any(is_repeated) {
            return Err(darling::Error::custom("a keyword is given twice"));
        }
        Ok(Self(keywords))
    }
}
