//! Items from one of tokio's readers.

use core::future;
use core::pin::Pin;
use core::task::{Context, Poll, ready};

use futures_core::{FusedStream, Stream};
use tokio::io::{AsyncRead, ReadBuf};

use super::{Chunks, Feed};
use crate::error::Result;
use crate::options::Options;
use crate::typed::traits::JsonUnmarshalOwned;

pin_project_lite::pin_project! {
    /// A [`Stream`] of the items in an [`AsyncRead`], which needs no `BufReader`.
    ///
    /// It gives the items, errors and positions that the blocking iterators give. An I/O error is
    /// the last item.
    ///
    /// Reading is cancel-safe: a read that loses a `select!` or times out has taken nothing. Even
    /// if the reader is always ready, other tasks get their turn. It is `Send` and `Unpin` if the
    /// reader is.
    ///
    /// ```
    /// use json_core::{Options, Result, stream::AsyncReader};
    ///
    /// async fn sum(socket: impl tokio::io::AsyncRead + Unpin) -> Result<u64> {
    ///     let (mut numbers, mut sum) = (AsyncReader::<_, u64>::lines(socket, &Options::new()), 0);
    ///     while let Some(number) = numbers.next_value().await {
    ///         sum += number?;
    ///     }
    ///     Ok(sum)
    /// }
    /// ```
    #[must_use = "streams do nothing unless polled"]
    pub struct AsyncReader<R, T> {
        #[pin]
        items: Chunks<R, T>,
    }
}

impl<R: AsyncRead, T: JsonUnmarshalOwned> AsyncReader<R, T> {
    /// The top-level values, with any whitespace between them, as from [`values`](super::values).
    pub fn values(reader: R, options: &Options) -> Self {
        let items = Chunks::values(reader, options);
        Self { items }
    }

    /// JSON Lines, going on after a broken line, as from [`lines`](super::lines).
    #[doc(alias = "jsonl", alias = "ndjson")]
    pub fn lines(reader: R, options: &Options) -> Self {
        let items = Chunks::lines(reader, options);
        Self { items }
    }

    /// The elements of the array at the JSON Pointer `pointer`, as from [`elements`](super::elements).
    pub fn elements(reader: R, pointer: &str, options: &Options) -> Self {
        let items = Chunks::elements(reader, pointer, options);
        Self { items }
    }

    /// The next item, or `None` after the last. It is `StreamExt::next` without that trait.
    pub async fn next_value(&mut self) -> Option<Result<T>>
    where
        R: Unpin,
    {
        future::poll_fn(|cx| Pin::new(&mut *self).poll_next(cx)).await
    }

    /// As `next_value`, but into `item`, which keeps its memory as under
    /// [`unmarshal_reusing`](crate::unmarshal_reusing).
    pub async fn next_reusing(&mut self, item: &mut T) -> Option<Result<()>>
    where
        R: Unpin,
    {
        let mut take = |feed: &mut Feed| feed.next_reusing(item);
        future::poll_fn(|cx| Pin::new(&mut self.items).poll_item(cx, Self::fill, &mut take)).await
    }

    fn fill(reader: Pin<&mut R>, cx: &mut Context<'_>, feed: &mut Feed) -> Poll<Result<usize>> {
        let mut room = ReadBuf::new(feed.room());
        let outcome = ready!(reader.poll_read(cx, &mut room)).map(|()| room.filled().len());
        Poll::Ready(Ok(feed.receive(outcome)))
    }
}

impl<R: AsyncRead, T: JsonUnmarshalOwned> Stream for AsyncReader<R, T> {
    type Item = Result<T>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<T>>> {
        let items = self.project().items;
        items.poll_item(cx, Self::fill, |feed| feed.next_value())
    }
}

impl<R: AsyncRead, T: JsonUnmarshalOwned> FusedStream for AsyncReader<R, T> {
    fn is_terminated(&self) -> bool {
        self.items.has_ended
    }
}

debug_by_name!(AsyncReader<R, T>);
