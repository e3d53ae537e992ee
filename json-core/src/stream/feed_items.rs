//! Finds the top-level values in a feed, or the elements of one array. One decoder sees the whole
//! stream, and takes each step only once all that the step needs has arrived.

use super::arrival::Arrival;
use super::item::ReadItem;
use super::route::Route;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::text::decoder::{Arrived, Parked};
use crate::text::{Decoder, Kind};

pub(super) struct ItemCursor {
    decoder: Parked,
    progress: Progress,
    /// How many bytes of the buffer have been dealt with.
    pub(super) taken: usize,
    /// The input has ended, or the last item was an error that ends the items.
    pub(super) has_ended: bool,
}

#[derive(Default)]
struct Progress {
    /// The way to the array. With none, the items are the top-level values.
    route: Option<Route>,
    /// The input could end cleanly after what has been taken.
    may_end: bool,
    /// The comma or colon before the next token has been passed.
    separated: bool,
    arrival: Arrival,
}

/// Where the decoder stands.
enum Place {
    BeforeItem,
    OutOfInput,
    AtEnd,
}

impl ItemCursor {
    #[inline]
    pub(super) fn new(route: Option<Route>, options: &Options) -> Self {
        Self {
            decoder: Parked::for_pushed_input(options),
            progress: Progress {
                may_end: route.is_none(),
                route,
                ..Progress::default()
            },
            taken: 0,
            has_ended: false,
        }
    }

    /// Whether nothing would be missing if the input ended after what has been taken.
    pub(super) fn may_end(&self) -> bool {
        self.progress.may_end
    }

    /// What was broken in the rest of an item that did not fit.
    #[inline]
    pub(super) fn fault(&mut self, arrived: Arrived<'_, '_>) -> Option<Error> {
        self.decoder.resume_on(arrived, |dec| {
            dec.has_failed().then(|| dec.peek_kind().err())?
        })
    }

    /// Reads the next item if it has arrived.
    #[inline]
    pub(super) fn next<'de>(
        &mut self,
        arrived: Arrived<'de, '_>,
        read: ReadItem<'_, 'de>,
    ) -> Option<Result<()>> {
        if self.has_ended {
            return None;
        }
        self.decoder.resume_on(arrived, |dec| {
            let outcome = match self.progress.advance(dec, arrived.is_last) {
                Ok(Place::BeforeItem) => {
                    dec.pin_arrived();
                    let outcome = dec.read_item(read);
                    self.has_ended = matches!(&outcome, Err(error) if dec.has_failed_with(error));
                    Some(outcome)
                }
                stopped => {
                    self.has_ended = !matches!(stopped, Ok(Place::OutOfInput));
                    stopped.err().map(Err)
                }
            };
            self.taken = arrived.bytes.len().saturating_sub(dec.arrived_rest().len());
            outcome.map(|outcome| outcome.map_err(Error::finish))
        })
    }

    /// Must be called with the bytes that have been taken, before they are dropped.
    #[inline]
    pub(super) fn forget(&mut self, bytes: &[u8], base: u64) {
        let arrived = Arrived {
            bytes,
            base,
            is_last: false,
            io_error: None,
        };
        self.decoder.resume_on(arrived, Decoder::forget_arrived);
        self.taken = 0;
    }
}

impl Progress {
    /// Goes on to an item that has arrived, or as far as the input allows.
    #[inline]
    fn advance(&mut self, dec: &mut Decoder<'_>, is_last: bool) -> Result<Place> {
        while !self.route.as_ref().is_some_and(Route::is_closed) {
            let is_found = dec.cross_gap(&mut self.separated, is_last)?;
            self.may_end = self.route.is_none() && (is_found || dec.may_end_here());
            if !is_found {
                return Ok(Place::OutOfInput);
            }
            let kind = dec.peek_kind()?;
            let around = self.route.as_mut().filter(|it| !it.is_at_element(kind));
            // Around the elements only tokens are read, and a bracket is whole at once.
            let is_whole =
                around.is_some() && matches!(kind, Some(Kind::BeginArray | Kind::BeginObject));
            if !(is_whole || is_last || self.arrival.is_ready(dec.arrived_rest(), &dec.options)) {
                return Ok(Place::OutOfInput);
            }
            self.arrival = Arrival::default();
            match around {
                Some(route) => route.step(dec, kind)?,
                None => return Ok(kind.map_or(Place::AtEnd, |_| Place::BeforeItem)),
            }
        }
        match dec.cross_blank()? || is_last {
            true => dec.expect_end().map(|()| Place::AtEnd),
            false => Ok(Place::OutOfInput),
        }
    }
}
