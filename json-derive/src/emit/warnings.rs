//! Warns of the `#[serde(...)]` keys that change serde's JSON and not this derive's.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Emitter;
use crate::attr::Unheeded;
use crate::model::{Body, Shape, Style, Tagging};

impl Emitter<'_> {
    /// A derive can warn only by using something deprecated, which it does at the key's place.
    pub(super) fn serde_warnings(&self) -> TokenStream {
        let allowances = self.written_allowances();
        let warnings = self.unheeded().into_iter().map(|key| {
            let Unheeded {
                written,
                counterpart,
                span,
            } = key;
            let note = format!(
                "json-core does not heed `#[serde({written})]`; add `{counterpart}` in \
                 `#[json(...)]` beside it, or give the type `#[json(like_serde)]` to heed all of \
                 serde's attributes or `#[json(ignore_serde)]` to heed none"
            );
            let name = Ident::new("serde_attribute", *span);
            quote! {
                #allowances
                const _: () = {
                    #[deprecated = #note]
                    const fn #name() {}
                    #name()
                };
            }
        });
        warnings.collect()
    }

    /// Leaves out the keys that the type's other attributes make moot.
    fn unheeded(&self) -> Vec<&Unheeded> {
        let (container, keys) = (self.container, &self.container.keys);
        if keys.has_any(&["ignore_serde", "repr"]) || container.converts(self.direction) {
            return Vec::new();
        }
        let style = match &container.shape {
            Shape::Struct(body) => Some(body.style),
            _ => None,
        };
        let own = keys.unheeded.iter().filter(|key| match key.counterpart {
            "rename" => style.is_some() && keys.has("tag"),
            "rename_all" => {
                !keys.has("untagged") && style.is_none_or(|style| style == Style::Named)
            }
            "transparent" => style != Some(Style::Newtype),
            _ => true,
        });
        let mut unheeded: Vec<_> = own.collect();
        for variant in container
            .variants()
            .iter()
            .filter(|variant| !variant.is_skipped)
        {
            unheeded.extend(variant.keys.unheeded.iter().filter(|key| {
                variant.tagging != Tagging::Untagged
                    || !matches!(key.counterpart, "rename" | "alias")
            }));
        }
        for body in container.bodies() {
            unheeded.extend(self.unheeded_in(body));
        }
        unheeded
    }

    fn unheeded_in<'b>(&self, body: &'b Body<'_>) -> impl Iterator<Item = &'b Unheeded> {
        let keys = &self.container.keys;
        let fields = body
            .fields
            .iter()
            .filter(|field| field.passes(self.direction));
        fields
            .flat_map(|field| &field.keys.unheeded)
            .filter(|key| match key.counterpart {
                "omitzero" => !keys.has_any(&["omitzero", "omitempty"]),
                "default" => !keys.has("default"),
                _ => true,
            })
    }
}
