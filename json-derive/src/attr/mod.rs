//! Parses `#[json(...)]`, and under `like_serde` also `#[serde(...)]`, as one direction sees them.
//! An item that is wrong is reported and left out, and the rest are kept.

mod constraints;
mod keys;
mod keywords;
mod serde;
mod values;
mod ways;

use darling::FromMeta;
use darling::ast::NestedMeta;
use darling::util::Override;
use proc_macro2::Span;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Attribute, ExprPath, LitStr, Meta, Path};

pub use self::constraints::{Bounds, CONSTRAINT_KEYS};
use self::keys::Site;
pub use self::keywords::Keywords;
pub use self::serde::Unheeded;
pub use self::values::{AnyType, Case, DefaultValue, Format, Legacy, Name, NameKind, Predicates};
use crate::mistakes::Mistakes;
use crate::model::Direction;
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
    pub bound: Option<Predicates>,
    #[darling(rename = "crate")]
    pub krate: Option<Path>,
    pub tag: Option<LitStr>,
    pub content: Option<LitStr>,
    pub untagged: Option<()>,
    pub rename: Option<LitStr>,
    pub rename_all_fields: Option<RenameRule>,
    pub repr: Option<()>,
    pub reject_null: Option<()>,
    pub loose: Option<()>,
    #[allow(dead_code)]
    pub strict: Option<()>,
    #[cfg_attr(not(feature = "schema"), allow(dead_code))]
    pub schema: Option<Keywords>,
    pub like_serde: Option<()>,
    pub ignore_serde: Option<()>,
    pub impl_serde: Option<()>,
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
    pub untagged: Option<()>,
    pub skip: Option<()>,
    pub skip_marshal: Option<()>,
    pub skip_unmarshal: Option<()>,
    pub with: Option<AnyType>,
    pub bound: Option<Predicates>,
    /// This and `borrow` come only from serde's attributes.
    pub serde_with: Option<ExprPath>,
    pub borrow: Option<Override<LitStr>>,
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
    pub message: Option<LitStr>,
    pub marshal_with: Option<ExprPath>,
    pub unmarshal_with: Option<ExprPath>,
    pub prefix: Option<LitStr>,
    #[cfg_attr(not(feature = "schema"), allow(dead_code))]
    pub schema_as: Option<AnyType>,
    #[cfg_attr(not(feature = "schema"), allow(dead_code))]
    pub schema: Option<Keywords>,
    pub bound: Option<Predicates>,
    pub reject_null: Option<()>,
    pub loose: Option<()>,
    /// This and `borrow` come only from serde's attributes.
    pub serde_with: Option<ExprPath>,
    pub borrow: Option<Override<LitStr>>,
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

/// Which attribute a key came from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Json,
    Serde,
}

/// Where each known key was written, even if its value was wrong.
///
/// serde allows keys that have no effect, so the methods that list keys for the checks to refuse
/// leave out those translated from its attributes.
#[derive(Default)]
pub struct Keys {
    noted: Vec<(&'static str, Span, Origin)>,
    /// Empty under `like_serde`.
    pub unheeded: Vec<Unheeded>,
}

impl Keys {
    fn note(&mut self, key: &'static str, span: Span, origin: Origin) {
        self.noted.push((key, span, origin));
    }

    pub fn span(&self, key: &str) -> Option<Span> {
        let found = self.noted.iter().find(|(name, ..)| *name == key);
        found.map(|(_, at, _)| *at)
    }

    pub fn has(&self, key: &str) -> bool {
        self.span(key).is_some()
    }

    pub fn has_any(&self, wanted: &[&str]) -> bool {
        wanted.iter().any(|key| self.has(key))
    }

    pub fn is_from_serde(&self, key: &str) -> bool {
        self.has(key) && self.among(&[key]).next().is_none()
    }

    /// Whether `#[json(...)]` has no key.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// The keys of `#[json(...)]`, in the order they were written.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Span)> {
        let written = self.noted.iter().filter(|noted| noted.2 == Origin::Json);
        written.map(|&(key, at, _)| (key, at))
    }

    /// Those of [`iter`](Self::iter) that are `wanted`.
    pub fn among(&self, wanted: &[&str]) -> impl Iterator<Item = (&'static str, Span)> {
        self.iter().filter(|(key, _)| wanted.contains(key))
    }
}

/// Reads the attributes of one item. A container's own `like_serde` counts as the parameter does.
pub fn parse<A: Attrs>(
    attributes: &[Attribute],
    direction: Direction,
    like_serde: bool,
    mistakes: &mut Mistakes,
) -> (A, Keys) {
    let mut keys = Keys::default();
    let mut sound = Vec::new();
    for attribute in attributes {
        if !attribute.path().is_ident("json") {
            continue;
        }
        match items(attribute) {
            Ok(items) => {
                for item in items {
                    match admit::<A>(&item, direction, &mut keys) {
                        Ok(item) => sound.extend(item),
                        Err(error) => mistakes.push(error),
                    }
                }
            }
            Err(error) => mistakes.push(error),
        }
    }
    if like_serde || keys.has("like_serde") {
        sound.extend(serde::translate::<A>(
            attributes, direction, &mut keys, mistakes,
        ));
    } else {
        keys.unheeded = serde::unheeded(A::SITE, attributes, direction, &keys);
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

/// Checks one item by itself, and notes its key. Gives `None` if it is for the other direction.
fn admit<A: Attrs>(
    item: &NestedMeta,
    direction: Direction,
    keys: &mut Keys,
) -> syn::Result<Option<NestedMeta>> {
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
    let misuse = || match usage {
        "" => syn::Error::new_spanned(item, format!("`{key}` takes no value here; write it alone")),
        _ => syn::Error::new_spanned(item, format!("expected {usage}")),
    };
    let applied = match item {
        NestedMeta::Meta(meta) => match ways::one_way(meta, ways::JSON_WAYS, direction) {
            Ok(Some(meta)) => NestedMeta::Meta(meta),
            Ok(None) => return Ok(None),
            Err(ways::Malformed) => return Err(misuse()),
        },
        other => other.clone(),
    };
    if key != "alias" && keys.has(key) {
        let message = format!("`{key}` is given twice; remove one");
        return Err(syn::Error::new_spanned(path, message));
    }
    keys.note(key, path.span(), Origin::Json);
    A::from_list(std::slice::from_ref(&applied)).map_err(|_| misuse())?;
    Ok(Some(applied))
}
