//! Items from an async stream of chunks.

use alloc::boxed::Box;
use core::error::Error as StdError;
use core::future;
use core::marker::PhantomData;
use core::pin::Pin;
use core::task::{Context, Poll, ready};

use futures_core::{FusedStream, Stream};

use super::Feed;
use super::pace::Pace;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::typed::traits::JsonUnmarshalOwned;

pin_project_lite::pin_project! {
    /// A [`Stream`] of the items in a stream of byte chunks, such as an HTTP body. The chunks may be
    /// cut anywhere.
    ///
    /// It gives the items, errors and positions that the blocking iterators give. An error from the
    /// source is the last item: an [`Io`](crate::ErrorKind::Io) error, with that as its `source`.
    ///
    /// Dropping a pending `next()` loses nothing. Even if the source is always ready, other tasks
    /// get their turn. It is `Send` and `Unpin` if the source is.
    ///
    /// ```
    /// use json_core::{Options, Result, stream::Chunks};
    /// use futures_core::Stream;
    ///
    /// fn ids(body: impl Stream<Item = std::io::Result<Vec<u8>>>) -> impl Stream<Item = Result<u64>> {
    ///     Chunks::elements(body, "/ids", &Options::new())
    /// }
    /// ```
    #[must_use = "streams do nothing unless polled"]
    pub struct Chunks<S, T> {
        #[pin]
        source: S,
        // It holds all that has arrived, so any poll may be the last of its future.
        feed: Feed,
        pace: Pace,
        pub(super) has_ended: bool,
        item: PhantomData<fn() -> T>,
    }
}

impl<S, T> Chunks<S, T> {
    /// The top-level values, with any whitespace between them, as from [`Feed::new`].
    pub fn values(source: S, options: &Options) -> Self {
        Self::new(source, Feed::new(options))
    }

    /// JSON Lines, going on after a broken line, as from [`Feed::lines`].
    #[doc(alias = "jsonl", alias = "ndjson")]
    pub fn lines(source: S, options: &Options) -> Self {
        Self::new(source, Feed::lines(options))
    }

    /// The elements of the array at the JSON Pointer `pointer`, as from [`Feed::elements`].
    pub fn elements(source: S, pointer: &str, options: &Options) -> Self {
        Self::new(source, Feed::elements(pointer, options))
    }

    /// The next item, or `None` after the last. It is `StreamExt::next` without that trait.
    pub async fn next_value(&mut self) -> Option<Result<T>>
    where
        Self: Stream<Item = Result<T>> + Unpin,
    {
        future::poll_fn(|cx| Pin::new(&mut *self).poll_next(cx)).await
    }

    fn new(source: S, feed: Feed) -> Self {
        Self {
            source,
            feed,
            pace: Pace::default(),
            has_ended: false,
            item: PhantomData,
        }
    }

    /// Polls `fill` until `take` gets an item. `fill` adds to the feed or finishes it, and counts the bytes.
    #[inline]
    pub(super) fn poll_item<Item>(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        fill: impl Fn(Pin<&mut S>, &mut Context<'_>, &mut Feed) -> Poll<Result<usize>>,
        mut take: impl FnMut(&mut Feed) -> Option<Result<Item>>,
    ) -> Poll<Option<Result<Item>>> {
        let mut this = self.project();
        while !this.feed.is_done() {
            ready!(this.pace.poll_step(cx));
            if let Some(item) = take(this.feed) {
                return Poll::Ready(Some(item));
            }
            if !this.feed.is_done() {
                match ready!(this.pace.watch(fill(this.source.as_mut(), cx, this.feed))) {
                    Ok(bytes) => this.pace.count_bytes(bytes),
                    Err(error) => this.feed.break_off(error),
                }
            }
        }
        *this.has_ended = true;
        Poll::Ready(None)
    }
}

impl<S, B, E, T> Chunks<S, T>
where
    S: Stream<Item = Result<B, E>>,
    B: AsRef<[u8]>,
    E: Into<Box<dyn StdError + Send + Sync>>,
    T: JsonUnmarshalOwned,
{
    /// As `next_value`, but into `item`, which keeps its memory as under
    /// [`unmarshal_reusing`](crate::unmarshal_reusing).
    pub async fn next_reusing(&mut self, item: &mut T) -> Option<Result<()>>
    where
        S: Unpin,
    {
        let mut take = |feed: &mut Feed| feed.next_reusing(item);
        future::poll_fn(|cx| Pin::new(&mut *self).poll_item(cx, Self::fill, &mut take)).await
    }

    fn fill(source: Pin<&mut S>, cx: &mut Context<'_>, feed: &mut Feed) -> Poll<Result<usize>> {
        let Some(chunk) = ready!(source.poll_next(cx)) else {
            feed.finish();
            return Poll::Ready(Ok(0));
        };
        let chunk = chunk.map_err(|cause| Error::io(cause.into()))?;
        let chunk = chunk.as_ref();
        Poll::Ready(feed.push(chunk).map(|()| chunk.len()))
    }
}

impl<S, B, E, T> Stream for Chunks<S, T>
where
    S: Stream<Item = Result<B, E>>,
    B: AsRef<[u8]>,
    E: Into<Box<dyn StdError + Send + Sync>>,
    T: JsonUnmarshalOwned,
{
    type Item = Result<T>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<T>>> {
        self.poll_item(cx, Self::fill, |feed| feed.next_value())
    }
}

impl<S, T> FusedStream for Chunks<S, T>
where
    Self: Stream,
{
    fn is_terminated(&self) -> bool {
        self.has_ended
    }
}

debug_by_name!(Chunks<S, T>);
