//! The attributes `reject_null` and `loose`.

use std::collections::BTreeMap;

use json_core::ErrorKind::WrongKind;
use json_core::{JsonMarshal, JsonUnmarshal, RawValue, Value, unmarshal_into};

use super::{error, fails, read, rewrite};

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Inner {
    n: u32,
}

macro_rules! record {
    ($name:ident, $on_all:meta, $on_each:meta) => {
        #[derive(Debug, JsonMarshal, JsonUnmarshal)]
        #[$on_all]
        #[json(omitempty)]
        struct $name {
            #[$on_each]
            count: u32,
            #[$on_each]
            list: Vec<u64>,
            #[$on_each]
            map: BTreeMap<String, (u8, f64)>,
            #[$on_each]
            inner: Inner,
            #[$on_each]
            maybe: Option<Vec<u16>>,
            #[$on_each]
            any: (Value, RawValue, ()),
        }
    };
}

#[test]
fn reject_null_reaches_through_containers_and_stops_at_derived_types() {
    fn check<T: json_core::JsonUnmarshalOwned + std::fmt::Debug>() {
        fails::<T>(r#"{"count":null}"#, WrongKind, "/count");
        fails::<T>(r#"{"list":null}"#, WrongKind, "/list");
        fails::<T>(r#"{"list":[1,null]}"#, WrongKind, "/list/1");
        fails::<T>(r#"{"map":{"k":[1,null]}}"#, WrongKind, "/map/k/1");
        fails::<T>(r#"{"inner":null}"#, WrongKind, "/inner");
        fails::<T>(r#"{"maybe":[null]}"#, WrongKind, "/maybe/0");
        let mut value = read::<T>(r#"{"inner":{"n":null},"maybe":null,"any":[null,null,null]}"#);
        let error = unmarshal_into(r#"{"list":[null]}"#, &mut value).unwrap_err();
        assert_eq!(error.kind(), WrongKind);
    }
    record!(OnAll, json(reject_null), json());
    record!(OnEach, json(), json(reject_null));
    check::<OnAll>();
    check::<OnEach>();
}

#[test]
fn reject_null_beats_a_default_and_covers_payloads() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Server {
        #[json(reject_null, default = 443)]
        port: u16,
        #[json(default = 3)]
        tries: u8,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(reject_null)]
    enum Order {
        Pay(u64),
        Wait { days: u32 },
    }
    assert_eq!(
        read::<Server>(r#"{"tries":null}"#),
        Server {
            port: 443,
            tries: 3
        }
    );
    fails::<Server>(r#"{"port":null}"#, WrongKind, "/port");
    fails::<Order>(r#"{"Pay":null}"#, WrongKind, "/Pay");
    fails::<Order>(r#"{"Wait":null}"#, WrongKind, "/Wait");
    fails::<Order>(r#"{"Wait":{"days":null}}"#, WrongKind, "/Wait/days");
}

#[test]
fn loose_reaches_through_containers_and_stops_at_derived_types() {
    fn check<T: JsonMarshal + json_core::JsonUnmarshalOwned + std::fmt::Debug>() {
        assert_eq!(
            rewrite::<T>(
                r#"{"count":"1","list":[2.0,3e1],"map":{"k":["4","0.5"]},"any":["5",6.0,null]}"#
            ),
            r#"{"count":1,"list":[2,30],"map":{"k":[4,0.5]},"inner":{"n":0},"any":["5",6.0,null]}"#
        );
        assert_eq!(error::<T>(r#"{"count":1.5}"#).pointer().as_str(), "/count");
        fails::<T>(r#"{"inner":{"n":"1"}}"#, WrongKind, "/inner/n");
    }
    record!(OnAll, json(loose), json());
    record!(OnEach, json(), json(loose));
    check::<OnAll>();
    check::<OnEach>();
}

#[test]
fn a_field_adds_to_its_containers_rules_and_an_embed_has_its_own() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(reject_null)]
    struct Both {
        #[json(loose)]
        list: Vec<u16>,
        after: u32,
        #[json(embed)]
        inner: Inner,
    }
    assert_eq!(read::<Both>(r#"{"list":["1"],"n":null}"#).list, [1]);
    fails::<Both>(r#"{"list":[null]}"#, WrongKind, "/list/0");
    fails::<Both>(r#"{"list":[],"after":"1"}"#, WrongKind, "/after");
    fails::<Both>(r#"{"n":null,"after":null}"#, WrongKind, "/after");
}
