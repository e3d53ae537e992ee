//! Reads what is common without listing an object's scopes. Whatever is
//! out of the ordinary is handed to an [`Object`], with the draft as it stands.

use core::ops::ControlFlow::{self, Break, Continue};
use core::ops::Range;

use super::field::{Old, fill, invents_zero, read_field, requires_all};
use super::object::{Object, Start};
use super::{misfit, read_any};
use crate::context::Merging;
use crate::error::Result;
use crate::options::switches::{
    GENERAL_PATHS_ONLY, MATCH_CASE_INSENSITIVE_NAMES, REJECT_MISSING_MEMBERS,
    REJECT_UNKNOWN_MEMBERS, REPORT_ERRORS_WITH_LEGACY_SEMANTICS, SCALAR_UNMARSHALER,
};
use crate::table::model::{Field, Node, Shape, Table, flag};
use crate::table::raw::{Draft, FEW, MANY, Prefilled, Read, Root, Stop, Vacant};
use crate::text::Decoder;
use crate::text::decoder::{Identity, Next, Span, Strangers};
use crate::typed::target::Filled;

/// Whether a run may not read fields. Only the general reader knows what `null` means in a merge
/// patch, and tells a merge what a variant has made of the members.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_general(dec: &Decoder<'_>) -> bool {
    dec.options.has(GENERAL_PATHS_ONLY | SCALAR_UNMARSHALER)
        || dec.context.merging != Merging::No && (dec.is_patch() || dec.is_on_trial())
}

/// How far a flat object has been read.
pub(super) struct Progress {
    /// The stream offset of the `{`.
    pub(super) start: u64,
    /// The field to expect next.
    pub(super) expected: usize,
    pub(super) from: Start,
    pub(super) requires_all: bool,
    /// The stream offsets of the member that has been sighted as the tag. No name is at 0.
    pub(super) tag: Range<u64>,
    strangers: Strangers,
}

impl Progress {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn of_struct(dec: &Decoder<'_>, pos: usize) -> Self {
        let requires_all = dec.options.has(REJECT_MISSING_MEMBERS);
        Self::new(dec.offset_of(pos), Start::default(), requires_all)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(start: u64, from: Start, requires_all: bool) -> Self {
        let expected = 0;
        Self {
            start,
            expected,
            from,
            requires_all,
            tag: 0..0,
            strangers: Strangers::default(),
        }
    }

    /// Goes on past the member whose name is at `pos`, if that is the sighted tag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pass_tag(&mut self, dec: &mut Decoder<'_>, pos: usize) -> Option<Result<Next>> {
        if dec.offset_of(pos) != self.tag.start || self.from.has_passed_tag {
            return None;
        }
        self.from.has_passed_tag = true;
        dec.mark_name(pos);
        Some(dec.next_member(dec.pos_of(self.tag.end)))
    }
}

/// Reads a new struct whose table is flat.
#[inline(never)]
pub(super) fn read_struct<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
) -> Result<Filled<'s>> {
    if !is_ordinary(dec, pos, vacant.node()) {
        return read_any(dec, pos, vacant);
    }
    // Recursion runs through here, so the rest is in helpers, whose frames a debug build then lacks.
    let mut root = vacant.begin();
    let (start, mut expected) = (dec.offset_of(pos), 0);
    let (requires_all, next) = (
        dec.options.has(REJECT_MISSING_MEMBERS),
        dec.open_object(pos),
    );
    // Until a helper has been lent the draft, the compiler knows its state and checks none of it.
    match (root.draft()).read_run::<true, FEW>(dec, next, &mut expected, requires_all) {
        Stop::End(end) if root.draft().is_full() => root.complete(Ok(end)),
        stop => finish_struct(dec, stop, &mut root, (start, expected, requires_all)),
    }
}

/// Goes on with the struct at the stream offset `start`, after its first run.
#[inline(never)]
fn finish_struct<'s, 'de>(
    dec: &mut Decoder<'de>,
    stop: Stop,
    root: &mut Root<'s, 'de>,
    (start, expected, requires_all): (u64, usize, bool),
) -> Result<Filled<'s>> {
    let mut progress = Progress::new(start, Start::default(), requires_all);
    progress.expected = expected;
    let outcome = match go_on(dec, stop, root.draft(), &mut progress) {
        Continue(next) => read_payload(dec, next, root.draft(), &mut progress),
        Break(outcome) => outcome,
    };
    root.complete(outcome)
}

/// As [`read_struct`], for one with many optional fields.
#[inline(never)]
pub(in crate::table) fn read_sparse<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    prefilled: Prefilled<'s, 'de>,
) -> Result<Filled<'s>> {
    if !is_ordinary(dec, pos, prefilled.node()) {
        return read_any(dec, pos, prefilled.into_vacant());
    }
    let (mut root, mut progress) = (prefilled.begin(), Progress::of_struct(dec, pos));
    let next = dec.open_object(pos);
    let outcome = read_payload(dec, next, root.draft(), &mut progress);
    root.complete(outcome)
}

/// Reads a new newtype, which has these `modes`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read_newtype<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    modes: u8,
) -> Result<Filled<'s>> {
    if dec.byte(pos) == b'n' || dec.context.modes != modes || dec.options.has(GENERAL_PATHS_ONLY) {
        return read_any(dec, pos, vacant);
    }
    vacant.read_only_field(dec, pos)
}

/// Whether [`read_flattened`] can read the value at `pos`. A flattened node knows neither the
/// embedded types nor their depths.
#[inline]
pub(in crate::table) fn takes_flattened(dec: &Decoder<'_>, pos: usize) -> bool {
    is_plain_object(dec, pos)
        && dec.options.unmarshaler_filter == 0
        && !dec.options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS)
}

/// Reads a new struct that is flat, but for one catch-all at most. Its `first` field is expected.
#[inline(never)]
pub(in crate::table) fn read_flattened<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    first: usize,
) -> Result<Filled<'s>> {
    let (mut root, mut progress) = (vacant.begin(), Progress::of_struct(dec, pos));
    let table = root.draft().table();
    if !table.is_flat {
        root.draft().fill_zero(table.fields.len());
    }
    progress.expected = first;
    let outer = core::mem::replace(&mut dec.context.modes, table.modes);
    let next = dec.open_object(pos);
    let outcome = read_payload(dec, next, root.draft(), &mut progress);
    dec.context.modes = outer;
    root.complete(outcome)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_ordinary(dec: &Decoder<'_>, pos: usize, node: &Node<Read>) -> bool {
    matches!(&node.shape, Shape::Struct(table) if table.modes == dec.context.modes)
        && is_plain_object(dec, pos)
}

/// Whether an object starts at `pos` that is neither tried as a variant nor offered to an embed.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_plain_object(dec: &Decoder<'_>, pos: usize) -> bool {
    let (start, context) = (dec.offset_of(pos), &dec.context);
    dec.byte(pos) == b'{'
        && !is_general(dec)
        && context.attempts.value != start
        && context.offered != start
}

/// Reads the object at `pos` into a body.
#[inline]
pub(super) fn read_object<'de>(
    dec: &mut Decoder<'de>,
    mut pos: usize,
    mut draft: Draft<'_, 'de>,
) -> Result<usize> {
    let start = dec.offset_of(pos);
    if dec.context.attempts.value == start {
        pos = misfit::refuse_early(dec, pos, draft.by_ref())?;
    }
    if !draft.table().is_flat || is_general(dec) || dec.context.offered == start {
        return Object::read(dec, pos, draft, Start::default());
    }
    let mut progress = Progress::new(start, Start::default(), requires_all(dec, start));
    let next = dec.open_object(pos);
    read_payload(dec, next, draft, &mut progress)
}

/// Reads the members from `next` on. Afterwards each slot has a value, or an enum is complete.
#[inline(never)]
pub(super) fn read_payload<'de>(
    dec: &mut Decoder<'de>,
    mut next: Result<Next>,
    mut draft: Draft<'_, 'de>,
    progress: &mut Progress,
) -> Result<usize> {
    loop {
        let stop =
            draft.read_run::<true, MANY>(dec, next, &mut progress.expected, progress.requires_all);
        match after_run(dec, stop, &mut draft, progress) {
            Continue(after) => next = after,
            Break(outcome) => return outcome,
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn after_run<'de>(
    dec: &mut Decoder<'de>,
    stop: Stop,
    draft: &mut Draft<'_, 'de>,
    progress: &mut Progress,
) -> ControlFlow<Result<usize>, Result<Next>> {
    match stop {
        Stop::End(end) if draft.is_full() => Break(Ok(end)),
        stop => go_on(dec, stop, draft.by_ref(), progress),
    }
}

/// Deals with what has stopped a run.
#[inline(never)]
fn go_on<'de>(
    dec: &mut Decoder<'de>,
    stop: Stop,
    mut draft: Draft<'_, 'de>,
    progress: &mut Progress,
) -> ControlFlow<Result<usize>, Result<Next>> {
    let unusual = match stop {
        Stop::End(end) if fill_absent(dec, draft.by_ref(), progress.requires_all) => {
            return Break(Ok(end));
        }
        Stop::End(end) => Ok(Next::End(end)),
        Stop::Failed(error) => Err(error),
        Stop::Name(_) | Stop::Null(_) => match read_member(dec, stop, draft.by_ref(), progress) {
            Continue(Next::End(end)) if draft.is_full() => return Break(Ok(end)),
            Continue(next) => return Continue(Ok(next)),
            Break(unusual) => unusual,
        },
    };
    Break(match unusual {
        Err(error) if dec.has_failed() || !dec.goes_on_after_errors() => Err(error),
        _ => {
            // After an error, the decoder is back in this object only once the `Object` has failed.
            dec.recall_strangers(&mut progress.strangers, progress.start);
            let outcome = Object::resume(dec, unusual, draft, progress);
            dec.recall_strangers(&mut progress.strangers, progress.start);
            outcome
        }
    })
}

/// Gives absent fields what absence gives them, and returns whether all have such a thing.
#[inline]
fn fill_absent(dec: &mut Decoder<'_>, mut draft: Draft<'_, '_>, requires_all: bool) -> bool {
    draft.keep_blanks();
    let mut from = 0;
    while let Some(slot) = draft.next_empty(from) {
        if !fill(&mut draft, slot, requires_all) {
            return false;
        }
        if dec.is_on_trial() && invents_zero(draft.table().slot(slot), &dec.options) {
            dec.context.attempts.has_invented_zero = true;
        }
        from = slot + 1;
    }
    true
}

/// Reads up to the end of the next field that a run could not. `Break` says where an [`Object`]
/// must go on.
#[inline]
fn read_member<'de>(
    dec: &mut Decoder<'de>,
    stop: Stop,
    mut draft: Draft<'_, 'de>,
    progress: &mut Progress,
) -> ControlFlow<Result<Next>, Next> {
    let pos = match stop {
        Stop::Name(name) => match find_field(dec, name, &mut draft, progress) {
            Ok(Found::Value(pos)) => pos,
            Ok(Found::End(end)) => return Continue(Next::End(end)),
            Ok(Found::Unusual(name)) => return Break(Ok(Next::Item(name))),
            Err(error) => return Break(Err(error)),
        },
        Stop::Null(pos) | Stop::End(pos) => pos,
        Stop::Failed(error) => return Break(Err(error)),
    };
    let slot = (progress.expected, Old::Merged);
    match read_field(dec, pos, draft, slot, progress.requires_all)
        .and_then(|end| dec.next_member(end))
    {
        Ok(next) => {
            progress.expected += 1;
            Continue(next)
        }
        Err(error) => Break(Err(error)),
    }
}

enum Found {
    /// The value of the expected field starts here.
    Value(usize),
    End(usize),
    /// Only an [`Object`] can tell what to do with the name here.
    Unusual(usize),
}

/// Looks up the name at `pos`, and passes over the tag and over members that are unknown.
#[inline]
fn find_field<'de>(
    dec: &mut Decoder<'de>,
    mut pos: usize,
    draft: &mut Draft<'_, 'de>,
    progress: &mut Progress,
) -> Result<Found> {
    let table = draft.table();
    let keys = match draft.node().shape {
        Shape::Enum(shape) if progress.from.tag.is_some() => &shape.keys,
        _ => &Table::EMPTY,
    };
    if let Some(next) = progress.pass_tag(dec, pos) {
        match next? {
            Next::Item(name) => pos = name,
            Next::End(end) => return Ok(Found::End(end)),
        }
    }
    let identity = [table, keys].map(|table| core::ptr::from_ref(table).addr());
    let mut next = match table.is_flat {
        true => dec.skip_foreseen(pos, &mut progress.strangers)?,
        false => catch_foreseen(dec, Next::Item(pos), draft, progress, identity)?,
    };
    loop {
        let name = match next {
            Next::Item(pos) => dec.name(pos)?,
            Next::End(end) => return Ok(Found::End(end)),
        };
        next = match table.find(dec.contents(name)) {
            Some((field, slot)) if !field.has(flag::INERT) && !draft.is_done(slot) => {
                progress.expected = slot;
                return Ok(Found::Value(dec.colon(name.end)?));
            }
            Some(_) => return Ok(Found::Unusual(name.quote)),
            None if keys.find(dec.contents(name)).is_some() => {
                if core::mem::replace(&mut progress.from.has_passed_tag, true) {
                    return Ok(Found::Unusual(name.quote));
                }
                let value = dec.colon(name.end)?;
                let end = dec.skip(value)?;
                dec.next_member(end)?
            }
            None if !is_stranger(dec, name, [table, keys]) => {
                return Ok(Found::Unusual(name.quote));
            }
            None if table.is_flat => dec.skip_stranger(name, &mut progress.strangers, identity)?,
            None => {
                dec.remember_stranger(name, &mut progress.strangers, identity)?;
                let next = catch(dec, name.quote, draft, progress)?;
                catch_foreseen(dec, next, draft, progress, identity)?
            }
        };
    }
}

/// Gives the catch-all of a flattened struct the members that are foreseen to be its own.
#[inline(never)]
fn catch_foreseen<'de>(
    dec: &mut Decoder<'de>,
    mut next: Next,
    draft: &mut Draft<'_, 'de>,
    progress: &mut Progress,
    identity: Identity,
) -> Result<Next> {
    while let Next::Item(name) = next
        && dec.foresees_stranger(name, &mut progress.strangers, identity)
    {
        dec.mark_name(name);
        next = catch(dec, name, draft, progress)?;
    }
    Ok(next)
}

#[inline]
fn catch<'de>(
    dec: &mut Decoder<'de>,
    name: usize,
    draft: &mut Draft<'_, 'de>,
    progress: &mut Progress,
) -> Result<Next> {
    let slot = draft.table().fields.len();
    let end = (draft.read(slot, dec, name)).inspect_err(|_| progress.expected = slot)?;
    dec.next_member(end)
}

/// Whether a name that neither table has exactly is simply skipped, or caught.
#[inline]
fn is_stranger(dec: &Decoder<'_>, name: Span, [table, keys]: [&Table<Read>; 2]) -> bool {
    let may_fold = dec.options.has(MATCH_CASE_INSENSITIVE_NAMES)
        || table.has(flag::IGNORE_CASE)
        || keys.has(flag::IGNORE_CASE);
    let folds = |field: &Field<Read>| field.matches_inexactly("", dec.contents(name), &dec.options);
    let is_refused = table.is_flat
        && (table.rejects_unknown
            || keys.rejects_unknown
            || dec.options.has(REJECT_UNKNOWN_MEMBERS));
    let mut names = (table.fields.iter().chain(table.aliases)).chain(keys.fields);
    !(is_refused || may_fold && names.any(folds))
}
