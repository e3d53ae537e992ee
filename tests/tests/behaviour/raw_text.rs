//! Raw values, and the options for whitespace, escaping and canonical form.

use json_core::{
    Decoder, Encoder, ErrorKind, JsonMarshal, Kind, Options, RawStr, RawValue, Value, canonicalize,
    marshal, unmarshal,
};
use tests::unmarshal_both;

#[test]
fn a_raw_value_keeps_its_text() {
    let text = "{ \"b\" : 1.50e0,\n\"\\u0061\": [] }";
    let input = format!("[ {text} , null]");
    let owned: Vec<RawValue> = unmarshal_both(&Options::new(), &input).unwrap();
    let borrowed: Vec<&RawStr> = unmarshal(&input).unwrap();
    assert_eq!([owned[0].as_str(), borrowed[0].as_str()], [text; 2]);
    assert_eq!(borrowed[0].as_str().as_ptr(), input[2..].as_ptr());
    assert_eq!(owned[1], RawValue::default());
    assert_eq!(
        [owned[0].kind(), owned[1].kind()],
        [Kind::BeginObject, Kind::Null]
    );

    let raw = &owned[0];
    assert_eq!(marshal(raw).unwrap(), r#"{"b":1.50e0,"a":[]}"#);
    assert_eq!(raw.compact().as_str(), r#"{"b":1.50e0,"\u0061":[]}"#);
    assert_eq!(
        raw.indent(" ").as_str(),
        "{\n \"b\": 1.50e0,\n \"\\u0061\": []\n}"
    );
    assert_eq!(raw.canonicalize().unwrap().as_str(), r#"{"a":[],"b":1.5}"#);
}

#[test]
fn a_raw_value_is_always_one_valid_value() {
    assert_eq!(RawValue::parse("\u{feff} 1\r\n").unwrap().as_str(), "1");
    for (text, kind) in [
        ("", ErrorKind::UnexpectedEnd),
        ("1 2", ErrorKind::TrailingData),
        ("[1,]", ErrorKind::InvalidSyntax),
        (r#"{"a":1,"a":2}"#, ErrorKind::DuplicateName),
        (r#""\udead""#, ErrorKind::InvalidUtf8),
    ] {
        assert_eq!(RawValue::parse(text).unwrap_err().kind(), kind);
        assert_eq!(RawStr::parse(text).unwrap_err().kind(), kind);
    }
}

#[test]
fn what_lenient_options_let_in_strict_ones_do_not_write() {
    let raw: RawValue = unmarshal_both(&Options::v1(), b"{\"a\":\"\xff\", \"a\":2}").unwrap();
    assert_eq!(raw.compact().as_str(), "{\"a\":\"\u{fffd}\",\"a\":2}");
    let error = marshal(&[&raw]).unwrap_err();
    assert_eq!(
        (error.kind(), error.pointer().as_str()),
        (ErrorKind::DuplicateName, "/0/a")
    );
}

#[derive(JsonMarshal)]
struct Sample {
    #[json(rename = "<k>")]
    key: [&'static str; 2],
    none: [u16; 0],
}

#[test]
fn style_options_apply_alike_to_typed_raw_and_token_output() {
    let sample = Sample {
        key: ["&", "\u{2028}"],
        none: [],
    };
    let input = r#" { "<k>" : [ "\u0026", "\u2028" ], "none": [ ] } "#;
    let new = Options::new;
    // `¶` stands for U+2028.
    for (options, expected) in [
        (new(), r#"{"<k>":["&","¶"],"none":[]}"#),
        (
            new().escape_for_js(true),
            r#"{"<k>":["&","\u2028"],"none":[]}"#,
        ),
        (
            new().escape_for_html(true),
            r#"{"\u003ck\u003e":["\u0026","¶"],"none":[]}"#,
        ),
        (
            new().space_after_colon(true),
            r#"{"<k>": ["&","¶"],"none": []}"#,
        ),
        (
            new().space_after_comma(true),
            r#"{"<k>":["&", "¶"], "none":[]}"#,
        ),
        (
            new().multiline(true),
            "{\n\t\"<k>\": [\n\t\t\"&\",\n\t\t\"¶\"\n\t],\n\t\"none\": []\n}",
        ),
        (
            new()
                .space_after_colon(false)
                .indent(" ")
                .indent_prefix("\t"),
            "{\n\t \"<k>\":[\n\t  \"&\",\n\t  \"¶\"\n\t ],\n\t \"none\":[]\n\t}",
        ),
    ] {
        let expected = expected.replace('¶', "\u{2028}");
        let (raw, value): (RawValue, Value) = (input.parse().unwrap(), unmarshal(input).unwrap());
        assert_eq!(options.marshal(&sample).unwrap(), expected);
        assert_eq!(options.marshal(&raw).unwrap(), expected);
        assert_eq!(options.marshal(&value).unwrap(), expected);
        assert_eq!(options.reformat(input).unwrap(), expected);

        let mut out = Vec::new();
        let mut enc = Encoder::new(&mut out, &options);
        let mut dec = Decoder::from_slice(input, &options);
        while let Some(token) = dec.read_token().unwrap() {
            enc.write_token(token).unwrap();
        }
        assert_eq!(String::from_utf8(out).unwrap(), expected + "\n");
    }
}

#[test]
fn each_raw_option_changes_only_its_own_part() {
    let raw = RawValue::parse(r#"{"b":9007199254740993,"a":[1.50,"\/"]}"#).unwrap();
    let new = Options::new;
    for (options, expected) in [
        (new().preserve_raw_strings(true), raw.as_str()),
        (
            new().canonicalize_raw_ints(true),
            r#"{"b":9007199254740992,"a":[1.50,"/"]}"#,
        ),
        (
            new().canonicalize_raw_floats(true),
            r#"{"b":9007199254740993,"a":[1.5,"/"]}"#,
        ),
        (
            new().reorder_raw_objects(true),
            r#"{"a":[1.50,"/"],"b":9007199254740993}"#,
        ),
    ] {
        let typed_beside_raw = options.marshal(&(u64::MAX, &raw)).unwrap();
        assert_eq!(typed_beside_raw, format!("[{},{expected}]", u64::MAX));
    }
}

#[test]
fn an_indent_that_would_break_the_json_is_refused() {
    let error = Options::new().indent("//").marshal(&[1]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
}

#[test]
fn canonical_names_sort_by_utf16_code_units() {
    let sorted = canonicalize(r#"{"\ufb33":1,"\ud83d\ude00":2,"a":3,"":4}"#).unwrap();
    assert_eq!(sorted, "{\"\":4,\"a\":3,\"😀\":2,\"\u{fb33}\":1}");
}

/// Every level is out of order, so moving the core once for each would copy 800 GB.
#[test]
fn deep_objects_are_canonicalised_in_one_pass() {
    const DEPTH: usize = 200_000;
    let core = format!("\"{}\"", "x".repeat(4_000_000));
    let input = r#"{"b":"#.repeat(DEPTH) + &core + &r#","a":0}"#.repeat(DEPTH);
    let expected = r#"{"a":0,"b":"#.repeat(DEPTH) + &core + &"}".repeat(DEPTH);
    let output = Options::new().max_depth(DEPTH).canonicalize(&input);
    assert!(output.unwrap() == expected);
    assert_eq!(canonicalize(&input).unwrap_err().kind(), ErrorKind::TooDeep);
}
