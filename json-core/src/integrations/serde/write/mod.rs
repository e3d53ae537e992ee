//! A serde `Serializer` on the encoder's steps.
//!
//! Its `Ok` is the end of the value, which an impl can neither make nor keep, and so gets only by
//! writing exactly one value.

mod containers;

use alloc::string::String;
use core::fmt::{Display, Write as _};

use containers::{Entries, Fields, Form, Open};
use serde::ser::{Error as _, Serialize, Serializer};

use super::conventions::{NUMBER, RAW_VALUE};
use super::failure::{Failure, Outcome};
use crate::error::{Error, Result};
use crate::impls::floats::WithPoint;
use crate::options::switches::DETERMINISTIC;
use crate::text::Encoder;
use crate::text::grammar::Container;
use crate::typed::adapter::{MarshalAs, Own};
use crate::typed::slot::{Written, write};

/// Writes `value` at `pos` and returns its end.
pub(super) fn whole<T: Serialize + ?Sized>(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: &T,
) -> Result<usize> {
    let (depth, fields) = (enc.depth(), enc.field_names.len());
    // A map gives its entries one by one, so it can be sorted only once it has been written.
    let end = match enc.options().has(DETERMINISTIC) {
        true => enc.buffered(|enc| part(enc, pos, depth, value)),
        false => part(enc, pos, depth, value),
    };
    enc.field_names.truncate(fields);
    end.map_err(|failure| failure.0)
}

/// Writes a value inside `depth` containers, and gives the impl's own errors its position.
#[cfg_attr(not(debug_assertions), inline(always))]
fn part<T: Serialize + ?Sized>(
    enc: &mut Encoder<'_>,
    pos: usize,
    depth: usize,
    value: &T,
) -> Outcome<usize> {
    let start = enc.offset_of(pos);
    let end = value.serialize(Writer { enc, pos });
    let end = end.map(|written| written.0);
    end.map_err(|failure| blame(enc, failure.0, start, depth))
}

#[cold]
#[inline(never)]
fn blame(enc: &mut Encoder<'_>, error: Error, start: u64, depth: usize) -> Failure {
    Failure(enc.blame_value(error, start, depth))
}

struct Writer<'w, 'e> {
    enc: &'w mut Encoder<'e>,
    pos: usize,
}

impl<'w> Writer<'w, '_> {
    #[inline]
    fn adapted<T: ?Sized, A: MarshalAs<T>>(self, value: &T) -> Outcome<Written<'w>> {
        Ok(Written::at(write::<T, A>(self.enc, self.pos, value)?))
    }

    /// A wrapper opens no container, so a cycle of them would pass the depth limit.
    #[inline]
    fn inner<T: Serialize + ?Sized>(self, value: &T) -> Outcome<Written<'w>> {
        self.enc.check_stack(self.pos)?;
        value.serialize(self)
    }

    /// Opens the object around a variant's content.
    fn variant(mut self, name: &str) -> Outcome<Self> {
        let pos = self.enc.open(self.pos, Container::Object)?;
        self.pos = self.enc.member(pos, name)?;
        Ok(self)
    }
}

macro_rules! scalars {
    ($adapter:ty; $($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Outcome<Self::Ok> {
            self.adapted::<$type, $adapter>(&value)
        }
    )*};
}

impl<'w, 'e> Serializer for Writer<'w, 'e> {
    type Ok = Written<'w>;
    type Error = Failure;
    type SerializeSeq = Open<'w, 'e>;
    type SerializeTuple = Open<'w, 'e>;
    type SerializeTupleStruct = Open<'w, 'e>;
    type SerializeTupleVariant = Open<'w, 'e>;
    type SerializeMap = Entries<'w, 'e>;
    type SerializeStruct = Fields<'w, 'e>;
    type SerializeStructVariant = Fields<'w, 'e>;

    scalars! {
        Own; serialize_bool: bool,
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64,
        serialize_u128: u128, serialize_i128: i128
    }
    scalars!(WithPoint; serialize_f32: f32, serialize_f64: f64);

    #[inline]
    fn serialize_str(self, text: &str) -> Outcome<Written<'w>> {
        self.adapted::<str, Own>(text)
    }

    fn serialize_char(self, value: char) -> Outcome<Written<'w>> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    /// The default panics if `Display` fails.
    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Outcome<Written<'w>> {
        let mut text = String::new();
        write!(text, "{value}").map_err(Failure::custom)?;
        self.serialize_str(&text)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome<Written<'w>> {
        self.collect_seq(bytes)
    }

    #[inline]
    fn serialize_none(self) -> Outcome<Written<'w>> {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome<Written<'w>> {
        self.inner(value)
    }

    #[inline]
    fn serialize_unit(self) -> Outcome<Written<'w>> {
        self.adapted::<(), Own>(&())
    }

    #[inline]
    fn serialize_unit_struct(self, _: &str) -> Outcome<Written<'w>> {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_unit_variant(self, _: &str, _: u32, name: &str) -> Outcome<Written<'w>> {
        self.serialize_str(name)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &str,
        value: &T,
    ) -> Outcome<Written<'w>> {
        self.inner(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        name: &str,
        value: &T,
    ) -> Outcome<Written<'w>> {
        let Self { enc, pos } = self.variant(name)?;
        let end = part(enc, pos, enc.depth(), value)?;
        Ok(Written::at(enc.close(end, Container::Object)))
    }

    /// The default would enter an empty array, and keep the cursor in memory.
    #[inline]
    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Outcome<Written<'w>> {
        let (Self { enc, pos }, mut items) = (self, items.into_iter().peekable());
        if items.peek().is_none() {
            return Ok(Written::at(enc.empty(pos, Container::Array)?));
        }
        let mut pos = enc.open(pos, Container::Array)?;
        let depth = enc.depth();
        for item in items {
            pos = enc.element(pos)?;
            pos = part(enc, pos, depth, &item)?;
        }
        Ok(Written::at(enc.close(pos, Container::Array)))
    }

    #[inline(always)]
    fn serialize_seq(self, _: Option<usize>) -> Outcome<Open<'w, 'e>> {
        Open::new(self, Container::Array)
    }

    #[inline(always)]
    fn serialize_tuple(self, _: usize) -> Outcome<Open<'w, 'e>> {
        self.serialize_seq(None)
    }

    #[inline(always)]
    fn serialize_tuple_struct(self, _: &str, _: usize) -> Outcome<Open<'w, 'e>> {
        self.serialize_seq(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        name: &str,
        _: usize,
    ) -> Outcome<Open<'w, 'e>> {
        self.variant(name)?.serialize_seq(None)
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Outcome<Entries<'w, 'e>> {
        Open::new(self, Container::Object).map(Entries::new)
    }

    #[inline(always)]
    fn serialize_struct(self, name: &str, _: usize) -> Outcome<Fields<'w, 'e>> {
        match name {
            RAW_VALUE | NUMBER => Fields::new(self, Form::Raw),
            _ => Fields::new(self, Form::Object),
        }
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        name: &str,
        _: usize,
    ) -> Outcome<Fields<'w, 'e>> {
        Fields::new(self.variant(name)?, Form::Object)
    }
}
