//! JSON Merge Patch (RFC 7396) on dynamic values.

use alloc::string::ToString;
use core::fmt::Display;

use super::{Map, Value};
use crate::error::Result;
use crate::text::Decoder;
use crate::typed::traits::JsonUnmarshalOwned;

impl Value {
    pub(crate) fn merge_patch(&mut self, patch: &Self) {
        let mut pending = alloc::vec![(self, patch)];
        while let Some((target, patch)) = pending.pop() {
            let Self::Object(changes) = patch else {
                *target = patch.clone();
                continue;
            };
            if !target.is_object() {
                *target = Self::Object(Map::new());
            }
            let Self::Object(members) = target else {
                continue;
            };
            // One pass, since each removal would move all that follows it.
            if changes.values().any(Self::is_null) {
                members.retain(|name, _| !changes.get(name).is_some_and(Self::is_null));
            }
            for (name, _) in changes.iter().filter(|(_, change)| !change.is_null()) {
                members.entry(name).or_default();
            }
            let members = members.iter_mut();
            pending.extend(members.filter_map(|(name, value)| Some((value, changes.get(name)?))));
        }
    }

    /// Applies the merge patch at `pos`, and returns its end.
    #[cold]
    pub(super) fn read_merge_patch(&mut self, dec: &mut Decoder<'_>, pos: usize) -> Result<usize> {
        let mut patch = Self::Null;
        let end = patch.read_into(dec, pos)?;
        self.merge_patch(&patch);
        Ok(end)
    }
}

impl Decoder<'_> {
    /// What the merge patch at `pos` makes of another kind of dynamic value, and the patch's end.
    #[cold]
    pub(crate) fn patched<T: JsonUnmarshalOwned>(
        &mut self,
        pos: usize,
        target: &dyn Display,
    ) -> Result<(T, usize)> {
        let start = self.offset_of(pos);
        let (merged, end) = self.patch_text(pos, &target.to_string())?;
        match self.options.unmarshal(&merged) {
            Ok(merged) => Ok((merged, end)),
            Err(error) => Err(self.reject(error, start, end)),
        }
    }

    pub(crate) fn patch_in_place<T: Display + JsonUnmarshalOwned>(
        &mut self,
        pos: usize,
        target: &mut T,
    ) -> Result<usize> {
        let end;
        (*target, end) = self.patched(pos, target)?;
        Ok(end)
    }
}
