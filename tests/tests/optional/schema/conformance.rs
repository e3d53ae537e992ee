//! The shapes of the conformance cases, with those cases' inputs as seeds.

use serde_json::Value;

use crate::schema::excuses::Excuse;
use crate::schema::judge::Subject;

#[macro_use]
#[allow(dead_code, reason = "skipped fields are never read")]
mod shapes {
    // The file derives `Debug`, which these tests do without.
    use json_core::JsonSchema as Debug;

    include!("../../../conformance/shapes.rs");
}
use shapes::*;

fn subject<T: json_core::JsonMarshal + json_core::JsonUnmarshalOwned + json_core::JsonSchema>()
-> Subject {
    Subject::of::<T>()
}

#[test]
fn every_shape() {
    let cases = include_str!("../../../conformance/typed.jsonl").lines();
    let cases = Vec::from_iter(cases.map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let names = std::collections::BTreeSet::from_iter(
        cases.iter().map(|case| case["shape"].as_str().unwrap()),
    );
    let mut faults = Vec::new();
    for name in names {
        let own = cases.iter().filter(|case| case["shape"] == name);
        let seeds = Vec::from_iter(own.filter_map(|case| case["inputs"][0].as_str()));
        let excuses: &[_] = match name {
            "User" | "Casing" | "Deep" | "Middle" | "Layers" | "RestTyped" | "RestInside" => {
                &[Excuse::IgnoredCase]
            }
            "Lease" => &[Excuse::Calendars],
            _ => &[],
        };
        faults.extend(with_shape!(name, subject()).judge(&seeds, excuses));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
