//! Compiles Go layouts, which show how `Mon Jan 2 15:04:05 MST 2006` would be written.

use super::item::{Case, Item, OffsetStyle, Pad};
use super::{Layout, LayoutError};
use crate::Field;

/// Every element but the fractions. Of two that start alike, the longer comes first.
const ELEMENTS: &[(&str, Item)] = &[
    ("January", Item::name(Field::Month, false, Case::Unchanged)),
    ("Jan", Item::name(Field::Month, true, Case::Unchanged)),
    ("Monday", Item::name(Field::Weekday, false, Case::Unchanged)),
    ("Mon", Item::name(Field::Weekday, true, Case::Unchanged)),
    ("MST", Item::Zone(Case::Unchanged)),
    ("PM", Item::name(Field::Meridiem, false, Case::Upper)),
    ("pm", Item::name(Field::Meridiem, false, Case::Lower)),
    ("2006", Item::number(Field::Year, Pad::Zero, 4)),
    ("002", Item::number(Field::DayOfYear, Pad::Zero, 3)),
    ("__2", Item::number(Field::DayOfYear, Pad::Space, 3)),
    ("_2", Item::number(Field::Day, Pad::Space, 2)),
    ("01", Item::number(Field::Month, Pad::Zero, 2)),
    ("02", Item::number(Field::Day, Pad::Zero, 2)),
    ("03", Item::number(Field::Hour12, Pad::Zero, 2)),
    ("04", Item::number(Field::Minute, Pad::Zero, 2)),
    ("05", Item::number(Field::Second, Pad::Zero, 2)),
    ("06", Item::number(Field::YearOfCentury, Pad::Zero, 2)),
    ("15", Item::number(Field::Hour, Pad::Zero, 2)),
    ("1", Item::number(Field::Month, Pad::None, 2)),
    ("2", Item::number(Field::Day, Pad::None, 2)),
    ("3", Item::number(Field::Hour12, Pad::None, 2)),
    ("4", Item::number(Field::Minute, Pad::None, 2)),
    ("5", Item::number(Field::Second, Pad::None, 2)),
    ("-070000", offset(false, false, 3)),
    ("-07:00:00", offset(false, true, 3)),
    ("-0700", offset(false, false, 2)),
    ("-07:00", offset(false, true, 2)),
    ("-07", offset(false, false, 1)),
    ("Z070000", offset(true, false, 3)),
    ("Z07:00:00", offset(true, true, 3)),
    ("Z0700", offset(true, false, 2)),
    ("Z07:00", offset(true, true, 2)),
    ("Z07", offset(true, false, 1)),
];

const fn offset(zulu: bool, colons: bool, parts: u8) -> Item {
    Item::Offset(OffsetStyle {
        zulu,
        colons,
        min_parts: parts,
        max_parts: parts,
    })
}

pub(super) const fn compile(layout: &mut Layout<'_>) -> Result<(), LayoutError> {
    let pattern = layout.pattern.as_bytes();
    let (mut literal_start, mut at) = (0, 0);
    let mut seen = [false; Field::COUNT];
    let (mut repeats_a_field, mut numbers_run_together) = (false, false);
    while at < pattern.len() {
        let Some((item, len)) = element(pattern.split_at(at).1) else {
            at += 1;
            continue;
        };
        layout.push_literal(literal_start, at);
        layout.push(item);
        at += len;
        literal_start = at;
        match item {
            Item::Fraction { digits: 10.., .. } => return Err(LayoutError::BadWidth),
            Item::Number { field, pad, .. } => {
                repeats_a_field |= seen[field as usize];
                seen[field as usize] = true;
                numbers_run_together |= matches!(
                    (pad, pattern.split_at(at).1),
                    (Pad::None, [b'0'..=b'9', ..])
                );
            }
            _ => {}
        }
    }
    layout.push_literal(literal_start, at);
    // `2024-01-02` would mean a day, the day again and a minute, then a month and a third day.
    if repeats_a_field && numbers_run_together {
        return Err(LayoutError::NotTheReferenceTime);
    }
    Ok(())
}

/// The element that `text` starts with, and its length.
const fn element(text: &[u8]) -> Option<(Item, usize)> {
    match text {
        [point @ (b'.' | b','), digit @ (b'0' | b'9'), ..] => {
            return fraction(text, *point, *digit);
        }
        // An underscore and a year, not a padded day.
        [b'_', b'2', b'0', b'0', b'6', ..] => return None,
        _ => {}
    }
    let mut index = 0;
    while index < ELEMENTS.len() {
        let (spelling, item) = ELEMENTS[index];
        if let Some(rest) = strip_prefix(text, spelling.as_bytes()) {
            // `Janet` and `Month` are plain words.
            let starts_a_word = matches!(
                (item, rest),
                (
                    Item::Name {
                        abbreviated: true,
                        ..
                    },
                    [b'a'..=b'z', ..]
                )
            );
            return if starts_a_word {
                None
            } else {
                Some((item, spelling.len()))
            };
        }
        index += 1;
    }
    None
}

/// A point and a run of `digit` are a fraction unless another digit follows, as in `2006.01`.
const fn fraction(text: &[u8], point: u8, digit: u8) -> Option<(Item, usize)> {
    let mut len = 1;
    while len < text.len() && text[len] == digit {
        len += 1;
    }
    if len < text.len() && text[len].is_ascii_digit() {
        return None;
    }
    Some((
        Item::Fraction {
            point: Some(point),
            digits: (len - 1) as u8,
            trim: digit == b'9',
        },
        len,
    ))
}

const fn strip_prefix<'a>(mut text: &'a [u8], mut prefix: &[u8]) -> Option<&'a [u8]> {
    while let ([found, text_rest @ ..], [wanted, prefix_rest @ ..]) = (text, prefix) {
        if *found != *wanted {
            return None;
        }
        (text, prefix) = (text_rest, prefix_rest);
    }
    if prefix.is_empty() { Some(text) } else { None }
}
