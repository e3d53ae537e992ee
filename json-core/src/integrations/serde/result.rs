//! `Result`, in the one form that it commonly has, which is serde's: `{"Ok": value}` or `{"Err": error}`.

use crate::error::{Error, ErrorKind, Result};
use crate::text::Decoder;
use crate::text::decoder::Next;
use crate::text::grammar::Container;
use crate::typed::adapter::{Plain, UnmarshalAs};
use crate::typed::slot::write;
use crate::typed::statics::{Lift, Marshal, Unmarshal, both};
use crate::typed::target::read;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

static_parts!([T, E] Result<T, E> => (T, E));

impl<T: JsonMarshal, E: JsonMarshal> JsonMarshal for Result<T, E> {
    writes!(|value, enc, pos| {
        let pos = enc.open(pos, Container::Object)?;
        let pos = enc.member(pos, if value.is_ok() { "Ok" } else { "Err" })?;
        let end = match value {
            Ok(value) => write::<T, Plain>(enc, pos, value)?,
            Err(error) => write::<E, Plain>(enc, pos, error)?,
        };
        Ok(enc.close(end, Container::Object))
    });
    crate::registrable!(|visitor| both::<Marshal, T, E, _>(Lift::<_, Self>::new(visitor)));
}

impl<'de, T: JsonUnmarshal<'de>, E: JsonUnmarshal<'de>> JsonUnmarshal<'de> for Result<T, E> {
    reads!('de, |dec, pos| {
        let (is_ok, pos) = open(dec, pos)?;
        read_payload(dec, pos, is_ok)
    },
        merge |value, dec, pos| merge_result(value, dec, pos));
    crate::registrable!(|visitor| both::<Unmarshal<'de>, T, E, _>(Lift::<_, Self>::new(visitor)));
}

fn merge_result<'de, T: JsonUnmarshal<'de>, E: JsonUnmarshal<'de>>(
    result: &mut Result<T, E>,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    let end = match (&mut *result, open(dec, pos)?) {
        (Ok(value), (true, pos)) => Plain::__merge(value, dec, pos)?,
        (Err(error), (false, pos)) => Plain::__merge(error, dec, pos)?,
        (_, (is_ok, pos)) => {
            let end;
            (*result, end) = read_payload(dec, pos, is_ok)?;
            return Ok(end);
        }
    };
    close(dec, end)
}

fn read_payload<'de, T: JsonUnmarshal<'de>, E: JsonUnmarshal<'de>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    is_ok: bool,
) -> Result<(Result<T, E>, usize)> {
    let (result, end) = match is_ok {
        true => read::<T, Plain>(dec, pos).map(|(value, end)| (Ok(value), end))?,
        false => read::<E, Plain>(dec, pos).map(|(error, end)| (Err(error), end))?,
    };
    Ok((result, close(dec, end)?))
}

const EXPECTED: &str = "an object whose one member is \"Ok\" or \"Err\"";

/// Returns whether the member is `Ok`, and where its value starts.
fn open(dec: &mut Decoder<'_>, pos: usize) -> Result<(bool, usize)> {
    if dec.byte(pos) != b'{' {
        return Err(dec.wrong_kind(pos, EXPECTED));
    }
    let start = dec.offset_of(pos);
    let (name, span) = match dec.open_object(pos)? {
        Next::Item(name) => dec.unique_name(name)?,
        Next::End(end) => return Err(dec.reject(misfit(ErrorKind::InvalidValue), start, end)),
    };
    match name {
        "Ok" | "Err" => Ok((name == "Ok", dec.colon(span.end)?)),
        _ => Err(dec.reject_name(misfit(ErrorKind::UnknownVariant), span.end)),
    }
}

fn close(dec: &mut Decoder<'_>, end: usize) -> Result<usize> {
    match dec.next_member(end)? {
        Next::End(end) => Ok(end),
        Next::Item(name) => {
            let end = dec.unique_name(name)?.1.end;
            Err(dec.reject_name(misfit(ErrorKind::InvalidValue), end))
        }
    }
}

#[cold]
fn misfit(kind: ErrorKind) -> Error {
    Error::new(kind, alloc::format!("expected {EXPECTED}"))
}
