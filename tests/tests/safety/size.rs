//! Endless input is refused in bounded memory, and long streams are read in it.

use std::collections::BTreeMap;
use std::io::{self, Read};

use json_core::{
    Decoder, Document, ErrorKind, JsonUnmarshal, JsonUnmarshalOwned, Options, RawValue, Result,
    Value,
};

use crate::heap;

const LIMIT: usize = 20_000;

/// `start`, and then what `piece` gives for 0, 1, 2 and so on.
struct Endless {
    pending: io::Cursor<Vec<u8>>,
    piece: fn(usize) -> String,
    count: usize,
    given: usize,
}

impl Endless {
    fn new(start: &str, piece: fn(usize) -> String) -> Self {
        Self {
            pending: io::Cursor::new(start.into()),
            piece,
            count: 0,
            given: 0,
        }
    }
}

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(self.given < 100 * LIMIT, "the input is still being read");
        if self.pending.position() == self.pending.get_ref().len() as u64 {
            let pieces = (self.count..self.count + 50).map(self.piece);
            self.pending = io::Cursor::new(pieces.collect::<String>().into());
            self.count += 50;
        }
        self.pending
            .read(buffer)
            .inspect(|count| self.given += count)
    }
}

type Source = fn() -> Endless;

const STRING: Source = || Endless::new("\"", |_| "text".into());
const ESCAPES: Source = || Endless::new("\"", |_| "\\u00e9".into());
const NUMBER: Source = || Endless::new("1", |_| "2345".into());
const EXPONENT: Source = || Endless::new("1.5e", |_| "0000".into());
const NAME: Source = || Endless::new("{\"", |_| "name".into());
const OBJECT: Source = || Endless::new("{", |index| format!("\"k{index}\":1,"));
const ARRAY: Source = || Endless::new("[", |_| "1,".into());
const BLANKS: Source = || Endless::new("[", |_| "    ".into());

#[track_caller]
fn assert_refused(source: Source, read: impl FnOnce(&Options, &mut Endless) -> Result<()>) {
    let mut reader = source();
    let usage = heap::measure(|| {
        let error = read(&Options::new().max_value_bytes(LIMIT), &mut reader).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
        assert!(error.message().contains("max_value_bytes"), "{error}");
    });
    assert!(reader.given < 4 * LIMIT, "{} bytes were read", reader.given);
    // Two bytes of input can make a `Value`, in a `Vec` that has just doubled.
    assert!(
        usage.peak < 64 * LIMIT as isize,
        "{} bytes were held",
        usage.peak
    );
}

fn read_as<T: JsonUnmarshalOwned>(options: &Options, reader: &mut Endless) -> Result<()> {
    options.unmarshal_read::<T>(reader).map(drop)
}

#[test]
fn endless_dynamic_values() {
    for source in [
        STRING, ESCAPES, NUMBER, EXPONENT, NAME, OBJECT, ARRAY, BLANKS,
    ] {
        assert_refused(source, read_as::<Value>);
        assert_refused(source, read_as::<Document>);
        assert_refused(source, read_as::<RawValue>);
    }
}

#[test]
fn endless_typed_values() {
    #[derive(JsonUnmarshal)]
    struct Skips {}

    #[derive(JsonUnmarshal)]
    #[json(tag = "t")]
    enum WaitsForTag {
        A,
    }

    #[derive(JsonUnmarshal)]
    #[json(untagged)]
    enum Retries {
        List(Vec<u8>),
    }

    for source in [STRING, ESCAPES] {
        assert_refused(source, read_as::<String>);
        assert_refused(source, read_as::<Vec<u8>>);
    }
    for source in [NUMBER, EXPONENT] {
        assert_refused(source, read_as::<u64>);
        assert_refused(source, read_as::<f64>);
    }
    for source in [NAME, OBJECT] {
        assert_refused(source, read_as::<Skips>);
        assert_refused(source, read_as::<WaitsForTag>);
        assert_refused(source, read_as::<BTreeMap<String, u8>>);
    }
    assert_refused(ARRAY, read_as::<Vec<u16>>);
    assert_refused(STRING, read_as::<Retries>);
}

#[test]
fn endless_tokens_and_names() {
    for source in [STRING, ESCAPES, NUMBER, EXPONENT, NAME, OBJECT] {
        assert_refused(source, |options, reader| {
            Decoder::from_reader(reader, options).skip_value()
        });
        assert_refused(source, |options, reader| {
            let mut dec = Decoder::from_reader(reader, options);
            while dec.read_token()?.is_some() {}
            Ok(())
        });
    }
}

#[test]
fn a_long_stream_is_read_in_bounded_memory() {
    let options = Options::new().max_value_bytes(100);
    let mut reader = Endless::new("[", |index| format!("{{\"k{index}\":\"{:50}\"}},\n", ""));
    let usage = heap::measure(|| {
        let mut dec = Decoder::from_reader(&mut reader, &options);
        dec.read_token().unwrap();
        while dec.offset() < 1_500_000 {
            dec.unmarshal::<Value>().unwrap();
        }
    });
    assert!(usage.peak < 400_000, "{} bytes were held", usage.peak);
}

#[test]
fn the_limit_is_exact() {
    for input in ["12345", r#""abc""#, "[1,2]", r#"{"":1}"#, "false"] {
        let read = |limit| {
            tests::unmarshal_both::<Value>(
                &Options::new().max_value_bytes(limit),
                format!("  {input}  "),
            )
        };
        read(input.len()).unwrap();
        assert_eq!(
            read(input.len() - 1).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }
}

#[test]
fn names_count_alike_in_a_slice_and_from_a_reader() {
    let (input, options) = (
        r#"{"abcd":{"efgh":{"ijkl":1}}}"#,
        Options::new().max_value_bytes(17),
    );
    let mut reader = input.as_bytes();
    for mut dec in [
        Decoder::from_slice(input, &options),
        Decoder::from_reader(&mut reader, &options),
    ] {
        let error = dec.skip_value().unwrap_err();
        assert_eq!((error.kind(), error.offset()), (ErrorKind::TooLarge, 17));
    }
}
