//! What impls need to know while input is merged into a value, plainly or as a JSON Merge Patch.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::adapter::{Own, replace};
use super::raw_merge::merge_objects;
use super::traits::JsonUnmarshalOwned;
use crate::context::Merging;
use crate::error::{Error, ErrorKind, Result, Shown};
use crate::options::switches::MERGE_WITH_LEGACY_SEMANTICS;
use crate::text::grammar::Container;
use crate::text::{Decoder, Kind};
use crate::wire::pieces::{Piece, pieces};

/// The error for an object that would replace a value whose other members must stay.
#[cold]
pub(crate) fn cannot_merge() -> Error {
    let message = "an object cannot be merged into this type, which is only ever read whole";
    Error::new(ErrorKind::Unsupported, message).with_hint(
        "a type can merge if it is derived, has `from` and `into` of one type, or has a `merge_json`",
    )
}

impl Decoder<'_> {
    /// Runs `merge`, during which members that the input does not name must stay.
    #[inline]
    pub(crate) fn overlaying<T>(&mut self, merge: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context.merging;
        if outer == Merging::No && !self.options.has(MERGE_WITH_LEGACY_SEMANTICS) {
            self.context.merging = Merging::Overlay;
        }
        let outcome = merge(self);
        self.context.merging = outer;
        outcome
    }

    /// Whether the value at `pos` is an object that must not take the place of what is there.
    #[inline]
    pub(crate) fn merges_object(&self, pos: usize) -> bool {
        self.context.merging != Merging::No && self.byte(pos) == b'{'
    }

    /// As [`merges_object`](Self::merges_object), for the next value of the public calls.
    pub(crate) fn merges_next_object(&mut self) -> Result<bool> {
        Ok(self.context.merging != Merging::No && self.peek_kind()? == Some(Kind::BeginObject))
    }

    /// Replaces a value that has no way to merge, unless that could lose its members.
    pub(crate) fn replace_whole<T>(
        &mut self,
        value: &mut T,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<()> {
        // It is read first, since a type that takes no object has a better error.
        match (self.merges_next_object()?, read(self)?) {
            (true, _) => return Err(cannot_merge()),
            (false, new) => *value = new,
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn is_patch(&self) -> bool {
        cfg!(feature = "patch") && self.context.merging == Merging::Patch
    }

    /// Whether the value at `pos` is part of a merge patch, and starts with `first`. What is inside
    /// an array is not: it stands for itself.
    #[inline]
    pub(crate) fn is_patch_of(&self, pos: usize, first: u8) -> bool {
        self.is_patch() && self.byte(pos) == first && !self.is_inside_array()
    }

    /// The end of the member whose name ends at `name_end`, if it is one that removes. A patch is
    /// a slice, so the name's end stays where it is.
    #[inline]
    pub(crate) fn removal_after(&mut self, name_end: usize) -> Result<Option<usize>> {
        match self.is_patch() {
            true => self.pass_removal(name_end),
            false => Ok(None),
        }
    }

    #[cold]
    fn pass_removal(&mut self, name_end: usize) -> Result<Option<usize>> {
        let pos = self.colon(name_end)?;
        let removes = self.is_patch_of(pos, b'n');
        removes.then(|| self.literal(pos, b"null")).transpose()
    }

    /// The name of the first member from the one at `pos` on that removes nothing, or else of the last.
    #[inline]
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
    #[inline]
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

    /// Merges the object at `pos` into the text of a value, and returns the result and the object's end.
    #[cold]
    #[inline]
    pub(crate) fn merge_text(&mut self, pos: usize, target: &str) -> Result<(String, usize)> {
        let (start, null_removes) = (self.offset_of(pos), self.is_patch_of(pos, b'{'));
        let limit = self.options.get_max_value_bytes();
        let (changes, _, end) = self.raw(pos)?;
        let error = match merge_objects(target, changes, null_removes) {
            Ok(merged) if merged.len() <= limit.max(target.len()) => return Ok((merged, end)),
            Ok(_) => result_too_large(limit),
            Err(name) => name_comes_twice(&name),
        };
        Err(self.reject(error, start, end))
    }

    /// As [`merge_text`](Self::merge_text), for a tree that cannot be changed in place.
    #[cold]
    pub(crate) fn merge_as_text<T: JsonUnmarshalOwned>(
        &mut self,
        pos: usize,
        target: &str,
    ) -> Result<(T, usize)> {
        let start = self.offset_of(pos);
        let (merged, end) = self.merge_text(pos, target)?;
        let mut dec = Decoder::from_slice(merged.as_bytes(), &self.options);
        match dec.unmarshal_as::<T, Own>() {
            Ok(merged) => Ok((merged, end)),
            Err(error) => Err(self.reject(error, start, end)),
        }
    }

    /// Merges the value at `pos` into such a tree, which is shown as its JSON.
    pub(crate) fn merge_tree<T: Display + JsonUnmarshalOwned>(
        &mut self,
        tree: &mut T,
        pos: usize,
    ) -> Result<usize> {
        if !self.merges_object(pos) {
            return replace::<T, Own>(tree, self, pos);
        }
        let end;
        (*tree, end) = self.merge_as_text(pos, &tree.to_string())?;
        Ok(end)
    }
}

#[cold]
pub(crate) fn result_too_large(limit: usize) -> Error {
    let message = alloc::format!("the result would take more than {limit} bytes");
    Error::new(ErrorKind::TooLarge, message).with_hint("`max_value_bytes` sets the limit")
}

#[cold]
pub(crate) fn name_comes_twice(name: &str) -> Error {
    let message = alloc::format!("the name \"{}\" comes twice in its object", Shown(name));
    Error::new(ErrorKind::DuplicateName, message)
}
