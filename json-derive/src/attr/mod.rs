//! Parses `#[json(...)]`. An item that is wrong is reported and left out, and the rest are kept.

mod constraints;
mod keys;
mod values;

use darling::FromMeta;
use darling::ast::NestedMeta;
use darling::util::Override;
use proc_macro2::Span;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Attribute, ExprPath, LitStr, Meta, Path};

pub use self::constraints::{Bounds, CONSTRAINT_KEYS};
use self::keys::Site;
pub use self::values::{AnyType, Bound, Case, DefaultValue, Format, Legacy, Name};
use crate::mistakes::Mistakes;
use crate::rename::RenameRule;

#[derive(Default, FromMeta)]
#[darling(default)]
pub struct ContainerAttrs {
    pub rename_all: Option<RenameRule>,
    pub case: Option<Case>,
    pub omitzero: Option<()>,
    pub omitempty: Option<()>,
    pub required: Option<()>,
    pub default: Option<DefaultValue>,
    pub reject_unknown: Option<()>,
    pub transparent: Option<()>,
    pub text: Option<()>,
    pub from: Option<AnyType>,
    pub try_from: Option<AnyType>,
    pub into: Option<AnyType>,
    pub validate: Option<ExprPath>,
    pub is_zero: Option<ExprPath>,
    pub bound: Option<Bound>,
    #[darling(rename = "crate")]
    pub krate: Option<Path>,
    pub tag: Option<LitStr>,
    pub content: Option<LitStr>,
    pub untagged: Option<()>,
}

#[derive(Default, FromMeta)]
#[darling(default)]
pub struct VariantAttrs {
    pub rename: Option<Name>,
    #[darling(multiple)]
    pub alias: Vec<Name>,
    pub rename_all: Option<RenameRule>,
    pub default: Option<()>,
    pub other: Option<()>,
}

#[derive(Default, FromMeta)]
#[darling(default)]
pub struct FieldAttrs {
    pub rename: Option<LitStr>,
    #[darling(multiple)]
    pub alias: Vec<LitStr>,
    pub skip: Option<()>,
    pub skip_marshal: Option<()>,
    pub skip_unmarshal: Option<()>,
    pub omitzero: Option<Override<ExprPath>>,
    pub omitempty: Option<()>,
    pub string: Option<Override<Legacy>>,
    pub case: Option<Case>,
    pub embed: Option<()>,
    pub format: Option<Format>,
    pub foreign: Option<()>,
    pub with: Option<AnyType>,
    pub serde: Option<()>,
    pub required: Option<()>,
    pub default: Option<DefaultValue>,
    pub range: Option<Bounds>,
    pub len: Option<Bounds>,
    pub pattern: Option<LitStr>,
    pub validate: Option<ExprPath>,
}

/// The attributes of one kind of item.
pub trait Attrs: Default + FromMeta {
    const SITE: Site;
}

impl Attrs for ContainerAttrs {
    const SITE: Site = Site::Container;
}

impl Attrs for VariantAttrs {
    const SITE: Site = Site::Variant;
}

impl Attrs for FieldAttrs {
    const SITE: Site = Site::Field;
}

/// Where each known key was written, even if its value was wrong.
#[derive(Default)]
pub struct Keys(Vec<(&'static str, Span)>);

impl Keys {
    pub fn span(&self, key: &str) -> Option<Span> {
        self.iter().find(|(name, _)| *name == key).map(|(_, at)| at)
    }

    pub fn has(&self, key: &str) -> bool {
        self.span(key).is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Span)> {
        self.0.iter().copied()
    }

    /// Those of `wanted` that were written, in the order they were written.
    pub fn among(&self, wanted: &[&str]) -> impl Iterator<Item = (&'static str, Span)> {
        self.iter().filter(|(key, _)| wanted.contains(key))
    }
}

pub fn parse<A: Attrs>(attributes: &[Attribute], mistakes: &mut Mistakes) -> (A, Keys) {
    let mut keys = Keys::default();
    let mut sound = Vec::new();
    for attribute in attributes {
        if !attribute.path().is_ident("json") {
            continue;
        }
        match items(attribute) {
            Ok(items) => {
                for item in items {
                    match admit::<A>(&item, &mut keys) {
                        Ok(()) => sound.push(item),
                        Err(error) => mistakes.push(error),
                    }
                }
            }
            Err(error) => mistakes.push(error),
        }
    }
    if sound.is_empty() {
        return (A::default(), keys);
    }
    let attrs = A::from_list(&sound).unwrap_or_else(|error| {
        mistakes.push(error.into());
        A::default()
    });
    (attrs, keys)
}

fn items(attribute: &Attribute) -> syn::Result<Vec<NestedMeta>> {
    match &attribute.meta {
        Meta::List(list) => NestedMeta::parse_meta_list(list.tokens.clone()),
        other => Err(syn::Error::new_spanned(
            other,
            "expected a list, as in `#[json(rename = \"name\")]`",
        )),
    }
}

/// Checks one item by itself, and notes its key.
fn admit<A: Attrs>(item: &NestedMeta, keys: &mut Keys) -> syn::Result<()> {
    let path = match item {
        NestedMeta::Meta(meta) => meta.path(),
        NestedMeta::NameValueInvalidExpr(meta) => &meta.path,
        NestedMeta::Lit(literal) => {
            let message = "expected an attribute name; to set the JSON name, write `rename = ...`";
            return Err(syn::Error::new_spanned(literal, message));
        }
    };
    let written = path.to_token_stream().to_string();
    let Some((key, usage)) = A::SITE.find(&written) else {
        let message = A::SITE.explain_unknown(&written);
        return Err(syn::Error::new_spanned(path, message));
    };
    if key != "alias" && keys.has(key) {
        let message = format!("`{key}` is given twice; remove one");
        return Err(syn::Error::new_spanned(path, message));
    }
    keys.0.push((key, path.span()));
    match A::from_list(std::slice::from_ref(item)) {
        Ok(_) => Ok(()),
        Err(_) if usage.is_empty() => {
            let message = format!("`{key}` takes no value here; write it alone");
            Err(syn::Error::new_spanned(item, message))
        }
        Err(_) => Err(syn::Error::new_spanned(item, format!("expected {usage}"))),
    }
}
