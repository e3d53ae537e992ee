//! Reads a value without recursion.
//!
//! The items of the open containers wait on two stacks, so each container is allocated once, at
//! its final size. An object that takes members on top of others, because it is being merged into
//! or has a name twice, is built in a [`Map`] instead.

use alloc::vec::Vec;
use core::borrow::BorrowMut;
use core::iter;
use core::mem::{self, ManuallyDrop};

use super::depth::{DROP_BYTES_PER_LEVEL, DropRoom};
use super::map::{Key, Member};
use super::{Map, Number, Repr, Value};
use crate::error::{Error, Result};
use crate::options::switches::MERGE_WITH_LEGACY_SEMANTICS;
use crate::text::Decoder;
use crate::text::decoder::Sink;
use crate::text::grammar::Container;
use crate::text::stack_budget::StackBudget;
use crate::wire::number::{self, Decimal};

/// Where the next value goes.
#[derive(Clone, Copy)]
enum Frame {
    Root,
    /// On top of `elements`, where this array's begin at the given index.
    Array(usize),
    /// Into the last of `members`, where this object's begin at the given index.
    Object(usize),
    /// Into the member at the given position in the last of `maps`.
    Map(usize),
}

pub(crate) struct Builder {
    root: Value,
    top: Frame,
    outer: Vec<Frame>,
    elements: Vec<Value>,
    members: Vec<Member<Value>>,
    maps: Vec<Map>,
    /// An object merges into one that is in its place, rather than replacing it.
    merges: bool,
    room: DropRoom,
}

/// Reads the value at `pos` into `value`, and returns its end. Being generic, this large loop is
/// compiled only in the programs that read a `Value`.
#[inline(never)]
pub(super) fn read_into(
    mut value: impl BorrowMut<Value>,
    dec: &mut Decoder<'_>,
    pos: usize,
) -> Result<usize> {
    let mut builder = Builder::new(value.borrow_mut().take(), dec.stack_budget);
    builder.merges = !dec.options.has(MERGE_WITH_LEGACY_SEMANTICS);
    let outcome = dec.read_to_sink(pos, &mut builder);
    *value.borrow_mut() = builder.finish();
    outcome
}

impl Builder {
    pub(crate) fn new(root: Value, budget: StackBudget) -> Self {
        Self {
            root,
            top: Frame::Root,
            outer: Vec::new(),
            elements: Vec::new(),
            members: Vec::new(),
            maps: Vec::new(),
            merges: false,
            room: DropRoom::new(budget, DROP_BYTES_PER_LEVEL),
        }
    }

    /// After an error this closes what is open, so a merge loses none of its target's other members.
    #[inline]
    pub(crate) fn finish(mut self) -> Value {
        while !self.outer.is_empty() {
            self.end();
        }
        self.root
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn put(&mut self, value: Value) {
        // With nothing to drop on either side, the value goes from registers straight to its place.
        let value = ManuallyDrop::new(value);
        let place = self.vacancy();
        mem::forget(mem::replace(place, ManuallyDrop::into_inner(value)));
    }

    /// The next value's place, which holds `Null`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn vacancy(&mut self) -> &mut Value {
        match self.top {
            Frame::Array(_) => {
                let at = self.elements.len();
                self.elements.extend(iter::once_with(|| Value::Null));
                &mut self.elements[at]
            }
            Frame::Object(_) => {
                let at = self.members.len() - 1;
                &mut self.members[at].value
            }
            Frame::Root | Frame::Map(_) => self.vacate_existing(),
        }
    }

    #[cold]
    fn vacate_existing(&mut self) -> &mut Value {
        let place = self.existing();
        *place = Value::Null;
        place
    }

    /// The next value's place, at the root or in a map.
    fn existing(&mut self) -> &mut Value {
        match (self.top, self.maps.last_mut()) {
            (Frame::Map(position), Some(map)) => map.value_at_mut(position),
            _ => &mut self.root,
        }
    }

    /// Begins a member whose name the innermost object has not had.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new_member(&mut self, key: Key) {
        let key = ManuallyDrop::new(key);
        self.members.extend(iter::once_with(|| Member {
            key: ManuallyDrop::into_inner(key),
            value: Value::Null,
        }));
    }

    /// Begins a member whose name the innermost object may have.
    #[cold]
    #[inline]
    fn any_member(&mut self, key: Key) {
        if let Frame::Object(first) = self.top {
            self.maps
                .push(Map::from_unique(self.members.split_off(first)));
        }
        if let Some(map) = self.maps.last_mut() {
            let position = map.get_index_of(key.as_str());
            self.top = Frame::Map(position.unwrap_or_else(|| map.push_unique(key, Value::Null)));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn begin(&mut self, container: Container) -> Result<()> {
        self.room.enter(self.outer.len())?;
        let frame = match (container, self.top) {
            (Container::Array, _) => Frame::Array(self.elements.len()),
            (_, Frame::Root | Frame::Map(_)) if self.reopen_existing() => Frame::Map(0),
            (_, Frame::Root) => {
                // Enough that a small record makes the stack grow no further.
                self.members.reserve(16);
                Frame::Object(0)
            }
            _ => Frame::Object(self.members.len()),
        };
        self.outer.push(mem::replace(&mut self.top, frame));
        Ok(())
    }

    #[cold]
    fn reopen_existing(&mut self) -> bool {
        let merges = self.merges;
        let existing = self.existing().as_object_mut().filter(|_| merges);
        let existing = existing.map(mem::take);
        existing.map(|map| self.maps.push(map)).is_some()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn end(&mut self) {
        let ended = mem::replace(&mut self.top, self.outer.pop().unwrap_or(Frame::Root));
        let members = match ended {
            Frame::Array(first) => {
                let elements = take_from(&mut self.elements, first);
                return self.put(Value::Array(elements));
            }
            Frame::Object(first) => Map::from_unique(take_from(&mut self.members, first)),
            Frame::Map(_) | Frame::Root => self.maps.pop().unwrap_or_default(),
        };
        self.put(Value::Object(members));
    }
}

/// Moves the top of `stack` into a `Vec` of its own, with no room to spare.
#[cfg_attr(not(debug_assertions), inline(always))]
fn take_from<T>(stack: &mut Vec<T>, first: usize) -> Vec<T> {
    /// From here on, handing over the stack's own memory beats a copy.
    const LARGE: usize = 4096;
    if first == 0 && stack.len() >= LARGE {
        stack.shrink_to_fit();
        return mem::take(stack);
    }
    stack.split_off(first)
}

/// Stops at the container that begins at `start`, which the decoder is inside unless it is empty.
#[cold]
pub(crate) fn stop_at_container(dec: &mut Decoder<'_>, error: Error, start: u64) -> Error {
    let is_inside = dec.stack.top.start == start;
    dec.stop(error, start, dec.depth() - usize::from(is_inside))
}

impl<'de> Sink<'de> for Builder {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        let (text, span) = dec.string_or_open(pos, true)?;
        self.put(Value::String(text.into()));
        Ok(span.end)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        Number::read(dec, pos, self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn name(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        let (name, is_new) = dec.name_by_shape(pos)?;
        match self.top {
            Frame::Object(_) if is_new => self.new_member(Key::from_padded(name.padded())),
            _ => self.any_member(Key::new(name.text())),
        }
        Ok(name.span().end)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn literal(&mut self, value: Option<bool>) -> Result<()> {
        self.put(value.map_or(Value::Null, Value::Bool));
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, dec: &mut Decoder<'de>, container: Container, start: u64) -> Result<()> {
        self.begin(container)
            .map_err(|error| stop_at_container(dec, error, start))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, _: &mut Decoder<'de>, _: Container, _: usize) -> Result<()> {
        self.end();
        Ok(())
    }
}

impl Number {
    /// Hands the bare number at `pos` to `take`, and returns its end. Each kind of number has a
    /// call of its own, so that `take` is compiled for that kind alone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read(
        dec: &mut Decoder<'_>,
        pos: usize,
        take: &mut impl TakeNumber,
    ) -> Result<usize> {
        if let Some(end) = Self::read_common(dec.bytes(), pos, take) {
            return Ok(end);
        }
        let (number, end) = Self::read_unusual(dec, pos)?;
        take.take_number(number);
        Ok(end)
    }

    /// As [`read`](Self::read), if the number is valid, short, and followed by some byte.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read_common(
        bytes: &[u8],
        pos: usize,
        take: &mut impl TakeNumber,
    ) -> Option<usize> {
        if let Some((value, end)) = number::long_integer(bytes, pos) {
            take.take_number(Self(Repr::Unsigned(value)));
            return Some(end);
        }
        let decimal = number::scan(bytes, pos).ok()?;
        if decimal.end >= bytes.len() {
            return None;
        } else if !decimal.is_integer {
            take.take_number(Self::from_short_float(&decimal)?);
        } else if !decimal.negative && decimal.digits <= number::SAFE_DIGITS {
            take.take_number(Self(Repr::Unsigned(decimal.significand)));
        } else {
            take.take_number(Self::from_short(&decimal)?);
        }
        Some(decimal.end)
    }

    #[cold]
    #[inline(never)]
    fn read_unusual(dec: &mut Decoder<'_>, pos: usize) -> Result<(Self, usize)> {
        let (start, Decimal { end, .. }) = dec.number(pos)?;
        match Self::from_valid(dec.number_text(start, end)) {
            Ok(number) => Ok((number, end)),
            Err(error) => Err(dec.reject(error, dec.offset_of(start), end)),
        }
    }
}

/// A closure could not be told to inline at each of its calls.
pub(crate) trait TakeNumber {
    fn take_number(&mut self, number: Number);
}

impl TakeNumber for Builder {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_number(&mut self, number: Number) {
        self.put(Value::Number(number));
    }
}
