//! An error says where the fault is, and names the option or attribute that would allow it.

use std::fmt::Debug;
use std::time::Duration;

use json_core::{ErrorKind, JsonUnmarshal, JsonUnmarshalOwned, Options, Value, stream};

use crate::derive::outcome;

#[track_caller]
fn names<T: JsonUnmarshalOwned + Debug>(options: &Options, input: &str, remedy: &str) {
    let error = outcome::<T>(options, input).unwrap_err();
    assert!(error.message().contains(remedy), "{input}: {error}");
}

#[test]
fn a_refused_value_names_its_remedy() {
    let (plain, quoted) = (Options::new(), Options::new().stringify_numbers(true));
    names::<Vec<u8>>(&plain, "[1]", r#"`format = "array"`"#);
    names::<[u8; 1]>(&plain, "[1]", "format_bytes_with_legacy_semantics");
    names::<f64>(&plain, r#""NaN""#, "nonfinite");
    names::<u8>(&quoted, r#""01""#, "stringify_with_legacy_semantics");
    names::<u8>(&quoted, r#""null""#, "stringify_with_legacy_semantics");
}

#[test]
fn a_refused_object_names_its_remedy() {
    #[derive(Debug, JsonUnmarshal)]
    #[json(case = "ignore")]
    struct Login {
        user_id: u8,
        userid: u8,
    }
    let (plain, full) = (Options::new(), Options::new().reject_missing_members(true));
    names::<Login>(&full, r#"{"user_id":1}"#, "reject_missing_members");
    names::<Login>(&plain, r#"{"USERID":1}"#, r#"`case = "strict"`"#);
}

#[test]
fn a_value_too_large_is_refused_at_its_first_byte_too_many() {
    let small = Options::new().max_value_bytes(4);
    for input in [" [1,2]", " 12345", " 1234567", r#" "abc""#, " false"] {
        let error = outcome::<Value>(&small, input).unwrap_err();
        let found = (error.kind(), error.offset(), error.line_column());
        assert_eq!(found, (ErrorKind::TooLarge, 5, Some((1, 6))), "{input}");
    }
}

#[test]
fn a_duration_with_units_is_shown_by_example() {
    #[derive(Debug, JsonUnmarshal)]
    struct Timeout {
        #[json(format = "units")]
        _after: Duration,
    }
    names::<Timeout>(&Options::new(), r#"{"_after":30}"#, r#""1h30m""#);
    names::<Timeout>(&Options::new(), r#"{"_after":"30"}"#, r#""1h30m""#);
}

#[test]
fn trailing_data_in_json_lines_is_about_the_line() {
    for (line, remedy) in [
        ("{}{}", "stream::values"),
        ("{},", "elements"),
        ("{} x", ""),
    ] {
        let mut items = stream::lines::<Value>(line.as_bytes(), &Options::new());
        let error = items.next().unwrap().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TrailingData);
        let message = error.message();
        assert!(
            message.starts_with("expected the end of the line"),
            "{error}"
        );
        assert!(message.contains(remedy), "{error}");
    }
}
