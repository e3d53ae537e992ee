//! Checks an enum's tagging and its variants.

use syn::Fields;

use super::{exclusive, names};
use crate::attr::DefaultValue;
use crate::mistakes::Mistakes;
use crate::model::{Container, Other, Style, Tagging, Variant};
use crate::syntax::is_named;

pub fn check(container: &Container<'_>, variants: &[Variant<'_>], mistakes: &mut Mistakes) {
    tagging(container, mistakes);
    default(container, variants, mistakes);
    if let Some(span) = container.keys.span("transparent") {
        let message = "`transparent` goes on a struct; for an enum with no tag, write `untagged`";
        mistakes.at(span, message);
    }
    if container.tagging() != Tagging::Untagged {
        // Of two variants with one name, serde reads the first and writes either.
        if !container.is_like_serde() {
            names::tags(variants, mistakes);
        }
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

pub fn default(container: &Container<'_>, variants: &[Variant<'_>], mistakes: &mut Mistakes) {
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
        && (variants.iter()).all(|v| !v.has_tag() || v.body.style == Style::Unit);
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
                 or integer if the enum has no `tag` and the rest of its variants are units",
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
        && !["bool", "char", "f32", "f64"]
            .iter()
            .any(|name| is_named(ty, name))
}

fn variant(container: &Container<'_>, variant: &Variant<'_>, mistakes: &mut Mistakes) {
    let (keys, source) = (&variant.keys, variant.source);
    skips(variant, mistakes);
    adapter(variant, mistakes);
    if let Some((_, span)) = keys.among(&["rename_all"]).next()
        && !matches!(source.fields, Fields::Named(_))
    {
        let message = "`rename_all` on a variant renames its fields, and these have no names; \
                       remove it, or write `rename`";
        mistakes.at(span, message);
    }
    match variant.tagging {
        _ if !variant.uses_fields() => return,
        Tagging::Untagged => {
            let whole = if container.keys.has("untagged") {
                "enum"
            } else {
                "variant"
            };
            for (key, span) in keys.among(&["rename", "alias", "other"]) {
                let message =
                    format!("`{key}` concerns tags, and an `untagged` {whole} has none; remove it");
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
                names::beside_tag("enum", &tag.value(), &variant.body, mistakes);
            }
        }
        Tagging::External | Tagging::Adjacent => {}
    }
    super::body(container, &variant.body, mistakes);
}

pub fn skips(variant: &Variant<'_>, mistakes: &mut Mistakes) {
    let keys = &variant.keys;
    if keys.among(&["skip"]).next().is_some() {
        for (key, span) in keys.iter().filter(|(key, _)| *key != "skip") {
            let message = format!("`{key}` has no effect on a `skip` variant; remove one of them");
            mistakes.at(span, message);
        }
    } else if keys.has("skip_unmarshal") {
        for (key, span) in keys.among(&["alias", "default", "other"]) {
            let message = format!(
                "`{key}` has no effect, since `skip_unmarshal` never reads the variant; keep one"
            );
            mistakes.at(span, message);
        }
    }
}

fn adapter(variant: &Variant<'_>, mistakes: &mut Mistakes) {
    let Some(adapter) = &variant.attrs.with else {
        return;
    };
    let fields = &variant.body.fields;
    if fields.is_empty() {
        let message = "`with` adapts what a variant holds, and this one holds nothing; remove it";
        mistakes.over(&adapter.0, message);
    } else if fields.len() > 1 && variant.adapters_by_field().is_none() {
        let (count, rest) = (fields.len(), ", _".repeat(fields.len() - 1));
        let message = format!(
            "this variant has {count} fields, so `with` takes an adapter for each, as in \
             `with = \"(Adapter{rest})\"`"
        );
        mistakes.over(&adapter.0, message);
    }
    super::fields::adapter_path(&adapter.0, mistakes);
    for (key, span) in fields
        .iter()
        .flat_map(|field| field.keys.among(super::fields::ADAPTER_KEYS))
    {
        let message = format!(
            "`{key}` and the variant's `with` both decide how the field is read and written; keep one"
        );
        mistakes.at(span, message);
    }
}
