//! Reads serde_json's `Value` by a walk. Its own impl would take certain names as orders to parse
//! a string again, past every check.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use serde_json::Value as Theirs;

use crate::error::{Error, ErrorKind, Result};
use crate::integrations::serde::{BareNumber, keeps_digits};
use crate::text::Decoder;
use crate::text::decoder::Sink;
use crate::text::grammar::Container;
use crate::value::build::stop_at_container;
use crate::value::depth::DropRoom;

/// As for this crate's `Value`, but a `BTreeMap` takes more to drop.
const DROP_BYTES_PER_LEVEL: usize = 128 * size_of::<usize>();

/// What becomes of a number that an `f64` cannot hold.
#[derive(PartialEq)]
pub(super) enum Numbers {
    Rounded,
    Exact,
}

struct Builder {
    numbers: Numbers,
    /// The open containers, each with its current name if it is an object.
    open: Vec<(Theirs, String)>,
    whole: Theirs,
    room: DropRoom,
}

#[inline(never)]
pub(super) fn value(
    dec: &mut Decoder<'_>,
    pos: usize,
    numbers: Numbers,
) -> Result<(Theirs, usize)> {
    let mut builder = Builder {
        numbers,
        open: Vec::new(),
        whole: Theirs::Null,
        room: DropRoom::new(dec.stack_budget, DROP_BYTES_PER_LEVEL),
    };
    let end = dec.read_to_sink(pos, &mut builder)?;
    Ok((builder.whole, end))
}

impl Builder {
    fn put(&mut self, value: Theirs) {
        match self.open.last_mut() {
            Some((Theirs::Array(elements), _)) => elements.push(value),
            Some((Theirs::Object(members), name)) => drop(members.insert(mem::take(name), value)),
            _ => self.whole = value,
        }
    }
}

impl<'de> Sink<'de> for Builder {
    fn string(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        let (text, span) = dec.string_or_open(pos, true)?;
        self.put(text.into());
        Ok(span.end)
    }

    fn number(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        if keeps_digits() || self.numbers == Numbers::Exact {
            let (start, decimal) = dec.number(pos)?;
            let text = dec.number_text(start, decimal.end);
            let number = match self.numbers {
                Numbers::Exact => text.parse().ok().as_ref().and_then(super::theirs),
                Numbers::Rounded => text.parse().ok(),
            };
            let number = number.ok_or_else(|| {
                let reason = "serde_json cannot hold the number exactly";
                let error = Error::new(ErrorKind::OutOfRange, reason);
                dec.reject(error, dec.offset_of(start), decimal.end)
            })?;
            self.put(Theirs::Number(number));
            return Ok(decimal.end);
        }
        let (number, end) = BareNumber::read_bare(dec, pos)?;
        self.put(match number {
            BareNumber::Unsigned(value) => value.into(),
            BareNumber::Negative(value) => value.into(),
            BareNumber::Float(value) => value.into(),
        });
        Ok(end)
    }

    fn name(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        let name = dec.name_by_shape(pos)?.0;
        if let Some((_, current)) = self.open.last_mut() {
            *current = name.text().into();
        }
        Ok(name.span().end)
    }

    fn literal(&mut self, value: Option<bool>) -> Result<()> {
        self.put(value.into());
        Ok(())
    }

    fn open(&mut self, dec: &mut Decoder<'de>, container: Container, start: u64) -> Result<()> {
        let entered = self.room.enter(self.open.len());
        entered.map_err(|error| stop_at_container(dec, error, start))?;
        let empty = match container {
            Container::Array => Theirs::Array(Vec::new()),
            _ => Theirs::Object(serde_json::Map::new()),
        };
        self.open.push((empty, String::new()));
        Ok(())
    }

    fn close(&mut self, _: &mut Decoder<'de>, _: Container, _: usize) -> Result<()> {
        if let Some((container, _)) = self.open.pop() {
            self.put(container);
        }
        Ok(())
    }
}
