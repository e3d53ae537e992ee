//! Merges one valid text into another in linear time. What is not named keeps its spelling.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::wire::pieces::{Piece, pieces};
use crate::wire::string::contents_lossy;

/// A value, and its members if it is an object.
#[derive(Default)]
struct Part<'a> {
    name: String,
    /// All from the comma or brace before it up to the value.
    head: &'a str,
    value: &'a str,
    /// Their indices among the parts of the text.
    members: Vec<usize>,
}

/// The whole of `text`, and then each member of an object that is in no array.
fn parts(text: &str) -> Vec<Part<'_>> {
    let mut parts = alloc::vec![Part::default()];
    // The open objects with their starts, and how many containers are open from the first array on.
    let (mut open, mut in_array) = (Vec::<(usize, usize)>::new(), 0);
    let (mut head, mut start, mut wants_name) = (0, 0, false);
    for (piece, range) in pieces(text.as_bytes(), 0) {
        let last = parts.len() - 1;
        match (piece, open.last().copied()) {
            (Piece::Punctuation(b'[' | b'{'), _) if in_array > 0 => in_array += 1,
            (Piece::Punctuation(b']' | b'}'), _) if in_array > 0 => {
                in_array -= 1;
                parts[last].value = &text[start..range.end];
            }
            _ if in_array > 0 => {}
            (Piece::Whitespace | Piece::Punctuation(b':'), _) => {}
            (Piece::Punctuation(b','), _) => (head, wants_name) = (range.end, true),
            (Piece::Punctuation(b'}'), Some((object, start))) => {
                parts[object].value = &text[start..range.end];
                open.pop();
            }
            (_, Some((object, _))) if wants_name => {
                let name = contents_lossy(text.as_bytes(), range.start).unwrap_or_default();
                parts.push(Part {
                    name,
                    ..Part::default()
                });
                parts[object].members.push(last + 1);
                wants_name = false;
            }
            _ => {
                (parts[last].head, parts[last].value) =
                    (&text[head..range.start], &text[range.clone()]);
                if piece == Piece::Punctuation(b'{') {
                    open.push((last, range.start));
                    (head, wants_name) = (range.end, true);
                } else if piece == Piece::Punctuation(b'[') {
                    (start, in_array) = (range.start, 1);
                }
            }
        }
    }
    parts
}

/// What is still to be written.
enum Task<'p> {
    Copy(&'p str),
    /// An old value, and the change to it.
    Merge(&'p Part<'p>, &'p Part<'p>),
}

/// `target` with the object `changes` merged in. The error is a name that is changed, and comes twice.
pub(super) fn merge_objects(
    target: &str,
    changes: &str,
    null_removes: bool,
) -> Result<String, String> {
    let (olds, news, nothing) = (parts(target), parts(changes), Part::default());
    let (mut merged, mut tasks) = (String::new(), alloc::vec![Task::Merge(&olds[0], &news[0])]);
    while let Some(task) = tasks.pop() {
        let (old, new) = match task {
            Task::Merge(old, new) if new.value.starts_with('{') => (old, new),
            Task::Merge(_, &Part { value: text, .. }) | Task::Copy(text) => {
                merged.push_str(text);
                continue;
            }
        };
        // By name, each change and whether it has found its member.
        let (mut named, mut members) = (BTreeMap::new(), Vec::new());
        for change in new.members.iter().map(|&index| &news[index]) {
            if named.insert(&change.name, (change, false)).is_some() {
                return Err(change.name.clone());
            }
        }
        for member in old.members.iter().map(|&index| &olds[index]) {
            let task = match named.get_mut(&member.name) {
                None => Task::Copy(member.value),
                Some((_, true)) => return Err(member.name.clone()),
                Some((change, is_found)) => {
                    *is_found = true;
                    Task::Merge(member, change)
                }
            };
            members.push((member.head, task));
        }
        let added = new.members.iter().map(|&index| &news[index]);
        let added = added.filter(|change| !named[&change.name].1);
        members.extend(added.map(|change| (change.head, Task::Merge(&nothing, change))));
        if null_removes {
            members.retain(|(_, task)| !matches!(task, Task::Merge(_, Part { value: "null", .. })));
        }
        merged.push('{');
        let inside = old.value.strip_suffix('}').unwrap_or_default();
        tasks.extend(["}", &inside[inside.trim_ascii_end().len()..]].map(Task::Copy));
        for (index, (head, task)) in members.into_iter().enumerate().rev() {
            tasks.extend([
                task,
                Task::Copy(head),
                Task::Copy(if index > 0 { "," } else { "" }),
            ]);
        }
    }
    Ok(merged)
}
