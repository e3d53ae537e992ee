//! Numbers and strings.

use alloc::format;
use core::ops::Bound::{self, Included, Unbounded};
use core::ops::RangeInclusive;

use super::{Place, Purpose, Renderer};
use crate::json;
use crate::options::switches::STRINGIFY_WITH_LEGACY_SEMANTICS;
use crate::schema::form::{Integer, Number};
use crate::schema::keywords::{
    NOTHING, any_of, bounded, counted, matching, noted, one_of_values, set, with,
};
use crate::schema::limits::Whole;
use crate::schema::patterns;
use crate::value::{self, Value};

/// A longer pattern, as Unicode's `\w` gives, is of less use to a reader than its source.
const LONGEST_PUBLISHED: usize = 2048;

const DECIMAL: &str = r"(0|[1-9][0-9]*)(\.[0-9]+)?";
const EXPONENT: &str = "([eE][+-]?[0-9]+)?";

/// A number with a fraction or an exponent, which a loose reading takes if it is whole.
pub(super) const MAYBE_WHOLE: &str = r"-?[0-9]+(\.[0-9]+|(\.[0-9]+)?[eE][+-]?[0-9]+)";

impl Renderer<'_> {
    /// A number bare, in quotes or either way, as the place has it.
    fn spelled(&self, place: Place<'_>, bare: Value, quoted: impl FnOnce() -> Value) -> Value {
        let is_loose = self.is_loose(place.modes) && !place.is_key;
        match (is_loose, place.scope.is_quoted) {
            (true, _) => any_of([bare, quoted()]),
            (false, true) => quoted(),
            (false, false) => bare,
        }
    }

    pub(super) fn integer(&self, integer: &Integer, place: Place<'_>) -> Value {
        let range = place.limits.narrow(&integer.range);
        if range.is_empty() {
            return NOTHING;
        }
        let (least, most) = (Value::from(*range.start()), Value::from(*range.end()));
        let mut bare = json!({"type": "integer", "minimum": least, "maximum": most});
        if integer.is_non_zero && range.contains(&Whole::ZERO) {
            set(&mut bare, "not", json!({"const": 0}));
        }
        // The type's own range comes first, so that a constraint does not change a client's type.
        let format = format_of(&integer.range).or(format_of(&range));
        if let Some(format) = format.filter(|_| self.is_published()) {
            set(&mut bare, "format", format);
        }
        if self.purpose == Purpose::Llm && place.scope.is_quoted {
            // The bounds become words, which say more to a model than a pattern of them would.
            set(&mut bare, "type", "string");
            return with(bare, "pattern", "^-?(0|[1-9][0-9]*)$");
        }
        self.spelled(place, bare, || self.quoted_integer(integer, place))
    }

    fn quoted_integer(&self, integer: &Integer, place: Place<'_>) -> Value {
        let range = &place.limits.narrow(&integer.range);
        let is_loose = self.is_loose(place.modes);
        // The exact pattern of a wide type is long, and says nothing that a reader of output needs.
        let is_wide = *range == integer.range && *range.end() > Whole::Natural(u16::MAX.into());
        if is_wide && !self.is_detailed() {
            let is_signed = *range.start() < Whole::ZERO;
            return matching(if is_signed { "^-?[0-9]+$" } else { "^[0-9]+$" });
        }
        let is_legacy = self.admits(STRINGIFY_WITH_LEGACY_SEMANTICS);
        let padding = if is_legacy { "0*" } else { "" };
        let mut alternatives = patterns::integers(range, !integer.is_non_zero, padding);
        let is_signed = *integer.range.start() < Whole::ZERO && !place.has_serde_forms();
        let has_zero = !integer.is_non_zero && range.contains(&Whole::ZERO);
        if has_zero && self.is_complete() && (is_signed || is_loose) {
            alternatives.push(format!("-{padding}0"));
        }
        alternatives.extend(is_loose.then(|| MAYBE_WHOLE.into()));
        alternatives.extend(is_legacy.then(|| "null".into()));
        matching(patterns::whole(&alternatives))
    }

    pub(super) fn number(&self, number: &Number, place: Place<'_>) -> Value {
        let (start, end) = &place.limits.range;
        let is_zero = |own: &value::Number| own.as_u64() == Some(0);
        let or_own = |limit: &Bound<value::Number>, own: &Option<value::Number>| match own {
            Some(own) if *limit == Unbounded && (self.is_detailed() || is_zero(own)) => {
                Included(own.clone())
            }
            _ => limit.clone(),
        };
        let range = (or_own(start, &number.least), or_own(end, &number.most));
        let finite = self.spelled(place, bounded(json!({"type": "number"}), &range), || {
            let is_signed = self.is_complete() || !number.least.as_ref().is_some_and(is_zero);
            let has_exponent = !number.refuses_exponent || self.is_loose(place.modes);
            let sign = if is_signed { "-?" } else { "" };
            let exponent = if has_exponent { EXPONENT } else { "" };
            let pattern = match self.admits(STRINGIFY_WITH_LEGACY_SEMANTICS) {
                true => format!("^({sign}0*{DECIMAL}{exponent}|null)$"),
                false => format!("^{sign}{DECIMAL}{exponent}$"),
            };
            noted(matching(pattern), &place.limits.in_words())
        });
        let names: &[&str] = match (start, end) {
            _ if !number.has_non_finite => &[],
            (Unbounded, Unbounded) => &["NaN", "Infinity", "-Infinity"],
            (_, Unbounded) => &["Infinity"],
            (Unbounded, _) => &["-Infinity"],
            _ => &[],
        };
        any_of([finite, one_of_values(names.iter().copied())])
    }

    pub(super) fn string(&self, most_bytes: Option<usize>, place: Place<'_>) -> Value {
        let len = &place.limits.len;
        let len = *len.start()..=most_bytes.unwrap_or(usize::MAX).min(*len.end());
        let schema = counted(json!({"type": "string"}), &len, "Length");
        let is_fit = |pattern: &str| !self.is_published() || pattern.len() <= LONGEST_PUBLISHED;
        match place.limits.pattern {
            None => schema,
            // For a model it will be put in words.
            Some((source, _)) if self.purpose == Purpose::Llm => with(schema, "pattern", source),
            Some((_, Some(pattern))) if is_fit(pattern) => with(schema, "pattern", pattern),
            Some(_) => noted(schema, &place.limits.in_words()),
        }
    }
}

/// OpenAPI's name for the narrowest integer that holds all of `range`.
fn format_of(range: &RangeInclusive<Whole>) -> Option<&'static str> {
    let least = Value::from(*range.start()).as_i64()?;
    let most = Value::from(*range.end()).as_i64()?;
    let is_narrow = i32::try_from(least).and(i32::try_from(most)).is_ok();
    Some(if is_narrow { "int32" } else { "int64" })
}
