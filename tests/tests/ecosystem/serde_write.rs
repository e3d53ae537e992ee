//! Writing through serde's impls.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use json_core::ErrorKind::*;
use json_core::{Options, Serde, marshal};
use serde::{Serialize, Serializer};

use crate::serde_read::{EVERYTHING, Everything, read};
use crate::{at, fault};

#[test]
fn the_data_model_is_serde_jsons() {
    let value = read::<Everything>(EVERYTHING).unwrap();
    assert_eq!(marshal(&Serde(&value)).unwrap(), EVERYTHING);
    assert_eq!(serde_json::to_string(&value).unwrap(), EVERYTHING);
    let pretty = Options::new().indent("  ").marshal(&Serde(&value)).unwrap();
    assert_eq!(pretty, serde_json::to_string_pretty(&value).unwrap());
}

#[test]
fn options_apply() {
    let options = Options::new().escape_for_html(true).stringify_numbers(true);
    let text = options.marshal(&Serde(BTreeMap::from([("<", 1)]))).unwrap();
    assert_eq!(text, r#"{"\u003c":"1"}"#);
    assert_eq!(
        fault(Options::new().max_depth(1).marshal(&Serde([[1]]))),
        at(TooDeep, "/0")
    );
}

#[test]
fn field_names_are_escaped() {
    #[derive(Serialize, Default)]
    struct Odd {
        #[serde(rename = "a\"\\\n")]
        a: u8,
        #[serde(rename = "<é")]
        b: [u8; 0],
        a_name_that_is_longer_than_any_other_in_this_file: Vec<u8>,
    }
    let text = marshal(&Serde(Odd::default())).unwrap();
    assert_eq!(text, serde_json::to_string(&Odd::default()).unwrap());
    let escaped = Options::new()
        .escape_for_html(true)
        .marshal(&Serde(Odd::default()));
    assert_eq!(escaped.unwrap(), text.replace('<', "\\u003c"));
}

#[test]
fn deterministic_sorts_maps_as_for_any_other_type() {
    let inner =
        || HashMap::<_, _>::from_iter(["a b", "a", "\n", "é", "", "Z"].map(|name| (name, [1, 2])));
    let value = HashMap::<_, _>::from_iter((0..500).map(|key| (key, inner())));
    for options in [Options::new(), Options::new().indent("  ")] {
        let options = options.deterministic(true);
        let mut streamed = Vec::new();
        options
            .marshal_write(&mut streamed, &Serde(&value))
            .unwrap();
        assert_eq!(
            String::from_utf8(streamed).unwrap(),
            options.marshal(&value).unwrap()
        );
    }
}

#[test]
fn duplicates_are_refused() {
    #[derive(Serialize, Default)]
    struct Renamed {
        a: Inner,
        #[serde(rename = "a")]
        b: u8,
    }
    #[derive(Serialize, Default)]
    struct Inner {
        a: u8,
    }
    #[derive(Serialize, Default)]
    struct Flattened {
        a: u8,
        #[serde(flatten)]
        inner: Inner,
    }
    assert_eq!(
        fault(marshal(&Serde([Renamed::default()]))),
        at(DuplicateName, "/0/a")
    );
    assert_eq!(
        fault(marshal(&Serde(Flattened::default()))),
        at(DuplicateName, "/a")
    );
    let lax = Options::new().allow_duplicate_names(true);
    let text = lax
        .marshal(&Serde((Renamed::default(), Flattened::default())))
        .unwrap();
    assert_eq!(text, r#"[{"a":{"a":0},"a":0},{"a":0,"a":0}]"#);
}

#[test]
fn what_json_cannot_hold_is_an_error_with_a_pointer() {
    assert_eq!(
        fault(marshal(&Serde(BTreeMap::from([("x", [0.0, f64::NAN])])))),
        at(OutOfRange, "/x/1")
    );
    assert_eq!(
        fault(marshal(&Serde([BTreeMap::from([((1, 2), 3)])]))),
        at(WrongKind, "/0")
    );
    let cells = [RefCell::new(1), RefCell::new(2)];
    let _borrowed = cells[1].borrow_mut();
    assert_eq!(fault(marshal(&Serde(&cells))), at(Custom, "/1"));
}

#[test]
fn a_cycle_is_an_error() {
    struct Ring(RefCell<Option<Rc<Ring>>>);
    impl Serialize for Ring {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.0.borrow().as_deref().serialize(serializer)
        }
    }
    let ring = Rc::new(Ring(RefCell::new(None)));
    ring.0.replace(Some(ring.clone()));
    assert_eq!(fault(marshal(&Serde(&*ring))), at(TooDeep, ""));
    ring.0.take();
}
