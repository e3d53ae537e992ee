//! Keeps the work of trying untagged variants in proportion to the input.
//!
//! An enum that is met again, because one around it tries another variant, goes straight to the
//! variant that fitted or got furthest. What is read in vain is charged to a budget that grows with
//! the stretch of input that it lies in.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::errors::too_many_retries;
use crate::context::{Budget, Flaws, Verdict};
use crate::error::Result;
use crate::table::model::Enum;
use crate::table::raw::Read;
use crate::text::Decoder;
use crate::text::decoder::Trial;

/// What may be wasted on any input.
const FREE_BYTES: u64 = 1 << 20;
/// What may be wasted on finding the right error. Each value that fits no variant gets it anew.
const FREE_BYTES_TO_EXPLAIN: u64 = 1 << 16;
/// What each value may waste uncounted, so that many small ones can be read.
const FREE_BYTES_PER_VALUE: u64 = 32;

/// Adds `cost` to the budget in force, for work on this stretch of input.
pub(super) fn charge(dec: &mut Decoder<'_>, stretch: Range<u64>, cost: u64) -> Result<()> {
    if cost == 0 {
        return Ok(());
    }
    let factor = dec.options.get_max_retry_factor();
    let attempts = &mut dec.context.attempts;
    let memo = attempts.memo.get_or_insert_default();
    let (budget, free) = match (attempts.is_explaining, attempts.is_optional) {
        (true, _) => (&mut memo.explaining, FREE_BYTES_TO_EXPLAIN),
        (_, true) => (&mut memo.optional, FREE_BYTES),
        _ => (&mut memo.needed, FREE_BYTES),
    };
    budget.stretch = match budget.wasted {
        0 => stretch.clone(),
        _ => budget.stretch.start.min(stretch.start)..budget.stretch.end.max(stretch.end),
    };
    budget.wasted += cost;
    let earned = (budget.stretch.end - budget.stretch.start).saturating_mul(factor as u64);
    match budget.wasted <= earned.saturating_add(free) {
        true => Ok(()),
        false => Err(dec.stop(too_many_retries(factor), stretch.start, dec.depth())),
    }
}

/// Runs `read` with no shortcuts, on a budget of its own.
pub(super) fn explaining<'de, T>(
    dec: &mut Decoder<'de>,
    read: impl FnOnce(&mut Decoder<'de>) -> T,
) -> T {
    let attempts = &mut dec.context.attempts;
    attempts.is_explaining = true;
    if let Some(memo) = &mut attempts.memo {
        memo.explaining = Budget::default();
    }
    let outcome = read(dec);
    dec.context.attempts.is_explaining = false;
    outcome
}

/// Takes the members that a try at the value at `start` has left, if that is offered to an embed.
#[inline]
pub(super) fn take_left(dec: &mut Decoder<'_>, start: u64) -> Vec<u64> {
    match &mut dec.context.offer {
        Some(offer) if dec.context.offered == start => mem::take(&mut offer.left),
        _ => Vec::new(),
    }
}

/// The try that has fitted best, or else got furthest.
#[derive(Default)]
pub(super) struct Best {
    pub(super) candidate: usize,
    /// The stream offset of the value's end, if the draft holds the candidate.
    pub(super) outcome: Option<Result<u64>>,
    pub(super) flaws: Flaws,
    /// What [`take_left`] has given.
    pub(super) left: Vec<u64>,
}

/// One enum's tries at one value.
pub(super) struct Visit {
    pub(super) trial: Trial,
    pub(super) best: Best,
    key: Verdict,
    /// The furthest that a try has gone in vain. Only that is charged, so that an enum of many
    /// variants can read a large value.
    charged: u64,
    outer_value: u64,
    outer_count: usize,
    was_optional: bool,
    outer_flaws: Flaws,
}

impl Visit {
    #[inline]
    pub(super) fn begin(
        dec: &mut Decoder<'_>,
        pos: usize,
        shape: &'static Enum<Read>,
        may_be_terse: bool,
    ) -> Self {
        let (start, attempts) = (dec.offset_of(pos), &dec.context.attempts);
        let outer_count = attempts.count;
        let is_terse = may_be_terse && outer_count == 0 && !attempts.is_explaining;
        let trial = dec.begin_trial(pos, is_terse);
        let attempts = &mut dec.context.attempts;
        attempts.count += 1;
        attempts.name_filter.0 = u64::MAX;
        attempts.has_seen_bad_json &= outer_count > 0;
        Self {
            trial,
            best: Best::default(),
            key: (start, core::ptr::from_ref(shape).addr(), dec.options.flags),
            charged: start + FREE_BYTES_PER_VALUE,
            outer_value: mem::replace(&mut attempts.value, start),
            outer_count,
            was_optional: attempts.is_optional,
            outer_flaws: mem::replace(&mut attempts.flaws, Flaws::NONE),
        }
    }

    /// The only candidate worth trying, if the value has been visited before.
    #[inline]
    pub(super) fn verdict(&self, dec: &Decoder<'_>) -> Option<usize> {
        let memo = dec.context.attempts.memo.as_ref()?;
        memo.verdicts.get(&self.key).copied()
    }

    /// Goes back to the value after a try that has read up to the stream offset `reached`.
    pub(super) fn retry(&mut self, dec: &mut Decoder<'_>, reached: u64) -> Result<()> {
        dec.retry(&self.trial);
        take_left(dec, self.key.0);
        let attempts = &mut dec.context.attempts;
        attempts.flaws = Flaws::NONE;
        // A preview skips what it has seen before, and so wastes little.
        if mem::take(&mut attempts.failed_in_preview) {
            dec.note_shortcut();
            return Ok(());
        }
        let cost = reached.saturating_sub(self.charged);
        self.charged += cost;
        charge(dec, self.key.0..reached, cost)
    }

    /// How many of the members that are offered the try has left.
    #[inline]
    pub(super) fn count_left(&self, dec: &Decoder<'_>) -> usize {
        let offer = (dec.context.offer.as_ref()).filter(|_| dec.context.offered == self.key.0);
        offer.map_or(0, |offer| offer.left.len())
    }

    /// Returns the outcome of the best try. With `leaves_all`, an offer is left whole to others too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end(self, dec: &mut Decoder<'_>, leaves_all: bool) -> Option<Result<usize>> {
        let (pos, best) = (dec.end_trial(self.trial), self.best);
        let is_offered = dec.context.offered == self.key.0;
        if is_offered {
            let offer = dec.context.offer.get_or_insert_default();
            (offer.left, offer.leaves_all) = (best.left, leaves_all);
        }
        // An object that is offered to an embed has other members each time.
        let is_worth_noting = self.outer_count > 0 && !is_offered && b"{[".contains(&dec.byte(pos));
        let attempts = &mut dec.context.attempts;
        (attempts.value, attempts.is_optional) = (self.outer_value, self.was_optional);
        attempts.flaws = self.outer_flaws.and(best.flaws);
        attempts.count = self.outer_count;
        match (attempts.count, &mut attempts.memo) {
            (0, Some(memo)) => memo.verdicts.clear(),
            (_, memo) if is_worth_noting => {
                let memo = memo.get_or_insert_default();
                memo.verdicts.insert(self.key, best.candidate);
            }
            _ => {}
        }
        Some(best.outcome?.map(|end| dec.pos_of(end)))
    }
}
