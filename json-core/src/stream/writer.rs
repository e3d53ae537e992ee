//! Writes a stream an item at a time.

use alloc::vec::Vec;
use core::fmt;
use std::io::{self, Write};

use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::pointer::Pointer;
use crate::table::raw::whole::Source;
use crate::text::{Encoder, Token};
use crate::typed::traits::JsonMarshal;

/// An array's elements are handed to the writer once they take this many bytes.
const BATCH: usize = 32 << 10;

/// Owns a writer and writes JSON Lines, or one long array, an item at a time.
///
/// An item that cannot be marshalled gives its error and leaves nothing in the output, so the next
/// can follow. Once the writer has failed, every call returns that error. It is `Send` if the
/// writer is.
///
/// ```
/// use json_core::{Options, stream::Writer};
///
/// let mut readings = Writer::array(Vec::new(), &Options::new());
/// readings.write(&1.5)?;
/// assert!(readings.write(&f64::NAN).is_err());
/// readings.write(&2.5)?;
/// assert_eq!(readings.finish()?, b"[1.5,2.5]\n");
/// # Ok::<(), json_core::Error>(())
/// ```
#[must_use = "nothing is written until `write` or `finish` is called"]
pub struct Writer<W> {
    writer: W,
    batch: Batch,
}

impl<W: Write> Writer<W> {
    /// Writes each item on a line of its own, whatever [`multiline`](Options::multiline) says.
    ///
    /// Each line is handed to the writer at once, so wrap a file in a `BufWriter`.
    #[doc(alias = "jsonl", alias = "ndjson")]
    pub fn lines(writer: W, options: &Options) -> Self {
        let batch = Batch::lines(options);
        Self { writer, batch }
    }

    /// Writes the items as the elements of one array, which [`finish`](Self::finish) closes and
    /// ends with a newline. Without that call the output is incomplete, and is not valid JSON.
    ///
    /// Elements are handed to the writer in batches, so it needs no `BufWriter`.
    pub fn array(writer: W, options: &Options) -> Self {
        let batch = Batch::array(options);
        Self { writer, batch }
    }

    /// Writes one item.
    pub fn write<T: JsonMarshal + ?Sized>(&mut self, item: &T) -> Result<()> {
        self.batch.push(Source::new(&item))?;
        match self.batch.is_due() {
            true => self.batch.hand_over(&mut self.writer),
            false => Ok(()),
        }
    }

    /// Hands every item so far to the writer, and flushes the writer.
    pub fn flush(&mut self) -> Result<()> {
        self.batch.check_usable()?;
        self.batch.hand_over(&mut self.writer)?;
        while let Err(error) = self.writer.flush() {
            self.batch.stop_unless_interrupted(error)?;
        }
        Ok(())
    }

    /// Closes the array, if there is one, flushes the writer and gives it back.
    pub fn finish(mut self) -> Result<W> {
        self.batch.close()?;
        self.flush()?;
        Ok(self.writer)
    }

    /// The writer.
    pub fn get_ref(&self) -> &W {
        &self.writer
    }

    /// The writer, to drain or adjust. An array's latest elements reach it only with
    /// [`flush`](Self::flush), and whatever you write to it lands among the items.
    ///
    /// ```
    /// use json_core::{Options, stream::Writer};
    ///
    /// let mut body = Writer::array(Vec::new(), &Options::new());
    /// body.write(&1)?;
    /// body.flush()?;
    /// assert_eq!(std::mem::take(body.get_mut()), b"[1");
    /// body.write(&2)?;
    /// assert_eq!(body.finish()?, b",2]\n");
    /// # Ok::<(), json_core::Error>(())
    /// ```
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.writer
    }
}

/// The text that waits to be handed over, by any of the three writers.
#[derive(Default)]
pub(super) struct Batch {
    options: Options,
    is_array: bool,
    pub(super) items: u64,
    buffer: Vec<u8>,
    /// How much of the buffer is whole items. The rest is there to be written over.
    complete: usize,
    handed_over: u64,
    failed: Option<Error>,
    /// It stays set if the writer panics, and so may have taken part of an item.
    is_with_writer: bool,
}

impl Batch {
    pub(super) fn lines(options: &Options) -> Self {
        Self {
            options: options.clone().multiline(false),
            ..Self::default()
        }
    }

    pub(super) fn array(options: &Options) -> Self {
        Self {
            options: options.clone(),
            is_array: true,
            buffer: b"[".into(),
            complete: 1,
            ..Self::default()
        }
    }

    pub(super) fn push(&mut self, item: Source<'_>) -> Result<()> {
        let is_array = self.is_array;
        self.encode(|enc| {
            enc.options().check_marshalers()?;
            if is_array {
                return enc.value(&mut |enc, pos| item.write(enc, pos));
            }
            enc.only_value(|enc, pos| item.write(enc, pos).map(|end| enc.punctuation(end, b'\n')))
        })?;
        self.items += 1;
        Ok(())
    }

    pub(super) fn close(&mut self) -> Result<()> {
        match self.is_array {
            true => self.encode(|enc| enc.write_token(Token::EndArray)),
            false => Ok(()),
        }
    }

    fn encode(&mut self, encode: impl FnOnce(&mut Encoder<'_>) -> Result<()>) -> Result<()> {
        self.check_usable()?;
        let end = Encoder::writing_over(&mut self.buffer, self.complete, &self.options, |enc| {
            if self.is_array {
                enc.resume_array(self.items)?;
            }
            encode(enc).map_err(|mut error| {
                if let Some(position) = error.position_mut() {
                    position.offset += self.handed_over + self.complete as u64;
                }
                error.finish()
            })
        });
        self.complete = end?;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn check_usable(&self) -> Result<()> {
        match &self.failed {
            Some(error) => Err(error.clone()),
            None if self.is_with_writer => {
                Err(Error::new(ErrorKind::Io, "the writer has panicked"))
            }
            None => Ok(()),
        }
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[..self.complete]
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.complete >= BATCH
    }

    /// Whether a writer is to get the text without being flushed.
    #[inline]
    pub(super) fn is_due(&self) -> bool {
        !self.is_array || self.is_full()
    }

    /// Drops the text, which has been handed over.
    pub(super) fn clear(&mut self) {
        self.handed_over += core::mem::take(&mut self.complete) as u64;
    }

    fn hand_over(&mut self, writer: &mut dyn Write) -> Result<()> {
        self.is_with_writer = true;
        let outcome = writer.write_all(self.text());
        self.is_with_writer = false;
        outcome.map_err(|error| self.stop(error))?;
        self.clear();
        Ok(())
    }

    pub(super) fn stop_unless_interrupted(&mut self, error: io::Error) -> Result<()> {
        match error.kind() {
            io::ErrorKind::Interrupted => Ok(()),
            _ => Err(self.stop(error)),
        }
    }

    pub(super) fn stop(&mut self, error: io::Error) -> Error {
        let error = Error::from(error).at_output(Pointer::new(), self.handed_over);
        self.failed.insert(error.finish()).clone()
    }
}

impl<W> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer")
            .field("items", &self.batch.items)
            .finish_non_exhaustive()
    }
}
