//! The legacy switches on types and calls that Go does not have.

use std::num::NonZeroU8;
use std::time::SystemTime;

use json_core::{ErrorKind, JsonUnmarshal, Options};
use tests::OneByte;

use crate::derive::outcome;

#[test]
fn a_quoted_null_is_none_for_a_type_with_no_zero() {
    #[derive(Debug, Default, PartialEq, JsonUnmarshal)]
    struct Job {
        #[json(string)]
        tries: Option<NonZeroU8>,
        #[json(string, format = "unix")]
        due: Option<SystemTime>,
    }
    let (v1, input) = (Options::v1(), r#"{"tries":"null","due":"null"}"#);
    assert_eq!(outcome::<Job>(&v1, input).unwrap(), Job::default());

    let mut job: Job = v1.unmarshal(r#"{"tries":"1","due":"1"}"#).unwrap();
    v1.unmarshal_into(input, &mut job).unwrap();
    assert_eq!(job, Job::default());

    let zero = outcome::<Job>(&v1, r#"{"tries":"0"}"#).unwrap_err();
    assert_eq!(zero.kind(), ErrorKind::OutOfRange);
}

#[test]
fn a_quoted_null_is_a_string_to_the_next_untagged_variant() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum Row {
        Counted(#[json(string)] Option<u8>, u8),
        Named(Option<String>, bool),
    }
    let row = outcome::<Row>(&Options::v1(), r#"["null",true]"#).unwrap();
    assert_eq!(row, Row::Named(Some("null".into()), true));
}

#[test]
fn trailing_data_is_found_before_a_reader_is_merged() {
    let (v1, mut count) = (Options::v1(), 1_u8);
    let outcome = v1.unmarshal_read_into(OneByte(b"2  x"), &mut count);
    let error = outcome.unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::TrailingData, 3));
    assert_eq!(count, 1);

    let padded = format!("2{}", " ".repeat(10_000));
    for options in [v1.clone(), v1.max_value_bytes(1)] {
        count = 1;
        let outcome = options.unmarshal_read_into(padded.as_bytes(), &mut count);
        assert_eq!((outcome.ok(), count), (Some(()), 2));
    }
}
