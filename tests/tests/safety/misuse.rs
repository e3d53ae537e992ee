//! Impls that catch panics, swap the encoder or decoder, or override hidden methods.

use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use json_core::{
    Category, Decoder, Encoder, Error, ErrorKind, JsonMarshal, JsonUnmarshal, Options, Result,
    Token, Value, marshal, unmarshal, unmarshal_into, unmarshal_read,
};

/// Panics without a message.
fn panic_quietly() -> ! {
    resume_unwind(Box::new(()))
}

fn panics<T>(run: impl FnOnce() -> T) -> bool {
    catch_unwind(AssertUnwindSafe(run)).is_err()
}

struct Panics;

impl Read for Panics {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic_quietly()
    }
}

impl JsonMarshal for Panics {
    fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
        enc.write_token(Token::BeginArray)?;
        panic_quietly()
    }
}

impl JsonUnmarshal<'_> for Panics {
    fn unmarshal_json(_: &mut Decoder<'_>) -> Result<Self> {
        panic_quietly()
    }
}

#[test]
fn an_impl_catches_the_panic_of_the_reader() {
    #[derive(Debug)]
    struct Catches;

    impl JsonUnmarshal<'_> for Catches {
        fn unmarshal_json(dec: &mut Decoder<'_>) -> Result<Self> {
            assert!(panics(|| dec.read_token().map(drop)));
            Err(Error::custom("caught"))
        }
    }

    let mut reader = b"\"unfinished".chain(Panics);
    let mut dec = Decoder::from_reader(&mut reader, &Options::new());
    assert_eq!(
        dec.unmarshal::<Catches>().unwrap_err().category(),
        Category::Io
    );
    assert_eq!(dec.read_token().unwrap_err().category(), Category::Io);
    let error = unmarshal_read::<Vec<Catches>>(b"[\"unfinished".chain(Panics)).unwrap_err();
    assert_eq!(error.category(), Category::Io);
}

#[test]
fn a_decoder_stops_after_a_panic() {
    let mut dec = Decoder::from_slice("[1] 2", &Options::new());
    assert!(panics(|| dec.unmarshal::<Vec<Panics>>()));
    // It would otherwise give the element as if it were the next value.
    assert_eq!(dec.unmarshal::<u8>().unwrap_err().category(), Category::Io);
}

#[test]
fn an_encoder_stops_after_a_panic() {
    let mut out = Vec::new();
    let mut enc = Encoder::from_vec(&mut out, &Options::new());
    assert!(panics(|| enc.marshal(&[Panics])));
    assert_eq!(
        enc.write_token(Token::EndArray).unwrap_err().category(),
        Category::Io
    );
    assert_eq!(enc.flush().unwrap_err().category(), Category::Io);
}

#[test]
fn a_writer_that_panicked_is_not_given_the_same_bytes_again() {
    struct PanicsOnce(Vec<u8>);

    impl Write for PanicsOnce {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.push(bytes[0]);
            if self.0.len() == 2 {
                panic_quietly()
            } else {
                Ok(1)
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut writer = PanicsOnce(Vec::new());
    let mut enc = Encoder::new(&mut writer, &Options::new());
    assert!(panics(|| enc.marshal(&1234)));
    assert_eq!(enc.flush().unwrap_err().category(), Category::Io);
    assert_eq!(writer.0, b"12");
}

#[test]
fn an_impl_replaces_the_encoder() {
    struct Replaces;

    impl JsonMarshal for Replaces {
        fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
            *enc = Encoder::new(Box::leak(Box::new(io::sink())), &Options::new());
            enc.marshal("é")
        }
    }

    struct Hides;

    impl JsonMarshal for Hides {
        fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
            enc.marshal(&Replaces).or_else(|_| enc.marshal(&1))
        }
    }

    /// Writes one value, and leaves an encoder in the state of having had it.
    struct Completes;

    impl JsonMarshal for Completes {
        fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
            enc.marshal(&1)?;
            panic_quietly()
        }
    }

    struct Forges;

    impl JsonMarshal for Forges {
        fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
            *enc = Encoder::new(Box::leak(Box::new(io::sink())), &Options::new());
            assert!(panics(|| enc.marshal(&Completes)));
            Ok(())
        }
    }

    for value in [&Replaces as &dyn JsonMarshal, &Hides, &Forges] {
        assert!(marshal(value).is_err());
        assert!(marshal(&("é", [value], "é")).is_err());
    }
}

#[test]
fn an_impl_replaces_the_decoder() {
    #[derive(Debug)]
    struct Replaces;

    impl JsonUnmarshal<'_> for Replaces {
        fn unmarshal_json(dec: &mut Decoder<'_>) -> Result<Self> {
            *dec = Decoder::from_slice("1 2", &Options::new());
            dec.skip_value().map(|()| Self)
        }
    }

    #[derive(Debug, JsonUnmarshal)]
    #[json(untagged)]
    enum Retries {
        First(Replaces),
        Second(Value),
    }

    let input = r#"[[["far into the input"]]]"#;
    assert_eq!(
        unmarshal::<Vec<Vec<Replaces>>>(input).unwrap_err().kind(),
        ErrorKind::NotOneValue
    );
    assert_eq!(
        unmarshal::<Vec<Vec<Retries>>>(input).unwrap_err().kind(),
        ErrorKind::NotOneValue
    );
}

#[test]
fn a_hidden_method_reads_from_a_false_position() {
    struct Shifted(usize, String);

    impl<'de> JsonUnmarshal<'de> for Shifted {
        fn unmarshal_json(_: &mut Decoder<'de>) -> Result<Self> {
            Err(Error::custom("it only merges"))
        }

        fn __merge(&mut self, dec: &mut Decoder<'de>, _: usize) -> Result<usize> {
            let mut raw = json_core::RawValue::default();
            let end = raw
                .__merge(dec, self.0)
                .or_else(|_| self.1.__merge(dec, self.0));
            self.1 += raw.as_str();
            end
        }
    }

    let input = b"[\"\xc3\xa9\", \"\xff\", \"\\\"\xc3\"]";
    for pos in (0..input.len() + 2).chain([usize::MAX]) {
        let mut value = Shifted(pos, String::new());
        let outcome = catch_unwind(AssertUnwindSafe(|| unmarshal_into(input, &mut value)));
        assert!(!matches!(outcome, Ok(Ok(()))));
        assert!(std::str::from_utf8(value.1.as_bytes()).is_ok());
    }
}

/// Blanking a prefix out moves no other byte, so a position may be inside one of its characters.
#[test]
fn a_hidden_method_borrows_from_a_false_position_under_a_prefix() {
    thread_local!(static POSITION: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

    #[derive(Default)]
    struct Borrows<'a>(&'a str);

    impl<'de: 'a, 'a> JsonUnmarshal<'de> for Borrows<'a> {
        fn unmarshal_json(_: &mut Decoder<'de>) -> Result<Self> {
            Err(Error::custom("it only merges"))
        }

        fn __merge(&mut self, dec: &mut Decoder<'de>, _: usize) -> Result<usize> {
            self.0.__merge(dec, POSITION.get())
        }
    }

    #[derive(JsonUnmarshal)]
    struct Newtype<'a>(Borrows<'a>);

    #[derive(JsonUnmarshal)]
    struct Prefixed<'a> {
        #[json(embed, prefix = "é")]
        inner: Newtype<'a>,
    }

    let input = r#"{"éa":"b","éé":"c"}"#;
    for pos in 0..input.len() {
        POSITION.set(pos);
        let inner = Newtype(Borrows::default());
        let mut value = Prefixed { inner };
        _ = catch_unwind(AssertUnwindSafe(|| unmarshal_into(input, &mut value)));
        assert!(std::str::from_utf8(value.inner.0.0.as_bytes()).is_ok());
    }
}
