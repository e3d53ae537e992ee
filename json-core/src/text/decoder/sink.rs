//! Reads any whole value step by step and without recursion, and feeds it to a sink.

use super::failure::Wanted;
use super::{Decoder, Next};
use crate::error::Result;
use crate::text::grammar::{Container, Expect};
use crate::wire::number;

/// Takes the pieces of a value in order. The sink reads scalars and names itself, with the step
/// that suits it, and returns their end; the defaults only validate.
pub(crate) trait Sink<'de> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        dec.skip_string(pos)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        match number::end_of(dec.bytes(), pos) {
            Some(end) => Ok(end),
            None => dec.skip_unusual_number(pos),
        }
    }

    /// An element of an array comes next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn element(&mut self) {}

    /// Must mark the name and refuse a duplicate, as `Decoder::name_by_shape` does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn name(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        Ok(dec.scan_name_by_shape(pos)?.0.end)
    }

    /// `null` (as `None`), `true` or `false` has been read.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn literal(&mut self, _value: Option<bool>) -> Result<()> {
        Ok(())
    }

    /// Takes the whole container at `pos` in some faster way, if it can, and returns its end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_whole(&mut self, _dec: &mut Decoder<'de>, _pos: usize) -> Option<usize> {
        None
    }

    /// A container has begun at the stream offset `start`. The decoder has left an empty one again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, _dec: &mut Decoder<'de>, _container: Container, _start: u64) -> Result<()> {
        Ok(())
    }

    /// The innermost container has ended, just before `end`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, _dec: &mut Decoder<'de>, _container: Container, _end: usize) -> Result<()> {
        Ok(())
    }
}

/// Only validates.
impl Sink<'_> for () {
    #[inline]
    fn try_whole(&mut self, dec: &mut Decoder<'_>, pos: usize) -> Option<usize> {
        dec.try_collect(pos, &mut ())
    }
}

impl<'de> Decoder<'de> {
    /// Validates the value at `pos` and returns its end.
    #[inline(never)]
    pub(crate) fn skip(&mut self, pos: usize) -> Result<usize> {
        match self.try_skip(pos, self.stack.top.shape) {
            Some(end) => Ok(end),
            None => self.skip_by_steps(pos),
        }
    }

    #[inline(never)]
    pub(super) fn skip_by_steps(&mut self, pos: usize) -> Result<usize> {
        self.read_to_sink(pos, &mut ())
    }

    /// Validates the value at `pos` if it is a scalar, and enters it for the token calls if not.
    pub(crate) fn skip_token(&mut self, pos: usize) -> Result<usize> {
        let container = match self.byte(pos) {
            b'[' => Container::Array,
            b'{' => Container::Object,
            _ => return self.skip(pos),
        };
        self.enter(pos, container, Expect::First)?;
        Ok(pos + 1)
    }

    #[cold]
    #[inline(never)]
    fn skip_unusual_number(&mut self, pos: usize) -> Result<usize> {
        Ok(self.number(pos)?.1.end)
    }

    /// Feeds the value at `pos` to `sink` and returns its end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read_to_sink(
        &mut self,
        mut pos: usize,
        sink: &mut impl Sink<'de>,
    ) -> Result<usize> {
        let mut open = 0_usize;
        'value: loop {
            pos = match self.byte(pos) {
                b'"' => sink.string(self, pos)?,
                b'-' | b'0'..=b'9' => sink.number(self, pos)?,
                b'n' => self.literal_to_sink(pos, b"null", None, sink)?,
                b't' => self.literal_to_sink(pos, b"true", Some(true), sink)?,
                b'f' => self.literal_to_sink(pos, b"false", Some(false), sink)?,
                b'[' => 'array: {
                    if let Some(end) = sink.try_whole(self, pos) {
                        break 'array end;
                    }
                    let start = self.offset_of(pos);
                    let next = self.open_array(pos)?;
                    sink.open(self, Container::Array, start)?;
                    match next {
                        Next::Item(element) => {
                            sink.element();
                            (pos, open) = (element, open + 1);
                            continue 'value;
                        }
                        Next::End(end) => sink.close(self, Container::Array, end).map(|()| end)?,
                    }
                }
                b'{' => 'object: {
                    if let Some(end) = sink.try_whole(self, pos) {
                        break 'object end;
                    }
                    let start = self.offset_of(pos);
                    let next = self.open_object(pos)?;
                    sink.open(self, Container::Object, start)?;
                    match next {
                        Next::Item(name) => {
                            let end = sink.name(self, name)?;
                            (pos, open) = (self.colon(end)?, open + 1);
                            continue 'value;
                        }
                        Next::End(end) => sink.close(self, Container::Object, end).map(|()| end)?,
                    }
                }
                _ => return Err(self.unexpected(pos, Wanted::Value)),
            };
            while open > 0 {
                let container = self.stack.top.container;
                pos = if container == Container::Array {
                    match self.next_element(pos)? {
                        Next::Item(element) => {
                            sink.element();
                            pos = element;
                            continue 'value;
                        }
                        Next::End(end) => end,
                    }
                } else {
                    match self.next_member(pos)? {
                        Next::Item(name) => {
                            let end = sink.name(self, name)?;
                            pos = self.colon(end)?;
                            continue 'value;
                        }
                        Next::End(end) => end,
                    }
                };
                sink.close(self, container, pos)?;
                open -= 1;
            }
            return Ok(pos);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn literal_to_sink<const N: usize>(
        &mut self,
        pos: usize,
        literal: &'static [u8; N],
        value: Option<bool>,
        sink: &mut impl Sink<'de>,
    ) -> Result<usize> {
        let end = self.literal(pos, literal)?;
        sink.literal(value)?;
        Ok(end)
    }
}
