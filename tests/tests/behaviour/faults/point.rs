//! Whole floats that keep their point.

use std::collections::BTreeMap;

use json_core::{Document, JsonMarshal, JsonUnmarshal, Options, RawValue, Value, json, marshal};

const POINT: Options = Options::new().format_float_with_point(true);

#[test]
fn only_a_whole_float_changes() {
    let floats = [2.0, -0.0, 0.5, 1e20, 1e21, 1e-7];
    let text = "[2.0,-0.0,0.5,100000000000000000000.0,1e+21,1e-7]";
    assert_eq!(POINT.marshal(&floats).unwrap(), text);
    assert_eq!(POINT.marshal(&(2_f32, 2_u8)).unwrap(), "[2.0,2]");
    assert_eq!(
        POINT.stringify_numbers(true).marshal(&2.0).unwrap(),
        r#""2.0""#
    );
    let raw = RawValue::parse("[2,2.00]").unwrap();
    assert_eq!(POINT.marshal(&raw).unwrap(), "[2,2.00]");
    assert_eq!(POINT.canonicalize("[2.0]").unwrap(), "[2]");
}

#[test]
fn a_float_in_a_tree_reads_back_as_a_float() {
    let text = r#"{"a":[2.0,2]}"#;
    assert_eq!(
        POINT.marshal(&text.parse::<Value>().unwrap()).unwrap(),
        text
    );
    assert_eq!(
        POINT.marshal(&text.parse::<Document>().unwrap()).unwrap(),
        text
    );
    assert!(POINT.to_value(&2.0).unwrap().is_f64());
}

#[test]
fn the_format_reaches_through_containers_and_no_further() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Reading {
        #[json(format = "point")]
        series: BTreeMap<String, Vec<Option<f32>>>,
        #[json(format = "point", string)]
        quoted: f64,
        #[json(format = "point")]
        any: Value,
        plain: f64,
    }

    let reading = Reading {
        series: BTreeMap::from([("a".into(), vec![Some(1.0), None])]),
        quoted: 2.0,
        any: json!([3.0]),
        plain: 4.0,
    };
    let text = r#"{"series":{"a":[1.0,null]},"quoted":"2.0","any":[3.0],"plain":4}"#;
    assert_eq!(marshal(&reading).unwrap(), text);
    assert_eq!(crate::faults::read::<Reading>(text).unwrap(), reading);
}

#[cfg(feature = "ecosystem")]
#[test]
fn the_bridge_keeps_the_point() {
    let value = json_core::Serde(serde_json::json!([2.0, 2]));
    assert_eq!(POINT.marshal(&value).unwrap(), "[2.0,2]");
}
