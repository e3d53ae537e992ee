//! Conversions and comparisons between the library's own types.

use std::borrow::Cow;
use std::io;

use json_core::{
    Category, Document, Error, ErrorKind, Foreign, Kind, Map, Options, Pointer, RawValue, Result,
    Value, json, marshal, to_raw_value, unmarshal,
};

#[test]
fn documents_and_values_compare_as_values_do() -> Result<()> {
    let texts = [
        "null",
        "false",
        "1",
        "1.0",
        r#""1""#,
        "[]",
        "{}",
        "[1,2]",
        "[2,1]",
        r#"{"a":1,"b":[2]}"#,
        r#"{"b":[2],"a":1}"#,
        r#"{"a":1,"b":[3]}"#,
        r#"{"a":1,"c":[2]}"#,
    ];
    for left in texts {
        for right in texts {
            let (value, document): (Value, Document) = (left.parse()?, left.parse()?);
            let (other, theirs): (Value, Document) = (right.parse()?, right.parse()?);
            let answers = [
                value == theirs,
                value == *theirs,
                document == other,
                document == theirs,
                document == *theirs,
                *document == other,
                *document == theirs,
                *document == *theirs,
            ];
            assert_eq!(answers, [value == other; 8], "{left} and {right}");
            assert_eq!(value.kind(), document.kind());
        }
    }
    Ok(())
}

#[test]
fn trees_take_any_string_as_a_name_and_default_to_null() -> Result<()> {
    let document: Document = r#"{"a":[7]}"#.parse()?;
    let value = document.to_value()?;
    assert_eq!(value[Cow::from("a")], document[Box::<str>::from("a")]);
    assert_eq!(Document::from(&document["a"]), json!([7]));
    assert_eq!(value.get("b").unwrap_or_default().kind(), Kind::Null);
    assert_eq!(document.get("b").unwrap_or_default().kind(), Kind::Null);
    Ok(())
}

#[test]
#[deny(unused_must_use)]
fn a_map_is_parsed_and_an_entry_modified() -> Result<()> {
    let mut counts: Map<u8> = r#"{"a":1}"#.parse()?;
    counts.entry("a").and_modify(|count| *count += 1);
    assert_eq!(counts, Map::from([("a", 2)]));
    let error = "[]".parse::<Map>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::WrongKind);
    Ok(())
}

#[test]
fn a_pointer_is_built_from_tokens_and_is_a_string_in_json() -> Result<()> {
    let mut pointer = Pointer::from_iter(["a/b", ""]);
    pointer.extend(["~"]);
    assert_eq!(pointer.tokens().collect::<Pointer>(), pointer);
    assert_eq!(marshal(&pointer)?, r#""/a~1b//~0""#);
    assert_eq!(unmarshal::<Pointer>(r#""/a~1b//~0""#)?, pointer);
    assert_eq!(String::from(pointer), "/a~1b//~0");
    let refusal = |text| unmarshal::<Pointer>(text).unwrap_err().kind();
    assert_eq!(refusal(r#""a""#), ErrorKind::InvalidValue);
    assert_eq!(refusal("null"), ErrorKind::WrongKind);
    Ok(())
}

#[test]
fn a_typed_value_becomes_a_raw_one() -> Result<()> {
    assert_eq!(to_raw_value(&(1, "a"))?.as_str(), r#"[1,"a"]"#);
    assert_eq!(to_raw_value(&())?, RawValue::default());
    let nested = Options::new().indent(" ").indent_prefix("\t");
    assert_eq!(nested.to_raw_value(&[1])?.as_str(), "[\n\t 1\n\t]");
    let error = to_raw_value(&f64::NAN).unwrap_err();
    assert_eq!(error.kind(), marshal(&f64::NAN).unwrap_err().kind());
    Ok(())
}

#[test]
fn an_error_gives_the_kind_of_its_io_cause() {
    let broken = Error::from(io::Error::from(io::ErrorKind::BrokenPipe));
    assert_eq!(broken.io_error_kind(), Some(io::ErrorKind::BrokenPipe));
    assert_eq!(broken.kind().category(), Category::Io);
    assert_eq!(unmarshal::<u8>("").unwrap_err().io_error_kind(), None);
}

#[test]
fn a_wrapper_lends_its_value() {
    let mut range = Foreign::from(1..3);
    range.end += 1;
    assert_eq!((range.start, range.end), (1, 4));
}
