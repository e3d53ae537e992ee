//! Recognises unknown members: those of an object for which its reader has no field.
//!
//! They repeat as an object's other members do, so the shapes learn them, on paths that belong to
//! one reader. A name that is predicted there needs no lookup to be known as an unknown member, and no
//! search to be known as new.

use super::shapes::{NO_SHAPE, Shape};
use super::{Decoder, Next, Span};
use crate::error::Result;
use crate::text::grammar::Container;

/// The unknown members that one object has had: none, a path, or as [`NO_SHAPE`] names that the decoder
/// remembers one by one.
#[derive(Clone, Copy, Default)]
pub(crate) struct UnknownNames(Option<Shape>);

/// Readers that give the same identity must take the same names for unknown members, under the same options.
pub(crate) type Identity = [usize; 2];

impl Decoder<'_> {
    #[inline]
    fn path_of(&mut self, unknown: &mut UnknownNames, reader: Identity) -> Shape {
        let root = || self.shapes.root_of(reader, self.options.flags);
        let shape = unknown.0.or_else(root).unwrap_or(NO_SHAPE);
        *unknown.0.insert(shape)
    }

    /// As [`remember_name`](Self::remember_name), for an unknown member.
    #[inline(never)]
    pub(crate) fn remember_unknown(
        &mut self,
        name: Span,
        unknown: &mut UnknownNames,
        reader: Identity,
    ) -> Result<()> {
        let shape = match self.path_of(unknown, reader) {
            NO_SHAPE => None,
            from => self.learn_name(from, false, name),
        };
        unknown.0 = shape.or(Some(NO_SHAPE));
        match shape {
            Some(_) => Ok(()),
            None => self.remember_name(name),
        }
    }

    /// Whether the name at `pos` is predicted as the next unknown member. It is then remembered, but unread.
    #[inline]
    pub(crate) fn predicts_unknown(
        &mut self,
        pos: usize,
        unknown: &mut UnknownNames,
        reader: Identity,
    ) -> bool {
        let from = self.path_of(unknown, reader);
        let predicted = self.shapes.predict(from, false, self.input.bytes(), pos);
        predicted
            .map(|(shape, _)| unknown.0 = Some(shape))
            .is_some()
    }

    /// Skips the unknown member whose name has just been read, unless it is a duplicate, and then goes on
    /// as [`skip_predicted`](Self::skip_predicted) does.
    #[inline(never)]
    pub(crate) fn skip_unknown(
        &mut self,
        name: Span,
        unknown: &mut UnknownNames,
        reader: Identity,
    ) -> Result<Next> {
        self.remember_unknown(name, unknown, reader)?;
        let shape = unknown.0.unwrap_or(NO_SHAPE);
        match self.skip_value_of(name.end, shape)? {
            Next::Item(pos) => self.skip_predicted(pos, unknown),
            end => Ok(end),
        }
    }

    /// Skips the members from the name at `pos` on, for as long as they are predicted unknown members.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn skip_predicted(
        &mut self,
        pos: usize,
        unknown: &mut UnknownNames,
    ) -> Result<Next> {
        match &mut unknown.0 {
            Some(shape) if *shape != NO_SHAPE => self.skip_along(pos, shape),
            _ => Ok(Next::Item(pos)),
        }
    }

    #[inline(never)]
    fn skip_along(&mut self, mut pos: usize, path: &mut Shape) -> Result<Next> {
        while let Some((shape, node)) = self.shapes.predict(*path, false, self.input.bytes(), pos) {
            let name_end = pos + node.len();
            self.mark_name(pos);
            *path = shape;
            match self.skip_value_of(name_end, shape)? {
                Next::Item(next) => pos = next,
                end => return Ok(end),
            }
        }
        Ok(Next::Item(pos))
    }

    /// Goes from the end of a name to what follows its value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn skip_value_of(&mut self, name_end: usize, shape: Shape) -> Result<Next> {
        let pos = self.colon(name_end)?;
        let end = match self.try_skip(pos, shape) {
            Some(end) => end,
            None => self.skip_by_steps(pos)?,
        };
        self.next_member(end)
    }

    /// Lets another reader go on with the object at the stream offset `start`, and still find the
    /// duplicates of its unknown members. It does nothing while that is not the innermost container.
    #[inline]
    pub(crate) fn recall_unknown(&mut self, unknown: &mut UnknownNames, start: u64) {
        let top = &self.stack.top;
        if (top.container, top.start) == (Container::Object, start)
            && let Some(shape) = unknown.0.replace(NO_SHAPE)
        {
            self.hand_over_names(shape);
        }
    }
}
