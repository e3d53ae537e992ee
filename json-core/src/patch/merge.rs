//! JSON Merge Patch (RFC 7396).

use alloc::string::String;

use super::diff;
use super::text::edit;
use crate::error::Result;
use crate::options::Options;
use crate::text::Decoder;
use crate::typed::adapter::{Plain, UnmarshalAs};
use crate::typed::traits::JsonUnmarshal;
use crate::value::Value;

/// Applies a JSON Merge Patch (RFC 7396). An object merges member by member, and `null` removes a
/// member. Anything else replaces, an array too.
///
/// ```
/// use json_core::{json, patch};
///
/// let mut user = json!({"name": "Ada", "links": {"blog": "a.example", "old": "b.example"}});
/// patch::merge(&mut user, &json!({"links": {"old": null}, "age": 36}));
/// assert_eq!(user, json!({"name": "Ada", "links": {"blog": "a.example"}, "age": 36}));
/// ```
#[doc(alias = "merge_patch", alias = "rfc7396")]
pub fn merge(target: &mut Value, patch: &Value) {
    target.merge_patch(patch);
}

/// Applies the JSON Merge Patch in `input` to a typed value, wholly or not at all.
///
/// It is [`unmarshal_into`](crate::unmarshal_into) on a clone, except that `null` removes an entry
/// from a map, a catch-all or an object in a dynamic or raw value. A field gets what it would if it were
/// absent: `None`, the `default` or the zero. Fields that are never read keep their values.
///
/// ```
/// use std::collections::BTreeMap;
/// use json_core::{Options, patch};
///
/// let mut limits = BTreeMap::from([("cpu", 1), ("disk", 10)]);
/// patch::merge_typed(r#"{"cpu": 4, "disk": null}"#, &mut limits, &Options::new())?;
/// assert_eq!(limits, BTreeMap::from([("cpu", 4)]));
///
/// assert!(patch::merge_typed(r#"{"cpu": 8, "gpu": "one"}"#, &mut limits, &Options::new()).is_err());
/// assert_eq!(limits["cpu"], 4);
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`unmarshal_into`](crate::unmarshal_into). The clone shares each `Rc` and `Arc`, so an
/// object cannot be merged into one of those.
pub fn merge_typed<'de, T: JsonUnmarshal<'de> + Clone>(
    input: &'de (impl AsRef<[u8]> + ?Sized),
    target: &mut T,
    options: &Options,
) -> Result<()> {
    let mut merged = target.clone();
    read_patch(input.as_ref(), options, &mut |dec, pos| {
        Plain::__merge(&mut merged, dec, pos)
    })?;
    *target = merged;
    Ok(())
}

fn read_patch<'de>(
    input: &'de [u8],
    options: &Options,
    merge: &mut dyn FnMut(&mut Decoder<'de>, usize) -> Result<usize>,
) -> Result<()> {
    options.check_unmarshalers()?;
    // A map finds a duplicate by holding the earlier entry, which it does not if that was a removal.
    options.validate(input)?;
    // Only the general readers know what `null` means here.
    let options = options
        .clone()
        .merge_with_legacy_semantics(false)
        .__general_paths_only();
    let mut dec = Decoder::from_slice(input, &options);
    dec.context.merge_patch = Some(merge_text);
    dec.only_value(merge)
}

/// Merges one valid text into another, whose other members keep their spelling.
fn merge_text(target: &str, patch: &str) -> Result<String> {
    let options = Options::new()
        .allow_duplicate_names(true)
        .allow_invalid_utf8(true)
        .format_float_with_point(true)
        .max_depth(usize::MAX)
        .max_value_bytes(usize::MAX);
    let before: Value = options.unmarshal(target)?;
    let mut after = before.clone();
    after.merge_patch(&options.unmarshal(patch)?);
    edit(target, &diff(&before, &after), &options)
}
