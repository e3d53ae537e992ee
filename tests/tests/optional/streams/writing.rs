//! `AsyncWriter`.

use std::io;

use futures_util::FutureExt;
use json_core::stream::{AsyncWriter, Writer};
use json_core::{ErrorKind, Options};
use tokio::io::{AsyncReadExt, BufWriter, duplex};

use crate::streams::{block_on, described};

#[test]
fn the_bytes_and_errors_are_those_of_the_blocking_writer() {
    let items = Vec::from_iter((0..10_000).map(|n| [1.0 / f64::from(n % 4000)]));
    let options = Options::new().indent("  ");
    for (is_array, count) in [(true, 0), (true, 10_000), (false, 0), (false, 10_000)] {
        let (sender, mut receiver) = duplex(100);
        let sender = BufWriter::new(sender);
        let (mut blocking, mut writer) = match is_array {
            true => (
                Writer::array(Vec::new(), &options),
                AsyncWriter::array(sender, &options),
            ),
            false => (
                Writer::lines(Vec::new(), &options),
                AsyncWriter::lines(sender, &options),
            ),
        };
        let send = async {
            for item in &items[..count] {
                let outcome = writer.write(item).await;
                assert_eq!(described([outcome]), described([blocking.write(item)]));
            }
            writer.finish().await.unwrap();
        };
        let mut received = Vec::new();
        let (_, read) = block_on(async { tokio::join!(send, receiver.read_to_end(&mut received)) });
        read.unwrap();
        assert_eq!(received, blocking.finish().unwrap());
    }
}

#[test]
fn a_write_that_is_dropped_is_completed_by_the_next_call() {
    let (sender, mut receiver) = duplex(4);
    let mut writer = AsyncWriter::lines(sender, &Options::new());
    assert!(writer.write("the first").now_or_never().is_none());
    assert!(writer.write("the second").now_or_never().is_none());
    let mut received = String::new();
    let send = async { writer.finish().await.map(drop) };
    let (sent, read) =
        block_on(async { tokio::join!(send, receiver.read_to_string(&mut received)) });
    assert!(sent.is_ok() && read.is_ok());
    assert_eq!(received, "\"the first\"\n\"the second\"\n");
}

#[test]
fn a_flush_that_is_dropped_is_completed_by_the_next_write() {
    let (sender, mut receiver) = duplex(8);
    let mut writer = AsyncWriter::array(sender, &Options::new());
    block_on(writer.write("the first")).unwrap();
    assert!(writer.flush().now_or_never().is_none());
    let mut received = [0; 12];
    block_on(receiver.read_exact(&mut received[..8])).unwrap();
    block_on(writer.write(&2)).unwrap();
    let read = receiver.read_exact(&mut received[8..]).now_or_never();
    assert!(read.is_some());
    assert_eq!(&received, br#"["the first""#);
}

#[test]
fn flush_hands_an_arrays_elements_over() {
    let mut writer = AsyncWriter::array(Vec::new(), &Options::new());
    block_on(writer.write(&1)).unwrap();
    assert_eq!(writer.get_ref(), b"");
    block_on(writer.flush()).unwrap();
    assert_eq!(writer.get_ref(), b"[1");
}

#[test]
fn a_writer_that_has_failed_stays_failed() {
    let mut room = [0; 5];
    let mut writer = AsyncWriter::lines(io::Cursor::new(&mut room[..]), &Options::new());
    block_on(async {
        writer.write(&10).await.unwrap();
        let first = writer.write(&200).await;
        let later = [writer.write(&3).await, writer.flush().await];
        for outcome in later
            .into_iter()
            .chain([first, writer.finish().await.map(drop)])
        {
            let error = outcome.unwrap_err();
            assert_eq!((error.kind(), error.offset()), (ErrorKind::Io, 3));
            assert_eq!(error.io_error_kind(), Some(io::ErrorKind::WriteZero));
        }
    });
}
