//! `ChunkWriter`.

use std::convert::Infallible;
use std::error::Error as _;
use std::io;

use futures_util::{FutureExt, StreamExt, TryStreamExt, stream};
use json_core::stream::{ChunkWriter, Chunks, Writer};
use json_core::{ErrorKind, Options};

use crate::streams::block_on;

#[test]
fn the_bytes_are_those_of_the_blocking_writer() {
    let options = Options::new().indent("  ");
    for (is_array, count) in [(true, 0), (true, 30_000), (false, 0), (false, 30_000)] {
        let items = stream::iter(0..count).map(|n| Ok::<_, Infallible>([n]));
        let (mut blocking, chunks) = match is_array {
            true => (
                Writer::array(Vec::new(), &options),
                ChunkWriter::array(items, &options),
            ),
            false => (
                Writer::lines(Vec::new(), &options),
                ChunkWriter::lines(items, &options),
            ),
        };
        (0..count).for_each(|n| blocking.write(&[n]).unwrap());
        let chunks: Vec<_> = block_on(chunks.try_collect()).unwrap();
        assert!(chunks.len() < 20);
        assert!(chunks.iter().all(|c| (1..33 << 10).contains(&c.len())));
        assert_eq!(chunks.concat(), blocking.finish().unwrap());
    }
}

#[test]
fn an_item_does_not_wait_for_the_next() {
    let items = stream::iter([1, 2]).chain(stream::pending());
    let mut chunks = ChunkWriter::array(items.map(Ok::<_, Infallible>), &Options::new());
    let first = chunks.next().now_or_never().flatten();
    assert_eq!(first.unwrap().unwrap(), b"[1,2");
    assert!(chunks.next().now_or_never().is_none());
}

#[test]
fn an_error_follows_the_items_before_it_and_leaves_the_array_open() {
    let lost = || Err(io::Error::other("lost"));
    for (second, kind) in [
        (lost(), ErrorKind::Io),
        (Ok(f64::NAN), ErrorKind::OutOfRange),
    ] {
        let items = stream::iter([Ok(1.5), second, Ok(2.5)]);
        let chunks: Vec<_> = block_on(ChunkWriter::array(items, &Options::new()).collect());
        let [Ok(sent), Err(error)] = &chunks[..] else {
            panic!("{chunks:?}");
        };
        assert_eq!((&sent[..], error.kind()), (&b"[1.5"[..], kind));
        let source = error.source().map(ToString::to_string);
        assert_eq!(source.as_deref(), (kind == ErrorKind::Io).then_some("lost"));
    }
}

#[test]
fn an_error_in_a_later_line_counts_the_lines_before_it() {
    let items = stream::iter([[1.5, 2.5], [3.5, f64::NAN]]).map(Ok::<_, Infallible>);
    let chunks: Vec<_> = block_on(ChunkWriter::lines(items, &Options::new()).collect());
    let [Ok(sent), Err(error)] = &chunks[..] else {
        panic!("{chunks:?}");
    };
    assert_eq!(sent, b"[1.5,2.5]\n");
    assert_eq!((error.offset(), error.pointer().as_str()), (15, "/1"));
}

#[test]
fn an_endless_source_lets_other_tasks_run() {
    let items = stream::repeat("item").map(Ok::<_, Infallible>);
    let mut chunks = ChunkWriter::lines(items, &Options::new());
    assert!((0..5).any(|_| chunks.next().now_or_never().is_none()));
}

#[test]
fn chunks_reads_back_what_was_written() {
    let items = stream::iter([1, 2]).map(Ok::<_, Infallible>);
    let chunks = ChunkWriter::lines(items, &Options::new());
    let mut items = Chunks::<_, u8>::lines(chunks, &Options::new());
    for expected in [Some(1), Some(2), None] {
        assert_eq!(block_on(items.next_value()).transpose().unwrap(), expected);
    }
}
