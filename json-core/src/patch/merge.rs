//! JSON Merge Patch (RFC 7396).

use crate::context::Merging;
use crate::error::Result;
use crate::options::Options;
use crate::text::Decoder;
use crate::typed::adapter::{Plain, UnmarshalAs};
use crate::typed::traits::JsonUnmarshal;
use crate::value::{Map, Value};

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
    let mut pending = alloc::vec![(target, patch)];
    while let Some((target, patch)) = pending.pop() {
        match (target, patch) {
            (Value::Object(members), Value::Object(changes)) => {
                // One pass, since each removal would move all that follows it.
                members.retain(|name, _| !changes.get(name).is_some_and(Value::is_null));
                for (name, _) in changes.iter().filter(|(_, change)| !change.is_null()) {
                    members.entry(name).or_default();
                }
                let members = members.iter_mut();
                pending
                    .extend(members.filter_map(|(name, value)| Some((value, changes.get(name)?))));
            }
            (target, Value::Object(_)) => {
                *target = Value::Object(Map::new());
                pending.push((target, patch));
            }
            (target, _) => *target = patch.clone(),
        }
    }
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
/// Those of [`unmarshal_into`](crate::unmarshal_into). But an `Rc` or an `Arc` may be shared: it is
/// pointed to a changed clone, and its other owners keep the old value.
pub fn merge_typed<'de, T: JsonUnmarshal<'de> + Clone>(
    input: &'de (impl AsRef<[u8]> + ?Sized),
    target: &mut T,
    options: &Options,
) -> Result<()> {
    merge_into_clone(input.as_ref(), target, options, 0)
}

/// As [`merge_typed`], but the error carries up to `max_errors` later ones.
pub(crate) fn merge_into_clone<'de, T: JsonUnmarshal<'de> + Clone>(
    input: &'de [u8],
    target: &mut T,
    options: &Options,
    max_errors: usize,
) -> Result<()> {
    options.check_unmarshalers()?;
    // A map finds a duplicate by holding the earlier entry, which it does not if that was a removal.
    options.validate(input)?;
    let mut dec = Decoder::from_slice(input, &options.clone().merge_with_legacy_semantics(false));
    dec.context.merging = Merging::Patch;
    dec.context.max_errors = max_errors;
    let mut merged = target.clone();
    dec.only_value(|dec, pos| Plain::__merge(&mut merged, dec, pos))?;
    *target = merged;
    Ok(())
}
