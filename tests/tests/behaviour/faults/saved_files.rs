//! What files and servers put in place of JSON, or around it.

use json_core::stream::{self, Feed};
use json_core::{ErrorKind, Options, Result, Value};
use tests::{OneByte, unmarshal_both};

/// The rows of `input` by each way of streaming, a byte at a time.
fn rows(input: &str, options: &Options) -> [Result<Vec<Vec<u16>>>; 4] {
    let fed = |mut feed: Feed| {
        let mut rows = Vec::new();
        for byte in input.bytes().map(Some).chain([None]) {
            match byte {
                Some(byte) => feed.push([byte])?,
                None => feed.finish(),
            }
            while let Some(row) = feed.next_value::<Vec<u16>>() {
                rows.push(row?);
            }
        }
        assert!(feed.is_done());
        Ok(rows)
    };
    [
        stream::lines(input.as_bytes(), options).collect(),
        stream::values(OneByte(input.as_bytes()), options).collect(),
        fed(Feed::lines(options)),
        fed(Feed::new(options)),
    ]
}

#[test]
fn joined_files_each_bring_a_byte_order_mark() {
    for joint in [
        "\n\u{feff}",
        "\r\n\u{feff}",
        "\u{feff}",
        "\n\u{feff}\u{feff}",
        "\n\u{feff}\n",
    ] {
        let input = format!("[1]\n[2]{joint}[3]\n\u{feff}");
        for outcome in rows(&format!("\u{feff}{input}"), &Options::new()) {
            assert_eq!(outcome.unwrap(), [[1], [2], [3]], "{joint:?}");
        }
        for outcome in rows(&input, &Options::new().reject_bom(true)) {
            let offset = input.find('\u{feff}').unwrap() as u64;
            assert_eq!(outcome.unwrap_err().offset(), offset, "{joint:?}");
        }
    }
    for input in ["[1]\u{feff}", "[\u{feff}1]", "\u{feff}\u{feff}1"] {
        assert!(json_core::validate(input).is_err(), "{input:?}");
    }
}

#[test]
fn a_message_names_the_likely_cause() {
    let cases: [(&[u8], &str); 6] = [
        (b"\n<!DOCTYPE html><html>", "HTML"),
        (b"\x1f\x8b\x08\0", "gzip"),
        (b"{}\r\n\x1a", "Ctrl-Z"),
        (br#"{"price": 19,99}"#, "decimal comma"),
        (b"19,99", "decimal comma"),
        (b"{1: 2}", "bare names"),
    ];
    for (input, cause) in cases {
        let error = unmarshal_both::<Value>(&Options::new(), input).unwrap_err();
        assert!(error.reason().contains(cause), "{error}");
    }
}

#[test]
fn an_indented_array_is_not_json_lines() {
    let input = "[\n  {\n    \"a\": 1\n  }\n]\n".as_bytes();
    let as_values = stream::lines::<Value>(input, &Options::new())
        .next()
        .unwrap();
    let as_rows = stream::lines::<json_core::Map>(input, &Options::new())
        .next()
        .unwrap();
    let errors = [as_values.unwrap_err(), as_rows.unwrap_err()];
    assert_eq!(
        errors.each_ref().map(|error| error.kind()),
        [ErrorKind::UnexpectedEnd, ErrorKind::WrongKind]
    );
    for error in errors {
        let hint = error.hint().unwrap();
        assert!(
            hint.contains("indented") && hint.contains("stream::elements"),
            "{error}"
        );
    }
}

#[test]
fn input_is_looked_at_once() {
    /// Valid the first time, and never again.
    struct Fickle(std::cell::Cell<&'static [u8]>);

    impl AsRef<[u8]> for Fickle {
        fn as_ref(&self) -> &[u8] {
            self.0.replace(b"[2,")
        }
    }

    let fickle = || Fickle(b"[1]"[..].into());
    assert_eq!(
        json_core::RawValue::parse(&fickle()).unwrap().as_str(),
        "[1]"
    );
    for options in [Options::new(), Options::v1()] {
        let mut merged = vec![0_u16];
        options.unmarshal_into(&fickle(), &mut merged).unwrap();
        assert_eq!(merged, [1]);
        assert_eq!(options.unmarshal::<Vec<u16>>(&fickle()).unwrap(), [1]);
        assert_eq!(options.unmarshal_all::<Vec<u16>>(&fickle()).unwrap(), [1]);
        assert_eq!(options.unmarshal_at(&fickle(), "/0").unwrap(), Some(1));
        assert_eq!(options.unmarshal_partial(&fickle()).unwrap(), Some([1]));
        let patch = json_core::patch::Patch::new();
        assert_eq!(patch.apply_to_text(&fickle(), &options).unwrap(), "[1]");
        assert_eq!(options.reformat(&fickle()).unwrap(), "[1]");
        assert_eq!(options.canonicalize(&fickle()).unwrap(), "[1]");
    }
}
