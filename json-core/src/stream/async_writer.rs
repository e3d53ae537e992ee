//! Writes a stream an item at a time to one of tokio's writers.

use alloc::vec::Vec;
use core::fmt;
use core::future::poll_fn;
use core::pin::Pin;
use core::task::{Context, Poll, ready};
use std::io;

use tokio::io::AsyncWrite;

use super::Writer;
use super::pace::Pace;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::pointer::Pointer;
use crate::typed::traits::JsonMarshal;

/// [`Writer`] for an [`AsyncWrite`]: it writes the same bytes, and gives the same errors.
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
    /// Its vector holds what is due to be sent.
    items: Writer<Vec<u8>>,
    outlet: Outlet<W>,
}

struct Outlet<W> {
    writer: W,
    /// How much of what is due has been sent, and how much was sent before that.
    sent: usize,
    sent_before: u64,
    pace: Pace,
    failed: Option<Error>,
}

impl<W: AsyncWrite + Unpin> AsyncWriter<W> {
    /// Writes each item on a line of its own, and hands it over at once, as [`Writer::lines`] does.
    #[doc(alias = "jsonl", alias = "ndjson")]
    pub fn lines(writer: W, options: &Options) -> Self {
        Self::new(writer, Writer::lines(Vec::new(), options))
    }

    /// Writes the items as the elements of one array, in batches, as [`Writer::array`] does. The
    /// output is incomplete without [`finish`](Self::finish).
    pub fn array(writer: W, options: &Options) -> Self {
        Self::new(writer, Writer::array(Vec::new(), options))
    }

    fn new(writer: W, items: Writer<Vec<u8>>) -> Self {
        let outlet = Outlet {
            writer,
            sent: 0,
            sent_before: 0,
            pace: Pace::default(),
            failed: None,
        };
        Self { items, outlet }
    }

    /// Writes one item.
    pub async fn write<T: JsonMarshal + ?Sized>(&mut self, item: &T) -> Result<()> {
        self.outlet.check_usable()?;
        self.items.write(item)?;
        poll_fn(|cx| self.outlet.poll_send(cx, self.items.get_mut())).await
    }

    /// Hands every item so far to the writer, and flushes the writer.
    pub async fn flush(&mut self) -> Result<()> {
        self.items.flush()?;
        poll_fn(|cx| self.outlet.poll_flush(cx, self.items.get_mut())).await
    }

    /// Closes the array, if there is one, flushes the writer and gives it back. It does not shut
    /// the writer down.
    pub async fn finish(self) -> Result<W> {
        let Self { items, mut outlet } = self;
        let mut due = items.finish()?;
        poll_fn(|cx| outlet.poll_flush(cx, &mut due)).await?;
        Ok(outlet.writer)
    }

    /// The writer.
    pub fn get_ref(&self) -> &W {
        &self.outlet.writer
    }

    /// The writer. Call [`flush`](Self::flush) before you write to it yourself.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.outlet.writer
    }
}

impl<W: AsyncWrite + Unpin> Outlet<W> {
    fn check_usable(&self) -> Result<()> {
        self.failed.clone().map_or(Ok(()), Err)
    }

    /// Sends all that is `due`, and empties it.
    fn poll_send(&mut self, cx: &mut Context<'_>, due: &mut Vec<u8>) -> Poll<Result<()>> {
        self.check_usable()?;
        while self.sent < due.len() {
            ready!(self.pace.poll_step(cx));
            let rest = &due[self.sent..];
            let polled = Pin::new(&mut self.writer).poll_write(cx, rest);
            match ready!(self.pace.watch(polled)) {
                Ok(0) => self.fail(io::ErrorKind::WriteZero.into())?,
                Ok(count) if count > rest.len() => {
                    let message = "the writer claims more bytes than it was given";
                    self.fail(io::Error::other(message))?;
                }
                Ok(count) => {
                    self.sent += count;
                    self.pace.count_bytes(count);
                }
                Err(error) => self.fail(error)?,
            }
        }
        self.sent_before += core::mem::take(&mut self.sent) as u64;
        due.clear();
        Poll::Ready(Ok(()))
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>, due: &mut Vec<u8>) -> Poll<Result<()>> {
        ready!(self.poll_send(cx, due))?;
        while let Err(error) = ready!(Pin::new(&mut self.writer).poll_flush(cx)) {
            self.fail(error)?;
            ready!(self.pace.poll_step(cx));
        }
        Poll::Ready(Ok(()))
    }

    /// Stops the stream for good, unless the call was only interrupted.
    fn fail(&mut self, error: io::Error) -> Result<()> {
        if error.kind() != io::ErrorKind::Interrupted {
            let error = Error::from(error).at_output(Pointer::new(), self.sent_before);
            self.failed = Some(error.finish());
        }
        self.check_usable()
    }
}

impl<W> fmt::Debug for AsyncWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AsyncWriter").field(&self.items).finish()
    }
}
