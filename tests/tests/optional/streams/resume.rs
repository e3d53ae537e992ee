//! `Decoder::resume`.

use std::io::{self, Read};

use json_core::{Decoder, ErrorKind, Options, Value};

/// Gives each part in turn. After each it times out, or else ends for the moment.
struct Pausing<'a> {
    parts: std::slice::Iter<'a, &'a str>,
    part: &'a [u8],
    times_out: bool,
}

impl Read for Pausing<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.part.is_empty() {
            return self.part.read(buffer);
        }
        self.part = self.parts.next().unwrap_or(&"").as_bytes();
        match self.times_out {
            true => Err(io::ErrorKind::WouldBlock.into()),
            false => Ok(0),
        }
    }
}

/// The values, and then the error that cannot be resumed from, if there is one.
fn read_resuming(parts: &[&str], times_out: bool, options: &Options) -> Vec<String> {
    let mut reader = Pausing {
        parts: parts.iter(),
        part: &[],
        times_out,
    };
    let (mut dec, mut items) = (Decoder::from_reader(&mut reader, options), Vec::new());
    for _ in 0..=parts.len() {
        while let Ok(value) = dec.unmarshal::<Value>() {
            items.push(value.to_string());
        }
        if let Err(error) = dec.resume() {
            assert_eq!(dec.peek_kind().unwrap_err().kind(), error.kind());
            let (line, column) = error.line_column().unwrap();
            items.push(format!("{:?} at {line}:{column}", error.kind()));
            break;
        }
    }
    items
}

#[test]
fn a_pause_between_values_loses_nothing() {
    // The blank lines move the decoder's window while it looks for a value.
    let blank = "\n".repeat(100_000);
    let parts = ["\u{feff}[1]", "", "2 ", &blank, "\"x\"{}\n", " ?"];
    for times_out in [false, true] {
        assert_eq!(
            read_resuming(&parts, times_out, &Options::new()),
            ["[1]", "2", "\"x\"", "{}", "InvalidSyntax at 100002:2"]
        );
    }
}

#[test]
fn a_comment_goes_on_after_a_pause() {
    let options = Options::new().allow_comments(true);
    for times_out in [false, true] {
        let items = read_resuming(&["1 // 2", " 3\n4 "], times_out, &options);
        assert_eq!(items, ["1", "4"]);
    }
    let items = read_resuming(&["1 /", "* 2 *", "/ 3 "], true, &options);
    assert_eq!(items, ["1", "3"]);
}

#[test]
fn a_pause_inside_a_value_is_final() {
    let read = |parts: &[&str], times_out| read_resuming(parts, times_out, &Options::new());
    assert_eq!(read(&["[1,", "2]"], true), ["Io at 1:4"]);
    assert_eq!(read(&["\"a", "b\""], false), ["UnexpectedEnd at 1:3"]);
    assert_eq!(read(&["1", "2 "], true), ["Io at 1:2"]);
    // The end made a number of the first digit, so the second must not pass for another.
    assert_eq!(read(&["1", "2 "], false), ["1", "InvalidSyntax at 1:2"]);
}

#[test]
fn an_end_that_was_only_peeked_at_is_resumed_from() {
    let mut reader = Pausing {
        parts: ["7 "].iter(),
        part: &[],
        times_out: false,
    };
    let mut dec = Decoder::from_reader(&mut reader, &Options::new());
    assert_eq!(dec.peek_kind().unwrap(), None);
    assert_eq!(dec.peek_kind().unwrap(), None);
    dec.resume().unwrap();
    dec.resume().unwrap();
    assert_eq!(dec.unmarshal::<u8>().unwrap(), 7);

    let mut dec = Decoder::from_slice(" ", &Options::new());
    for _ in 0..2 {
        let error = dec.unmarshal::<u8>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnexpectedEnd);
        dec.resume().unwrap();
    }
}
