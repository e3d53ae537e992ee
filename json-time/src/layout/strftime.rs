//! Compiles strftime patterns. The directives mean what they do in jiff, in the POSIX locale.

use super::item::{Case, Item, OffsetStyle, Pad};
use super::{Layout, LayoutError};
use crate::Field;

const MAX_WIDTH: u8 = 20;

/// `%`, then a flag, a point, a width and colons, each optional, then a letter.
struct Directive {
    flag: Option<u8>,
    point: bool,
    width: Option<u8>,
    colons: usize,
    letter: u8,
}

pub(super) const fn compile(layout: &mut Layout<'_>) -> Result<(), LayoutError> {
    let pattern = layout.pattern.as_bytes();
    let (mut literal_start, mut at) = (0, 0);
    while at < pattern.len() {
        if pattern[at] != b'%' {
            at += 1;
            continue;
        }
        layout.push_literal(literal_start, at);
        let Some((directive, rest)) = Directive::split(pattern.split_at(at + 1).1) else {
            return Err(LayoutError::UnknownDirective(at));
        };
        if let Some(item) = directive.item() {
            if matches!(
                item,
                Item::Fraction {
                    digits: 0 | 10..,
                    ..
                }
            ) || matches!(directive.width, Some(width) if width > MAX_WIDTH)
            {
                return Err(LayoutError::BadWidth);
            }
            layout.push(item);
        } else if let Some(expansion) = directive.expansion() {
            push_expansion(layout, expansion.as_bytes());
        } else {
            return Err(LayoutError::UnknownDirective(at));
        }
        at = pattern.len() - rest.len();
        literal_start = at;
    }
    layout.push_literal(literal_start, at);
    Ok(())
}

const fn push_expansion(layout: &mut Layout<'_>, mut expansion: &[u8]) {
    while let [first, rest @ ..] = expansion {
        expansion = rest;
        if *first != b'%' {
            layout.push(Item::Char(*first));
        } else if let Some((directive, rest)) = Directive::split(rest) {
            layout.push(
                directive
                    .item()
                    .expect("expansions hold only simple directives"),
            );
            expansion = rest;
        }
    }
}

impl Directive {
    /// Splits a directive from the text after its `%`.
    const fn split(mut text: &[u8]) -> Option<(Self, &[u8])> {
        let mut directive = Self {
            flag: None,
            point: false,
            width: None,
            colons: 0,
            letter: 0,
        };
        if let [flag @ (b'_' | b'-' | b'0' | b'^' | b'#'), rest @ ..] = text {
            (directive.flag, text) = (Some(*flag), rest);
        }
        if let [b'.', rest @ ..] = text {
            (directive.point, text) = (true, rest);
        }
        while let [digit @ b'0'..=b'9', rest @ ..] = text {
            let tens = directive.width_or(0).saturating_mul(10);
            (directive.width, text) = (Some(tens.saturating_add(*digit - b'0')), rest);
        }
        while let [b':', rest @ ..] = text {
            (directive.colons, text) = (directive.colons + 1, rest);
        }
        match (text, directive.point, directive.colons) {
            ([letter, rest @ ..], false, 0)
            | ([letter @ b'f', rest @ ..], true, 0)
            | ([letter @ b'z', rest @ ..], false, 1..=3) => {
                directive.letter = *letter;
                Some((directive, rest))
            }
            _ => None,
        }
    }

    /// The pattern that a composite directive is short for.
    const fn expansion(&self) -> Option<&'static str> {
        Some(match self.letter {
            b'c' if matches!(self.flag, Some(b'^')) => "%^a %^b %e %H:%M:%S %Y",
            b'c' => "%a %b %e %H:%M:%S %Y",
            b'D' | b'x' => "%m/%d/%y",
            b'F' => "%Y-%m-%d",
            b'R' => "%H:%M",
            b'r' => "%I:%M:%S %p",
            b'T' | b'X' => "%H:%M:%S",
            b'+' => "%Y-%m-%dT%H:%M:%S%.f%:z",
            _ => return None,
        })
    }

    const fn item(&self) -> Option<Item> {
        Some(match self.letter {
            b'%' => Item::Char(b'%'),
            b'n' => Item::Char(b'\n'),
            b't' => Item::Char(b'\t'),
            b'A' => Item::name(Field::Weekday, false, self.case(Case::Unchanged)),
            b'a' => Item::name(Field::Weekday, true, self.case(Case::Unchanged)),
            b'B' => Item::name(Field::Month, false, self.case(Case::Unchanged)),
            b'b' | b'h' => Item::name(Field::Month, true, self.case(Case::Unchanged)),
            b'P' => Item::name(Field::Meridiem, false, self.case(Case::Lower)),
            b'p' => Item::name(Field::Meridiem, false, self.case(Case::Upper)),
            b'C' => self.number(Field::Century, Pad::Space, 0),
            b'd' => self.number(Field::Day, Pad::Zero, 2),
            b'e' => self.number(Field::Day, Pad::Space, 2),
            b'G' => self.number(Field::IsoYear, Pad::Zero, 4),
            b'g' => self.number(Field::IsoYearOfCentury, Pad::Zero, 2),
            b'H' => self.number(Field::Hour, Pad::Zero, 2),
            b'I' => self.number(Field::Hour12, Pad::Zero, 2),
            b'j' => self.number(Field::DayOfYear, Pad::Zero, 3),
            b'k' => self.number(Field::Hour, Pad::Space, 2),
            b'l' => self.number(Field::Hour12, Pad::Space, 2),
            b'M' => self.number(Field::Minute, Pad::Zero, 2),
            b'm' => self.number(Field::Month, Pad::Zero, 2),
            b'q' => self.number(Field::Quarter, Pad::Zero, 0),
            b'S' => self.number(Field::Second, Pad::Zero, 2),
            b's' => self.number(Field::UnixSecond, Pad::Space, 0),
            b'U' => self.number(Field::SundayWeek, Pad::Zero, 2),
            b'u' => self.number(Field::IsoWeekday, Pad::Space, 0),
            b'V' => self.number(Field::IsoWeek, Pad::Zero, 2),
            b'W' => self.number(Field::MondayWeek, Pad::Zero, 2),
            b'w' => self.number(Field::Weekday, Pad::Space, 0),
            b'Y' => self.number(Field::Year, Pad::Zero, 4),
            b'y' => self.number(Field::YearOfCentury, Pad::Zero, 2),
            b'f' | b'N' => Item::Fraction {
                point: if self.point { Some(b'.') } else { None },
                digits: self.width_or(9),
                trim: self.letter == b'f' && self.width.is_none(),
            },
            b'Z' => Item::Zone(self.case(Case::Upper)),
            b'z' => Item::Offset(OffsetStyle {
                zulu: false,
                colons: self.colons > 0,
                min_parts: [2, 2, 3, 1][self.colons],
                max_parts: 3,
            }),
            _ => return None,
        })
    }

    const fn width_or(&self, default: u8) -> u8 {
        match self.width {
            Some(width) => width,
            None => default,
        }
    }

    const fn number(&self, field: Field, default_pad: Pad, default_width: u8) -> Item {
        let pad = match self.flag {
            Some(b'-') => Pad::None,
            Some(b'0') => Pad::Zero,
            Some(b'_') => Pad::Space,
            _ => default_pad,
        };
        Item::number(field, pad, self.width_or(default_width))
    }

    const fn case(&self, default: Case) -> Case {
        match (self.flag, default) {
            (Some(b'^'), _) => Case::Upper,
            (Some(b'#'), Case::Upper) => Case::Lower,
            _ => default,
        }
    }
}
