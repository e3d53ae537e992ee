//! Makes inputs: from a schema, and by changing others.

use std::collections::{BTreeSet, HashMap};
use std::sync::{LazyLock, Mutex};

use serde_json::{Map, Value, json};
use tests::Random;

/// Values on both sides of every boundary that a built-in type has.
pub static SAMPLES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let text = r#"[
        null, true, false, [], {}, [null], [1], [1, 2], [1, 2, 3], [1, 2, 3, 4], [300], ["a"], ["a", "a"], [1, "a"],
        {"zz": 1}, {"zz": null}, {"zz": "a"}, {"1": 1}, {"300": 1}, {"true": 1}, {"-1": 1}, {"a": 1, "b": 2, "c": 3},
        0, 1, 2, 3, 5, 7, 10, 11, 99, 100, 101, 127, 128, 255, 256, 404, 32767, 32768, 65535, 65536, 2147483647, 2147483648,
        4294967295, 4294967296, 9223372036854775807, 9223372036854775808, 18446744073709551615,
        -1, -5, -6, -128, -129, -32768, -32769, -2147483648, -2147483649, -9223372036854775808,
        0.5, 1.5, -0.5, 2.0, 3.4e38, 3.5e38, -3.5e38,
        "", "a", "ab", "abc", "abcde", "A", "é", "😀", "éé", "a b", "a\nb", "x1", "٣", "123", "null", "true", "false", "\"a\"", "\"a",
        "0", "-0", "1", "01", "+1", "2", "5", "10", "11", "99", "100", "127", "128", "255", "256", "-1", "-128", "-129", "65535", "65536",
        "4294967295", "4294967296", "9223372036854775807", "9223372036854775808", "-9223372036854775808",
        "-9223372036854775809", "18446744073709551615", "18446744073709551616", "1.5", "2.0", "1e2", "1.", " 1",
        "340282366920938463463374607431768211455", "340282366920938463463374607431768211456",
        "NaN", "Infinity", "-Infinity", "inf",
        "AQ==", "AQ", "AQI=", "AQI", "AQID", "AQIDBA==", "AQIDBA", "AQIDBAU=", "+/+/", "-_-_", "+_+_", "AQ=", "AQ==AQ==", "AQ\nID",
        "AE======", "AEBA====", "AEBAG===", "AEBAGBA=", "AEBAGBAF", "04======", "0410====", "0410610=", "ae======", "AE",
        "cafe", "CAFE", "caf", "01020304", "0102030405",
        "2024-02-29T12:00:00Z", "2024-02-29t12:00:00.5z", "2024-02-29T12:00:00+05:30", "2024-02-29 12:00:00Z", "2023-02-29T12:00:00Z",
        "2024-02-29T12:00:00+0530", "2024-02-29T12:00:00+05", "2024-02-29T1:00:00Z", "2024-02-29T12:00:00,5Z", "2024-13-01T00:00:00Z",
        "2024-02-29T23:59:60Z", "2024-02-29T24:00:00Z", "2024-02-29T12:00:00+00:00[UTC]", "2024-02-29T12:00:00+01:00[Europe/Oslo]", "2024-02-29T12:00:00", "2024-02-29T12:00",
        "2024-02-29", "29/02/2024", "12:00", "12:00:00.5", "3:04PM", "Thu, 29 Feb 2024 12:00:00 UTC",
        "1h30m", "-1.5s", "1µs", ".5h", "1x", "PT1H30M", "pt1,5s", "-PT1M", "PT1.5H1M", "PT", "P1DT2H", "P1W", "P1Y",
        "192.0.2.1", "192.0.2.256", "192.0.2.01", "2001:db8::1", "::ffff:192.0.2.1", "::", "1:2:3:4:5:6:7::", "1:::2",
        "192.0.2.1:80", "192.0.2.1:080", "192.0.2.1:65536", "[2001:db8::1]:80", "[fe80::1%3]:80",
        "/a/b", "/a~0", "/a~", "https://example.com/a", " mailto:a@example.com", "https://",
        "67e55044-10b1-426f-9247-bb680e5fe0c8", "67E5504410B1426F9247BB680E5FE0C8", "67e55044-10b1-426f-9247",
        "{67e55044-10b1-426f-9247-bb680e5fe0c8}", "urn:uuid:67e55044-10b1-426f-9247-bb680e5fe0c8"
    ]"#;
    serde_json::from_str(text).unwrap()
});

fn one<'a, T>(random: &mut Random, choices: &'a [T]) -> &'a T {
    &choices[random.below(choices.len())]
}

/// A sample that fits a schema with no parts, or any if there is none.
fn sample(random: &mut Random, leaf: &Value) -> Value {
    static FITTING: LazyLock<Mutex<HashMap<String, Vec<usize>>>> = LazyLock::new(Mutex::default);
    let mut fitting = FITTING.lock().unwrap();
    let fitting = fitting.entry(leaf.to_string()).or_insert_with(|| {
        let validator = jsonschema::draft202012::new(leaf).unwrap();
        (0..SAMPLES.len())
            .filter(|index| validator.is_valid(&SAMPLES[*index]))
            .collect()
    });
    match fitting.is_empty() {
        true => one(random, &SAMPLES).clone(),
        false => SAMPLES[*one(random, fitting)].clone(),
    }
}

/// A value that is likely to be valid under `schema`, which is a part of `root`.
pub fn instance(random: &mut Random, root: &Value, schema: &Value, depth: usize) -> Value {
    if depth > 12 {
        return Value::Null;
    }
    if let Some(target) = schema["$ref"].as_str() {
        return instance(random, root, root.pointer(&target[1..]).unwrap(), depth + 1);
    }
    if let Some(only) = schema.get("const") {
        return only.clone();
    }
    if let Some(values) = schema["enum"].as_array() {
        return one(random, values).clone();
    }
    let kind = match &schema["type"] {
        Value::Array(kinds) if depth > 6 || random.below(8) == 0 => &kinds[kinds.len() - 1],
        Value::Array(kinds) => &kinds[0],
        kind => kind,
    };
    let count = |keyword: &str| schema[keyword].as_u64().map(|count| count as usize);
    let some = |random: &mut Random| if depth > 6 { 0 } else { random.below(3) };
    match (
        kind.as_str(),
        schema["anyOf"].as_array().or(schema["oneOf"].as_array()),
    ) {
        (Some("null"), _) => Value::Null,
        (Some("array"), _) => {
            let first = schema["prefixItems"]
                .as_array()
                .map_or(&[][..], |first| first);
            let len = (count("minItems").unwrap_or(0).max(first.len()) + some(random))
                .min(count("maxItems").unwrap_or(usize::MAX));
            let item = |index| {
                first
                    .get(index)
                    .or(schema.get("items"))
                    .unwrap_or(&Value::Bool(true))
            };
            (0..len)
                .map(|index| instance(random, root, item(index), depth + 1))
                .collect()
        }
        (Some("object"), _) => {
            let mut object = Map::new();
            for (name, value) in schema["properties"].as_object().into_iter().flatten() {
                let is_required = schema["required"]
                    .as_array()
                    .is_some_and(|all| all.contains(&json!(name)));
                if is_required || *value != false && some(random) > 0 {
                    object.insert(name.clone(), instance(random, root, value, depth + 1));
                }
            }
            let others = schema
                .get("additionalProperties")
                .filter(|others| **others != false);
            for _ in 0..others.map_or(0, |_| {
                count("minProperties").unwrap_or_else(|| some(random))
            }) {
                let names = schema
                    .get("propertyNames")
                    .cloned()
                    .unwrap_or(json!({"type": "string"}));
                if let Value::String(name) = instance(random, root, &names, depth + 1) {
                    object.insert(
                        name,
                        instance(random, root, &schema["additionalProperties"], depth + 1),
                    );
                }
            }
            object.into()
        }
        (None, Some(branches)) => {
            let branch = one(random, branches);
            instance(random, root, branch, depth + 1)
        }
        _ => sample(random, schema),
    }
}

/// Collects the names and the strings of `value`.
pub fn words(value: &Value, found: &mut BTreeSet<String>) {
    match value {
        Value::String(text) => drop(found.insert(text.clone())),
        Value::Array(elements) => elements.iter().for_each(|element| words(element, found)),
        Value::Object(members) => {
            found.extend(members.keys().cloned());
            members.values().for_each(|member| words(member, found));
        }
        _ => {}
    }
}

/// Some part of `value`, or the whole.
fn part<'v>(random: &mut Random, value: &'v mut Value) -> &'v mut Value {
    let len = value.as_array().map_or(0, Vec::len) + value.as_object().map_or(0, Map::len);
    if len == 0 || random.below(4) == 0 {
        return value;
    }
    let index = random.below(len);
    match value {
        Value::Array(elements) => part(random, &mut elements[index]),
        Value::Object(members) => part(random, members.values_mut().nth(index).unwrap()),
        _ => unreachable!("only these have parts"),
    }
}

/// Makes one small change, with parts of the `others` and with the `words` that the type knows.
pub fn mutate(random: &mut Random, value: &mut Value, others: &[Value], words: &[String]) {
    let word = one(random, words).clone();
    let mut other = one(random, others).clone();
    let new = match random.below(8) {
        0 | 1 => Value::Null,
        2 => json!(word),
        3 => json!({&word: null}),
        4 => part(random, &mut other).take(),
        _ => one(random, &SAMPLES).clone(),
    };
    match (part(random, value), random.below(6)) {
        (Value::Object(members), 0..=2) if !members.is_empty() => {
            let name = members
                .keys()
                .nth(random.below(members.len()))
                .unwrap()
                .clone();
            let old = members.remove(&name).unwrap();
            match random.below(4) {
                0 => members.insert(name.to_uppercase(), old),
                1 => members.insert(word, old),
                _ => None,
            };
        }
        (Value::Object(members), 3) => drop(members.insert(word, new)),
        (Value::Object(members), 4) => {
            members.extend(other.as_object().cloned().unwrap_or_default())
        }
        (Value::Array(elements), 0 | 1) => drop(elements.pop()),
        (Value::Array(elements), 2) => elements.push(elements.first().cloned().unwrap_or(new)),
        (Value::String(text), 0) => *text = text.to_uppercase(),
        (number @ Value::Number(_), 0) => *number = json!(number.to_string()),
        (old, _) => *old = new,
    }
}
