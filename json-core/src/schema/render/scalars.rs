//! Numbers and strings.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Bound::{self, Excluded, Included, Unbounded};
use core::ops::RangeInclusive;

use super::{Place, Renderer};
use crate::json;
use crate::options::switches::STRINGIFY_WITH_LEGACY_SEMANTICS;
use crate::schema::form::{Integer, Number};
use crate::schema::keywords::{NOTHING, any_of, matching, noted, one_of_values, set, with};
use crate::schema::limits::Whole;
use crate::schema::patterns;
use crate::value::{self, Value};

/// A number with a fraction or an exponent, which a loose reading takes if it is whole.
pub(super) const MAYBE_WHOLE: &str = r"-?[0-9]+(\.[0-9]+|(\.[0-9]+)?[eE][+-]?[0-9]+)";

impl Renderer<'_> {
    /// A number bare, in quotes or either way, as the place has it.
    pub(super) fn spelled(
        &self,
        place: Place<'_>,
        bare: Value,
        quoted: impl FnOnce() -> Value,
    ) -> Value {
        match (
            self.setting(place.modes).is_loose() && !place.is_key,
            place.is_quoted,
        ) {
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
        let mut bare = with(
            with(json!({"type": "integer"}), "minimum", least),
            "maximum",
            most,
        );
        if integer.is_non_zero && range.contains(&Whole::ZERO) {
            set(&mut bare, "not", json!({"const": 0}));
        }
        self.spelled(place, bare, || self.quoted_integer(integer, &range, place))
    }

    fn quoted_integer(
        &self,
        integer: &Integer,
        range: &RangeInclusive<Whole>,
        place: Place<'_>,
    ) -> Value {
        // The exact pattern of a wide type is long, and says nothing that a reader of output needs.
        if !self.reads()
            && *range == integer.range
            && *range.end() > Whole::Natural(u16::MAX.into())
        {
            let is_signed = *range.start() < Whole::ZERO;
            return matching(if is_signed { "^-?[0-9]+$" } else { "^[0-9]+$" });
        }
        let setting = self.setting(place.modes);
        let is_legacy = setting.admits(STRINGIFY_WITH_LEGACY_SEMANTICS);
        let padding = if is_legacy { "0*" } else { "" };
        let mut alternatives = patterns::integers(range, !integer.is_non_zero, padding);
        let is_signed = *integer.range.start() < Whole::ZERO && !setting.has_serde_forms();
        if setting.is_complete
            && (is_signed || setting.is_loose())
            && !integer.is_non_zero
            && range.contains(&Whole::ZERO)
        {
            alternatives.push(format!("-{padding}0"));
        }
        alternatives.extend(setting.is_loose().then(|| MAYBE_WHOLE.into()));
        alternatives.extend(is_legacy.then(|| "null".into()));
        matching(patterns::whole(&alternatives))
    }

    pub(super) fn number(&self, number: &Number, place: Place<'_>) -> Value {
        let (setting, (start, end)) = (self.setting(place.modes), &place.limits.range);
        let mut bare = json!({"type": "number"});
        let mut bound = |limit: &Bound<value::Number>,
                         own: &Option<value::Number>,
                         [inclusive, exclusive]: [&str; 2]| {
            match (
                limit,
                own.as_ref()
                    .filter(|own| self.reads() || own.as_u64() == Some(0)),
            ) {
                (Included(bound), _) | (Unbounded, Some(bound)) => {
                    set(&mut bare, inclusive, bound.clone())
                }
                (Excluded(bound), _) => set(&mut bare, exclusive, bound.clone()),
                (Unbounded, None) => {}
            }
        };
        bound(start, &number.least, ["minimum", "exclusiveMinimum"]);
        bound(end, &number.most, ["maximum", "exclusiveMaximum"]);
        let finite = self.spelled(place, bare, || {
            let is_legacy = setting.admits(STRINGIFY_WITH_LEGACY_SEMANTICS);
            let is_signed = setting.is_complete
                || number
                    .least
                    .as_ref()
                    .is_none_or(|least| least.as_u64().is_none());
            let has_exponent = !number.refuses_exponent || setting.is_loose();
            let mut alternatives =
                alloc::vec![patterns::decimal(is_signed, has_exponent, is_legacy)];
            alternatives.extend(is_legacy.then(|| String::from("null")));
            noted(
                matching(patterns::whole(&alternatives)),
                &place.limits.in_words(),
            )
        });
        let (is_floored, is_capped) = (*start != Unbounded, *end != Unbounded);
        let names = [
            ("NaN", is_floored || is_capped),
            ("Infinity", is_capped),
            ("-Infinity", is_floored),
        ];
        let names = names
            .into_iter()
            .filter(|(_, is_ruled_out)| number.has_non_finite && !is_ruled_out);
        any_of([
            finite,
            one_of_values(Vec::from_iter(names.map(|(name, _)| name.into()))),
        ])
    }

    pub(super) fn string(&self, most_bytes: Option<usize>, place: Place<'_>) -> Value {
        let len = &place.limits.len;
        let len = *len.start()..=most_bytes.unwrap_or(usize::MAX).min(*len.end());
        let schema = counted(json!({"type": "string"}), &len, ["minLength", "maxLength"]);
        match place.limits.pattern.map(patterns::translated) {
            None => schema,
            Some(Some(pattern)) => with(schema, "pattern", pattern),
            Some(None) => noted(schema, &place.limits.in_words()),
        }
    }
}

/// Adds the two `keywords` for the ends of `len`, where they rule anything out.
pub(super) fn counted(
    mut schema: Value,
    len: &RangeInclusive<usize>,
    keywords: [&str; 2],
) -> Value {
    if *len.start() > 0 {
        set(&mut schema, keywords[0], *len.start());
    }
    if *len.end() < usize::MAX {
        set(&mut schema, keywords[1], *len.end());
    }
    schema
}
