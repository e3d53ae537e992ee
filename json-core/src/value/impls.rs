//! `Value` and `Number` as JSON. The large functions are generic, so that only programs that use a
//! `Value` compile them.

use alloc::string::String;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::borrow::{Borrow, BorrowMut};

use super::build::read_into;
use super::depth::too_deep;
use super::{Map, Number, Repr, Value, write_tree};
use crate::error::Result;
use crate::impls::floats::point_format;
use crate::options::switches::{MERGE_WITH_LEGACY_SEMANTICS, STRINGIFY_NUMBERS};
use crate::text::grammar::Container;
use crate::text::{Decoder, Encoder};
use crate::typed::adapter::{Plain, UnmarshalAs};
use crate::typed::registry::marshal_registered;
use crate::typed::slot::write;
use crate::typed::target::read;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

crate::typed::adapter::quotable_numbers!(Number);

point_format!(Number, Value, super::document::Document);

ranged!(Number, f64, |number, bound| number
    .compare(&Number(Repr::Float(*bound))));
ranged!(Number, i64, |number, bound| number
    .compare(&Number::from(*bound)));

impl JsonMarshal for Number {
    writes!(|number, enc, pos| number.write(enc, pos));
    zero_when!(|number| *number == Self::default());
    crate::registrable!();
}

impl<'de> JsonUnmarshal<'de> for Number {
    reads!('de, |dec, pos| {
        let read = dec.typed_number(pos, "Number", |text, decimal| {
            Self::from_short(decimal).map_or_else(|| Self::from_valid(text), Ok)
        });
        read.map(|(number, end)| (number.unwrap_or_default(), end))
    });
    default_is_zero!();
    crate::registrable!();
}

impl JsonMarshal for Value {
    writes!(|value, enc, pos| match enc.options().get_marshalers() {
        Some(functions) if any_part(|id| functions.has(id)) => write_by_parts(value, enc, pos),
        _ => write_tree(value, enc, pos),
    });
    zero_when!(|value| value.is_null());
    facts!(crate::typed::hooks::Facts::NO_NUMBERS);
    crate::registrable!();
}

impl<'de> JsonUnmarshal<'de> for Value {
    reads!('de, |dec, pos| {
        let mut value = Self::Null;
        merge(&mut value, dec, pos).map(|end| (value, end))
    }, merge |value, dec, pos| merge(value, dec, pos));
    default_is_zero!();
    crate::registrable!();
}

#[inline]
fn merge(value: &mut Value, dec: &mut Decoder<'_>, pos: usize) -> Result<usize> {
    match dec.options.get_unmarshalers() {
        Some(functions) if any_part(|id| functions.has(id)) => merge_by_parts(value, dec, pos),
        _ if dec.is_patch_of(pos, b'{') => merge_by_parts(value, dec, pos),
        _ => read_into(value, dec, pos),
    }
}

/// Whether a function is registered for any type that values are made of.
fn any_part(registered: impl Fn(TypeId) -> bool) -> bool {
    let parts = [
        TypeId::of::<Value>(),
        TypeId::of::<bool>(),
        TypeId::of::<Number>(),
        TypeId::of::<String>(),
        TypeId::of::<Vec<Value>>(),
        TypeId::of::<Map>(),
    ];
    parts.into_iter().any(registered)
}

/// Writes what the value holds as a typed value, so that registered functions see it.
#[inline(never)]
fn write_by_parts(value: impl Borrow<Value>, enc: &mut Encoder<'_>, pos: usize) -> Result<usize> {
    // The typed impls might write an empty one as `null`.
    let mut empty = |part: &dyn Any, container| {
        marshal_registered(enc, pos, Some(part)).unwrap_or_else(|| enc.empty(pos, container))
    };
    match value.borrow() {
        Value::Array(elements) if elements.is_empty() => empty(elements, Container::Array),
        Value::Object(members) if members.is_empty() => empty(members, Container::Object),
        Value::Null => Ok(enc.literal(pos, None)),
        Value::Bool(flag) => write::<_, Plain>(enc, pos, flag),
        Value::Number(number) => write::<_, Plain>(enc, pos, number),
        Value::String(text) => write::<_, Plain>(enc, pos, text),
        Value::Array(elements) => write::<_, Plain>(enc, pos, elements),
        Value::Object(members) => write::<_, Plain>(enc, pos, members),
    }
}

/// Reads the typed value that the input's kind calls for, so that registered functions see it, and a
/// merge patch changes it as it does any map.
#[inline(never)]
fn merge_by_parts(
    mut value: impl BorrowMut<Value>,
    dec: &mut Decoder<'_>,
    pos: usize,
) -> Result<usize> {
    let value = value.borrow_mut();
    let merges = !dec.options.has(MERGE_WITH_LEGACY_SEMANTICS);
    match (dec.byte(pos), &mut *value) {
        (b'[' | b'{', _) if dec.depth() >= Value::MAX_DEPTH => {
            Err(dec.stop(too_deep(), dec.offset_of(pos), dec.depth()))
        }
        (b'{', Value::Object(members)) if merges => Plain::__merge(members, dec, pos),
        (b'{', _) => replace_by(Value::Object, value, dec, pos),
        (b'[', _) => replace_by(Value::Array, value, dec, pos),
        (b'"', _) => replace_by(Value::String, value, dec, pos),
        (b't' | b'f', _) => replace_by(Value::Bool, value, dec, pos),
        (b'-' | b'0'..=b'9', _) => {
            let flags = dec.options.flags;
            dec.options.flags &= !STRINGIFY_NUMBERS;
            let end = replace_by(Value::Number, value, dec, pos);
            dec.options.flags = flags;
            end
        }
        _ => read_into(value, dec, pos),
    }
}

fn replace_by<'de, T: JsonUnmarshal<'de>>(
    variant: fn(T) -> Value,
    value: &mut Value,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    let (part, end) = read::<T, Plain>(dec, pos)?;
    *value = variant(part);
    Ok(end)
}

crate::table::write::writes_embedded!(opaque Value);
crate::table::raw::embeddable!(opaque Value);
