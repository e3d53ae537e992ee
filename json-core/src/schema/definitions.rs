//! The schemas of named types: which are the same, which are inlined, and what the rest are called.
//!
//! Until the end, a `$ref` holds the number of a definition. No `$ref` of a user's is a number.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::TypeId;

use super::keywords::{ANYTHING, any_of, keywords_of, overlaid, set, walk, with};
use super::traits::Direction;
use crate::value::{Map, Value};

#[derive(Clone)]
pub(super) struct Definition {
    /// `None` for one that came among hand-written keywords.
    pub(super) type_id: Option<TypeId>,
    pub(super) name: String,
    pub(super) direction: Direction,
    pub(super) schema: Value,
}

pub(super) fn reference(number: usize) -> Value {
    with(ANYTHING, "$ref", number)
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

fn referents(schema: &Value) -> Vec<usize> {
    let mut numbers = Vec::new();
    walk(&mut schema.clone(), &mut |schema| {
        numbers.extend(referent(schema))
    });
    numbers
}

/// A type has a definition for each direction and each kind of place, and most come out the same.
/// This gives, for each definition, the first that is the same.
fn originals(definitions: &[Definition]) -> Vec<usize> {
    fn first_of_kind<K: Ord>(kinds: impl Iterator<Item = K>) -> Vec<usize> {
        let mut firsts = BTreeMap::new();
        (kinds
            .enumerate()
            .map(|(number, kind)| *firsts.entry(kind).or_insert(number)))
        .collect()
    }
    // All of one type are taken to be the same until they are seen to differ, which settles cycles.
    let mut originals = first_of_kind(definitions.iter().map(|each| (each.type_id, &each.name)));
    loop {
        let texts = definitions.iter().zip(&originals).map(|(each, original)| {
            let schema = redirected(each.schema.clone(), &|number| originals[number].into());
            (original, schema.to_string())
        });
        let refined = first_of_kind(texts);
        if refined == originals {
            return originals;
        }
        originals = refined;
    }
}

/// Definitions without their repeats.
pub(super) struct Definitions {
    originals: Vec<usize>,
    kept: BTreeMap<usize, Definition>,
}

impl Definitions {
    pub(super) fn new(all: Vec<Definition>) -> Self {
        let originals = originals(&all);
        let mut kept = BTreeMap::from_iter(all.into_iter().enumerate());
        kept.retain(|number, _| originals[*number] == *number);
        for each in kept.values_mut() {
            each.schema = redirected(each.schema.take(), &|number| originals[number].into());
        }
        Self { originals, kept }
    }

    /// The definitions in order, numbered anew.
    pub(super) fn renumbered(self) -> Vec<Definition> {
        let places = BTreeMap::from_iter(self.kept.keys().copied().zip(0_usize..));
        let renumber = |each: Definition| Definition {
            schema: redirected(each.schema, &|number| places[&number].into()),
            ..each
        };
        self.kept.into_values().map(renumber).collect()
    }

    /// Inlines every definition that would not help a reader of `root`, and returns the root.
    pub(super) fn inline(&mut self, root: Value) -> Value {
        let root = redirected(root, &|number| self.originals[number].into());
        let (mut uses, mut pending) = (BTreeMap::<usize, usize>::new(), referents(&root));
        while let Some(number) = pending.pop() {
            if *uses
                .entry(number)
                .and_modify(|uses| *uses += 1)
                .or_insert(1)
                == 1
            {
                pending.extend(referents(&self.kept[&number].schema));
            }
        }
        self.kept.retain(|number, _| uses.contains_key(number));
        // A cycle is entered somewhere, and that definition is used twice. Namesakes are told apart
        // by staying.
        let is_inlined = |(number, each): &(&usize, &Definition)| {
            let is_namesake =
                |other: &Definition| other.name == each.name && other.type_id != each.type_id;
            is_brief(&each.schema) || uses[*number] == 1 && !self.kept.values().any(is_namesake)
        };
        let numbers = Vec::from_iter(
            self.kept
                .iter()
                .filter(is_inlined)
                .map(|(number, _)| *number),
        );
        let inlined = numbers
            .iter()
            .filter_map(|number| self.kept.remove_entry(number));
        let inlined = inlined
            .map(|(number, each)| (number, each.schema))
            .collect();
        for each in self.kept.values_mut() {
            each.schema = expanded(each.schema.take(), &inlined);
        }
        expanded(root, &inlined)
    }

    /// The definition that `schema` is a mere reference to.
    pub(super) fn behind(&self, schema: &Value) -> Option<&Value> {
        let is_mere = schema
            .as_object()
            .is_some_and(|keywords| keywords.len() == 1);
        Some(
            &self
                .kept
                .get(&referent(schema).filter(|_| is_mere)?)?
                .schema,
        )
    }

    /// Names the definitions, and spells out the references in them and in `root`. Those to the
    /// definition `at_root` become `#`. A name depends only on the definitions before it.
    pub(super) fn publish(
        &self,
        root: Value,
        path: &str,
        suffix: &str,
        at_root: Option<usize>,
    ) -> (Value, Map) {
        let (mut names, mut taken) = (BTreeMap::new(), BTreeSet::new());
        let listed = || {
            self.kept
                .iter()
                .filter(|(number, _)| Some(**number) != at_root)
        };
        for (number, each) in listed() {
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
            names.insert(
                *number,
                candidates
                    .find(|name| taken.insert(name.clone()))
                    .unwrap_or_default(),
            );
        }
        let target = |number: usize| match names.get(&self.originals[number]) {
            Some(name) => format!("{path}{name}").into(),
            None => "#".into(),
        };
        let published = listed().map(|(number, each)| {
            let mut schema = redirected(each.schema.clone(), &target);
            keywords_of(&mut schema);
            (names[number].clone(), schema)
        });
        let published = published.collect();
        (redirected(root, &target), published)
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
        let (keyword, base) = match (inner, beside.get("anyOf")) {
            (Some(inner), _) => ("$ref", expanded(inner.clone(), inlined)),
            // Its branches may be simpler now.
            (None, Some(Value::Array(branches))) => ("anyOf", any_of(branches.clone())),
            _ => return,
        };
        let is_annotation = |name: &str| matches!(name, "description" | "default" | "$comment");
        let has_conditions = beside
            .keys()
            .any(|name| name != keyword && !is_annotation(name));
        if has_conditions && keyword == "anyOf" {
            return;
        }
        beside.remove(keyword);
        let join = if has_conditions { conjoined } else { overlaid };
        *schema = join(base, core::mem::take(beside));
    });
    schema
}

/// A schema that means what `{"$ref": base, ..beside}` did.
fn conjoined(base: Value, mut beside: Map) -> Value {
    const LOOK_AT_SIBLINGS: [&str; 4] = [
        "properties",
        "patternProperties",
        "additionalProperties",
        "items",
    ];
    let clashes = |keyword: &str| {
        LOOK_AT_SIBLINGS.contains(&keyword)
            || keyword != "description" && base.get(keyword).is_some()
    };
    if !beside.keys().any(clashes) {
        return overlaid(base, beside);
    }
    let mut all = beside
        .remove("allOf")
        .and_then(|all| all.as_array().cloned())
        .unwrap_or_default();
    all.push(base);
    with(beside.into(), "allOf", all)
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
