//! `ArrayVec` and `ArrayString`, which refuse what does not fit inline.

use arrayvec::{ArrayString, ArrayVec};

use crate::impls::sequences::over_capacity;
use crate::typed::hooks::Glance;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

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
