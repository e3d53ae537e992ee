//! Keeps async I/O that is always ready from holding on to its thread.

use core::task::{Context, Poll};

/// The work between two turns of the other tasks, in bytes: some tenths of a millisecond.
const TURN: usize = 64 << 10;
/// What an item or a poll counts as, however few bytes it has.
const STEP: usize = 128;

/// The work done since the task last gave way.
#[derive(Default)]
pub(super) struct Pace(usize);

impl Pace {
    /// Counts one step, or gives way if the turn is over. The task is polled again soon.
    #[inline]
    pub(super) fn poll_step(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        if self.0 >= TURN {
            self.0 = 0;
            cx.waker().wake_by_ref();
            return Poll::Pending;
        }
        self.0 += STEP;
        Poll::Ready(())
    }

    #[inline]
    pub(super) fn count_bytes(&mut self, bytes: usize) {
        self.0 = self.0.saturating_add(bytes);
    }

    /// Passes on the result of polling the I/O, and starts a new turn if that makes the task wait.
    #[inline]
    pub(super) fn watch<T>(&mut self, poll: Poll<T>) -> Poll<T> {
        if poll.is_pending() {
            self.0 = 0;
        }
        poll
    }
}
