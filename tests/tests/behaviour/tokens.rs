//! The token reader and writer, their position queries, and `Pointer`.

use std::io::{self, Read, Write};

use json_core::Token::{self, BeginArray, BeginObject, EndArray, EndObject, Null, Number};
use json_core::{Decoder, Encoder, ErrorKind, JsonMarshal, JsonUnmarshal, Kind, Options, Pointer};
use tests::{OneByte, position};

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Point {
    x: i8,
    y: i8,
}

fn from_slice_and_reader(input: &str, check: impl Fn(&mut Decoder<'_>)) {
    check(&mut Decoder::from_slice(input, &Options::new()));
    let mut reader = OneByte(input.as_bytes());
    check(&mut Decoder::from_reader(&mut reader, &Options::new()));
}

#[test]
fn reading_mixes_tokens_raw_values_and_typed_values() {
    let input = r#"{"at": [{"x": 1}, {"x": 999, "y": [0]}, {"y": 2}], "raw": [ 1.0 ], "7": {}} 8"#;
    from_slice_and_reader(input, |dec| {
        assert_eq!(dec.read_token().unwrap(), Some(BeginObject));
        assert_eq!(dec.unmarshal::<String>().unwrap(), "at");
        assert_eq!(dec.read_token().unwrap(), Some(BeginArray));
        let mut point: Point = dec.unmarshal().unwrap();
        assert_eq!(dec.unmarshal::<Point>().unwrap_err().pointer(), "/at/1/x");
        dec.merge(&mut point).unwrap();
        assert_eq!(point, Point { x: 1, y: 2 });

        assert_eq!(
            dec.unmarshal::<Point>().unwrap_err().kind(),
            ErrorKind::WrongKind
        );
        assert_eq!(dec.read_token().unwrap(), Some(EndArray));
        assert_eq!(dec.read_value().unwrap().as_str(), r#""raw""#);
        assert_eq!(dec.read_value().unwrap().as_str(), "[ 1.0 ]");
        assert_eq!(dec.unmarshal::<u8>().unwrap(), 7);
        dec.skip_value().unwrap();
        assert_eq!(dec.read_token().unwrap(), Some(EndObject));
        assert_eq!(dec.read_token().unwrap(), Some(Number("8")));
        assert_eq!(dec.peek_kind().unwrap(), None);
        assert_eq!(dec.read_token().unwrap(), None);
    });
}

#[test]
fn a_name_is_a_duplicate_however_each_was_read() {
    let reads: [fn(&mut Decoder<'_>) -> json_core::Result<()>; 4] = [
        |dec| dec.read_token().map(drop),
        |dec| dec.read_value().map(drop),
        |dec| dec.skip_value(),
        |dec| dec.unmarshal::<String>().map(drop),
    ];
    for (first, second) in reads.iter().flat_map(|a| reads.map(|b| (a, b))) {
        from_slice_and_reader(r#"{"a": {"a": 0}, "\u0061": 1}"#, |dec| {
            dec.read_token().unwrap();
            first(dec).unwrap();
            dec.skip_value().unwrap();
            let error = second(dec).unwrap_err();
            assert_eq!(
                (error.kind(), error.offset()),
                (ErrorKind::DuplicateName, 16)
            );
            assert_eq!(position(&dec.read_token().unwrap_err()), position(&error));
        });
    }
}

#[test]
fn reader_and_writer_describe_the_last_token_alike() {
    let input = r#"{"a/b":[null,{}],"c":1}"#;
    let expected = [
        ("", 1, 1),
        ("/a~1b", 1, 6),
        ("/a~1b", 2, 8),
        ("/a~1b/0", 2, 12),
        ("/a~1b/1", 3, 14),
        ("/a~1b/1", 2, 15),
        ("/a~1b", 1, 16),
        ("/c", 1, 20),
        ("/c", 1, 22),
    ];
    from_slice_and_reader(input, |dec| {
        let mut sink = io::sink();
        let mut enc = Encoder::new(&mut sink, &Options::new());
        for place in expected {
            enc.write_token(dec.read_token().unwrap().unwrap()).unwrap();
            enc.flush().unwrap();
            dec.peek_kind().unwrap();
            assert_eq!((dec.pointer().as_str(), dec.depth(), dec.offset()), place);
            assert_eq!((enc.pointer().as_str(), enc.depth(), enc.offset()), place);
        }
    });
}

#[test]
fn the_unread_buffer_and_the_reader_hold_the_rest() {
    let input = format!("{{\"length\": 3}}\n{}", "\0binary".repeat(2000));
    let mut reader = input.as_bytes();
    let mut dec = Decoder::from_reader(&mut reader, &Options::new());
    dec.skip_value().unwrap();
    let buffered = dec.unread_buffer().to_vec();
    assert_eq!([&buffered, reader].concat(), input.as_bytes()[13..]);

    let mut dec = Decoder::from_slice("[1] rest", &Options::new());
    dec.read_value().unwrap();
    assert_eq!(dec.unread_buffer(), b" rest");
}

#[test]
fn nothing_is_read_once_a_value_is_complete() {
    struct WouldWait;
    impl Read for WouldWait {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("a live socket would wait here")
        }
    }
    let reads: [fn(&mut Decoder<'_>) -> bool; 4] = [
        |dec| dec.skip_value().is_ok(),
        |dec| dec.read_value().is_ok(),
        |dec| dec.unmarshal::<json_core::Value>().is_ok(),
        |dec| dec.unmarshal::<Option<Point>>().is_ok() || dec.depth() == 0,
    ];
    for input in [
        r#"{"x":1}"#,
        "[[]]",
        r#""é\u00e9""#,
        r#""""#,
        "null",
        "false",
        "1 ",
    ] {
        for read in reads {
            let mut whole = input.as_bytes().chain(WouldWait);
            let mut trickle = OneByte(input.as_bytes()).chain(WouldWait);
            for reader in [&mut whole as &mut dyn Read, &mut trickle] {
                let mut dec = Decoder::from_reader(reader, &Options::new());
                assert!(read(&mut dec), "{input}");
                assert_eq!(dec.offset(), input.trim_end().len() as u64);
            }
        }
    }
}

#[test]
fn writing_mixes_tokens_raw_values_and_typed_values() {
    let mut out = b"kept ".to_vec();
    let mut enc = Encoder::from_vec(&mut out, &Options::new());
    enc.write_token(BeginObject).unwrap();
    enc.marshal(&7).unwrap();
    enc.marshal(&Point { x: 1, y: 2 }).unwrap();
    enc.write_value(r#" "raw" "#).unwrap();
    enc.write_value("[ 1.0 ]").unwrap();
    enc.write_token(EndObject).unwrap();
    enc.write_token(Number("1E2")).unwrap();
    assert_eq!(enc.offset(), 36);
    assert_eq!(out, b"kept {\"7\":{\"x\":1,\"y\":2},\"raw\":[1.0]}\n1E2\n");
}

#[test]
fn a_refused_call_leaves_the_encoder_usable() {
    let name = Token::String("a");
    let malformed = ["", "01", "1.", "+1", "NaN", "1 ", "1,2"].map(Number);
    // Each token that is written, after those that must be refused in its place.
    let steps: [(&[Token<'_>], Token<'_>); 8] = [
        (&[EndArray, EndObject], BeginObject),
        (
            &[Null, Number("1"), BeginArray, BeginObject, EndArray],
            name,
        ),
        (&[EndObject, EndArray], BeginArray),
        (&[EndObject], Null),
        (&malformed, EndArray),
        (&[name], Token::String("b")),
        (&malformed, Null),
        (&[name, EndArray], EndObject),
    ];
    for options in [Options::new(), Options::new().multiline(true)] {
        let mut out = Vec::new();
        let mut enc = Encoder::new(&mut out, &options);
        for (refused, token) in steps {
            let before = (enc.offset(), enc.pointer());
            for &token in refused {
                assert!(enc.write_token(token).is_err(), "{token:?}");
            }
            for raw in ["", "[1,", "1 2", r#"{"x":1,"x":2}"#, r#""\ud800""#] {
                assert!(enc.write_value(raw).is_err(), "{raw}");
            }
            assert!(enc.marshal(&[1.0, f64::NAN]).is_err());
            assert_eq!((enc.offset(), enc.pointer()), before);
            enc.write_token(token).unwrap();
        }
        let expected = options.reformat(r#"{"a":[null],"b":null}"#).unwrap() + "\n";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}

#[test]
fn a_failure_after_part_of_a_value_was_sent_stops_the_encoder() {
    let mut bad = vec![0.5; 50_000];
    bad.push(f64::NAN);
    let mut sink = io::sink();
    let mut enc = Encoder::new(&mut sink, &Options::new());
    let error = enc.marshal(&bad).unwrap_err();
    assert_eq!(
        position(&enc.write_token(Null).unwrap_err()),
        position(&error)
    );
    assert!(enc.flush().is_err());
}

#[test]
fn each_top_level_value_is_handed_over_and_only_flush_flushes() {
    struct Log(Vec<String>);
    impl Write for Log {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.push(String::from_utf8_lossy(bytes).into());
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            self.0.push("flush".into());
            Ok(())
        }
    }
    let mut log = Log(Vec::new());
    let mut enc = Encoder::new(&mut log, &Options::new());
    enc.marshal(&[1, 2]).unwrap();
    for token in [BeginObject, EndObject, BeginArray, Null] {
        enc.write_token(token).unwrap();
    }
    enc.flush().unwrap();
    assert_eq!(log.0, ["[1,2]\n", "{}\n", "[null", "flush"]);
}

#[test]
fn both_sides_limit_the_depth_of_tokens() {
    let shallow = Options::new().max_depth(2);
    let mut out = Vec::new();
    let mut enc = Encoder::from_vec(&mut out, &shallow);
    let mut dec = Decoder::from_slice("[[[]]]", &shallow);
    for _ in 0..2 {
        enc.write_token(dec.read_token().unwrap().unwrap()).unwrap();
    }
    assert_eq!(dec.peek_kind().unwrap(), Some(Kind::BeginArray));
    assert_eq!(dec.read_token().unwrap_err().kind(), ErrorKind::TooDeep);
    assert_eq!(
        enc.write_token(BeginArray).unwrap_err().kind(),
        ErrorKind::TooDeep
    );
    assert_eq!(
        enc.write_value("[]").unwrap_err().kind(),
        ErrorKind::TooDeep
    );
    enc.write_token(EndArray).unwrap();
    assert_eq!(out, b"[[]");
}

#[test]
fn pointers_escape_and_nest_as_rfc_6901_says() {
    let tokens = ["a/b", "", "~1", "0"];
    let mut pointer = Pointer::new();
    assert_eq!((pointer.parent(), pointer.last_token()), (None, None));
    tokens.iter().for_each(|token| pointer.push(token));
    assert_eq!(pointer.to_string(), "/a~1b//~01/0");
    assert_eq!(Vec::from_iter(pointer.tokens()), tokens);

    let parent = pointer.parent().unwrap();
    assert_eq!(parent.last_token().unwrap(), "~1");
    assert!(parent.contains(&pointer) && parent.contains(&parent) && !pointer.contains(&parent));
    assert!(Pointer::new().contains(&pointer));
    assert!(!"/a".parse::<Pointer>().unwrap().contains(&pointer));
    for malformed in ["a", "/~", "/~2", "/~~0"] {
        assert!(malformed.parse::<Pointer>().is_err(), "{malformed}");
    }
}
