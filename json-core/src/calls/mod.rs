//! The calls that take and give Rust values.

mod all_errors;
mod at;
mod migration;
mod partial;
mod reusing;

use alloc::string::String;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::io::{Read, Write};

pub use all_errors::unmarshal_all;
pub use at::unmarshal_at;
pub use migration::needed_switches;
pub use partial::unmarshal_partial;
pub use reusing::unmarshal_reusing;

use crate::error::Result;
use crate::options::Options;
use crate::options::switches::REPORT_ERRORS_WITH_LEGACY_SEMANTICS;
use crate::table::raw::whole::{Source, Whole, read_whole};
use crate::text::{Encoder, RawValue};
use crate::typed::adapter::{Plain, UnmarshalAs};
#[cfg(feature = "std")]
use crate::typed::traits::JsonUnmarshalOwned;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

/// A constant, so that the calls for each type neither build nor drop their options.
const DEFAULTS: &Options = &Options::new();

/// Writes `value` as JSON, with no newline after it.
///
/// ```
/// assert_eq!(json_core::marshal(&("pi", 3.14, [true]))?, r#"["pi",3.14,[true]]"#);
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// If JSON cannot hold the value (a NaN, a map key that is an array or an object, a name
/// that comes twice), a duration has no `format`, nesting passes a limit, or an impl fails.
#[doc(alias = "to_string", alias = "to_string_pretty", alias = "Marshal")]
pub fn marshal<T: JsonMarshal + ?Sized>(value: &T) -> Result<String> {
    DEFAULTS.marshal(value)
}

/// Appends the JSON of `value` to `out`.
///
/// ```
/// let mut message = b"data: ".to_vec();
/// json_core::marshal_append(&mut message, &[1, 2])?;
/// assert_eq!(message, b"data: [1,2]");
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`marshal`]. After one, `out` is as it was.
#[doc(alias = "to_vec")]
pub fn marshal_append<T: JsonMarshal + ?Sized>(out: &mut Vec<u8>, value: &T) -> Result<()> {
    DEFAULTS.marshal_append(out, value)
}

/// Streams the JSON of `value` to `writer`, with no newline after it. The writer needs no
/// `BufWriter`, and is not flushed.
///
/// ```
/// json_core::marshal_write(std::io::stdout().lock(), &["to", "stdout"])?;
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`marshal`], and the writer's. Part of the value may have been written by then.
#[cfg(feature = "std")]
#[doc(alias = "to_writer", alias = "MarshalWrite")]
pub fn marshal_write<T: JsonMarshal + ?Sized>(writer: impl Write, value: &T) -> Result<()> {
    DEFAULTS.marshal_write(writer, value)
}

/// Writes `value` as a [`RawValue`], with no second pass to validate it.
///
/// ```
/// use json_core::{Map, RawValue, marshal, to_raw_value};
///
/// let mut headers = Map::<RawValue>::new();
/// headers.insert("via".into(), to_raw_value(&["edge", "core"])?);
/// assert_eq!(marshal(&headers)?, r#"{"via":["edge","core"]}"#);
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`marshal`].
pub fn to_raw_value<T: JsonMarshal + ?Sized>(value: &T) -> Result<RawValue> {
    DEFAULTS.to_raw_value(value)
}

/// Reads exactly one value from a string or bytes, which the result may borrow from.
///
/// ```
/// let (name, age): (&str, u8) = json_core::unmarshal(r#"["Ada", 36]"#)?;
/// assert_eq!((name, age), ("Ada", 36));
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// If the input is not exactly one JSON value, does not fit `T`, or passes a limit. The error's
/// [`category`](crate::Error::category) says which. An absent member is an error only if its field
/// is `required`, has no zero, or lies in a `strict` type.
#[doc(alias = "from_str", alias = "from_slice", alias = "Unmarshal")]
pub fn unmarshal<'de, T: JsonUnmarshal<'de>>(input: &'de (impl AsRef<[u8]> + ?Sized)) -> Result<T> {
    DEFAULTS.unmarshal(input)
}

/// Streams exactly one value from `reader`, and reads on to the end to see that nothing follows.
/// The reader needs no `BufReader`. For one that stays open, such as a socket, use
/// [`stream::values`](crate::stream::values).
///
/// ```no_run
/// let ports: Vec<u16> = json_core::unmarshal_read(std::fs::File::open("ports.json")?)?;
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`unmarshal`], and the reader's.
#[cfg(feature = "std")]
#[doc(alias = "from_reader", alias = "UnmarshalRead")]
pub fn unmarshal_read<T: JsonUnmarshalOwned>(reader: impl Read) -> Result<T> {
    DEFAULTS.unmarshal_read(reader)
}

/// Merges exactly one value into `value`.
///
/// An object merges into a struct or map member by member, and what it lacks stays as it is.
/// Anything else replaces, and `null` zeroes.
///
/// ```
/// use std::collections::BTreeMap;
///
/// let mut limits = BTreeMap::from([("cpu", 1), ("disk", 10)]);
/// json_core::unmarshal_into(r#"{"cpu": 4}"#, &mut limits)?;
/// assert_eq!(limits, BTreeMap::from([("cpu", 4), ("disk", 10)]));
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`unmarshal`], one for an `Rc` or `Arc` that is shared, and one for an object whose
/// type cannot be merged into, such as a serde type. After an error `value` may be partly updated.
#[doc(alias = "merge")]
pub fn unmarshal_into<'de, T: JsonUnmarshal<'de>>(
    input: &'de (impl AsRef<[u8]> + ?Sized),
    value: &mut T,
) -> Result<()> {
    DEFAULTS.unmarshal_into(input, value)
}

/// As [`unmarshal_into`], streaming from `reader` to its end.
#[cfg(feature = "std")]
pub fn unmarshal_read_into<T: JsonUnmarshalOwned>(reader: impl Read, value: &mut T) -> Result<()> {
    DEFAULTS.unmarshal_read_into(reader, value)
}

impl Options {
    /// As [`marshal`], with these options.
    pub fn marshal<T: JsonMarshal + ?Sized>(&self, value: &T) -> Result<String> {
        self.marshal_string(Source::new(&value))
    }

    fn marshal_string(&self, source: Source<'_>) -> Result<String> {
        self.check_marshalers()?;
        self.write_string(Vec::with_capacity(512), |enc, pos| source.write(enc, pos))
    }

    /// As [`to_raw_value`], with these options.
    pub fn to_raw_value<T: JsonMarshal + ?Sized>(&self, value: &T) -> Result<RawValue> {
        let mut text = self.marshal(value)?;
        // Raw values are kept, often many at a time, and most are far smaller than the buffer.
        text.shrink_to_fit();
        Ok(RawValue::from_valid(text))
    }

    /// As [`marshal_append`], with these options.
    pub fn marshal_append<T: JsonMarshal + ?Sized>(
        &self,
        out: &mut Vec<u8>,
        value: &T,
    ) -> Result<()> {
        self.marshal_vec(out, Source::new(&value))
    }

    fn marshal_vec(&self, out: &mut Vec<u8>, source: Source<'_>) -> Result<()> {
        self.check_marshalers()?;
        Encoder::from_vec(out, self).only_value(|enc, pos| source.write(enc, pos))
    }

    /// As [`marshal_write`], with these options.
    #[cfg(feature = "std")]
    pub fn marshal_write<T: JsonMarshal + ?Sized>(
        &self,
        mut writer: impl Write,
        value: &T,
    ) -> Result<()> {
        self.marshal_stream(&mut writer, Source::new(&value))
    }

    #[cfg(feature = "std")]
    fn marshal_stream(&self, writer: &mut dyn Write, source: Source<'_>) -> Result<()> {
        self.check_marshalers()?;
        Encoder::new(writer, self).only_value(|enc, pos| source.write(enc, pos))
    }

    /// As [`unmarshal`], with these options.
    pub fn unmarshal<'de, T: JsonUnmarshal<'de>>(
        &self,
        input: &'de (impl AsRef<[u8]> + ?Sized),
    ) -> Result<T> {
        read_whole(self, Whole::Slice(input.as_ref()))
    }

    /// As [`unmarshal_read`], with these options.
    #[cfg(feature = "std")]
    pub fn unmarshal_read<T: JsonUnmarshalOwned>(&self, mut reader: impl Read) -> Result<T> {
        read_whole(self, Whole::Reader(&mut reader))
    }

    /// As [`unmarshal_read_into`], with these options.
    #[cfg(feature = "std")]
    pub fn unmarshal_read_into<T: JsonUnmarshalOwned>(
        &self,
        mut reader: impl Read,
        value: &mut T,
    ) -> Result<()> {
        Whole::Reader(&mut reader).read(self, &mut |dec, pos| {
            let pos = dec.validate_first(pos, true)?;
            dec.overlaying(|dec| Plain::__merge(value, dec, pos))
        })
    }

    /// As [`unmarshal_into`], with these options.
    pub fn unmarshal_into<'de, T: JsonUnmarshal<'de>>(
        &self,
        input: &'de (impl AsRef<[u8]> + ?Sized),
        value: &mut T,
    ) -> Result<()> {
        let input = input.as_ref();
        if self.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS) {
            self.validate(input)?;
        }
        Whole::Slice(input).read(self, &mut |dec, pos| {
            dec.overlaying(|dec| Plain::__merge(value, dec, pos))
        })
    }
}
