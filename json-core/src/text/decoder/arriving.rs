//! Steps for a stream whose bytes are pushed, and may run out anywhere between two tokens.

use core::mem;

use super::input::{Input, Source};
use super::{BYTE_ORDER_MARK, Decoder};
use crate::error::{Error, Result};
use crate::options::switches::ALLOW_COMMENTS;
use crate::text::grammar::Container;

/// The part of a stream that is in memory.
#[derive(Clone, Copy)]
pub(crate) struct Arrived<'de, 'e> {
    pub(crate) bytes: &'de [u8],
    /// The stream offset of the first byte.
    pub(crate) base: u64,
    /// No more will arrive, either because the stream has ended or because of `io_error`.
    pub(crate) is_last: bool,
    pub(crate) io_error: Option<&'e Error>,
}

impl<'de> Decoder<'de> {
    #[inline]
    pub(super) fn set_arrived(&mut self, arrived: Arrived<'de, '_>) {
        self.input = Input::new(Source::Arrived(arrived.bytes));
        self.input.base = arrived.base;
        if !arrived.is_last {
            self.input.expect_more();
        }
        self.end_input_with(arrived.io_error);
    }

    /// Has the slice end in `io_error`, if there is one, as a reader that fails would.
    #[inline]
    pub(crate) fn end_input_with(&mut self, io_error: Option<&Error>) {
        if let Some(error) = io_error {
            self.input.end_with(error.clone());
        }
    }

    /// Lets the next value, which has arrived whole, borrow from the input.
    #[inline]
    pub(crate) fn pin_arrived(&mut self) {
        self.input.pin_arrived();
    }

    /// What has arrived, from the cursor on.
    #[inline]
    pub(crate) fn arrived_rest(&self) -> &[u8] {
        self.bytes().get(self.pos..).unwrap_or_default()
    }

    /// Keeps what errors may need of the input, which is all behind the cursor and about to go.
    pub(crate) fn forget_arrived(&mut self) {
        let len = self.bytes().len();
        self.remember_before(len);
        self.pos = self.pos.saturating_sub(len);
    }

    /// Moves over what stands before the next token, and returns whether `peek_kind` can now answer
    /// without more input. If not, the next call goes on where this one stopped, knowing from
    /// `separated` whether it has passed a comma or a colon.
    #[inline]
    pub(crate) fn cross_gap(&mut self, separated: &mut bool, is_last: bool) -> Result<bool> {
        if self.peeked || self.has_failed() {
            return Ok(true);
        }
        if self.stack.top.container == Container::None {
            return Ok(self.reaches_first_token()? || is_last);
        }
        let mut found = self.cross_blank()?;
        if found && !*separated && self.stack.top.separator() == Some(self.byte(self.pos)) {
            (self.pos, *separated) = (self.pos + 1, true);
            found = self.cross_blank()?;
        }
        match found {
            true => self.admit(self.pos, mem::take(separated)).map(|()| true),
            false if is_last => Err(self.truncated()),
            false => Ok(false),
        }
    }

    /// Moves over whitespace and allowed comments, and returns whether something has arrived after them.
    #[inline]
    pub(crate) fn cross_blank(&mut self) -> Result<bool> {
        let mut pos = self.pos;
        let is_plain = !self.options.has(ALLOW_COMMENTS) && self.byte(pos) > b' ';
        let found = is_plain || self.find_token(&mut pos)?;
        self.pos = pos;
        Ok(found)
    }

    /// A byte order mark may come first, and may have been cut.
    fn reaches_first_token(&mut self) -> Result<bool> {
        let rest = self.arrived_rest();
        if self.offset_of(self.pos) == 0 && rest.starts_with(BYTE_ORDER_MARK) {
            self.pos = self.byte_order_mark(self.pos)?;
        }
        Ok(self.cross_blank()? && !BYTE_ORDER_MARK.starts_with(self.arrived_rest()))
    }
}
