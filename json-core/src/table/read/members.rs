//! The loop that reads the members of an object straight into their fields.
//!
//! It takes whitespace, any order, and members that are absent or unknown. At anything else it hands
//! the draft, as that stands, to the [general step](super::object), which finishes the object.

use super::field::{Old, fill, invents_zero, read_field, requires_all};
use super::handover::{Progress, is_ordinary, needs_step};
use super::misfit::refuse_early;
use super::object::Object;
use super::unknown::{Found, find_field};
use crate::error::Result;
use crate::table::raw::{Draft, Order, Stop};
use crate::text::Decoder;
use crate::text::decoder::Next;

/// Reads the object at `pos` into a body. Each slot then has a value.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read_object<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
) -> Result<usize> {
    let start = dec.offset_of(pos);
    if !draft.table().is_flat || !is_ordinary(dec, start) {
        return read_unusual_object(dec, pos, draft);
    }
    let next = dec.open_object(pos);
    read_members(dec, next, draft, Progress::new(start, 0))
}

#[inline(never)]
fn read_unusual_object<'de>(
    dec: &mut Decoder<'de>,
    mut pos: usize,
    mut draft: Draft<'_, 'de>,
) -> Result<usize> {
    let start = dec.offset_of(pos);
    if dec.context.attempts.value == start {
        pos = refuse_early(dec, pos, draft.by_ref())?;
    }
    if !draft.table().is_flat || needs_step(dec, start) {
        return Object::read(dec, pos, draft, None);
    }
    let next = dec.open_object(pos);
    read_members(dec, next, draft, Progress::new(start, 0))
}

/// Reads the members from `next` on. Afterwards each slot has a value, or an enum is complete.
#[inline(always)]
pub(super) fn read_members<'de>(
    dec: &mut Decoder<'de>,
    next: Result<Next>,
    mut draft: Draft<'_, 'de>,
    progress: Progress,
) -> Result<usize> {
    let mut expected = progress.expected;
    let stop = draft.read_fields(dec, next, &mut expected, Order::Any);
    end_or_go_on(dec, stop, draft, progress, expected)
}

/// Apart, so that its locals are in no frame of a recursion.
#[cfg_attr(not(debug_assertions), inline(always))]
fn end_or_go_on<'de>(
    dec: &mut Decoder<'de>,
    stop: Stop,
    mut draft: Draft<'_, 'de>,
    progress: Progress,
    expected: usize,
) -> Result<usize> {
    match stop {
        Stop::End(end) if draft.keep_blanks() => Ok(end),
        stop => go_on(
            dec,
            stop,
            draft,
            &mut Progress {
                expected,
                ..progress
            },
        ),
    }
}

/// Reads the rest of an object from where [`Draft::read_fields`] has stopped.
#[inline(never)]
fn go_on<'de>(
    dec: &mut Decoder<'de>,
    mut stop: Stop,
    mut draft: Draft<'_, 'de>,
    progress: &mut Progress,
) -> Result<usize> {
    let unusual = loop {
        let next = match stop {
            Stop::End(end) if fill_absent(dec, draft.by_ref(), progress.start) => return Ok(end),
            Stop::End(end) => break Ok(Next::End(end)),
            Stop::Failed(error) => break Err(error),
            Stop::Null(pos) => match read_expected(dec, pos, draft.by_ref(), progress) {
                Ok(next) => next,
                Err(error) => break Err(error),
            },
            Stop::Name(name) => match find_field(dec, name, &mut draft, progress) {
                Ok(Found::Next(next)) => next,
                Ok(Found::Unusual(name)) => break Ok(Next::Item(name)),
                Err(error) => break Err(error),
            },
        };
        stop = draft.read_fields(dec, Ok(next), &mut progress.expected, Order::Any);
    };
    hand_over(dec, unusual, draft, progress)
}

/// Reads the value at `pos` into the expected field, by all the rules, and goes on after it.
#[inline]
pub(super) fn read_expected<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
    progress: &mut Progress,
) -> Result<Next> {
    let (slot, requires_all) = (progress.expected, requires_all(dec, progress.start));
    let end = read_field(dec, pos, draft, (slot, Old::Merged), requires_all)?;
    progress.expected += 1;
    dec.next_member(end)
}

/// Has the general step go on from `next`. After an error, that only keeps the names that it has met.
#[cold]
#[inline(never)]
pub(super) fn hand_over<'de>(
    dec: &mut Decoder<'de>,
    next: Result<Next>,
    draft: Draft<'_, 'de>,
    progress: &mut Progress,
) -> Result<usize> {
    if let Err(error) = &next
        && (dec.has_failed() || !dec.goes_on_after_errors())
    {
        return Err(error.clone());
    }
    // After an error, the decoder is back in this object only once the step has failed.
    dec.recall_unknown(&mut progress.unknown, progress.start);
    let outcome = Object::resume(dec, next, draft, progress);
    dec.recall_unknown(&mut progress.unknown, progress.start);
    outcome
}

/// Gives absent fields what absence gives them, and returns whether all have such a thing.
#[inline]
fn fill_absent(dec: &mut Decoder<'_>, mut draft: Draft<'_, '_>, start: u64) -> bool {
    let (mut from, requires_all) = (0, requires_all(dec, start));
    draft.keep_blanks();
    while let Some(slot) = draft.next_empty(from) {
        if !fill(&mut draft, slot, requires_all) {
            return false;
        }
        if dec.is_on_trial() && invents_zero(draft.table().slot(slot), &dec.options) {
            dec.context.attempts.flaws.has_invented_zero = true;
        }
        from = slot + 1;
    }
    true
}
