//! Finds the elements of one array in a feed. One decoder sees the whole document, and takes each
//! step only once all that the step needs has arrived.

use super::arrival::Arrival;
use super::feed::ReadItem;
use super::is_fatal;
use super::route::{Route, Stage};
use crate::error::Result;
use crate::options::Options;
use crate::pointer::Pointer;
use crate::text::decoder::{Arrived, Parked};
use crate::text::{Decoder, Kind};

pub(super) struct ElementCursor {
    decoder: Parked,
    progress: Progress,
    has_ended: bool,
}

struct Progress {
    route: Route,
    /// The comma or colon before the next token has been passed.
    separated: bool,
    arrival: Arrival,
}

/// Where the decoder stands.
enum Place {
    BeforeElement,
    OutOfInput,
    AtEnd,
}

impl ElementCursor {
    pub(super) fn new(pointer: &Pointer, options: &Options) -> Self {
        Self {
            decoder: Parked::for_pushed_input(options),
            progress: Progress {
                route: Route::new(pointer),
                separated: false,
                arrival: Arrival::default(),
            },
            has_ended: false,
        }
    }

    /// Whether the document has ended, or the last item was an error that ends the elements.
    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Reads the next element if it has arrived, and sets how much of `arrived` has been `taken`.
    #[inline]
    pub(super) fn next<'de>(
        &mut self,
        arrived: Arrived<'de, '_>,
        taken: &mut usize,
        read: ReadItem<'_, 'de>,
    ) -> Option<Result<()>> {
        // Set beforehand, so that a panic in an impl ends the elements too.
        if core::mem::replace(&mut self.has_ended, true) {
            return None;
        }
        self.decoder.resume_on(arrived, |dec| {
            let outcome = match self.progress.advance(dec, arrived.is_last) {
                Ok(Place::BeforeElement) => {
                    dec.pin_arrived();
                    let outcome = read(dec);
                    self.has_ended = outcome.as_ref().is_err_and(|error| is_fatal(error, dec));
                    Some(outcome)
                }
                Ok(place) => {
                    self.has_ended = matches!(place, Place::AtEnd);
                    None
                }
                Err(error) => Some(Err(error)),
            };
            *taken = arrived.bytes.len().saturating_sub(dec.arrived_rest().len());
            outcome
        })
    }

    /// Must be called with the bytes that have been taken, before they are dropped.
    pub(super) fn forget(&mut self, bytes: &[u8], base: u64) {
        let arrived = Arrived {
            bytes,
            base,
            is_last: false,
            io_error: None,
        };
        self.decoder.resume_on(arrived, Decoder::forget_arrived);
    }
}

impl Progress {
    /// Goes on to an element that has arrived, or as far as the input allows.
    #[inline]
    fn advance(&mut self, dec: &mut Decoder<'_>, is_last: bool) -> Result<Place> {
        while self.route.stage() != Stage::Closed {
            if !dec.cross_gap(&mut self.separated, is_last)? {
                return Ok(Place::OutOfInput);
            }
            let kind = dec.peek_kind()?;
            let is_element = self.route.stage() == Stage::Streaming && kind != Some(Kind::EndArray);
            // Around the elements only tokens are read, and a bracket is whole at once.
            let is_whole =
                !is_element && matches!(kind, Some(Kind::BeginArray | Kind::BeginObject));
            if !(is_whole || is_last || self.arrival.is_ready(dec.arrived_rest(), &dec.options)) {
                return Ok(Place::OutOfInput);
            }
            self.arrival = Arrival::default();
            if is_element {
                return Ok(Place::BeforeElement);
            }
            self.route.step(dec, kind)?;
        }
        match dec.cross_blank()? || is_last {
            true => dec.expect_end().map(|()| Place::AtEnd),
            false => Ok(Place::OutOfInput),
        }
    }
}
