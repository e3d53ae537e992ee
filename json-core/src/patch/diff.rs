//! The patch between two values.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use super::align::{gaps, pair_changed, unchanged};
use super::fingerprints::Fingerprints;
use super::rope::Rope;
use super::{Operation, Patch};
use crate::pointer::Pointer;
use crate::value::Value;

/// A patch of `add`, `remove` and `replace` that turns `from` into `to`.
///
/// Elements that keep their order are left alone, so one insertion into an array is one operation.
/// The time is about linear, and so the patch between very different arrays may not be the shortest.
///
/// ```
/// use json_core::{json, marshal, patch};
///
/// let patch = patch::diff(&json!({"ports": [80, 443]}), &json!({"ports": [22, 80, 443]}));
/// assert_eq!(marshal(&patch)?, r#"[{"op":"add","path":"/ports/0","value":22}]"#);
/// # Ok::<(), json_core::Error>(())
/// ```
pub fn diff(from: &Value, to: &Value) -> Patch {
    let (mut patch, mut prints) = (Patch::new(), Fingerprints::default());
    let mut pending = Vec::new();
    if !prints.are_equal(from, to) {
        pending.push((Pointer::new(), from, to));
    }
    while let Some((path, from, to)) = pending.pop() {
        let first = pending.len();
        match (from, to) {
            (Value::Object(old), Value::Object(new)) => {
                for name in old.keys().filter(|name| !new.contains_key(name)) {
                    patch.remove(member(&path, name));
                }
                for (name, to) in new {
                    match old.get(name) {
                        None => patch.add(member(&path, name), to),
                        Some(from) if prints.are_equal(from, to) => {}
                        Some(from) => pending.push((member(&path, name), from, to)),
                    }
                }
            }
            (Value::Array(old), Value::Array(new)) => {
                let origins = origins(old, new, false, &mut prints);
                patch.rearrange(&path, old.len(), &origins, new);
                for (index, origin) in origins.into_iter().enumerate() {
                    if let Some(from) = origin.index().map(|at| &old[at])
                        && !prints.are_equal(from, &new[index])
                    {
                        pending.push((element(&path, index), from, &new[index]));
                    }
                }
            }
            _ => patch.replace(path, to),
        }
        pending[first..].reverse();
    }
    patch
}

pub(super) fn member(path: &Pointer, name: &str) -> Pointer {
    let mut path = path.clone();
    path.push(name);
    path
}

pub(super) fn element(path: &Pointer, index: usize) -> Pointer {
    member(path, itoa::Buffer::new().format(index))
}

/// Where an element of the new array comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    New,
    /// The old element at this index, changed or not. These keep their order.
    Kept(usize),
    /// The equal old element at this index.
    Moved(usize),
}

impl Origin {
    pub(super) fn index(self) -> Option<usize> {
        match self {
            Self::New => None,
            Self::Kept(index) | Self::Moved(index) => Some(index),
        }
    }
}

/// The origin of each element of `new`.
pub(super) fn origins<'a>(
    old: &'a [Value],
    new: &'a [Value],
    finds_moves: bool,
    prints: &mut Fingerprints<'a>,
) -> Vec<Origin> {
    let [old_prints, new_prints] =
        [old, new].map(|side| Vec::from_iter(side.iter().map(|value| prints.of(value))));
    let pairs = unchanged(&old_prints, &new_prints);
    let gaps = || gaps(&pairs, old.len(), new.len());
    let (mut origins, mut is_moved) = (vec![Origin::New; new.len()], vec![false; old.len()]);
    if finds_moves {
        let spare = gaps().flat_map(|gap| gap.0);
        let mut spare = BTreeSet::from_iter(spare.map(|at| (old_prints[at], at)));
        for index in gaps().flat_map(|gap| gap.1) {
            let print = new_prints[index];
            if let Some(&(_, at)) = spare.range((print, 0)..=(print, usize::MAX)).next() {
                spare.remove(&(print, at));
                (origins[index], is_moved[at]) = (Origin::Moved(at), true);
            }
        }
    }
    for (before, after) in gaps().filter(|gap| !gap.0.is_empty() && !gap.1.is_empty()) {
        let before = Vec::from_iter(before.filter(|&at| !is_moved[at]).map(|at| (at, &old[at])));
        let after = after.filter(|&at| origins[at] == Origin::New);
        let after = Vec::from_iter(after.map(|at| (at, &new[at])));
        for (at, index) in pair_changed(&before, &after, prints) {
            origins[index] = Origin::Kept(at);
        }
    }
    for &(at, index) in &pairs {
        origins[index] = Origin::Kept(at);
    }
    origins
}

impl Patch {
    pub(super) fn add(&mut self, path: Pointer, value: &Value) {
        let value = value.clone();
        self.push(Operation::Add { path, value });
    }

    pub(super) fn remove(&mut self, path: Pointer) {
        self.push(Operation::Remove { path });
    }

    pub(super) fn replace(&mut self, path: Pointer, value: &Value) {
        let value = value.clone();
        self.push(Operation::Replace { path, value });
    }

    /// Gives the array at `path`, which is `old_len` long, the elements that `origins` name. Those
    /// that move wait at its end meanwhile.
    pub(super) fn rearrange(
        &mut self,
        path: &Pointer,
        old_len: usize,
        origins: &[Origin],
        new: &[Value],
    ) {
        let mut fates = vec![Origin::New; old_len];
        for &origin in origins {
            if let Some(at) = origin.index() {
                fates[at] = origin;
            }
        }
        let (mut waiting, mut len) = (Vec::new(), 0);
        for (at, fate) in fates.into_iter().enumerate().rev() {
            match fate {
                Origin::New => self.remove(element(path, at)),
                Origin::Kept(_) => len += 1,
                Origin::Moved(_) => {
                    let (from, path) = (element(path, at), member(path, "-"));
                    self.push(Operation::Move { from, path });
                    waiting.push(at);
                }
            }
        }
        let mut waiting = Rope::new(waiting);
        for (index, &origin) in origins.iter().enumerate() {
            match origin {
                Origin::New => self.add(element(path, index), &new[index]),
                Origin::Kept(_) => continue,
                Origin::Moved(at) => {
                    let place = waiting.partition_point(|&other| other > at);
                    waiting.remove(place);
                    let (from, path) = (element(path, len + place), element(path, index));
                    self.push(Operation::Move { from, path });
                }
            }
            len += 1;
        }
    }
}
