//! Chunks of JSON from an async stream of items.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::error::Error as StdError;
use core::pin::Pin;
use core::task::{Context, Poll, ready};

use futures_core::{FusedStream, Stream};

use super::pace::Pace;
use super::writer::Batch;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::table::raw::whole::Source;
use crate::typed::traits::JsonMarshal;

pin_project_lite::pin_project! {
    /// A [`Stream`] of byte chunks that holds the items of another stream, such as the rows of a
    /// query. It makes an HTTP body of any length, with the bytes that a [`Writer`](super::Writer) gives.
    ///
    /// Items that are ready together share a chunk, and none waits for one that is not ready.
    ///
    /// An error is the last chunk, and leaves an array open, so that the receiver cannot take it for
    /// a whole one. An error from the source is an [`Io`](crate::ErrorKind::Io) error, with that as its `source`.
    ///
    /// ```
    /// use json_core::{Options, Result, stream::ChunkWriter};
    /// use futures_core::Stream;
    ///
    /// fn body(ids: impl Stream<Item = std::io::Result<u64>>) -> impl Stream<Item = Result<Vec<u8>>> {
    ///     ChunkWriter::array(ids, &Options::new())
    /// }
    /// ```
    #[must_use = "streams do nothing unless polled"]
    pub struct ChunkWriter<S> {
        #[pin]
        source: S,
        batch: Batch,
        // The source has ended, or something has failed.
        has_ended: bool,
        // It waits for the items before it to be sent.
        error: Option<Error>,
        pace: Pace,
    }
}

impl<S> ChunkWriter<S> {
    /// Writes each item on a line of its own, as [`Writer::lines`](super::Writer::lines) does.
    #[doc(alias = "jsonl", alias = "ndjson")]
    pub fn lines(source: S, options: &Options) -> Self {
        Self::new(source, Batch::lines(options))
    }

    /// Writes the items as the elements of one array, as [`Writer::array`](super::Writer::array) does.
    pub fn array(source: S, options: &Options) -> Self {
        Self::new(source, Batch::array(options))
    }

    fn new(source: S, batch: Batch) -> Self {
        Self {
            source,
            batch,
            has_ended: false,
            error: None,
            pace: Pace::default(),
        }
    }
}

impl<S, T, E> Stream for ChunkWriter<S>
where
    S: Stream<Item = Result<T, E>>,
    T: JsonMarshal,
    E: Into<Box<dyn StdError + Send + Sync>>,
{
    type Item = Result<Vec<u8>>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let mut this = self.project();
        ready!(this.pace.poll_step(cx));
        while !*this.has_ended && !this.batch.is_full() {
            let outcome = match this.pace.watch(this.source.as_mut().poll_next(cx)) {
                Poll::Ready(Some(Ok(item))) => this.batch.push(Source::new(&&item)),
                Poll::Ready(Some(Err(cause))) => Err(Error::io(cause.into())),
                Poll::Ready(None) => {
                    *this.has_ended = true;
                    this.batch.close()
                }
                Poll::Pending => break,
            };
            if let Err(error) = outcome {
                (*this.has_ended, *this.error) = (true, Some(error));
            }
        }
        let chunk = this.batch.text().to_vec();
        this.batch.clear();
        this.pace.count_bytes(chunk.len());
        match (chunk.is_empty(), this.has_ended) {
            (false, _) => Poll::Ready(Some(Ok(chunk))),
            (true, false) => Poll::Pending,
            (true, true) => Poll::Ready(this.error.take().map(Err)),
        }
    }
}

impl<S> FusedStream for ChunkWriter<S>
where
    Self: Stream,
{
    fn is_terminated(&self) -> bool {
        self.has_ended && self.error.is_none()
    }
}

debug_by_name!(ChunkWriter<S>);
