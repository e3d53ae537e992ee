//! How the async readers behave in a task: cancelling, fairness, errors and threads.

use std::cell::Cell;
use std::convert::Infallible;
use std::error::Error as _;
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;
use std::{fmt, io};

use futures_util::stream::{self, FusedStream};
use futures_util::{FutureExt, Stream, StreamExt};
use json_core::stream::{AsyncReader, AsyncWriter, Chunks, Feed};
use json_core::{ErrorKind, Options, Result};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::streams::{Row, block_on};

const INPUT: &str = r#"{"rows": [{"id": 1}, {"id": 2}, {"id": 3}]}"#;

#[test]
fn dropping_a_pending_read_loses_nothing() {
    let (mut sender, receiver) = tokio::io::duplex(1);
    let mut rows = AsyncReader::<_, Row>::elements(receiver, "/rows", &Options::new());
    let mut ids = Vec::new();
    for byte in INPUT.bytes() {
        sender.write_u8(byte).now_or_never().unwrap().unwrap();
        while let Some(row) = rows.next_value().now_or_never() {
            ids.push(row.unwrap().unwrap().id);
        }
    }
    drop(sender);
    assert!(block_on(rows.next_value()).is_none());
    assert_eq!(ids, [1, 2, 3]);

    let (mut bytes, mut is_ready) = (INPUT.bytes(), false);
    let source = stream::poll_fn(move |_| {
        is_ready = !is_ready;
        match is_ready {
            true => Poll::Ready(bytes.next().map(|byte| Ok::<_, Infallible>([byte]))),
            false => Poll::Pending,
        }
    });
    let mut rows = Chunks::<_, Row>::elements(source, "/rows", &Options::new());
    let polls = std::iter::repeat_with(|| rows.next().now_or_never());
    let rows = polls.flatten().map_while(|row| row);
    assert_eq!(Vec::from_iter(rows.map(|row| row.unwrap().id)), [1, 2, 3]);
}

/// Runs `work`, which must not end, beside another task, which must get its turns.
fn assert_gives_way(work: impl Future) {
    block_on(async {
        let other = tokio::spawn(async {
            for _ in 0..3 {
                tokio::task::yield_now().await;
            }
        });
        tokio::select! {
            biased;
            _ = work => panic!("the other task was starved"),
            done = other => done.unwrap(),
        }
    });
}

#[test]
fn a_source_that_is_always_ready_starves_nobody() {
    async fn drain(items: impl Stream<Item = Result<u8>>) {
        items.for_each(async |item| assert!(item.is_ok())).await;
    }
    let (options, large) = (Options::new(), "1\n".repeat(1 << 20));
    // Each source is long enough for hundreds of turns, but ends so that a failure does not hang.
    for (chunk, count) in [("1\n", 1 << 20), (" ", 1 << 20), ("", 1 << 20), (&large, 1)] {
        let source = || stream::repeat(Ok::<_, Infallible>(chunk)).take(count);
        assert_gives_way(drain(Chunks::values(source(), &options)));
        assert_gives_way(drain(Chunks::lines(source(), &options)));
    }
    let blank = AsyncReadExt::chain(&b"["[..], tokio::io::repeat(b' ').take(1 << 26));
    assert_gives_way(drain(AsyncReader::elements(blank, "", &options)));
    assert_gives_way(drain(AsyncReader::lines(large.as_bytes(), &options)));
    assert_gives_way(async {
        let mut writer = AsyncWriter::lines(Vec::new(), &options);
        for number in 0..1 << 20 {
            writer.write(&number).await.unwrap();
        }
    });
}

#[derive(Debug)]
struct Hangup;

impl fmt::Display for Hangup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the peer hung up")
    }
}

impl std::error::Error for Hangup {}

#[test]
fn the_sources_error_is_the_last_item_and_its_cause() {
    let polls = Cell::new(0);
    // A stream made from an async block is not `Unpin`.
    let source = stream::iter([Ok("1 2"), Err(Hangup), Ok("3 ")]).then(async |chunk| {
        polls.set(polls.get() + 1);
        chunk
    });
    block_on(async {
        let mut numbers = pin!(Chunks::<_, u8>::values(source, &Options::new()));
        assert_eq!(numbers.next().await.unwrap().unwrap(), 1);
        let error = numbers.next().await.unwrap().unwrap_err();
        assert_eq!((error.kind(), error.offset()), (ErrorKind::Io, 3));
        assert!(error.source().unwrap().is::<Hangup>());
        assert!(!numbers.is_terminated());
        assert!(numbers.next().await.is_none() && numbers.next().await.is_none());
        assert!(numbers.is_terminated());
    });
    assert_eq!(polls.get(), 2);

    let source = stream::iter([Err::<&str, _>(io::Error::from(io::ErrorKind::TimedOut))]);
    let item = block_on(Chunks::<_, u8>::lines(source, &Options::new()).next());
    let kind = item.unwrap().unwrap_err().io_error_kind();
    assert_eq!(kind, Some(io::ErrorKind::TimedOut));
}

#[test]
fn all_of_them_can_move_between_threads() {
    fn sendable<T: Send>(_: T) {}
    fn shareable<T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    let options = Options::new();
    shareable::<Feed>();
    // They hold no item, so its type does not matter.
    let source = stream::empty::<io::Result<Vec<u8>>>();
    sendable(Chunks::<_, Rc<str>>::values(source, &options));
    sendable(AsyncReader::<_, Rc<str>>::values(&b""[..], &options).next_value());
    sendable(async move {
        let mut writer = AsyncWriter::array(Vec::new(), &options);
        writer.write(&Row { id: 1 }).await?;
        writer.flush().await?;
        writer.finish().await
    });
}
