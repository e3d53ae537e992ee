//! Raw values, alone and as a catch-all.

use alloc::borrow::{Cow, ToOwned};
use alloc::string::String;
use core::ops::Deref;

use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::{CANONICALIZE_RAW_FLOATS, CANONICALIZE_RAW_INTS, EXTRA_ESCAPES};
use crate::table::raw::{CatchAll, embeddable};
use crate::table::write::{Claim, Members, writes_embedded};
use crate::text::decoder::Next;
use crate::text::{Decoder, Encoder, Kind, RawStr, RawValue};
use crate::typed::adapter::{Own, replace, replace_whole};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

#[inline]
fn write(enc: &mut Encoder<'_>, pos: usize, raw: &RawStr) -> Result<usize> {
    let (text, options) = (raw.as_str().as_bytes(), enc.options());
    let is_final = match raw.kind() {
        Kind::Null | Kind::Bool => true,
        Kind::Number => !options.has(CANONICALIZE_RAW_INTS | CANONICALIZE_RAW_FLOATS),
        Kind::String => !options.has(EXTRA_ESCAPES) && memchr::memchr(b'\\', text).is_none(),
        _ => false,
    };
    if is_final {
        Ok(enc.verbatim(pos, text))
    } else {
        enc.raw(pos, text)
    }
}

impl JsonMarshal for RawStr {
    writes!(|value, enc, pos| write(enc, pos, value));
    zero_when!(|value| value.kind() == Kind::Null);
}

impl JsonMarshal for RawValue {
    writes!(|value, enc, pos| match value.write_checked(enc, pos) {
        Some(end) => Ok(end),
        None => write(enc, pos, value),
    });
    zero_when!(|value| value.kind() == Kind::Null);
    crate::registrable!();
}

impl<'de> JsonUnmarshal<'de> for RawValue {
    reads!('de, |dec, pos, out| match dec.is_patch_of(pos, b'{') {
        true => out.take(merged(Default::default(), dec, pos)),
        false => RawValue::read(dec, pos, |raw, end| out.fill(raw, end)),
    }, merge |value, dec, pos| merge(value, dec, pos, Some(|raw| raw)));
    default_is_zero!();
    crate::registrable!();
}

#[inline]
fn merged(old: &RawStr, dec: &mut Decoder<'_>, pos: usize) -> Result<(RawValue, usize)> {
    let (text, end) = dec.merge_text(pos, old.as_str())?;
    Ok((RawValue::from_valid(text), end))
}

/// A raw value is the input's own text, so only a merge patch builds on the old one. `own` makes
/// one of new text, if it can hold any.
fn merge<'de, Raw: JsonUnmarshal<'de> + Deref<Target = RawStr>>(
    raw: &mut Raw,
    dec: &mut Decoder<'de>,
    pos: usize,
    own: Option<fn(RawValue) -> Raw>,
) -> Result<usize> {
    match own {
        _ if !dec.is_patch_of(pos, b'{') => replace::<Raw, Own>(raw, dec, pos),
        Some(own) => merged(raw, dec, pos).map(|(merged, end)| {
            *raw = own(merged);
            end
        }),
        None => replace_whole::<Raw, Own>(raw, dec, pos),
    }
}

#[inline]
fn read_cow<'de>(dec: &mut Decoder<'de>, pos: usize) -> Result<(Cow<'de, RawStr>, usize)> {
    let (text, borrowed, end) = dec.raw(pos)?;
    let owned = || Cow::Owned(RawStr::from_valid(text).to_owned());
    let borrowed = borrowed.map(RawStr::from_valid);
    Ok((borrowed.map_or_else(owned, Cow::Borrowed), end))
}

impl<'de: 'a, 'a> JsonUnmarshal<'de> for Cow<'a, RawStr> {
    reads!('de, |dec, pos| read_cow(dec, pos),
        merge |value, dec, pos| merge(value, dec, pos, Some(Cow::Owned)));
    default_is_zero!();
}

impl<'de: 'a, 'a> JsonUnmarshal<'de> for &'a RawStr {
    reads!('de, |dec, pos| {
        let start = dec.offset_of(pos);
        match read_cow(dec, pos)? {
            (Cow::Borrowed(raw), end) => Ok((raw, end)),
            (Cow::Owned(_), end) => {
                let message = "a `&RawStr` cannot borrow from a reader, or text that has comments, trailing commas or invalid UTF-8";
                let error = Error::new(ErrorKind::InvalidValue, message);
                Err(dec.reject(error.with_hint("use `RawValue`"), start, end))
            }
        }
    }, merge |value, dec, pos| merge(value, dec, pos, None));
    default_is_zero!();
}

impl<'de> CatchAll<'de> for RawValue {
    #[inline]
    fn read_member(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        if dec.is_patch() && dec.byte(pos) == b'{' {
            return Self::__merge(self, dec, pos);
        }
        if !matches!(self.kind(), Kind::Null | Kind::BeginObject) {
            let end = dec.skip_string(pos)?;
            return Err(dec.reject_name(not_an_object(), end));
        }
        let (name, _, end) = dec.raw(pos)?;
        let name = String::from(name);
        let pos = dec.colon(end)?;
        let (value, _, end) = dec.raw(pos)?;
        self.append_member(&name, value);
        Ok(end)
    }

    #[inline]
    fn read_whole(dec: &mut Decoder<'de>, pos: usize) -> Result<(Self, usize)> {
        crate::typed::target::read::<Self, crate::typed::adapter::Plain>(dec, pos)
    }
}

impl Members for RawValue {
    fn has_members(&self) -> bool {
        match self.as_str().strip_prefix('{') {
            Some(rest) => rest.trim_ascii_start() != "}",
            None => self.kind() != Kind::Null,
        }
    }

    #[inline]
    fn write_members(&self, enc: &mut Encoder<'_>, pos: usize, claim: Claim<'_>) -> Result<usize> {
        if self.kind() != Kind::BeginObject {
            return Err(enc.reject(not_an_object(), pos));
        }
        let depth = enc.depth().saturating_sub(1);
        enc.copy_from(pos, depth, self.as_str().as_bytes(), |enc, dec, at| {
            let (mut pos, mut next) = (pos, dec.open_object(at)?);
            loop {
                let (name, span) = match next {
                    Next::Item(at) => dec.unique_name(at)?,
                    Next::End(end) => return Ok((pos, end)),
                };
                claim(enc, name, pos)?;
                pos = enc.separate(pos)?;
                pos = enc.copy_name(pos, dec, span);
                let (at, read);
                at = dec.colon(span.end)?;
                (pos, read) = enc.copy_value(pos, dec, at)?;
                next = dec.next_member(read)?;
            }
        })
    }
}

#[cold]
fn not_an_object() -> Error {
    let message = "a raw value whose members go into another object must be an object or null";
    Error::new(ErrorKind::WrongKind, message)
}

writes_embedded!([] RawValue);
embeddable!(RawValue, 'de []);
