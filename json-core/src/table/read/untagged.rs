//! Reads an untagged enum by trying its variants in turn.

use super::enums::{read_null, read_payload};
use super::variant::Building;
use super::{Read, Spot};
use crate::error::{Error, ErrorKind, Result};
use crate::table::Enum;
use crate::text::Decoder;

enum Tried {
    /// A variant was read, up to this position.
    Fit(usize),
    /// Where the value now starts, and the error of the variant that got furthest, if there is any.
    Misfit(usize, Option<Error>),
}

/// The first variant that fits, or else the error of the one that got furthest.
pub(super) unsafe fn read(
    dec: &mut Decoder<'_>,
    pos: usize,
    spot: Spot,
    shape: &'static Enum<Read>,
) -> Result<usize> {
    // SAFETY: passed on.
    unsafe {
        match try_variants(dec, pos, spot, shape)? {
            Tried::Fit(end) => Ok(end),
            Tried::Misfit(pos, error) => misfit(dec, pos, spot, shape, error),
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn try_variants(
    dec: &mut Decoder<'_>,
    mut pos: usize,
    spot: Spot,
    shape: &'static Enum<Read>,
) -> Result<Tried> {
    dec.check_stack(pos)?;
    let (attempts, verdict) = dec.begin_attempts(pos, core::ptr::from_ref(shape).addr());
    let candidates = verdict.map_or(0..shape.variants.len(), |variant| variant..variant + 1);
    let mut furthest: Option<(u64, usize, Error)> = None;
    for variant in candidates {
        // SAFETY: the spot is the enum's, and the variant is built once its payload is complete.
        let error = unsafe {
            let mut building = Building::new(spot, shape, variant, false);
            match dec.without_zero(pos, |dec| read_payload(dec, pos, &mut building)) {
                Ok(end) => {
                    dec.end_attempts(attempts, variant);
                    building.commit();
                    return Ok(Tried::Fit(end));
                }
                Err(error) if dec.has_failed() => return Err(error),
                Err(error) => error,
            }
        };
        // A mistake in the program is no reason to take another variant.
        let is_final = matches!(
            error.kind(),
            ErrorKind::Unsupported | ErrorKind::NotOneValue
        );
        let reach = if is_final { u64::MAX } else { progress(&error) };
        if furthest.as_ref().is_none_or(|best| reach > best.0) {
            furthest = Some((reach, variant, error));
        }
        pos = dec.retry(&attempts)?;
        if is_final || !dec.may_retry() {
            break;
        }
    }
    let pos = dec.end_attempts(attempts, furthest.as_ref().map_or(0, |best| best.1));
    Ok(Tried::Misfit(pos, furthest.map(|best| best.2)))
}

/// No variant fits the value at `pos`.
#[cold]
#[inline(never)]
unsafe fn misfit(
    dec: &mut Decoder<'_>,
    pos: usize,
    spot: Spot,
    shape: &'static Enum<Read>,
    error: Option<Error>,
) -> Result<usize> {
    let Some(error) = error.filter(|_| dec.byte(pos) != b'n' || shape.default.is_none()) else {
        // SAFETY: passed on.
        return unsafe { read_null(dec, pos, spot, shape, "a value that fits a variant") };
    };
    if !dec.needs_second_pass() {
        return Err(dec.adopt(error, pos));
    }
    // A preview finds some fault, not the first. It stands only if finding the first costs too much.
    // SAFETY: passed on.
    let (tried, is_exact) = dec.second_pass(|dec| unsafe { try_variants(dec, pos, spot, shape) });
    match tried? {
        Tried::Fit(end) => Ok(end),
        Tried::Misfit(pos, exact) => {
            Err(dec.adopt(exact.filter(|_| is_exact).unwrap_or(error), pos))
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
