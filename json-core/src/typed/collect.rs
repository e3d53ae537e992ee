//! Lets an array or object go on after an item that does not fit, for `unmarshal_all`.

use alloc::vec::Vec;

use super::adapter::UnmarshalAs;
use super::target::read_boxed;
use crate::error::{Category, Error, Errors, Result};
use crate::options::switches::REPORT_ERRORS_WITH_LEGACY_SEMANTICS;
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
        self.skip_item(dec).map_err(|fatal| self.end_with(fatal))
    }

    /// Returns the end of the element or member that has failed.
    pub(crate) fn skip_item(&self, dec: &mut Decoder<'_>) -> Result<usize> {
        dec.skip_rest_of_item(self.depth)
    }

    /// Notes an error that has its position, and fails if reading must stop there.
    #[cold]
    pub(crate) fn note(&mut self, dec: &Decoder<'_>, error: Error) -> Result<()> {
        let all = self.end_with(error);
        // One error past the limit shows that there are more.
        if all.carried().len() >= dec.context.max_errors || ends_reading(dec, &all) {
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

/// Whether nothing may be read after this error. An untagged enum gives only one.
fn ends_reading(dec: &Decoder<'_>, error: &Error) -> bool {
    let last = error.carried().back().unwrap_or(error);
    last.category() != Category::Semantic || dec.has_failed() || dec.is_on_trial()
}

/// The errors of an object whose members are read out of order. Each is kept with the offset that it
/// counts at, even if only one is wanted, since the first in the input may be the last to be found.
#[derive(Default)]
pub(crate) struct Unordered(Vec<(u64, Error)>);

impl Unordered {
    /// As [`Mistakes::note`], for the object at the stream offset `start`. An error that comes back
    /// is for [`pass_on`](Self::pass_on).
    #[cold]
    pub(crate) fn note(&mut self, dec: &Decoder<'_>, start: u64, error: Error) -> Result<()> {
        if ends_reading(dec, &error) {
            return Err(error);
        }
        let mut reached = 0;
        for error in Errors::from(error) {
            // An error about a whole container counts at its end.
            reached = match error.offset() {
                offset if offset == start => u64::MAX,
                offset => offset.max(reached),
            };
            self.0.push((reached, error));
        }
        if self.0.len() / 2 > dec.context.max_errors {
            self.keep_earliest(dec);
        }
        Ok(())
    }

    fn keep_earliest(&mut self, dec: &Decoder<'_>) {
        self.0.sort_by_key(|&(offset, _)| offset);
        self.0.truncate(dec.context.max_errors.saturating_add(1));
    }

    /// Hands the errors to `mistakes` in input order, once the reading has had this `outcome`.
    pub(crate) fn pass_on(
        &mut self,
        dec: &Decoder<'_>,
        mistakes: &mut Mistakes,
        outcome: Result<usize>,
    ) -> Result<usize> {
        let puts_syntax_first = dec.options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS);
        if self.0.is_empty() || outcome.is_err() && puts_syntax_first {
            return outcome;
        }
        self.keep_earliest(dec);
        for (_, error) in self.0.drain(..) {
            mistakes.first = Some(mistakes.end_with(error));
        }
        match (mistakes.first.take(), outcome) {
            (Some(all), Ok(end)) => mistakes.note(dec, all).map(|()| end),
            (Some(first), Err(_)) if dec.context.max_errors == 0 => Err(first),
            (all, outcome) => {
                mistakes.first = all;
                outcome
            }
        }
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
