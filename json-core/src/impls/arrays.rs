//! `[T; N]`.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::bytes::{Encoded, Encoding};
use super::sequences::{NotBytes, takes_array, write_elements};
use crate::error::Result;
use crate::options::switches::{
    FORMAT_BYTE_ARRAY_AS_ARRAY, MERGE_WITH_LEGACY_SEMANTICS, UNMARSHAL_ARRAY_FROM_ANY_LENGTH,
};
use crate::text::Decoder;
use crate::text::grammar::not_one_value;
use crate::typed::adapter::{MarshalAs, UnmarshalAs, replace_scalar};
use crate::typed::collect::check;
use crate::typed::fixed::{Fixed, wrong_length};
use crate::typed::format::{Array, Base64};
use crate::typed::hooks::Presence;
use crate::typed::large::replace_with_zero;
use crate::typed::read_facts::ReadFacts;
use crate::typed::target::{Filled, PartialArray, Target};

impl<T, A: MarshalAs<T>, const N: usize> MarshalAs<[T; N]> for [A; N] {
    writes_as!(|value: &[T; N], enc, pos| match A::__as_bytes(value) {
        Some(bytes) if !enc.options().has(FORMAT_BYTE_ARRAY_AS_ARRAY) && !enc.has_serde_forms() => {
            Ok(Base64::ENCODING.write(enc, pos, bytes))
        }
        _ => write_elements::<T, A>(enc, pos, value),
    });

    fn is_zero_as(value: &[T; N]) -> bool {
        value.iter().all(A::is_zero_as)
    }

    #[inline]
    fn __presence(_: &[T; N]) -> Presence {
        if N == 0 {
            Presence::Empty
        } else {
            Presence::Present
        }
    }
}

/// Reads exactly `len` bytes from the string at `pos`.
fn read_bytes(
    dec: &mut Decoder<'_>,
    pos: usize,
    len: usize,
    encoding: &Encoding,
) -> Result<(Vec<u8>, usize)> {
    let start = dec.offset_of(pos);
    let (bytes, end) = encoding.read(dec, pos)?;
    let any_length = bytes.is_none() || dec.options.has(UNMARSHAL_ARRAY_FROM_ANY_LENGTH);
    let mut bytes = bytes.unwrap_or_default();
    if bytes.len() != len && !any_length {
        let error = wrong_length(len, "bytes", itoa::Buffer::new().format(bytes.len()));
        return Err(dec.reject(error, start, end));
    }
    dec.context.attempts.flaws.has_invented_zero |= bytes.len() < len;
    bytes.resize(len, 0);
    Ok((bytes, end))
}

fn fill_from_vec<'s, T, const N: usize>(
    out: Target<'s, [T; N]>,
    items: Vec<T>,
    end: usize,
) -> Result<Filled<'s>> {
    let mut array = PartialArray::new(out);
    items.into_iter().for_each(|item| array.push(item));
    array.finish(end).ok_or_else(not_one_value)
}

fn zeros<'s, 'de, T, A: UnmarshalAs<'de, T>, const N: usize>(
    out: Target<'s, [T; N]>,
) -> Option<PartialArray<'s, T, N>> {
    let mut items = PartialArray::new(out);
    while items.len() < N {
        items.push_zero::<A>()?;
    }
    Some(items)
}

/// Reads the value at `pos`, which is no array, as the `null` that stands for zeros.
#[cold]
#[inline(never)]
fn zeros_from_null<'s, 'de, T, A: UnmarshalAs<'de, T>, const N: usize>(
    dec: &mut Decoder<'de>,
    pos: usize,
    out: Target<'s, [T; N]>,
) -> Result<Filled<'s>> {
    let (items, end) = dec.zero_from_null(pos, &"an array", || zeros::<T, A, N>(out))?;
    items.finish(end).ok_or_else(not_one_value)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_array<'s, 'de, T, A: UnmarshalAs<'de, T>, const N: usize>(
    dec: &mut Decoder<'de>,
    pos: usize,
    out: Target<'s, [T; N]>,
) -> Result<Filled<'s>> {
    if dec.byte(pos) != b'[' {
        return zeros_from_null::<T, A, N>(dec, pos, out);
    }
    let mut array = Fixed::open(dec, pos, N)?;
    let mut items = PartialArray::new(out);
    while items.len() < N {
        match array.element() {
            Some(pos) => match items.read::<A>(dec, pos) {
                Ok(end) => array.advance(dec, end)?,
                Err(error) => return Err(array.fail(dec, error, &[check::<T, A>])),
            },
            None => array.padding(dec, || items.push_zero::<A>())?,
        }
    }
    items.finish(array.close(dec)?).ok_or_else(not_one_value)
}

impl<'de, T, A: UnmarshalAs<'de, T>, const N: usize> UnmarshalAs<'de, [T; N]> for [A; N] {
    reads_as!('de, [T; N], |dec, pos, out| match fact!(A.from_bytes) {
        Some(from_bytes) if !dec.options.has(FORMAT_BYTE_ARRAY_AS_ARRAY) && !takes_array(dec, pos) => {
            let (bytes, end) = read_bytes(dec, pos, N, Base64::ENCODING)?;
            fill_from_vec(out, (from_bytes.all)(bytes), end)
        }
        _ => read_array::<T, A, N>(dec, pos, out),
    }, merge |value, dec, pos| {
        let is_bytes = fact!(A.from_bytes).is_some() && !dec.options.has(FORMAT_BYTE_ARRAY_AS_ARRAY);
        if is_bytes || !dec.options.has(MERGE_WITH_LEGACY_SEMANTICS) || dec.byte(pos) != b'[' {
            return replace_scalar::<[T; N], Self>(value, dec, pos);
        }
        let mut array = Fixed::open(dec, pos, N)?;
        for item in value {
            match array.element() {
                Some(pos) => {
                    let end = A::__merge(item, dec, pos)?;
                    array.advance(dec, end)?;
                }
                None => array.padding(dec, || replace_with_zero::<T, A>(item).then_some(()))?,
            }
        }
        array.close(dec)
    });

    fn zero_as() -> Option<[T; N]> {
        let zeros: Option<Vec<T>> = (0..N).map(|_| A::zero_as()).collect();
        zeros?.try_into().ok()
    }

    const __READ_FACTS: ReadFacts<[T; N]> = ReadFacts {
        check: check_each!(A, |items| items),
        zero: |out| zeros::<T, A, N>(out)?.finish(0),
        clone: |array| {
            let clones: Option<Vec<T>> = array.iter().map(fact!(A.clone)).collect();
            clones?.try_into().ok()
        },
        ..ReadFacts::usual::<Self>()
    };
}

container!([const N: usize] [T; N], [Plain; N], [Formatted<F>; N] where F: Format, facts: T::__facts().in_array());

/// A byte array in the encoding `F`. Unlike a sequence, it is never `null`.
struct ArrayIn<F>(PhantomData<F>);

impl<F: Encoded, const N: usize> MarshalAs<[u8; N]> for ArrayIn<F> {
    writes_as!(|value: &[u8; N], enc, pos| Ok(F::ENCODING.write(enc, pos, value)));
}

impl<'de, F: Encoded, const N: usize> UnmarshalAs<'de, [u8; N]> for ArrayIn<F> {
    reads_as!('de, [u8; N], |dec, pos, out| {
        let (bytes, end) = read_bytes(dec, pos, N, F::ENCODING)?;
        fill_from_vec(out, bytes, end)
    });
}

macro_rules! byte_format {
    ($format:ty) => {
        has_format!([const N: usize] [u8; N], $format: ArrayIn<$format>);
    };
}
for_each_encoding!(byte_format);
has_format!([const N: usize] [u8; N], Array: [NotBytes; N]);
