//! Steps that begin a member, refuse its name, or take it back.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Encoder;
use super::output::Room;
use super::path::ARRAY;
use super::scalars::{literal, quoted};
use crate::error::{Error, ErrorKind, Result, Step};
use crate::options::switches::{
    ALLOW_DUPLICATE_NAMES, EXTRA_ESCAPES, FORMAT_NIL_SLICE_AS_NULL, SPACE_AFTER_COLON,
    STRINGIFY_NUMBERS,
};
use crate::text::Kind;
use crate::text::grammar::not_one_value;
use crate::text::names::duplicate_name;
use crate::wire::escape::{PAIR, copy_short};
use crate::wire::print;
use crate::wire::string::contents_lossy;

/// What can be told of a value's JSON without writing it, unless a function is registered for it.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Glance<'a> {
    Null,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    /// It is finite.
    Float(f64),
    Text(&'a str),
    /// A tag that needs no escape, with its quotes and some padding, and its length without that.
    Spelled(&'static [u8; 32], usize),
    /// A collection with nothing in it.
    Empty {
        is_array: bool,
        /// The bits in `marshaler_filter` of its type and of those that wrap it.
        types: u64,
    },
    /// A collection with something in it.
    Filled,
    /// Only that no other value of its type is written alike.
    Distinct,
    Unknown,
}

impl Encoder<'_> {
    /// Writes a whole member after one test for room, if a glance tells its `value`, or else its
    /// name. Returns the end, and whether that is the value's. `None` if the output is not
    /// `INDENTED` as that says, or the options or the buffer call for the other steps.
    ///
    /// `name` stores `,"name":` and a space after it, without the comma if it is given 1, and
    /// returns the length up to the space, which is at most 36.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn try_member<const INDENTED: bool>(
        &mut self,
        mut pos: usize,
        name: impl FnOnce(&mut Room, usize) -> Option<usize>,
        value: Glance<'_>,
    ) -> Option<(usize, bool)> {
        let (room, skip) = if INDENTED {
            let room = self.output.indented_room(pos)?;
            let line = (self.margin).next_line(room, self.is_first, self.path.depth())?;
            pos += line;
            (room.get_mut(line..)?.first_chunk_mut()?, 1)
        } else {
            (self.output.compact_room(pos)?, usize::from(self.is_first))
        };
        let len = name(room, skip)? + usize::from(INDENTED);
        let (room, quote, pos) = (room.get_mut(len..)?, pos + (skip ^ 1), pos + len);
        let start = room.first_chunk_mut()?;
        self.is_first = false;
        let end = match value {
            Glance::Null => pos + literal(start, None),
            Glance::Bool(value) => pos + literal(start, Some(value)),
            Glance::Unsigned(value) => pos + print::unsigned(start, value),
            Glance::Signed(value) => pos + print::integer(start, value < 0, value.unsigned_abs()),
            Glance::Float(value) => self.plain_float(pos, value),
            Glance::Text(text) => match self.masked.copy(text.as_bytes(), &mut room[1..]) {
                Some(0) => pos + quoted(room, text.len()),
                _ => self.unmasked_string(pos, text.as_bytes()),
            },
            Glance::Spelled(padded, len) => {
                start[..padded.len()].copy_from_slice(padded);
                pos + len
            }
            Glance::Empty {
                is_array: true,
                types,
            } if self.options.marshaler_filter & types == 0
                && !self.options.has(FORMAT_NIL_SLICE_AS_NULL)
                && self.path.depth() < self.options.get_max_depth() =>
            {
                start[..2].copy_from_slice(b"[]");
                pos + 2
            }
            _ => {
                self.mark_name(quote);
                return Some((pos, false));
            }
        };
        Some((end, true))
    }

    /// [`try_member`](Self::try_member), for a name that is not known at compile time.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn try_entry<const INDENTED: bool>(
        &mut self,
        pos: usize,
        name: &str,
        value: Glance<'_>,
    ) -> Option<(usize, bool)> {
        let name = Some(name.as_bytes()).filter(|name| name.len() <= PAIR)?;
        let (masked, escapes_more) = (self.masked, self.options.has(EXTRA_ESCAPES));
        self.try_member::<INDENTED>(
            pos,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |room, skip| {
                room[0] = b',';
                let room = &mut room[skip ^ 1..];
                let is_plain = match masked.copy(name, &mut room[1..]) {
                    Some(stops) => stops == 0,
                    None => !escapes_more && copy_short::<false>(name, &mut room[1..]),
                };
                let len = quoted(room, name.len());
                room[len..][..2].copy_from_slice(b": ");
                is_plain.then_some(len + 2 - skip)
            },
            value,
        )
    }

    /// Begins a member whose name cannot be a duplicate, and returns where its value goes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn member(&mut self, pos: usize, name: &str) -> Result<usize> {
        let pos = self.separate(pos)?;
        self.mark_name(pos);
        let pos = self.string(pos, name);
        Ok(self.colon(pos))
    }

    /// Writes what comes before a name: a comma unless it is the first, and whitespace.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn separate(&mut self, pos: usize) -> Result<usize> {
        self.separator(pos, self.is_first)
    }

    /// Makes the name about to be written at `pos` the one that pointers go through.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn mark_name(&mut self, pos: usize) {
        self.is_first = false;
        self.path.mark = self.offset_of(pos);
    }

    /// Has pointers end at the object, since a scalar that [`try_member`](Self::try_member) has
    /// written leaves the mark of an earlier member.
    pub(crate) fn unmark_name(&mut self) {
        self.path.mark = 0;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn colon(&mut self, pos: usize) -> usize {
        *self.room(pos) = *b": ";
        pos + 1 + usize::from(self.options.has(SPACE_AFTER_COLON))
    }

    /// Refuses a name that the object has had, unless duplicates are allowed.
    pub(crate) fn remember_name(&mut self, name: &str, pos: usize) -> Result<()> {
        let (depth, text, names) = (self.depth(), name.as_bytes(), &mut self.names);
        let mut is_new = || names.get_or_insert_default().insert(depth, text, None, &[]);
        match self.options.has(ALLOW_DUPLICATE_NAMES) || is_new() {
            true => Ok(()),
            false => Err(self.duplicate(name, pos)),
        }
    }

    /// As [`remember_name`](Self::remember_name), for the one written at `text`. All of the object's
    /// names must pass this step, since it compares them as they are spelled.
    #[cfg(feature = "serde")]
    #[inline]
    pub(crate) fn remember_written_name(&mut self, text: core::ops::Range<usize>) -> Result<()> {
        let (depth, pos) = (self.depth(), text.start);
        let (name, names) = (&self.output.bytes()[text], &mut self.names);
        let mut is_new = || names.get_or_insert_default().insert(depth, name, None, &[]);
        match self.options.has(ALLOW_DUPLICATE_NAMES) || is_new() {
            true => Ok(()),
            false => Err(self.duplicate(&self.string_at(pos), pos)),
        }
    }

    /// Forgets the names of the objects that have been left.
    #[inline]
    pub(super) fn forget_names(&mut self) {
        if let Some(names) = &mut self.names {
            names.close_to(self.path.depth());
        }
    }

    #[cold]
    pub(crate) fn duplicate(&mut self, name: &str, pos: usize) -> Error {
        let object = self.trail(self.depth().saturating_sub(1));
        let member = object.then(Step::Name(name.into()));
        duplicate_name(name.as_bytes()).at_output(member, self.offset_of(pos))
    }

    /// Has `write` write a value at `pos` and makes a name of it: a number or a boolean is quoted,
    /// and anything else but a string is an error. The name is not marked.
    pub(crate) fn key(
        &mut self,
        pos: usize,
        write: &mut dyn FnMut(&mut Self, usize) -> Result<usize>,
    ) -> Result<usize> {
        let mark = self.path.mark;
        self.path.mark &= ARRAY;
        let end = self.with_switches(STRINGIFY_NUMBERS, true, |enc| {
            enc.buffered(|enc| write(enc, pos))
        })?;
        let first = self.output.bytes().get(pos..end).and_then(<[u8]>::first);
        let error = match first.copied().and_then(Kind::of) {
            Some(kind @ (Kind::String | Kind::Number | Kind::Bool)) => {
                self.path.mark = mark;
                return Ok(match kind {
                    Kind::String => end,
                    _ => self.quote(pos, end),
                });
            }
            Some(kind) => {
                let rule = "a name must be written as a string, a number or a boolean";
                Error::new(ErrorKind::WrongKind, format!("{rule}, not as {kind}"))
            }
            None => not_one_value(),
        };
        Err(self.reject(error, pos))
    }

    /// Has `write` write a member, and takes that back if its value is `null`, `""`, `{}` or `[]`.
    #[inline]
    pub(crate) fn unless_empty(
        &mut self,
        pos: usize,
        write: impl FnOnce(&mut Self) -> usize,
    ) -> usize {
        let (start, is_first) = (self.offset_of(pos), self.is_first);
        let end = write(self);
        self.take_back_if_empty(start, is_first, end)
    }

    #[inline(never)]
    fn take_back_if_empty(&mut self, start: u64, was_first: bool, end: usize) -> usize {
        // No longer value ends as one of those does, but for a string with an escaped quote.
        match self.written_since(start, end) {
            Some([.., b'\\', b'"', b'"']) => end,
            Some(text @ ([.., b'l'] | [.., b'"', b'"'] | [.., b'{', b'}'] | [.., b'[', b']']))
                if text[0].is_ascii() =>
            {
                let start = end - text.len();
                self.is_first = was_first;
                self.path.go_back(self.depth(), 0);
                start
            }
            _ => end,
        }
    }

    /// Has `write` write a value at `pos` as if it were the open object itself, and takes that back.
    /// Returns its text, and whether that begins with a struct's tag.
    #[inline]
    pub(crate) fn write_apart(
        &mut self,
        pos: usize,
        write: impl FnOnce(&mut Self) -> Result<usize>,
    ) -> Result<(Vec<u8>, bool)> {
        let (start, is_first) = (self.offset_of(pos), self.is_first);
        let outer_tag = self.struct_tag.take();
        self.unmark_name();
        let end = self.buffered(write);
        let has_tag = core::mem::replace(&mut self.struct_tag, outer_tag) == Some(start + 1);
        let text = self.written_since(start, end?).unwrap_or_default().to_vec();
        self.is_first = is_first;
        self.path.go_back(self.depth(), 0);
        Ok((text, has_tag))
    }

    /// Notes that a struct's tag is about to be written at `pos`.
    pub(crate) fn note_struct_tag(&mut self, pos: usize) {
        self.struct_tag = self.struct_tag.or(Some(self.offset_of(pos)));
    }

    /// The contents of the string that was written at `pos`.
    pub(crate) fn string_at(&self, pos: usize) -> String {
        contents_lossy(self.output.bytes(), pos).unwrap_or_default()
    }
}
