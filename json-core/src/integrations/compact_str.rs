//! `CompactString`, which is written and read as a `String` is.

use compact_str::CompactString;

use crate::typed::hooks::Key;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

impl JsonMarshal for CompactString {
    writes!(|value, enc, pos| Ok(enc.string(pos, value)));
    zero_when!(|value| value.is_empty());
    crate::registrable!();

    #[inline]
    fn __as_key(&self) -> Key<'_> {
        Key::Text(self)
    }
}

impl<'de> JsonUnmarshal<'de> for CompactString {
    reads!('de, |dec, pos| dec.typed_string(pos, |text| Self::new(text)));
    default_is_zero!();
    crate::registrable!();
}

textual!([] CompactString);
