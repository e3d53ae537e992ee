//! Sorts the members of raw objects, moving each byte once however deep it lies.
//!
//! The value is first written in its own order, while the members of each object are noted and
//! sorted. One last pass then copies the pieces out in the sorted order.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

/// An object that is out of order, or has one inside it.
struct Object {
    /// From the first member's name to the end of the last member.
    body: Range<usize>,
    /// A comma and whitespace, as they stand between any two members.
    separator: Range<usize>,
    /// Its members in `Reorder::sorted`; empty if they were in order.
    members: Range<usize>,
}

struct Member {
    text: Range<usize>,
    /// In `Reorder::names`.
    name: Range<usize>,
}

#[derive(Default)]
pub(super) struct Reorder {
    /// Ascending by where they start.
    objects: Vec<Object>,
    sorted: Vec<Range<usize>>,
    /// For each open object, its index in `objects` and that of its first member in `members`.
    open: Vec<(usize, usize)>,
    members: Vec<Member>,
    names: Vec<u8>,
}

/// Orders UTF-8 as the same text in UTF-16 would be: there, what lies beyond U+FFFF comes before
/// U+E000, whose first byte here is 0xEE.
fn utf16_rank(&byte: &u8) -> u16 {
    u16::from(byte) + if byte & 0xfe == 0xee { 0x100 } else { 0 }
}

impl Reorder {
    pub(super) fn open(&mut self, pos: usize) {
        self.open.push((self.objects.len(), self.members.len()));
        self.objects.push(Object {
            body: pos..pos,
            separator: 0..0,
            members: 0..0,
        });
    }

    /// A member's name is about to be written at `start`; any member before it ended at `previous_end`.
    pub(super) fn member(&mut self, previous_end: usize, start: usize, name: &[u8]) {
        self.end_member(previous_end);
        let name_start = self.names.len();
        self.names.extend_from_slice(name);
        self.members.push(Member {
            text: start..start,
            name: name_start..self.names.len(),
        });
    }

    fn end_member(&mut self, end: usize) {
        let first = self.open.last().map_or(0, |open| open.1);
        if let Some(member) = self.members[first..].last_mut() {
            member.text.end = end;
        }
    }

    /// The innermost object's last member ended at `end`.
    pub(super) fn close(&mut self, end: usize, output: &[u8]) {
        self.end_member(end);
        let Some((index, first)) = self.open.pop() else {
            return;
        };
        let mut all = core::mem::take(&mut self.members);
        let members = &mut all[first..];
        let names_len = members.first().map_or(self.names.len(), |it| it.name.start);
        if members.is_sorted_by(|left, right| self.compare(left, right, output).is_le()) {
            if index + 1 == self.objects.len() {
                self.objects.pop();
            }
        } else {
            let body = members[0].text.start..end;
            let separator = members[0].text.end..members[1].text.start;
            members.sort_unstable_by(|left, right| self.compare(left, right, output));
            let start = self.sorted.len();
            self.sorted
                .extend(members.iter().map(|member| member.text.clone()));
            self.objects[index] = Object {
                body,
                separator,
                members: start..self.sorted.len(),
            };
        }
        all.truncate(first);
        self.members = all;
        self.names.truncate(names_len);
    }

    /// By name and, where duplicates are allowed, then by the whole member, as in Go.
    #[inline]
    fn compare(&self, left: &Member, right: &Member, output: &[u8]) -> Ordering {
        let name = |member: &Member| self.names[member.name.clone()].iter().map(utf16_rank);
        let text = |member: &Member| {
            let pieces = self.pieces(member.text.clone());
            pieces.flat_map(|piece| &output[piece]).map(utf16_rank)
        };
        let by_name = name(left).cmp(name(right));
        by_name.then_with(|| text(left).cmp(text(right)))
    }

    /// The stretches of output that make up `whole` once the objects inside it are sorted.
    fn pieces(&self, whole: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut pending = alloc::vec![whole];
        core::iter::from_fn(move || {
            let stretch = pending.pop()?;
            // An object's body starts where its first member does, and is not inside that member.
            let is_behind = |object: &Object| object.body.start <= stretch.start;
            let next = self.objects.partition_point(is_behind);
            let inside = |object: &&Object| object.body.start < stretch.end;
            let Some(object) = self.objects.get(next).filter(inside) else {
                return Some(stretch);
            };
            pending.push(object.body.end..stretch.end);
            for (index, member) in self.sorted[object.members.clone()].iter().enumerate().rev() {
                pending.push(member.clone());
                pending.extend((index > 0).then(|| object.separator.clone()));
            }
            Some(stretch.start..object.body.start)
        })
    }

    /// Rearranges the value that was written at `value`.
    pub(super) fn apply(&self, output: &mut [u8], value: Range<usize>) {
        if self.sorted.is_empty() {
            return;
        }
        let unsorted = output[value.clone()].to_vec();
        let mut pos = value.start;
        for piece in self.pieces(value.clone()) {
            let piece = &unsorted[piece.start - value.start..piece.end - value.start];
            output[pos..pos + piece.len()].copy_from_slice(piece);
            pos += piece.len();
        }
    }
}
