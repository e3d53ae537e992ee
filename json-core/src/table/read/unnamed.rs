//! Reads units, newtypes and tuples.

use super::fields::Prefix;
use super::{Part, finish};
use crate::error::{Error, ErrorKind, Result};
use crate::impls::fixed::Fixed;
use crate::table::{Style, flag};
use crate::text::Decoder;

pub(super) unsafe fn read(dec: &mut Decoder<'_>, pos: usize, part: Part) -> Result<usize> {
    let (fields, start) = (part.table.fields, dec.offset_of(pos));
    let requires_all = dec.attempted == start;
    let is_read = |index: &usize| !fields[*index].has(flag::INERT);
    let mut array = match part.table.style {
        Style::Tuple if dec.byte(pos) == b'[' => Some(Fixed::open(
            dec,
            pos,
            (0..fields.len()).filter(is_read).count(),
        )?),
        // SAFETY: passed on.
        Style::Tuple => return unsafe { finish::read_null(dec, pos, part, "an array") },
        _ => None,
    };
    let mut end = match part.table.style {
        Style::Unit => dec.unit(pos)?,
        _ => pos,
    };
    let mut done = Prefix {
        table: part.table,
        base: part.place.base,
        len: 0,
    };
    for (index, field) in fields.iter().enumerate() {
        // SAFETY: the place is the table's, and each field is as fresh as the part.
        unsafe {
            let value = part.place.field(part.table, index);
            match (&mut array, is_read(&index)) {
                (_, false) if !part.is_fresh => {}
                (_, false) if field.fill(value, true, false) => {}
                (Some(array), false) => return Err(array.reject(dec, no_zero())),
                (None, false) if dec.offset_of(end) == start => {
                    return Err(dec.refuse(no_zero(), pos));
                }
                (None, false) => return Err(dec.reject(no_zero(), start, end)),
                (None, true) => end = field.read_value(dec, pos, value, part.is_fresh, false)?,
                (Some(array), true) => match array.element() {
                    Some(pos) => {
                        end = field.read_element(dec, pos, value, part.is_fresh, requires_all)?
                    }
                    None => array.padding(dec, || {
                        field.fill(value, part.is_fresh, requires_all).then_some(())
                    })?,
                },
            }
        }
        done.len += usize::from(part.is_fresh);
        if let Some(array) = array
            .as_mut()
            .filter(|array| is_read(&index) && array.element().is_some())
        {
            array.advance(dec, end)?;
        }
    }
    if let Some(array) = array {
        end = array.close(dec)?;
    }
    done.keep();
    Ok(end)
}

#[cold]
fn no_zero() -> Error {
    let message = "the type of a `skip` field has no zero; give the field a `default`";
    Error::new(ErrorKind::MissingMember, message)
}
