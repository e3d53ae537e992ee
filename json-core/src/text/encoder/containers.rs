//! Steps that write brackets, separators, whitespace and names.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::Encoder;
use crate::error::{Error, ErrorKind, Result, Step};
use crate::options::switches::{
    ALLOW_DUPLICATE_NAMES, MULTILINE, SPACE_AFTER_COLON, SPACE_AFTER_COMMA, SPACED,
    STRINGIFY_NUMBERS,
};
use crate::text::Kind;
use crate::text::grammar::{Container, Expect, not_one_value, too_deep};
use crate::text::names::duplicate_name;
use crate::wire::string::contents_lossy;

impl Encoder<'_> {
    /// Refuses to go deeper once the stack budget is spent.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn check_stack(&mut self, pos: usize) -> Result<()> {
        match self.stack_budget.is_low() {
            true => self.check_stack_closely(pos),
            false => Ok(()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn check_nesting(&mut self, pos: usize) -> Result<()> {
        match self.depth() >= self.options.get_max_depth() || self.stack_budget.is_low() {
            true => self.check_nesting_closely(pos),
            false => Ok(()),
        }
    }

    #[cold]
    #[inline(never)]
    fn check_stack_closely(&mut self, pos: usize) -> Result<()> {
        let checked = self.stack_budget.check(self.options.blind_stack_bytes());
        checked.map_err(|error| self.reject(error, pos))
    }

    #[cold]
    #[inline(never)]
    fn check_nesting_closely(&mut self, pos: usize) -> Result<()> {
        self.check_stack_closely(pos)?;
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

    /// Enters a container without writing its bracket.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn enter(&mut self, pos: usize, container: Container) -> Result<()> {
        self.check_nesting(pos)?;
        self.stack.push_unplaced(container, Expect::Driven);
        Ok(())
    }

    /// Writes `[` or `{`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open(&mut self, pos: usize, container: Container) -> Result<usize> {
        self.enter(pos, container)?;
        Ok(self.punctuation(
            pos,
            if container == Container::Array {
                b'['
            } else {
                b'{'
            },
        ))
    }

    /// Writes `[]` or `{}`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn empty(&mut self, pos: usize, container: Container) -> Result<usize> {
        if self.depth() >= self.options.get_max_depth() {
            return Err(self.nested_too_deep(pos));
        }
        *self.room(pos) = if container == Container::Array {
            *b"[]"
        } else {
            *b"{}"
        };
        Ok(pos + 2)
    }

    /// Writes the `]` or `}` of the innermost container. It is empty if no item has been marked.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn close(&mut self, mut pos: usize, container: Container) -> usize {
        let is_empty = self.stack.top.mark == 0;
        self.stack.pop_unplaced();
        if self.options.has(MULTILINE) && !is_empty {
            pos = self.last_line(pos);
        }
        if container == Container::Array {
            return self.punctuation(pos, b']');
        }
        self.forget_names();
        self.punctuation(pos, b'}')
    }

    /// Forgets the names of the objects that have been left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn forget_names(&mut self) {
        if let Some(names) = &mut self.names {
            names.close_to(self.stack.depth());
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_due_to_flush(&self, pos: usize) -> bool {
        pos >= self.output.flush_at
    }

    /// Hands the buffer to the writer if it is full enough. A comma must come next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn before_comma(&mut self, pos: usize) -> Result<usize> {
        if self.is_due_to_flush(pos) {
            self.drain(pos)
        } else {
            Ok(pos)
        }
    }

    /// Writes what comes before an element or a name: a comma unless it is the first, and whitespace.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn separate(&mut self, pos: usize) -> Result<usize> {
        self.separate_unless_first(pos, self.stack.top.mark == 0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn separate_unless_first(&mut self, mut pos: usize, is_first: bool) -> Result<usize> {
        if !is_first {
            pos = self.before_comma(pos)?;
            pos = self.punctuation(pos, b',');
        }
        Ok(if self.options.has(SPACED) {
            self.space_item(pos, is_first)
        } else {
            pos
        })
    }

    #[inline(never)]
    fn space_item(&mut self, pos: usize, is_first: bool) -> usize {
        self.space_item_inline(pos, is_first)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn space_item_inline(&mut self, mut pos: usize, is_first: bool) -> usize {
        if self.options.has(SPACE_AFTER_COMMA) && !is_first {
            pos = self.punctuation(pos, b' ');
        }
        if self.options.has(MULTILINE) {
            self.new_line(pos)
        } else {
            pos
        }
    }

    #[inline(never)]
    fn last_line(&mut self, pos: usize) -> usize {
        self.new_line(pos)
    }

    /// Begins the next element of an array.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn element(&mut self, pos: usize) -> Result<usize> {
        self.element_at(pos, self.stack.top.mark)
    }

    /// As [`element`](Self::element), for a caller that has the index at hand.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn element_at(&mut self, pos: usize, index: u64) -> Result<usize> {
        let pos = self.separate_unless_first(pos, index == 0)?;
        self.stack.top.mark = index + 1;
        Ok(pos)
    }

    /// Ends an object that remembers no names, and begins the one at `index` in the same array,
    /// with no whitespace between them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_object(&mut self, pos: usize, index: u64) -> Result<usize> {
        self.stack.next_sibling(index + 1);
        *self.room(pos) = *b"},{ ";
        if !self.is_due_to_flush(pos) {
            return Ok(pos + 3);
        }
        let pos = self.drain(pos + 1)?;
        Ok(self.verbatim(pos, b",{"))
    }

    /// Begins a member whose name cannot be a duplicate, and returns where its value goes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn member(&mut self, pos: usize, name: &str) -> Result<usize> {
        let pos = self.separate(pos)?;
        self.mark_name(pos);
        let pos = self.string_inline(pos, name);
        Ok(self.colon(pos))
    }

    /// Makes the name about to be written at `pos` the one that pointers go through.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn mark_name(&mut self, pos: usize) {
        self.stack.top.mark = self.offset_of(pos);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn colon(&mut self, pos: usize) -> usize {
        *self.room(pos) = *b": ";
        pos + 1 + usize::from(self.options.has(SPACE_AFTER_COLON))
    }

    /// Refuses a name that the object has had, unless duplicates are allowed.
    pub(crate) fn remember_name(&mut self, name: &str, pos: usize) -> Result<()> {
        let allowed = self.options.has(ALLOW_DUPLICATE_NAMES);
        match allowed
            || self.names.get_or_insert_default().insert(
                self.stack.depth(),
                name.as_bytes(),
                None,
                &[],
            ) {
            true => Ok(()),
            false => Err(self.duplicate(name, pos)),
        }
    }

    #[cold]
    pub(crate) fn duplicate(&mut self, name: &str, pos: usize) -> Error {
        let object = self.trail(self.depth().saturating_sub(1));
        let member = object.then(Step::Name(name.into()));
        duplicate_name(name.as_bytes()).at_output(member, self.offset_of(pos))
    }

    /// Runs `write` while nothing is handed to the writer, so that positions stay valid.
    #[inline]
    pub(crate) fn buffered<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let flush_at = core::mem::replace(&mut self.output.flush_at, usize::MAX);
        let outcome = write(self);
        self.output.flush_at = flush_at;
        outcome
    }

    /// Has `write` write a value at `pos` and makes a name of it: a number or a boolean is quoted,
    /// and anything else but a string is an error. The name is not marked.
    pub(crate) fn key(
        &mut self,
        pos: usize,
        write: &mut dyn FnMut(&mut Self, usize) -> Result<usize>,
    ) -> Result<usize> {
        let flags = self.options.flags;
        let mark = core::mem::take(&mut self.stack.top.mark);
        self.options.flags |= STRINGIFY_NUMBERS;
        let outcome = self.buffered(|enc| write(enc, pos));
        self.options.flags = flags;
        let end = outcome?;
        let first = self.output.bytes().get(pos..end).and_then(<[u8]>::first);
        let error = match first.copied().and_then(Kind::of) {
            Some(kind @ (Kind::String | Kind::Number | Kind::Bool)) => {
                self.stack.top.mark = mark;
                return Ok(if kind == Kind::String {
                    end
                } else {
                    self.quote(pos, end)
                });
            }
            Some(kind) => Error::new(
                ErrorKind::WrongKind,
                alloc::format!(
                    "a name must be written as a string, a number or a boolean, not as {kind}"
                ),
            ),
            None => not_one_value(),
        };
        Err(self.reject(error, pos))
    }

    /// Sorts the buffered elements at these positions by their text.
    #[inline]
    pub(crate) fn sort_elements(&mut self, elements: &[Range<usize>]) {
        let (Some(first), Some(last)) = (elements.first(), elements.last()) else {
            return;
        };
        let unsorted = self.output.bytes()[first.start..last.end].to_vec();
        let text = |start: usize, end: usize| &unsorted[start - first.start..end - first.start];
        let mut texts = Vec::from_iter(elements.iter().map(|at| text(at.start, at.end)));
        texts.sort_unstable();
        let mut pos = self.verbatim(first.start, texts[0]);
        for element in &texts[1..] {
            pos = self.verbatim(pos, text(first.end, elements[1].start));
            pos = self.verbatim(pos, element);
        }
    }

    /// Goes back to the stream offset `start`, before the member that was written last, and to the
    /// mark of that time.
    #[inline]
    pub(crate) fn take_back_member(&mut self, start: u64, mark: u64) -> Result<usize> {
        self.stack.top.mark = mark;
        self.stack.trails.forget_from(self.stack.depth());
        let window = self.output.window();
        // The member is still there, unless an impl has swapped the encoder for another.
        let starts_a_token = |&pos: &usize| window.bytes.get(pos).is_some_and(u8::is_ascii);
        window
            .index_of(start)
            .filter(starts_a_token)
            .ok_or_else(not_one_value)
    }

    /// The contents of the string that was written at `pos`.
    pub(crate) fn string_at(&self, pos: usize) -> String {
        contents_lossy(self.output.bytes(), pos).unwrap_or_default()
    }
}
