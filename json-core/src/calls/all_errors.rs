//! The call that reports every mistake in its input.

use crate::error::{Category, Error, Errors, Result};
use crate::options::Options;
use crate::text::Decoder;
use crate::typed::adapter::Plain;
use crate::typed::collect::{Check, Mistakes, check};
use crate::typed::traits::JsonUnmarshal;

/// As [`unmarshal`](crate::unmarshal), but reports every mistake and not only the first.
///
/// ```
/// let errors = json_core::unmarshal_all::<Vec<u16>>(r#"[80, -1, "443"]"#).unwrap_err();
/// assert_eq!(errors.len(), 2);
/// assert_eq!(errors[0].pointer(), "/1");
/// assert_eq!(errors[1].pointer(), "/2");
/// ```
///
/// Good input is read once, as `unmarshal` reads it. Bad input may be read twice, so impls and
/// `validate` functions may run twice.
///
/// # Errors
///
/// The first is that of `unmarshal`. Reading goes on after a [semantic](Category::Semantic) error.
/// It stops at any other, or once [`max_errors`](Options::max_errors) is passed.
pub fn unmarshal_all<'de, T: JsonUnmarshal<'de>>(
    input: &'de (impl AsRef<[u8]> + ?Sized),
) -> Result<T, Errors> {
    Options::new().unmarshal_all(input)
}

impl Options {
    /// As [`unmarshal_all`], with these options.
    pub fn unmarshal_all<'de, T: JsonUnmarshal<'de>>(
        &self,
        input: &'de (impl AsRef<[u8]> + ?Sized),
    ) -> Result<T, Errors> {
        let input = input.as_ref();
        (self.unmarshal(input))
            .map_err(|first| self.collect_errors(input, first, check::<T, Plain>))
    }

    /// Reads `input` again, now that it is known to fail with `first`.
    #[cold]
    #[inline]
    fn collect_errors<'de>(&self, input: &'de [u8], first: Error, check: Check<'de>) -> Errors {
        if first.category() != Category::Semantic || self.check_unmarshalers().is_err() {
            return first.into();
        }
        let most = self.get_max_errors().max(1);
        let mut dec = Decoder::from_slice(input, self);
        dec.context.max_errors = most;
        let outcome = dec.only_value(|dec, pos| {
            let mut mistakes = Mistakes::at_depth(0);
            let end = check(dec, pos).or_else(|error| mistakes.skip(dec, error))?;
            (dec.look_for_trailing_data(end)).map_err(|last| mistakes.end_with(last))?;
            mistakes.finish(dec, end)
        });
        // An impl may answer differently the second time.
        let place = |error: &Error| (error.kind(), error.offset());
        match outcome {
            Err(again) if place(&again) == place(&first) => Errors::unpack(again, most),
            _ => first.into(),
        }
    }
}
