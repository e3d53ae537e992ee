//! Eight times the input takes about eight times the work and the memory. Work is counted as the
//! bytes that are ever allocated.

use std::collections::BTreeMap;

use json_core::patch::{Patch, diff, merge_typed, update_text};
use json_core::{
    Document, ErrorKind, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Map, Options, RawValue,
    Value, from_value, json, marshal, to_value, unmarshal, unmarshal_partial,
};
use tests::Random;

use super::models::*;
use super::relaxed;
use crate::heap::measure;

/// `prepare` makes the job for a size. Only the job is measured.
#[track_caller]
fn grows_linearly<Job: FnOnce()>(size: usize, prepare: impl Fn(usize) -> Job) {
    let [small, large] = [size, 8 * size].map(|size| measure(prepare(size)));
    assert!(
        large.total <= 13 * small.total + 4096,
        "work: {} to {}",
        small.total,
        large.total
    );
    assert!(
        large.peak <= 13 * small.peak + 4096,
        "memory: {} to {}",
        small.peak,
        large.peak
    );
}

fn members(count: usize, value: &str) -> String {
    Vec::from_iter((0..count).map(|index| format!(r#""m{index}":{value}"#))).join(",")
}

fn repeated(operations: Value, count: usize) -> Patch {
    let operations: Patch = from_value(&operations).unwrap();
    operations
        .iter()
        .cycle()
        .take(count * operations.len())
        .cloned()
        .collect()
}

#[track_caller]
fn patches_linearly(prepare: impl Fn(usize) -> (String, Value)) {
    let prepare = |size| {
        let (text, operations) = prepare(size);
        (text, repeated(operations, size))
    };
    grows_linearly(200, |size| {
        let (text, patch) = prepare(size);
        move || drop(patch.apply_to_text(&text, &relaxed()).unwrap())
    });
    grows_linearly(200, |size| {
        let (text, patch) = prepare(size);
        let mut value: Value = relaxed().unmarshal(&text).unwrap();
        move || patch.apply(&mut value).unwrap()
    });
}

#[test]
fn each_operation_of_a_patch() {
    let moves = |from: &str, to: &str| json!([{"op": "move", "from": from, "path": to}, {"op": "move", "from": to, "path": from}]);
    let (open, close) = ("[".repeat(1000), "]".repeat(1000));
    patches_linearly(|size| {
        let text = format!(
            r#"{{"deep":{open}{close},"wide":{{{}}},"a":{{}}}}"#,
            members(size, "[]")
        );
        let (there, back) = (moves("/deep", "/wide/deep"), moves("/wide", "/a/wide"));
        (text, json!([there[0], there[1], back[0], back[1]]))
    });
    patches_linearly(|size| {
        let operations = json!([
            {"op": "copy", "from": "/wide", "path": "/copy"},
            {"op": "remove", "path": "/copy/m0"},
            {"op": "test", "path": "/copy/m1", "value": 1},
            {"op": "remove", "path": "/copy"},
        ]);
        let name = "\\n".repeat(size);
        (
            format!(r#"{{"wide":{{"m0{name}":1,{}}}}}"#, members(size, "1")),
            operations,
        )
    });
    patches_linearly(|size| {
        let text = format!(r#"{{"n":1.{}}}"#, "0".repeat(10 * size));
        (text, json!([{"op": "test", "path": "/n", "value": 1}]))
    });
    patches_linearly(|size| {
        let gap = format!("/*{}*/{}", "c".repeat(size), " ".repeat(size));
        (
            format!(r#"{{{gap}"a"{gap}:{gap}1{gap},"b":{{}}}}"#),
            moves("/a", "/b/a"),
        )
    });
    patches_linearly(|size| (format!("[{}0]", "0,".repeat(size)), moves("/0", "/7")));
    patches_linearly(|size| {
        (
            format!("[1,{}2]", " ".repeat(20 * size)),
            json!([{"op": "add", "path": "/-", "value": 3}]),
        )
    });
}

#[test]
fn a_copy_that_is_removed_again_leaves_no_memory_behind() {
    let (text, path) = (
        r#"{"a":"#.repeat(500) + "{}" + &"}".repeat(500),
        "/a".repeat(500) + "/b",
    );
    let peak = |count| {
        let operations = json!([{"op": "copy", "from": "/a".repeat(500), "path": path}, {"op": "remove", "path": path}]);
        let (patch, mut value) = (repeated(operations, count), text.parse().unwrap());
        measure(|| patch.apply(&mut value).unwrap()).peak
    };
    assert!(peak(80) < 2 * peak(10));
}

#[test]
fn a_copy_costs_what_it_holds_and_not_what_it_held() {
    let mut patch = repeated(json!([{"op": "remove", "path": "/0/0"}]), 5000);
    patch.extend(repeated(
        json!([{"op": "copy", "from": "/0", "path": "/-"}]),
        5000,
    ));
    let mut value = json!([vec![1; 5000]]);
    patch.apply(&mut value).unwrap();
    assert_eq!(value, Value::from(vec![json!([]); 5001]));
}

#[test]
fn copies_are_refused_before_they_take_memory() {
    let doubling = |count| repeated(json!([{"op": "copy", "from": "", "path": "/-"}]), count);
    let (bomb, mut value) = (doubling(28), json!([0]));
    let usage = measure(|| {
        assert_eq!(
            bomb.apply(&mut value).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
        assert_eq!(
            bomb.apply_to_text("[0]", &Options::new())
                .unwrap_err()
                .kind(),
            ErrorKind::TooLarge
        );
    });
    assert!(usage.peak < 1 << 20);

    // Each copy doubles the text: 16 MiB is the most by default, or 16 times what was given.
    let fits = |len: usize, count, options: Options| {
        doubling(count)
            .apply_to_text(&format!("[\"{}\"]", "a".repeat(len)), &options)
            .is_ok()
    };
    assert!(fits(1000, 13, Options::new()) && !fits(1100, 14, Options::new()));
    assert!(fits(2 << 20, 4, Options::new()) && !fits(2 << 20, 5, Options::new()));
    assert!(fits(1100, 14, Options::new().max_value_bytes(1 << 30)));
}

#[test]
fn indentation_cannot_multiply_a_text_without_limit() {
    let text = format!(
        "{{\"a\":[{}0],\"b\":{{\n{}\"c\":1}}}}",
        "\n0,".repeat(20_000),
        " ".repeat(100_000)
    );
    let patch = repeated(json!([{"op": "move", "from": "/a", "path": "/b/a"}]), 1);
    let apply = || {
        assert!(
            patch
                .apply_to_text(&text, &relaxed())
                .is_err_and(|error| error.kind() == ErrorKind::TooLarge)
        )
    };
    assert!(measure(apply).peak < 64 << 20);
}

#[derive(Clone, JsonMarshal, JsonUnmarshal)]
struct Catching {
    #[json(embed)]
    rest: RawValue,
}

#[test]
fn merges_and_edits_of_many_members_under_one_long_name() {
    fn check<T: JsonMarshal + JsonUnmarshalOwned + Clone>() {
        let text = |size, value| {
            format!(
                r#"{{"{}":{{{}}}}}"#,
                "n".repeat(10 * size),
                members(size, value)
            )
        };
        for change in ["2", "null"] {
            grows_linearly(200, |size| {
                let (mut value, patch) = (
                    unmarshal::<T>(&text(size, "1")).unwrap(),
                    text(size, change),
                );
                move || merge_typed(&patch, &mut value, &Options::new()).unwrap()
            });
        }
        grows_linearly(200, |size| {
            let (value, old) = (
                unmarshal::<T>(&text(size, "2")).unwrap(),
                text(size / 2, "1").replacen('n', &"n".repeat(5 * size + 1), 1),
            );
            move || drop(update_text(&old, &value, &Options::new()).unwrap())
        });
    }
    check::<RawValue>();
    check::<Value>();
    check::<Document>();
    check::<Catching>();
    check::<Map<BTreeMap<String, u8>>>();
}

#[test]
fn each_call_on_many_values() {
    fn check<T: Subject>() {
        grows_linearly(40, |size| {
            let random = &mut Random(1);
            let [old, new] = [(); 2].map(|()| {
                Map::from_iter((0..size).map(|index| (index.to_string(), T::make(random))))
            });
            move || {
                let (text, tree) = (marshal(&old).unwrap(), to_value(&old).unwrap());
                assert_eq!(
                    unmarshal::<Map<T>>(&text).unwrap(),
                    from_value::<Map<T>>(&tree).unwrap()
                );
                unmarshal_partial::<Map<T>>(&text.as_bytes()[..text.len() - 9]).unwrap();
                diff(&tree, &to_value(&new).unwrap())
                    .apply_to_text(&text, &Options::new())
                    .unwrap();
                update_text(&text, &new, &Options::new()).unwrap();
            }
        });
    }
    check::<Holder<Constrained>>();
    check::<Embedding<Untagged>>();
    check::<Tagging<Adjacent>>();
    check::<Embedding<Dynamic>>();
}
