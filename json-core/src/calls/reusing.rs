//! The call that keeps the memory of an earlier value.

use crate::error::Result;
use crate::options::Options;
use crate::table::raw::whole::Whole;
use crate::typed::traits::JsonUnmarshal;

/// As [`unmarshal`](crate::unmarshal), but into `value`, whose strings, vectors, boxes and maps
/// keep their memory. Nothing else of the old value survives.
///
/// ```
/// let mut words = Vec::<String>::new();
/// json_core::unmarshal_reusing(r#"["first", "line"]"#, &mut words)?;
/// let memory = words[0].as_ptr();
/// json_core::unmarshal_reusing(r#"["next"]"#, &mut words)?;
/// assert_eq!(words, ["next"]);
/// assert_eq!(words[0].as_ptr(), memory);
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// Those of `unmarshal`. After one, `value` is valid, but its contents are unspecified.
#[doc(alias = "deserialize_in_place")]
pub fn unmarshal_reusing<'de, T: JsonUnmarshal<'de>>(
    input: &'de (impl AsRef<[u8]> + ?Sized),
    value: &mut T,
) -> Result<()> {
    super::DEFAULTS.unmarshal_reusing(input, value)
}

impl Options {
    /// As [`unmarshal_reusing`], with these options.
    pub fn unmarshal_reusing<'de, T: JsonUnmarshal<'de>>(
        &self,
        input: &'de (impl AsRef<[u8]> + ?Sized),
        value: &mut T,
    ) -> Result<()> {
        Whole::Slice(input.as_ref()).read(self, &mut |dec, pos| dec.reuse_at(pos, value))
    }
}
