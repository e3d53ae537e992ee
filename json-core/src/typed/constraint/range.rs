//! `range`.

use alloc::format;
use core::cmp::Ordering;
use core::fmt::Display;
use core::ops::Bound::{self, Excluded, Included, Unbounded};
use core::ops::RangeBounds;

use crate::error::{Error, ErrorKind, Result};

/// A number that can be held to bounds of the type `B`.
#[diagnostic::on_unimplemented(
    message = "this `range` cannot apply to `{Self}`",
    label = "not a number, or not one of the range's type",
    note = "`range` bounds a number, by numbers of its own type; `len` bounds a string or a collection"
)]
pub trait Ranged<B> {
    /// Whether the number compares with `bound` in a way that is `wanted`, or there is no number.
    fn compares(&self, bound: &B, wanted: impl Fn(Ordering) -> bool) -> bool;
}

#[inline]
pub fn range<T: Ranged<B>, B: Display>(value: &T, range: impl RangeBounds<B>) -> Result<()> {
    let is_on = |side: Ordering, bound: Bound<&B>| match bound {
        Included(bound) => value.compares(bound, |order| order != side.reverse()),
        Excluded(bound) => value.compares(bound, |order| order == side),
        Unbounded => true,
    };
    let (start, end) = (range.start_bound(), range.end_bound());
    match is_on(Ordering::Greater, start) && is_on(Ordering::Less, end) {
        true => Ok(()),
        false => Err(outside(
            start.map(|bound| bound as _),
            end.map(|bound| bound as _),
        )),
    }
}

#[cold]
#[inline(never)]
fn outside(start: Bound<&dyn Display>, end: Bound<&dyn Display>) -> Error {
    let side = |bound: Bound<&dyn Display>, included: &str, excluded: &str| match bound {
        Included(bound) => Some(format!("{included} {bound}")),
        Excluded(bound) => Some(format!("{excluded} {bound}")),
        Unbounded => None,
    };
    let message = match (start, end) {
        (Included(least), Included(most)) => format!("expected a number from {least} to {most}"),
        _ => {
            let lower = side(start, "at least", "more than");
            let upper = side(end, "at most", "less than");
            let sides = alloc::vec::Vec::from_iter(lower.into_iter().chain(upper));
            format!("expected a number that is {}", sides.join(" and "))
        }
    };
    Error::new(ErrorKind::Constraint, message)
}
