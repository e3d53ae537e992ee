//! Reads a document.

use super::duplicates::resolve;
use super::tape::{Document, Writer};
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::MERGE_WITH_LEGACY_SEMANTICS;
use crate::text::Decoder;
use crate::text::decoder::{Collector, Sink};
use crate::text::grammar::Container;
use crate::value::Number;

struct Builder {
    tape: Writer,
    has_duplicates: bool,
}

/// Reads the value at `pos`, and returns its end too. Being generic, this large loop is compiled
/// only in the programs that read a `Document`.
#[inline(never)]
pub(super) fn read<T: From<Document>>(dec: &mut Decoder<'_>, pos: usize) -> Result<(T, usize)> {
    let start = dec.offset_of(pos);
    let mut builder = Builder {
        tape: Writer::new(start),
        has_duplicates: false,
    };
    let end = dec.read_to_sink(pos, &mut builder)?;
    let mut document = builder.tape.finish();
    if builder.has_duplicates {
        let merges = !dec.options.has(MERGE_WITH_LEGACY_SEMANTICS);
        document = document.and_then(|document| resolve(&document, merges));
    }
    Ok((document.ok_or_else(|| too_large(dec, start))?.into(), end))
}

#[cold]
fn too_large(dec: &mut Decoder<'_>, offset: u64) -> Error {
    let error = Error::new(ErrorKind::TooLarge, "a `Document` holds at most 4 GiB");
    dec.stop(error, offset, dec.depth())
}

impl<'de> Sink<'de> for Builder {
    #[inline]
    fn try_whole(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Option<usize> {
        self.tape.try_whole(dec, pos)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        let text = dec.scanned_string(pos, true)?;
        self.tape.string(text.padded());
        Ok(text.span().end)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        Number::read(dec, pos, &mut self.tape)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn element(&mut self) {
        self.tape.element();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn name(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        let (name, is_new) = dec.name_by_shape(pos)?;
        self.tape.name(name.padded());
        self.has_duplicates |= !is_new;
        Ok(name.span().end)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn literal(&mut self, value: Option<bool>) -> Result<()> {
        self.tape.literal(value);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, dec: &mut Decoder<'de>, container: Container, start: u64) -> Result<()> {
        let window_end = dec.offset_of(dec.bytes().len());
        self.tape.open_at(container, start, window_end);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, dec: &mut Decoder<'de>, container: Container, end: usize) -> Result<()> {
        let closed = self.tape.close(container);
        closed.ok_or_else(|| too_large(dec, dec.offset_of(end)))
    }
}
