//! `Url`, as a string.

use url::Url;

use crate::impls::strings::not_a;
use crate::typed::hooks::Glance;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

impl JsonMarshal for Url {
    writes!(|value, enc, pos| Ok(enc.string(pos, value.as_str())));
    crate::registrable!();
    scalar!(NO_NUMBERS, |value| Glance::Text(value.as_str()));
}

impl<'de> JsonUnmarshal<'de> for Url {
    reads!('de, |dec, pos| dec.parsed_string(pos, "an absolute URL", |text| {
        Self::parse(text).map_err(|cause| not_a("an absolute URL").with_source(cause))
    }));
    crate::registrable!();
}
