//! Times, durations and their formats.

/// Declares a struct whose one field, `v`, has these attributes.
macro_rules! holder {
    ($name:ident: $type:ty $(, $($attribute:tt)*)?) => {
        #[derive(json_core::JsonMarshal, json_core::JsonUnmarshal, Debug, PartialEq)]
        struct $name {
            $(#[json($($attribute)*)])?
            v: $type,
        }
    };
}

/// Checks that a field with this type, value and attributes is written as `$json` and read back.
macro_rules! assert_form {
    ($type:ty, $value:expr, $json:expr $(, $($attribute:tt)*)?) => {{
        holder!(Holder: $type $(, $($attribute)*)?);
        let (holder, text) = (Holder { v: $value }, format!(r#"{{"v":{}}}"#, $json));
        assert_eq!(json_core::marshal(&holder).unwrap(), text);
        assert_eq!(super::read::<Holder>(&json_core::Options::new(), &text).unwrap(), holder);
    }};
}

mod conformance;
mod errors;
mod placement;
mod types;

use std::fmt::Debug;

use json_core::{JsonUnmarshalOwned, Options, Result};
use tests::OneByte;

/// Reads from a slice and a byte at a time, which must agree, even on an offset or an error.
fn read<T: JsonUnmarshalOwned + Debug>(options: &Options, text: &str) -> Result<T> {
    let from_slice = options.unmarshal::<T>(text);
    let from_reader = options.unmarshal_read::<T>(OneByte(text.as_bytes()));
    assert_eq!(
        format!("{from_slice:?}"),
        format!("{from_reader:?}"),
        "{text}"
    );
    from_slice
}
