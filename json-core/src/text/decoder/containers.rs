//! Steps that enter, advance through and leave arrays and objects.

use super::Decoder;
use super::failure::Wanted;
use crate::error::Result;
use crate::text::grammar::{Container, Expect, too_deep};
use crate::wire::{Onset, onset};

/// What follows an opening bracket or an item.
#[derive(Clone, Copy)]
pub(crate) enum Next {
    /// An element starts here, or a name's opening quote is here.
    Item(usize),
    /// The container has been left; this is the position after its closing bracket.
    End(usize),
}

impl Decoder<'_> {
    /// Refuses to go deeper once the stack budget is spent.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn check_stack(&mut self, pos: usize) -> Result<()> {
        match self.stack_budget.is_low() {
            true => self.check_stack_closely(pos),
            false => Ok(()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_nesting(&mut self, pos: usize) -> Result<()> {
        match self.depth() >= self.options.get_max_depth() || self.stack_budget.is_low() {
            true => self.check_nesting_closely(pos),
            false => Ok(()),
        }
    }

    #[cold]
    #[inline(never)]
    fn check_stack_closely(&mut self, pos: usize) -> Result<()> {
        let checked = self.stack_budget.check(self.options.blind_stack_bytes());
        checked.map_err(|error| self.stop(error, self.offset_of(pos), self.depth()))
    }

    #[cold]
    #[inline(never)]
    fn check_nesting_closely(&mut self, pos: usize) -> Result<()> {
        self.check_stack_closely(pos)?;
        let max_depth = self.options.get_max_depth();
        match self.depth() < max_depth {
            true => Ok(()),
            false => Err(self.stop(too_deep(max_depth), self.offset_of(pos), self.depth())),
        }
    }

    /// Enters the container whose opening bracket is at `pos`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn enter(&mut self, pos: usize, container: Container, expect: Expect) -> Result<()> {
        self.check_nesting(pos)?;
        self.stack.push(container, expect, self.offset_of(pos));
        Ok(())
    }

    /// Leaves the object whose closing brace is at `pos`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn leave_object(&mut self, pos: usize) -> usize {
        self.stack.pop();
        self.names.close_to(self.depth());
        pos + 1
    }

    /// Enters the array whose `[` is at `pos`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open_array(&mut self, pos: usize) -> Result<Next> {
        if self.byte(pos + 1) == b']' {
            self.check_nesting(pos)?;
            return Ok(Next::End(pos + 2));
        }
        self.enter(pos, Container::Array, Expect::Driven)?;
        let pos = self.token(pos + 1)?;
        Ok(match self.byte(pos) {
            b']' => self.end_array(pos),
            _ => self.begin_element(pos),
        })
    }

    /// Goes on from the end of an element.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_element(&mut self, pos: usize) -> Result<Next> {
        if self.byte(pos) == b',' {
            let mut next = pos + 1;
            if onset(self.byte(next)) != Onset::Token {
                next = self.past_gap(next, self.depth());
            }
            if onset(self.byte(next)) == Onset::Token {
                return Ok(self.begin_element(next));
            }
        } else if let Some(bracket) = self.closer(pos, b']') {
            return Ok(self.end_array(bracket));
        }
        self.next_distant_element(pos)
    }

    #[cold]
    #[inline(never)]
    fn next_distant_element(&mut self, pos: usize) -> Result<Next> {
        let pos = self.token(pos)?;
        let pos = match self.byte(pos) {
            b',' => self.token(pos + 1)?,
            b']' => return Ok(self.end_array(pos)),
            _ => return Err(self.unexpected(pos, Wanted::CommaOrBracket)),
        };
        Ok(match self.closes_after_comma(pos) {
            true => self.end_array(pos),
            false => self.begin_element(pos),
        })
    }

    /// The position of `bracket`, if only whitespace in the window lies before it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn closer(&mut self, mut pos: usize, bracket: u8) -> Option<usize> {
        if self.byte(pos) != bracket {
            pos = self.past_gap(pos, self.depth().wrapping_sub(1));
        }
        (self.byte(pos) == bracket).then_some(pos)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_element(&mut self, pos: usize) -> Next {
        self.stack.top.mark += 1;
        Next::Item(pos)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_array(&mut self, pos: usize) -> Next {
        self.stack.pop();
        Next::End(pos + 1)
    }

    /// Enters the object whose `{` is at `pos`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open_object(&mut self, pos: usize) -> Result<Next> {
        self.enter(pos, Container::Object, Expect::Driven)?;
        if self.byte(pos + 1) == b'"' {
            return Ok(Next::Item(pos + 1));
        }
        let pos = self.token(pos + 1)?;
        match self.byte(pos) {
            b'"' => Ok(Next::Item(pos)),
            b'}' => Ok(Next::End(self.leave_object(pos))),
            _ => Err(self.unexpected(pos, Wanted::Name)),
        }
    }

    /// Enters the object whose `{` is at `pos`, given that its first name is at `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn enter_object_at_name(&mut self, pos: usize, name: usize) -> Result<()> {
        self.enter(pos, Container::Object, Expect::Driven)?;
        self.mark_name(name);
        Ok(())
    }

    /// Goes on from the end of a member's value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_member(&mut self, pos: usize) -> Result<Next> {
        if self.ahead(pos).and_then(|ahead| ahead.first_chunk()) == Some(b",\"") {
            return Ok(Next::Item(pos + 1));
        }
        if self.byte(pos) == b',' {
            let name = self.past_gap(pos + 1, self.depth());
            if self.byte(name) == b'"' {
                return Ok(Next::Item(name));
            }
        } else if let Some(brace) = self.closer(pos, b'}') {
            return Ok(Next::End(self.leave_object(brace)));
        }
        self.next_distant_member(pos)
    }

    #[cold]
    #[inline(never)]
    fn next_distant_member(&mut self, pos: usize) -> Result<Next> {
        let pos = self.token(pos)?;
        let pos = match self.byte(pos) {
            b',' => self.token(pos + 1)?,
            b'}' => return Ok(Next::End(self.leave_object(pos))),
            _ => return Err(self.unexpected(pos, Wanted::CommaOrBrace)),
        };
        match self.byte(pos) {
            b'"' => Ok(Next::Item(pos)),
            _ => self.leave_object_after_comma(pos).map(Next::End),
        }
    }

    /// Goes from the end of a name to the start of its value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn colon(&mut self, mut pos: usize) -> Result<usize> {
        if self.byte(pos) != b':' {
            pos = self.spaced_colon(pos)?;
        }
        self.after_colon(pos + 1)
    }

    #[cold]
    #[inline(never)]
    fn spaced_colon(&mut self, pos: usize) -> Result<usize> {
        let pos = self.token(pos)?;
        match self.byte(pos) {
            b':' => Ok(pos),
            _ => Err(self.unexpected(pos, Wanted::Colon)),
        }
    }

    /// As `token`, where nearly all input has one space or none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn after_colon(&mut self, pos: usize) -> Result<usize> {
        match self.byte(pos) {
            byte if onset(byte) != Onset::Gap => Ok(pos),
            b' ' if onset(self.byte(pos + 1)) != Onset::Gap => Ok(pos + 1),
            _ => self.token_after_gap(pos),
        }
    }
}
