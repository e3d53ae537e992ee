//! Writes a tree of any depth in a bounded amount of stack.

use alloc::string::String;
use alloc::vec::{self, Vec};
use core::borrow::Borrow;

use smallvec::SmallVec;

use super::compact::write_compact;
use super::tree::{Shape, Tree};
use super::{Number, Repr};
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::options::switches::DETERMINISTIC;
use crate::text::Encoder;
use crate::text::grammar::Container;
use crate::wire::print;

enum Open<'a, T: Tree<'a>> {
    Array(T::Elements),
    Object(T::Members),
    Sorted(vec::IntoIter<(&'a str, T)>),
}

/// Writes `tree` at `pos` and returns its end.
pub(crate) fn write_tree<'a>(
    tree: impl Tree<'a>,
    enc: &mut Encoder<'_>,
    pos: usize,
) -> Result<usize> {
    match write_compact(tree, enc, pos) {
        Some(end) => Ok(end),
        None => write_any(tree, enc, pos, Number::write),
    }
}

#[inline(never)]
fn write_any<'a, T: Tree<'a>>(
    mut tree: T,
    enc: &mut Encoder<'_>,
    mut pos: usize,
    write_number: fn(&Number, &mut Encoder<'_>, usize) -> Result<usize>,
) -> Result<usize> {
    let mut open = SmallVec::<[Open<'a, T>; 8]>::new();
    loop {
        pos = match tree.shape() {
            Shape::Literal(value) => enc.literal(pos, value),
            Shape::Number(number) => write_number(number.borrow(), enc, pos)?,
            Shape::String(text) => enc.string(pos, text),
            Shape::Array(elements) => {
                open.push(Open::Array(elements));
                enc.open(pos, Container::Array)?
            }
            Shape::Object(members) => {
                open.push(match enc.options.has(DETERMINISTIC) {
                    true => Open::Sorted(sorted(members)),
                    false => Open::Object(members),
                });
                enc.open(pos, Container::Object)?
            }
        };
        tree = loop {
            let member = match open.last_mut() {
                None => return Ok(pos),
                Some(Open::Array(elements)) => {
                    if let Some(element) = elements.next() {
                        pos = enc.element(pos)?;
                        break element;
                    }
                    pos = enc.close(pos, Container::Array);
                    open.pop();
                    continue;
                }
                Some(Open::Object(members)) => members.next(),
                Some(Open::Sorted(members)) => members.next(),
            };
            if let Some((name, value)) = member {
                pos = enc.member(pos, name)?;
                break value;
            }
            pos = enc.close(pos, Container::Object);
            open.pop();
        };
    }
}

#[inline(never)]
pub(super) fn sorted<'a, T>(
    members: impl Iterator<Item = (&'a str, T)>,
) -> vec::IntoIter<(&'a str, T)> {
    let mut members: Vec<_> = members.collect();
    members.sort_unstable_by_key(|member| member.0);
    members.into_iter()
}

/// The text of a tree of any depth.
pub(crate) fn to_text<'a>(tree: impl Tree<'a>) -> Result<String> {
    let options = Options::new().max_depth(usize::MAX);
    options.write_string(Vec::new(), |enc, pos| write_tree(tree, enc, pos))
}

/// As [`to_text`], but a number that is not finite shows its name, since `Display` must not fail.
pub(super) fn to_shown_text<'a>(tree: impl Tree<'a>, options: Options) -> Result<String> {
    let show = |number: &Number, enc: &mut Encoder<'_>, pos| {
        Ok(enc.number_text(pos, number.text(&mut [0; print::NUMBER_ROOM])))
    };
    let options = options.max_depth(usize::MAX);
    options.write_string(Vec::new(), |enc, pos| {
        write_compact(tree, enc, pos).map_or_else(|| write_any(tree, enc, pos, show), Ok)
    })
}

impl Number {
    /// `None` if the number is not finite.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn write_finite(&self, enc: &mut Encoder<'_>, pos: usize) -> Option<usize> {
        let (len, is_float) = match self.0 {
            Repr::Unsigned(value) => (print::unsigned(enc.room(pos), value), false),
            Repr::Negative(value) => (print::signed(enc.room(pos), value), false),
            Repr::Decimal(short) => (short.print(enc.room(pos)), true),
            Repr::Float(value) if value.is_finite() => (print::float(enc.room(pos), value), true),
            Repr::Float(_) => return None,
            Repr::Big(ref text) => return Some(enc.number_text(pos, text)),
        };
        let mut end = pos + len;
        if is_float && enc.writes_float_point() {
            end = enc.add_point(pos, end);
        }
        Some(enc.quote_if_stringified(pos, end))
    }

    pub(super) fn write(&self, enc: &mut Encoder<'_>, pos: usize) -> Result<usize> {
        let error = || Error::new(ErrorKind::OutOfRange, "JSON has no NaN or infinity");
        (self.write_finite(enc, pos)).ok_or_else(|| enc.reject(error(), pos))
    }
}
