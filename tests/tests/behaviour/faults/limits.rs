//! What the manual says is not promised.

use json_core::{ErrorKind, JsonMarshal, JsonUnmarshal, Map, RawValue, marshal, unmarshal_into};

#[test]
fn a_raw_catch_all_keeps_a_name_that_is_merged_twice() {
    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Raw {
        #[json(embed)]
        rest: RawValue,
    }

    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Mapped {
        #[json(embed)]
        rest: Map<RawValue>,
    }

    let mut raw: Raw = json_core::unmarshal(r#"{"a":1}"#).unwrap();
    unmarshal_into(r#"{"a":2}"#, &mut raw).unwrap();
    assert_eq!(raw.rest.as_str(), r#"{"a":1,"a":2}"#);
    assert_eq!(marshal(&raw).unwrap_err().kind(), ErrorKind::DuplicateName);

    let mut mapped: Mapped = json_core::unmarshal(r#"{"a":1}"#).unwrap();
    unmarshal_into(r#"{"a":2}"#, &mut mapped).unwrap();
    assert_eq!(marshal(&mapped).unwrap(), r#"{"a":2}"#);
}
