//! Vectors that keep their items inline. Each is written and read as a `Vec` is.

use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::error::Result;
use crate::impls::bytes::{Encoded, Encoding};
use crate::impls::sequences::takes_array;
use crate::impls::sequences::{Sequence, merge_elements, over_capacity, read_elements};
use crate::options::switches::{GENERAL_PATHS_ONLY, MERGE_WITH_LEGACY_SEMANTICS};
use crate::text::Decoder;
use crate::typed::adapter::{UnmarshalAs, replace};
use crate::typed::format::Base64;
use crate::typed::read_facts::FromBytes;

pub(super) trait InlineVec<T>: Sequence<T> + Default {
    /// How many items fit inline.
    const INLINE: usize;

    /// Adds an item, for which there is room.
    fn push_item(&mut self, item: T);

    /// Takes items, for which there is room.
    fn from_items(items: Vec<T>) -> Self;
}

#[inline]
pub(super) fn read_items<'de, T, V: InlineVec<T>, A: UnmarshalAs<'de, T>>(
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<(V, usize)> {
    if let Some(from_bytes) = fact!(A.from_bytes).filter(|_| !takes_array(dec, pos)) {
        return read_bytes(dec, pos, Base64::ENCODING, &from_bytes);
    }
    let mut items = V::default();
    let end = read_elements::<T, A>(dec, pos, &mut items)?;
    Ok((items, end))
}

pub(super) fn merge_items<'de, T, V: InlineVec<T>, A: UnmarshalAs<'de, T>>(
    items: &mut V,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    let merges = dec.options.has(MERGE_WITH_LEGACY_SEMANTICS) && fact!(A.from_bytes).is_none();
    if merges && dec.byte(pos) == b'[' {
        return merge_elements::<T, A>(dec, pos, items);
    }
    let end;
    (*items, end) = read_items::<T, V, A>(dec, pos)?;
    Ok(end)
}

fn read_bytes<T, V: InlineVec<T>>(
    dec: &mut Decoder<'_>,
    mut pos: usize,
    encoding: &Encoding,
    from_bytes: &FromBytes<T>,
) -> Result<(V, usize)> {
    let start = dec.offset_of(pos);
    if dec.byte(pos) == b'"' && !dec.options.has(GENERAL_PATHS_ONLY) {
        let (text, span) = dec.string(pos)?;
        if let Some(items) = decode_inline(text, encoding, from_bytes) {
            return Ok((items, span.end));
        }
        pos = span.quote;
    }
    let (bytes, end) = encoding.read(dec, pos)?;
    let bytes = bytes.unwrap_or_default();
    match bytes.len() <= V::CAPACITY {
        true => Ok((V::from_items((from_bytes.all)(bytes)), end)),
        false => Err(dec.reject(over_capacity(V::CAPACITY, "bytes"), start, end)),
    }
}

/// The bytes of `text`, if it is plainly valid and they fit inline.
fn decode_inline<T, V: InlineVec<T>>(
    text: &str,
    encoding: &Encoding,
    from_bytes: &FromBytes<T>,
) -> Option<V> {
    let mut items = V::default();
    encoding.decode_in_blocks(text.as_bytes(), &mut |block| {
        (items.len() + block.len() <= V::INLINE).then(|| {
            for &byte in block {
                items.push_item((from_bytes.one)(byte));
            }
        })
    })?;
    Some(items)
}

/// An inline vector of bytes in the encoding `F`.
pub(super) struct InlineBytes<F>(PhantomData<F>);

impl<'de, F: Encoded, V: InlineVec<u8>> UnmarshalAs<'de, V> for InlineBytes<F> {
    reads_as!('de, V,
        |dec, pos, out| out.take(read_bytes(dec, pos, F::ENCODING, &FromBytes::IDENTITY)),
        merge |value, dec, pos| replace::<V, Self>(value, dec, pos));
}

/// Every impl for `$of<T, N>`, an alias of an [`InlineVec`] of `T` with inline room for `N`.
macro_rules! inline_vec {
    ($of:ident, capacity: $capacity:expr, from_items: |$items:ident| $from_items:expr) => {
        use $crate::impls::sequences::{InEncoding, NotBytes, Sequence};
        use $crate::integrations::inline_vec::{InlineBytes, InlineVec, merge_items, read_items};
        use $crate::typed::adapter::{MarshalAs, UnmarshalAs};
        use $crate::typed::format::Array;

        impl<T, const N: usize> InlineVec<T> for $of<T, N> {
            const INLINE: usize = N;

            #[inline]
            fn push_item(&mut self, item: T) {
                self.push(item);
            }

            fn from_items($items: alloc::vec::Vec<T>) -> Self {
                $from_items
            }
        }

        impl<T, const N: usize> Sequence<T> for $of<T, N> {
            const CAPACITY: usize = $capacity;

            #[inline]
            fn read_item<'de, A: UnmarshalAs<'de, T>>(
                &mut self,
                dec: &mut $crate::text::Decoder<'de>,
                pos: usize,
            ) -> $crate::error::Result<usize> {
                let (item, end) = $crate::typed::target::read::<T, A>(dec, pos)?;
                self.push(item);
                Ok(end)
            }

            fn keep_first(&mut self, len: usize) {
                self.truncate(len);
            }
        }

        impl<T, A: MarshalAs<T>, const N: usize> MarshalAs<$of<T, N>> for $of<A, N> {
            writes_as!(|value: &$of<T, N>, enc, pos| {
                $crate::typed::slot::write::<[T], alloc::vec::Vec<A>>(enc, pos, value)
            });
            zero_when_empty!($of<T, N>);
        }

        impl<'de, T, A: UnmarshalAs<'de, T>, const N: usize> UnmarshalAs<'de, $of<T, N>> for $of<A, N> {
            reads_as!('de, $of<T, N>, |dec, pos, out| out.take(read_items::<T, _, A>(dec, pos)),
                merge |value, dec, pos| merge_items::<T, _, A>(value, dec, pos));

            #[inline]
            fn zero_as() -> Option<$of<T, N>> {
                Some(Default::default())
            }
        }

        container!([const N: usize] $of<T, N>, $of<Plain, N>, $of<Formatted<F>, N> where F: Format);
        measured!([T, const N: usize] $of<T, N>);
        emit_formats!(write [T, const N: usize] $of<T, N>);
        emit_formats!(read [T, const N: usize] $of<T, N>);

        macro_rules! byte_format {
            ($format:ty) => {
                has_format!([const N: usize] $of<u8, N>, $format: InEncoding<$format>, InlineBytes<$format>);
            };
        }
        for_each_encoding!(byte_format);
        has_format!([const N: usize] $of<u8, N>, Array: $of<NotBytes, N>);
    };
}
