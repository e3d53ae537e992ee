//! Steps that write brackets, separators and whitespace.

use super::Encoder;
use super::path::ARRAY;
use crate::error::{Error, Result};
use crate::options::switches::{MULTILINE, SPACE_AFTER_COMMA};
use crate::text::grammar::{Container, too_deep};

#[cfg_attr(not(debug_assertions), inline(always))]
fn brackets(container: Container) -> [u8; 2] {
    match container {
        Container::Array => *b"[]",
        _ => *b"{}",
    }
}

impl Encoder<'_> {
    /// Refuses to go deeper once the stack budget is spent.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn check_stack(&mut self, pos: usize) -> Result<()> {
        match self.stack_budget.is_low() {
            true => self.check_stack_closely(pos),
            false => Ok(()),
        }
    }

    #[cold]
    #[inline(never)]
    fn check_stack_closely(&mut self, pos: usize) -> Result<()> {
        let checked = self.stack_budget.check(self.options.blind_stack_bytes());
        checked.map_err(|error| self.reject(error, pos))
    }

    /// Refuses one more container at `pos`.
    pub(super) fn check_nesting(&mut self, pos: usize) -> Result<()> {
        self.check_stack(pos)?;
        match self.depth() < self.options.get_max_depth() {
            true => Ok(()),
            false => Err(self.nested_too_deep(pos)),
        }
    }

    #[cold]
    #[inline(never)]
    fn nested_too_deep(&mut self, pos: usize) -> Error {
        self.reject(too_deep(self.options.get_max_depth()), pos)
    }

    /// Writes `[` or `{`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open(&mut self, pos: usize, container: Container) -> Result<usize> {
        if let Some(room) = self.output.ready_room(pos)
            && !self.stack_budget.is_low()
            && self.path.is_near(1)
            && self.path.depth() < self.options.get_max_depth()
        {
            self.path.push(container);
            *room = [brackets(container)[0]];
            self.is_first |= container == Container::Object;
            return Ok(pos + 1);
        }
        self.open_slowly(pos, container)?;
        Ok(pos + 1)
    }

    #[cold]
    #[inline(never)]
    fn open_slowly(&mut self, pos: usize, container: Container) -> Result<()> {
        self.check_nesting(pos)?;
        self.path.push(container);
        self.is_first |= container == Container::Object;
        self.punctuation(pos, brackets(container)[0]);
        Ok(())
    }

    /// Writes `[]` or `{}`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn empty(&mut self, pos: usize, container: Container) -> Result<usize> {
        if self.depth() >= self.options.get_max_depth() {
            return Err(self.nested_too_deep(pos));
        }
        *self.room(pos) = brackets(container);
        Ok(pos + 2)
    }

    /// Writes the `]` or `}` of the innermost container.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn close(&mut self, pos: usize, container: Container) -> usize {
        if let Some(room) = self.output.compact_room(pos)
            && (container == Container::Array || self.names.is_none())
            && self.path.is_near(0)
            && self.path.depth() > 0
        {
            self.path.pop();
            room[0] = brackets(container)[1];
            self.is_first &= container == Container::Array;
            return pos + 1;
        }
        self.close_slowly(pos, container)
    }

    #[inline(never)]
    fn close_slowly(&mut self, mut pos: usize, container: Container) -> usize {
        let is_empty = match container {
            Container::Array => self.path.mark == ARRAY,
            _ => core::mem::take(&mut self.is_first),
        };
        self.path.pop();
        self.forget_names();
        if self.options.has(MULTILINE) && !is_empty {
            pos = self.new_line(pos);
        }
        self.punctuation(pos, brackets(container)[1])
    }

    /// Writes what comes before an element or a name: a comma unless it is the first, and whitespace.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn separator(&mut self, pos: usize, is_first: bool) -> Result<usize> {
        let Some(room) = self.output.compact_room(pos) else {
            return self.separator_slowly(pos, is_first);
        };
        room[0] = b',';
        Ok(pos + usize::from(!is_first))
    }

    #[inline(never)]
    fn separator_slowly(&mut self, pos: usize, is_first: bool) -> Result<usize> {
        if let Some(room) = self.output.indented_room(pos)
            && let Some(len) = self.margin.next_line(room, is_first, self.path.depth())
        {
            return Ok(pos + len);
        }
        self.any_separator(pos, is_first)
    }

    /// It is here, just before a comma, that a full buffer is handed to the writer.
    #[inline(never)]
    fn any_separator(&mut self, mut pos: usize, is_first: bool) -> Result<usize> {
        if !is_first {
            if pos >= self.output.flush_at {
                pos = self.drain(pos)?;
            }
            *self.room(pos) = *b", ";
            pos += 1 + usize::from(self.options.has(SPACE_AFTER_COMMA));
        }
        Ok(match self.options.has(MULTILINE) {
            true => self.new_line(pos),
            false => pos,
        })
    }

    /// Begins the next element of an array.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn element(&mut self, pos: usize) -> Result<usize> {
        let pos = self.separator(pos, self.path.mark == ARRAY)?;
        self.path.mark += 1;
        Ok(pos)
    }

    /// Runs `write` while nothing is handed to the writer, so that positions stay valid.
    #[inline]
    pub(crate) fn buffered<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let flush_at = self.output.replace_flush_at(usize::MAX);
        let outcome = write(self);
        self.output.replace_flush_at(flush_at);
        outcome
    }
}
