//! A serde `Deserializer` on the decoder's steps.
//!
//! An impl can return a value without having read one, or after an error. So the end of the value
//! does not travel with the result: the reader stores it, where the caller checks it.

mod containers;
mod name;
pub(super) mod number;

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use core::any::type_name;
use core::iter;
use core::marker::PhantomData;

use containers::{Members, visit_array};
use name::Name;
use number::Number;
use serde::de::value::{BorrowedStrDeserializer, MapDeserializer};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Expected, IntoDeserializer, Visitor};

use super::conventions::{NUMBER, RAW_VALUE, takes_digits};
use super::failure::{Failure, Outcome};
use crate::error::{Category, Error, Result};
use crate::options::switches::STRINGIFY_NUMBERS;
use crate::text::Decoder;
use crate::typed::adapter::Own;
use crate::typed::target::read;
use crate::typed::traits::JsonUnmarshal;
use crate::wire::number::simple_integer;

/// In place of an end: the reader has not been used.
const UNTOUCHED: usize = usize::MAX;
/// In place of an end: reading stopped inside the value. Any true end is less.
const BROKEN: usize = usize::MAX - 1;

/// Reads the value at `pos`, and returns it with its end.
pub(super) fn whole<'de, T: Deserialize<'de>>(
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<(T, usize)> {
    let mut end = UNTOUCHED;
    dec.word_errors();
    let value = part(dec, pos, dec.depth(), &mut end, PhantomData);
    // An impl may have swallowed or replaced the error that stopped the decoder.
    dec.check_usable()?;
    value.map(|value| (value, end)).map_err(|failure| failure.0)
}

/// Has `seed` read a value inside `depth` containers, and gives its own errors that position.
#[inline]
fn part<'de, S: DeserializeSeed<'de>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    depth: usize,
    end: &mut usize,
    seed: S,
) -> Outcome<S::Value> {
    let start = dec.offset_of(pos);
    *end = UNTOUCHED;
    match seed.deserialize(Reader {
        dec,
        pos,
        depth,
        end,
        keeps_text: keeps_text::<S::Value>(),
    }) {
        Ok(value) if *end < BROKEN => Ok(value),
        Ok(_) => Err(blame(dec, Failure::misuse(), start, depth, end)),
        Err(failure) => Err(blame(dec, failure, start, depth, end)),
    }
}

/// Gives the error its position, and leaves the decoder between two tokens.
#[cold]
#[inline(never)]
fn blame(
    dec: &mut Decoder<'_>,
    failure: Failure,
    start: u64,
    depth: usize,
    end: &mut usize,
) -> Failure {
    let failure = locate(dec, failure, start, depth);
    match *end {
        UNTOUCHED => {
            *end = BROKEN;
            return Failure(dec.abandon(failure.0, dec.pos_of(start)));
        }
        BROKEN => {}
        end => dec.settle(end),
    }
    failure
}

#[cold]
fn locate(dec: &mut Decoder<'_>, Failure(error): Failure, offset: u64, depth: usize) -> Failure {
    Failure(match error.category() {
        _ if !error.needs_position() => error,
        Category::Semantic => dec.place(error, offset, depth),
        _ => dec.stop(error, offset, depth),
    })
}

struct Reader<'r, 'de> {
    dec: &'r mut Decoder<'de>,
    pos: usize,
    depth: usize,
    end: &'r mut usize,
    /// The value may be a string that is still open, at the end of a prefix.
    keeps_text: bool,
}

/// Whether a `T` is known to hold a string as it is. Any other type may parse it, and half of a
/// number is another number.
#[inline(always)]
fn keeps_text<T>() -> bool {
    let is = |other: &str| type_name::<T>() == other;
    #[cfg(feature = "serde_json")]
    if is(type_name::<serde_json::Value>()) {
        return true;
    }
    is(type_name::<String>())
        || is(type_name::<Option<String>>())
        || is(type_name::<Box<str>>())
        || is(type_name::<Cow<'_, str>>())
}

impl<'r, 'de> Reader<'r, 'de> {
    #[inline(always)]
    fn first(&self) -> u8 {
        self.dec.byte(self.pos)
    }

    /// Takes the result of a step that reads the whole value.
    #[inline(always)]
    fn finish<T>(self, read: Result<(T, usize)>) -> Outcome<T> {
        match read {
            Ok((value, end)) => {
                *self.end = end;
                Ok(value)
            }
            Err(error) => Err(self.failed(error)),
        }
    }

    /// A scalar that did not fit has been passed, so an impl that drops the error can go on.
    #[cold]
    #[inline(never)]
    fn failed(self, error: Error) -> Failure {
        let is_passed = !self.dec.has_failed() && self.dec.depth() == self.depth;
        *self.end = match is_passed {
            true => self.dec.pos_of(self.dec.offset()),
            false => BROKEN,
        };
        Failure(error)
    }

    #[cold]
    #[inline(never)]
    fn wrong_kind(self, expected: &dyn Expected) -> Failure {
        let error = self.dec.wrong_kind(self.pos, expected);
        self.failed(error)
    }

    #[inline(always)]
    fn literal<const N: usize>(self, text: &'static [u8; N]) -> Outcome<()> {
        let end = self.dec.literal(self.pos, text);
        self.finish(end.map(|end| ((), end)))
    }

    /// Reads a number as this crate's own impl does, but that `null` is not zero.
    #[inline(always)]
    fn own<T: JsonUnmarshal<'de>>(self, expected: &dyn Expected) -> Outcome<T> {
        if self.first() == b'n' {
            return Err(self.wrong_kind(expected));
        }
        let value = read::<T, Own>(self.dec, self.pos);
        self.finish(value)
    }

    #[inline]
    fn integer<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        if !self.dec.options.has(STRINGIFY_NUMBERS)
            && let Some((value, end)) = simple_integer(self.dec.bytes(), self.pos)
        {
            *self.end = end;
            return visitor.visit_u64(value);
        }
        let number = Number::read_integer(self.dec, self.pos, &visitor);
        self.finish(number)?.visit_integer(visitor)
    }

    #[inline(always)]
    fn string(self) -> Outcome<Name<'de, 'r>> {
        *self.end = BROKEN;
        let string = self.dec.scanned_string(self.pos, self.keeps_text)?;
        *self.end = string.span().end;
        Ok(Name::new(string, false))
    }

    /// A wrapper opens no container, so a type that is a cycle of them would pass the depth limit.
    #[inline(always)]
    fn inner(self) -> Outcome<Self> {
        match self.dec.check_stack(self.pos) {
            Ok(()) => Ok(self),
            Err(error) => Err(self.failed(error)),
        }
    }

    /// A visitor that takes anything may be filling serde's buffer, out of which the type is later
    /// read by a recursion that no stack check sees. So the value may nest only as in serde_json.
    #[inline]
    fn buffered<T>(self, visit: impl FnOnce(Reader<'_, 'de>) -> Outcome<T>) -> Outcome<T> {
        const MOST_LEVELS: usize = 128;
        let dec = self.dec;
        let outer = dec.options.get_max_depth();
        (dec.options).set_default_max_depth(outer.min(self.depth + MOST_LEVELS));
        let outcome = visit(Reader { dec, ..self });
        dec.options.set_default_max_depth(outer);
        outcome
    }

    /// serde_json's raw values and exact numbers ask for a map whose one entry holds their JSON.
    fn raw<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Outcome<V::Value> {
        *self.end = BROKEN;
        let (text, borrowed);
        (text, borrowed, *self.end) = self.dec.raw(self.pos)?;
        match borrowed {
            Some(json) => visit_entry(name, BorrowedStrDeserializer::new(json), visitor),
            None => visit_entry(name, text, visitor),
        }
    }
}

fn visit_entry<'de, V: Visitor<'de>>(
    name: &'static str,
    value: impl IntoDeserializer<'de, Failure>,
    visitor: V,
) -> Outcome<V::Value> {
    visitor.visit_map(MapDeserializer::new(iter::once((name, value))))
}

/// Methods that differ from `$target` only by a hint that JSON has no use for.
macro_rules! forward {
    ($target:ident: $($method:ident($($hint:ty),*)),*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, $(_: $hint,)* visitor: V) -> Outcome<V::Value> {
            self.$target(visitor)
        }
    )*};
}

/// The methods for numbers, of a deserializer that has `integer` and `own`.
macro_rules! numbers {
    () => {
        forward!(integer: deserialize_u8(), deserialize_u16(), deserialize_u32(), deserialize_u64(),
            deserialize_i8(), deserialize_i16(), deserialize_i32(), deserialize_i64());
        numbers!(deserialize_f32 => visit_f32, deserialize_f64 => visit_f64,
            deserialize_u128 => visit_u128, deserialize_i128 => visit_i128);
    };
    ($($method:ident => $visit:ident),*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
            let value = self.own(&visitor)?;
            visitor.$visit(value)
        }
    )*};
}
use {forward, numbers};

impl<'de> Deserializer<'de> for Reader<'_, 'de> {
    type Error = Failure;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.first() {
            b'"' => self.deserialize_str(visitor),
            b'-' | b'0'..=b'9' if takes_digits::<V::Value>() => self.raw(NUMBER, visitor),
            b'-' | b'0'..=b'9' => {
                let number = Number::read_bare(self.dec, self.pos);
                self.finish(number)?.visit(visitor)
            }
            b't' | b'f' => self.deserialize_bool(visitor),
            b'[' => self.buffered(|reader| visit_array(reader, visitor)),
            b'{' => self.buffered(|reader| reader.deserialize_map(visitor)),
            _ => self.deserialize_unit(visitor),
        }
    }

    numbers!();
    forward!(deserialize_str: deserialize_string(), deserialize_char(), deserialize_identifier());
    forward!(deserialize_bytes: deserialize_byte_buf());
    forward!(deserialize_unit: deserialize_unit_struct(&'static str));
    forward!(deserialize_seq: deserialize_tuple(usize), deserialize_tuple_struct(&'static str, usize));

    #[inline]
    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        let value = match self.first() {
            b't' => self.literal(b"true").map(|()| true),
            b'f' => self.literal(b"false").map(|()| false),
            _ => Err(self.wrong_kind(&visitor)),
        };
        visitor.visit_bool(value?)
    }

    #[inline]
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.first() {
            b'"' => self.string()?.deserialize_str(visitor),
            _ => Err(self.wrong_kind(&visitor)),
        }
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.first() {
            b'"' => self.string()?.deserialize_bytes(visitor),
            _ => self.deserialize_seq(visitor),
        }
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.first() {
            b'n' => self.literal(b"null").and_then(|()| visitor.visit_none()),
            _ => visitor.visit_some(self.inner()?),
        }
    }

    #[inline]
    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.first() {
            b'n' => self.literal(b"null").and_then(|()| visitor.visit_unit()),
            _ => Err(self.wrong_kind(&visitor)),
        }
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Outcome<V::Value> {
        match name {
            RAW_VALUE => self.raw(name, visitor),
            _ => visitor.visit_newtype_struct(self.inner()?),
        }
    }

    #[inline]
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.first() {
            b'[' => visit_array(self, visitor),
            _ => Err(self.wrong_kind(&visitor)),
        }
    }

    #[inline]
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.first() {
            b'{' => Members::visit(self, None, |members| visitor.visit_map(members)),
            _ => Err(self.wrong_kind(&visitor)),
        }
    }

    #[inline]
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        match self.first() {
            b'{' => Members::visit(self, Some(fields), |members| visitor.visit_map(members)),
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        match self.first() {
            b'"' => self.string()?.deserialize_enum(name, variants, visitor),
            b'{' => Members::visit(self, None, |members| visitor.visit_enum(members)),
            _ => Err(self.wrong_kind(&visitor)),
        }
    }

    #[inline]
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        self.dec.leave_offered_member();
        let end = self.dec.skip(self.pos);
        self.finish(end.map(|end| ((), end)))?;
        visitor.visit_unit()
    }
}
