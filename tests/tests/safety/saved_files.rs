//! Files as editors, shells and other languages save them.

use json_core::{Category, Options, Value, json, stream, unmarshal};
use tests::{OneByte, unmarshal_both};

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let saved = "\u{feff}{\r\n  \"a\": [1,\r\n 2]\r\n}\r\n\r\n";
    assert_eq!(
        unmarshal_both::<Value>(&Options::new(), saved).unwrap(),
        json!({"a": [1, 2]})
    );
    assert_eq!(json_core::reformat(saved).unwrap(), r#"{"a":[1,2]}"#);
    let error = unmarshal_both::<Vec<u8>>(&Options::new(), "\u{feff}\r\n\r\n?").unwrap_err();
    assert_eq!(error.line_column(), Some((3, 1)));
}

#[test]
fn untidy_json_lines_read_as_clean_ones() {
    let saved = "\u{feff}[1]\r\n\r\n \t\r\n2\r\n\n{}".as_bytes();
    let expected = [json!([1]), json!(2), json!({})];
    let lines = stream::lines::<Value>(OneByte(saved), &Options::new());
    assert_eq!(Vec::from_iter(lines.map(Result::unwrap)), expected);
    let values = stream::values::<Value>(saved, &Options::new());
    assert_eq!(Vec::from_iter(values.map(Result::unwrap)), expected);
}

#[track_caller]
fn assert_names_the_cause(input: &[u8], cause: &str) {
    let error = unmarshal_both::<Value>(&Options::new(), input).unwrap_err();
    assert_eq!(error.category(), Category::Syntax);
    for error in [error, json_core::validate(input).unwrap_err()] {
        assert!(
            error.message().contains(cause),
            "{}: {error}",
            input.escape_ascii()
        );
    }
}

#[test]
fn each_mistake_is_named() {
    let cases: [(&[u8], &str); 23] = [
        (b"{\"caf\xe9\": 1}", "Latin-1"),
        (b"[\"na\xefve\"]", "Latin-1"),
        (b"// note\n{}", "comments"),
        (b"{\"a\": 1 /* note */}", "comments"),
        (b"{\n# note\n}", "comments"),
        (b"{} // note", "comments"),
        (b"[1, 2,]", "trailing comma"),
        (b"{\"a\": 1,\n}", "trailing comma"),
        (b"{'a': 1}", "single quotes"),
        (b"['a']", "single quotes"),
        ("{“a”: 1}".as_bytes(), "curly"),
        ("[‘a’]".as_bytes(), "curly"),
        (b"[\x93a\x94]", "curly"),
        (b"{name: 1}", "bare names"),
        (b"[NaN]", "NaN"),
        (b"[nan]", "NaN"),
        (b"[-Infinity]", "Infinity"),
        (b"{\"a\": True}", "`True`"),
        (b"{\"a\": None}", "`None`"),
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        (b"{\"a\":1}\n{\"a\":2}\n", "JSON Lines"),
    ];
    for (input, cause) in cases {
        assert_names_the_cause(input, cause);
    }
}

#[test]
fn utf16_and_utf32_are_named() {
    for text in ["{\"a\":1}", "[1]", "\"a\"", "12", "1", "-1", "true", "\n{}"] {
        for text in [text.to_owned(), format!("\u{feff}{text}")] {
            let encodings: [Vec<u8>; 4] = [
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                text.chars()
                    .map(u32::from)
                    .flat_map(u32::to_le_bytes)
                    .collect(),
                text.chars()
                    .map(u32::from)
                    .flat_map(u32::to_be_bytes)
                    .collect(),
            ];
            for input in encodings {
                assert_names_the_cause(&input, "UTF-16 or UTF-32");
            }
        }
    }
}

#[test]
fn a_quoted_number_is_named() {
    for error in [
        unmarshal::<u32>(r#""42""#).unwrap_err(),
        unmarshal::<f64>(r#""4.2""#).unwrap_err(),
    ] {
        assert!(
            error.message().contains("quote") && error.message().contains("`string"),
            "{error}"
        );
    }
}
