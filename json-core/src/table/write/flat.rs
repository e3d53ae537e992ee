//! The quick way to write a struct whose members need no tracking.

use alloc::string::String;
use core::{ptr, slice};

use smallvec::SmallVec;

use super::object::{write_member, write_tree};
use super::{FieldOutcome, Rest, Write};
use crate::error::Result;
use crate::options::switches::{
    OMIT_ZERO_STRUCT_FIELDS, SCALAR_MARSHALER, SPACED, STRINGIFY_NUMBERS,
};
use crate::table::runs::Runs;
use crate::table::scalar::Scalar;
use crate::table::{Field, Place, Shape, Table, flag};
use crate::text::Encoder;
use crate::text::grammar::Container;
use crate::wire::print;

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
    match unsafe { write_fields(enc, Cursor::first(pos), table.fields, base) } {
        Ok(cursor) => Ok(enc.close(cursor.pos, Container::Object)),
        Err(error) => Err(error),
    }
}

/// Writes the struct at `base`, whose table is shallow.
#[inline(never)]
pub(super) unsafe fn write_shallow(
    enc: &mut Encoder<'_>,
    pos: usize,
    table: &'static Table<Write>,
    base: *mut u8,
) -> Result<usize> {
    // SAFETY: passed on.
    unsafe {
        let caught = caught(table, base);
        let may_clash = |(rest, value): (&Rest, *mut u8)| {
            may_ignore_case(enc, table) || !(rest.all_names)(value, &|name| !has_name(table, name))
        };
        if enc.options.marshaler_filter != 0 || caught.is_some_and(may_clash) {
            return write_tree(enc, pos, table.into(), Place::at(base));
        }
        let pos = enc.open(pos, Container::Object)?;
        let Cursor { mut pos, is_first } = write_runs(enc, pos, Runs::new(table, base))?;
        if let Some((rest, value)) = caught {
            enc.stack.top.mark = (is_first ^ 1) as u64;
            pos = (rest.write)(value, enc, pos, &mut |_, _, _| Ok(()))?;
        }
        Ok(enc.close(pos, Container::Object))
    }
}

/// The struct's catch-all, if that has members.
#[inline]
pub(super) unsafe fn caught(table: &Table<Write>, base: *mut u8) -> Option<(&Rest, *mut u8)> {
    let rest = table
        .embeds
        .iter()
        .find_map(|embed| match &embed.node.shape {
            Shape::Rest(rest) => Some((rest, base.wrapping_add(embed.offset))),
            _ => None,
        });
    // SAFETY: the embed lies at its offset, and its node describes it.
    rest.filter(|&(rest, value)| unsafe { (rest.has_members)(value) })
}

fn has_name(table: &Table<Write>, name: &str) -> bool {
    table
        .with_embedded()
        .any(|table| table.find(name.as_bytes()).is_some())
}

fn may_ignore_case(enc: &Encoder<'_>, table: &Table<Write>) -> bool {
    enc.options.get_match_case_insensitive_names() || table.with_embedded().any(Table::ignores_case)
}

/// As [`write_array`], for a shallow table that has caught nothing: its fields and those of its
/// embeds are put in one list first. `None` if the struct is too large for their offsets.
#[inline(never)]
pub(super) unsafe fn write_shallow_array(
    enc: &mut Encoder<'_>,
    pos: usize,
    table: &'static Table<Write>,
    items: Items,
) -> Option<Result<usize>> {
    let mut fields = SmallVec::<[Field<Write>; 16]>::new();
    for run in Runs::new(table, ptr::null_mut()) {
        for field in run.fields {
            let offset = field.offset.checked_add(run.base.addr().try_into().ok()?)?;
            fields.push(Field { offset, ..*field });
        }
    }
    // SAFETY: passed on; each offset now counts from the outer struct.
    Some(unsafe { write_array(enc, pos, &fields, items) })
}

/// At least one struct, `stride` bytes apart.
pub(super) struct Items {
    pub(super) first: *mut u8,
    pub(super) stride: usize,
    pub(super) len: usize,
}

/// Writes structs that have these fields as an array without whitespace. One level on the stack
/// serves all the objects.
#[inline(never)]
pub(super) unsafe fn write_array(
    enc: &mut Encoder<'_>,
    pos: usize,
    fields: &[Field<Write>],
    Items { first, stride, len }: Items,
) -> Result<usize> {
    let mut pos = enc.open(pos, Container::Array)?;
    enc.stack.top.mark = 1;
    pos = enc.open(pos, Container::Object)?;
    let (mut item, mut index) = (first, 0);
    loop {
        // SAFETY: there is a struct at each stride.
        pos = unsafe { write_fields(enc, Cursor::first(pos), fields, item) }?.pos;
        item = item.wrapping_add(stride);
        index += 1;
        if index >= len {
            let pos = enc.close(pos, Container::Object);
            return Ok(enc.close(pos, Container::Array));
        }
        pos = enc.next_object(pos, index as u64)?;
    }
}

/// The position in an object. It stands in for the stack's mark, which is stored only for a value
/// that can fail or run user code.
#[derive(Clone, Copy)]
struct Cursor {
    pos: usize,
    /// 1 until there is a member, to leave out the comma.
    is_first: usize,
}

impl Cursor {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn first(pos: usize) -> Self {
        Self { pos, is_first: 1 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn later(pos: usize) -> Self {
        Self { pos, is_first: 0 }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn write_runs(enc: &mut Encoder<'_>, pos: usize, runs: Runs<Write>) -> Result<Cursor> {
    let mut cursor = Cursor::first(pos);
    for run in runs {
        // SAFETY: a run has its own struct's address.
        cursor = unsafe { write_fields(enc, cursor, run.fields, run.base) }?;
    }
    Ok(cursor)
}

/// Writes the members for some of the fields at `base`.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn write_fields(
    enc: &mut Encoder<'_>,
    mut cursor: Cursor,
    fields: &[Field<Write>],
    base: *mut u8,
) -> Result<Cursor> {
    let mut fields = fields.iter();
    while let Some(field) = fields.next() {
        // SAFETY: passed on.
        let outcome = unsafe {
            match enc.options.has(FUSSY_OPTIONS) || field.has(FUSSY_FLAGS) {
                true => write_fussy(enc, cursor, field, base),
                false => write_plain(enc, cursor, field, &mut fields, base),
            }
        };
        match outcome {
            Ok(next) => cursor = next,
            Err(error) => return Err(error),
        }
    }
    Ok(cursor)
}

#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn write_fussy(
    enc: &mut Encoder<'_>,
    cursor: Cursor,
    field: &Field<Write>,
    base: *mut u8,
) -> Result<Cursor> {
    enc.stack.top.mark = (cursor.is_first ^ 1) as u64;
    // SAFETY: the field lies at its offset.
    match unsafe { write_member(enc, cursor.pos, field, base.add(field.offset as usize)) } {
        Ok(pos) => Ok(Cursor {
            pos,
            is_first: usize::from(enc.stack.top.mark == 0),
        }),
        Err(error) => Err(error),
    }
}

/// Writes `field`, and goes on through `rest` as far as no field is fussy. The loop runs from a
/// value to the next name, which always has a comma: it has no register to spare for `is_first`.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn write_plain<'f>(
    enc: &mut Encoder<'_>,
    cursor: Cursor,
    mut field: &'f Field<Write>,
    rest: &mut slice::Iter<'f, Field<Write>>,
    base: *mut u8,
) -> Result<Cursor> {
    let mut pos = write_name(enc, cursor, field);
    loop {
        // SAFETY: the field lies at its offset.
        unsafe {
            let value = base.add(field.offset as usize);
            pos = match write_scalar(enc, pos, field, value) {
                Some(end) => end,
                None => match write_by_call(enc, pos, field, value) {
                    Ok(end) => end,
                    Err(None) => return Ok(take_back_name(enc, pos, field)),
                    Err(Some(error)) => return Err(error),
                },
            };
        }
        match rest.as_slice() {
            [next, ..] if !next.has(FUSSY_FLAGS) => field = next,
            _ => return Ok(Cursor::later(pos)),
        }
        rest.next();
        pos = write_name(enc, Cursor::later(pos), field);
    }
}

/// Returns where the value goes.
#[cfg_attr(not(debug_assertions), inline(always))]
fn write_name(enc: &mut Encoder<'_>, cursor: Cursor, field: &Field<Write>) -> usize {
    // In one statement, the pattern would be loaded first and spilled in case the buffer grows.
    let room = enc.room(cursor.pos);
    *room = *field.pattern(cursor.is_first);
    cursor.pos + usize::from(field.len) + 4 - cursor.is_first
}

/// Where the name starts that [`write_name`] ended at `pos`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn name_start(pos: usize, field: &Field<Write>) -> usize {
    pos - usize::from(field.len) - 3
}

#[cold]
fn take_back_name(enc: &mut Encoder<'_>, pos: usize, field: &Field<Write>) -> Cursor {
    let start = name_start(pos, field);
    match enc.room(start - 1) {
        [b','] => Cursor::later(start - 1),
        _ => Cursor::first(start),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn write_by_call(
    enc: &mut Encoder<'_>,
    pos: usize,
    field: &Field<Write>,
    value: *const u8,
) -> FieldOutcome {
    enc.mark_name(name_start(pos, field));
    // SAFETY: a field that is not inert has the functions of its type.
    match unsafe { (field.ops.unwrap_unchecked().write)(enc, pos, value) } {
        // With this member written, the object can no longer come out empty and be taken back.
        Ok(end) if enc.is_due_to_flush(end) => enc.before_comma(end).map_err(Some),
        outcome => outcome,
    }
}

/// Writes the field's value if it is a common scalar.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn write_scalar(
    enc: &mut Encoder<'_>,
    pos: usize,
    field: &Field<Write>,
    value: *const u8,
) -> Option<usize> {
    if !field.has(flag::SCALAR) {
        return None;
    }
    let room = enc.room(pos);
    // SAFETY: the field is of the type that its flags name.
    let len = unsafe {
        match field.scalar() {
            Scalar::String => return Some(enc.string_inline(pos, &*value.cast::<String>())),
            Scalar::Bool => return Some(enc.literal(pos, Some(*value.cast()))),
            Scalar::U32 => print::unsigned(room, u64::from(*value.cast::<u32>())),
            Scalar::U64 => print::unsigned(room, *value.cast()),
            Scalar::I32 => print::signed(room, i64::from(*value.cast::<i32>())),
            Scalar::I64 => print::signed(room, *value.cast()),
            Scalar::F64 if (*value.cast::<f64>()).is_finite() => float(room, *value.cast()),
            Scalar::F64 | Scalar::Other => return None,
        }
    };
    Some(pos + len)
}

/// Out of line, since it would take the loop's registers from every other field.
#[inline(never)]
fn float(room: &mut print::Room, value: f64) -> usize {
    print::float(room, value)
}
