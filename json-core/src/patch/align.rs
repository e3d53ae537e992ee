//! Decides which elements of one array have become which of another, in about linear time.

use alloc::vec::Vec;
use core::ops::Range;

use super::fingerprints::Fingerprints;
use super::values::children;
use crate::value::Value;

/// An index in the old array, and one in the new.
pub(super) type Pair = (usize, usize);

/// The pairs of equal elements that keep their order, ascending: as many as can be found quickly.
pub(super) fn unchanged(old: &[u64], new: &[u64]) -> Vec<Pair> {
    let is_equal = |(left, right): &(&u64, &u64)| left == right;
    let head = old.iter().zip(new).take_while(is_equal).count();
    let backwards = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = backwards.take_while(is_equal).count();
    let (old_end, new_end) = (old.len() - tail, new.len() - tail);

    // What only one side has cannot be paired, and would only slow the search.
    let shared = |own: &[u64], other: &[u64]| -> (Vec<usize>, Vec<u64>) {
        let mut other = other.to_vec();
        other.sort_unstable();
        let is_shared = |(_, print): &(usize, u64)| other.binary_search(print).is_ok();
        (head..).zip(own.iter().copied()).filter(is_shared).unzip()
    };
    let (old_places, old_shared) = shared(&old[head..old_end], &new[head..new_end]);
    let (new_places, new_shared) = shared(&new[head..new_end], &old[head..old_end]);

    let mut pairs = Vec::from_iter((0..head).zip(0..));
    let middle = common_subsequence(&old_shared, &new_shared).into_iter();
    pairs.extend(middle.map(|(left, right)| (old_places[left], new_places[right])));
    pairs.extend((old_end..old.len()).zip(new_end..));

    if old.len() == new.len() {
        let in_place = (0..old.len()).filter(|&index| old[index] == new[index]);
        let in_place = Vec::from_iter(in_place.map(|index| (index, index)));
        let gaps = gaps(&pairs, old.len(), new.len());
        if old.len() - in_place.len() <= gaps.map(|(old, new)| old.len().max(new.len())).sum() {
            return in_place;
        }
    }
    pairs
}

/// Myers's algorithm, which settles for the best path so far each time that it has spent its edits.
fn common_subsequence(old: &[u64], new: &[u64]) -> Vec<Pair> {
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
    pairs
        .iter()
        .copied()
        .chain([(old_len, new_len)])
        .map(move |end| {
            let start = core::mem::replace(&mut start, (end.0 + 1, end.1 + 1));
            (start.0..end.0, start.1..end.1)
        })
}

/// Pairs each of the fewer elements of one gap with one of the others, the likest that is near.
pub(super) fn pair_changed<'a>(
    old: &[(usize, &'a Value)],
    new: &[(usize, &'a Value)],
    prints: &mut Fingerprints<'a>,
) -> Vec<Pair> {
    const NEAR: usize = 8;
    let is_shrinking = new.len() < old.len();
    let (fewer, mut more) = if is_shrinking { (new, old) } else { (old, new) };
    let mut pairs = Vec::with_capacity(fewer.len());
    for (done, &(index, value)) in fewer.iter().enumerate() {
        let choices = 0..=(more.len() - (fewer.len() - done)).min(NEAR);
        let chosen = match choices.end() {
            0 => None,
            _ => choices
                .rev()
                .max_by_key(|&at| likeness(value, more[at].1, prints)),
        };
        let chosen = chosen.unwrap_or(0);
        let other = more[chosen].0;
        pairs.push(if is_shrinking {
            (other, index)
        } else {
            (index, other)
        });
        more = &more[chosen + 1..];
    }
    pairs
}

/// How many items two containers have in common, at the same name or index.
fn likeness<'a>(left: &'a Value, right: &'a Value, prints: &mut Fingerprints<'a>) -> usize {
    let items = children(left).into_iter().flatten().enumerate();
    let counterparts = items.filter_map(|(index, (name, own))| {
        Some((
            own,
            name.map_or_else(|| right.get(index), |name| right.get(name))?,
        ))
    });
    counterparts
        .filter(|&(own, other)| prints.of(own) == prints.of(other))
        .count()
}
