//! Checks an enum that is written as its discriminants.

use syn::Fields;

use super::{MEMBER_KEYS, enums};
use crate::attr::NameKind;
use crate::mistakes::Mistakes;
use crate::model::{Container, Variant};

pub fn check(container: &Container<'_>, variants: &[Variant<'_>], mistakes: &mut Mistakes) {
    let keys = &container.keys;
    let mut idle: Vec<_> = keys.among(MEMBER_KEYS).collect();
    idle.extend(keys.among(&[
        "tag",
        "content",
        "untagged",
        "rename_all_fields",
        "transparent",
    ]));
    enums::default(container, variants, mistakes);
    let mut first_other = None;
    for variant in variants {
        let of_names = ["rename", "rename_all", "untagged", "with", "bound"];
        idle.extend(variant.keys.among(&of_names));
        idle.extend(
            variant
                .body
                .fields
                .iter()
                .flat_map(|field| field.keys.iter()),
        );
        enums::skips(variant, mistakes);
        payload(container, variant, mistakes);
        let aliases = variant.attrs.alias.iter();
        for alias in aliases.filter(|alias| alias.kind != NameKind::Integer) {
            mistakes.at(
                alias.span,
                "under `repr` an alias is an integer, as in `alias = 1`",
            );
        }
        if let Some(span) = variant.keys.span("other")
            && let Some(first) = first_other.replace(&variant.source.ident)
        {
            mistakes.at(
                span,
                format!("`{first}` already takes unknown tags; keep one `other`"),
            );
        }
    }
    for (key, span) in idle {
        let message = format!(
            "`{key}` has no effect, since `repr` writes each variant as its discriminant; remove it"
        );
        mistakes.at(span, message);
    }
}

fn payload(container: &Container<'_>, variant: &Variant<'_>, mistakes: &mut Mistakes) {
    let fields = &variant.source.fields;
    let holds_the_integer = matches!(fields, Fields::Unnamed(_))
        && fields.len() == 1
        && variant.keys.has("other")
        && !container.is_default_variant(variant);
    if !fields.is_empty() && !holds_the_integer && !variant.is_skipped {
        mistakes.over(
            fields,
            "`repr` writes only the discriminant, so these fields would be lost; only an `other` \
             variant that is not the default may hold something, and that is the integer",
        );
    }
}
