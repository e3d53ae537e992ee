//! No number changes its value on its way through.

use json_core::patch::{Patch, diff, merge, merge_typed, update_text};
use json_core::{
    Document, JsonMarshal, JsonUnmarshalOwned, Map, Number, Options, RawValue, Result, Value,
    from_value, marshal, to_value, unmarshal, unmarshal_into, unmarshal_partial,
};
use tests::Random;

fn literal(random: &mut Random) -> String {
    let digits = |random: &mut Random| {
        let len = random.pick(&[1, 2, 15, 16, 17, 18, 19, 20, 40]);
        String::from_iter((0..len).map(|_| random.pick(&['0', '1', '3', '5', '9', '9'])))
    };
    let whole = format!("{}{}", 1 + random.below(9), &digits(random)[1..]);
    let mantissa = match random.below(4) {
        0 => whole,
        1 => format!("{whole}.0"),
        2 => format!("0.{}1", digits(random)),
        _ => format!("{whole}.{}", digits(random)),
    };
    [
        random.pick(&["", "-"]),
        &mantissa,
        random.pick(&["", "", "e3", "E-7", "e+200"]),
    ]
    .concat()
}

/// The sign, digits and exponent of the number in `{"n":number}`.
fn exact(object: &str) -> (bool, String, i64) {
    let number = object
        .split_once(':')
        .unwrap()
        .1
        .trim_matches([' ', '}', '\n']);
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let digits = digits.trim_start_matches(['-', '0']);
    let point = exponent.parse::<i64>().unwrap() + digits.len() as i64 - fraction.len() as i64;
    (
        number.starts_with('-'),
        digits.trim_end_matches('0').into(),
        point,
    )
}

/// What each call makes of `new`, in a `T` that held `old`.
fn ways<T: JsonMarshal + JsonUnmarshalOwned + Clone>(old: &str, new: &str) -> Result<Vec<String>> {
    let (mut patched, read) = (unmarshal::<T>(old)?, unmarshal::<T>(new)?);
    let mut overlaid = patched.clone();
    merge_typed(new, &mut patched, &Options::new())?;
    unmarshal_into(new, &mut overlaid)?;
    let values = [
        patched,
        overlaid,
        from_value(to_value(&read)?)?,
        unmarshal_partial(new)?.unwrap(),
    ];
    let saved = [old, ""].map(|text| update_text(text, &read, &Options::new()));
    values.iter().map(marshal).chain(saved).collect()
}

#[test]
fn a_number_keeps_its_value_in_every_tree_and_call() -> Result<()> {
    let random = &mut Random(1);
    for _ in 0..500 {
        let number = literal(random);
        let new = format!(r#"{{"n":{number}}}"#);
        // Its neighbour, which a float may not tell from it.
        let last = number.find(['e', 'E']).unwrap_or(number.len());
        let old = format!(r#"{{"n":{}7{}}}"#, &number[..last - 1], &number[last..]);
        let mut results = [
            ways::<Value>,
            ways::<Document>,
            ways::<RawValue>,
            ways::<Map<Number>>,
        ]
        .iter()
        .flat_map(|ways| ways(&old, &new).expect(&new))
        .collect::<Vec<_>>();

        let (from, to): (Value, Value) = (old.parse()?, new.parse()?);
        let moving: Patch = format!(
            r#"[{{"op":"add","path":"/a","value":{number}}},{{"op":"copy","from":"/a","path":"/b"}},
                {{"op":"remove","path":"/a"}},{{"op":"move","from":"/b","path":"/n"}},
                {{"op":"test","path":"/n","value":{number}}}]"#
        )
        .parse()?;
        for patch in [diff(&from, &to), moving] {
            let mut patched = from.clone();
            patch.apply(&mut patched)?;
            results.extend([
                patched.to_string(),
                patch.apply_to_text(&old, &Options::new())?,
            ]);
        }
        let mut merged = from.clone();
        merge(&mut merged, &to);
        results.push(merged.to_string());
        // The bridge may refuse a number that serde has no type for.
        #[cfg(feature = "ecosystem")]
        results.extend(serde_json::to_string(&json_core::AsSerde(&to)));

        for (way, result) in results.iter().enumerate() {
            assert_eq!(exact(result), exact(&new), "way {way}: {old} to {new}");
        }
    }
    Ok(())
}
