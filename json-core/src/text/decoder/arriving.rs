//! Steps for a stream whose bytes are pushed, and may run out anywhere between two tokens.

use core::mem;

use super::Decoder;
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

impl Decoder<'_> {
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
            return Ok(self.reaches_top_level()? || is_last);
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

    /// Whether the input may end at the cursor, where it has run out between top-level values.
    pub(crate) fn may_end_here(&self) -> bool {
        self.open_gap(self.pos).may_end(self.arrived_rest())
    }
}
