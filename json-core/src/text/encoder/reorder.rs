//! Sorts what has been written: the members of raw objects, and the items of sets and serde's maps.
//!
//! A raw value is first written in its own order, and cut before and after each member. Sorting an
//! object only links its cuts anew, so one last pass moves each byte once however deep it lies.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

use super::Encoder;

struct Cut {
    pos: usize,
    /// The cut after which the sorted text goes on from here.
    link: usize,
}

#[derive(Clone)]
struct Member {
    /// The cuts at its two ends.
    cuts: Range<usize>,
    /// In `Reorder::names`.
    name: Range<usize>,
}

#[derive(Default)]
pub(super) struct Reorder {
    cuts: Vec<Cut>,
    /// For each open object, the index of its first member.
    open: Vec<usize>,
    members: Vec<Member>,
    names: Vec<u8>,
    sorted: Vec<Member>,
}

/// Orders UTF-8 as the same text in UTF-16 would be: there, what lies beyond U+FFFF comes before
/// U+E000, whose first byte here is 0xEE.
fn utf16_rank(&byte: &u8) -> u16 {
    u16::from(byte) + if byte & 0xfe == 0xee { 0x100 } else { 0 }
}

impl Reorder {
    fn cut(&mut self, pos: usize) -> usize {
        let link = self.cuts.len();
        self.cuts.push(Cut { pos, link });
        link
    }

    pub(super) fn open(&mut self) {
        self.open.push(self.members.len());
    }

    /// A member's name is about to be written at `start`; any member before it ended at `previous_end`.
    pub(super) fn member(&mut self, previous_end: usize, start: usize, name: &[u8]) {
        self.end_member(previous_end);
        let cuts = self.cut(start)..0;
        self.names.extend_from_slice(name);
        let name = self.names.len() - name.len()..self.names.len();
        self.members.push(Member { cuts, name });
    }

    fn end_member(&mut self, end: usize) {
        let count = self.members.len();
        if self.open.last() != Some(&count) {
            self.members[count - 1].cuts.end = self.cut(end);
        }
    }

    /// The innermost object's last member ended at `end`.
    #[inline]
    pub(super) fn close(&mut self, end: usize, output: &[u8]) {
        self.end_member(end);
        let first = self.open.pop().unwrap_or_default();
        let members @ [Member { cuts, name }, ..] = &self.members[first..] else {
            return;
        };
        if !members.is_sorted_by(|left, right| self.compare(left, right, output).is_le()) {
            let mut sorted = core::mem::take(&mut self.sorted);
            members.clone_into(&mut sorted);
            sorted.sort_unstable_by(|left, right| self.compare(left, right, output));
            for (place, member) in members.iter().zip(&sorted) {
                self.cuts[place.cuts.start].link = member.cuts.start;
                self.cuts[member.cuts.end].link = place.cuts.end;
            }
            self.sorted = sorted;
        } else if self.cuts.len() == cuts.start + 2 * members.len() {
            // Nothing inside it moves either.
            self.cuts.truncate(cuts.start);
        }
        self.names.truncate(name.start);
        self.members.truncate(first);
    }

    /// By name and, where duplicates are allowed, then by the whole member, as in Go.
    #[inline]
    fn compare(&self, left: &Member, right: &Member, output: &[u8]) -> Ordering {
        let name = |member: &Member| self.names[member.name.clone()].iter().map(utf16_rank);
        let by_name = name(left).cmp(name(right));
        by_name.then_with(|| self.compare_text(left, right, output))
    }

    #[cold]
    #[inline(never)]
    fn compare_text(&self, left: &Member, right: &Member, output: &[u8]) -> Ordering {
        let text = |member: &Member| self.pieces(member.cuts.clone()).flat_map(|it| &output[it]);
        text(left).map(utf16_rank).cmp(text(right).map(utf16_rank))
    }

    /// The stretches of output that lead from one cut to another, in their sorted order.
    fn pieces(&self, cuts: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let next = move |&cut: &usize| (cut + 1 != cuts.end).then(|| self.cuts[cut + 1].link);
        let starts = core::iter::successors(Some(cuts.start), next);
        starts.map(|cut| self.cuts[cut].pos..self.cuts[cut + 1].pos)
    }

    /// Rearranges the value that ends at `end`.
    pub(super) fn apply(mut self, output: &mut [u8], end: usize) {
        let Some(&Cut { pos: start, link }) = self.cuts.first() else {
            return;
        };
        let (unsorted, last, mut pos) = (output[start..end].to_vec(), self.cut(end), start);
        for piece in self.pieces(link..last) {
            let piece = &unsorted[piece.start - start..piece.end - start];
            output[pos..][..piece.len()].copy_from_slice(piece);
            pos += piece.len();
        }
    }
}

impl Encoder<'_> {
    /// Sorts the buffered items at these positions by their names, or without those by their text.
    #[inline]
    pub(crate) fn sort_items(&mut self, items: &[(Option<String>, Range<usize>)]) {
        let output = self.output.bytes();
        let key = |at: &usize| match &items[*at] {
            (Some(name), _) => name.as_bytes(),
            (None, text) => &output[text.clone()],
        };
        if (0..items.len()).is_sorted_by_key(|at| key(&at)) {
            return;
        }
        let (mut order, mut sorted) = (Vec::from_iter(0..items.len()), Vec::new());
        order.sort_by_key(key);
        let separator = &output[items[0].1.end..items[1].1.start];
        for at in order {
            sorted.extend_from_slice(separator);
            sorted.extend_from_slice(&output[items[at].1.clone()]);
        }
        self.verbatim(items[0].1.start, &sorted[separator.len()..]);
    }
}
