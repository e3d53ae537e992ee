//! A field's `range`, `len` and `pattern`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt::Display;
use core::ops::Bound::{self, Excluded, Included, Unbounded};
use core::ops::RangeInclusive;

use crate::value::{Number, Value};

#[derive(Clone)]
pub(super) struct Limits {
    pub(super) range: (Bound<Number>, Bound<Number>),
    pub(super) len: RangeInclusive<usize>,
    pub(super) pattern: Option<&'static str>,
}

impl Limits {
    pub(super) const NONE: Self = Self {
        range: (Unbounded, Unbounded),
        len: 0..=usize::MAX,
        pattern: None,
    };

    /// The limits in words, for where keywords cannot say them.
    pub(super) fn in_words(&self) -> String {
        let side = |bound: &Bound<Number>, included: &str, excluded: &str| match bound {
            Included(bound) => Some(format!("{included} {bound}")),
            Excluded(bound) => Some(format!("{excluded} {bound}")),
            Unbounded => None,
        };
        let (least, most) = (*self.len.start(), *self.len.end());
        let range = [
            side(&self.range.0, "at least", "more than"),
            side(&self.range.1, "at most", "less than"),
        ];
        let len = [
            (least > 0).then(|| format!("at least {least}")),
            (most < usize::MAX).then(|| format!("at most {most}")),
        ];
        let mut sentences = Vec::new();
        for (subject, sides) in [("The number", range), ("The length", len)] {
            let sides = Vec::from_iter(sides.into_iter().flatten());
            if !sides.is_empty() {
                sentences.push(format!("{subject} must be {}.", sides.join(" and ")));
            }
        }
        sentences.extend(
            (self.pattern)
                .map(|pattern| format!("It must match the regular expression `{pattern}`.")),
        );
        sentences.join(" ")
    }

    /// Those of `integers` that are in the range.
    pub(super) fn narrow(&self, integers: &RangeInclusive<Whole>) -> RangeInclusive<Whole> {
        let end = |bound: &Bound<Number>, step: fn(Whole) -> Whole| match bound {
            Included(bound) => Whole::of(bound),
            Excluded(bound) => Whole::of(bound).map(step),
            Unbounded => None,
        };
        let (least, most) = (*integers.start(), *integers.end());
        end(&self.range.0, Whole::next).map_or(least, |bound| bound.max(least))
            ..=end(&self.range.1, Whole::previous).map_or(most, |bound| bound.min(most))
    }

    /// Whether a zero meets the range and the length. That takes a number or a collection.
    pub(super) fn allow_zero(&self) -> bool {
        let is_on = |side: Ordering, bound: &Bound<Number>| {
            let order = |bound: &Number| 0.0.partial_cmp(&bound.as_f64()?);
            match bound {
                Included(bound) => order(bound) != Some(side.reverse()),
                Excluded(bound) => order(bound) == Some(side),
                Unbounded => true,
            }
        };
        is_on(Ordering::Greater, &self.range.0)
            && is_on(Ordering::Less, &self.range.1)
            && self.len.contains(&0)
    }
}

/// The number that a bound shows. An infinite one bounds nothing.
pub(super) fn bound_of(bound: Bound<&impl Display>) -> Bound<Number> {
    let number = |bound: &dyn Display| {
        let text = bound.to_string();
        match text.parse::<i128>().is_ok() || text.parse::<u128>().is_ok() {
            true => text.parse().ok(),
            false => text.parse().ok().and_then(Number::from_f64),
        }
    };
    match bound {
        Included(bound) => number(bound).map_or(Unbounded, Included),
        Excluded(bound) => number(bound).map_or(Unbounded, Excluded),
        Unbounded => Unbounded,
    }
}

/// A value of any integer type.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Whole {
    Negative(i128),
    Natural(u128),
}

impl Whole {
    pub(super) const ZERO: Self = Self::Natural(0);

    pub(super) fn signed(value: i128) -> Self {
        u128::try_from(value).map_or(Self::Negative(value), Self::Natural)
    }

    fn of(number: &Number) -> Option<Self> {
        (number.as_u128().map(Self::Natural)).or(number.as_i128().map(Self::signed))
    }

    fn next(self) -> Self {
        match self {
            Self::Negative(value) => Self::signed(value + 1),
            Self::Natural(value) => Self::Natural(value.saturating_add(1)),
        }
    }

    fn previous(self) -> Self {
        match self {
            Self::Negative(value) => Self::Negative(value.saturating_sub(1)),
            Self::Natural(value) => value
                .checked_sub(1)
                .map_or(Self::Negative(-1), Self::Natural),
        }
    }
}

impl From<Whole> for Value {
    fn from(whole: Whole) -> Self {
        match whole {
            Whole::Negative(value) => value.into(),
            Whole::Natural(value) => value.into(),
        }
    }
}
