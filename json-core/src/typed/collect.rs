//! Lets an array or object go on after an item that does not fit, for `unmarshal_all`.

use super::adapter::UnmarshalAs;
use super::target::read_boxed;
use crate::error::{Category, Error, Result};
use crate::text::Decoder;

/// The errors in the items of one array or object.
///
/// The reader hands each failed item to [`skip`](Self::skip), goes on from where that says, and
/// leaves by [`finish`](Self::finish) or [`end_with`](Self::end_with). Unless errors are being
/// collected, the first one comes straight back. An error that comes back carries all the noted ones.
pub(crate) struct Mistakes {
    /// The decoder's depth between the items.
    depth: usize,
    first: Option<Error>,
}

impl Mistakes {
    /// For the items of the container that is about to be opened.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn inside(dec: &Decoder<'_>) -> Self {
        Self::at_depth(dec.depth() + 1)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn at_depth(depth: usize) -> Self {
        Self { depth, first: None }
    }

    /// Notes the error of an element or member, and returns the end of that item.
    #[cold]
    #[inline(never)]
    pub(crate) fn skip(&mut self, dec: &mut Decoder<'_>, error: Error) -> Result<usize> {
        self.note(dec, error)?;
        (dec.skip_rest_of_item(self.depth)).map_err(|fatal| self.end_with(fatal))
    }

    /// Notes an error that has its position, and fails if reading must stop there.
    #[cold]
    pub(crate) fn note(&mut self, dec: &Decoder<'_>, error: Error) -> Result<()> {
        let all = self.end_with(error);
        let last = all.carried().back().unwrap_or(&all);
        // One error past the limit shows that there are more. An untagged enum gives only one.
        if all.carried().len() >= dec.context.max_errors
            || last.category() != Category::Semantic
            || dec.has_failed()
            || dec.is_on_trial()
        {
            return Err(all);
        }
        self.first = Some(all);
        Ok(())
    }

    /// What has been noted, and then `last`.
    #[cold]
    #[inline(never)]
    pub(crate) fn end_with(&mut self, last: Error) -> Error {
        let Some(mut first) = self.first.take() else {
            return last;
        };
        first.carry(last);
        first
    }

    /// Returns the container's `end`, unless anything has been noted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn finish(self, dec: &mut Decoder<'_>, end: usize) -> Result<usize> {
        let Some(first) = self.first else {
            return Ok(end);
        };
        dec.settle(end);
        Err(first)
    }
}

/// Reads the value at a position only for its errors, and returns its end.
pub(crate) type Check<'de> = fn(&mut Decoder<'de>, usize) -> Result<usize>;

/// The [`Check`] for a `T`, which may be too large for the stack.
#[cold]
pub(crate) fn check<'de, T, A: UnmarshalAs<'de, T>>(
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    Ok(read_boxed::<T, A>(dec, pos)?.1)
}
