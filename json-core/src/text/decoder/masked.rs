//! Reads an object again with only some of its members. The others are blanked out, so every
//! offset, line and column stays true. The outermost such object is copied, and those inside it
//! are changed in that copy and then put back.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;
use core::{iter, mem};

use super::Decoder;
use super::input::Input;
use super::lines::Lines;
use crate::error::Result;
use crate::wire::string::contents_lossy;

/// A member that is not blanked out, by its stream offsets.
#[derive(Clone, Copy)]
pub(crate) struct Kept {
    pub(crate) start: u64,
    /// Where its name's opening quote is put: at the start, or on the last byte of a prefix.
    pub(crate) quote: u64,
    end: u64,
}

impl Kept {
    pub(crate) fn whole(Range { start, end }: Range<u64>) -> Self {
        let quote = start;
        Self { start, quote, end }
    }
}

impl<'de> Decoder<'de> {
    /// The member with `prefix` taken off its name, if that has it.
    pub(crate) fn without_prefix(&self, mut member: Kept, prefix: &str) -> Option<Kept> {
        let text = &self.bytes()[self.pos_of(member.start)..self.pos_of(member.end)];
        let mut len = prefix.len();
        if !text[1..].starts_with(prefix.as_bytes()) || prefix.contains(['"', '\\']) {
            // No character takes more than six bytes of escapes for each of its own.
            let spells_it = |len: &usize| {
                let quoted = text.get(..=*len).map(|start| [start, b"\""].concat());
                quoted.is_some_and(|text| contents_lossy(&text, 0).as_deref() == Some(prefix))
            };
            contents_lossy(text, 0).filter(|name| name.starts_with(prefix))?;
            len = (len..=6 * len).find(spells_it)?;
        }
        member.quote += len as u64;
        Some(member)
    }

    /// Runs `read` on the object that has just been read from these offsets, and is still in the
    /// window. The members have lost `prefix`. Afterwards the decoder stands where it did.
    pub(crate) fn masked(
        &mut self,
        object: Range<u64>,
        members: &[Kept],
        prefix: String,
        read: impl FnOnce(&mut Self, usize) -> Result<usize>,
    ) -> Result<()> {
        let range = self.pos_of(object.start)..self.pos_of(object.end);
        let mark = self.mark_value(range.start);
        let outer = (!self.input.is_masked()).then(|| self.enter_copy(range.clone()));
        let (base, pos) = (self.offset_of(0), self.pos_of(object.start));
        let in_window = |gap: Range<u64>| (gap.start - base) as usize..(gap.end - base) as usize;
        let gaps = || gaps(object.clone(), members).map(in_window);
        let hidden = self.input.masked_mut(|bytes| blank_out(bytes, gaps()));
        self.stack.trails.push_prefix(mark.depth + 1, prefix);
        let outcome = read(self, pos);
        self.stack.trails.pop_prefix();
        let restore = |bytes: &mut [u8]| put_back(bytes, gaps(), hidden.unwrap_or_default());
        match outer {
            Some(outer) => (self.input, self.lines) = outer,
            None => _ = self.input.masked_mut(restore),
        }
        self.rewind(&mark);
        self.settle(range.end);
        outcome.map(drop)
    }

    /// Goes on in a copy of this range of the window, and returns what was read before.
    fn enter_copy(&mut self, range: Range<usize>) -> (Input<'de>, Lines) {
        let start = self.offset_of(range.start);
        self.lines.locate(start, self.input.window());
        let lines = Lines::starting_at(self.lines.counted);
        self.stack.save_names(self.input.window());
        let copy = self.input.masked(range);
        let outer = mem::replace(&mut self.input, copy);
        (outer, mem::replace(&mut self.lines, lines))
    }

    /// Notes that the current member is passed over, and returns true, if its object is one that is
    /// being offered to an embed.
    #[inline]
    pub(crate) fn leave_offered_member(&mut self) -> bool {
        let (top, context) = (&self.stack.top, &mut self.context);
        let is_offered = top.start == context.offered && top.mark != 0;
        if is_offered {
            context.offer.get_or_insert_default().left.push(top.mark);
        }
        is_offered
    }

    /// Whether the object that has just been opened is offered to an embed that is to see only its
    /// own names. If so, notes that it takes those.
    #[cfg(feature = "serde")]
    #[inline]
    pub(crate) fn takes_members_by_name(&mut self) -> bool {
        let (start, context) = (self.stack.top.start, &mut self.context);
        if start != context.offered || start == context.attempts.value {
            return false;
        }
        let offer = context.offer.get_or_insert_default();
        offer.is_listed |= !offer.is_payload;
        !offer.is_payload
    }
}

/// What lies inside the object's braces and around its `members`. Each gap but the last ends with
/// the byte that becomes a member's opening quote.
fn gaps(object: Range<u64>, members: &[Kept]) -> impl Iterator<Item = Range<u64>> {
    let starts = iter::once(object.start + 1).chain(members.iter().map(|member| member.end));
    let ends = members.iter().map(|member| member.quote + 1);
    (starts.zip(ends.chain([object.end - 1]))).map(|(start, end)| start..end)
}

/// Leaves only line breaks, commas and opening quotes in the `gaps`, and returns what was there.
fn blank_out(bytes: &mut [u8], gaps: impl Iterator<Item = Range<usize>>) -> Vec<u8> {
    let (mut hidden, mut gaps) = (Vec::new(), gaps.enumerate().peekable());
    while let Some((index, gap)) = gaps.next() {
        let gap = &mut bytes[gap];
        hidden.extend_from_slice(gap);
        gap.iter_mut()
            .for_each(|byte| *byte = if *byte == b'\n' { *byte } else { b' ' });
        if let ([before @ .., quote], Some(_)) = (gap, gaps.peek()) {
            *quote = b'"';
            // There was a comma in between, so there is room for one.
            if let Some(space) = before.iter_mut().find(|byte| **byte == b' ' && index > 0) {
                *space = b',';
            }
        }
    }
    hidden
}

fn put_back(bytes: &mut [u8], gaps: impl Iterator<Item = Range<usize>>, hidden: Vec<u8>) {
    let mut hidden = &hidden[..];
    for gap in gaps {
        let (own, later) = hidden.split_at(gap.len());
        bytes[gap].copy_from_slice(own);
        hidden = later;
    }
}
