//! The state that holds for the length of one value, and is then put back.

use super::Encoder;
use super::output::LAYOUT_SWITCHES;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::options::switches::EXTRA_ESCAPES;
use crate::wire::simd::MaskedCopy;

/// The cursor after an error has been [latched](Encoder::latch). It passes no test for room.
pub(crate) const FAILED: usize = usize::MAX;

impl Encoder<'_> {
    /// Runs `write` under other options, which must ask for the same whitespace.
    pub(crate) fn with_options<T>(
        &mut self,
        options: Options,
        write: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.replace_options(options);
        let outcome = write(self);
        self.replace_options(outer);
        outcome
    }

    fn replace_options(&mut self, options: Options) -> Options {
        self.output.follow(&options);
        self.masked = MaskedCopy::detect(!options.has(EXTRA_ESCAPES));
        core::mem::replace(&mut self.options, options)
    }

    /// Runs `write` with these switches on, or off.
    #[inline]
    pub(crate) fn with_switches<T>(
        &mut self,
        switches: u64,
        on: bool,
        write: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.options.flags;
        let chosen = if on { switches } else { 0 };
        self.set_flags(switches, outer & !switches | chosen);
        let outcome = write(self);
        self.set_flags(switches, outer);
        outcome
    }

    #[inline]
    fn set_flags(&mut self, changed: u64, flags: u64) {
        self.options.flags = flags;
        if changed & LAYOUT_SWITCHES != 0 {
            self.output.follow(&self.options);
        }
    }

    /// Runs `write` with just these modes on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn with_modes<T>(&mut self, modes: u8, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = core::mem::replace(&mut self.modes, modes);
        let outcome = write(self);
        self.modes = outer;
        outcome
    }

    /// The cursor after a step, or else [`FAILED`], with the error kept for
    /// [`unlatch`](Self::unlatch). It spares derived code a branch for each field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn latch(&mut self, outcome: Result<usize>) -> usize {
        outcome.unwrap_or_else(|error| self.latch_error(error))
    }

    #[cold]
    #[inline(never)]
    fn latch_error(&mut self, error: Error) -> usize {
        self.latched = Some(error);
        FAILED
    }

    /// The error for which the cursor is [`FAILED`].
    #[cold]
    #[inline(never)]
    pub(crate) fn unlatch(&mut self) -> Error {
        (self.latched.take()).unwrap_or_else(crate::text::grammar::not_one_value)
    }
}
