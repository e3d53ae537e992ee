//! Follows a JSON Pointer through a document, validating all that it passes.
//!
//! Each step leads to the value that a token of the pointer names, or else to the end of what
//! should have held it.

use super::{Decoder, Next};
use crate::error::Result;
use crate::pointer::array_index;
use crate::text::grammar::Container;

impl Decoder<'_> {
    /// Enters the value at `pos`, and skips to its member or element `token`.
    #[inline]
    pub(crate) fn follow(&mut self, pos: usize, token: &str) -> Result<Next> {
        let first = match self.byte(pos) {
            b'{' => self.open_object(pos)?,
            b'[' if array_index::<u64>(token).is_some() => self.open_array(pos)?,
            _ => Next::End(self.skip(pos)?),
        };
        self.skip_to_item(first, token)
    }

    /// Goes on from the `end` of such a value, since its name may come again.
    #[inline]
    pub(crate) fn follow_again(&mut self, end: usize, token: &str) -> Result<Next> {
        let next = self.next_item(end)?;
        self.skip_to_item(next, token)
    }

    #[inline]
    fn skip_to_item(&mut self, mut next: Next, token: &str) -> Result<Next> {
        let index = array_index(token);
        while let Next::Item(mut pos) = next {
            if self.stack.top.container == Container::Object {
                let name = self.scan_name_by_shape(pos)?.0;
                if self.contents(name) == token.as_bytes() {
                    // Else the objects inside would take this one's shape for their own.
                    self.recall_shape_names();
                    return self.colon(name.end).map(Next::Item);
                }
                pos = self.colon(name.end)?;
            } else if index == Some(self.stack.top.mark - 1) {
                break;
            }
            let end = self.skip(pos)?;
            next = self.next_item(end)?;
        }
        Ok(next)
    }

    #[inline]
    fn next_item(&mut self, end: usize) -> Result<Next> {
        match self.stack.top.container {
            Container::Array => self.next_element(end),
            _ => self.next_member(end),
        }
    }
}
