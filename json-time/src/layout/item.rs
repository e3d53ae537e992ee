//! The pieces that a layout is made of.

use crate::Field;

#[derive(Clone, Copy, Debug)]
pub(super) enum Item {
    /// These bytes of the pattern.
    Literal {
        start: u16,
        end: u16,
    },
    /// An ASCII character that a directive stands for.
    Char(u8),
    Number {
        field: Field,
        pad: Pad,
        width: u8,
    },
    /// A month, a weekday or a half of the day, in English.
    Name {
        field: Field,
        abbreviated: bool,
        case: Case,
    },
    /// Decimal places of the second. With `trim`, trailing zeros go, and the point with the last.
    Fraction {
        point: Option<u8>,
        digits: u8,
        trim: bool,
    },
    Offset(OffsetStyle),
    /// `UTC`, or else a numeric offset.
    Zone(Case),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pad {
    None,
    Zero,
    Space,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Case {
    Unchanged,
    Upper,
    Lower,
}

/// An offset has up to three parts: hours, minutes and seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct OffsetStyle {
    /// Whether UTC is `Z`.
    pub zulu: bool,
    pub colons: bool,
    /// The parts that are always shown.
    pub min_parts: u8,
    /// The parts that are shown if it takes them to be exact.
    pub max_parts: u8,
}

impl OffsetStyle {
    /// What stands in for a zone's abbreviation.
    pub const ZONE: Self = Self {
        zulu: false,
        colons: false,
        min_parts: 2,
        max_parts: 3,
    };
}

impl Item {
    pub const fn number(field: Field, pad: Pad, width: u8) -> Self {
        Self::Number { field, pad, width }
    }

    pub const fn name(field: Field, abbreviated: bool, case: Case) -> Self {
        Self::Name {
            field,
            abbreviated,
            case,
        }
    }

    pub const fn field(self) -> Option<Field> {
        match self {
            Self::Literal { .. } | Self::Char(_) => None,
            Self::Number { field, .. } | Self::Name { field, .. } => Some(field),
            Self::Fraction { .. } => Some(Field::Nanosecond),
            Self::Offset(_) | Self::Zone(_) => Some(Field::Offset),
        }
    }

    pub const fn max_len(self) -> usize {
        match self {
            Self::Literal { start, end } => (end - start) as usize,
            Self::Char(_) => 1,
            Self::Number { field, width, .. } => {
                let signed = 1 + max_digits(field);
                if width as usize > signed {
                    width as usize
                } else {
                    signed
                }
            }
            Self::Name { .. } => "September".len(),
            Self::Fraction { digits, .. } => 1 + digits as usize,
            Self::Offset(_) | Self::Zone(_) => "+00:00:00".len(),
        }
    }
}

/// The most digits that a value of `field` is written with.
pub(super) const fn max_digits(field: Field) -> usize {
    match field {
        Field::UnixSecond => 19,
        Field::Year | Field::IsoYear => 4,
        Field::DayOfYear => 3,
        Field::Quarter | Field::Weekday | Field::IsoWeekday => 1,
        _ => 2,
    }
}

/// The names of a field's values, and the value of the first.
#[inline]
pub(super) fn names(field: Field) -> (&'static [&'static str], i64) {
    const MONTHS: [&str; 12] = [
        "January",
        "February",
        "March",
        "April",
        "May",
        "June",
        "July",
        "August",
        "September",
        "October",
        "November",
        "December",
    ];
    const WEEKDAYS: [&str; 7] = [
        "Sunday",
        "Monday",
        "Tuesday",
        "Wednesday",
        "Thursday",
        "Friday",
        "Saturday",
    ];
    match field {
        Field::Month => (&MONTHS, 1),
        Field::Weekday => (&WEEKDAYS, 0),
        _ => (&["AM", "PM"], 0),
    }
}

impl Case {
    pub fn apply(self, ascii: u8) -> u8 {
        match self {
            Self::Unchanged => ascii,
            Self::Upper => ascii.to_ascii_uppercase(),
            Self::Lower => ascii.to_ascii_lowercase(),
        }
    }
}
