//! Going on after an error lets no bad JSON through.

use std::collections::BTreeMap;
use std::fmt::Debug;

use json_core::ErrorKind::DuplicateName;
use json_core::{
    Decoder, Document, JsonUnmarshal, JsonUnmarshalOwned, Map, Options, RawValue, Result, Value,
    stream,
};
use tests::{Random, position};

use crate::compare::{read_alike, refusal};
use crate::generate::generate;
use crate::models::*;
use crate::mutate::mutate;
use crate::tree::Tree;

#[derive(Debug, PartialEq)]
struct Lenient<T>(Option<T>);

impl<'de, T: JsonUnmarshal<'de>> JsonUnmarshal<'de> for Lenient<T> {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        Ok(Self(dec.unmarshal().ok()))
    }
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
struct Two {
    a: u8,
    b: u8,
}

/// `object` holds a name twice, the second at `pointer`, and before that something that `T` refuses.
#[track_caller]
fn assert_duplicate_is_found<T: JsonUnmarshalOwned + Debug>(object: &str, pointer: &str) {
    let (options, input) = (Options::new(), format!("[{object}]"));
    let expected = (DuplicateName, format!("/0{pointer}"));
    assert_eq!(refusal::<Vec<Lenient<T>>>(&options, &input), expected);

    let items = stream::elements::<T>(input.as_bytes(), "", &options);
    let last = items.last().unwrap().unwrap_err();
    assert_eq!((last.kind(), last.pointer().to_string()), expected);

    let last = stream::values::<T>(object.as_bytes(), &options).last();
    assert_eq!(last.unwrap().unwrap_err().kind(), DuplicateName);
}

#[test]
fn a_duplicate_after_a_bad_field() {
    assert_duplicate_is_found::<Two>(r#"{"a":1,"b":"bad","a":2}"#, "/a");
    assert_duplicate_is_found::<Two>(r#"{"a":1,"b":"bad","\u0061":2}"#, "/a");
    assert_duplicate_is_found::<Two>(r#"{"b":"bad","b":2}"#, "/b");
    assert_duplicate_is_found::<Two>(r#"{"z":1,"b":"bad","z":2}"#, "/z");
    assert_duplicate_is_found::<Plain>(r#"{"a":1,"leaf":{"x":""},"a":2}"#, "/a");
    assert_duplicate_is_found::<Plain>(r#"{"leaves":[{"y":"","x":"","y":""}]}"#, "/leaves/0/y");
    assert_duplicate_is_found::<Wide131>(r#"{"last":1,"a0":"","last":2}"#, "/last");
}

#[test]
fn a_duplicate_after_a_bad_member_of_an_embed_or_a_variant() {
    assert_duplicate_is_found::<Nested>(r#"{"x":1,"middle":"","x":2}"#, "/x");
    assert_duplicate_is_found::<Gateway>(r#"{"z":1,"b":0,"z":2}"#, "/z");
    assert_duplicate_is_found::<Internal>(r#"{"t":"Named","a":"","t":"Named"}"#, "/t");
    assert_duplicate_is_found::<Adjacent>(r#"{"k":"Tuple","v":0,"k":"Unit"}"#, "/k");
    assert_duplicate_is_found::<Target>(r#"{"File":0,"File":""}"#, "/File");
}

#[test]
fn a_duplicate_after_a_bad_entry() {
    let object = r#"{"1":1,"2":"bad","1":2}"#;
    assert_duplicate_is_found::<Map<u8>>(object, "/1");
    assert_duplicate_is_found::<BTreeMap<String, u8>>(object, "/1");
    assert_duplicate_is_found::<BTreeMap<u8, u8>>(object, "/1");
}

#[test]
fn a_duplicate_after_a_float_out_of_range() {
    for object in [
        r#"{"a":1,"b":1e999,"a":2}"#,
        r#"{"a":1,"b":[{"c":1e999}],"a":2}"#,
    ] {
        assert_duplicate_is_found::<Value>(object, "/a");
        assert_duplicate_is_found::<Document>(object, "/a");
        assert_duplicate_is_found::<Map>(object, "/a");
    }
}

/// After a dozen objects, the walk predicts their names and does not note them one by one.
#[test]
fn a_duplicate_after_a_float_out_of_range_in_a_run_of_like_objects() {
    let run = r#"{"a":1,"b":2,"c":3},"#.repeat(40);
    let array = format!(r#"[{run}{{"a":1,"b":1e999,"a":2}}{:64}]"#, "");
    assert_duplicate_is_found::<Value>(&array, "/40/a");
    assert_duplicate_is_found::<Document>(&array, "/40/a");
}

#[test]
fn good_json_is_read_on_after_an_error() {
    let input = r#"[{"a":1,"b":"bad","c":{"a":1}},{"a":1,"b":2}]"#;
    let read = read_alike::<Vec<Lenient<Two>>>(&Options::new(), input).unwrap();
    assert_eq!(read, [Lenient(None), Lenient(Some(Two { a: 1, b: 2 }))]);
}

/// With every error of `T` discarded, the verdict is that of `validate`.
fn agrees_with_validate<T: JsonUnmarshalOwned + Debug>(template: &str) {
    let template = Tree::parse(&format!(r#"["${template}", "${template}"]"#));
    for seed in 0..200 {
        let random = &mut Random(seed);
        let mut tree = generate(&template, random);
        (0..=random.below(8)).for_each(|_| mutate(&mut tree, random));
        let input = tree.print(random);
        let read = read_alike::<Lenient<Vec<Lenient<T>>>>(&Options::new(), &input).map(drop);
        let valid = json_core::validate(&input);
        // Two names may differ and still mean one field.
        let is_duplicate = read
            .as_ref()
            .is_err_and(|error| error.kind() == DuplicateName);
        if !is_duplicate {
            let [read, valid] = [&read, &valid].map(|verdict| verdict.as_ref().map_err(position));
            assert_eq!(read, valid, "seed {seed}: {input}");
        }
    }
}

#[test]
fn discarding_errors_accepts_only_valid_json() {
    agrees_with_validate::<Plain>("Plain");
    agrees_with_validate::<Shallow>("Shallow");
    agrees_with_validate::<Nested>("Nested");
    agrees_with_validate::<Catching<RawValue>>("Catching");
    agrees_with_validate::<Enums>("Enums");
    agrees_with_validate::<Internal>("Internal");
    agrees_with_validate::<Untagged>("Untagged");
    agrees_with_validate::<Map<u32>>("Sparse");
    agrees_with_validate::<Value>("Plain");
}
