//! Go reference layouts and strftime patterns, compiled to one list of items.

mod fields;
mod go;
mod item;
pub mod named;
mod parse;
mod strftime;
mod suggest;
mod write;

use core::fmt;

use crate::{Buffer, Field};
use item::Item;
pub use suggest::Suggestion;

const MAX_ITEMS: usize = 64;

/// A compiled Go reference layout (`02/01/2006 15:04`) or strftime pattern (`%d/%m/%Y %H:%M`).
///
/// Compiling is `const`, so a layout in a constant costs nothing at run time.
#[derive(Clone, Debug)]
pub struct Layout<'a> {
    pattern: &'a str,
    dialect: Dialect,
    items: [Item; MAX_ITEMS],
    item_count: usize,
    /// The most bytes that the items can write.
    max_len: usize,
    parts: Parts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialect {
    Go,
    Strftime,
}

/// What a layout shows, which decides the types that it suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts {
    /// Some part of a date.
    pub date: bool,
    /// Some part of a time of day.
    pub time: bool,
    /// An offset, a zone or a Unix time, which only an instant has.
    pub zone: bool,
}

impl<'a> Layout<'a> {
    /// Compiles `pattern`: as strftime does if it has a `%`, and as Go does if not.
    pub const fn compile(pattern: &'a str) -> Result<Self, LayoutError> {
        if pattern.len() > Buffer::CAPACITY {
            return Err(LayoutError::TooLong);
        }
        let mut layout = Self {
            pattern,
            dialect: dialect_of(pattern.as_bytes()),
            items: [Item::Char(0); MAX_ITEMS],
            item_count: 0,
            max_len: 0,
            parts: Parts {
                date: false,
                time: false,
                zone: false,
            },
        };
        let outcome = match layout.dialect {
            Dialect::Go => go::compile(&mut layout),
            Dialect::Strftime => strftime::compile(&mut layout),
        };
        if let Err(error) = outcome {
            Err(error)
        } else if layout.item_count > MAX_ITEMS || layout.max_len > Buffer::CAPACITY {
            Err(LayoutError::TooLong)
        } else if !(layout.parts.date || layout.parts.time || layout.parts.zone) {
            Err(LayoutError::NoElement)
        } else {
            Ok(layout)
        }
    }

    /// [`compile`](Self::compile) for constants.
    ///
    /// # Panics
    ///
    /// If the pattern is not valid, which in a constant is a compile error.
    pub const fn new(pattern: &'a str) -> Self {
        match Self::compile(pattern) {
            Ok(layout) => layout,
            Err(error) => panic!("{}", error.summary()),
        }
    }

    /// The text that this was compiled from.
    pub const fn pattern(&self) -> &'a str {
        self.pattern
    }

    /// What the layout shows.
    pub const fn parts(&self) -> Parts {
        self.parts
    }

    /// The pieces of the pattern that are written as they stand.
    pub fn literals(&self) -> impl Iterator<Item = &'a str> {
        self.items().iter().filter_map(|item| match *item {
            Item::Literal { start, end } => self.pattern.get(start.into()..end.into()),
            _ => None,
        })
    }

    #[inline]
    fn items(&self) -> &[Item] {
        &self.items[..self.item_count]
    }

    #[inline]
    fn literal(&self, start: u16, end: u16) -> &'a [u8] {
        &self.pattern.as_bytes()[start.into()..end.into()]
    }

    /// Counts an item even when there is no room for it; `compile` then refuses the layout.
    const fn push(&mut self, item: Item) {
        if self.item_count < MAX_ITEMS {
            self.items[self.item_count] = item;
        }
        self.item_count += 1;
        self.max_len += item.max_len();
        match item.field() {
            None => {}
            Some(Field::Offset | Field::UnixSecond) => self.parts.zone = true,
            Some(
                Field::Hour
                | Field::Hour12
                | Field::Meridiem
                | Field::Minute
                | Field::Second
                | Field::Nanosecond,
            ) => self.parts.time = true,
            Some(_) => self.parts.date = true,
        }
    }

    const fn push_literal(&mut self, start: usize, end: usize) {
        if start < end {
            self.push(Item::Literal {
                start: start as u16,
                end: end as u16,
            });
        }
    }
}

const fn dialect_of(mut pattern: &[u8]) -> Dialect {
    while let [first, rest @ ..] = pattern {
        if *first == b'%' {
            return Dialect::Strftime;
        }
        pattern = rest;
    }
    Dialect::Go
}

/// Why a pattern is not a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayoutError {
    /// Nothing in the pattern stands for a part of a date or a time.
    NoElement,
    /// A Go layout shows some other date than the reference, as `2024-12-31` does.
    NotTheReferenceTime,
    /// The strftime directive that starts at this byte is unknown or cut short.
    UnknownDirective(usize),
    /// A width is over 20, or a fraction has no digits or more than nine.
    BadWidth,
    /// The pattern has over 64 pieces, or could write over [`Buffer::CAPACITY`] bytes.
    TooLong,
}

impl LayoutError {
    const fn summary(self) -> &'static str {
        match self {
            Self::NoElement => "the layout has no time element",
            Self::NotTheReferenceTime => {
                "a Go layout must show the reference time, `Mon Jan 2 15:04:05 MST 2006`"
            }
            Self::UnknownDirective(_) => "unknown strftime directive",
            Self::BadWidth => "a width can be at most 20, and a fraction has one to nine digits",
            Self::TooLong => "a layout can have at most 64 pieces and write at most 256 bytes",
        }
    }
}

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.summary())
    }
}

impl core::error::Error for LayoutError {}
