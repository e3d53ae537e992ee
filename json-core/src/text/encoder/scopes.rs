//! The state that holds for the length of one value, and is then put back.

use super::Encoder;
use super::output::LAYOUT_SWITCHES;
use crate::error::{Error, Result};
use crate::options::Options;

/// The cursor after an error has been [latched](Encoder::latch). It passes no test for room.
pub(crate) const FAILED: usize = usize::MAX;

/// What the encoder keeps for the typed layers.
#[derive(Default)]
pub(super) struct WriteContext {
    modes: u8,
    latched: Option<Error>,
    /// The stream offset at which the first struct with a `tag` has its members.
    struct_tag: Option<u64>,
}

impl Encoder<'_> {
    /// Runs `write` under other options, which must ask for the same whitespace.
    pub(crate) fn with_options<T>(
        &mut self,
        options: Options,
        write: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = core::mem::replace(&mut self.options, options);
        self.output.follow(&self.options);
        let outcome = write(self);
        self.options = outer;
        self.output.follow(&self.options);
        outcome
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

    /// The [modes](crate::context::mode) in force.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn modes(&self) -> u8 {
        self.context.modes
    }

    /// Runs `write` with just these modes on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn with_modes<T>(&mut self, modes: u8, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.replace_modes(modes);
        let outcome = write(self);
        self.replace_modes(outer);
        outcome
    }

    /// For a caller that holds the encoder itself, and puts the modes back.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn replace_modes(&mut self, modes: u8) -> u8 {
        core::mem::replace(&mut self.context.modes, modes)
    }

    /// The cursor after a step, or else [`FAILED`], with the error kept for
    /// [`unlatch`](Self::unlatch). It spares derived code a branch for each field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn latch(&mut self, outcome: Result<usize>) -> usize {
        match outcome {
            Ok(end) => end,
            Err(error) => self.latch_error(error),
        }
    }

    #[cold]
    #[inline(never)]
    fn latch_error(&mut self, error: Error) -> usize {
        self.context.latched = Some(error);
        FAILED
    }

    /// The error for which the cursor is [`FAILED`].
    #[cold]
    #[inline(never)]
    pub(crate) fn unlatch(&mut self) -> Error {
        (self.context.latched.take()).unwrap_or_else(crate::text::grammar::not_one_value)
    }

    /// Notes that a struct's tag is about to be written at `pos`.
    pub(crate) fn note_struct_tag(&mut self, pos: usize) {
        let offset = self.offset_of(pos);
        self.context.struct_tag.get_or_insert(offset);
    }

    /// Runs `write`, and tells whether the object that it wrote at `pos` begins with a struct's tag.
    pub(crate) fn watching_struct_tag<T>(
        &mut self,
        pos: usize,
        write: impl FnOnce(&mut Self) -> T,
    ) -> (T, bool) {
        let (outer, members) = (self.context.struct_tag.take(), self.offset_of(pos + 1));
        let outcome = write(self);
        let noted = core::mem::replace(&mut self.context.struct_tag, outer);
        (outcome, noted == Some(members))
    }
}
