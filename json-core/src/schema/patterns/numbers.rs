//! Integers inside strings.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::repeated;
use crate::schema::limits::Whole::{self, Natural, Negative};

const DIGIT: &str = "[0-9]";

/// Alternatives that match just the integers of `range`. `padding` may come before the digits.
pub(crate) fn integers(
    range: &RangeInclusive<Whole>,
    has_zero: bool,
    padding: &str,
) -> Vec<String> {
    let mut alternatives = Vec::new();
    if has_zero && range.contains(&Whole::ZERO) {
        alternatives.push(format!("{padding}0"));
    }
    let mut add = |sign: &str, least: u128, most: u128| {
        let signed = |digits| format!("{sign}{padding}{digits}");
        alternatives.extend(magnitudes(least, most).into_iter().map(signed));
    };
    match (*range.start(), *range.end()) {
        (Natural(least), Natural(most)) => add("", least.max(1), most),
        (Negative(least), Negative(most)) => add("-", most.unsigned_abs(), least.unsigned_abs()),
        // What both signs share is said once.
        (Negative(least), Natural(above)) => {
            let below = least.unsigned_abs();
            let shared = above.min(below);
            add("-?", 1, shared);
            add("", shared + 1, above);
            add("-", shared + 1, below);
        }
        (Natural(_), Negative(_)) => {}
    }
    alternatives
}

/// `least` is not 0.
fn magnitudes(least: u128, most: u128) -> Vec<String> {
    let mut alternatives = Vec::new();
    let (low, high) = (least.to_string(), most.to_string());
    if least <= most && low.len() == high.len() {
        between(&low, &high, "", &mut alternatives);
    } else if least <= most {
        let (mut shortest, longest) = (low.len(), high.len() - 1);
        if low.trim_end_matches('0') != "1" {
            between(&low, &"9".repeat(shortest), "", &mut alternatives);
            shortest += 1;
        }
        let rest = (shortest <= longest).then(|| repeated(DIGIT, shortest - 1, longest - 1));
        alternatives.extend(rest.map(|rest| format!("[1-9]{rest}")));
        let power_of_ten = format!("1{}", "0".repeat(longest));
        between(&power_of_ten, &high, "", &mut alternatives);
    }
    alternatives
}

/// The strings of digits from `least` to `most`, which are of one length, after `prefix`.
fn between(least: &str, most: &str, prefix: &str, alternatives: &mut Vec<String>) {
    let (Some(mut low), Some(mut high)) = (least.bytes().next(), most.bytes().next()) else {
        return alternatives.push(prefix.into());
    };
    let (after_low, after_high, rest) = (&least[1..], &most[1..], least.len() - 1);
    let extended = |digit: u8| format!("{prefix}{}", char::from(digit));
    if low == high {
        return between(after_low, after_high, &extended(low), alternatives);
    }
    let (zeros, nines, last) = ("0".repeat(rest), "9".repeat(rest), high);
    if after_low != zeros {
        between(after_low, &nines, &extended(low), alternatives);
        low += 1;
    }
    high -= u8::from(after_high != nines);
    if low <= high {
        let first = match low == high {
            true => extended(low),
            false => format!("{prefix}[{}-{}]", char::from(low), char::from(high)),
        };
        alternatives.push(first + &repeated(DIGIT, rest, rest));
    }
    if after_high != nines {
        between(&zeros, after_high, &extended(last), alternatives);
    }
}
