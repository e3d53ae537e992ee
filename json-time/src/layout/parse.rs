//! Reads a time as a layout shows it.

use super::fields::Fields;
use super::item::{Case, Item, OffsetStyle, Pad, max_digits, names};
use super::{Dialect, Layout};
use crate::cursor::{Cursor, nanoseconds};
use crate::{DateTime, Error, Field};

/// The abbreviations of RFC 822 and `UTC`, with their hours east of UTC. The RFC's other single
/// letters are left out, since it gave them the wrong sign.
const ZONES: [(&[u8], i32); 12] = [
    (b"UTC", 0),
    (b"GMT", 0),
    (b"UT", 0),
    (b"Z", 0),
    (b"EST", -5),
    (b"EDT", -4),
    (b"CST", -6),
    (b"CDT", -5),
    (b"MST", -7),
    (b"MDT", -6),
    (b"PST", -8),
    (b"PDT", -7),
];

impl Layout<'_> {
    /// Reads `text`. What the layout does not show is taken from 0000-01-01T00:00:00Z.
    #[inline]
    pub fn parse(&self, text: &[u8]) -> Result<DateTime, Error> {
        match self.dialect {
            Dialect::Go => self.parse_as::<true>(text),
            Dialect::Strftime => self.parse_as::<false>(text),
        }
    }

    fn parse_as<const IS_GO: bool>(&self, text: &[u8]) -> Result<DateTime, Error> {
        let mut parser = Parser {
            layout: self,
            cursor: Cursor::new(text),
            fields: Fields::<IS_GO>::new(),
        };
        let mut items = self.items();
        while let [item, later @ ..] = items {
            parser.read(*item, later)?;
            items = later;
        }
        let Parser { cursor, fields, .. } = &parser;
        if !self.parts.time && matches!(cursor.rest(), [b'T' | b' ', b'0'..=b'9', _, b':', ..]) {
            return Err(Error::UnexpectedTime);
        }
        cursor.expect_end()?;

        let value = fields.resolve()?;
        let mut shown = self.items().iter().filter_map(|item| item.field());
        match fields
            .may_disagree()
            .then(|| shown.find(|&field| fields.contradict(field, &value)))
        {
            Some(Some(field)) => Err(Error::Inconsistent(field)),
            _ => Ok(value),
        }
    }
}

struct Parser<'a, const IS_GO: bool> {
    layout: &'a Layout<'a>,
    cursor: Cursor<'a>,
    fields: Fields<IS_GO>,
}

impl<const IS_GO: bool> Parser<'_, IS_GO> {
    #[inline]
    fn read(&mut self, item: Item, later: &[Item]) -> Result<(), Error> {
        if self.cursor.is_at_end() {
            match item.field().or_else(|| later.first()?.field()) {
                Some(Field::Offset) => return Err(Error::MissingOffset),
                Some(Field::Hour | Field::Hour12) if self.fields.get(Field::Day).is_some() => {
                    return Err(Error::MissingTime);
                }
                _ => {}
            }
        }
        match item {
            Item::Literal { start, end } => self.literal(self.layout.literal(start, end)),
            Item::Char(ascii) => self.literal(&[ascii]),
            Item::Number { field, pad, width } => {
                let number = if IS_GO {
                    self.go_number(field, pad, width.into())?
                } else {
                    self.strftime_number(field, pad, width.into())?
                };
                self.fields.set(field, number)?;
                if field == Field::Second && IS_GO {
                    self.unshown_fraction(later)?;
                }
                Ok(())
            }
            Item::Name {
                field,
                abbreviated,
                case,
            } => self.name(field, abbreviated, case),
            Item::Fraction {
                point,
                digits,
                trim,
            } => {
                let nanosecond = self.fraction(point, digits.into(), trim, later)?;
                self.fields.set(Field::Nanosecond, nanosecond.into())
            }
            Item::Offset(style) => {
                let offset = self.offset(style)?;
                self.fields.set(Field::Offset, offset.into())
            }
            Item::Zone(_) => self.zone(),
        }
    }

    /// A run of spaces matches any other in Go, and any whitespace or none in strftime.
    #[inline]
    fn literal(&mut self, literal: &[u8]) -> Result<(), Error> {
        let mut previous = None;
        for &byte in literal {
            if !IS_GO && byte.is_ascii_whitespace() {
                self.cursor.take_while(u8::is_ascii_whitespace);
            } else if byte != b' ' {
                if !self.cursor.eat(&[byte]) {
                    return Err(self.cursor.expected(describe_literal(byte)));
                }
            } else if previous != Some(b' ') && !self.cursor.is_at_end() {
                self.cursor.expect(b" ", "a space")?;
                self.cursor.take_while(|byte| *byte == b' ');
            }
            previous = Some(byte);
        }
        Ok(())
    }

    #[inline]
    fn go_number(&mut self, field: Field, pad: Pad, width: usize) -> Result<i64, Error> {
        if pad == Pad::Space {
            for _ in 1..width {
                self.cursor.eat(b" ");
            }
        }
        if pad == Pad::Zero && field != Field::Hour {
            self.cursor.number(width, width, describe_padded(field))
        } else {
            self.cursor.number(1, width, describe(field))
        }
    }

    fn strftime_number(&mut self, field: Field, pad: Pad, width: usize) -> Result<i64, Error> {
        self.cursor.take_while(u8::is_ascii_whitespace);
        let signed = matches!(
            field,
            Field::Year | Field::IsoYear | Field::Century | Field::UnixSecond
        );
        let negative = signed && self.cursor.sign();
        // A wider field takes more digits only as far as they are its padding.
        let room = usize::from(pad == Pad::Zero) * width.saturating_sub(max_digits(field));
        let zeros = self.cursor.rest().iter().take_while(|&&byte| byte == b'0');
        let most = zeros.take(room).count() + max_digits(field);
        let number = self.cursor.number(1, most, describe(field))?;
        Ok(if negative { -number } else { number })
    }

    /// Go reads a fraction after the seconds even where the layout has none.
    fn unshown_fraction(&mut self, later: &[Item]) -> Result<(), Error> {
        let [b'.' | b',', ..] = self.cursor.rest() else {
            return Ok(());
        };
        let point_is_spoken_for = match *later {
            [Item::Literal { start, end }, Item::Number { .. }, ..] => {
                matches!(self.layout.literal(start, end), b"." | b",")
            }
            _ => false,
        };
        let is_fraction = |item: &Item| matches!(item, Item::Fraction { .. });
        if !point_is_spoken_for
            && !later.iter().any(is_fraction)
            && let Some(nanosecond) = self.cursor.fraction(b".,")
        {
            self.fields.set(Field::Nanosecond, nanosecond.into())?;
        }
        Ok(())
    }

    fn name(&mut self, field: Field, abbreviated: bool, case: Case) -> Result<(), Error> {
        let case_matters = IS_GO && field == Field::Meridiem;
        let (names, first) = names(field);
        let initial = self.cursor.rest().first().map(u8::to_ascii_uppercase);
        for (name, value) in names
            .iter()
            .zip(first..)
            .filter(|(name, _)| name.bytes().next() == initial)
        {
            let name = &name.as_bytes()[..if abbreviated { 3 } else { name.len() }];
            let matches = self.cursor.rest().get(..name.len()).is_some_and(|found| {
                found.eq_ignore_ascii_case(name)
                    && (!case_matters || found.iter().all(|letter| case.apply(*letter) == *letter))
            });
            if matches {
                self.cursor.take(name.len());
                return self.fields.set(field, value);
            }
        }
        Err(self.cursor.expected(match (field, case) {
            (Field::Month, _) => "the name of a month",
            (Field::Weekday, _) => "the name of a weekday",
            (_, Case::Lower) => "`am` or `pm`",
            _ => "`AM` or `PM`",
        }))
    }

    fn fraction(
        &mut self,
        point: Option<u8>,
        digits: usize,
        trim: bool,
        later: &[Item],
    ) -> Result<u32, Error> {
        let is_exact = IS_GO && !trim;
        if point.is_some() {
            let points: &[u8] = if IS_GO { b".," } else { b"." };
            if !is_exact
                && !matches!(self.cursor.rest(), [point, b'0'..=b'9', ..] if points.contains(point))
            {
                return Ok(0);
            }
            self.cursor.expect(points, "a fraction of a second")?;
        }
        let found = self
            .cursor
            .rest()
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        if found < if is_exact { digits } else { 1 } {
            return Err(self
                .cursor
                .expected("as many decimal places as the layout has"));
        }
        let is_bounded = is_exact || matches!(later, [Item::Number { .. }, ..]);
        let len = if is_bounded { found.min(digits) } else { found };
        Ok(nanoseconds(self.cursor.take(len)))
    }

    fn offset(&mut self, style: OffsetStyle) -> Result<i32, Error> {
        if style.zulu && self.cursor.eat(b"Z") {
            return Ok(0);
        }
        let sign = self.cursor.offset_sign()?;
        let mut seconds = self.cursor.offset_part(24)? * 3600;
        for (index, scale) in (1..style.max_parts).zip([60, 1]) {
            let is_shown = matches!(
                (style.colons, self.cursor.rest()),
                (true, [b':', b'0'..=b'9', b'0'..=b'9', ..])
                    | (false, [b'0'..=b'9', b'0'..=b'9', ..])
            );
            if index >= style.min_parts && !is_shown {
                break;
            }
            if style.colons {
                self.cursor.expect(b":", "`:`")?;
            }
            seconds += self.cursor.offset_part(60)? * scale;
        }
        Ok(sign * seconds)
    }

    fn zone(&mut self) -> Result<(), Error> {
        let offset = if let [b'+' | b'-', ..] = self.cursor.rest() {
            self.offset(OffsetStyle {
                min_parts: 1,
                ..OffsetStyle::ZONE
            })?
        } else {
            let name = self.cursor.take_while(u8::is_ascii_alphabetic);
            if name.is_empty() {
                return Err(self.cursor.expected("a zone"));
            }
            let is_it = |zone: &&(&[u8], i32)| zone.0.eq_ignore_ascii_case(name);
            ZONES.iter().find(is_it).ok_or(Error::UnknownZone)?.1 * 3600
        };
        // Beside a numeric offset a zone is only a label: `+0800 CST` is in China.
        match self
            .layout
            .items()
            .iter()
            .any(|item| matches!(item, Item::Offset(_)))
        {
            true => Ok(()),
            false => self.fields.set(Field::Offset, offset.into()),
        }
    }
}

#[inline]
fn describe(field: Field) -> &'static str {
    match field {
        Field::Year | Field::YearOfCentury | Field::IsoYear | Field::IsoYearOfCentury => "a year",
        Field::Month => "a month",
        Field::Day | Field::DayOfYear => "a day",
        Field::Hour | Field::Hour12 => "an hour",
        Field::Minute => "a minute",
        Field::Second => "a second",
        _ => "a number",
    }
}

#[inline]
fn describe_padded(field: Field) -> &'static str {
    match field {
        Field::Year => "a four-digit year",
        Field::YearOfCentury => "a two-digit year",
        Field::Month => "a two-digit month",
        Field::DayOfYear => "a three-digit day",
        Field::Day => "a two-digit day",
        Field::Hour12 => "a two-digit hour",
        Field::Minute => "a two-digit minute",
        _ => "a two-digit second",
    }
}

fn describe_literal(byte: u8) -> &'static str {
    match byte {
        b'-' => "`-`",
        b'/' => "`/`",
        b':' => "`:`",
        b'.' => "`.`",
        b',' => "`,`",
        b'T' => "`T`",
        b'Z' => "`Z`",
        _ => "the layout's own text",
    }
}
