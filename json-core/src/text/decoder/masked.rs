//! Reads an object again with only some of its members. The others are blanked out in a copy, so
//! every offset, line and column stays true.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::Decoder;
use super::lines::Lines;
use crate::error::Result;
use crate::wire::string::contents_lossy;

/// A member that stays in sight, by its stream offsets.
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

impl Decoder<'_> {
    /// The member with `prefix` taken off its name, if that has it.
    pub(crate) fn without_prefix(&self, mut member: Kept, prefix: &str) -> Option<Kept> {
        let text = &self.bytes()[self.pos_of(member.start)..self.pos_of(member.end)];
        let mut len = prefix.len();
        if !text[1..].starts_with(prefix.as_bytes()) || prefix.contains(['"', '\\']) {
            // No character takes more than six bytes of escapes for each of its own.
            let spells_it = |len: &usize| {
                let quoted = text.get(..=*len).map(|start| [start, b"\""].concat());
                quoted
                    .and_then(|quoted| contents_lossy(&quoted, 0))
                    .is_some_and(|it| it == prefix)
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
        let copy = mask(&self.bytes()[range.clone()], object.start, members);
        let (line, column) =
            (self.lines.locate(object.start, self.input.window())).unwrap_or((1, 1));
        let lines = Lines::starting_at(object.start, line - 1, object.start - (column - 1));
        self.stack.save_new_names(self.input.window());
        let (mark, inner) = (
            self.mark_value(range.start),
            self.input.masked(range.clone(), copy),
        );
        let outer = (
            mem::replace(&mut self.input, inner),
            mem::replace(&mut self.lines, lines),
        );
        self.stack.trails.push_prefix(mark.depth + 1, prefix);
        let outcome = read(self, 0);
        self.stack.trails.pop_prefix();
        (self.input, self.lines) = outer;
        self.go_back(&mark);
        self.settle(range.end);
        outcome.map(drop)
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

/// `object` starts at the stream offset `base`.
fn mask(object: &[u8], base: u64, members: &[Kept]) -> Vec<u8> {
    let blank = |&byte: &u8| if byte == b'\n' { byte } else { b' ' };
    let mut copy = Vec::from_iter(object.iter().map(blank));
    (copy[0], copy[object.len() - 1]) = (b'{', b'}');
    let mut previous_end = None;
    for member in members {
        let (quote, end) = ((member.quote - base) as usize, (member.end - base) as usize);
        // There was a comma in between, so there is room for one.
        let gap = &mut copy[previous_end.replace(end).unwrap_or(quote)..quote];
        if let Some(space) = gap.iter_mut().find(|byte| **byte == b' ') {
            *space = b',';
        }
        copy[quote..end].copy_from_slice(&object[quote..end]);
        copy[quote] = b'"';
    }
    copy
}
