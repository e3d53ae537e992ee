//! Steps that begin a member, refuse its name, or take it back.

use alloc::string::String;
use alloc::vec::Vec;

use super::Encoder;
use super::output::{Room, SMALL_ROOM};
use super::path::Mark;
use super::scalars::{literal, short_string};
use crate::error::{Error, ErrorKind, Result, Step};
use crate::options::switches::{
    ALLOW_DUPLICATE_NAMES, EXTRA_ESCAPES, SPACE_AFTER_COLON, STRINGIFY_NUMBERS,
};
use crate::text::Kind;
use crate::text::grammar::not_one_value;
use crate::text::names::duplicate_name;
use crate::wire::print::{self, NUMBER_ROOM};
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
    /// A tag, or a variant that is only its tag.
    Spelled(Spelled),
    /// A collection with nothing in it.
    Empty,
    /// Only that no other value of its type is written alike.
    Distinct,
    Unknown,
}

impl Glance<'_> {
    /// Whether it tells all of the value's JSON.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_scalar(self) -> bool {
        !matches!(self, Self::Empty | Self::Distinct | Self::Unknown)
    }
}

/// A string that needs no escape, with its quotes and some padding.
#[derive(Clone, Copy)]
pub struct Spelled {
    pub(crate) padded: &'static [u8; 32],
    pub(crate) len: usize,
}

/// The state of an object before a member that may have to be taken back.
#[derive(Clone, Copy)]
pub(crate) struct Before {
    offset: u64,
    is_first: bool,
}

impl Encoder<'_> {
    /// Writes a whole member after one test for room, if `value` is a scalar; or else its name, and
    /// returns where the value goes. `None` if the options or the buffer call for the other steps.
    ///
    /// `name` stores `,"name":` and spaces after it, without the comma if it is given 1, and
    /// returns the length up to the spaces, which is less than 63.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn try_member(
        &mut self,
        pos: usize,
        name: impl FnOnce(&mut Room, usize) -> Option<usize>,
        value: Glance<'_>,
    ) -> Option<usize> {
        let (room, start, comma, len) = match self.output.compact_room(pos) {
            Some(room) => {
                let len = name(room, usize::from(self.is_first))?;
                (room, pos, usize::from(!self.is_first), len)
            }
            None => {
                let room = self.output.indented_room(pos)?;
                let depth = self.path.depth();
                let line = self.margin.next_line(room, self.is_first, depth)?;
                let room = room.get_mut(line..)?.first_chunk_mut::<SMALL_ROOM>()?;
                let len = name(room, 1)? + 1;
                (room, pos + line, 0, len)
            }
        };
        self.is_first = false;
        // The mask stands in for a bounds check.
        let room = room[len % 64..].first_chunk_mut::<NUMBER_ROOM>()?;
        let pos = start + len;
        Some(match value {
            Glance::Null => pos + literal(room, None),
            Glance::Bool(value) => pos + literal(room, Some(value)),
            Glance::Unsigned(value) => pos + print::integer(room, false, value),
            Glance::Signed(value) => pos + print::integer(room, value < 0, value.unsigned_abs()),
            Glance::Float(value) => self.plain_float(pos, value),
            Glance::Text(text) => match short_string(room, text, self.options.has(EXTRA_ESCAPES)) {
                Some(len) => pos + len,
                None => self.any_string(pos, text.as_bytes()),
            },
            Glance::Spelled(Spelled { padded, len }) => {
                room[..padded.len()].copy_from_slice(padded);
                pos + len
            }
            Glance::Empty | Glance::Distinct | Glance::Unknown => {
                self.mark_name(start + comma);
                pos
            }
        })
    }

    /// [`try_member`](Self::try_member), for a name that is not known at compile time.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn try_entry(&mut self, pos: usize, name: &str, value: Glance<'_>) -> Option<usize> {
        let escapes_more = self.options.has(EXTRA_ESCAPES);
        self.try_member(
            pos,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |room, skip| {
                let comma = skip ^ 1;
                room[0] = b',';
                let quoted = room[comma..].first_chunk_mut::<NUMBER_ROOM>()?;
                let len = comma + short_string(quoted, name, escapes_more)?;
                room[len..][..2].copy_from_slice(b": ");
                Some(len + 1)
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
        self.path.set_mark(self.offset_of(pos));
    }

    /// Has pointers end at the object, since a scalar that [`try_member`](Self::try_member) has
    /// written leaves the mark of an earlier member.
    pub(crate) fn unmark_name(&mut self) {
        self.path.set_mark(0);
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
        let mark = self.path.take_mark();
        let end = self.with_switches(STRINGIFY_NUMBERS, true, |enc| {
            enc.buffered(|enc| write(enc, pos))
        })?;
        let first = self.output.bytes().get(pos..end).and_then(<[u8]>::first);
        let error = match first.copied().and_then(Kind::of) {
            Some(kind @ (Kind::String | Kind::Number | Kind::Bool)) => {
                self.path.set_mark(mark);
                return Ok(match kind {
                    Kind::String => end,
                    _ => self.quote(pos, end),
                });
            }
            Some(kind) => {
                let rule = "a name must be written as a string, a number or a boolean";
                Error::new(
                    ErrorKind::WrongKind,
                    alloc::format!("{rule}, not as {kind}"),
                )
            }
            None => not_one_value(),
        };
        Err(self.reject(error, pos))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn before_member(&self, pos: usize) -> Before {
        Before {
            offset: self.offset_of(pos),
            is_first: self.is_first,
        }
    }

    /// Takes back the member that ends at `end`, if its value is `null`, `""`, `{}` or `[]`.
    #[inline(never)]
    pub(crate) fn take_back_if_empty(&mut self, before: Before, end: usize) -> usize {
        // No longer value ends as one of those does, but for a string with an escaped quote.
        match self.written_since(before.offset, end) {
            Some([.., b'\\', b'"', b'"']) => end,
            Some(text @ ([.., b'l'] | [.., b'"', b'"'] | [.., b'{', b'}'] | [.., b'[', b']']))
                if text[0].is_ascii() =>
            {
                let start = end - text.len();
                self.go_back(before, 0);
                start
            }
            _ => end,
        }
    }

    /// Has `write` write a value at `pos` as if it were the open object itself, takes that back, and
    /// returns its text.
    pub(crate) fn write_apart(
        &mut self,
        pos: usize,
        write: &mut dyn FnMut(&mut Self) -> Result<usize>,
    ) -> Result<Vec<u8>> {
        let (before, mark) = (self.before_member(pos), self.path.take_mark());
        let end = self.buffered(write)?;
        let text = self.written_since(before.offset, end).unwrap_or_default();
        let text = text.to_vec();
        self.go_back(before, mark);
        Ok(text)
    }

    fn go_back(&mut self, before: Before, mark: Mark) {
        self.is_first = before.is_first;
        self.path.go_back(self.depth(), mark);
    }

    /// The contents of the string that was written at `pos`.
    pub(crate) fn string_at(&self, pos: usize) -> String {
        contents_lossy(self.output.bytes(), pos).unwrap_or_default()
    }
}
