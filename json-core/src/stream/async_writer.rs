//! Writes a stream an item at a time to one of tokio's writers.

use core::fmt;
use core::future::poll_fn;
use core::pin::Pin;
use core::task::{Context, Poll, ready};
use std::io;

use tokio::io::AsyncWrite;

use super::pace::Pace;
use super::writer::Batch;
use crate::error::Result;
use crate::options::Options;
use crate::table::raw::whole::Source;
use crate::typed::traits::JsonMarshal;

/// [`Writer`](super::Writer) for an [`AsyncWrite`]: it writes the same bytes, and gives the same errors.
///
/// An item is taken when its [`write`](Self::write) is first polled. If that future is dropped, the
/// next call sends the rest, so the output never holds part of an item. It is `Send` if the writer
/// is. Pin a writer that is not `Unpin` first.
///
/// ```
/// use json_core::{Options, Result, stream::AsyncWriter};
///
/// async fn squares(socket: impl tokio::io::AsyncWrite + Unpin) -> Result<()> {
///     let mut array = AsyncWriter::array(socket, &Options::new());
///     for number in 1..1000_u32 {
///         array.write(&number.pow(2)).await?;
///     }
///     array.finish().await.map(drop)
/// }
/// ```
#[must_use = "nothing is written until `write` or `finish` is awaited"]
pub struct AsyncWriter<W> {
    writer: W,
    batch: Batch,
    /// How much of the batch the writer has taken.
    sent: usize,
    pace: Pace,
}

impl<W: AsyncWrite + Unpin> AsyncWriter<W> {
    /// Writes each item on a line of its own, and hands it over at once, as
    /// [`Writer::lines`](super::Writer::lines) does.
    #[doc(alias = "jsonl", alias = "ndjson")]
    pub fn lines(writer: W, options: &Options) -> Self {
        Self::new(writer, Batch::lines(options))
    }

    /// Writes the items as the elements of one array, in batches, as [`Writer::array`](super::Writer::array)
    /// does. The output is incomplete without [`finish`](Self::finish).
    pub fn array(writer: W, options: &Options) -> Self {
        Self::new(writer, Batch::array(options))
    }

    fn new(writer: W, batch: Batch) -> Self {
        Self {
            writer,
            batch,
            sent: 0,
            pace: Pace::default(),
        }
    }

    /// Writes one item.
    pub async fn write<T: JsonMarshal + ?Sized>(&mut self, item: &T) -> Result<()> {
        self.batch.push(Source::new(&item))?;
        match self.batch.is_due() || self.sent > 0 {
            true => poll_fn(|cx| self.poll_send(cx)).await,
            false => Ok(()),
        }
    }

    /// Hands every item so far to the writer, and flushes the writer.
    pub async fn flush(&mut self) -> Result<()> {
        poll_fn(|cx| self.poll_send(cx)).await?;
        while let Err(error) = poll_fn(|cx| Pin::new(&mut self.writer).poll_flush(cx)).await {
            self.batch.stop_unless_interrupted(error)?;
            poll_fn(|cx| self.pace.poll_step(cx)).await;
        }
        Ok(())
    }

    /// Closes the array, if there is one, flushes the writer and gives it back. It does not shut
    /// the writer down.
    pub async fn finish(mut self) -> Result<W> {
        self.batch.close()?;
        self.flush().await?;
        Ok(self.writer)
    }

    /// The writer.
    pub fn get_ref(&self) -> &W {
        &self.writer
    }

    /// The writer. Call [`flush`](Self::flush) before you write to it yourself.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.writer
    }

    fn poll_send(&mut self, cx: &mut Context<'_>) -> Poll<Result<()>> {
        self.batch.check_usable()?;
        while let rest @ [_, ..] = &self.batch.text()[self.sent..] {
            ready!(self.pace.poll_step(cx));
            let polled = Pin::new(&mut self.writer).poll_write(cx, rest);
            match ready!(self.pace.watch(polled)) {
                Ok(0) => return Poll::Ready(Err(self.batch.stop(io::ErrorKind::WriteZero.into()))),
                Ok(count) if count > rest.len() => {
                    let lie = io::Error::other("the writer claims more bytes than it was given");
                    return Poll::Ready(Err(self.batch.stop(lie)));
                }
                Ok(count) => {
                    self.sent += count;
                    self.pace.count_bytes(count);
                }
                Err(error) => self.batch.stop_unless_interrupted(error)?,
            }
        }
        self.sent = 0;
        self.batch.clear();
        Poll::Ready(Ok(()))
    }
}

impl<W> fmt::Debug for AsyncWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AsyncWriter")
            .field("items", &self.batch.items)
            .finish_non_exhaustive()
    }
}
