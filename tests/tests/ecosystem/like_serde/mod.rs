//! `like_serde`, held to serde_json itself.

mod compare;
mod enums;
mod fields;
mod flatten;
mod forms;
mod functions;
mod generics;
mod shapes;

use compare::{CHANGES, Ported, Verdict, change, compare, pointers};

/// Gives each type serde's derives, and the one line of a port.
macro_rules! ported {
    ($($item:item)*) => {$(
        #[derive(Debug, serde::Serialize, serde::Deserialize, json_core::JsonMarshal, json_core::JsonUnmarshal)]
        #[json(like_serde)]
        $item
    )*};
}
use ported;

/// Both libraries accept each input, and agree on it and on every change to one of its values.
#[track_caller]
fn agree<T: Ported>(inputs: &[&str]) {
    let mut differences = Vec::new();
    for input in inputs {
        match compare::<T>(input) {
            Ok(verdict) => assert_eq!(verdict, Verdict::Accepted, "{input}"),
            Err(difference) => panic!("{difference}"),
        }
        let tree = json_core::unmarshal(input).unwrap();
        for pointer in pointers(&tree) {
            let changed = (0..CHANGES).map(|way| change(&tree, &pointer, way));
            differences.extend(changed.filter_map(|text| compare::<T>(&text).err()));
        }
    }
    let count = differences.len();
    differences.truncate(6);
    assert!(
        count == 0,
        "{count} differences:\n{}",
        differences.join("\n")
    );
}

#[track_caller]
fn both_refuse<T: Ported>(inputs: &[&str]) {
    for input in inputs {
        assert_eq!(compare::<T>(input), Ok(Verdict::Refused), "{input}");
    }
}

/// `value` is written as serde_json writes it, and both agree on reading that.
#[track_caller]
fn round_trip<T: Ported>(value: T) {
    assert_eq!(compare::compare_written(&value), Ok(()));
    agree::<T>(&[&serde_json::to_string(&value).unwrap()]);
}

/// A type that has only serde's impls.
#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
struct Unported(String);
