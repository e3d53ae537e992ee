//! Finds the top-level values in a feed, or the elements of one array. The decoder takes each step
//! only once all that the step needs has arrived.

use core::task::Poll;

use super::arrival::Arrival;
use super::route::Route;
use crate::error::Result;
use crate::text::{Decoder, Kind};

#[derive(Default)]
pub(super) struct ItemCursor {
    /// How many bytes of the buffer have been dealt with.
    pub(super) taken: usize,
    /// The input could end cleanly after what has been taken.
    pub(super) may_end: bool,
    /// The way to the array. With none, the items are the top-level values.
    route: Option<Route>,
    /// The comma or colon before the next token has been passed.
    separated: bool,
    arrival: Arrival,
}

impl ItemCursor {
    #[inline]
    pub(super) fn new(route: Option<Route>) -> Self {
        Self {
            may_end: route.is_none(),
            route,
            ..Self::default()
        }
    }

    /// Goes as far as the input allows towards the next item, and says whether there is one.
    #[inline]
    pub(super) fn seek(&mut self, dec: &mut Decoder<'_>, is_last: bool) -> Poll<Result<bool>> {
        while !self.route.as_ref().is_some_and(Route::is_closed) {
            let is_found = dec.cross_gap(&mut self.separated, is_last)?;
            self.may_end = self.route.is_none() && (is_found || dec.may_end_here());
            if !is_found {
                return Poll::Pending;
            }
            let kind = dec.peek_kind()?;
            let around = self.route.as_mut().filter(|it| !it.is_at_element(kind));
            // Around the elements only tokens are read, and a bracket is whole at once.
            let is_whole =
                around.is_some() && matches!(kind, Some(Kind::BeginArray | Kind::BeginObject));
            if !(is_whole || is_last || self.arrival.is_ready(dec.arrived_rest(), &dec.options)) {
                return Poll::Pending;
            }
            self.arrival = Arrival::default();
            match around {
                Some(route) => route.step(dec, kind)?,
                None => return Poll::Ready(Ok(kind.is_some())),
            }
        }
        match dec.cross_blank()? || is_last {
            true => Poll::Ready(dec.expect_end().map(|()| false)),
            false => Poll::Pending,
        }
    }
}
