//! Reads one value out of a document.

use alloc::vec::Vec;
use core::mem::replace;

use crate::error::Result;
use crate::options::Options;
use crate::pointer::Pointer;
use crate::text::Decoder;
use crate::text::decoder::Next;
use crate::typed::adapter::{Plain, UnmarshalAs};
use crate::typed::traits::JsonUnmarshal;

/// Reads the value at a JSON Pointer, or gives `None` if nothing is there. It builds no tree, and
/// validates all of the input at about the speed of [`validate`](crate::validate).
///
/// ```
/// use json_core::unmarshal_at;
///
/// let reply = r#"{"data": [{"id": 7, "name": "Ada"}], "next": null}"#;
/// assert_eq!(unmarshal_at::<&str>(reply, "/data/0/name")?, Some("Ada"));
/// assert_eq!(unmarshal_at::<u64>(reply, "/data/1/id")?, None);
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`unmarshal`](crate::unmarshal), at their positions in the whole input, and
/// [`InvalidValue`](crate::ErrorKind::InvalidValue) if `pointer` is malformed.
#[doc(alias = "get", alias = "pointer")]
pub fn unmarshal_at<'de, T: JsonUnmarshal<'de>>(
    input: &'de (impl AsRef<[u8]> + ?Sized),
    pointer: impl AsRef<str>,
) -> Result<Option<T>> {
    Options::new().unmarshal_at(input, pointer)
}

impl Options {
    /// As [`unmarshal_at`], with these options. Where duplicate names are allowed, later members
    /// merge into earlier ones or replace them, as in a [`Value`](crate::Value).
    pub fn unmarshal_at<'de, T: JsonUnmarshal<'de>>(
        &self,
        input: &'de (impl AsRef<[u8]> + ?Sized),
        pointer: impl AsRef<str>,
    ) -> Result<Option<T>> {
        let (input, pointer, mut found) = (input.as_ref(), pointer.as_ref(), None);
        let is_found = self.visit_at(input, pointer, &mut |dec, pos, merges| match &mut found {
            Some(earlier) if merges => Plain::__merge(earlier, dec, pos),
            _ => dec.keep_at(pos, &mut found),
        })?;
        Ok(found.filter(|_| is_found))
    }

    /// Has `read` take each value at `pointer`, and tells it whether that merges into the one before.
    /// Returns whether the last still stands at the end of the input.
    #[inline]
    fn visit_at<'de>(
        &self,
        input: &'de [u8],
        pointer: &str,
        read: &mut dyn FnMut(&mut Decoder<'de>, usize, bool) -> Result<usize>,
    ) -> Result<bool> {
        self.check_unmarshalers()?;
        let pointer: Pointer = pointer.parse()?;
        let tokens = Vec::from_iter(pointer.tokens());
        let merges = !self.get_merge_with_legacy_semantics();
        let mut is_found = false;
        Decoder::from_slice(input, self).only_value(|dec, mut pos| {
            // By depth, whether the last value on the pointer's way was an object.
            let mut were_objects = Vec::new();
            loop {
                let (depth, is_object) = (dec.depth(), dec.byte(pos) == b'{');
                if !(merges && is_object && were_objects.get(depth) == Some(&true)) {
                    is_found = false;
                    were_objects.truncate(depth);
                    were_objects.push(is_object);
                }
                let mut next = match tokens.get(depth) {
                    None => Next::End(read(dec, pos, replace(&mut is_found, true))?),
                    Some(token) => dec.follow(pos, token)?,
                };
                pos = loop {
                    next = match (next, dec.depth()) {
                        (Next::Item(value), _) => break value,
                        (Next::End(end), 0) => return Ok(end),
                        (Next::End(end), depth) => dec.follow_again(end, &tokens[depth - 1])?,
                    };
                };
            }
        })?;
        Ok(is_found)
    }
}
