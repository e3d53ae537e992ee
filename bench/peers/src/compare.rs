//! Checks that two libraries did the same work.

use anyhow::{Result, bail, ensure};
use serde_json::Value;

/// How far serde_json's quick float parser may stray, in units of the last place.
const MISROUNDING_ULPS: u64 = 2;

/// Whether this build has serde_json's `float_roundtrip` feature.
#[inline(never)]
pub fn serde_json_rounds_correctly() -> bool {
    // Any crate in the build can turn the feature on, so ask the parser itself.
    [
        "-65.613616999999977",
        "43.420273000000009",
        "43.418052999999986",
        "2.2250738585072011e-308",
    ]
    .iter()
    .all(|text| serde_json::from_str::<f64>(text).ok() == text.parse().ok())
}

/// Compares two values by their `Debug` text, which is exact for floats, and counts the misrounded ones.
#[inline(never)]
pub fn same_debug_text(ours: &str, theirs: &str, may_misround: bool) -> Result<usize> {
    if ours == theirs {
        return Ok(0);
    }
    const SEPARATORS: [char; 6] = [' ', ',', '[', ']', '(', ')'];
    let mut their_words = theirs.split(SEPARATORS);
    let mut misrounded = 0;
    for our_word in ours.split(SEPARATORS) {
        let their_word = their_words.next().unwrap_or("the end");
        if our_word != their_word {
            ensure!(
                may_misround && are_neighbouring_floats(our_word, their_word),
                "{our_word} differs from {their_word}"
            );
            misrounded += 1;
        }
    }
    ensure!(
        their_words.next().is_none() && misrounded > 0,
        "the values differ in length or nesting"
    );
    Ok(misrounded)
}

fn are_neighbouring_floats(left: &str, right: &str) -> bool {
    // Integers must match exactly, however close they are as floats.
    let bits = |word: &str| {
        word.parse()
            .ok()
            .filter(|_| word.contains(['.', 'e']))
            .map(f64::to_bits)
    };
    matches!((bits(left), bits(right)), (Some(left), Some(right)) if left.abs_diff(right) <= MISROUNDING_ULPS)
}

/// Checks that two texts hold the same JSON value, whatever their whitespace, escapes and member order.
#[inline(never)]
pub fn same_json(left: &[u8], right: &[u8]) -> Result<()> {
    same_value(&exact_value(left)?, &exact_value(right)?)
}

/// A serde_json tree read by sonic-rs, whose floats are always correctly rounded.
pub(crate) fn exact_value(text: &[u8]) -> Result<Value> {
    Ok(sonic_rs::from_slice(text)?)
}

fn same_value(left: &Value, right: &Value) -> Result<()> {
    match (left, right) {
        (Value::Array(left), Value::Array(right)) => {
            ensure!(
                left.len() == right.len(),
                "{} elements against {}",
                left.len(),
                right.len()
            );
            left.iter()
                .zip(right)
                .try_for_each(|(left, right)| same_value(left, right))
        }
        (Value::Object(left), Value::Object(right)) => {
            let mut names = left.keys().chain(right.keys());
            if let Some(name) =
                names.find(|name| left.contains_key(*name) != right.contains_key(*name))
            {
                bail!("only one side has the member {name:?}");
            }
            left.iter()
                .try_for_each(|(name, left)| same_value(left, &right[name]))
        }
        // Libraries differ on whether a whole float is written `1` or `1.0`.
        (Value::Number(left), Value::Number(right)) if left.is_f64() || right.is_f64() => {
            ensure!(
                left.as_f64() == right.as_f64(),
                "{left} differs from {right}"
            );
            Ok(())
        }
        _ => {
            ensure!(left == right, "{left} differs from {right}");
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_bits_of_a_float_are_forgiven() {
        let (exact, near) = ("[0.3, 7]", "[0.30000000000000004, 7]");
        assert_eq!(same_debug_text(exact, near, true).unwrap(), 1);
        let optional = same_debug_text("Some(0.3)", "Some(0.30000000000000004)", true);
        assert_eq!(optional.unwrap(), 1);
        assert!(same_debug_text(exact, near, false).is_err());
        assert!(same_debug_text(exact, "[0.31, 7]", true).is_err());
        assert!(same_debug_text(exact, "[0.3, 7, 8]", true).is_err());
        assert!(same_debug_text("9007199254740992", "9007199254740993", true).is_err());
    }

    #[test]
    fn json_is_compared_by_value() {
        assert!(same_json(br#"{"a": 1.0, "b": "\u0041"}"#, br#"{"b":"A","a":1}"#).is_ok());
        assert!(same_json(br#"{"a":1}"#, br#"{"a":1,"b":null}"#).is_err());
        assert!(same_json(b"[9007199254740992]", b"[9007199254740993]").is_err());
        assert!(same_json(b"[1]", b"[1,1]").is_err());
    }

    #[test]
    fn the_rounding_probe_follows_the_feature() {
        assert_eq!(
            serde_json_rounds_correctly(),
            cfg!(feature = "float-roundtrip")
        );
    }
}
