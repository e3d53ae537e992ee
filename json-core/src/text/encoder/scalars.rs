//! Steps that write one literal, number or string.

use super::Encoder;
use crate::context::mode::SERDE_FORMS;
use crate::options::switches::{
    ESCAPE_FOR_HTML, ESCAPE_FOR_JS, EXTRA_ESCAPES, FORMAT_FLOAT_WITH_POINT, STRINGIFY_NUMBERS,
};
use crate::wire::escape::{self, Extra, PAIR};
use crate::wire::float::Float;
use crate::wire::print::{self, NUMBER_ROOM, Room};

/// Stores `null`, `true` or `false`, and returns its length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn literal<const N: usize>(room: &mut [u8; N], value: Option<bool>) -> usize {
    let (text, len) = match value {
        None => (b"null    ", 4),
        Some(true) => (b"true    ", 4),
        Some(false) => (b"false   ", 5),
    };
    room[..text.len()].copy_from_slice(text);
    len
}

/// Stores a string that is short and needs no escape, and returns its length with the quotes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn short_string<const N: usize>(
    room: &mut [u8; N],
    text: &str,
    escapes_more: bool,
) -> Option<usize> {
    let text = text.as_bytes();
    if text.len() > PAIR || escapes_more {
        return None;
    }
    (room[0], room[text.len() + 1]) = (b'"', b'"');
    escape::copy_short::<false>(text, &mut room[1..]).then_some(text.len() + 2)
}

impl Encoder<'_> {
    /// The `N` bytes at `pos`, to be overwritten.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn room<const N: usize>(&mut self, pos: usize) -> &mut [u8; N] {
        self.output.small_room(pos)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn punctuation(&mut self, pos: usize, byte: u8) -> usize {
        *self.room(pos) = [byte];
        pos + 1
    }

    /// Writes text that is already JSON.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn verbatim(&mut self, pos: usize, text: &[u8]) -> usize {
        self.output.room(pos, text.len()).copy_from_slice(text);
        pos + text.len()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn literal(&mut self, pos: usize, value: Option<bool>) -> usize {
        pos + literal(self.room::<8>(pos), value)
    }

    /// Writes a typed number that `print` prints, in quotes if the options say so.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn number(&mut self, pos: usize, print: impl FnOnce(&mut Room) -> usize) -> usize {
        let end = pos + print(self.room::<NUMBER_ROOM>(pos));
        self.quote_if_stringified(pos, end)
    }

    /// Writes a typed number of any length from its valid text.
    pub(crate) fn number_text(&mut self, pos: usize, text: &str) -> usize {
        let end = self.verbatim(pos, text.as_bytes());
        self.quote_if_stringified(pos, end)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn quote_if_stringified(&mut self, start: usize, end: usize) -> usize {
        if self.options.has(STRINGIFY_NUMBERS) {
            self.quote(start, end)
        } else {
            end
        }
    }

    /// Whether a whole float is written `2.0`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn writes_float_point(&self) -> bool {
        self.options.has(FORMAT_FLOAT_WITH_POINT) || self.modes() & SERDE_FORMS != 0
    }

    /// Writes a finite float, without quotes.
    #[inline(never)]
    pub(crate) fn plain_float<F: Float>(&mut self, pos: usize, value: F) -> usize {
        let end = pos + print::float(self.room(pos), value);
        match self.writes_float_point() {
            true => self.add_point(pos, end),
            false => end,
        }
    }

    /// Gives the float that was written last a point, unless it has one or an exponent.
    #[inline(never)]
    pub(crate) fn add_point(&mut self, start: usize, end: usize) -> usize {
        let mut text = self.output.bytes()[start..end].iter().rev();
        match text.any(|byte| matches!(byte, b'.' | b'e')) {
            true => end,
            false => self.verbatim(end, b".0"),
        }
    }

    /// Puts quotes around the number or boolean that was written last.
    #[inline(never)]
    pub(crate) fn quote(&mut self, start: usize, end: usize) -> usize {
        let len = end - start;
        let room = self.output.room(start, len + 2);
        room.copy_within(..len, 1);
        (room[0], room[len + 1]) = (b'"', b'"');
        end + 2
    }

    /// Writes a string of `len` bytes that `fill` provides. They must be ASCII, and need no escape
    /// under any option.
    pub(crate) fn ascii_string(
        &mut self,
        pos: usize,
        len: usize,
        fill: impl FnOnce(&mut [u8]),
    ) -> usize {
        let room = self.output.room(pos, len + 2);
        (room[0], room[len + 1]) = (b'"', b'"');
        fill(&mut room[1..=len]);
        pos + len + 2
    }

    /// Writes a string, escaping no more than JSON and the options require.
    #[inline]
    pub(crate) fn string(&mut self, pos: usize, text: &str) -> usize {
        if let Some(room) = self.output.ready_room(pos)
            && let Some(len) = short_string(room, text, self.options.has(EXTRA_ESCAPES))
        {
            return pos + len;
        }
        self.any_string(pos, text.as_bytes())
    }

    #[inline(never)]
    pub(super) fn any_string(&mut self, pos: usize, text: &[u8]) -> usize {
        if self.options.has(EXTRA_ESCAPES) {
            *self.room(pos) = *b"\"";
            return self.escaped_rest::<true>(pos + 1, text);
        }
        let room = self.output.room(pos, text.len() + 2);
        (room[0], room[text.len() + 1]) = (b'"', b'"');
        let plain = escape::copy_plain::<false>(text, &mut room[1..]);
        match text.get(plain..) {
            None | Some([]) => pos + text.len() + 2,
            Some(rest) => self.escaped_rest::<false>(pos + 1 + plain, rest),
        }
    }

    /// Writes the rest of a string and its closing quote.
    #[inline(never)]
    fn escaped_rest<const MARKUP: bool>(&mut self, mut pos: usize, mut rest: &[u8]) -> usize {
        let extra = self.extra_escapes();
        loop {
            // Room for the longest escape too, or the closing quote.
            let room = self.output.room(pos, rest.len() + 6);
            let plain = escape::copy_plain::<MARKUP>(rest, room);
            (pos, rest) = (pos + plain, &rest[plain..]);
            match room[plain..].first_chunk_mut() {
                Some(room) if !rest.is_empty() => {
                    let (taken, written) = escape::spell(rest, extra, room);
                    (pos, rest) = (pos + written, &rest[taken..]);
                }
                _ => return self.verbatim(pos, b"\""),
            }
        }
    }

    /// Writes a valid string literal as it is spelled, but for the escapes that options add.
    pub(super) fn preserved_string(&mut self, mut pos: usize, mut rest: &[u8]) -> usize {
        if !self.options.has(EXTRA_ESCAPES) {
            return self.verbatim(pos, rest);
        }
        let extra = self.extra_escapes();
        while !rest.is_empty() {
            let (taken, written) = escape::spell_extra(rest, extra, self.room(pos));
            (pos, rest) = (pos + written, &rest[taken..]);
        }
        pos
    }

    fn extra_escapes(&self) -> Extra {
        Extra {
            html: self.options.has(ESCAPE_FOR_HTML),
            js: self.options.has(ESCAPE_FOR_JS),
        }
    }
}
