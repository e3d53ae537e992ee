//! The quick way to write a struct whose members need no tracking.

use alloc::string::String;

use super::Write;
use super::object::{write_member, write_tree};
use crate::options::switches::{
    OMIT_ZERO_STRUCT_FIELDS, SCALAR_MARSHALER, SPACED, STRINGIFY_NUMBERS,
};
use crate::text::grammar::Container;
use crate::typed::table::runs::Runs;
use crate::typed::table::scalar::Scalar;
use crate::typed::table::{Embed, Field, PATTERN, Place, Shape, Table, flag};
use crate::wire::print;
use crate::{Encoder, Result};

/// The options under which no field is simply its name and its value.
const FUSSY_OPTIONS: u64 = SPACED | STRINGIFY_NUMBERS | OMIT_ZERO_STRUCT_FIELDS | SCALAR_MARSHALER;
const FUSSY_FLAGS: u16 =
    flag::ESCAPED | flag::LONG | flag::INERT | flag::OMIT_ZERO | flag::OMIT_EMPTY;

/// Writes the struct at `base`, whose table has no embeds.
#[inline(never)]
pub(super) unsafe fn write_flat(
    enc: &mut Encoder<'_>,
    pos: usize,
    table: &'static Table<Write>,
    base: *mut u8,
) -> Result<usize> {
    let pos = enc.open(pos, Container::Object)?;
    // SAFETY: passed on.
    let pos = unsafe { write_fields(enc, pos, table.fields, base) }?;
    Ok(enc.close(pos, Container::Object))
}

/// Writes `len` structs, at least one, that lie `stride` bytes apart and whose table has no embeds,
/// as an array without whitespace. One level on the stack serves all the objects.
#[inline(never)]
pub(super) unsafe fn write_array(
    enc: &mut Encoder<'_>,
    pos: usize,
    table: &'static Table<Write>,
    first: *mut u8,
    stride: usize,
    len: usize,
) -> Result<usize> {
    let mut pos = enc.open(pos, Container::Array)?;
    enc.stack.top.mark = 1;
    pos = enc.open(pos, Container::Object)?;
    let mut index = 0;
    loop {
        // SAFETY: there is a struct at each stride.
        pos = unsafe { write_fields(enc, pos, table.fields, first.add(index * stride)) }?;
        index += 1;
        if index >= len {
            let pos = enc.close(pos, Container::Object);
            return Ok(enc.close(pos, Container::Array));
        }
        pos = enc.next_object(pos, index as u64)?;
    }
}

/// Writes the struct at `base`, whose table is shallow. Nothing need be tracked unless its
/// catch-all has members, whose names may clash with those of the fields.
#[inline(never)]
pub(super) unsafe fn write_shallow(
    enc: &mut Encoder<'_>,
    pos: usize,
    table: &'static Table<Write>,
    base: *mut u8,
) -> Result<usize> {
    // SAFETY: each embed lies at its offset, and its node describes it.
    unsafe {
        let has_members = |embed: &Embed<Write>| match &embed.node.shape {
            Shape::Rest(rest) => (rest.has_members)(base.add(embed.offset)),
            _ => false,
        };
        if enc.options.marshaler_filter != 0 || table.embeds.iter().any(has_members) {
            return write_tree(enc, pos, table.into(), Place::at(base));
        }
        let mut pos = enc.open(pos, Container::Object)?;
        for run in Runs::new(table, base) {
            pos = write_fields(enc, pos, run.fields, run.base)?;
        }
        Ok(enc.close(pos, Container::Object))
    }
}

/// Writes the members for some of the fields at `base`.
///
/// A common scalar cannot fail or call user code, so it is written without marking its name.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn write_fields(
    enc: &mut Encoder<'_>,
    mut pos: usize,
    fields: &'static [Field<Write>],
    base: *mut u8,
) -> Result<usize> {
    let is_fussy = enc.options.has(FUSSY_OPTIONS);
    // 1 until there is a member, to leave out the pattern's comma.
    let mut is_first = usize::from(enc.stack.top.mark == 0);
    for field in fields {
        // SAFETY: the field lies at its offset.
        unsafe {
            let value = base.add(field.offset as usize);
            if !is_fussy
                && !field.has(FUSSY_FLAGS)
                && let Some(end) = write_scalar(enc, pos, field, value, is_first)
            {
                (pos, is_first) = (end, 0);
                continue;
            }
            enc.stack.top.mark = (is_first ^ 1) as u64;
            let outcome = match is_fussy || field.has(FUSSY_FLAGS) {
                true => write_member(enc, pos, field, value),
                false => write_simple_member(enc, pos, field, value),
            };
            match outcome {
                Ok(end) => (pos, is_first) = (end, usize::from(enc.stack.top.mark == 0)),
                Err(error) => return Err(error),
            }
        }
    }
    enc.stack.top.mark = (is_first ^ 1) as u64;
    Ok(pos)
}

/// Writes a field that has no options to heed.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn write_simple_member(
    enc: &mut Encoder<'_>,
    pos: usize,
    field: &Field<Write>,
    value: *const u8,
) -> Result<usize> {
    let (start, pos) = field.copy_name(enc, pos)?;
    // SAFETY: a field that is not inert has the functions of its type.
    match unsafe { (field.ops.unwrap_unchecked().write)(enc, pos, value) } {
        Ok(end) => Ok(end),
        Err(None) => {
            let had_members = enc.written_since(enc.offset_of(start), start + 1) == Some(b",");
            enc.take_back_member(enc.offset_of(start), had_members.into())
        }
        Err(Some(error)) => Err(error),
    }
}

/// Writes the field's member if it is a common scalar.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn write_scalar(
    enc: &mut Encoder<'_>,
    pos: usize,
    field: &Field<Write>,
    value: *const u8,
    is_first: usize,
) -> Option<usize> {
    if !field.has(flag::SCALAR) {
        return None;
    }
    let room = enc.room::<{ PATTERN + print::NUMBER_ROOM }>(pos);
    room[..PATTERN].copy_from_slice(field.pattern(is_first));
    let len = (usize::from(field.len) + 4 - is_first).min(PATTERN);
    let (room, pos) = (room[len..].first_chunk_mut()?, pos + len);
    // SAFETY: the field is of the type that its flags name.
    let len = unsafe {
        match field.scalar() {
            Scalar::String => return Some(enc.string_inline(pos, &*value.cast::<String>())),
            Scalar::Bool => return Some(enc.literal(pos, Some(*value.cast()))),
            Scalar::U32 => print::integer(room, false, u64::from(*value.cast::<u32>())),
            Scalar::U64 => print::integer(room, false, *value.cast()),
            Scalar::I32 => print::signed(room, i64::from(*value.cast::<i32>())),
            Scalar::I64 => print::signed(room, *value.cast()),
            Scalar::F64 if (*value.cast::<f64>()).is_finite() => {
                print::float(room, *value.cast::<f64>())
            }
            Scalar::F64 | Scalar::Other => return None,
        }
    };
    Some(pos + len)
}
