//! Reads a value on trial: if it does not fit, it is read again in another way. The errors of a trial
//! are many and most are dropped, so they are made cheaply.

use super::{Decoder, Mark};
use crate::error::{Error, ErrorKind};
use crate::text::stack_budget::StackBudget;

#[derive(Default)]
pub(super) struct Trials {
    /// The depth of the innermost value that is on trial.
    pub(super) depth: Option<usize>,
    /// No code but the crate's own can see an error, so it need not be worded.
    pub(super) is_terse: bool,
    /// An error may be terse, or not the first of its value.
    took_shortcut: bool,
}

/// One value on trial.
pub(crate) struct Trial {
    mark: Mark,
    outer_depth: Option<usize>,
    was_terse: bool,
    is_terse: bool,
}

impl Trial {
    /// The stream offset of the value.
    #[inline]
    pub(crate) fn start(&self) -> u64 {
        self.mark.start
    }
}

impl Decoder<'_> {
    /// Puts the value at `pos` on trial. It is terse if that is asked for, or one around it is.
    #[inline]
    pub(crate) fn begin_trial(&mut self, pos: usize, is_terse: bool) -> Trial {
        let mark = self.hold(pos);
        self.trials.took_shortcut &= self.trials.depth.is_some();
        // A value that fails its trial is validated from its start.
        self.resumes = false;
        Trial {
            outer_depth: self.trials.depth.replace(mark.depth),
            was_terse: self.trials.is_terse,
            is_terse: is_terse || self.trials.is_terse,
            mark,
        }
    }

    /// Makes ready for a try, and returns the value's position.
    #[inline]
    pub(crate) fn resume_trial(&mut self, trial: &Trial) -> usize {
        self.trials.is_terse = trial.is_terse;
        self.pos_of(trial.start())
    }

    /// Goes back to the value after a try, and returns its position.
    #[inline]
    pub(crate) fn retry(&mut self, trial: &Trial) -> usize {
        let pos = self.rewind(&trial.mark);
        self.resumes = false;
        pos
    }

    /// Returns the value's position.
    #[inline]
    pub(crate) fn end_trial(&mut self, trial: Trial) -> usize {
        (self.trials.depth, self.trials.is_terse) = (trial.outer_depth, trial.was_terse);
        self.resumes = trial.mark.resumes;
        self.release(trial.mark)
    }

    #[inline]
    pub(crate) fn is_on_trial(&self) -> bool {
        self.trials.depth.is_some()
    }

    #[inline]
    pub(crate) fn is_terse(&self) -> bool {
        self.trials.is_terse
    }

    /// Makes the errors of what is read next fit for user code to see.
    #[inline]
    pub(crate) fn word_errors(&mut self) {
        self.trials.is_terse = false;
    }

    /// An error of this kind with no details, if nobody will read those.
    #[inline]
    pub(crate) fn terse_error(&mut self, kind: ErrorKind) -> Option<Error> {
        self.trials.took_shortcut |= self.trials.is_terse;
        (self.trials.is_terse)
            .then(|| Error::new(kind, "the value has none of the forms it may have"))
    }

    #[inline]
    pub(crate) fn note_shortcut(&mut self) {
        self.trials.took_shortcut = true;
    }

    /// Whether the error of the trials that have just ended may not be the right one.
    pub(crate) fn took_shortcut(&self) -> bool {
        self.trials.took_shortcut
    }

    /// Fails with the error of a trial that has ended, before the value at `pos`.
    #[cold]
    pub(crate) fn fail_trial(&mut self, mut error: Error, pos: usize) -> Error {
        // Two names of one field have ruled a variant out, and stop a call that does not go on.
        if error.kind() == ErrorKind::DuplicateName && !self.resumes {
            return self.failed.get_or_insert(error).clone();
        }
        if error.offset() == self.offset_of(pos) && !self.trials.is_terse {
            let trail = self.stack.trail(self.depth(), self.input.window());
            if let Some(position) = error.position_mut() {
                position.pointer = trail;
            }
        }
        if !self.is_on_trial() {
            self.add_line_column(&mut error);
        }
        self.abandon(error, pos)
    }

    /// How far the input has been read, as a stream offset.
    pub(crate) fn reached(&self) -> u64 {
        self.failed.as_ref().map_or(self.token_end, Error::offset)
    }

    /// Clears the error that has stopped the decoder, for a caller that goes back and meets it again
    /// if it is the input's. Returns false if it came of the stack or of misuse, and stands.
    #[cold]
    pub(crate) fn revive(&mut self) -> bool {
        self.failed.take_if(|error| match error.kind() {
            ErrorKind::TooDeep => StackBudget::nested_failure().is_none(),
            kind => kind != ErrorKind::NotOneValue,
        });
        !self.has_failed()
    }
}
