//! Reads a document.

use super::duplicates::resolve;
use super::tape::{Tape, Writer};
use crate::error::Result;
use crate::options::switches::MERGE_WITH_LEGACY_SEMANTICS;
use crate::text::Decoder;
use crate::text::decoder::{Collector, Padded, Sink};
use crate::text::grammar::Container;
use crate::value::{Number, TakeNumber};
use crate::wire::number;

#[derive(Default)]
struct Builder {
    tape: Writer,
    /// The stream offset at which the value starts.
    start: u64,
    /// On the fast path, the stream offsets at which the window begins and ends.
    window: (u64, u64),
    has_duplicates: bool,
}

/// Has `wrap` take the value at `pos`, and returns its end too. Being generic, this large loop is
/// compiled only in the programs that read a `Document`.
#[inline(never)]
pub(super) fn read<T>(
    dec: &mut Decoder<'_>,
    pos: usize,
    wrap: fn(Tape) -> T,
) -> Result<(T, usize)> {
    let start = dec.offset_of(pos);
    let mut builder = Builder {
        start,
        ..Builder::default()
    };
    let end = dec.read_to_sink(pos, &mut builder)?;
    let mut tape = builder.tape.finish();
    if builder.has_duplicates {
        let merges = !dec.options.has(MERGE_WITH_LEGACY_SEMANTICS);
        tape = tape.and_then(|tape| resolve(tape.root(), merges));
    }
    match tape {
        Ok(tape) => Ok((wrap(tape), end)),
        Err(error) => Err(dec.stop(error, start, dec.depth())),
    }
}

impl Builder {
    /// With less room than this left, the next container makes more.
    const LOW_WATER: usize = 256;
    /// The most that is reserved before anything has been read.
    const FIRST_ROOM: u64 = 64 << 10;

    /// Guesses the final size from the input so far. The window may hold other values too,
    /// so the guess is trusted only so far.
    #[cold]
    fn grow(&mut self, reached: u64, window_end: u64) {
        const TRUST: u64 = 64;
        let (written, read) = (self.tape.len(), (reached - self.start).max(1));
        let unread = window_end - reached;
        let guess = (written as u64).saturating_mul(unread) / read;
        let (guess, trusted) = (guess.saturating_add(guess / 4), written as u64 * TRUST);
        // Stop short, if need be, where the next step can go all the way and has least to copy.
        let guess = match guess <= trusted {
            true => guess,
            false => trusted.min(guess / (TRUST / 2)),
        };
        // A value at the very start is most often the whole input, and about as large.
        let whole = match (self.start, written) {
            (0, 0) => unread.min(Self::FIRST_ROOM) as usize,
            _ => 0,
        };
        let least = (written / 2).max(3 * Self::LOW_WATER + whole);
        self.tape
            .reserve_exact(usize::try_from(guess).unwrap_or(0).max(least));
    }

    #[cold]
    fn long_number(&mut self, bytes: &[u8], pos: usize) -> Option<usize> {
        let end = number::end_of(bytes, pos)?;
        let text = str::from_utf8(&bytes[pos..end]).ok()?;
        self.tape.number(Number::from_valid(text).ok()?);
        Some(end)
    }
}

impl TakeNumber for Writer {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_number(&mut self, number: Number) {
        self.number(number);
    }
}

impl Collector for Builder {
    const KEEPS_TEXT: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn element(&mut self) {
        self.tape.element();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn name(&mut self, name: Padded<'_>) {
        self.tape.name(name);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self, text: Padded<'_>) {
        self.tape.string(text);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&mut self, bytes: &[u8], pos: usize) -> Option<usize> {
        Number::read_common(bytes, pos, &mut self.tape).or_else(|| self.long_number(bytes, pos))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn literal(&mut self, value: Option<bool>) {
        self.tape.literal(value);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, container: Container, pos: usize) {
        if self.tape.spare() < Self::LOW_WATER {
            self.grow(self.window.0 + pos as u64, self.window.1);
        }
        self.tape.open(container);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, container: Container) -> Option<()> {
        self.tape.close(container).ok()
    }
}

impl<'de> Sink<'de> for Builder {
    #[inline]
    fn try_whole(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Option<usize> {
        let before = self.tape.checkpoint();
        self.window = (dec.offset_of(0), dec.offset_of(dec.bytes().len()));
        let end = dec.try_collect(pos, self);
        if end.is_none() {
            self.tape.roll_back(before);
        }
        end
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
        if self.tape.spare() < Self::LOW_WATER {
            self.grow(start, dec.offset_of(dec.bytes().len()));
        }
        self.tape.open(container);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, dec: &mut Decoder<'de>, container: Container, end: usize) -> Result<()> {
        let closed = self.tape.close(container);
        closed.map_err(|error| dec.stop(error, dec.offset_of(end), dec.depth()))
    }
}
