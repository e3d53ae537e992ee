//! Regular expressions, in what the dialects of ECMAScript and Python have in common.

mod bytes;
mod numbers;

use alloc::format;
use alloc::string::String;

use crate::table::model::fold;

pub(crate) use bytes::Alphabet;
pub(super) use numbers::integers;

/// Only Unicode's first two planes have letters with cases.
const LAST_CASED: char = '\u{1ffff}';

/// Matches a whole string that one of the `alternatives` matches.
pub(super) fn whole(alternatives: &[String]) -> String {
    match alternatives {
        [only] => format!("^{only}$"),
        _ => format!("^({})$", alternatives.join("|")),
    }
}

pub(super) fn literal(text: &str) -> String {
    let escape = |c: char| match r"\^$.|?*+()[]{}".contains(c) {
        true => format!(r"\{c}"),
        false => c.into(),
    };
    text.chars().map(escape).collect()
}

/// Matches `name` in any case.
pub(super) fn in_any_case(name: &str, delimiters_count: bool) -> String {
    let gap = if delimiters_count { "" } else { "[_-]*" };
    let mut pattern = String::from(gap);
    let counts = |c: &char| delimiters_count || !matches!(c, '_' | '-');
    for c in name.chars().filter(counts) {
        pattern += &match c.to_ascii_lowercase() {
            // The Kelvin sign and the long s.
            'k' => "[kK\u{212a}]".into(),
            's' => "[sS\u{17f}]".into(),
            lower @ 'a'..='z' => format!("[{lower}{}]", lower.to_ascii_uppercase()),
            _ if !c.is_ascii() && (fold(c) != c || c.to_uppercase().ne([c])) => {
                let cases = ('\0'..=LAST_CASED).filter(|&other| fold(other) == fold(c));
                format!("[{}]", String::from_iter(cases))
            }
            _ => literal(c.encode_utf8(&mut [0; 4])),
        };
        pattern += gap;
    }
    pattern
}

/// `unit`, `least..=most` times.
fn repeated(unit: &str, least: usize, most: usize) -> String {
    match (least, most) {
        (_, 0) => String::new(),
        (1, 1) => unit.into(),
        (0, 1) => format!("{unit}?"),
        (0, usize::MAX) => format!("{unit}*"),
        (1, usize::MAX) => format!("{unit}+"),
        (_, usize::MAX) => format!("{unit}{{{least},}}"),
        _ if least == most => format!("{unit}{{{least}}}"),
        _ => format!("{unit}{{{least},{most}}}"),
    }
}
