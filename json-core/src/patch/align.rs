//! Finds the elements that two sequences have in common, in about linear time.

use alloc::vec::Vec;
use core::ops::Range;

use crate::text::names::fingerprint;

/// An index in the old sequence, and one in the new.
pub(super) type Pair = (usize, usize);

/// As [`common`], unless as few changes are needed if each element stays at its index.
pub(super) fn unchanged(old: &[&str], new: &[&str]) -> Vec<Pair> {
    // A fingerprint in front settles most comparisons without reading the text.
    let marked = [old, new]
        .map(|all| Vec::from_iter(all.iter().map(|&it| (fingerprint(it.as_bytes()), it))));
    let pairs = common(&marked[0], &marked[1]);
    let changes: usize = gaps(&pairs, old.len(), new.len())
        .map(|(old, new)| old.len().max(new.len()))
        .sum();
    let in_place =
        (0..old.len()).filter(|&index| old.len() == new.len() && old[index] == new[index]);
    let in_place = Vec::from_iter(in_place.map(|index| (index, index)));
    match old.len() == new.len() && old.len() - in_place.len() <= changes {
        true => in_place,
        false => pairs,
    }
}

/// How many elements are equal at the start, and how many of the others at the end.
pub(super) fn common_ends<T: PartialEq>(old: &[T], new: &[T]) -> (usize, usize) {
    let is_equal = |(left, right): &(&T, &T)| left == right;
    let head = old.iter().zip(new).take_while(is_equal).count();
    let backwards = old[head..].iter().rev().zip(new[head..].iter().rev());
    (head, backwards.take_while(is_equal).count())
}

/// The pairs of equal elements that keep their order, ascending: as many as can be found quickly.
pub(super) fn common<T: Ord + Copy>(old: &[T], new: &[T]) -> Vec<Pair> {
    let (head, tail) = common_ends(old, new);
    let (old_end, new_end) = (old.len() - tail, new.len() - tail);

    // What only one side has cannot be paired, and would only slow the search.
    let shared = |own: &[T], other: &[T]| -> (Vec<usize>, Vec<T>) {
        let mut other = other.to_vec();
        other.sort_unstable();
        let is_shared = |(_, element): &(usize, T)| other.binary_search(element).is_ok();
        (head..).zip(own.iter().copied()).filter(is_shared).unzip()
    };
    let (old_places, old_shared) = shared(&old[head..old_end], &new[head..new_end]);
    let (new_places, new_shared) = shared(&new[head..new_end], &old[head..old_end]);

    let mut pairs = Vec::from_iter((0..head).zip(0..));
    let middle = common_subsequence(&old_shared, &new_shared).into_iter();
    pairs.extend(middle.map(|(left, right)| (old_places[left], new_places[right])));
    pairs.extend((old_end..old.len()).zip(new_end..));
    pairs
}

/// Myers's algorithm, which settles for the best path so far each time that it has spent its edits.
fn common_subsequence<T: Eq>(old: &[T], new: &[T]) -> Vec<Pair> {
    let most_edits = ((1 << 21) / (old.len() + new.len() + 1)).clamp(32, 256);
    let (mut pairs, mut start) = (Vec::new(), (0, 0));
    while start.0 < old.len() && start.1 < new.len() {
        let at = |kept: usize, removed: usize, edits: usize| {
            (start.0 + kept + removed, start.1 + kept + edits - removed)
        };
        // By the number of edits and of removals among them, the most elements that can be kept.
        let mut rows: Vec<Vec<usize>> = Vec::new();
        let mut removed = loop {
            let edits = rows.len();
            let row = Vec::from_iter((0..=edits).map(|removed| {
                let kept = rows.last().map_or(0, |row| row[best_before(row, removed)]);
                let (left, right) = at(kept, removed, edits);
                let ahead = old.iter().skip(left).zip(new.iter().skip(right));
                kept + ahead.take_while(|(left, right)| left == right).count()
            }));
            let finished = (0..=edits).find(|&removed| {
                let (left, right) = at(row[removed], removed, edits);
                left >= old.len() && right >= new.len()
            });
            let merit = |&removed: &usize| (row[removed], removed.min(edits - removed));
            let best = (edits == most_edits).then(|| (0..=edits).max_by_key(merit));
            rows.push(row);
            if let Some(removed) = finished.or(best.flatten()) {
                break removed;
            }
        };
        let (first, last_row) = (pairs.len(), rows.len() - 1);
        let reached = at(rows[last_row][removed], removed, last_row);
        for edits in (0..rows.len()).rev() {
            let before = edits.checked_sub(1).map(|edits| &rows[edits]);
            let earlier = before.map_or(0, |row| best_before(row, removed));
            let kept = before.map_or(0, |row| row[earlier])..rows[edits][removed];
            pairs.extend(kept.rev().map(|kept| at(kept, removed, edits)));
            removed = earlier;
        }
        pairs[first..].reverse();
        start = reached;
    }
    pairs
}

/// The better of the paths in `row` from which one more edit makes `removed` removals.
fn best_before(row: &[usize], removed: usize) -> usize {
    match removed == row.len() || removed > 0 && row[removed - 1] > row[removed] {
        true => removed - 1,
        false => removed,
    }
}

/// The stretches of the two arrays before, between and after `pairs`.
pub(super) fn gaps(
    pairs: &[Pair],
    old_len: usize,
    new_len: usize,
) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let mut start = (0, 0);
    let ends = pairs.iter().copied().chain([(old_len, new_len)]);
    ends.map(move |end| {
        let start = core::mem::replace(&mut start, (end.0 + 1, end.1 + 1));
        (start.0..end.0, start.1..end.1)
    })
}
