//! `len`: the check of a value, and the limit that keeps a long one from being stored.

use alloc::format;
use core::ops::Bound::{Excluded, Included, Unbounded};
use core::ops::RangeBounds;

use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::PARSE_BYTES_WITH_LOOSE_RFC4648;
use crate::text::Decoder;
use crate::wire::string::find_end;

/// A string or a collection.
#[diagnostic::on_unimplemented(
    message = "`len` cannot apply to `{Self}`",
    label = "not a string, bytes, a sequence or a map",
    note = "`range` bounds a number; for a type of your own, put `len` on its field, or use `validate`"
)]
pub trait Measured {
    const IS_TEXT: bool = false;

    fn measure(&self) -> Measure<'_>;
}

/// A string.
#[diagnostic::on_unimplemented(
    message = "`pattern` cannot apply to `{Self}`",
    label = "not a string",
    note = "for a type of your own, put `pattern` on its field, or use `validate`"
)]
pub trait Matched: Measured {}

pub enum Measure<'a> {
    Nothing,
    Text(&'a str),
    Items(usize),
}

/// The least and the greatest length.
#[inline]
pub(crate) fn ends(range: &impl RangeBounds<usize>) -> (usize, usize) {
    let least = match range.start_bound() {
        Included(&least) => least,
        Excluded(&below) => below.saturating_add(1),
        Unbounded => 0,
    };
    match range.end_bound() {
        Included(&most) => (least, most),
        Excluded(0) => (1, 0),
        Excluded(&above) => (least, above - 1),
        Unbounded => (least, usize::MAX),
    }
}

#[inline]
pub fn len<T: Measured>(value: &T, range: impl RangeBounds<usize>) -> Result<()> {
    let (least, most) = ends(&range);
    let len = match value.measure() {
        Measure::Nothing => return Ok(()),
        // A code point takes one to four bytes, which settles most strings without counting.
        Measure::Text(text) if text.len() <= most && text.len().div_ceil(4) >= least => {
            return Ok(());
        }
        Measure::Text(text) => text.chars().count(),
        Measure::Items(len) => len,
    };
    match len {
        _ if len > most => Err(too_long(most)),
        _ if len < least => Err(too_short(least, len)),
        _ => Ok(()),
    }
}

#[cold]
#[inline(never)]
fn too_long(most: usize) -> Error {
    let message = format!("expected a length of at most {most}, found more");
    Error::new(ErrorKind::Constraint, message)
}

#[cold]
#[inline(never)]
fn too_short(least: usize, len: usize) -> Error {
    let message = format!("expected a length of at least {least}, found {len}");
    Error::new(ErrorKind::Constraint, message)
}

/// The upper end of a `len`, and the kinds of JSON value that can be held to it before they are read.
#[derive(Clone, Copy)]
pub struct Limit {
    most: usize,
    bounds_items: bool,
    bounds_strings: bool,
}

/// The most input that a code point or a byte can take: two `\u` escapes.
const WIDEST_UNIT: usize = 12;
/// Room for a string's quotes, and for an encoding's last block and its padding, all escaped.
const STRING_SLACK: usize = 64;

impl Limit {
    pub const NONE: Self = Self {
        most: usize::MAX,
        bounds_items: false,
        bounds_strings: false,
    };

    /// For a `T`. If the user's code `converts` it, a long string may well give a short value.
    #[inline]
    pub fn new<T: Measured>(range: impl RangeBounds<usize>, converts: bool) -> Self {
        let most = ends(&range).1;
        let is_finite = most <= (usize::MAX - STRING_SLACK) / WIDEST_UNIT;
        Self {
            most,
            bounds_items: is_finite && !T::IS_TEXT,
            bounds_strings: is_finite && !converts,
        }
    }

    /// Has `read` read the value at `pos`, unless that is sure to be too long.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn enforce<'de, R>(
        self,
        dec: &mut Decoder<'de>,
        mut pos: usize,
        read: impl FnOnce(&mut Decoder<'de>, usize) -> Result<R>,
    ) -> Result<R> {
        if self.bounds_strings && dec.byte(pos) == b'"' {
            let longest = self.most * WIDEST_UNIT + STRING_SLACK;
            let rest = &dec.bytes()[pos..];
            if find_end(&rest[..rest.len().min(longest)], 1).is_err() {
                pos = self.measure_string(dec, pos, longest)?;
            }
        }
        // A later member of a merge patch may make room.
        if !self.bounds_items || dec.is_patch_of(pos, b'{') {
            return read(dec, pos);
        }
        let limit = (dec.offset_of(pos), self.most);
        let outer = core::mem::replace(&mut dec.context.most_items, limit);
        let outcome = read(dec, pos);
        dec.context.most_items = outer;
        outcome
    }

    /// Refuses the string at `pos` if it takes more input than `longest`, or returns where it now starts.
    #[cold]
    #[inline(never)]
    fn measure_string(self, dec: &mut Decoder<'_>, pos: usize, longest: usize) -> Result<usize> {
        if dec.options.unmarshaler_filter != 0 || dec.options.has(PARSE_BYTES_WITH_LOOSE_RFC4648) {
            return Ok(pos);
        }
        let hold = dec.hold(pos);
        let end = dec.skip_string(pos);
        let (pos, end) = (dec.release(hold), end?);
        match end - pos > longest {
            true => Err(dec.reject(too_long(self.most), dec.offset_of(pos), end)),
            false => Ok(pos),
        }
    }
}

impl Decoder<'_> {
    /// How many items the array or object at the stream offset `start` may have.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn most_items(&self, start: u64) -> usize {
        match self.context.most_items {
            (limited, most) if limited == start => most,
            _ => usize::MAX,
        }
    }

    /// The error of the open array or object, which has more items than `most`.
    #[cold]
    #[inline(never)]
    pub(crate) fn too_many_items(&mut self, most: usize) -> Error {
        self.place(too_long(most), self.stack.top.start, self.depth() - 1)
    }
}
