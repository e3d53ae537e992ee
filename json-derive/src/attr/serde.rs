//! The second front end. It rewrites each `#[serde(...)]` item as the `#[json(...)]` item that
//! means the same in one direction, so that the rest of the derive sees one language.

use darling::ast::NestedMeta;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, ExprPath, Meta};

use super::keys::Site;
use super::ways::{self, SERDE_WAYS};
use super::{Attrs, Keys, Origin};
use crate::mistakes::Mistakes;
use crate::model::Direction::{self, Marshal, Unmarshal};

/// What one of serde's keys stands for.
#[derive(Clone, Copy)]
enum Meaning {
    /// This `json` key, with the same value, in the one direction given or else in both.
    Key(&'static str, Option<Direction>),
    /// Nothing that shows in JSON.
    Nothing,
    /// Something that cannot be honoured, and what to do instead.
    Refused(&'static str),
}

const fn both(key: &'static str) -> Meaning {
    Meaning::Key(key, None)
}

const fn only(direction: Direction, key: &'static str) -> Meaning {
    Meaning::Key(key, Some(direction))
}

const REMOTE: Meaning = Meaning::Refused(
    "leave this type to serde alone; a `like_serde` type can still name it in \
     `#[serde(with = \"...\")]`",
);
const IDENTIFIER: Meaning = Meaning::Refused(
    "leave this type to serde alone, or write a plain enum of names with a `#[json(other)]` variant",
);

fn meaning(site: Site, key: &str) -> Option<Meaning> {
    use Site::{Container, Field, Variant};
    Some(match (site, key) {
        (_, "rename") => both("rename"),
        (_, "bound") => both("bound"),
        (Container | Variant, "rename_all") => both("rename_all"),
        (Container | Variant, "untagged") => both("untagged"),
        (Container | Field, "default") => both("default"),
        (Container, "rename_all_fields") => both("rename_all_fields"),
        (Container, "deny_unknown_fields") => only(Unmarshal, "reject_unknown"),
        (Container, "tag") => both("tag"),
        (Container, "content") => both("content"),
        (Container, "transparent") => both("transparent"),
        (Container, "from") => both("from"),
        (Container, "try_from") => both("try_from"),
        (Container, "into") => both("into"),
        (Container, "crate" | "expecting") => Meaning::Nothing,
        (Container, "remote") | (Field, "getter") => REMOTE,
        (Container, "field_identifier" | "variant_identifier") => IDENTIFIER,
        (Variant | Field, "alias") => only(Unmarshal, "alias"),
        (Variant | Field, "skip") => both("skip"),
        (Variant | Field, "skip_serializing") => only(Marshal, "skip"),
        (Variant | Field, "skip_deserializing") => only(Unmarshal, "skip"),
        (Variant | Field, "with") => both("serde_with"),
        (Variant | Field, "serialize_with") => only(Marshal, "serde_with"),
        (Variant | Field, "deserialize_with") => only(Unmarshal, "serde_with"),
        (Variant | Field, "borrow") => only(Unmarshal, "borrow"),
        (Variant, "other") => only(Unmarshal, "other"),
        (Field, "flatten") => both("embed"),
        (Field, "skip_serializing_if") => only(Marshal, "omitzero"),
        _ => return None,
    })
}

/// Whether the item's own `#[json(...)]` attributes decide what `key` would, and so win.
fn is_overruled(key: &str, direction: Direction, keys: &Keys) -> bool {
    let rivals: &[&str] = match key {
        "skip" => &["skip", direction.pick("skip_marshal", "skip_unmarshal")],
        "tag" | "untagged" => &["tag", "untagged", "repr"],
        "content" => &["content", "untagged", "repr"],
        "default" => &["default", "required"],
        "from" | "try_from" => &["from", "try_from", "text"],
        "into" => &["into", "text"],
        "omitzero" => &["omitzero", "omitempty", "required"],
        "embed" => &["embed", "skip"],
        "serde_with" => &[
            direction.pick("marshal_with", "unmarshal_with"),
            "with",
            "format",
            "string",
            "foreign",
            "serde",
        ],
        _ => &[key],
    };
    keys.among(rivals).next().is_some()
}

/// The items of the `#[serde(...)]` attributes, each with its key.
fn items(attributes: &[Attribute]) -> impl Iterator<Item = syn::Result<(String, Meta)>> {
    let lists = attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("serde"));
    lists.flat_map(|attribute| match super::items(attribute) {
        Ok(items) => items.into_iter().map(keyed).collect(),
        Err(_) => vec![Err(malformed(attribute))],
    })
}

fn keyed(item: NestedMeta) -> syn::Result<(String, Meta)> {
    match item {
        NestedMeta::Meta(meta) => Ok((meta.path().to_token_stream().to_string(), meta)),
        other => Err(malformed(other)),
    }
}

fn malformed(tokens: impl ToTokens) -> syn::Error {
    syn::Error::new_spanned(tokens, "this is not how serde's attribute is written")
}

/// The `json` items that serde's attributes stand for, less those that `keys` overrule.
pub fn translate<A: Attrs>(
    attributes: &[Attribute],
    direction: Direction,
    keys: &mut Keys,
    mistakes: &mut Mistakes,
) -> Vec<NestedMeta> {
    let translated = items(attributes).filter_map(|item| {
        item.and_then(|(written, meta)| translate_one::<A>(&written, &meta, direction, keys))
            .unwrap_or_else(|error| {
                mistakes.push(error);
                None
            })
    });
    translated.collect()
}

fn translate_one<A: Attrs>(
    written: &str,
    meta: &Meta,
    direction: Direction,
    keys: &mut Keys,
) -> syn::Result<Option<NestedMeta>> {
    let refuse = |message| Err(syn::Error::new_spanned(meta.path(), message));
    let key = match meaning(A::SITE, written) {
        Some(Meaning::Key(key, way)) if way.is_none_or(|way| way == direction) => key,
        Some(Meaning::Key(..) | Meaning::Nothing) => return Ok(None),
        Some(Meaning::Refused(instead)) => {
            return refuse(format!("`like_serde` cannot honour `{written}`; {instead}"));
        }
        None => {
            let site = A::SITE.noun();
            return refuse(format!("serde has no attribute `{written}` for {site}"));
        }
    };
    let Some(meta) = ways::one_way(meta, SERDE_WAYS, direction).map_err(|_| malformed(meta))?
    else {
        return Ok(None);
    };
    // Aliases add up, and `skip` may be said once for each direction.
    if key != "alias" && (is_overruled(key, direction, keys) || keys.has(key)) {
        return Ok(None);
    }
    let at = meta.path().span();
    let (name, value) = (Ident::new(key, at), value(written, &meta, direction)?);
    let item = NestedMeta::parse_meta_list(quote!(#name #value))?;
    A::from_list(&item).map_err(|_| malformed(&meta))?;
    keys.note(key, at, Origin::Serde);
    Ok(item.into_iter().next())
}

/// What follows the key. serde names functions in strings, and a module for a pair of them.
fn value(written: &str, meta: &Meta, direction: Direction) -> syn::Result<TokenStream> {
    let value = match meta {
        Meta::Path(_) => return Ok(TokenStream::new()),
        Meta::List(_) => return Err(malformed(meta)),
        Meta::NameValue(pair) => &pair.value,
    };
    let path = || <ExprPath as darling::FromMeta>::from_expr(value).map_err(|_| malformed(meta));
    Ok(match written {
        "default" => {
            let function = path()?;
            quote_spanned!(value.span()=> = #function())
        }
        "with" => {
            let function = Ident::new(direction.pick("serialize", "deserialize"), value.span());
            let module = path()?;
            quote!(= #module::#function)
        }
        _ => quote!(= #value),
    })
}

/// A `#[serde(...)]` key that changes serde's JSON, on an item that says nothing of the kind to us.
pub struct Unheeded {
    pub written: String,
    /// The `json` key that would do the same.
    pub counterpart: &'static str,
    pub has_value: bool,
    pub span: Span,
}

/// Without `like_serde` the attributes are serde's to judge, so what cannot be read is passed over.
pub fn unheeded(
    site: Site,
    attributes: &[Attribute],
    direction: Direction,
    keys: &Keys,
) -> Vec<Unheeded> {
    let unheeded = items(attributes).flatten().filter_map(|(written, meta)| {
        let Meaning::Key(key, way) = meaning(site, &written)? else {
            return None;
        };
        let applies = match key {
            "bound" | "borrow" => false,
            "into" => direction == Marshal,
            "default" | "from" | "try_from" => direction == Unmarshal,
            _ => way.is_none_or(|way| way == direction),
        };
        ways::one_way(&meta, SERDE_WAYS, direction).ok()??;
        let counterpart = match (key, &*written) {
            (_, "skip_serializing") => "skip_marshal",
            (_, "skip_deserializing") => "skip_unmarshal",
            (_, "serialize_with") if matches!(site, Site::Field) => "marshal_with",
            (_, "deserialize_with") if matches!(site, Site::Field) => "unmarshal_with",
            ("serde_with", _) => "with",
            _ => key,
        };
        (applies && !is_overruled(key, direction, keys)).then(|| Unheeded {
            span: meta.path().span(),
            has_value: !matches!(meta, Meta::Path(_)),
            written,
            counterpart,
        })
    });
    unheeded.collect()
}
