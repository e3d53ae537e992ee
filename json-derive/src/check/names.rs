//! Finds JSON names that are used twice.

use std::collections::BTreeMap;

use syn::Ident;

use crate::attr::Name;
use crate::mistakes::Mistakes;
use crate::model::{Body, Field, Role, Variant};

/// The names in use, each with the field or variant that took it.
#[derive(Default)]
struct Taken<'a>(BTreeMap<String, &'a Ident>);

impl<'a> Taken<'a> {
    fn claim(&mut self, name: Name, owner: &'a Ident, mistakes: &mut Mistakes) {
        let text = name.text.escape_debug();
        match self.0.get(&name.text) {
            Some(first) if *first == owner => mistakes.at(
                name.span,
                format!("`{owner}` already has the JSON name `{text}`; remove this alias"),
            ),
            Some(first) => mistakes.at(
                name.span,
                format!("`{first}` and `{owner}` both have the JSON name `{text}`; rename one"),
            ),
            None => drop(self.0.insert(name.text, owner)),
        }
    }
}

fn names_of(field: &Field<'_>) -> impl Iterator<Item = Name> {
    let aliases = field.attrs.alias.iter().map(Name::from);
    std::iter::once(field.name.clone()).chain(aliases)
}

pub fn members(body: &Body<'_>, mistakes: &mut Mistakes) {
    let mut taken = Taken::default();
    for field in body.with_role(Role::Value) {
        if let Some(owner) = &field.source.ident {
            names_of(field).for_each(|name| taken.claim(name, owner, mistakes));
        }
    }
}

pub fn tags(variants: &[Variant<'_>], mistakes: &mut Mistakes) {
    let mut taken = Taken::default();
    for variant in variants.iter().filter(|variant| variant.has_tag()) {
        for name in std::iter::once(&variant.name).chain(&variant.attrs.alias) {
            taken.claim(name.clone(), &variant.source.ident, mistakes);
        }
    }
}

/// An internal tag shares its object with the fields.
pub fn beside_tag(owner: &str, tag: &str, body: &Body<'_>, mistakes: &mut Mistakes) {
    let named = body.with_role(Role::Value);
    let names = named.filter(|field| field.source.ident.is_some());
    for name in names.flat_map(names_of).filter(|name| name.text == tag) {
        let tag = tag.escape_debug();
        let message =
            format!("the {owner}'s tag is also named `{tag}`; rename the field or the tag");
        mistakes.at(name.span, message);
    }
}
