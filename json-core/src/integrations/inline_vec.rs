//! Vectors that keep their items inline. Each is written and read as a `Vec` is.

use core::marker::PhantomData;

use crate::error::Result;
use crate::impls::bytes::{Encoded, Encoding};
use crate::impls::sequences::{Sequence, over_capacity};
use crate::options::switches::GENERAL_PATHS_ONLY;
use crate::text::Decoder;
use crate::typed::adapter::{UnmarshalAs, replace};
use crate::typed::read_facts::FromBytes;

/// Reads a string of bytes into a vector that has inline room for `N`.
pub(super) fn read_bytes<T, V: Sequence<T> + Default + Extend<T>, const N: usize>(
    dec: &mut Decoder<'_>,
    mut pos: usize,
    encoding: &Encoding,
    from_bytes: &FromBytes<T>,
) -> Result<(V, usize)> {
    let (start, mut items) = (dec.offset_of(pos), V::default());
    if dec.byte(pos) == b'"' && !dec.options.has(GENERAL_PATHS_ONLY) {
        // What is plainly valid, and fits inline, needs no allocation.
        let (text, span) = dec.string(pos)?;
        let decoded = encoding.decode_in_blocks(text.as_bytes(), &mut |block| {
            let fits = items.len() + block.len() <= N;
            fits.then(|| items.extend(block.iter().copied().map(from_bytes.one)))
        });
        if decoded.is_some() {
            return Ok((items, span.end));
        }
        (pos, items) = (span.quote, V::default());
    }
    let (bytes, end) = encoding.read(dec, pos)?;
    let bytes = bytes.unwrap_or_default();
    if bytes.len() > V::CAPACITY {
        return Err(dec.reject(over_capacity(V::CAPACITY, "bytes"), start, end));
    }
    items.extend((from_bytes.all)(bytes));
    Ok((items, end))
}

/// An inline vector of bytes in the encoding `F`.
pub(super) struct InlineBytes<F, const N: usize>(PhantomData<F>);

impl<'de, F: Encoded, V: Sequence<u8> + Default + Extend<u8>, const N: usize> UnmarshalAs<'de, V>
    for InlineBytes<F, N>
{
    reads_as!('de, V,
        |dec, pos, out| out.take(read_bytes::<_, _, N>(dec, pos, F::ENCODING, &FromBytes::IDENTITY)),
        merge |value, dec, pos| replace::<V, Self>(value, dec, pos));
}

/// Every impl for `$of<T, N>`, an alias of a vector of `T` with inline room for `N`.
macro_rules! inline_vec {
    ($of:ident, capacity: $capacity:expr) => {
        use $crate::impls::bytes::Encoded as _;
        use $crate::impls::sequences::{self, InEncoding, NotBytes, Sequence};
        use $crate::integrations::inline_vec::{InlineBytes, read_bytes};
        use $crate::typed::adapter::{MarshalAs, UnmarshalAs, replace};
        use $crate::typed::format::{Array, Base64};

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
            reads_as!('de, $of<T, N>, |dec, pos, out| {
                if let Some(from_bytes) = fact!(A.from_bytes).filter(|_| !sequences::takes_array(dec, pos)) {
                    return out.take(read_bytes::<_, _, N>(dec, pos, Base64::ENCODING, &from_bytes));
                }
                let mut items = $of::<T, N>::new();
                let end = sequences::read_elements::<T, A>(dec, pos, &mut items)?;
                Ok(out.fill(items, end))
            }, merge |value, dec, pos| {
                let merges = dec.options.get_merge_with_legacy_semantics();
                match merges && fact!(A.from_bytes).is_none() && dec.byte(pos) == b'[' {
                    true => sequences::merge_elements::<T, A>(dec, pos, value),
                    false => replace::<$of<T, N>, Self>(value, dec, pos),
                }
            });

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
                has_format!([const N: usize] $of<u8, N>, $format: InEncoding<$format>, InlineBytes<$format, N>);
            };
        }
        for_each_encoding!(byte_format);
        has_format!([const N: usize] $of<u8, N>, Array: $of<NotBytes, N>);
    };
}
