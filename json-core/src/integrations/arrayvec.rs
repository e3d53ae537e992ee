//! `ArrayVec` and `ArrayString`, which refuse what does not fit inline.

use alloc::vec::Vec;

use arrayvec::{ArrayString, ArrayVec};

use super::inline_vec::InlineVec;
use crate::impls::sequences::over_capacity;
use crate::typed::hooks::Glance;

impl<T, const N: usize> InlineVec<T> for ArrayVec<T, N> {
    const INLINE: usize = N;

    #[inline]
    fn push_item(&mut self, item: T) {
        self.push(item);
    }

    fn from_items(items: Vec<T>) -> Self {
        Self::from_iter(items)
    }
}

inline_vec!(ArrayVec, capacity: N);

impl<const N: usize> JsonMarshal for ArrayString<N> {
    writes!(|value, enc, pos| Ok(enc.string(pos, value)));
    zero_when!(|value| value.is_empty());
    crate::registrable!();
    scalar!(NO_NUMBERS, |value| Glance::Text(value));
}

impl<'de, const N: usize> JsonUnmarshal<'de> for ArrayString<N> {
    reads!('de, |dec, pos| {
        let start = dec.offset_of(pos);
        match dec.typed_string(pos, |text| Self::from(text).ok())? {
            (Some(text), end) => Ok((text, end)),
            (None, end) => Err(dec.reject(over_capacity(N, "bytes of text"), start, end)),
        }
    });
    default_is_zero!();
    crate::registrable!();
}

textual!([const N: usize] ArrayString<N>);
