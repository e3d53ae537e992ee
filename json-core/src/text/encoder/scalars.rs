//! Steps that write one literal, number or string.

use super::Encoder;
use crate::context::mode::SERDE_FORMS;
use crate::options::switches::{
    ESCAPE_FOR_HTML, ESCAPE_FOR_JS, EXTRA_ESCAPES, FORMAT_FLOAT_WITH_POINT, STRINGIFY_NUMBERS,
};
use crate::wire::escape::{self, Extra, PAIR};
use crate::wire::float::Float;
use crate::wire::print::{self, NUMBER_ROOM, Room};
use crate::wire::simd::WIDE;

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

/// Puts quotes around the `len` bytes that have been copied into `room`, and returns the length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn quoted(room: &mut [u8], len: usize) -> usize {
    (room[0], room[len + 1]) = (b'"', b'"');
    len + 2
}

impl Encoder<'_> {
    /// The `N` bytes at `pos`, to be overwritten.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn room<const N: usize>(&mut self, pos: usize) -> &mut [u8; N] {
        let room = match self.output.ready_room::<N>(pos).is_some() {
            true => self.output.ready_room(pos),
            false => self.output.grown(pos, N).first_chunk_mut(),
        };
        room.expect("there is room")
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

    /// As [`verbatim`](Self::verbatim), for the first `len` bytes of `text`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn padded(&mut self, pos: usize, text: &[u8; 32], len: usize) -> usize {
        // Room comes first, or the text is spilled in case the buffer grows.
        let room = self.room(pos);
        *room = *text;
        pos + len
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
        match self.options.has(STRINGIFY_NUMBERS) {
            true => self.quote(start, end),
            false => end,
        }
    }

    /// Whether a whole float is written `2.0`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn writes_float_point(&self) -> bool {
        self.options.has(FORMAT_FLOAT_WITH_POINT) || self.modes & SERDE_FORMS != 0
    }

    /// Writes a finite float, without quotes.
    #[inline(never)]
    pub(crate) fn plain_float<F: Float>(&mut self, pos: usize, value: F) -> usize {
        let keeps_point = self.writes_float_point();
        if size_of::<F>() == size_of::<f64>()
            && let Some(millionths) = print::millionths(value.into())
            && let Some(room) = self.output.ready_room(pos)
        {
            return pos + print::few_places(room, value.into_parts().0, millionths, keeps_point);
        }
        self.any_float(pos, value, keeps_point)
    }

    #[inline(never)]
    pub(super) fn any_float<F: Float>(&mut self, pos: usize, value: F, keeps_point: bool) -> usize {
        let end = pos + print::float(self.room(pos), value);
        match keeps_point {
            true => self.add_point(pos, end),
            false => end,
        }
    }

    /// Gives the float that was written last a point, unless it has one or an exponent.
    #[inline(never)]
    pub(crate) fn add_point(&mut self, start: usize, end: usize) -> usize {
        let mut text = self.output.bytes()[start..end].iter();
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
        start + quoted(room, len)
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
        fill(&mut room[1..=len]);
        pos + quoted(room, len)
    }

    /// Writes a string, escaping no more than JSON and the options require.
    #[inline]
    pub(crate) fn string(&mut self, pos: usize, text: &str) -> usize {
        if let Some(room) = self.output.ready_room::<{ WIDE + 2 }>(pos)
            && self.masked.copy(text.as_bytes(), &mut room[1..]) == Some(0)
        {
            return pos + quoted(room, text.len());
        }
        self.unmasked_string(pos, text.as_bytes())
    }

    #[inline(never)]
    pub(super) fn unmasked_string(&mut self, pos: usize, text: &[u8]) -> usize {
        if text.len() <= PAIR
            && !self.options.has(EXTRA_ESCAPES)
            && let Some(room) = self.output.ready_room::<{ PAIR + 2 }>(pos)
            && escape::copy_short::<false>(text, &mut room[1..])
        {
            return pos + quoted(room, text.len());
        }
        self.any_string(pos, text)
    }

    #[inline(never)]
    fn any_string(&mut self, mut pos: usize, mut rest: &[u8]) -> usize {
        pos = self.punctuation(pos, b'"');
        loop {
            let room = self.output.room(pos, rest.len() + 1);
            room[rest.len()] = b'"';
            let plain = match escape::copy_masked(rest, room, self.masked) {
                Some(plain) => plain,
                None if self.options.has(EXTRA_ESCAPES) => escape::copy_plain::<true>(rest, room),
                None => escape::copy_plain::<false>(rest, room),
            };
            if plain == rest.len() {
                return pos + plain + 1;
            }
            let extra = self.extra_escapes();
            let (taken, written) = escape::spell(&rest[plain..], extra, self.room(pos + plain));
            (pos, rest) = (pos + plain + written, &rest[plain + taken..]);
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
