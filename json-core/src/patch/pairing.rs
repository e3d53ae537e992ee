//! Decides which elements of one array have become which of another, and says where that is a guess.
//!
//! Both arrays are as the encoder writes them under `deterministic`, so equal values have equal text.

use alloc::borrow::Cow;
use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::align::{Pair, common, common_ends, gaps, unchanged};
use crate::text::names::fingerprint;
use crate::wire::outline::{Part, unquoted};

pub(super) struct Pairing {
    /// For each new element, the old one that it is, changed or not.
    pub(super) sources: Vec<Option<usize>>,
    /// For each new element, whether it has moved. The others keep their order.
    pub(super) is_moved: Vec<bool>,
    /// The old elements that might as well have had another fate.
    pub(super) guesses: Vec<usize>,
}

pub(super) fn pair(old: &[Part<'_>], new: &[Part<'_>]) -> Pairing {
    let [old_texts, new_texts] = [old, new].map(|all| Vec::from_iter(all.iter().map(|it| it.text)));
    let (mut sources, mut is_taken) = (alloc::vec![None; new.len()], alloc::vec![false; old.len()]);
    let mut sure = unchanged(&old_texts, &new_texts);
    let mut keys = [whole, identity].into_iter();
    loop {
        for (at, index) in sure {
            (sources[index], is_taken[at]) = (Some(at), true);
        }
        let Some(key) = keys.next() else { break };
        let spare = (0..old.len()).filter(|&at| !is_taken[at]);
        let wanted = (0..new.len()).filter(|&at| sources[at].is_none());
        let spare = spare.map(|at| (at, old[at]));
        sure = matches(spare, wanted.map(|at| (at, new[at])), key);
    }

    let in_order = common(&Vec::from_iter((0..old.len()).map(Some)), &sources);
    let mut is_moved = Vec::from_iter(sources.iter().map(Option::is_some));
    for &(_, index) in &in_order {
        is_moved[index] = false;
    }

    // What is left is paired by its place.
    let (mut guesses, mut removed) = (Vec::new(), BTreeSet::new());
    let is_shuffled = is_moved.contains(&true) && sources.contains(&None);
    for (before, after) in gaps(&in_order, old.len(), new.len()) {
        let before = Vec::from_iter(before.filter(|&at| !is_taken[at]));
        let after = Vec::from_iter(after.filter(|&index| sources[index].is_none()));
        let is_bare = |&at: &usize| !old[at].text.starts_with(['"', '[', '{']);
        let is_sure = match (&before[..], &after[..]) {
            (_, []) => true,
            (&[at], &[index]) => may_be_same(old[at], new[index]),
            // Numbers that stand side by side are told apart only by their places.
            _ => before.len() == after.len() && before.iter().all(is_bare),
        };
        for (&at, &index) in before.iter().zip(&after) {
            sources[index] = Some(at);
        }
        removed.extend(before.iter().skip(after.len()).map(|&at| old_texts[at]));
        guesses.extend(before.into_iter().filter(|_| is_shuffled || !is_sure));
    }
    // Of equal elements, any may be the one that has gone.
    let (old_span, new_span) = differing(&old_texts, &new_texts);
    let changed = new_texts[new_span].iter();
    let twins = BTreeSet::from_iter(changed.filter(|text| removed.contains(*text)));
    guesses.extend(old_span.filter(|&at| twins.contains(&old_texts[at])));
    Pairing {
        sources,
        is_moved,
        guesses,
    }
}

/// Where the arrays differ, widened so that no run of equal old elements is cut.
fn differing(old: &[&str], new: &[&str]) -> (Range<usize>, Range<usize>) {
    let (mut head, mut tail) = common_ends(old, new);
    let is_cut = |at: usize| at > 0 && old.get(at) == Some(&old[at - 1]);
    while is_cut(head) {
        head -= 1;
    }
    while is_cut(old.len() - tail) {
        tail -= 1;
    }
    (head..old.len() - tail, head..new.len() - tail)
}

type Key<'a> = SmallVec<[Cow<'a, str>; 2]>;

fn whole(element: Part<'_>) -> Key<'_> {
    smallvec![element.text.into()]
}

/// What tells an element from the others: its `id`, or its `name`, or else all its strings.
pub(super) fn identity(element: Part<'_>) -> Key<'_> {
    let members = element.members();
    match members.get("id").or(members.get("name")) {
        _ if element.height() == 0 => smallvec![element.text[..1].into(), unquoted(element.text)],
        Some(id) => smallvec![unquoted(id.text)],
        None => {
            let items = members.into_values().chain(element.elements());
            let strings = items.filter(|it| it.text.starts_with('"'));
            strings.map(|it| unquoted(it.text)).collect()
        }
    }
}

/// The pairs of elements that have a key which no other has, on either side.
pub(super) fn matches<'a>(
    old: impl Iterator<Item = (usize, Part<'a>)>,
    new: impl Iterator<Item = (usize, Part<'a>)>,
    key: fn(Part<'a>) -> Key<'a>,
) -> Vec<Pair> {
    let sides = old.map(|it| (false, it)).chain(new.map(|it| (true, it)));
    let mut keyed = Vec::from_iter(sides.map(|(is_new, (index, element))| {
        let key = key(element);
        let print = key.last().map(|text| fingerprint(text.as_bytes()));
        ((print, key), is_new, index)
    }));
    keyed.sort_unstable();
    let owners = keyed.chunk_by(|left, right| left.0 == right.0);
    Vec::from_iter(owners.filter_map(|owners| match owners {
        [((Some(_), _), false, old), (_, true, new)] => Some((*old, *new)),
        _ => None,
    }))
}

/// Whether an element that takes another's place can be that one, changed.
fn may_be_same(old: Part<'_>, new: Part<'_>) -> bool {
    let (old, new) = (old.members(), new.members());
    let stays = |name: &str| old.get(name) == new.get(name);
    // A container that differs may have changed only a little.
    let may_stay = |(name, value): (&Cow<'_, str>, &Part<'_>)| stays(name) || value.height() > 0;
    stays("id") && (old.len() < 2 || old.iter().any(may_stay))
}
