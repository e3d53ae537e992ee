//! Writes a time as a layout shows it.

use super::fields::value_of;
use super::item::{Case, Item, OffsetStyle, Pad, names};
use super::{Dialect, Layout};
use crate::buffer::{POWERS_OF_TEN, digit_count};
use crate::{Buffer, DateTime, Error, Field};

impl Layout<'_> {
    /// Writes the parts of `value` that the layout shows.
    ///
    /// It is an error to show a year that could not be read back: one beyond 9999 or, in a Go
    /// layout, a negative one.
    #[inline]
    pub fn write(&self, value: &DateTime, out: &mut Buffer) -> Result<(), Error> {
        out.clear();
        for item in self.items() {
            match *item {
                Item::Literal { start, end } => out.push_bytes(self.literal(start, end)),
                Item::Char(ascii) => out.push(ascii),
                Item::Number { field, pad, width } => {
                    write_number(self.number(field, value)?, pad, width.into(), out);
                }
                Item::Name {
                    field,
                    abbreviated,
                    case,
                } => {
                    let (names, first) = names(field);
                    let name = names[(value_of(field, value) - first) as usize];
                    write_word(if abbreviated { &name[..3] } else { name }, case, out);
                }
                Item::Fraction {
                    point,
                    digits,
                    trim,
                } => {
                    write_fraction(value.time.nanosecond, point, digits.into(), trim, out);
                }
                Item::Offset(style) => write_offset(value.offset, style, out),
                Item::Zone(case) if value.offset == 0 => write_word("UTC", case, out),
                Item::Zone(_) => write_offset(value.offset, OffsetStyle::ZONE, out),
            }
        }
        Ok(())
    }

    #[inline]
    fn number(&self, field: Field, value: &DateTime) -> Result<i64, Error> {
        let is_go = self.dialect == Dialect::Go;
        let (year, earliest) = match field {
            Field::Year | Field::Century => (value.date.year, if is_go { 0 } else { -9999 }),
            Field::IsoYear => (value.date.iso_week().0, -9999),
            Field::YearOfCentury => (value.date.year, 0),
            Field::IsoYearOfCentury => (value.date.iso_week().0, 0),
            // Go has no leap seconds.
            Field::Second if is_go => return Ok(value.time.second().into()),
            _ => return Ok(value_of(field, value)),
        };
        if (earliest..=9999).contains(&year) {
            Ok(value_of(field, value))
        } else {
            Err(Error::UnwritableYear)
        }
    }
}

/// A minus sign counts towards the width, but never takes the place of one of a year's four
/// digits: `-001` could not be read back before another number.
#[inline]
fn write_number(number: i64, pad: Pad, width: usize, out: &mut Buffer) {
    let magnitude = number.unsigned_abs();
    let width = width.saturating_sub(usize::from(number < 0 && (pad, width) != (Pad::Zero, 4)));
    if pad == Pad::Space {
        for _ in digit_count(magnitude)..width {
            out.push(b' ');
        }
    }
    if number < 0 {
        out.push(b'-');
    }
    out.push_number(magnitude, if pad == Pad::Zero { width } else { 1 });
}

fn write_word(word: &str, case: Case, out: &mut Buffer) {
    word.bytes().for_each(|letter| out.push(case.apply(letter)));
}

fn write_fraction(nanosecond: u32, point: Option<u8>, digits: usize, trim: bool, out: &mut Buffer) {
    let shown = nanosecond / POWERS_OF_TEN[9 - digits];
    if let Some(point) = point {
        if trim && shown == 0 {
            return;
        }
        out.push(point);
    }
    if trim {
        out.push_trimmed(shown, digits);
    } else {
        out.push_number(shown.into(), digits);
    }
}

fn write_offset(offset: i32, style: OffsetStyle, out: &mut Buffer) {
    if offset == 0 && style.zulu {
        return out.push(b'Z');
    }
    let seconds = offset.unsigned_abs();
    let parts = [seconds / 3600, seconds / 60 % 60, seconds % 60];
    let exact = parts
        .iter()
        .rposition(|part| *part != 0)
        .map_or(0, |last| last + 1);
    out.push(if offset < 0 { b'-' } else { b'+' });
    out.push_number(parts[0].into(), 2);
    for part in &parts[1..exact.clamp(style.min_parts.into(), style.max_parts.into())] {
        if style.colons {
            out.push(b':');
        }
        out.push_number((*part).into(), 2);
    }
}
