//! Presents arrays and objects to visitors, which may stop early or call in any order.

use alloc::string::String;
use core::any::type_name;
use core::mem;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use super::super::conventions::{NUMBER, RAW_VALUE};
use super::super::failure::{Failure, Outcome};
use super::name::Name;
use super::{BROKEN, Reader, locate, part};
use crate::error::{ErrorKind, Result};
use crate::options::switches::REJECT_UNKNOWN_MEMBERS;
use crate::text::Decoder;
use crate::text::decoder::Next;
use crate::text::grammar::{Container, Expect};

/// Where the cursor of a container stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// At an element or a name.
    Item,
    AfterName,
    AfterValue,
    /// After the closing bracket.
    Outside,
}

/// An array or object that is being read.
struct Cursor<'r, 'de> {
    dec: &'r mut Decoder<'de>,
    /// Each step takes the position and puts one back only if it can be gone on from.
    pos: usize,
    place: Place,
    depth: usize,
}

impl<'r, 'de> Cursor<'r, 'de> {
    #[inline(always)]
    fn new(dec: &'r mut Decoder<'de>, next: Next, outer_depth: usize) -> Self {
        let (pos, place) = match next {
            Next::Item(pos) => (pos, Place::Item),
            Next::End(end) => (end, Place::Outside),
        };
        let depth = outer_depth + 1;
        Self {
            dec,
            pos,
            place,
            depth,
        }
    }

    /// Moves to the next item, with `step` if one has been read, and returns whether there is one.
    #[inline(always)]
    fn advance(
        &mut self,
        step: impl FnOnce(&mut Decoder<'de>, usize) -> Result<Next>,
    ) -> Outcome<bool> {
        match self.place {
            _ if self.pos >= BROKEN => return Err(Failure::misuse()),
            Place::AfterValue => {}
            Place::AfterName => return Err(Failure::misuse()),
            place => return Ok(place == Place::Item),
        }
        (self.pos, self.place) = match step(self.dec, mem::replace(&mut self.pos, BROKEN))? {
            Next::Item(pos) => (pos, Place::Item),
            Next::End(end) => (end, Place::Outside),
        };
        Ok(self.place == Place::Item)
    }

    #[inline(always)]
    fn value<S: DeserializeSeed<'de>>(&mut self, pos: usize, seed: S) -> Outcome<S::Value> {
        self.place = Place::AfterValue;
        part(self.dec, pos, self.depth, &mut self.pos, seed)
    }

    /// Sets `end` once a visitor is done, or fails with `excess` if it has left an item.
    #[inline]
    fn close(
        &mut self,
        step: impl FnOnce(&mut Decoder<'de>, usize) -> Result<Next>,
        excess: &str,
        end: &mut usize,
    ) -> Outcome<()> {
        let failure = match self.advance(step) {
            Ok(false) => {
                *end = self.pos;
                return Ok(());
            }
            Ok(true) => Failure::new(ErrorKind::WrongLength, excess),
            Err(failure) => failure,
        };
        Err(self.give_up(failure, end))
    }

    /// Stops before the next member that has one of these names, and leaves the others to whatever
    /// has offered them.
    #[cold]
    fn pass_all_but(&mut self, names: &[&str]) -> Outcome<()> {
        while self.advance(Decoder::next_member)? {
            let span = self.dec.name(mem::replace(&mut self.pos, BROKEN))?;
            let found = self.dec.contents(span);
            if names.iter().any(|name| name.as_bytes() == found) {
                self.pos = span.quote;
                break;
            }
            self.dec.leave_offered_member();
            let value = self.dec.colon(span.end)?;
            (self.pos, self.place) = (self.dec.skip(value)?, Place::AfterValue);
        }
        Ok(())
    }

    /// Leaves the decoder between two tokens after an error, and `end` set if the container ended.
    #[cold]
    #[inline(never)]
    fn give_up(&mut self, mut failure: Failure, end: &mut usize) -> Failure {
        if self.pos >= BROKEN {
            return failure;
        }
        let top = &mut self.dec.stack.top;
        match self.place {
            Place::Outside => *end = self.pos,
            Place::AfterValue => {}
            Place::Item if top.container == Container::Array => {
                return Failure(self.dec.abandon(failure.0, self.pos));
            }
            // Any comma has been passed, so this is as good as the first name.
            Place::Item => top.expect = Expect::First,
            Place::AfterName => {
                top.expect = Expect::Colon;
                failure = self.blame_name(failure);
            }
        }
        self.dec.settle(self.pos);
        failure
    }

    #[cold]
    #[inline(never)]
    fn blame_name(&mut self, failure: Failure) -> Failure {
        locate(self.dec, failure, self.dec.stack.top.mark, self.depth)
    }
}

#[inline]
pub(super) fn visit_array<'de, V: Visitor<'de>>(
    reader: Reader<'_, 'de>,
    visitor: V,
) -> Outcome<V::Value> {
    const EXCESS: &str = "the array has too many elements";
    let (dec, end) = (reader.dec, reader.end);
    *end = BROKEN;
    let next = dec.open_array(reader.pos)?;
    let mut cursor = Cursor::new(dec, next, reader.depth);
    match visitor.visit_seq(&mut cursor) {
        Ok(value) => (cursor.close(Decoder::next_element, EXCESS, end)).map(|()| value),
        Err(failure) => Err(cursor.give_up(failure, end)),
    }
}

impl<'de> SeqAccess<'de> for &mut Cursor<'_, 'de> {
    type Error = Failure;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        match self.advance(Decoder::next_element)? {
            true => self.value(self.pos, seed).map(Some),
            false => Ok(None),
        }
    }
}

pub(super) struct Members<'r, 'de> {
    cursor: Cursor<'r, 'de>,
    /// A struct's names, if others are rejected.
    known: Option<&'static [&'static str]>,
    is_struct: bool,
    /// A struct's names, if it is embedded, and so sees no others.
    lifted: Option<&'static [&'static str]>,
}

impl<'r, 'de> Members<'r, 'de> {
    #[inline]
    pub(super) fn visit<T>(
        reader: Reader<'r, 'de>,
        fields: Option<&'static [&'static str]>,
        visit: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let (dec, end) = (reader.dec, reader.end);
        *end = BROKEN;
        let next = dec.open_object(reader.pos)?;
        let mut members = Self {
            lifted: fields.filter(|_| dec.takes_members_by_name()),
            known: fields.filter(|_| dec.options.has(REJECT_UNKNOWN_MEMBERS)),
            is_struct: fields.is_some(),
            cursor: Cursor::new(dec, next, reader.depth),
        };
        match visit(&mut members) {
            Ok(value) if members.cursor.place == Place::Outside => {
                *end = members.cursor.pos;
                Ok(value)
            }
            Ok(value) => members.close_unfinished(end).map(|()| value),
            Err(failure) => Err(members.cursor.give_up(failure, end)),
        }
    }

    #[inline(never)]
    fn close_unfinished(&mut self, end: &mut usize) -> Outcome<()> {
        (self.cursor).close(Decoder::next_member, "the object has too many members", end)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_name(&mut self) -> Outcome<Option<Name<'de, '_>>> {
        let cursor = &mut self.cursor;
        if let Some(names) = self.lifted {
            cursor.pass_all_but(names)?;
        }
        if !cursor.advance(Decoder::next_member)? {
            return Ok(None);
        }
        let pos = mem::replace(&mut cursor.pos, BROKEN);
        let name = cursor.dec.name_by_shape(pos)?.0;
        (cursor.pos, cursor.place) = (name.span().end, Place::AfterName);
        Ok(Some(Name::new(name, true)))
    }
}

#[inline(never)]
fn refuse_unknown(name: &str, known: &'static [&'static str]) -> Outcome<()> {
    if known.contains(&name) {
        return Ok(());
    }
    let Failure(error) = serde::de::Error::unknown_field(name, known);
    let hint = "`reject_unknown_members` refuses it";
    Err(error.with_hint(hint).into())
}

/// serde_json's `Value` would parse the string under such a name again, past every check, and
/// serde's buffers may hand it to one later. Only a map with `String` keys is known not to.
#[cold]
fn refuse_reserved(name: &str, key_type: &str) -> Outcome<()> {
    if key_type == type_name::<String>() {
        return Ok(());
    }
    let message = alloc::format!("the name \"{name}\" is reserved by serde_json");
    Err(Failure::new(ErrorKind::InvalidValue, message))
}

impl<'de> MapAccess<'de> for &mut Members<'_, 'de> {
    type Error = Failure;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let (known, is_struct) = (self.known, self.is_struct);
        let Some(name) = self.next_name()? else {
            return Ok(None);
        };
        let key = match name.as_str() {
            name @ (RAW_VALUE | NUMBER) if !is_struct => {
                refuse_reserved(name, type_name::<S::Value>())
            }
            name => known.map_or(Ok(()), |known| refuse_unknown(name, known)),
        };
        match key.and_then(|()| seed.deserialize(name)) {
            Ok(key) => Ok(Some(key)),
            Err(failure) => Err(self.cursor.blame_name(failure)),
        }
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<S::Value> {
        let cursor = &mut self.cursor;
        if cursor.place != Place::AfterName || cursor.pos >= BROKEN {
            return Err(Failure::misuse());
        }
        let pos = cursor.dec.colon(mem::replace(&mut cursor.pos, BROKEN))?;
        cursor.value(pos, seed)
    }
}

impl<'de> EnumAccess<'de> for &mut Members<'_, 'de> {
    type Error = Failure;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Outcome<(S::Value, Self)> {
        let empty = || Failure::new(ErrorKind::WrongLength, "expected a variant, found `{}`");
        Ok((self.next_key_seed(seed)?.ok_or_else(empty)?, self))
    }
}

impl<'de> VariantAccess<'de> for &mut Members<'_, 'de> {
    type Error = Failure;

    fn unit_variant(mut self) -> Outcome<()> {
        self.next_value()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Outcome<S::Value> {
        self.next_value_seed(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(mut self, _: usize, visitor: V) -> Outcome<V::Value> {
        self.next_value_seed(Content(None, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(
        mut self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        self.next_value_seed(Content(Some(fields), visitor))
    }
}

/// The content of a struct variant with these fields, or else of a tuple variant.
struct Content<V>(Option<&'static [&'static str]>, V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Content<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<V::Value, D::Error> {
        match self.0 {
            Some(fields) => reader.deserialize_struct("", fields, self.1),
            None => reader.deserialize_seq(self.1),
        }
    }
}
