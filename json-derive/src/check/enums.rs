//! Checks an enum's tagging and its variants.

use syn::Fields;

use super::{exclusive, names};
use crate::attr::DefaultValue;
use crate::mistakes::Mistakes;
use crate::model::{Container, Other, Style, Tagging, Variant};
use crate::syntax::{Named, is_named};

pub fn check(container: &Container<'_>, variants: &[Variant<'_>], mistakes: &mut Mistakes) {
    tagging(container, mistakes);
    default(container, variants, mistakes);
    if let Some(span) = container.keys.span("transparent") {
        let message = "`transparent` goes on a struct; for an enum with no tag, write `untagged`";
        mistakes.at(span, message);
    }
    if container.tagging() != Tagging::Untagged {
        names::tags(variants, mistakes);
        others(container, variants, mistakes);
    }
    for variant in variants {
        self::variant(container, variant, mistakes);
    }
}

fn tagging(container: &Container<'_>, mistakes: &mut Mistakes) {
    let (keys, attrs) = (&container.keys, &container.attrs);
    exclusive(keys, &["tag", "untagged"], "say where the tag is", mistakes);
    if let (Some(span), false) = (keys.span("content"), keys.has("tag")) {
        mistakes.at(span, "`content` needs a tag beside it; add `tag = \"...\"`");
    }
    if let (Some(tag), Some(content)) = (&attrs.tag, &attrs.content)
        && tag.value() == content.value()
    {
        let message = "`tag` and `content` name the same member; rename one";
        mistakes.at(content.span(), message);
    }
}

fn default(container: &Container<'_>, variants: &[Variant<'_>], mistakes: &mut Mistakes) {
    let mut defaults = variants.iter().filter(|v| container.is_default_variant(v));
    let first = defaults.next();
    if let (Some(span), Some(value)) = (container.keys.span("default"), &container.attrs.default)
        && (first.is_none() || matches!(value, DefaultValue::Expr(_)))
    {
        let message = "an enum's default is one of its variants; move `default` to that variant";
        mistakes.at(span, message);
    }
    let Some(first) = first else { return };
    for extra in defaults {
        let span = extra.keys.span("default");
        let first = &first.source.ident;
        mistakes.at(
            span.unwrap_or(extra.source.ident.span()),
            format!("`{first}` is already the default variant; keep one"),
        );
    }
}

fn others(container: &Container<'_>, variants: &[Variant<'_>], mistakes: &mut Mistakes) {
    let only_names = container.tagging() == Tagging::External
        && (variants.iter()).all(|v| v.keys.has("other") || v.body.style == Style::Unit);
    let mut first = None;
    for variant in variants {
        let (Some(span), Some(holds)) = (variant.keys.span("other"), variant.other()) else {
            continue;
        };
        if let Some(first) = first.replace(&variant.source.ident) {
            mistakes.at(
                span,
                format!("`{first}` already takes unknown tags; keep one `other`"),
            );
        }
        let fits = match (&variant.source.fields, holds) {
            (Fields::Unit, _) => true,
            (Fields::Unnamed(_), Other::Raw) => true,
            (Fields::Unnamed(_), Other::Name) => only_names && holds_a_name(variant),
            _ => false,
        };
        if !fits {
            mistakes.over(
                &variant.source.fields,
                "an `other` variant is a unit, or holds one `RawValue`; it may hold one `String` \
                 if the enum has no `tag` and the rest of its variants are units",
            );
        } else if holds != Other::Unit {
            for (key, span) in variant.keys.among(&["rename", "alias"]) {
                let message = format!(
                    "`{key}` has no effect, since this variant writes back the tag it read; \
                     remove it"
                );
                mistakes.at(span, message);
            }
        }
    }
}

fn holds_a_name(variant: &Variant<'_>) -> bool {
    let [field] = &variant.body.fields[..] else {
        return false;
    };
    let ty = &field.source.ty;
    variant.body.style == Style::Newtype
        && (is_named(ty, "String") || !Named::of(ty).is_some_and(|ty| ty.is_scalar()))
}

fn variant(container: &Container<'_>, variant: &Variant<'_>, mistakes: &mut Mistakes) {
    let (keys, source) = (&variant.keys, variant.source);
    if let Some(span) = keys.span("rename_all")
        && !matches!(source.fields, Fields::Named(_))
    {
        let message = "`rename_all` on a variant renames its fields, and these have no names; \
                       remove it, or write `rename`";
        mistakes.at(span, message);
    }
    match container.tagging() {
        Tagging::Untagged => {
            for (key, span) in keys.among(&["rename", "alias", "other"]) {
                let message =
                    format!("`{key}` concerns tags, and an `untagged` enum has none; remove it");
                mistakes.at(span, message);
            }
        }
        // What such a variant may hold has a message of its own.
        _ if variant.other() == Some(Other::Name) && container.keys.has("tag") => return,
        Tagging::Internal if variant.body.style == Style::Tuple => mistakes.over(
            &source.fields,
            "a tuple is an array, which has no place for the tag; give the fields names, or add \
             `content = \"...\"` to the enum",
        ),
        Tagging::Internal => {
            if let Some(tag) = &container.attrs.tag {
                names::beside_tag(&tag.value(), &variant.body, mistakes);
            }
        }
        Tagging::External | Tagging::Adjacent => {}
    }
    super::body(container, &variant.body, mistakes);
}
