//! Every mistake in one input.

use alloc::collections::VecDeque;
use alloc::vec::{self, Vec};
use core::fmt::{self, Debug, Display};
use core::mem::{swap, take};
use core::ops::Deref;
use core::slice;

use super::Error;

/// What [`unmarshal_all`](crate::unmarshal_all) found: at least one [`Error`], in input order.
///
/// It derefs to a slice, and displays one error a line.
#[derive(Clone)]
pub struct Errors {
    list: Vec<Error>,
    is_truncated: bool,
}

impl Errors {
    /// `first` and the errors that it carries, but no more than `most`, which is not 0.
    pub(crate) fn unpack(mut first: Error, most: usize) -> Self {
        let mut list = take(&mut first.0.later);
        list.push_front(first);
        let is_truncated = list.len() > most;
        list.truncate(most);
        let list = list.into();
        Self { list, is_truncated }
    }

    /// Whether the input has more mistakes than [`max_errors`](crate::Options::max_errors) let in.
    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }
}

/// While errors are being collected, a value fails with its first one, which carries the rest. So
/// an impl sees the error that it would always see, and drops them all if it drops that one.
impl Error {
    /// Adds `next`, and the errors that it carries, to those that this one carries.
    pub(crate) fn carry(&mut self, mut next: Self) {
        let (all, mut other) = (&mut self.0.later, take(&mut next.0.later));
        all.push_back(next);
        // The shorter list moves, or errors deep in the input would move once for every level.
        if other.len() <= all.len() {
            return all.append(&mut other);
        }
        swap(all, &mut other);
        for earlier in other.into_iter().rev() {
            all.push_front(earlier);
        }
    }

    pub(crate) fn carried(&self) -> &VecDeque<Self> {
        &self.0.later
    }
}

impl From<Error> for Errors {
    fn from(error: Error) -> Self {
        Self::unpack(error, usize::MAX)
    }
}

impl Deref for Errors {
    type Target = [Error];

    fn deref(&self) -> &[Error] {
        &self.list
    }
}

impl IntoIterator for Errors {
    type Item = Error;
    type IntoIter = vec::IntoIter<Error>;

    fn into_iter(self) -> vec::IntoIter<Error> {
        self.list.into_iter()
    }
}

impl<'a> IntoIterator for &'a Errors {
    type Item = &'a Error;
    type IntoIter = slice::Iter<'a, Error>;

    fn into_iter(self) -> slice::Iter<'a, Error> {
        self.list.iter()
    }
}

pub(super) const TRUNCATED: &str = "there are more mistakes, which are not shown";

impl Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, error) in self.iter().enumerate() {
            write!(f, "{}{error}", if index == 0 { "" } else { "\n" })?;
        }
        match self.is_truncated {
            true => write!(f, "\n{TRUNCATED}"),
            false => Ok(()),
        }
    }
}

impl Debug for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        list.entries(self);
        match self.is_truncated {
            true => list.finish_non_exhaustive(),
            false => list.finish(),
        }
    }
}

impl core::error::Error for Errors {}
