//! What impls need to know while a JSON Merge Patch is being read.

use alloc::string::String;
use alloc::vec::Vec;

use crate::error::Result;
use crate::text::Decoder;
use crate::text::grammar::Container;
use crate::wire::pieces::{Piece, pieces};

impl Decoder<'_> {
    /// Whether the value at `pos` is part of a merge patch, and starts with `first`. What is inside
    /// an array is not: it stands for itself.
    #[inline]
    pub(crate) fn is_patch_of(&self, pos: usize, first: u8) -> bool {
        self.context.merge_patch.is_some() && self.byte(pos) == first && !self.is_inside_array()
    }

    /// The end of the member whose name ends at `name_end`, if it is one that removes. A patch is
    /// a slice, so the name's end stays where it is.
    #[inline]
    pub(crate) fn removal_after(&mut self, name_end: usize) -> Result<Option<usize>> {
        match self.context.merge_patch {
            Some(_) => self.pass_removal(name_end),
            None => Ok(None),
        }
    }

    #[cold]
    fn pass_removal(&mut self, name_end: usize) -> Result<Option<usize>> {
        let pos = self.colon(name_end)?;
        let removes = self.is_patch_of(pos, b'n');
        removes.then(|| self.literal(pos, b"null")).transpose()
    }

    /// The name of the first member from the one at `pos` on that removes nothing, or else of the last.
    #[cold]
    pub(crate) fn past_removals(&self, mut pos: usize) -> usize {
        if !self.is_patch_of(pos, b'"') {
            return pos;
        }
        let is_token = |piece| {
            !matches!(
                piece,
                Piece::Whitespace | Piece::Comment | Piece::Punctuation(b':' | b',')
            )
        };
        let mut tokens = pieces(self.bytes(), pos)
            .filter(|piece| is_token(piece.0))
            .skip(1);
        while tokens
            .next()
            .is_some_and(|(_, value)| self.byte(value.start) == b'n')
            && let Some((Piece::String, name)) = tokens.next()
        {
            pos = name.start;
        }
        pos
    }

    /// Where the names of the open object's `null` members start, from `pos` on. A patch has been validated.
    #[cold]
    pub(crate) fn later_null_names(&self, pos: usize) -> Vec<usize> {
        let (mut names, mut name, mut depth) = (Vec::new(), pos, 0usize);
        for (piece, range) in pieces(self.bytes(), pos) {
            match (piece, depth) {
                (Piece::Punctuation(b']' | b'}'), 0) => break,
                (Piece::Punctuation(b']' | b'}'), _) => depth -= 1,
                (Piece::Punctuation(b'[' | b'{'), _) => depth += 1,
                (Piece::String, 0) => name = range.start,
                (Piece::Bare, 0) if self.byte(range.start) == b'n' => names.push(name),
                _ => {}
            }
        }
        names
    }

    #[cold]
    fn is_inside_array(&self) -> bool {
        let mut depths = (1..=self.depth()).rev();
        depths.any(|depth| self.stack.level(depth).container == Container::Array)
    }

    /// Applies the merge patch at `pos` to the text of a value, and returns the result and the
    /// patch's end.
    #[cold]
    pub(crate) fn patch_text(&mut self, pos: usize, target: &str) -> Result<(String, usize)> {
        let (start, merge) = (self.offset_of(pos), self.context.merge_patch);
        let (patch, _, end) = self.raw(pos)?;
        match merge.map_or_else(|| Ok(patch.into()), |merge| merge(target, patch)) {
            Ok(merged) => Ok((merged, end)),
            Err(error) => Err(self.reject(error, start, end)),
        }
    }
}
