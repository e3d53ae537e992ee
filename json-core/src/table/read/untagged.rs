//! Reads an enum that has untagged variants, by trying them in turn.
//!
//! Of the variants that fit, the first with the least [`Flaws`] wins. The tagged variants, if there
//! are any, come before them all as one candidate.

use super::absent::read_null_enum;
use super::attempts::{Best, Visit, explaining, take_left};
use super::misfit::is_ruled_out;
use super::tags::Tag;
use super::{own_modes, read_body, read_payload, read_tagged};
use crate::context::{Attempts, Flaws, Members};
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::STRINGIFY_NUMBERS;
use crate::table::model::{Enum, Tagging};
use crate::table::raw::{Draft, Read};
use crate::text::Decoder;

/// The candidate that stands for all the tagged variants. Any other is a variant's number plus one.
const TAGGED: usize = 0;

/// Whether the enum has tagged variants, or this variant is untagged and not skipped.
#[inline]
fn is_candidate(shape: &Enum<Read>, candidate: usize) -> bool {
    match candidate.checked_sub(1) {
        Some(variant) => shape.is_untagged(variant) && shape.variants[variant].build.is_some(),
        None => shape.tagging != Tagging::Untagged,
    }
}

/// Completes the draft with the variant that fits best, or else fails as the one that got furthest.
#[inline]
pub(super) fn read<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    if dec.options.has(STRINGIFY_NUMBERS) && shape.keys.is_like_serde() && dec.is_at_name(pos) {
        return read_key(dec, pos, draft, shape);
    }
    dec.check_stack(pos)?;
    let start = dec.offset_of(pos);
    if dec.merges_object(pos)
        && let Some(held) = draft.held_variant().filter(|&held| shape.is_untagged(held))
        && let Some(outcome) = merge_object(dec, pos, draft.by_ref(), shape, held + 1)
    {
        return outcome;
    }
    match try_candidates(dec, dec.pos_of(start), draft.by_ref(), shape) {
        Some(Ok(end)) => Ok(end),
        Some(Err(fatal)) if dec.has_failed() => Err(fatal),
        tried => misfit(dec, dec.pos_of(start), draft, shape, tried),
    }
}

/// To serde's untagged enums, a map's key is a string and never a number.
#[cold]
#[inline(never)]
fn read_key<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    dec.options.flags &= !STRINGIFY_NUMBERS;
    let outcome = read(dec, pos, draft, shape);
    dec.options.flags |= STRINGIFY_NUMBERS;
    outcome
}

/// Merges an object into the `held` candidate. If that fails or ignores a member, one that knows every
/// member and needs no other takes its place. `None` if what is held is no object.
#[inline(never)]
fn merge_object<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
    held: usize,
) -> Option<Result<usize>> {
    let start = dec.offset_of(pos);
    let mut search = Search::new(Visit::begin(dec, pos, shape, false), draft, shape);
    dec.context.attempts.members = Members::Unlisted;
    let outcome = search.try_candidate(dec, pos, held, true);
    let is_no_object = !dec.has_failed()
        && matches!(&outcome, Err(it) if (it.kind(), it.offset()) == (ErrorKind::WrongKind, start));
    search.is_over = match &outcome {
        Ok(_) => dec.context.attempts.members != Members::SomeIgnored,
        Err(error) => is_no_object || dec.has_failed() || error.kind() == ErrorKind::Unsupported,
    };
    search.keep(dec, held, outcome);
    for other in 0..=shape.variants.len() {
        if !search.is_over && other != held && is_candidate(shape, other) {
            search.try_instead(dec, other);
        }
    }
    // Whichever has won, a later visit starts from what was held.
    (search.visit.best.candidate, search.must_go_back) = (held, true);
    match search.end(dec, false).filter(|_| !is_no_object)? {
        Err(error) if !dec.has_failed() => Some(Err(dec.fail_trial(error, dec.pos_of(start)))),
        outcome => Some(outcome),
    }
}

/// Returns the outcome of the best candidate, if any is worth trying.
fn try_candidates<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Option<Result<usize>> {
    let mut search = Search::new(Visit::begin(dec, pos, shape, true), draft, shape);
    let verdict = search.visit.verdict(dec);
    let first = usize::from(!is_candidate(shape, TAGGED));
    for candidate in verdict.map_or(first..shape.variants.len() + 1, |only| only..only + 1) {
        let outcome = match search.prepare(dec, candidate) {
            Ok(Some(pos)) => search.try_candidate(dec, pos, candidate, false),
            Ok(None) => continue,
            Err(error) => Err(error),
        };
        search.judge(dec, candidate, outcome);
        if search.is_over {
            break;
        }
    }
    dec.context.attempts.failed_in_preview = false;
    let leaves_all = search.has_fit() && shape.keys.is_like_serde();
    search.end(dec, leaves_all)
}

struct Search<'a, 'de> {
    visit: Visit,
    draft: Draft<'a, 'de>,
    shape: &'static Enum<Read>,
    /// How far the try before has read, if the decoder has yet to go back.
    reached: Option<u64>,
    /// A try may have left the decoder inside the value.
    must_go_back: bool,
    /// The tagged candidate has taken the `default` variant for want of a tag.
    lacks_tag: bool,
    is_over: bool,
}

impl<'a, 'de> Search<'a, 'de> {
    #[inline]
    fn new(visit: Visit, draft: Draft<'a, 'de>, shape: &'static Enum<Read>) -> Self {
        Self {
            visit,
            draft,
            shape,
            reached: None,
            must_go_back: false,
            lacks_tag: false,
            is_over: false,
        }
    }

    #[inline]
    fn has_fit(&self) -> bool {
        matches!(self.visit.best.outcome, Some(Ok(_)))
    }

    /// The variant is left open, but a tagged one is completed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_candidate(
        &mut self,
        dec: &mut Decoder<'de>,
        pos: usize,
        candidate: usize,
        merges: bool,
    ) -> Result<usize> {
        let Some(variant) = candidate.checked_sub(1) else {
            return self.try_tagged(dec, pos);
        };
        let mut draft = self.draft.by_ref();
        draft.begin_variant(variant, merges);
        match dec.byte(pos) != b'n' && dec.context.modes == draft.table().modes {
            true => read_payload(dec, pos, draft),
            false => dec.without_zero(pos, |dec| read_body(dec, pos, draft)),
        }
    }

    /// An object with no tag is left to the untagged variants, and only then to the `default` one.
    #[inline(never)]
    fn try_tagged(&mut self, dec: &mut Decoder<'de>, mut pos: usize) -> Result<usize> {
        let mut tag = None;
        if self.shape.tagging != Tagging::External
            && dec.byte(pos) == b'{'
            && self.shape.default.is_some()
            && !self.draft.holds_value()
        {
            let found = self.shape.find_tag(dec, pos)?;
            (tag, pos) = (Some(found.0), found.1);
        }
        self.lacks_tag = tag == Some(Tag::Absent);
        // The fields of a tagged variant are no more required than usual.
        let value = core::mem::replace(&mut dec.context.attempts.value, u64::MAX);
        let outcome = read_tagged(dec, pos, self.draft.by_ref(), self.shape);
        dec.context.attempts.value = value;
        outcome
    }

    /// Tries a candidate in place of the one that has been merged into.
    fn try_instead(&mut self, dec: &mut Decoder<'de>, candidate: usize) {
        dec.context.attempts.members = Members::Unlisted;
        let start = self.visit.trial.start();
        let outcome = (self.visit.retry(dec, dec.reached()))
            .and_then(|()| self.try_candidate(dec, dec.pos_of(start), candidate, false));
        let Attempts { members, flaws, .. } = dec.context.attempts;
        let is_exact = members == Members::AllKnown && !flaws.has_invented_zero;
        self.is_over = outcome.is_ok() && (candidate == TAGGED || is_exact) || dec.has_failed();
        match self.is_over {
            true => self.keep(dec, candidate, outcome),
            false => self.draft.abandon_variant(),
        }
    }

    /// Makes the try that has just ended the best.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keep(&mut self, dec: &mut Decoder<'de>, candidate: usize, outcome: Result<usize>) {
        match outcome {
            Ok(_) if candidate == TAGGED => {}
            Ok(_) => self.draft.complete(),
            Err(_) => self.draft.abandon_variant(),
        }
        self.visit.best = Best {
            candidate,
            outcome: Some(outcome.map(|end| dec.offset_of(end))),
            flaws: Flaws::NONE,
            left: take_left(dec, self.visit.trial.start()),
        };
    }

    /// Goes back to the value and returns its position, unless the candidate is not worth trying.
    #[inline]
    fn prepare(&mut self, dec: &mut Decoder<'de>, candidate: usize) -> Result<Option<usize>> {
        let (pos, shape) = (dec.resume_trial(&self.visit.trial), self.shape);
        let is_worth_it = match candidate.checked_sub(1) {
            _ if !is_candidate(shape, candidate) => false,
            None => dec.byte(pos) != b'n',
            Some(variant) if is_ruled_out(dec, pos, &shape.variants[variant].table) => {
                dec.note_shortcut();
                false
            }
            Some(_) => true,
        };
        if is_worth_it && let Some(reached) = self.reached.take() {
            self.visit.retry(dec, reached)?;
        }
        Ok(is_worth_it.then_some(pos))
    }

    #[inline]
    fn judge(&mut self, dec: &mut Decoder<'de>, candidate: usize, outcome: Result<usize>) {
        let end = match outcome {
            Ok(end) => end,
            Err(error) => return self.note_failure(dec, candidate, error),
        };
        let faults @ (_, flaws) = match self.shape.keys.is_like_serde() {
            true => (0, Flaws::NONE),
            false => (self.visit.count_left(dec), dec.context.attempts.flaws),
        };
        self.is_over = match candidate {
            TAGGED => !self.lacks_tag,
            _ => faults == (0, Flaws::NONE),
        };
        // The variants that are left can only improve on this one, and are given up at any limit.
        dec.context.attempts.is_optional |= !self.is_over;
        self.reached = Some(dec.offset_of(end));
        let best = &self.visit.best;
        if self.has_fit() && best.candidate != TAGGED && (best.left.len(), best.flaws) <= faults {
            return self.draft.abandon_variant();
        }
        self.keep(dec, candidate, Ok(end));
        self.visit.best.flaws = flaws;
    }

    #[cold]
    fn note_failure(&mut self, dec: &mut Decoder<'de>, candidate: usize, mut error: Error) {
        let has_fit = self.has_fit();
        self.draft.abandon_variant();
        (self.reached, self.must_go_back) = (Some(dec.reached()), true);
        if dec.has_failed() {
            match error.kind() {
                ErrorKind::DuplicateName if !has_fit => error = self.check_duplicate(dec, error),
                ErrorKind::DuplicateName => _ = dec.revive(),
                _ if has_fit => self.is_over = dec.revive(),
                _ => {}
            }
        }
        // A mistake in the program is no reason to take another variant.
        let kind = error.kind();
        let is_final =
            dec.has_failed() || matches!(kind, ErrorKind::Unsupported | ErrorKind::NotOneValue);
        self.is_over |= is_final;
        match &self.visit.best.outcome {
            Some(Ok(_)) if !dec.has_failed() => {}
            Some(Err(furthest)) if !is_final && progress(furthest) >= progress(&error) => {}
            _ => self.keep(dec, candidate, Err(error)),
        }
    }

    /// Two names that are one field's rule out only that variant. The same name twice stops the
    /// decoder again.
    fn check_duplicate(&mut self, dec: &mut Decoder<'_>, error: Error) -> Error {
        if dec.context.attempts.true_duplicate == error.offset() || !dec.revive() {
            return error;
        }
        let pos = dec.retry(&self.visit.trial);
        let Err(fatal) = dec.skip_ahead(pos) else {
            return error;
        };
        dec.context.attempts.true_duplicate = fatal.offset();
        fatal
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end(self, dec: &mut Decoder<'de>, leaves_all: bool) -> Option<Result<usize>> {
        if self.must_go_back && !dec.has_failed() {
            dec.retry(&self.visit.trial);
        }
        self.visit.end(dec, leaves_all)
    }
}

/// No variant fits the value at `pos`.
#[cold]
#[inline(never)]
fn misfit<'de>(
    dec: &mut Decoder<'de>,
    mut pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
    mut tried: Option<Result<usize>>,
) -> Result<usize> {
    let is_zero = dec.byte(pos) == b'n' && shape.default.is_some();
    // A shortcut finds some fault, not the first. It stands only if finding the first costs too much.
    if !is_zero && !dec.is_on_trial() && dec.took_shortcut() {
        let hold = dec.hold(pos);
        take_left(dec, dec.offset_of(pos));
        let exact = explaining(dec, |dec| try_candidates(dec, pos, draft.by_ref(), shape));
        let is_spent = matches!(&exact, Some(Err(it)) if it.kind() == ErrorKind::TooManyRetries);
        match is_spent && dec.has_failed() && dec.revive() {
            true => _ = dec.rewind(&hold),
            false => tried = exact,
        }
        pos = dec.release(hold);
    }
    match tried {
        Some(Ok(end)) => Ok(end),
        Some(Err(fatal)) if dec.has_failed() => Err(fatal),
        Some(Err(error)) if !is_zero => Err(dec.fail_trial(error, pos)),
        _ => {
            let modes = own_modes(dec, shape.keys.modes, dec.byte(pos));
            dec.with_modes(modes, |dec| {
                read_null_enum(dec, pos, draft, shape, "a value that fits a variant")
            })
        }
    }
}

/// How far a failed variant got. Of those reported at the start of one value, one of the wrong kind
/// got least far, and one that was read whole and then refused by the user's code got furthest.
fn progress(error: &Error) -> u64 {
    let stage = match error.kind() {
        ErrorKind::WrongKind => 0,
        ErrorKind::Custom => 2,
        _ => 1,
    };
    3 * error.offset() + stage
}
