//! The patch between two values.

use alloc::vec::Vec;

use super::pairing::pair;
use super::{Operation, Patch, unlimited};
use crate::pointer::Pointer;
use crate::value::Value;
use crate::wire::outline::Outline;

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
    // Sorted text shows at a glance what is equal. A value that has none is replaced whole.
    let sorted = unlimited().deterministic(true);
    let texts = [from, to].map(|value| sorted.marshal(value).unwrap_or_else(|_| "NaN".into()));
    let outlines = texts.each_ref().map(|text| Outline::new(text));
    let [old_root, new_root] = outlines.each_ref().map(Outline::root);
    let mut pending = alloc::vec![(Pointer::new(), from, to, old_root, new_root)];
    let mut patch = Patch::new();
    while let Some((path, from, to, old_text, new_text)) = pending.pop() {
        let first = pending.len();
        let below = |token: &str| {
            let mut path = path.clone();
            path.push(token);
            path
        };
        let add = |path, value: &Value| Operation::Add {
            path,
            value: value.clone(),
        };
        match (from, to) {
            (Value::Object(old), Value::Object(new))
                if old_text.is_object() && new_text.is_object() =>
            {
                let removed = old.keys().filter(|name| !new.contains_key(name));
                patch.extend(removed.map(|name| Operation::Remove { path: below(name) }));
                let (old_texts, new_texts) = (old_text.members(), new_text.members());
                for (name, to) in new {
                    match old.get(name) {
                        None => patch.push(add(below(name), to)),
                        Some(_) if old_texts[name] == new_texts[name] => {}
                        Some(from) => {
                            pending.push((below(name), from, to, old_texts[name], new_texts[name]))
                        }
                    }
                }
            }
            (Value::Array(old), Value::Array(new))
                if old_text.is_array() && new_text.is_array() =>
            {
                let element = |index: usize| below(itoa::Buffer::new().format(index));
                let (old_texts, new_texts) = (old_text.elements(), new_text.elements());
                let (mut is_kept, mut added) = (alloc::vec![false; old.len()], Vec::new());
                let pairing = pair(&old_texts, &new_texts);
                for (index, source) in pairing.sources.into_iter().enumerate() {
                    let Some(at) = source.filter(|_| !pairing.is_moved[index]) else {
                        added.push(add(element(index), &new[index]));
                        continue;
                    };
                    is_kept[at] = true;
                    let (old_text, new_text) = (old_texts[at], new_texts[index]);
                    if old_text != new_text {
                        pending.push((element(index), &old[at], &new[index], old_text, new_text));
                    }
                }
                let removed = (0..old.len()).rev().filter(|&at| !is_kept[at]);
                patch.extend(removed.map(|at| Operation::Remove { path: element(at) }));
                patch.extend(added);
            }
            _ if from == to => {}
            _ => patch.push(Operation::Replace {
                path,
                value: to.clone(),
            }),
        }
        pending[first..].reverse();
    }
    patch
}
