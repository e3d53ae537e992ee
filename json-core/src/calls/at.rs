//! Reads one value out of a document.

use alloc::vec::Vec;

use crate::error::Result;
use crate::options::Options;
use crate::pointer::Pointer;
use crate::text::Decoder;
use crate::text::decoder::Next;
use crate::typed::adapter::{Plain, UnmarshalAs};
use crate::typed::target::read;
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
        let mut found = None;
        self.visit_at(input.as_ref(), pointer.as_ref(), &mut found)?;
        Ok(found)
    }

    #[inline]
    fn visit_at<'de>(
        &self,
        input: &'de [u8],
        pointer: &str,
        found: &mut dyn Found<'de>,
    ) -> Result<()> {
        self.check_unmarshalers()?;
        let pointer: Pointer = pointer.parse()?;
        let tokens = Vec::from_iter(pointer.tokens());
        let merges = !self.get_merge_with_legacy_semantics();
        Decoder::from_slice(input, self).only_value(|dec, mut pos| {
            // By depth, whether the last value on the pointer's way was an object.
            let mut were_objects = Vec::new();
            loop {
                let (depth, is_object) = (dec.depth(), dec.byte(pos) == b'{');
                if !(merges && is_object && were_objects.get(depth) == Some(&true)) {
                    found.forget();
                    were_objects.truncate(depth);
                    were_objects.push(is_object);
                }
                let mut next = match tokens.get(depth) {
                    None => Next::End(found.read(dec, pos)?),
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
        })
    }
}

/// What has been read at the pointer so far.
trait Found<'de> {
    /// Reads or merges the value at `pos`, and returns its end.
    fn read(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize>;
    fn forget(&mut self);
}

impl<'de, T: JsonUnmarshal<'de>> Found<'de> for Option<T> {
    fn read(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        if let Some(earlier) = self {
            return Plain::__merge(earlier, dec, pos);
        }
        let (value, end) = read::<T, Plain>(dec, pos)?;
        *self = Some(value);
        Ok(end)
    }

    fn forget(&mut self) {
        *self = None;
    }
}
