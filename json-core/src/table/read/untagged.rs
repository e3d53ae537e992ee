//! Reads an enum that has untagged variants, by trying them in turn.
//!
//! Of the variants that fit, the first with the least [`Flaws`] wins. The tagged variants, if there
//! are any, come before them all as one candidate.

use alloc::vec::Vec;

use super::absent::read_null_enum;
use super::attempts::{Visit, explaining};
use super::misfit::is_ruled_out;
use super::offer::{put_left, take_left};
use super::tags::Tag;
use super::{own_modes, read_body, read_tagged};
use crate::context::{Flaws, Members};
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::STRINGIFY_NUMBERS;
use crate::table::model::{Enum, Tagging};
use crate::table::raw::{Draft, Read};
use crate::text::Decoder;

/// The candidate that stands for all the tagged variants. Any other is a variant's number plus one.
const TAGGED: usize = 0;

/// Whether `variant` is a candidate of its own: it is untagged, and not skipped.
#[inline]
fn is_tried_alone(shape: &Enum<Read>, variant: usize) -> bool {
    shape.is_untagged(variant) && shape.variants[variant].build.is_some()
}

enum Tried {
    /// A variant was read, up to this position.
    Fit(usize),
    /// Where the value now starts, and the error of the variant that got furthest, if any has one.
    Misfit(usize, Option<Error>),
}

/// Completes the draft with the variant that fits best, or else fails as the one that got furthest.
#[inline]
pub(super) fn read<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    if dec.options.has(STRINGIFY_NUMBERS) && shape.keys.is_like_serde() && dec.is_at_name(pos) {
        return read_key(dec, pos, draft, shape);
    }
    if dec.merges_object(pos)
        && let Some(held) = draft.held_variant().filter(|&held| shape.is_untagged(held))
    {
        return merge_object(dec, pos, draft, shape, held);
    }
    read_anew(dec, pos, draft, shape)
}

/// Merges an object into the variant that the enum holds. If that fails or ignores a member, a variant
/// that knows every member and needs no other takes its place.
#[inline(never)]
fn merge_object<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
    held: usize,
) -> Result<usize> {
    dec.check_stack(pos)?;
    let mut visit = Visit::begin(dec, pos, shape, false);
    let start = visit.trial.start();
    let try_variant = |dec: &mut Decoder<'de>, mut draft: Draft<'_, 'de>, variant| {
        dec.context.attempts.members = Members::Unlisted;
        draft.begin_variant(variant, variant == held);
        read_body(dec, dec.pos_of(start), draft).map(|end| dec.offset_of(end))
    };
    let mut outcome = try_variant(dec, draft.by_ref(), held);
    let (is_settled, has_no_members) = match &outcome {
        Ok(_) => (dec.context.attempts.members != Members::SomeIgnored, false),
        Err(error) => (
            dec.has_failed() || error.kind() == ErrorKind::Unsupported,
            error.kind() == ErrorKind::WrongKind && error.offset() == start,
        ),
    };
    match outcome {
        Ok(_) => draft.complete(),
        Err(_) => draft.abandon_variant(),
    }
    let mut left = take_left(dec, start);
    let is_other = |&variant: &usize| variant != held && is_tried_alone(shape, variant);
    let others = (0..shape.variants.len()).filter(is_other).map(Some);
    let tagged = (shape.tagging != Tagging::Untagged).then_some(None);
    let candidates = tagged.into_iter().chain(others);
    for other in candidates.filter(|_| !is_settled && !has_no_members) {
        let tried = visit.retry(dec, dec.reached()).and_then(|()| match other {
            Some(variant) => try_variant(dec, draft.by_ref(), variant),
            None => try_tagged(dec, dec.pos_of(start), draft.by_ref(), shape)
                .map(|end| dec.offset_of(end)),
        });
        let attempts = &dec.context.attempts;
        let fits_exactly =
            attempts.members == Members::AllKnown && !attempts.flaws.has_invented_zero;
        if tried.is_ok() && (other.is_none() || fits_exactly) || dec.has_failed() {
            match (&tried, other) {
                (Ok(_), Some(_)) => draft.complete(),
                _ => draft.abandon_variant(),
            }
            (outcome, left) = (tried, take_left(dec, start));
            break;
        }
        draft.abandon_variant();
        take_left(dec, start);
    }
    if !dec.has_failed() {
        dec.retry(&visit.trial);
    }
    let pos = visit.end(dec, held + 1, Flaws::NONE);
    put_left(dec, start, left, false);
    match outcome {
        Ok(end) => Ok(dec.pos_of(end)),
        Err(error) if dec.has_failed() => Err(error),
        Err(_) if has_no_members => read_anew(dec, pos, draft, shape),
        Err(error) => Err(dec.fail_trial(error, pos)),
    }
}

#[inline]
fn read_anew<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    match try_candidates(dec, pos, draft.by_ref(), shape) {
        Ok(Tried::Fit(end)) => Ok(end),
        Ok(Tried::Misfit(pos, error)) => misfit(dec, pos, draft, shape, error),
        Err(error) => Err(error),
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

/// The best candidate so far.
enum Best {
    None,
    /// How far it got, its error, and the members that it left until then.
    Failed(u64, Error, Vec<u64>),
    /// The draft holds it.
    Fit {
        end: u64,
        flaws: Flaws,
        /// The members that it left, if the value is offered to an embed.
        left: Vec<u64>,
    },
}

struct Search {
    visit: Visit,
    best: Best,
    candidate: usize,
    /// How far the try before has read, if the decoder has yet to go back.
    reached: Option<u64>,
    has_failed_once: bool,
    is_over: bool,
}

fn try_candidates<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<Tried> {
    dec.check_stack(pos)?;
    let mut search = Search {
        visit: Visit::begin(dec, pos, shape, true),
        best: Best::None,
        candidate: TAGGED,
        reached: None,
        has_failed_once: false,
        is_over: false,
    };
    let verdict = search.visit.verdict(dec);
    for candidate in verdict.map_or(0..shape.variants.len() + 1, |only| only..only + 1) {
        let outcome = match search.prepare(dec, shape, candidate) {
            Ok(Some(pos)) => try_candidate(dec, pos, draft.by_ref(), shape, candidate),
            Ok(None) => continue,
            Err(error) => Err(error),
        };
        search.judge(dec, draft.by_ref(), shape, (candidate, outcome));
        if search.is_over {
            break;
        }
    }
    search.end(dec, shape)
}

#[inline]
fn try_candidate<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
    candidate: usize,
) -> Result<usize> {
    let Some(variant) = candidate.checked_sub(1) else {
        return try_tagged(dec, pos, draft, shape);
    };
    draft.begin_variant(variant, false);
    dec.without_zero(pos, |dec| read_body(dec, pos, draft))
}

/// An object with no tag is left to the untagged variants, and only then to the `default` one.
#[inline(never)]
fn try_tagged<'de>(
    dec: &mut Decoder<'de>,
    mut pos: usize,
    draft: Draft<'_, 'de>,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    if shape.tagging != Tagging::External
        && dec.byte(pos) == b'{'
        && shape.default.is_some()
        && !draft.holds_value()
    {
        let tag;
        (tag, pos) = shape.find_tag(dec, pos)?;
        dec.context.attempts.used_default = tag == Tag::Absent;
    }
    let used_default = dec.context.attempts.used_default;
    // The fields of a tagged variant are no more required than usual.
    let value = core::mem::replace(&mut dec.context.attempts.value, u64::MAX);
    let outcome = read_tagged(dec, pos, draft, shape);
    dec.context.attempts.value = value;
    dec.context.attempts.used_default = used_default;
    outcome
}

impl Search {
    /// Goes back to the value and returns its position, unless the candidate is not worth trying.
    #[inline]
    fn prepare(
        &mut self,
        dec: &mut Decoder<'_>,
        shape: &Enum<Read>,
        candidate: usize,
    ) -> Result<Option<usize>> {
        let pos = dec.resume_trial(&self.visit.trial);
        let is_worth_it = match candidate.checked_sub(1) {
            None => shape.tagging != Tagging::Untagged && dec.byte(pos) != b'n',
            Some(variant) if !is_tried_alone(shape, variant) => false,
            Some(variant) if is_ruled_out(dec, pos, &shape.variants[variant].table) => {
                dec.note_shortcut();
                false
            }
            Some(_) => true,
        };
        if is_worth_it && let Some(reached) = self.reached.take() {
            take_left(dec, self.visit.trial.start());
            self.visit.retry(dec, reached)?;
        }
        Ok(is_worth_it.then_some(pos))
    }

    #[inline]
    fn judge(
        &mut self,
        dec: &mut Decoder<'_>,
        mut draft: Draft<'_, '_>,
        shape: &Enum<Read>,
        (candidate, outcome): (usize, Result<usize>),
    ) {
        let end = match outcome {
            Ok(end) => dec.offset_of(end),
            Err(error) => {
                draft.abandon_variant();
                return self.note_failure(dec, candidate, error);
            }
        };
        let left = take_left(dec, self.visit.trial.start());
        let attempts = &mut dec.context.attempts;
        let (flaws, left_count) = match shape.keys.is_like_serde() {
            true => (Flaws::NONE, 0),
            false => (attempts.flaws, left.len()),
        };
        self.is_over = match candidate {
            TAGGED => !core::mem::take(&mut attempts.used_default),
            _ => (left_count, flaws) == (0, Flaws::NONE),
        };
        // The variants that are left can only improve on this one, and are given up at any limit.
        attempts.is_optional |= !self.is_over;
        self.reached = Some(end);
        if let Best::Fit {
            flaws: least, left, ..
        } = &self.best
            && self.candidate != TAGGED
            && (left.len(), *least) <= (left_count, flaws)
        {
            return draft.abandon_variant();
        }
        if candidate != TAGGED {
            draft.complete();
        }
        (self.best, self.candidate) = (Best::Fit { end, flaws, left }, candidate);
    }

    #[cold]
    fn note_failure(&mut self, dec: &mut Decoder<'_>, candidate: usize, mut error: Error) {
        let has_fit = matches!(self.best, Best::Fit { .. });
        (self.reached, self.has_failed_once) = (Some(dec.reached()), true);
        dec.context.attempts.used_default = false;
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
        let reach = if is_final { u64::MAX } else { progress(&error) };
        match self.best {
            Best::Fit { .. } if !dec.has_failed() => {}
            Best::Failed(furthest, ..) if furthest >= reach => {}
            _ => {
                let left = take_left(dec, self.visit.trial.start());
                (self.best, self.candidate) = (Best::Failed(reach, error, left), candidate);
            }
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

    #[inline]
    fn end(self, dec: &mut Decoder<'_>, shape: &Enum<Read>) -> Result<Tried> {
        let start = self.visit.trial.start();
        if self.has_failed_once && !dec.has_failed() {
            dec.retry(&self.visit.trial);
        }
        dec.context.attempts.failed_in_preview = false;
        let flaws = match self.best {
            Best::Fit { flaws, .. } => flaws,
            _ => Flaws::NONE,
        };
        let pos = self.visit.end(dec, self.candidate, flaws);
        match self.best {
            Best::Fit { end, left, .. } => {
                put_left(dec, start, left, shape.keys.is_like_serde());
                Ok(Tried::Fit(dec.pos_of(end)))
            }
            Best::Failed(_, error, _) if dec.has_failed() => Err(error),
            Best::Failed(_, error, left) => {
                put_left(dec, start, left, false);
                Ok(Tried::Misfit(pos, Some(error)))
            }
            Best::None => Ok(Tried::Misfit(pos, None)),
        }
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
    mut error: Option<Error>,
) -> Result<usize> {
    let is_zero = dec.byte(pos) == b'n' && shape.default.is_some();
    // A shortcut finds some fault, not the first. It stands only if finding the first costs too much.
    if !is_zero && !dec.is_on_trial() && dec.took_shortcut() {
        let hold = dec.hold(pos);
        take_left(dec, dec.offset_of(pos));
        let tried = explaining(dec, |dec| try_candidates(dec, pos, draft.by_ref(), shape));
        let is_spent = matches!(&tried, Err(fatal) if fatal.kind() == ErrorKind::TooManyRetries);
        if is_spent && dec.revive() {
            dec.rewind(&hold);
        }
        pos = dec.release(hold);
        match tried {
            Ok(Tried::Fit(end)) => return Ok(end),
            Ok(Tried::Misfit(_, exact)) => error = exact,
            Err(fatal) if dec.has_failed() => return Err(fatal),
            Err(_) => {}
        }
    }
    match error.filter(|_| !is_zero) {
        Some(error) => Err(dec.fail_trial(error, pos)),
        None => {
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
