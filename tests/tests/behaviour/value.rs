//! `Value`, `Number`, `json!` and the conversions.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use json_core::{
    Decoder, Encoder, Error, ErrorKind, JsonMarshal, JsonUnmarshal, Map, Marshalers, Number,
    Options, Unmarshalers, Value, from_value, json, marshal, to_value, unmarshal, unmarshal_into,
};

fn value(text: &str) -> Value {
    text.parse().unwrap()
}

fn number(text: &str) -> Number {
    text.parse().unwrap()
}

#[test]
fn text_round_trips_with_order_and_integers_exact() {
    let text = r#"{"z":[null,true,false,"é\n"],"a":{},"m":[],"n":[0,-0,-1,1.5,1e+21,18446744073709551615,18446744073709551616,-9223372036854775808,-9223372036854775809,123456789012345678901234567890123456789012345]}"#;
    assert_eq!(value(text).to_string(), text);
    assert_eq!(marshal(&value(text)).unwrap(), text);
    assert_eq!(
        value("[1.0, 1E2, -0.0, 1e-400]").to_string(),
        "[1,100,-0,1e-400]"
    );
}

#[test]
fn numbers_give_what_fits() {
    let accessors = |text| {
        let number = number(text);
        (
            number.as_u64(),
            number.as_i64(),
            number.as_i128(),
            number.is_f64(),
        )
    };
    assert_eq!(accessors("7"), (Some(7), Some(7), Some(7), false));
    assert_eq!(accessors("-7"), (None, Some(-7), Some(-7), false));
    assert_eq!(accessors("7.0"), (None, None, None, true));
    assert_eq!(
        accessors("9223372036854775808"),
        (Some(1 << 63), None, Some(1 << 63), false)
    );
    assert_eq!(
        accessors("-9223372036854775808"),
        (None, Some(i64::MIN), Some(-(1 << 63)), false)
    );
    assert_eq!(
        accessors("-9223372036854775809"),
        (None, None, Some(-(1 << 63) - 1), false)
    );
    assert_eq!(Number::from(u128::MAX).as_u128(), Some(u128::MAX));
    assert!(number("-0").as_f64().unwrap().is_sign_negative());
    assert_eq!(number(&"9".repeat(400)).as_f64(), None);
    assert_eq!(Number::from_f64(f64::NAN), None);
    assert_eq!(Number::from_f32(0.1).unwrap().as_f64(), Some(0.1));
    assert_eq!(
        format!("{:>4}|{:.2}", number("-7"), number("0.125e1")),
        "  -7|1.25"
    );
    for bad in ["", " 1", "01", "+1", "1.", "NaN", "1e999"] {
        assert!(bad.parse::<Number>().is_err(), "{bad}");
    }
}

#[test]
fn numbers_are_equal_when_what_they_are_written_as_is() {
    let classes: [&[&str]; 8] = [
        &["0", "-0", "0.0"],
        &["100", "1e2", "100.0"],
        &["-100", "-1e2"],
        &["0.5", "5e-1"],
        &["9007199254740992"],
        &["9007199254740993", "9007199254740993.0"],
        &["12345678901234567000", "1.2345678901234567e19"],
        &["-150000000000000000000000000000000000000000000", "-1.5e44"],
    ];
    let mut seen = HashSet::new();
    for class in classes {
        assert!(seen.iter().all(|other| *other != number(class[0])));
        assert!(seen.insert(number(class[0])));
        assert!(
            class
                .iter()
                .all(|text| seen.get(&number(text)) == Some(&number(class[0])))
        );
    }
}

#[test]
fn a_float_that_overflows_is_an_error_with_its_position() {
    let error = unmarshal::<Value>(r#"{"a": [0, -1e999]}"#).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfRange);
    assert_eq!((error.pointer().as_str(), error.offset()), ("/a/1", 10));

    let mut dec = Decoder::from_slice("[[1e999, 2]] [3]", &Options::new());
    assert!(dec.unmarshal::<Value>().is_err());
    assert_eq!(dec.unmarshal::<Value>().unwrap(), json!([3]));
}

#[test]
fn number_is_a_typed_number() {
    assert_eq!(
        unmarshal::<Vec<Number>>("[1.5, null]").unwrap(),
        [number("1.5"), 0.into()]
    );
    assert_eq!(
        unmarshal::<Number>("true").unwrap_err().kind(),
        ErrorKind::WrongKind
    );
    let quoted = Options::new().stringify_numbers(true);
    let text = "\"123456789012345678901234567890\"";
    assert_eq!(
        quoted
            .marshal(&quoted.unmarshal::<Number>(text).unwrap())
            .unwrap(),
        text
    );
    assert!(quoted.unmarshal::<Number>("1").is_err());
}

#[test]
fn indexing_and_pointers_find_or_give_nothing() {
    let mut doc = json!({"a/b": {"~": [10, 11], "": 1, "01": 2, "~2": 3}});
    assert_eq!(doc["a/b"]["~"][1], 11);
    assert!(doc["x"][3]["y"].is_null() && doc.get(0).is_none());
    assert_eq!(doc.pointer(""), Some(&doc));
    for (pointer, found) in [
        ("/a~1b/~0/0", 10),
        ("/a~1b/", 1),
        ("/a~1b/01", 2),
        ("/a~1b/~02", 3),
    ] {
        assert_eq!(doc.pointer(pointer).unwrap(), found);
    }
    for nowhere in [
        "a~1b",
        "/a~1b/~0/01",
        "/a~1b/~0/+1",
        "/a~1b/~0/-",
        "/a~1b/~0/2",
        "/a~1b/~2",
    ] {
        assert_eq!(doc.pointer(nowhere), None, "{nowhere}");
    }
    assert_eq!(doc.pointer_mut("/a~1b/~0").unwrap().take(), json!([10, 11]));
    doc["a/b"] = json!([0]);
    doc["a/b"][0] = "x".into();
    doc["new"][String::from("deep")] = true.into();
    assert_eq!(doc.to_string(), r#"{"a/b":["x"],"new":{"deep":true}}"#);
}

#[test]
#[should_panic(expected = "cannot set \"a\" in an array")]
fn setting_a_name_in_an_array_panics() {
    json!([])["a"] = json!(1);
}

#[test]
fn values_convert_from_and_compare_with_primitives() {
    let doc = Value::from_iter([
        ("list", Value::from(vec![Some(1), None])),
        ("text", "é".into()),
        ("float", 0.1_f32.into()),
        ("nan", f64::NAN.into()),
        ("flag", true.into()),
    ]);
    assert_eq!(
        doc.to_string(),
        r#"{"list":[1,null],"text":"é","float":0.1,"nan":NaN,"flag":true}"#
    );
    assert_eq!(doc["text"], "é");
    assert_ne!("e", doc["text"]);
    assert!(doc["list"][0] == 1_u8 && doc["list"][0] == 1.0 && doc["list"][0] != -1);
    assert!(doc["float"] == 0.1 && doc["float"] == 0.1_f32 && doc["nan"] != 0.0);
    assert!(doc["flag"] == true && doc["flag"] != "true" && doc["flag"] != 1);
}

#[test]
fn printing() {
    let mut doc = json!({"b": [1, 2.0, {"d": null, "c": "x"}], "a": []});
    let debug = r#"Object {"b": Array [Number(1), Number(2.0), Object {"d": Null, "c": String("x")}], "a": Array []}"#;
    assert_eq!(format!("{doc:?}"), debug);
    doc.sort_all_objects();
    assert_eq!(doc.to_string(), r#"{"a":[],"b":[1,2,{"c":"x","d":null}]}"#);

    let doc = json!({"a": [true], "b": {}});
    assert_eq!(
        format!("{doc:#}"),
        "{\n  \"a\": [\n    true\n  ],\n  \"b\": {}\n}"
    );
    let debug =
        "Object {\n    \"a\": Array [\n        Bool(true),\n    ],\n    \"b\": Object {},\n}";
    assert_eq!(format!("{doc:#?}"), debug);
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Point {
    #[json(rename = "X")]
    x: i8,
    #[json(omitempty)]
    extra: Value,
}

#[test]
fn literals_take_expressions_as_names_and_values() {
    let (name, point) = (
        "k",
        Point {
            x: 1,
            extra: json!("e"),
        },
    );
    let names = [String::from("n")];
    let doc = json!({
        name: -1,
        names[0].clone(): [1 + 1, -2, [null, {}], point, Some("s"), None::<u8>,],
        format!("{name}2"): if name.is_empty() { 0 } else { 3 },
        ("p"): {"q": point.x, "r": &names},
        "k": u128::MAX > 0,
    });
    let text = r#"{"k":true,"n":[2,-2,[null,{}],{"X":1,"extra":"e"},"s",null],"k2":3,"p":{"q":1,"r":["n"]}}"#;
    assert_eq!(doc.to_string(), text);
    assert!(json!(2.0).is_f64() && json!(f64::NAN).is_f64());
}

#[test]
fn maps_take_adapters_formats_and_functions_for_their_keys() {
    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Tables {
        #[json(format = "hex")]
        digests: Map<Vec<u8>>,
        #[json(format = "emitnull")]
        none: Map,
        #[json(string)]
        total: Number,
        #[json(embed)]
        rest: Map,
    }
    let text = r#"{"digests":{"a":"ff"},"none":null,"total":"1.5","x":{"y":1}}"#;
    let tables: Tables = unmarshal(text).unwrap();
    assert_eq!(marshal(&tables).unwrap(), text);

    let upper = |enc: &mut Encoder<'_>, text: &String| enc.marshal(text.to_uppercase().as_str());
    let options = Options::new().marshalers(Marshalers::new().with(upper));
    let doc = json!({"a": ["b"]});
    assert_eq!(options.marshal(&doc).unwrap(), r#"{"A":["B"]}"#);
    let error = options.marshal(&json!({"a": 1, "A": 2})).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::DuplicateName);
}

#[test]
fn a_writer_gets_what_a_string_does_at_any_depth() {
    let mut doc = json!([1, {"b": "<", "a": {}}, []]);
    for _ in 0..50 {
        for options in [Options::new(), Options::v1().stringify_numbers(true)] {
            let mut streamed = Vec::new();
            options.marshal_write(&mut streamed, &doc).unwrap();
            assert_eq!(options.marshal(&doc).unwrap().as_bytes(), streamed);
        }
        doc = json!({"z": [doc, null], "y": 0.5});
    }
}

#[test]
fn typed_values_convert_both_ways() {
    let point = Point {
        x: -3,
        extra: json!([u128::MAX]),
    };
    let tree = to_value(&point).unwrap();
    assert_eq!(tree, json!({"X": -3, "extra": [u128::MAX]}));
    assert_eq!(from_value::<Point>(tree).unwrap(), point);

    let error = from_value::<Vec<Point>>(json!([{"X": 300}])).unwrap_err();
    assert_eq!(
        (error.kind(), error.pointer().as_str()),
        (ErrorKind::OutOfRange, "/0/X")
    );
    assert_eq!(error.line_column(), None);
    assert!(to_value(&[f64::NAN]).is_err());

    let quoted = Options::new().stringify_numbers(true);
    assert_eq!(quoted.to_value(&[1]).unwrap(), json!(["1"]));
    assert_eq!(quoted.from_value::<[i8; 1]>(json!(["1"])).unwrap(), [1]);
    assert!(quoted.from_value::<[i8; 1]>(json!([1])).is_err());
}

#[test]
fn objects_merge_and_everything_else_replaces() {
    let before = json!({"o": {"x": 1, "p": {"q": 1}}, "l": [{"a": 1}], "s": "t", "n": {"a": 1}});
    let patch = r#"{"new": 0, "o": {"p": {"r": 2}}, "l": [{"b": 2}], "s": {"k": 1}, "n": null}"#;
    let mut doc = before.clone();
    unmarshal_into(patch, &mut doc).unwrap();
    let merged = r#"{"o":{"x":1,"p":{"q":1,"r":2}},"l":[{"b":2}],"s":{"k":1},"n":null,"new":0}"#;
    assert_eq!(doc.to_string(), merged);

    let mut doc = before.clone();
    Options::v1().unmarshal_into(patch, &mut doc).unwrap();
    assert_eq!(doc, value(patch));

    let mut doc = before.clone();
    let error = unmarshal_into(r#"{"o": {"x": 1, "x": 2}}"#, &mut doc).unwrap_err();
    assert_eq!(
        (error.kind(), error.pointer().as_str()),
        (ErrorKind::DuplicateName, "/o/x")
    );
    assert_eq!(doc, before);
}

#[test]
fn a_later_duplicate_merges_into_the_earlier_or_replaces_it_in_v1() {
    let lenient = Options::new().allow_duplicate_names(true);
    let read =
        |options: &Options, text: &str| options.unmarshal::<Value>(text).unwrap().to_string();
    let text = r#"[{"a":{"x":1},"b":1,"a":{"y":2},"c":[{"d":1,"d":2}],"b":{}}]"#;
    assert_eq!(
        read(&lenient, text),
        r#"[{"a":{"x":1,"y":2},"b":{},"c":[{"d":2}]}]"#
    );
    assert_eq!(
        read(&Options::v1(), text),
        r#"[{"a":{"y":2},"b":{},"c":[{"d":2}]}]"#
    );

    // Merging goes in the order of the input: the `1` wipes out `x`.
    let text = r#"{"a":{"k":{"x":1}},"a":{"k":1,"k":{"y":2}}}"#;
    assert_eq!(read(&lenient, text), r#"{"a":{"k":{"y":2}}}"#);

    let members = (0..900).map(|n| format!("\"{}\":{n}", n % 300));
    let text = format!("{{{}}}", Vec::from_iter(members).join(","));
    let last = Value::from_iter((600..900).map(|n| ((n % 300).to_string(), n)));
    assert_eq!(read(&lenient, &text), last.to_string());
}

#[test]
fn options_apply_inside_a_value() {
    let doc = json!({"b": [1, {"z": [], "y": {}}], "a": "<"});
    let v1 = Options::v1().marshal(&doc).unwrap();
    assert_eq!(v1, r#"{"a":"\u003c","b":[1,{"y":{},"z":[]}]}"#);

    let quoted = Options::new().stringify_numbers(true);
    let doc: Value = quoted.unmarshal(r#"[1, "2", 0.5]"#).unwrap();
    assert_eq!(doc, json!([1, "2", 0.5]));
    assert_eq!(quoted.marshal(&doc).unwrap(), r#"["1","2","0.5"]"#);

    let error = Options::new()
        .max_depth(2)
        .marshal(&json!({"a": [0, []]}))
        .unwrap_err();
    assert_eq!(
        (error.kind(), error.pointer().as_str()),
        (ErrorKind::TooDeep, "/a/1")
    );
}

#[test]
fn legacy_omitempty_keeps_any_value_but_null() {
    let legacy = Options::new().omit_empty_with_legacy_semantics(true);
    for extra in [json!([]), json!({}), json!("")] {
        let point = Point { x: 0, extra };
        assert_eq!(marshal(&point).unwrap(), r#"{"X":0}"#);
        assert_eq!(
            legacy.marshal(&point).unwrap(),
            format!(r#"{{"X":0,"extra":{}}}"#, point.extra)
        );
    }
    assert_eq!(
        legacy
            .marshal(&Point {
                x: 0,
                extra: Value::Null
            })
            .unwrap(),
        r#"{"X":0}"#
    );
}

#[test]
fn registered_functions_reach_the_parts_of_a_value() {
    let marshalers = Marshalers::new()
        .with(|enc: &mut Encoder<'_>, flag: &bool| enc.marshal(&u8::from(*flag)))
        .with(|enc: &mut Encoder<'_>, value: &Value| match value {
            Value::Null => enc.marshal("nothing"),
            _ => Err(Error::decline()),
        });
    let options = Options::v1().marshalers(marshalers);
    let text = options
        .marshal(&json!({"b": [true, null, [], {}], "a": 2}))
        .unwrap();
    assert_eq!(text, r#"{"a":2,"b":[1,"nothing",[],{}]}"#);

    let unmarshalers = Unmarshalers::new()
        .with(|dec: &mut Decoder<'_>| Ok(Number::from(dec.read_value()?.as_str().len())));
    let options = Options::new().unmarshalers(unmarshalers);
    let mut doc: Value = options
        .unmarshal(r#"{"a": [1.000, "x", {}], "o": {"p": 10}}"#)
        .unwrap();
    options
        .unmarshal_into(r#"{"o": {"q": 100}}"#, &mut doc)
        .unwrap();
    assert_eq!(doc, json!({"a": [5, "x", {}], "o": {"p": 2, "q": 3}}));
}

#[test]
fn the_deepest_value_fits_a_small_stack_and_a_deeper_one_is_refused() {
    let check = |open: &str, close: &str, options: &Options| {
        let nested = |depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        let text = nested(Value::MAX_DEPTH);
        let mut doc: Value = options.unmarshal(&text).unwrap();
        options.unmarshal_into(&text, &mut doc).unwrap();
        let (copy, hasher) = (doc.clone(), RandomState::new());
        assert!(doc == copy && hasher.hash_one(&doc) == hasher.hash_one(&copy));
        assert_eq!(doc.to_string(), text);
        assert!(format!("{doc:?}").contains("Number(1)"));

        let deeper = nested(Value::MAX_DEPTH + 1);
        let error = options.unmarshal::<Value>(&deeper).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooDeep);
        assert_eq!(error.offset() as usize, open.len() * Value::MAX_DEPTH);
        assert_eq!(error.pointer().tokens().count(), Value::MAX_DEPTH);
        let error = options.unmarshal_into(&deeper, &mut doc).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooDeep);
    };
    let on_small_stack = std::thread::Builder::new()
        .stack_size(3 << 19)
        .spawn(move || {
            let options = Options::new().max_depth(usize::MAX);
            check("[", "]", &options);
            check(r#"{"a":"#, "}", &options);
        });
    on_small_stack.unwrap().join().unwrap();
}

#[test]
fn long_containers_keep_every_item() {
    let list = Value::from_iter(0..10_000);
    let table = Value::from_iter((0..10_000).map(|n| (n.to_string(), n)));
    let doc = json!([list, table, list, {"after": table}]);
    for doc in [list, table, doc] {
        assert!(value(&doc.to_string()) == doc);
    }
}

#[test]
fn a_value_is_four_words() {
    assert!(size_of::<Value>() <= 32 && size_of::<Map>() <= 32);
}
