//! Merges one valid text into another in linear time. What is not named keeps its spelling.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::wire::outline::{Entry, Outline, Part, unquoted};

/// What is still to be written.
enum Task<'a> {
    Copy(&'a str),
    /// An old value, and the change to it.
    Merge(Part<'a>, Part<'a>),
}

/// `target` with the object `changes` merged in. The error is a name that is changed, and comes twice.
/// Being generic, this is compiled only in the programs that merge text.
pub(super) fn merge_objects(
    target: impl AsRef<str>,
    changes: &str,
    null_removes: bool,
) -> Result<String, String> {
    let (old, new) = (Outline::new(target.as_ref()), Outline::new(changes));
    let mut merged = String::new();
    let mut tasks = alloc::vec![Task::Merge(old.root(), new.root())];
    while let Some(task) = tasks.pop() {
        let (old, new) = match task {
            Task::Merge(old, new) if new.is_object() => {
                (if old.is_object() { old } else { Part::NULL }, new)
            }
            Task::Merge(_, Part { text, .. }) | Task::Copy(text) => {
                merged.push_str(text);
                continue;
            }
        };
        // Each change is taken when its member is found. What is left is then added.
        let mut changes =
            BTreeMap::from_iter(new.entries().map(|it| (unquoted(it.name), Some(it.value))));
        let mut members: Vec<(Entry<'_>, Task<'_>)> = Vec::new();
        for member in old.entries() {
            let task = match changes.get_mut(&unquoted(member.name)).map(Option::take) {
                None => Task::Copy(member.value.text),
                Some(Some(change)) => Task::Merge(member.value, change),
                Some(None) => return Err(unquoted(member.name).into()),
            };
            members.push((member, task));
        }
        members.extend(new.entries().filter_map(|member| {
            let change = changes.get_mut(&unquoted(member.name))?.take()?;
            Some((member, Task::Merge(Part::NULL, change)))
        }));
        members.retain(|(_, task)| {
            !(null_removes && matches!(task, Task::Merge(_, Part { text: "null", .. })))
        });
        merged.push('{');
        let inside = old.text.strip_suffix('}').unwrap_or_default();
        tasks.extend(["}", &inside[inside.trim_ascii_end().len()..]].map(Task::Copy));
        for (index, (member, task)) in members.into_iter().enumerate().rev() {
            let (before, after) = member.gap.split_once(',').unwrap_or(("", member.gap));
            let comma = if index > 0 { "," } else { "" };
            tasks.push(task);
            tasks.extend([member.colon, member.name, after, comma, before].map(Task::Copy));
        }
    }
    Ok(merged)
}
