//! `Uuid`, as a string. The nil UUID is a value like any other, so there is no zero.

use uuid::Uuid;
use uuid::fmt::Hyphenated;

use crate::impls::strings::not_a;
use crate::typed::hooks::Glance;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

impl JsonMarshal for Uuid {
    writes!(
        |value, enc, pos| Ok(enc.ascii_string(pos, Hyphenated::LENGTH, |room| {
            value.hyphenated().encode_lower(room);
        }))
    );
    crate::registrable!();
    scalar!(NO_NUMBERS, |_value| Glance::Distinct);
}

impl<'de> JsonUnmarshal<'de> for Uuid {
    reads!('de, |dec, pos| dec.parsed_string(pos, "a UUID", |text| {
        Self::try_parse(text).map_err(|_| not_a("a UUID"))
    }));
    crate::registrable!();
}
