//! Steps that enter, advance through and leave arrays and objects.

use super::Decoder;
use super::failure::Wanted;
use crate::error::Result;
use crate::text::grammar::{Container, Expect, too_deep};
use crate::wire::{self, Onset, onset};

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
        if self.byte(pos) == b']' {
            self.stack.pop();
            return Ok(Next::End(pos + 1));
        }
        self.stack.top.mark = 1;
        Ok(Next::Item(pos))
    }

    /// Goes on from the end of an element.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_element(&mut self, mut pos: usize) -> Result<Next> {
        if self.byte(pos) != b',' {
            if self.byte(pos) != b']' {
                pos = self.token(pos)?;
            }
            match self.byte(pos) {
                b',' => {}
                b']' => {
                    self.stack.pop();
                    return Ok(Next::End(pos + 1));
                }
                _ => return Err(self.unexpected(pos, Wanted::CommaOrBracket)),
            }
        }
        pos += 1;
        if onset(self.byte(pos)) != Onset::Token {
            pos = wire::skip_whitespace(self.bytes(), pos);
            if onset(self.byte(pos)) != Onset::Token {
                pos = self.distant_token(pos)?;
                if self.closes_after_comma(pos) {
                    self.stack.pop();
                    return Ok(Next::End(pos + 1));
                }
            }
        }
        self.stack.top.mark += 1;
        Ok(Next::Item(pos))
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
    pub(crate) fn next_member(&mut self, mut pos: usize) -> Result<Next> {
        if self.ahead(pos).and_then(|ahead| ahead.first_chunk()) == Some(b",\"") {
            return Ok(Next::Item(pos + 1));
        }
        if self.byte(pos) != b',' {
            if self.byte(pos) != b'}' {
                pos = self.token(pos)?;
            }
            match self.byte(pos) {
                b',' => {}
                b'}' => return Ok(Next::End(self.leave_object(pos))),
                _ => return Err(self.unexpected(pos, Wanted::CommaOrBrace)),
            }
        }
        pos += 1;
        if self.byte(pos) != b'"' {
            pos = wire::skip_whitespace(self.bytes(), pos);
            if self.byte(pos) != b'"' {
                pos = self.distant_token(pos)?;
                if self.byte(pos) != b'"' {
                    return self.leave_object_after_comma(pos).map(Next::End);
                }
            }
        }
        Ok(Next::Item(pos))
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

    #[inline(never)]
    fn token_after_gap(&mut self, pos: usize) -> Result<usize> {
        self.token(pos)
    }
}
