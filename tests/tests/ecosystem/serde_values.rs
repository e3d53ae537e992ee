//! serde_json's own types.

use json_core::ErrorKind::*;
use json_core::{JsonMarshal, JsonUnmarshal, Options, Serde, Value, marshal, unmarshal};
use serde_json::Value as Theirs;
use serde_json::value::RawValue;

use crate::{at, fault};

#[test]
fn the_benchmark_files_read_as_in_serde_json() {
    let Some(data) = tests::data_dir() else {
        return;
    };
    let paths = std::fs::read_dir(data.join("bench"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths =
        Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|end| end == "json")));
    assert!(paths.len() >= 4);
    for path in paths {
        let input = std::fs::read(&path).unwrap();
        let Serde(ours): Serde<Theirs> = unmarshal(&input).unwrap();
        assert!(
            ours == serde_json::from_slice::<Theirs>(&input).unwrap(),
            "{path:?}"
        );
    }
}

#[test]
fn numbers_of_any_kind_read_as_in_serde_json() {
    let input = "[0,-0,-1,1e2,9223372036854775808,-9223372036854775808,-9223372036854775809,\
                 18446744073709551615,18446744073709551616,2.2250738585072011e-308,1e-999]";
    let theirs: Theirs = serde_json::from_str(input).unwrap();
    assert_eq!(
        unmarshal::<Theirs>(input).unwrap().to_string(),
        theirs.to_string()
    );
}

#[test]
fn values_convert_both_ways() {
    let text = r#"{"a":[null,true,-1,18446744073709551615,0.1,1e+300],"b":{"":"é"}}"#;
    let (ours, theirs): (Value, Theirs) = (text.parse().unwrap(), text.parse().unwrap());
    assert_eq!(Value::from(theirs.clone()).to_string(), text);
    assert_eq!(Theirs::try_from(ours).unwrap(), theirs);
}

#[test]
fn an_integer_is_not_rounded_to_fit() {
    let convert = |text: &str| Theirs::try_from(text.parse::<Value>().unwrap());
    assert_eq!(
        fault(convert(r#"{"a/b":[0,18446744073709551617]}"#)),
        at(OutOfRange, "/a~1b/1")
    );
    assert_eq!(convert("100000000000000000000").unwrap(), 1e20);
}

#[test]
fn their_value_can_be_a_field() {
    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Event {
        #[json(omitzero)]
        data: Theirs,
    }
    for text in ["{}", r#"{"data":{"a":[1]}}"#] {
        assert_eq!(marshal(&unmarshal::<Event>(text).unwrap()).unwrap(), text);
    }
}

#[test]
fn their_raw_values_stay_json() {
    let input = r#"[{"a": 1.50}]"#;
    let Serde([borrowed]): Serde<[&RawValue; 1]> = unmarshal(input).unwrap();
    let Serde([owned]): Serde<[Box<RawValue>; 1]> =
        Options::new().unmarshal_read(input.as_bytes()).unwrap();
    assert_eq!([borrowed.get(), owned.get()], [r#"{"a": 1.50}"#; 2]);
    assert_eq!(marshal(&Serde([owned])).unwrap(), r#"[{"a":1.50}]"#);
    let twice: &RawValue = serde_json::from_str(r#"{"a":1,"a":2}"#).unwrap();
    assert_eq!(fault(marshal(&Serde([twice]))), at(DuplicateName, "/0"));
}

#[test]
fn their_value_is_written_as_through_its_own_impl() {
    let value =
        serde_json::json!({"z": [[], {}, null, true, -1, 2.0, "<é\n"], "a": {"é": 1e21, "\"": []}});
    let new = Options::new;
    for options in [
        new(),
        Options::v1(),
        new().indent(" ").escape_for_html(true),
        new()
            .stringify_numbers(true)
            .format_nil_slice_as_null(true)
            .format_nil_map_as_null(true),
        new().max_depth(2),
    ] {
        let [direct, bridged] = [options.marshal(&value), options.marshal(&Serde(&value))]
            .map(|outcome| outcome.map_err(|error| error.to_string()));
        assert_eq!(direct, bridged);
    }
}
