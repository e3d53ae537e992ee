//! `Vec` and slices, and the steps that every sequence is made of.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::DerefMut;

use super::bytes::{Encoded, Encoding};
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::{
    FORMAT_BYTES_WITH_LEGACY_SEMANTICS, FORMAT_NIL_SLICE_AS_NULL, MERGE_WITH_LEGACY_SEMANTICS,
};
use crate::text::decoder::Next;
use crate::text::grammar::Container;
use crate::text::{Decoder, Encoder};
use crate::typed::adapter::{Formatted, MarshalAs, Plain, UnmarshalAs, replace};
use crate::typed::collect::Mistakes;
use crate::typed::format::{Array, Base64, Format, MarshalFormat, UnmarshalFormat};
use crate::typed::read_facts::{Blank, ReadFacts, Reuse};
use crate::typed::slot::write;
use crate::typed::target::{read, read_over, read_pushed};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

/// Writes an array that may be empty, whatever the options.
#[inline]
pub(crate) fn write_elements<'a, T: 'a, A: MarshalAs<T>>(
    enc: &mut Encoder<'_>,
    pos: usize,
    items: impl IntoIterator<Item = &'a T>,
) -> Result<usize> {
    let mut pos = enc.open(pos, Container::Array)?;
    for item in items {
        pos = enc.element(pos)?;
        pos = write::<T, A>(enc, pos, item)?;
    }
    Ok(enc.close(pos, Container::Array))
}

/// Writes an empty sequence, which is Go's nil slice.
#[inline]
pub(crate) fn write_nil(enc: &mut Encoder<'_>, pos: usize) -> Result<usize> {
    match enc.options().has(FORMAT_NIL_SLICE_AS_NULL) {
        true => Ok(enc.literal(pos, None)),
        false => enc.empty(pos, Container::Array),
    }
}

fn write_bytes(enc: &mut Encoder<'_>, pos: usize, bytes: &[u8], encoding: &Encoding) -> usize {
    match bytes.is_empty() && enc.options().has(FORMAT_NIL_SLICE_AS_NULL) {
        true => enc.literal(pos, None),
        false => encoding.write(enc, pos, bytes),
    }
}

#[inline]
fn write_slice<T, A: MarshalAs<T>>(
    enc: &mut Encoder<'_>,
    pos: usize,
    items: &[T],
) -> Result<usize> {
    match A::__as_bytes(items).filter(|_| !enc.has_serde_forms()) {
        Some(bytes) => Ok(write_bytes(enc, pos, bytes, Base64::ENCODING)),
        None if items.is_empty() => write_nil(enc, pos),
        None => write_items::<T, A>(enc, pos, items),
    }
}

/// Apart from [`write_slice`], so that an empty slice costs no more than its test.
#[inline(never)]
fn write_items<T, A: MarshalAs<T>>(
    enc: &mut Encoder<'_>,
    pos: usize,
    items: &[T],
) -> Result<usize> {
    write_elements::<T, A>(enc, pos, items)
}

/// What an array is read into: a `Vec`, or a vector that keeps its items inline.
pub(crate) trait Sequence<T>: DerefMut<Target = [T]> {
    /// How many items it can ever hold.
    const CAPACITY: usize = usize::MAX;

    /// Is told that there will be at least one item.
    #[inline]
    fn expect_items(&mut self) {}

    /// Reads the value at `pos` onto the end, where there is room.
    fn read_item<'de, A: UnmarshalAs<'de, T>>(
        &mut self,
        dec: &mut Decoder<'de>,
        pos: usize,
    ) -> Result<usize>;

    fn keep_first(&mut self, len: usize);
}

impl<T> Sequence<T> for Vec<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expect_items(&mut self) {
        if self.capacity() == 0 {
            // What `Vec` would choose, without its general way of growing.
            *self = Vec::with_capacity(if size_of::<T>() <= 1024 { 4 } else { 1 });
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_item<'de, A: UnmarshalAs<'de, T>>(
        &mut self,
        dec: &mut Decoder<'de>,
        pos: usize,
    ) -> Result<usize> {
        read_pushed::<T, A>(dec, pos, self)
    }

    fn keep_first(&mut self, len: usize) {
        self.truncate(len);
    }
}

/// Reads an array, or `null` as the empty one, onto the end of `items`.
#[inline]
pub(crate) fn read_elements<'de, T, A: UnmarshalAs<'de, T>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    items: &mut impl Sequence<T>,
) -> Result<usize> {
    if dec.byte(pos) != b'[' {
        return dec.null_as_empty(pos, &"an array", FORMAT_NIL_SLICE_AS_NULL);
    }
    let mut next = dec.open_array(pos)?;
    if let Next::End(end) = next {
        return Ok(end);
    }
    items.expect_items();
    let mut mistakes = Mistakes::at_depth(dec.depth());
    let most = most_items(dec, dec.stack.top.start, items);
    loop {
        let end = match next {
            Next::Item(pos) if dec.stack.top.mark > most as u64 => {
                return Err(mistakes.end_with(one_too_many(dec, pos, most)));
            }
            Next::Item(pos) => match items.read_item::<A>(dec, pos) {
                Ok(end) => end,
                Err(error) => mistakes.skip(dec, error)?,
            },
            Next::End(end) => return mistakes.finish(dec, end),
        };
        next = match dec.next_element(end) {
            Ok(next) => next,
            Err(fatal) => return Err(mistakes.end_with(fatal)),
        };
    }
}

/// How many elements the array at the stream offset `start` may have.
#[cfg_attr(not(debug_assertions), inline(always))]
fn most_items<T, S: Sequence<T>>(dec: &Decoder<'_>, start: u64, _: &S) -> usize {
    dec.most_items(start).min(S::CAPACITY)
}

#[cold]
pub(crate) fn over_capacity(capacity: usize, unit: &str) -> Error {
    let message = alloc::format!("expected at most {capacity} {unit}, found more");
    Error::new(ErrorKind::WrongLength, message)
}

/// The element at `pos` is the first past its array's `len`, or else past its type's capacity.
#[cold]
#[inline(never)]
fn one_too_many(dec: &mut Decoder<'_>, pos: usize, most: usize) -> Error {
    let start = dec.stack.top.start;
    let error = match dec.context.most_items == (start, most) {
        true => dec.too_many_items(most),
        false => dec.place(over_capacity(most, "elements"), start, dec.depth() - 1),
    };
    dec.abandon(error, pos)
}

/// Merges each element of the array at `pos` into the item at its index, as Go's v1 does, or
/// reuses that.
pub(crate) fn merge_elements<'de, T, A: UnmarshalAs<'de, T>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    items: &mut impl Sequence<T>,
) -> Result<usize> {
    let most = most_items(dec, dec.offset_of(pos), items);
    let (mut next, mut len) = (dec.open_array(pos)?, 0);
    loop {
        let end = match (next, items.get_mut(len)) {
            (Next::Item(pos), _) if len == most => return Err(one_too_many(dec, pos, most)),
            (Next::Item(pos), Some(item)) => read_over::<T, A>(item, dec, pos)?,
            (Next::Item(pos), None) => items.read_item::<A>(dec, pos)?,
            (Next::End(end), _) => {
                items.keep_first(len);
                return Ok(end);
            }
        };
        (next, len) = (dec.next_element(end)?, len + 1);
    }
}

/// Whether bytes with no format are read from an array at `pos`.
pub(crate) fn takes_array(dec: &Decoder<'_>, pos: usize) -> bool {
    dec.has_serde_forms()
        || dec.options.has(FORMAT_BYTES_WITH_LEGACY_SEMANTICS) && dec.byte(pos) == b'['
}

/// In an impl of `MarshalAs<$type>`: a collection is zero when it is empty.
macro_rules! zero_when_empty {
    ($type:ty $(, is_array: $is_array:expr)?) => {
        #[inline]
        fn is_zero_as(value: &$type) -> bool {
            value.is_empty()
        }

        #[inline]
        fn __presence(value: &$type) -> $crate::typed::hooks::Presence {
            match value.is_empty() {
                true => $crate::typed::hooks::Presence::Empty,
                false => $crate::typed::hooks::Presence::Present,
            }
        }

        #[inline]
        fn __glance(value: &$type) -> $crate::typed::hooks::Glance<'_> {
            match value.is_empty() {
                true => $crate::typed::hooks::Glance::Empty { is_array: false $(|| $is_array)?, types: 0 },
                false => $crate::typed::hooks::Glance::Filled,
            }
        }
    };
}

impl<T, A: MarshalAs<T>> MarshalAs<[T]> for Vec<A> {
    writes_as!(|value: &[T], enc, pos| write_slice::<T, A>(enc, pos, value));
    zero_when_empty!([T], is_array: A::__as_bytes(&[]).is_none());
}

impl<T, A: MarshalAs<T>> MarshalAs<Vec<T>> for Vec<A> {
    writes_as!(|value: &Vec<T>, enc, pos| write_slice::<T, A>(enc, pos, value));
    zero_when_empty!(Vec<T>, is_array: A::__as_bytes(&[]).is_none());
}

impl<'de, T, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, Vec<T>> for Vec<A> {
    reads_as!('de, Vec<T>, |dec, pos, out| {
        if let Some(from_bytes) = fact!(A.from_bytes).filter(|_| !takes_array(dec, pos)) {
            let (bytes, end) = Base64::ENCODING.read(dec, pos)?;
            return Ok(out.fill((from_bytes.all)(bytes.unwrap_or_default()), end));
        }
        out.collect(|items| read_elements::<T, A>(dec, pos, items))
    }, merge |value, dec, pos| {
        let merges = dec.context.reuses || dec.options.has(MERGE_WITH_LEGACY_SEMANTICS);
        match merges && fact!(A.from_bytes).is_none() && dec.byte(pos) == b'[' {
            true => merge_elements::<T, A>(dec, pos, value),
            false => replace::<Vec<T>, Self>(value, dec, pos),
        }
    });

    #[inline]
    fn zero_as() -> Option<Vec<T>> {
        Some(Vec::new())
    }

    const __READ_FACTS: ReadFacts<Vec<T>> = ReadFacts {
        blank: Blank::Empty(Blank::NO_ITEMS),
        reuse: Reuse::ByMergingOrEmptying,
        check: check_each!(A, |items| items),
        reset: |items| {
            items.clear();
            true
        },
        clone: |items| items.iter().map(fact!(A.clone)).collect(),
        ..ReadFacts::usual::<Self>()
    };
}

/// Runs `write` with the options that turn an empty collection into `null` all on or all off.
pub(crate) fn emit_empty(
    enc: &mut Encoder<'_>,
    as_null: bool,
    write: impl FnOnce(&mut Encoder<'_>) -> Result<()>,
) -> Result<()> {
    if as_null {
        return enc.write_token(crate::text::Token::Null);
    }
    let nil_as_null = FORMAT_NIL_SLICE_AS_NULL | crate::options::switches::FORMAT_NIL_MAP_AS_NULL;
    enc.with_switches(nil_as_null, false, write)
}

/// The `emitnull` and `emitempty` formats of a collection.
macro_rules! emit_formats {
    (write $generics:tt $type:ty) => {
        emit_formats!(@write $generics $type, EmitNull, true);
        emit_formats!(@write $generics $type, EmitEmpty, false);
    };
    (read $generics:tt $type:ty) => {
        emit_formats!(@read $generics $type, EmitNull, true);
        emit_formats!(@read $generics $type, EmitEmpty, false);
    };
    (@write [$($generics:tt)*] $type:ty, $format:ident, $as_null:literal) => {
        impl<$($generics)*> $crate::typed::format::MarshalFormat<$crate::typed::format::$format> for $type
        where
            Self: $crate::typed::traits::JsonMarshal,
        {
            fn marshal_format(&self, enc: &mut $crate::text::Encoder<'_>) -> $crate::error::Result<()> {
                let write = |enc: &mut $crate::text::Encoder<'_>| $crate::typed::traits::JsonMarshal::marshal_json(self, enc);
                match self.is_empty() {
                    true => $crate::impls::sequences::emit_empty(enc, $as_null, write),
                    false => write(enc),
                }
            }
        }
    };
    (@read [$($generics:tt)*] $type:ty, $format:ident, $as_null:literal) => {
        impl<'de, $($generics)*> $crate::typed::format::UnmarshalFormat<'de, $crate::typed::format::$format> for $type
        where
            Self: $crate::typed::traits::JsonUnmarshal<'de>,
        {
            const __WRITES_NULL: bool = $as_null;
            format_through!('de, $crate::typed::adapter::Own);
        }
    };
}

container!([] Vec<T>, Vec<Plain>, Vec<Formatted<F>> where F: Format, facts: T::__facts().in_array());

impl<T: JsonMarshal> JsonMarshal for [T] {
    marshals_through!(Vec<Plain>);
}

impl<F: Format, T: MarshalFormat<F>> MarshalFormat<F> for [T] {
    format_through!(Vec<Formatted<F>>);
}

emit_formats!(write[T][T]);
emit_formats!(write [T] Vec<T>);
emit_formats!(read [T] Vec<T>);

/// Bytes in the encoding `F`.
pub(crate) struct InEncoding<F>(PhantomData<F>);

impl<F: Encoded, T: AsRef<[u8]> + ?Sized> MarshalAs<T> for InEncoding<F> {
    writes_as!(|value: &T, enc, pos| Ok(write_bytes(enc, pos, value.as_ref(), F::ENCODING)));
}

impl<'de, F: Encoded> UnmarshalAs<'de, Vec<u8>> for InEncoding<F> {
    reads_as!('de, Vec<u8>, |dec, pos, out| {
        let (bytes, end) = F::ENCODING.read(dec, pos)?;
        Ok(out.fill(bytes.unwrap_or_default(), end))
    }, merge |value, dec, pos| replace::<Vec<u8>, Self>(value, dec, pos));
}

/// [`Plain`], except that a `u8` is a number like any other.
pub(crate) struct NotBytes;

impl MarshalAs<u8> for NotBytes {
    writes_as!(|value: &u8, enc, pos| write::<u8, Plain>(enc, pos, value));
}

impl<'de> UnmarshalAs<'de, u8> for NotBytes {
    reads_as!('de, u8, |dec, pos, out| Plain::__read(dec, pos, out),
        merge |value, dec, pos| Plain::__merge(value, dec, pos));

    fn zero_as() -> Option<u8> {
        Some(0)
    }
}

/// A collection that is read as the adapter `A` reads a `Vec<T>`, and then converted.
pub(crate) struct ViaVec<T, A>(PhantomData<(T, A)>);

impl<'de, T, A: UnmarshalAs<'de, Vec<T>>, C: From<Vec<T>>> UnmarshalAs<'de, C> for ViaVec<T, A> {
    reads_as!('de, C, |dec, pos, out| {
        out.take(read::<Vec<T>, A>(dec, pos).map(|(items, end)| (items.into(), end)))
    }, merge |value, dec, pos| replace::<C, Self>(value, dec, pos));

    fn zero_as() -> Option<C> {
        Some(Vec::new().into())
    }
}

macro_rules! byte_format {
    ($format:ty) => {
        byte_format!($format, InEncoding<$format>);
    };
    ($format:ty, $adapter:ty) => {
        impl MarshalFormat<$format> for [u8] {
            format_through!($adapter);
        }

        has_format!([] Vec<u8>, $format: $adapter);
    };
}
for_each_encoding!(byte_format);
byte_format!(Array, Vec<NotBytes>);

macro_rules! owned_slices {
    ($([$($bound:tt)*] $type:ty $(, $adapter:ident)?;)*) => {$(
        impl<'de, T: JsonUnmarshal<'de> + $($bound)*> JsonUnmarshal<'de> for $type {
            unmarshals_through!('de, ViaVec<T, Vec<Plain>>);
        }

        impl<'de, F, T: JsonUnmarshal<'de> + $($bound)*> UnmarshalFormat<'de, F> for $type
        where
            Vec<T>: UnmarshalFormat<'de, F>,
        {
            fn unmarshal_format(dec: &mut Decoder<'de>) -> Result<Self> {
                Vec::unmarshal_format(dec).map(Self::from)
            }
        }

        $(
            impl<'de, T, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, $type> for $adapter<Vec<A>> {
                reads_as!('de, $type, |dec, pos, out| ViaVec::<T, Vec<A>>::__read(dec, pos, out),
                    merge |value, dec, pos| replace::<$type, Self>(value, dec, pos));

                fn zero_as() -> Option<$type> {
                    Some(Vec::new().into())
                }
            }
        )?
    )*};
}
owned_slices! {
    [] Box<[T]>, Box;
    [] Rc<[T]>, Rc;
    [] Arc<[T]>, Arc;
    [Clone] Cow<'_, [T]>;
}
