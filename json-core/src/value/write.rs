//! Writes a tree of any depth in a bounded amount of stack.

use alloc::string::String;
use alloc::vec::Vec;

use super::compact::write_compact;
use super::tree::{Piece, Tree, walk};
use super::{Number, Repr};
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::options::switches::DETERMINISTIC;
use crate::text::Encoder;
use crate::wire::print;

/// Writes `tree` at `pos` and returns its end.
pub(crate) fn write_tree<'a>(
    tree: impl Tree<'a>,
    enc: &mut Encoder<'_>,
    pos: usize,
) -> Result<usize> {
    write_compact(tree, enc, pos).map_or_else(|| write_any(tree, enc, pos, false), Ok)
}

/// A number that is not finite is an error, unless this `shows` its name.
#[inline(never)]
fn write_any<'a>(
    tree: impl Tree<'a>,
    enc: &mut Encoder<'_>,
    mut pos: usize,
    shows: bool,
) -> Result<usize> {
    let sorts = enc.options().has(DETERMINISTIC);
    let written = walk(
        tree,
        sorts,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |piece| {
            pos = match piece {
                Piece::Literal(value) => enc.literal(pos, value),
                Piece::Number(number) if shows && !number.is_finite() => {
                    enc.number_text(pos, number.text(&mut [0; print::NUMBER_ROOM]))
                }
                Piece::Number(number) => number.write(enc, pos)?,
                Piece::String(text) => enc.string(pos, text),
                Piece::Open(container) => enc.open(pos, container)?,
                Piece::Item(None) => enc.element(pos)?,
                Piece::Item(Some(name)) => enc.member(pos, name)?,
                Piece::Close(container) => enc.close(pos, container),
            };
            Ok(())
        },
    );
    written.map(|()| pos)
}

/// The text of a tree of any depth. `Display` must not fail, so it `shows` what is not finite.
pub(super) fn to_text<'a>(tree: impl Tree<'a>, options: Options, shows: bool) -> Result<String> {
    let options = options.max_depth(usize::MAX);
    options.write_string(Vec::new(), |enc, pos| {
        write_compact(tree, enc, pos).map_or_else(|| write_any(tree, enc, pos, shows), Ok)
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

    #[inline]
    pub(super) fn write(&self, enc: &mut Encoder<'_>, pos: usize) -> Result<usize> {
        let error = || Error::new(ErrorKind::OutOfRange, "JSON has no NaN or infinity");
        (self.write_finite(enc, pos)).ok_or_else(|| enc.reject(error(), pos))
    }
}
