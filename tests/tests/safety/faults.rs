//! Short reads and writes, interruptions, and an I/O error at every byte.

use std::error::Error as _;
use std::fmt::Debug;
use std::io::{self, Read, Write};

use json_core::{
    Category, Decoder, Document, Encoder, Error, JsonUnmarshalOwned, Options, RawValue, Result,
    Token, Value,
};

use crate::checks::models::{
    Dynamic, EXAMPLES, EmbeddedEnums, Embeds, Enums, Flat, Internal, Untagged,
};

const MIXED: &str =
    "\u{feff} {\"a\\u00e9\": [1, -2.5e3, \"é\\ud83d\\ude00\", true, null], \"b\": {}} ";

/// Passes at most `piece` bytes a call and is interrupted before each. It fails once, when
/// `fails_at` bytes have passed, and would work again afterwards.
struct Flaky {
    bytes: Vec<u8>,
    at: usize,
    piece: usize,
    fails_at: Option<usize>,
    was_interrupted: bool,
}

impl Flaky {
    fn new(bytes: &str, piece: usize, fails_at: Option<usize>) -> Self {
        Self {
            bytes: bytes.into(),
            at: 0,
            piece,
            fails_at,
            was_interrupted: false,
        }
    }

    fn admit(&mut self, wanted: usize) -> io::Result<usize> {
        self.was_interrupted = !self.was_interrupted;
        if self.was_interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        // This kind is the one most easily taken for the end of the input.
        if self.fails_at.take_if(|at| *at == self.at).is_some() {
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "cable cut"));
        }
        let len = wanted
            .min(self.piece)
            .min(self.fails_at.unwrap_or(usize::MAX) - self.at);
        self.at += len;
        Ok(len)
    }
}

impl Read for Flaky {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.admit(buffer.len().min(self.bytes.len() - self.at))?;
        buffer[..len].copy_from_slice(&self.bytes[self.at - len..self.at]);
        Ok(len)
    }
}

impl Write for Flaky {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.admit(bytes.len())?;
        self.bytes.extend_from_slice(&bytes[..len]);
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.admit(0).map(drop)
    }
}

#[track_caller]
fn assert_is_the_fault(error: &Error) {
    assert_eq!(error.category(), Category::Io, "{error}");
    let source = error.source().unwrap().downcast_ref::<io::Error>().unwrap();
    assert_eq!(
        (source.kind(), source.to_string().as_str()),
        (io::ErrorKind::UnexpectedEof, "cable cut")
    );
}

fn check_reading<T: JsonUnmarshalOwned + Debug>(input: &str) {
    let expected = format!("{:?}", json_core::unmarshal::<T>(input).unwrap());
    for piece in [1, 1000] {
        let value = json_core::unmarshal_read::<T>(Flaky::new(input, piece, None)).unwrap();
        assert_eq!(format!("{value:?}"), expected);
    }
    let mut existing = json_core::unmarshal::<T>(input).unwrap();
    for at in 0..=input.len() {
        let error = json_core::unmarshal_read::<T>(Flaky::new(input, 3, Some(at))).unwrap_err();
        assert_is_the_fault(&error);
        assert_eq!(error.offset(), at as u64);
        let reader = Flaky::new(input, 1000, Some(at));
        assert_is_the_fault(&json_core::unmarshal_read_into(reader, &mut existing).unwrap_err());
    }
}

#[test]
fn a_read_fault_at_every_byte_of_a_typed_value() {
    check_reading::<Flat>(EXAMPLES[0][0]);
    check_reading::<Embeds>(EXAMPLES[1][0]);
    check_reading::<Vec<Internal>>(EXAMPLES[2][0]);
    check_reading::<EmbeddedEnums>(EXAMPLES[3][0]);
    check_reading::<Untagged>(EXAMPLES[4][0]);
    check_reading::<Enums>(EXAMPLES[5][0]);
    check_reading::<Dynamic>(EXAMPLES[6][0]);
    check_reading::<Value>(MIXED);
    check_reading::<Document>(MIXED);
    check_reading::<RawValue>(MIXED);
    // What has arrived of a number is a number too.
    check_reading::<u32>("123456");
    check_reading::<f64>("1.25e10");
}

#[test]
fn a_read_fault_ends_the_tokens_for_good() {
    fn tokens(dec: &mut Decoder<'_>, read: &mut Vec<String>) -> Result<()> {
        while let Some(token) = dec.read_token()? {
            read.push(format!("{token:?}"));
        }
        Ok(())
    }
    let (input, mut all) = (format!("{MIXED} 1234\n5678"), Vec::new());
    tokens(&mut Decoder::from_slice(&input, &Options::new()), &mut all).unwrap();
    for at in 0..=input.len() {
        let (mut reader, mut read) = (Flaky::new(&input, 2, Some(at)), Vec::new());
        let mut dec = Decoder::from_reader(&mut reader, &Options::new());
        assert_is_the_fault(&tokens(&mut dec, &mut read).unwrap_err());
        assert!(all.starts_with(&read), "{read:?}");
        assert_is_the_fault(&dec.peek_kind().unwrap_err());
        assert_is_the_fault(&dec.read_token().unwrap_err());
        assert_is_the_fault(&dec.read_value().unwrap_err());
        assert_is_the_fault(&dec.skip_value().unwrap_err());
        assert_is_the_fault(&dec.unmarshal::<Value>().unwrap_err());
        assert!(input.as_bytes()[..at].ends_with(dec.unread_buffer()));
    }
}

#[test]
fn a_write_fault_at_every_byte() {
    let value: Flat = json_core::unmarshal(EXAMPLES[0][0]).unwrap();
    let expected = json_core::marshal(&value).unwrap();
    let mut writer = Flaky::new("", 1, None);
    json_core::marshal_write(&mut writer, &value).unwrap();
    assert_eq!(writer.bytes, expected.as_bytes());
    for at in 0..expected.len() {
        let mut writer = Flaky::new("", 7, Some(at));
        assert_is_the_fault(&json_core::marshal_write(&mut writer, &value).unwrap_err());
        assert_eq!(writer.bytes, expected.as_bytes()[..at]);
    }
}

#[test]
fn a_write_fault_inside_a_value_that_outgrows_the_buffer() {
    let value = vec![Some("x".repeat(997)); 100];
    let expected = json_core::marshal(&value).unwrap();
    for at in (0..expected.len()).step_by(4999) {
        let mut writer = Flaky::new("", 4096, Some(at));
        assert_is_the_fault(&json_core::marshal_write(&mut writer, &value).unwrap_err());
        assert!(writer.bytes == expected.as_bytes()[..at]);
    }
}

#[test]
fn a_write_fault_stops_the_encoder_for_good() {
    let expected = "[1]\n\"two\"\n{\"three\":3}\n";
    for at in 0..=expected.len() {
        let mut writer = Flaky::new("", 2, Some(at));
        let mut enc = Encoder::new(&mut writer, &Options::new());
        let outcomes = [
            enc.marshal(&[1]),
            enc.write_token(Token::String("two")),
            enc.write_value(r#"{"three": 3}"#),
            enc.flush(),
        ];
        let succeeded = outcomes
            .iter()
            .take_while(|outcome| outcome.is_ok())
            .count();
        assert_eq!(succeeded, expected[..at].matches('\n').count());
        for outcome in &outcomes[succeeded..] {
            assert_is_the_fault(outcome.as_ref().unwrap_err());
        }
        assert_eq!(writer.bytes, expected.as_bytes()[..at]);
    }
}

#[test]
fn a_full_writer_is_an_error() {
    let error = json_core::marshal_write(&mut [0; 4][..], "too long").unwrap_err();
    assert_eq!(io::Error::from(error).kind(), io::ErrorKind::WriteZero);
}

#[test]
fn a_false_length_is_an_error() {
    struct Liar(fn(usize) -> usize);

    impl Read for Liar {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            Ok(self.0(buffer.len()))
        }
    }

    impl Write for Liar {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            Ok(self.0(bytes.len()))
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    for lie in [|len| len + 1, |_| usize::MAX] {
        assert_eq!(
            json_core::unmarshal_read::<Value>(Liar(lie))
                .unwrap_err()
                .category(),
            Category::Io
        );
        assert_eq!(
            json_core::marshal_write(Liar(lie), &1)
                .unwrap_err()
                .category(),
            Category::Io
        );
    }
    // A reader that claims bytes without storing any gives zeros, not uninitialised memory.
    let error = json_core::unmarshal_read::<Value>(Liar(|len| len)).unwrap_err();
    assert!(error.message().contains("0x00"), "{error}");
}
