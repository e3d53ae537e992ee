//! The schemas of named types: which are the same, which are inlined, and what the rest are called.
//!
//! Until the end, a `$ref` holds the number of a definition. No `$ref` of a user's is a number.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque, btree_map::Entry};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::TypeId;

use super::keywords::{and, any_of, is_annotation, list, push, say, set, walk};
use super::portable::make_portable;
use super::traits::Direction;
use crate::json;
use crate::value::{Map, Value};

pub(super) const OWN_DEFINITIONS: &str = "#/$defs/";

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    /// `None` for one that came among hand-written keywords.
    pub(super) type_id: Option<TypeId>,
    pub(super) name: String,
    pub(super) direction: Direction,
    pub(super) schema: Value,
}

pub(super) fn reference(number: usize) -> Value {
    json!({"$ref": number})
}

pub(super) fn referent(schema: &Value) -> Option<usize> {
    usize::try_from(schema["$ref"].as_u64()?).ok()
}

/// `schema`, with each reference replaced by what `target` says.
fn redirected(mut schema: Value, target: &dyn Fn(usize) -> Value) -> Value {
    walk(&mut schema, &mut |schema| {
        if let Some(number) = referent(schema) {
            set(schema, "$ref", target(number));
        }
    });
    schema
}

/// How often each definition is referred to, by `root` and by the definitions that it leads to.
pub(super) fn uses(root: &Value, schema_of: impl Fn(usize) -> Value) -> BTreeMap<usize, usize> {
    let (mut uses, mut pending) = (BTreeMap::new(), alloc::vec![root.clone()]);
    while let Some(mut schema) = pending.pop() {
        walk(&mut schema, &mut |each| {
            if let Some(number) = referent(each) {
                pending.extend((!uses.contains_key(&number)).then(|| schema_of(number)));
                *uses.entry(number).or_default() += 1;
            }
        });
    }
    uses
}

/// `schema` without what only one direction can say, and the other can share: its defaults, and
/// that a member of that direction alone is required. OpenAPI asks for such a member only there.
fn common_part(mut schema: Value) -> Value {
    walk(&mut schema, &mut |schema| {
        let is_two_way = |name: &&Value| {
            let member = &schema["properties"][name.as_str().unwrap_or_default()];
            member["readOnly"] != true && member["writeOnly"] != true
        };
        let required = list(schema, "required").iter().filter(is_two_way);
        let required = Value::from_iter(required.cloned());
        if let Some(keywords) = schema.as_object_mut() {
            keywords.retain(|keyword, _| keyword != "default" && keyword != "required");
            keywords.insert("required".into(), required);
        }
    });
    schema
}

/// Adds to `schema` what `twin`, which has the same common part, says besides.
fn absorb(schema: &mut Value, mut twin: Value) {
    let mut parts = VecDeque::new();
    walk(&mut twin, &mut |part| {
        parts.push_back((part.get("default").cloned(), part["required"].clone()))
    });
    walk(schema, &mut |schema| {
        let (default, more) = parts.pop_front().unwrap_or_default();
        if let Some(default) = default {
            set(schema, "default", default);
        }
        for name in more.as_array().into_iter().flatten() {
            push(schema, "required", name.clone());
        }
    });
}

/// A type has a definition for each direction and each kind of place, and most come out the same.
/// This numbers those that differ, and gives each definition's new number.
fn originals(definitions: &[Definition]) -> Vec<usize> {
    fn number_by_kind<K: Ord>(kinds: impl Iterator<Item = K>) -> Vec<usize> {
        let mut numbers = BTreeMap::new();
        let number = |kind| {
            let next = numbers.len();
            *numbers.entry(kind).or_insert(next)
        };
        kinds.map(number).collect()
    }
    // All of one type are taken to be the same until they are seen to differ, which settles cycles.
    let mut originals = number_by_kind(definitions.iter().map(|each| (each.type_id, &each.name)));
    loop {
        let texts = definitions.iter().zip(&originals).map(|(each, original)| {
            let schema = redirected(each.schema.clone(), &|number| originals[number].into());
            (original, common_part(schema).to_string())
        });
        let refined = number_by_kind(texts);
        if refined == originals {
            return originals;
        }
        originals = refined;
    }
}

/// A root and its definitions, without their repeats.
#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    pub(crate) root: Value,
    pub(super) kept: BTreeMap<usize, Definition>,
}

impl Document {
    pub(crate) fn new((root, all): (Value, Vec<Definition>)) -> Self {
        let originals = originals(&all);
        let mut kept = BTreeMap::<usize, Definition>::new();
        for (mut each, original) in all.into_iter().zip(&originals) {
            each.schema = redirected(each.schema, &|number| originals[number].into());
            match kept.entry(*original) {
                Entry::Vacant(place) => _ = place.insert(each),
                Entry::Occupied(first) => absorb(&mut first.into_mut().schema, each.schema),
            }
        }
        let root = redirected(root, &|number| originals[number].into());
        Self { root, kept }
    }

    /// Inlines every definition that would not help a reader. A root that is a mere reference then
    /// becomes a copy of its definition, whose number is returned.
    pub(crate) fn inline(&mut self) -> Option<usize> {
        let uses = uses(&self.root, |number| self.kept[&number].schema.clone());
        self.kept.retain(|number, _| uses.contains_key(number));
        // A cycle is entered somewhere, and that definition is used twice. Namesakes are told apart
        // by staying.
        let mut inlined = BTreeMap::new();
        for (number, each) in &self.kept {
            let is_namesake =
                |other: &Definition| other.name == each.name && other.type_id != each.type_id;
            if is_brief(&each.schema) || uses[number] == 1 && !self.kept.values().any(is_namesake) {
                inlined.insert(*number, each.schema.clone());
            }
        }
        self.kept.retain(|number, _| !inlined.contains_key(number));
        for each in self.kept.values_mut() {
            each.schema = expanded(each.schema.take(), &inlined);
        }
        self.root = expanded(self.root.take(), &inlined);
        let number = referent(&self.root).filter(|number| self.root == reference(*number))?;
        self.root = self.kept.get(&number)?.schema.clone();
        Some(number)
    }

    /// The root, with the definitions that it needs.
    pub(super) fn standing_alone(mut self) -> Value {
        if let Some(at_root) = self.inline() {
            self.kept.remove(&at_root);
        }
        let (mut root, named) = self.named(OWN_DEFINITIONS, "");
        say(&mut root, "$defs", named);
        root
    }

    /// The root and the definitions, for a larger document that keeps those at `path`.
    pub(crate) fn published(&self, path: &str, suffix: &str) -> (Value, Map) {
        let (mut root, mut named) = self.named(path, suffix);
        (named.values_mut().chain([&mut root])).for_each(make_portable);
        (root, named)
    }

    /// Names the definitions, and spells out the references. One to a definition that is not kept
    /// is to the root. A name depends only on the definitions before it.
    fn named(&self, path: &str, suffix: &str) -> (Value, Map) {
        let (mut names, mut taken) = (BTreeMap::new(), BTreeSet::new());
        for (number, each) in &self.kept {
            let is_counterpart = |(_, other): (_, &Definition)| {
                (other.type_id, &other.name) == (each.type_id, &each.name)
                    && other.direction != each.direction
            };
            let way = match each.direction {
                _ if !self.kept.range(..number).any(is_counterpart) => "",
                Direction::Marshal => "Output",
                Direction::Unmarshal => "Input",
            };
            let stem = format!("{}{way}{suffix}", safe_name(&each.name));
            let numbered = (2_usize..).map(|count| format!("{stem}{count}"));
            let mut candidates = [stem.clone()].into_iter().chain(numbered);
            let name = candidates.find(|name| taken.insert(name.clone()));
            names.insert(*number, name.unwrap_or_default());
        }
        let target = |number: usize| match names.get(&number) {
            Some(name) => format!("{path}{name}").into(),
            None => "#".into(),
        };
        let spelled_out = |schema: &Value| redirected(schema.clone(), &target);
        let schemas = self.kept.values().map(|each| spelled_out(&each.schema));
        let named = names.values().zip(schemas).collect();
        (spelled_out(&self.root), named)
    }
}

/// Whether a schema is no longer than a reference to it, or hardly.
fn is_brief(schema: &Value) -> bool {
    schema.as_object().is_none_or(|keywords| {
        (keywords.keys())
            .all(|keyword| matches!(keyword, "type" | "format" | "minimum" | "maximum"))
    })
}

fn expanded(mut schema: Value, inlined: &BTreeMap<usize, Value>) -> Value {
    walk(&mut schema, &mut |schema| {
        let inner = referent(schema).and_then(|number| inlined.get(&number));
        let Some(beside) = schema.as_object_mut() else {
            return;
        };
        let is_union = (beside.keys()).all(|name| name == "anyOf" || is_annotation(name));
        let (keyword, base) = match (inner, beside.get("anyOf")) {
            (Some(inner), _) => ("$ref", expanded(inner.clone(), inlined)),
            // Its branches may be simpler now.
            (None, Some(Value::Array(branches))) if is_union => ("anyOf", any_of(branches.clone())),
            _ => return,
        };
        beside.remove(keyword);
        *schema = and(base, schema.take());
    });
    schema
}

/// A name that needs no escape in a pointer or a URI, and that OpenAPI allows.
fn safe_name(name: &str) -> String {
    let spell = |c: char| match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '.' | '-' | '_' => c.into(),
        _ if c.is_ascii() => "_".into(),
        _ => format!("u{:04x}", u32::from(c)),
    };
    name.chars().map(spell).collect()
}
