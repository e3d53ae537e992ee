//! Decides when enough of a value has arrived for a decoder to read or refuse it.

use super::frame::Frame;
use crate::error::ErrorKind;
use crate::options::Options;
use crate::text::Decoder;

/// What is known about one value that is arriving.
#[derive(Default)]
pub(super) struct Arrival {
    frame: Frame,
    /// How much of it has been searched for a fault.
    searched: usize,
}

impl Arrival {
    /// Whether the value that `input` starts with can be read or refused. Each call must be given
    /// the input of the one before, or more.
    #[inline]
    pub(super) fn is_ready(&mut self, input: &[u8], options: &Options) -> bool {
        input.len() > options.get_max_value_bytes()
            || self.frame.is_complete(input, options)
            || self.shows_fault(input, options)
    }

    /// A broken value may never close, so what has arrived is checked each time it doubles.
    fn shows_fault(&mut self, input: &[u8], options: &Options) -> bool {
        if input.len() / 2 < self.searched {
            return false;
        }
        self.searched = input.len();
        let fault = Decoder::from_slice(input, options).read_value().err();
        fault.is_some_and(|fault| fault.kind() != ErrorKind::UnexpectedEnd)
    }
}
