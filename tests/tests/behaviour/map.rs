//! `Map`, held to a plain list of pairs.

use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};

use json_core::map::Entry;
use json_core::{ErrorKind, Map, Options, Value, json, marshal, unmarshal, unmarshal_into};

/// Keys of every length from empty to well past what is kept inline, some not ASCII.
fn key(n: usize) -> String {
    match n {
        0 => String::new(),
        _ => format!("{n}{}", ["x", "é"][n % 2].repeat(n % 37)),
    }
}

fn numbered(len: usize) -> Map<usize> {
    (0..len).map(|n| (key(n), n)).collect()
}

#[test]
fn random_operations_match_a_list_of_pairs() {
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % bound
    };
    for distinct in [6, 80, 400] {
        let (mut map, mut model) = (Map::new(), Vec::<(String, usize)>::new());
        for step in 0..4000 {
            let name = key(below(distinct));
            let at = model.iter().position(|(key, _)| *key == name);
            assert_eq!(map.get_index_of(&name), at);
            match below(100) {
                0..65 => {
                    let old = at.map(|at| std::mem::replace(&mut model[at].1, step));
                    model.extend(at.is_none().then(|| (name.clone(), step)));
                    assert_eq!(map.insert(name, step), old);
                }
                65..80 => assert_eq!(map.remove_entry(&name), at.map(|at| model.remove(at))),
                80..92 => assert_eq!(map.swap_remove(&name), at.map(|at| model.swap_remove(at).1)),
                92..95 => assert_eq!(map.pop(), model.pop()),
                95..98 => {
                    let old = at.map(|at| model.remove(at).1);
                    let index = below(model.len() + 1);
                    model.insert(index, (name.clone(), step));
                    assert_eq!(map.shift_insert(index, name, step), old);
                }
                98 => {
                    map.retain(|_, value| *value % 13 != 0);
                    model.retain(|(_, value)| value % 13 != 0);
                }
                _ => {
                    map.sort_keys();
                    model.sort();
                    map = map.clone();
                }
            }
            assert_eq!(map.len(), model.len());
        }
        assert!(model.iter().all(|(key, value)| map[key] == *value));
        assert_eq!(Vec::from_iter(map), model);
    }
}

#[test]
fn entries_insert_change_and_remove() {
    let mut map = Map::from([("a", 1), ("b", 2), ("c", 3), ("d", 4)]);
    assert_eq!(*map.entry("a").and_modify(|n| *n += 10).or_insert(0), 11);
    assert_eq!(
        *map.entry(String::from("e"))
            .and_modify(|n| *n += 10)
            .or_insert(5),
        5
    );
    assert!(matches!(map.entry("z"), Entry::Vacant(entry) if entry.key() == "z"));
    let Entry::Occupied(mut entry) = map.entry("b") else {
        panic!("b is there");
    };
    assert_eq!(entry.insert(20), 2);
    assert_eq!(entry.remove_entry(), ("b".into(), 20));
    assert_eq!(format!("{map:?}"), r#"{"a": 11, "c": 3, "d": 4, "e": 5}"#);
}

#[test]
fn iterators_go_both_ways_and_know_their_length() {
    let mut map = Map::from([("b", 1), ("a", 2), ("b", 3)]);
    map.values_mut().for_each(|n| *n *= 2);
    for (key, n) in &mut map {
        *n += key.len();
    }
    assert_eq!(Vec::from_iter(map.iter().rev()), [("a", &5), ("b", &7)]);
    assert_eq!((map.keys().len(), map.values().next_back()), (2, Some(&5)));
    assert_eq!(Vec::from_iter(map.clone().into_keys()), ["b", "a"]);
    assert_eq!(Vec::from_iter(map.into_values()), [7, 5]);
}

#[test]
fn append_overwrites_in_place_and_empties_the_other() {
    let mut map = Map::from([("a", 1), ("b", 2)]);
    let mut other = Map::from([("c", 3), ("a", 4)]);
    map.append(&mut other);
    assert_eq!(marshal(&map).unwrap(), r#"{"a":4,"b":2,"c":3}"#);
    assert!(other.is_empty());
}

#[test]
fn equality_and_hashing_ignore_order() {
    let hasher = RandomState::new();
    for len in [2, 200] {
        let forward = numbered(len);
        let mut backward: Map<usize> = forward.clone().into_iter().rev().collect();
        assert_eq!(forward, backward);
        assert_eq!(hasher.hash_one(&forward), hasher.hash_one(&backward));
        backward[""] = 9;
        assert_ne!(forward, backward);
        assert_ne!(hasher.hash_one(&forward), hasher.hash_one(&backward));
        assert_ne!(forward, numbered(len + 1));
    }
}

#[test]
fn a_panic_in_retain_leaves_lookups_right() {
    let mut map = numbered(200);
    let keep = |_: &str, n: &mut usize| {
        if *n == 100 {
            panic!("stop")
        } else {
            n.is_multiple_of(2)
        }
    };
    assert!(catch_unwind(AssertUnwindSafe(|| map.retain(keep))).is_err());
    assert_eq!((map.get(&key(1)), map.get(&key(199))), (None, Some(&199)));
    map.insert(key(1), 1);
    assert!(map.iter().all(|(key, n)| map[key] == *n));
}

#[test]
#[should_panic(expected = "no key \"absent\"")]
fn indexing_an_absent_key_panics() {
    let _ = Map::<Value>::new()["absent"];
}

#[test]
fn a_new_map_is_const() {
    static EMPTY: Map = Map::new();
    assert_eq!(marshal(&EMPTY).unwrap(), "{}");
}

#[test]
fn maps_round_trip_in_order_unless_deterministic() {
    let map = numbered(300);
    let back: Map<usize> = unmarshal(&marshal(&map).unwrap()).unwrap();
    assert!(back.iter().eq(&map));

    let map = Map::from([("b", 1), ("a", 2)]);
    let sorted = Options::new().deterministic(true).marshal(&map).unwrap();
    assert_eq!(sorted, r#"{"a":2,"b":1}"#);
}

#[test]
fn maps_merge_and_refuse_duplicates() {
    let mut map: Map = unmarshal(r#"{"a": {"x": 1}, "b": 2}"#).unwrap();
    unmarshal_into(r#"{"c": 3, "a": {"y": 2}}"#, &mut map).unwrap();
    assert_eq!(
        Value::Object(map),
        json!({"a": {"x": 1, "y": 2}, "b": 2, "c": 3})
    );

    let error = unmarshal::<Map<u8>>(r#"{"a": 1, "\u0061": 2}"#).unwrap_err();
    assert_eq!(
        (error.kind(), error.offset()),
        (ErrorKind::DuplicateName, 9)
    );
}
