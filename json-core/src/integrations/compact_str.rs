//! `CompactString`, which is written and read as a `String` is.

use compact_str::CompactString;

use crate::typed::hooks::Glance;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

impl JsonMarshal for CompactString {
    writes!(|value, enc, pos| Ok(enc.string(pos, value)));
    zero_when!(|value| value.is_empty());
    crate::registrable!();
    scalar!(NO_NUMBERS, |value| Glance::Text(value));
}

impl<'de> JsonUnmarshal<'de> for CompactString {
    reads!('de, |dec, pos| dec.typed_string(pos, |text| Self::new(text)));
    default_is_zero!();
    crate::registrable!();
}

textual!([] CompactString);
