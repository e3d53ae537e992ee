//! Errors name what the input lacks or repeats, as the input would spell it.

use std::collections::BTreeMap;

use json_core::{ErrorKind, JsonUnmarshal, unmarshal_all};

use crate::faults::read;

#[test]
fn a_missing_member_of_a_prefixed_embed_has_its_prefix() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(required)]
    struct Address {
        city: String,
        zip: u32,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum Place {
        Known(Address),
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Prefixed<T> {
        #[json(embed, prefix = "home_", with = "json_core::adapter::Plain")]
        home: T,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Listed {
        #[json(embed, prefix = "home_")]
        home: Address,
    }
    let input = r#"{"home_city":"Oslo"}"#;
    for error in [
        read::<Listed>(input).unwrap_err(),
        read::<Prefixed<Address>>(input).unwrap_err(),
        read::<Prefixed<Place>>(input).unwrap_err(),
    ] {
        assert_eq!(error.missing_members(), ["home_zip"]);
        assert_eq!(error.reason(), r#"missing member "home_zip""#);
    }
    let twice = read::<Prefixed<Prefixed<Address>>>(r#"{"home_home_zip":1}"#).unwrap_err();
    assert_eq!(twice.missing_members(), ["home_home_city"]);
}

#[test]
fn a_repeated_name_is_reported_even_if_it_is_a_bad_key() {
    let errors = unmarshal_all::<BTreeMap<u8, u8>>(r#"{"x":1,"x":2}"#).unwrap_err();
    let found = Vec::from_iter(errors.iter().map(|error| (error.kind(), error.offset())));
    assert_eq!(found[1..], [(ErrorKind::DuplicateName, 7)]);
    assert_eq!(found[0].1, 1);
}
