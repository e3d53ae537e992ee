//! What a `default` gives, and when.

use json_core::{JsonMarshal, JsonUnmarshal, Options, Value, marshal};

use crate::faults::read;

#[test]
fn a_field_that_can_be_written_as_null_reads_null_as_that_value() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(untagged)]
    enum Timeout {
        Secs(u32),
        Never,
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Limit(Option<u8>);
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Settings {
        #[json(default = Timeout::Secs(30))]
        timeout: Timeout,
        #[json(default = Limit(Some(1)))]
        limit: Limit,
        #[json(default = Value::from(1))]
        any: Value,
        #[json(default = vec![1], format = "emitnull")]
        nil: Vec<u16>,
        #[json(default = vec![1])]
        list: Vec<u16>,
    }
    let nulls = || Settings {
        timeout: Timeout::Never,
        limit: Limit(None),
        any: Value::Null,
        nil: vec![],
        list: vec![],
    };
    assert_eq!(
        read::<Settings>(&marshal(&nulls()).unwrap()).unwrap(),
        nulls()
    );
    let mut merged = read::<Settings>("{}").unwrap();
    assert_eq!(merged.timeout, Timeout::Secs(30));
    json_core::unmarshal_into(&marshal(&nulls()).unwrap(), &mut merged).unwrap();
    assert_eq!(merged, nulls());

    // A list is written as `null` only under the option.
    assert_eq!(read::<Settings>(r#"{"list":null}"#).unwrap().list, [1]);
    let nil_is_null = Options::new().format_nil_slice_as_null(true);
    let text = nil_is_null.marshal(&nulls()).unwrap();
    assert_eq!(nil_is_null.unmarshal::<Settings>(&text).unwrap(), nulls());
}
