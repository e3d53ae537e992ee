//! Plans the edits that take a text from what it was read as to what is to be saved.
//!
//! Three values are walked together: the text's own, and what the type writes before and after the
//! change. They differ where the text leaves out a default, has members that the type does not
//! know, or spells a name or a value in another way.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use super::Patch;
use super::diff::{Origin, element, member, origins};
use super::fingerprints::Fingerprints;
use crate::pointer::Pointer;
use crate::value::{Map, Value};

/// How much is written beyond what has changed. Each reach includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Reach {
    /// As `Changes`, but a name that the text lacks is added even where it is to be removed, so that
    /// reading the result shows whether the text has it in another spelling.
    Probe,
    Changes,
    /// All of an object that the text lacks, since its default may differ from its members' zeros.
    NewObjects,
    /// The members that the text lacks beside a change, since another variant may require them.
    Siblings,
    /// All of an array that has changed, since a set's elements may be anywhere in it.
    Arrays,
}

/// By depth and by the name that the type writes, the other names that texts have had for it.
pub(super) type Spellings = BTreeMap<(usize, String), BTreeSet<String>>;

#[derive(Clone, Copy)]
pub(super) struct Versions<'a> {
    pub(super) text: &'a Value,
    pub(super) before: &'a Value,
    pub(super) after: &'a Value,
}

pub(super) struct Plan<'a> {
    pub(super) patch: Patch,
    /// The text lacks a name that has changed, beside one that the type does not write.
    pub(super) may_be_respelled: bool,
    reach: Reach,
    spellings: &'a Spellings,
    prints: Fingerprints<'a>,
    pending: Vec<(Pointer, Versions<'a>)>,
}

static EMPTY_OBJECT: Value = Value::Object(Map::new());

impl<'a> Plan<'a> {
    pub(super) fn new(versions: Versions<'a>, reach: Reach, spellings: &'a Spellings) -> Self {
        let mut plan = Self {
            patch: Patch::new(),
            may_be_respelled: false,
            reach,
            spellings,
            prints: Fingerprints::default(),
            pending: alloc::vec![(Pointer::new(), versions)],
        };
        while let Some((path, versions)) = plan.pending.pop() {
            match (versions.text, versions.before, versions.after) {
                (Value::Object(text), Value::Object(before), Value::Object(after)) => {
                    plan.object(&path, text, before, after);
                }
                (Value::Array(text), Value::Array(before), Value::Array(after))
                    if reach < Reach::Arrays =>
                {
                    plan.array(&path, text, before, after);
                }
                _ => plan.patch.replace(path, versions.after),
            }
        }
        plan
    }

    fn object(&mut self, path: &Pointer, text: &'a Map, before: &'a Map, after: &'a Map) {
        let is_foreign = |name: &&str| !before.contains_key(name) && !after.contains_key(name);
        let foreign = text.keys().find(is_foreign);
        let (depth, reach, spellings) = (path.tokens().count(), self.reach, self.spellings);
        let find = |name: &str| {
            let respelled = || {
                let others = spellings
                    .get(&(depth, name.into()))?
                    .iter()
                    .map(String::as_str);
                others
                    .filter(is_foreign)
                    .find_map(|other| text.get_key_value(other))
            };
            // An object of one member may be a variant, whose aliases are no duplicates.
            let is_variant = reach > Reach::Changes && text.len() == 1 && before.len() == 1;
            let variant = foreign.filter(|_| is_variant && before.contains_key(name));
            let found = text.get_key_value(name).or_else(respelled);
            found.or_else(|| text.get_key_value(variant?))
        };
        let is_leaf_change = |(name, new): (&str, &Value)| {
            !new.is_object() && !new.is_array() && before.get(name) != Some(new)
        };
        let adds_siblings = reach >= Reach::Siblings && after.iter().any(is_leaf_change);

        let mut lacks_a_change = false;
        for (name, old) in before.iter().filter(|(name, _)| !after.contains_key(name)) {
            match find(name) {
                Some((spelled, _)) => self.patch.remove(member(path, spelled)),
                None if reach == Reach::Probe && foreign.is_some() => {
                    self.patch.add(member(path, name), old);
                    lacks_a_change = true;
                }
                None => {}
            }
        }
        for (name, after) in after {
            let before = before.get(name);
            let is_same = before.is_some_and(|before| self.prints.are_equal(before, after));
            let (path, text, before) = match (find(name), before) {
                (None, _) if is_same && adds_siblings => {
                    self.patch.add(member(path, name), after);
                    lacks_a_change = true;
                    continue;
                }
                _ if is_same => continue,
                (Some((spelled, text)), None) => (member(path, spelled), text, emptied(text)),
                (Some((spelled, text)), Some(before)) => (member(path, spelled), text, before),
                (None, before) => {
                    lacks_a_change = true;
                    let is_partial = reach <= Reach::Changes && after.is_object();
                    let Some(before) = before.filter(|before| is_partial && before.is_object())
                    else {
                        self.patch.add(member(path, name), after);
                        continue;
                    };
                    self.patch.add(member(path, name), &EMPTY_OBJECT);
                    (member(path, name), &EMPTY_OBJECT, before)
                }
            };
            self.pending.push((
                path,
                Versions {
                    text,
                    before,
                    after,
                },
            ));
        }
        self.may_be_respelled |= lacks_a_change && foreign.is_some();
    }

    fn array(
        &mut self,
        path: &Pointer,
        text: &'a [Value],
        before: &'a [Value],
        after: &'a [Value],
    ) {
        if text.len() != before.len() || self.is_reordered(text, before) {
            return self.set(path, text, after);
        }
        let origins = origins(before, after, true, &mut self.prints);
        self.patch.rearrange(path, text.len(), &origins, after);
        for (index, (origin, after)) in origins.into_iter().zip(after).enumerate() {
            if let Some(at) = origin.index()
                && !self.prints.are_equal(&before[at], after)
            {
                let (text, before) = (&text[at], &before[at]);
                self.pending.push((
                    element(path, index),
                    Versions {
                        text,
                        before,
                        after,
                    },
                ));
            }
        }
    }

    fn prints_of(&mut self, values: &'a [Value]) -> Vec<u64> {
        Vec::from_iter(values.iter().map(|value| self.prints.of(value)))
    }

    /// Whether the type holds the text's elements in another order, as a set does.
    fn is_reordered(&mut self, text: &'a [Value], before: &'a [Value]) -> bool {
        let (mut text, mut before) = (self.prints_of(text), self.prints_of(before));
        let differs = text != before;
        text.sort_unstable();
        before.sort_unstable();
        differs && text == before
    }

    /// Keeps those of the text's elements that are still wanted, and adds the others after them.
    fn set(&mut self, path: &Pointer, text: &'a [Value], after: &'a [Value]) {
        let (had, wanted) = (self.prints_of(text), self.prints_of(after));
        let (had_set, wanted_set) = (BTreeSet::from_iter(&had), BTreeSet::from_iter(&wanted));
        let kept = (0..text.len()).filter(|&at| wanted_set.contains(&had[at]));
        let origins = Vec::from_iter(kept.map(Origin::Kept));
        self.patch.rearrange(path, text.len(), &origins, &[]);
        for (value, print) in after.iter().zip(&wanted) {
            if !had_set.contains(print) {
                self.patch.add(member(path, "-"), value);
            }
        }
    }
}

/// What stands for the zero that `text` was read as: its members are unknown, or else zeros too.
fn emptied(text: &Value) -> &Value {
    if text.is_object() {
        &EMPTY_OBJECT
    } else {
        text
    }
}
