//! A patch does to a text what it does to a value, and costs no comment but those of what it removes.

use std::ops::Range;

use json_core::patch::{self, Operation, Patch};
use json_core::{Decoder, Kind, Options, Pointer, RawValue, Value, json};

use super::case::Case;
use super::comments::{find_comments, relaxed};

const MOST_OPERATIONS: usize = 12;

/// The text is a document, a NUL, and then four bytes for each operation.
pub fn check(data: &[u8]) {
    let Some(case) = Case::new(data) else { return };
    let mut parts = case.text.splitn(2, |&byte| byte == 0);
    let (text, script) = (parts.next().unwrap(), parts.next().unwrap_or_default());
    let options = relaxed(&case.unlimited()).allow_duplicate_names(false);
    let options = options.max_depth(usize::MAX).stringify_numbers(false);
    let (Ok(text), Ok(())) = (str::from_utf8(text), relaxed(&case.options).validate(text)) else {
        return assert!(
            Patch::new()
                .apply_to_text(text, &relaxed(&case.options))
                .is_err()
        );
    };
    let Ok(before) = options.unmarshal::<Value>(text) else {
        return;
    };

    let (mut after, mut stepwise, mut patch) = (before.clone(), text.to_owned(), Patch::new());
    let mut has_removed = false;
    for &bytes in script.as_chunks().0.iter().take(MOST_OPERATIONS) {
        let operation = operation(bytes, &after);
        let Some((next, removed)) = perform(&operation, after.clone()) else {
            let (mut failing, mut target) = (patch.clone(), before.clone());
            failing.push(operation);
            let error = failing.apply(&mut target).unwrap_err();
            assert_eq!(error.pointer().as_str(), format!("/{}", patch.len()));
            assert_same(&target, &before);
            let in_text = failing.apply_to_text(text, &options).unwrap_err();
            assert_eq!(in_text.to_string(), error.to_string());
            continue;
        };
        let edited = Patch::from(vec![operation.clone()]).apply_to_text(&stepwise, &options);
        let edited = edited.unwrap();
        let lost = match (&operation, &removed) {
            (_, None) => 0..0,
            // The place is named as it is once the value has left its own.
            (Operation::Move { .. }, _) => 0..stepwise.len(),
            (_, Some(path)) => surroundings(&stepwise, path, &options),
        };
        assert_eq!(options.unmarshal::<Value>(&edited).expect(&edited), next);
        assert_keeps_comments(&stepwise, lost, &edited);
        has_removed |= removed.is_some();
        patch.push(operation);
        (after, stepwise) = (next, edited);
    }

    let mut patched = before.clone();
    patch.apply(&mut patched).unwrap();
    assert_same(&patched, &after);
    let edited = patch.apply_to_text(text, &options).unwrap();
    assert_eq!(options.unmarshal::<Value>(&edited).expect(&edited), after);
    assert_keeps_comments(text, 0..if has_removed { text.len() } else { 0 }, &edited);
    if Options::new().validate(text).is_ok() {
        Options::new().validate(&edited).expect(&edited);
    }
    // Under limits, a patch may fail, but what it gives is within them.
    let limited = relaxed(&case.options);
    if let Ok(edited) = patch.apply_to_text(text, &limited) {
        limited.validate(&edited).expect(&edited);
    }
    check_other_routes(text, &before, &after, &options);
}

/// `diff`, `update_text` and the merge patches must get from one value to the other as well.
fn check_other_routes(text: &str, before: &Value, after: &Value, options: &Options) {
    let mut patched = before.clone();
    patch::diff(before, after).apply(&mut patched).unwrap();
    assert_eq!(&patched, after);
    match patch::update_text(text, after, options) {
        Ok(updated) => {
            assert_eq!(
                &options.unmarshal::<Value>(&updated).expect(&updated),
                after
            );
            assert!(before != after || updated == text);
        }
        // Only a comment can make it matter which element is which.
        Err(error) => assert!(!find_comments(text.as_bytes()).is_empty(), "{error}"),
    }

    let (mut merged, mut typed) = (after.clone(), after.clone());
    let mut raw: RawValue = json_core::from_value(after).unwrap();
    patch::merge(&mut merged, before);
    patch::merge_typed(text, &mut typed, options).unwrap();
    patch::merge_typed(text, &mut raw, options).unwrap();
    assert_same(&typed, &merged);
    assert_eq!(options.unmarshal::<Value>(raw.as_str()).unwrap(), merged);
}

/// Members must have the same order too.
fn assert_same(left: &Value, right: &Value) {
    assert_eq!(left.to_string(), right.to_string());
}

fn operation([kind, path, from, value]: [u8; 4], document: &Value) -> Operation {
    let mut places = vec![(Pointer::new(), document)];
    for index in 0..usize::from(u8::MAX) {
        let Some((parent, container)) = places.get(index).cloned() else {
            break;
        };
        let elements = (0..).zip(container.as_array().into_iter().flatten());
        let members = container.as_object().into_iter().flatten();
        let members = members.map(|(name, value)| (name.to_owned(), value));
        let items =
            members.chain(elements.map(|(index, value): (usize, _)| (index.to_string(), value)));
        places.extend(items.map(|(token, value)| (below(&parent, &token), value)));
    }
    let place = |byte: u8| places[usize::from(byte) % places.len()].clone();
    let ((path, _), (from, there)) = (place(path), place(from));
    let path = match kind / 6 % 8 {
        token @ 0..4 => below(&path, ["-", "0", "1", "new\"/"][usize::from(token)]),
        _ => path,
    };
    let values =
        json!([null, 7, 2.5, "/*<\n", [], {}, [1, 2], {"a": {"b": [null, {}]}, "c": null}]);
    let value = values.get(usize::from(value % 10)).unwrap_or(there).clone();
    match kind % 6 {
        0 => Operation::Add { path, value },
        1 => Operation::Remove { path },
        2 => Operation::Replace { path, value },
        3 => Operation::Move { from, path },
        4 => Operation::Copy { from, path },
        _ => Operation::Test { path, value },
    }
}

fn below(parent: &Pointer, token: &str) -> Pointer {
    let mut path = parent.clone();
    path.push(token);
    path
}

/// The plainest reading of RFC 6902. Also gives the place whose value was removed or overwritten.
fn perform(operation: &Operation, mut document: Value) -> Option<(Value, Option<Pointer>)> {
    let path = operation.path();
    let removed = match operation {
        Operation::Add { value, .. } => document.pointer_insert(path, value.clone()).ok()?,
        Operation::Remove { .. } => Some(document.pointer_remove(path)?),
        Operation::Replace { value, .. } => Some(std::mem::replace(
            document.pointer_mut(path)?,
            value.clone(),
        )),
        Operation::Move { from, .. } if from == path => document.pointer(from).map(|_| None)?,
        Operation::Move { from, .. } if from.contains(path) => return None,
        Operation::Move { from, .. } => {
            let value = document.pointer_remove(from)?;
            document.pointer_insert(path, value).ok()?
        }
        Operation::Copy { from, .. } => {
            let value = document.pointer(from)?.clone();
            document.pointer_insert(path, value).ok()?
        }
        Operation::Test { value, .. } => (document.pointer(path)? == value).then_some(None)?,
    };
    // A scalar that is overwritten has no comments inside it, and its member keeps its own.
    let is_overwritten = !matches!(operation, Operation::Remove { .. } | Operation::Move { .. });
    let removed = removed.filter(|old| !is_overwritten || old.is_array() || old.is_object());
    Some((document, removed.map(|_| path.clone())))
}

/// The text from the token before the item at `path` to the end of the token after it.
fn surroundings(text: &str, path: &Pointer, options: &Options) -> Range<usize> {
    let (mut dec, mut start, mut is_inside) = (Decoder::from_slice(text, options), 0, false);
    let depth = path.tokens().count();
    while let Some(token) = dec.read_token().unwrap() {
        let opens = usize::from(matches!(token.kind(), Kind::BeginArray | Kind::BeginObject));
        if dec.depth() >= depth + opens && path.contains(&dec.pointer()) {
            is_inside = true;
        } else if is_inside {
            break;
        } else {
            start = dec.offset() as usize;
        }
    }
    start..dec.offset() as usize
}

fn assert_keeps_comments(text: &str, lost: Range<usize>, edited: &str) {
    let kept = find_comments(edited.as_bytes()).into_iter();
    let mut kept = Vec::from_iter(kept.map(|range| &edited[range]));
    for range in find_comments(text.as_bytes()) {
        if !lost.contains(&range.start) {
            let comment = &text[range];
            let Some(index) = kept.iter().position(|&kept| kept == comment) else {
                panic!("{comment:?} of {text:?} is not in {edited:?}");
            };
            kept.swap_remove(index);
        }
    }
}
