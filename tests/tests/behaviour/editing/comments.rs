//! `allow_comments` and `allow_trailing_commas`.

use std::borrow::Cow;
use std::io::{self, Read};

use json_core::stream::{self, Feed};
use json_core::{
    Decoder, Encoder, ErrorKind, JsonUnmarshal, Options, RawStr, RawValue, Value, json, unmarshal,
};
use tests::{OneByte, unmarshal_both};

use crate::editing::relaxed;

#[test]
fn comments_stand_wherever_whitespace_may() {
    let text = "\u{feff}// é\r{/**/\"a\"/*\"*/:/***/[1/*]*/,//,\n2,/*/*/],\"b\":\"//\",}// end";
    let value = unmarshal_both::<Value>(&relaxed(), text).unwrap();
    assert_eq!(value, json!({"a": [1, 2], "b": "//"}));
    assert_eq!(relaxed().reformat(text).unwrap(), r#"{"a":[1,2],"b":"//"}"#);

    let mut written = Vec::new();
    let mut enc = Encoder::new(&mut written, &relaxed());
    enc.write_value("[1, /* a */ 2,]").unwrap();
    drop(enc);
    assert_eq!(written, b"[1,2]\n");
}

#[test]
fn faults_have_their_true_positions() {
    use ErrorKind::*;
    for (text, kind, offset) in [
        (&b"[1 /* open"[..], UnexpectedEnd, 10),
        (b"1 /*/", UnexpectedEnd, 5),
        (b"1 /", UnexpectedEnd, 3),
        (b"// only", UnexpectedEnd, 7),
        (b"[1 / 2]", InvalidSyntax, 3),
        (b"[1 # 2\n]", InvalidSyntax, 3),
        (b"[1/**/2]", InvalidSyntax, 6),
        (b"[tr/**/ue]", InvalidSyntax, 3),
        (b"[/* /* */ */]", InvalidSyntax, 10),
        (b"[/* \xe9 */]", InvalidUtf8, 4),
        (b"1 // \xc3\n", InvalidUtf8, 5),
        (b"[,]", InvalidSyntax, 1),
        (b"{,}", InvalidSyntax, 1),
        (b"[1,,]", InvalidSyntax, 3),
        (b"[1,}", InvalidSyntax, 3),
        (b"{\"a\":,}", InvalidSyntax, 5),
        (b"1,", TrailingData, 1),
    ] {
        let error = unmarshal_both::<Value>(&relaxed(), text).unwrap_err();
        assert_eq!((error.kind(), error.offset()), (kind, offset), "{error}");
    }
    let error = unmarshal_both::<Vec<i8>>(&relaxed(), "[/*\n\n*/ 300]").unwrap_err();
    assert_eq!(error.line_column(), Some((3, 4)));
    let lenient = relaxed().allow_invalid_utf8(true);
    assert_eq!(unmarshal_both::<u8>(&lenient, b"1 // \xc3").unwrap(), 1);
}

#[test]
fn each_switch_is_named_and_allows_only_its_own() {
    let comments = Options::new().allow_comments(true);
    let commas = Options::new().allow_trailing_commas(true);
    for (text, other, switch) in [
        ("[1 /**/]", &commas, "allow_comments"),
        ("{\"a\": // b\n1}", &commas, "allow_comments"),
        ("1 // a", &commas, "allow_comments"),
        ("[1,]", &comments, "allow_trailing_commas"),
        ("{\"a\":1,}", &comments, "allow_trailing_commas"),
    ] {
        for options in [&Options::new(), other] {
            let error = unmarshal_both::<Value>(options, text).unwrap_err();
            assert!(error.hint().unwrap().contains(switch), "{error}");
        }
    }
}

#[test]
fn a_tag_in_a_comment_is_no_tag() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(tag = "t")]
    enum Shape {
        A { x: u8 },
        B { x: u8 },
    }
    for start in [r#"{"x":1,/*"t":"A",*/"#, r#"{"x":1,/*"*/"y":{"t":"A"},"#] {
        let text = format!(r#"{start}"t":"B",}}{:64}"#, "");
        let shape = unmarshal_both::<Shape>(&relaxed(), text).unwrap();
        assert_eq!(shape, Shape::B { x: 1 });
    }
}

#[test]
fn raw_values_are_plain_json() {
    let text = r#"/* a */ {"b": [1.50, /* c */ "/* d */",], // e
}"#;
    let plain = "{\"b\": [1.50,  \"/* d */\"] \n}";
    let raw = unmarshal_both::<RawValue>(&relaxed(), text).unwrap();
    assert_eq!(raw.as_str(), plain);
    let mut dec = Decoder::from_slice(text, &relaxed());
    assert_eq!(dec.read_value().unwrap().as_str(), plain);
    let cow: Cow<'_, RawStr> = relaxed().unmarshal(text).unwrap();
    assert_eq!(cow.as_str(), plain);

    for text in [text, "[1,]"] {
        let error = relaxed().unmarshal::<&RawStr>(text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidValue);
    }
    let borrowed: Vec<&RawStr> = relaxed().unmarshal("[/**/[1]/**/,]").unwrap();
    assert_eq!(borrowed[0].as_str(), "[1]");

    // What the repair adds, the comment takes away.
    let options = relaxed().allow_invalid_utf8(true);
    let mut dec = Decoder::from_slice(b"[/**/\"\xff\xff\"]", &options);
    assert_eq!(dec.read_value().unwrap().as_str(), "[\"\u{fffd}\u{fffd}\"]");
}

#[test]
fn a_comment_ends_with_its_line_in_json_lines() {
    let text = "// head\n1 // one\r\n/* a */ // b\n2 /* open\n3\n/* open\n/**/4";
    let rows = stream::lines::<u8>(OneByte(text.as_bytes()), &relaxed());
    let rows = Vec::from_iter(rows.map(|row| row.map_err(|error| error.line_column().unwrap().0)));
    assert_eq!(rows, [Ok(1), Err(4), Ok(3), Err(6), Ok(4)]);
}

#[test]
fn a_feed_gives_a_value_as_soon_as_it_closes() {
    let mut feed = Feed::new(&relaxed());
    let text = "/* [ */ [1, /* ] \" */ 2 // ]\n]";
    for (index, byte) in text.bytes().enumerate() {
        feed.push([byte]).unwrap();
        let value = feed.next_value::<Vec<i8>>().transpose().unwrap();
        assert_eq!(value, (index + 1 == text.len()).then(|| vec![1, 2]));
    }
    feed.push("/* open").unwrap();
    assert!(feed.next_value::<u8>().is_none());
    feed.finish();
    assert!(!feed.is_done());
    let error = feed.next_value::<u8>().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnexpectedEnd);
    assert!(feed.is_done());
}

#[test]
fn a_comment_between_values_is_under_no_size_limit() {
    let options = relaxed().max_value_bytes(8);
    let comment = io::repeat(b'*').take(300_000);
    let reader = b"1/*".chain(comment).chain(&b"/2"[..]);
    let values: Result<Vec<u8>, _> = stream::values(reader, &options).collect();
    assert_eq!(values.unwrap(), [1, 2]);
    let error = unmarshal_both::<Value>(&options, "[/* too long */]").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    assert!(unmarshal::<Value>("1/**/").is_err());
}
