//! Follows a JSON Pointer through a document, validating all that it passes.
//!
//! The document is a top-level value, so the depth says how many tokens have been followed.

use alloc::borrow::Cow;

use super::{Decoder, Next, Span};
use crate::error::Result;
use crate::pointer::array_index;
use crate::text::grammar::Container;

/// Where a step along a pointer has led.
#[derive(Clone, Copy)]
pub(crate) enum Followed {
    /// To the value that starts here, inside the container that held it.
    Found(usize),
    /// Past the container, which lacks the item and ends before this position.
    Absent(usize),
    /// Nowhere: the value, which is unread, is of a kind that cannot hold the item.
    Blocked,
}

/// How far skipping has gone.
#[derive(Clone, Copy)]
pub(crate) enum Skipped {
    /// To this position, after a closing bracket.
    ToEnd(usize),
    /// To a name, just read, that is the pointer's token for its level.
    ToName(Span),
}

impl Decoder<'_> {
    /// Enters the value at `pos`, and skips to its member or element `token`.
    pub(crate) fn follow(&mut self, pos: usize, token: &str) -> Result<Followed> {
        match (self.byte(pos), array_index(token)) {
            (b'{', _) => {
                let first = self.open_object(pos)?;
                match self.skip_to_name(first, token)? {
                    Skipped::ToName(name) => {
                        // Else the objects inside would take this one's shape for their own.
                        self.recall_walked_names();
                        self.colon(name.end).map(Followed::Found)
                    }
                    Skipped::ToEnd(end) => Ok(Followed::Absent(end)),
                }
            }
            (b'[', Some(index)) => {
                let first = self.open_array(pos)?;
                self.skip_elements(first, index).map(|next| match next {
                    Next::Item(pos) => Followed::Found(pos),
                    Next::End(end) => Followed::Absent(end),
                })
            }
            _ => Ok(Followed::Blocked),
        }
    }

    /// Skips all that follows `end`, the end of a value, in the containers that
    /// [`follow`](Self::follow) has entered for the first of `tokens`. It stops early if one of
    /// their names comes again.
    pub(crate) fn leave_followed(
        &mut self,
        mut end: usize,
        tokens: &[Cow<'_, str>],
    ) -> Result<Skipped> {
        for token in tokens.iter().take(self.depth()).rev() {
            if self.stack.top.container == Container::Object {
                let next = self.next_member(end)?;
                match self.skip_to_name(next, token)? {
                    Skipped::ToEnd(outer) => end = outer,
                    again => return Ok(again),
                }
            } else {
                let next = self.next_element(end)?;
                let (Next::Item(outer) | Next::End(outer)) = self.skip_elements(next, u64::MAX)?;
                end = outer;
            }
        }
        Ok(Skipped::ToEnd(end))
    }

    /// Reads up to and including the next name that is `name`, or else leaves the object.
    fn skip_to_name(&mut self, mut next: Next, name: &str) -> Result<Skipped> {
        loop {
            let span = match next {
                Next::Item(pos) => self.scan_walked_name(pos)?.0,
                Next::End(end) => return Ok(Skipped::ToEnd(end)),
            };
            if self.contents(span) == name.as_bytes() {
                return Ok(Skipped::ToName(span));
            }
            let value = self.colon(span.end)?;
            let end = self.skip_item(value)?;
            next = self.next_member(end)?;
        }
    }

    /// Goes past `count` elements, or else leaves the array.
    fn skip_elements(&mut self, mut next: Next, count: u64) -> Result<Next> {
        for _ in 0..count {
            let Next::Item(pos) = next else { break };
            let end = self.skip_item(pos)?;
            next = self.next_element(end)?;
        }
        Ok(next)
    }
}
