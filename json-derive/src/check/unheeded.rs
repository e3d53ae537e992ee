//! Refuses the `#[serde(...)]` keys that change serde's JSON and not this derive's. Passing over
//! one could write a secret, or let a client set a field.

use crate::attr::Unheeded;
use crate::mistakes::Mistakes;
use crate::model::{Body, Container, Shape, Style, Tagging};

pub fn check(container: &Container<'_>, mistakes: &mut Mistakes) {
    for key in unheeded(container) {
        let (written, counterpart) = (&key.written, key.counterpart);
        let message = format!(
            "json-core does not heed `#[serde({written})]`; add `{counterpart}` in `#[json(...)]` \
             beside it, or give the type `#[json(like_serde)]` to heed all of serde's attributes \
             or `#[json(ignore_serde)]` to heed none"
        );
        mistakes.at(key.span, message);
    }
}

/// Leaves out the keys that the type's other attributes make moot.
fn unheeded<'c>(container: &'c Container<'_>) -> Vec<&'c Unheeded> {
    let keys = &container.keys;
    if keys.has_any(&["ignore_serde", "repr"]) || container.converts(container.direction) {
        return Vec::new();
    }
    let style = match &container.shape {
        Shape::Struct(body) => Some(body.style),
        _ => None,
    };
    let own = keys.unheeded.iter().filter(|key| match key.counterpart {
        "rename" => style.is_some() && keys.has("tag"),
        "rename_all" => !keys.has("untagged") && style.is_none_or(|style| style == Style::Named),
        "transparent" => style != Some(Style::Newtype),
        _ => true,
    });
    let mut unheeded: Vec<_> = own.collect();
    let variants = container.variants().iter();
    for variant in variants.filter(|variant| !variant.is_skipped) {
        unheeded.extend(variant.keys.unheeded.iter().filter(|key| {
            variant.tagging != Tagging::Untagged || !matches!(key.counterpart, "rename" | "alias")
        }));
    }
    for body in container.bodies() {
        unheeded.extend(unheeded_in(container, body));
    }
    unheeded
}

fn unheeded_in<'c>(
    container: &'c Container<'_>,
    body: &'c Body<'_>,
) -> impl Iterator<Item = &'c Unheeded> {
    let fields = body.fields.iter();
    let fields = fields.filter(|field| field.passes(container.direction));
    fields.flat_map(move |field| {
        let omits = container.omits_by_json(field);
        (field.keys.unheeded.iter()).filter(move |key| match key.counterpart {
            "omitzero" => !omits,
            // What may be left out reads as zero when absent, but not as what a function gives.
            "default" => !container.keys.has("default") && (key.has_value || !omits),
            _ => true,
        })
    })
}
