//! `unmarshal_at` and `skip_value`.

use std::collections::BTreeMap;

use json_core::{Decoder, ErrorKind, Options, Value, unmarshal_at};
use tests::{OneByte, position};

#[test]
fn finds_what_a_value_would() {
    let texts = [
        r#"{"a":[1,{"b":null},[]],"":{"0":"z","~/":2},"\u0063":{}}"#,
        r#"{"a":{"b":1},"a":{"c":2}}"#,
        r#"{"a":{"b":{"x":1}},"c":0,"a":{"b":{"y":2},"b":{"z":3}}}"#,
        r#"{"a":{"b":1},"a":7,"a":{}}"#,
        r#"{"a":[1,{"b":2}],"a":{"1":{"c":3}}}"#,
        r#"{"a":{"0":1},"a":[]}"#,
        "7",
    ];
    let pointers =
        "|/|//0|//~0~1|/a|/a/0|/a/00|/a/+0|/a/-|/a/1|/a/1/b|/a/2/0|/a/3|/a/b|/a/b/x|/c|/d";
    for options in [Options::new().allow_duplicate_names(true), Options::v1()] {
        for text in texts {
            let whole: Value = options.unmarshal(text).unwrap();
            for pointer in pointers.split('|') {
                let found = options.unmarshal_at::<Value>(text, pointer).unwrap();
                assert_eq!(
                    found.as_ref(),
                    whole.pointer(pointer),
                    "{pointer} in {text}"
                );
            }
        }
    }
}

#[test]
fn validates_all_of_the_input() {
    for text in [
        r#"{"x":[1,],"a":[1]}"#,
        r#"{"a":[1,tru]}"#,
        r#"{"a":[1],"a":[2]}"#,
        r#"{"a":[1],"b":{"c":1,"c":2}}"#,
        r#"{"a":[1],"b":"\ud800"}"#,
        r#"{"a":[1]} 2"#,
        r#"{"a":[1]"#,
        "",
    ] {
        let expected = position(&json_core::validate(text).unwrap_err());
        for pointer in ["/a/0", "/a/5", "/a/0/x", "/none"] {
            let error = unmarshal_at::<u8>(text, pointer).unwrap_err();
            assert_eq!(position(&error), expected, "{pointer} in {text}");
        }
    }
}

#[test]
fn a_misfit_has_its_place_in_the_whole() {
    let text = "{\"a\": [0,\n {\"b\": 300}]}";
    let error = unmarshal_at::<BTreeMap<&str, u8>>(text, "/a/1").unwrap_err();
    assert_eq!(error.pointer(), "/a/1/b");
    assert_eq!(error.line_column(), Some((2, 8)));
    let error = unmarshal_at::<u8>(text, "a").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidValue);
}

#[test]
fn skipping_limits_tokens_and_names_as_the_token_calls_do() {
    let records = format!("[{}0]", r#"{"abcd":1,"efgh":{"ijkl":2}},"#.repeat(20));
    let texts = [
        r#"[1,   "abcdef",false,    1234567, "é\n12",          [[]]] 1"#,
        r#"[true,"abcde\q"]"#,
        r#"{"abc":1,"def":{"ghi":2,"jkl":3}}"#,
        r#"["abcdefg"#,
        &records,
    ];
    let skip = |mut dec: Decoder<'_>| {
        let outcome = dec.skip_value().map_err(|error| position(&error));
        outcome.map(|()| dec.offset())
    };
    for text in texts {
        for (limit, allows_duplicates) in (1..16).flat_map(|limit| [(limit, false), (limit, true)])
        {
            let options = Options::new()
                .max_value_bytes(limit)
                .allow_duplicate_names(allows_duplicates);
            let general = options.clone().__general_paths_only();
            let expected = skip(Decoder::from_slice(text, &general));
            let mut reader = OneByte(text.as_bytes());
            let from_reader = skip(Decoder::from_reader(&mut reader, &options));
            let from_slice = skip(Decoder::from_slice(text, &options));
            assert_eq!(from_slice, expected, "{text} under {limit}");
            assert_eq!(from_reader, expected, "{text} under {limit}");
        }
    }
}
