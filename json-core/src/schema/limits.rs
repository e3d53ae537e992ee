//! A field's `range`, `len` and `pattern`.

use alloc::string::{String, ToString};
use core::fmt::Display;
use core::ops::Bound::{self, Excluded, Included, Unbounded};
use core::ops::{RangeBounds, RangeInclusive};

use super::keywords::{ANYTHING, bounded, counted, in_words, keywords_of, with};
use crate::typed::constraint::{Ranged, len_ends};
use crate::value::{Number, Value};

pub struct Limits {
    pub(super) range: (Bound<Number>, Bound<Number>),
    pub(super) len: RangeInclusive<usize>,
    /// As it was written, and in the dialect of schemas if it can be said there.
    pub(super) pattern: Option<(&'static str, Option<&'static str>)>,
}

impl Default for Limits {
    fn default() -> Self {
        Self::NONE
    }
}

impl Default for &Limits {
    fn default() -> Self {
        static NONE: Limits = Limits::NONE;
        &NONE
    }
}

impl Limits {
    pub const NONE: Self = Self {
        range: (Unbounded, Unbounded),
        len: 0..=usize::MAX,
        pattern: None,
    };

    pub fn range<T: Ranged<B>, B: Display>(self, range: impl RangeBounds<B>) -> Self {
        // An infinite end shows no number, and bounds nothing.
        let number = |bound: Bound<&B>| match bound.map(|end| end.to_string().parse()) {
            Included(Ok(end)) => Included(end),
            Excluded(Ok(end)) => Excluded(end),
            _ => Unbounded,
        };
        let range = (number(range.start_bound()), number(range.end_bound()));
        Self { range, ..self }
    }

    pub fn len(self, range: impl RangeBounds<usize>) -> Self {
        let (least, most) = len_ends(&range);
        let len = least..=most;
        Self { len, ..self }
    }

    pub fn pattern(self, source: &'static str, portable: Option<&'static str>) -> Self {
        let pattern = Some((source, portable));
        Self { pattern, ..self }
    }

    /// The limits in words, for where keywords cannot say them.
    pub(super) fn in_words(&self) -> String {
        let mut schema = counted(bounded(ANYTHING, &self.range), &self.len, "Length");
        if let Some((source, _)) = self.pattern {
            schema = with(schema, "pattern", source);
        }
        in_words(core::mem::take(keywords_of(&mut schema)))
    }

    /// Those of `integers` that are in the range.
    pub(super) fn narrow(&self, integers: &RangeInclusive<Whole>) -> RangeInclusive<Whole> {
        let end = |bound: &Bound<Number>, inward: i128| match bound {
            Included(bound) => Whole::of(bound),
            Excluded(bound) => Some(Whole::of(bound)?.step(inward)),
            Unbounded => None,
        };
        let (least, most) = (*integers.start(), *integers.end());
        end(&self.range.0, 1).map_or(least, |bound| bound.max(least))
            ..=end(&self.range.1, -1).map_or(most, |bound| bound.min(most))
    }

    /// Whether a zero meets the range and the length. That takes a number or a collection.
    pub fn allow_zero(&self) -> bool {
        let rounded = |end: &Bound<Number>| end.as_ref().map(|end| end.as_f64().unwrap_or(0.0));
        (rounded(&self.range.0), rounded(&self.range.1)).contains(&0.0) && self.len.contains(&0)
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

    /// The next integer up (1) or down (-1), where there is one.
    fn step(self, by: i128) -> Self {
        match self {
            Self::Negative(value) => Self::signed(value.saturating_add(by)),
            Self::Natural(0) => Self::signed(by),
            Self::Natural(value) => Self::Natural(value.saturating_add_signed(by)),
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
