//! Strings made by `Display` and read by `FromStr`.

use alloc::string::String;
use core::any::type_name;
use core::fmt::{Display, Write as _};
use core::str::FromStr;

use super::{MarshalAs, UnmarshalAs};
use crate::error::Error;

/// The adapter that writes a value as a string through `Display`, and reads it through `FromStr`.
/// It does for a field what `#[json(text)]` does for a type.
///
/// An error from either trait is [`ErrorKind::Custom`](crate::ErrorKind::Custom).
///
/// ```
/// use json_core::{JsonMarshal, JsonUnmarshal, adapter::Text};
///
/// #[derive(JsonMarshal, JsonUnmarshal)]
/// struct Release {
///     #[json(with = "Text")]
///     version: semver::Version,
///     #[json(with = "Vec<Text>")]
///     needs: Vec<semver::VersionReq>,
/// }
///
/// let text = r#"{"version":"1.2.3","needs":["^0.4"]}"#;
/// let release: Release = json_core::unmarshal(text)?;
/// assert_eq!(release.version.minor, 2);
/// assert_eq!(json_core::marshal(&release)?, text);
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias = "DisplayFromStr")]
pub struct Text;

impl<T: Display + ?Sized> MarshalAs<T> for Text {
    writes_as!(|value: &T, enc, pos| {
        // `to_string` would panic if `Display` failed.
        let mut text = String::new();
        if write!(text, "{value}").is_err() {
            let message = alloc::format!("the `Display` of `{}` failed", type_name::<T>());
            return Err(enc.reject(Error::custom(message), pos));
        }
        Ok(enc.string(pos, &text))
    });
}

impl<'de, T: FromStr<Err: Display>> UnmarshalAs<'de, T> for Text {
    reads_as!('de, T, |dec, pos, out| {
        if dec.byte(pos) != b'"' {
            return Err(dec.wrong_kind(pos, "a string"));
        }
        let (text, span) = dec.string(pos)?;
        match text.parse() {
            Ok(value) => Ok(out.fill(value, span.end)),
            Err(cause) => Err(dec.reject(Error::custom(cause), dec.offset_of(span.quote), span.end)),
        }
    });
}
