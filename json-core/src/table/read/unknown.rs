//! Takes the loop past the members that are not plainly spelled fields: the tag, unknown members,
//! those of a catch-all, and fields whose names are long or have escapes.

use super::handover::Progress;
use super::members::read_expected;
use crate::error::Result;
use crate::options::switches::{MATCH_CASE_INSENSITIVE_NAMES, REJECT_UNKNOWN_MEMBERS};
use crate::table::model::{Field, Shape, Table, flag};
use crate::table::raw::{Draft, Read};
use crate::text::Decoder;
use crate::text::decoder::{Identity, Next, Span};

pub(super) enum Found {
    /// The loop can go on from here.
    Next(Next),
    /// Only the general step can tell what to do with the name here.
    Unusual(usize),
}

/// Goes on from the name at `pos` to the end of the next field, or of the tag.
#[inline]
pub(super) fn find_field<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: &mut Draft<'_, 'de>,
    progress: &mut Progress,
) -> Result<Found> {
    if let Some(next) = progress.pass_tag(dec, pos) {
        return next.map(Found::Next);
    }
    let table = draft.table();
    let keys = match draft.node().shape {
        Shape::Enum(shape) if !progress.tag.is_empty() => &shape.keys,
        _ => &Table::EMPTY,
    };
    let identity = [table, keys].map(|table| core::ptr::from_ref(table).addr());
    let (start, expected) = (dec.offset_of(pos), table.fields.get(progress.expected));
    let mut next = match table.embeds {
        [] => dec.skip_predicted(pos, &mut progress.unknown)?,
        _ => catch_predicted(dec, Next::Item(pos), draft, progress, identity)?,
    };
    loop {
        let name = match next {
            Next::Item(name)
                if dec.offset_of(name) != start
                    && expected.is_some_and(|field| field.is_at(dec, name)) =>
            {
                return Ok(Found::Next(next));
            }
            Next::Item(pos) if dec.offset_of(pos) != progress.tag.start => dec.name(pos)?,
            Next::Item(pos) if progress.passed_tag => return Ok(Found::Unusual(pos)),
            next => return Ok(Found::Next(next)),
        };
        next = match table.find(dec.contents(name)) {
            Some((field, slot)) if !field.has(flag::INERT) && !draft.is_done(slot) => {
                progress.expected = slot;
                let pos = dec.colon(name.end)?;
                return read_expected(dec, pos, draft.by_ref(), progress).map(Found::Next);
            }
            None if is_unknown(dec, name, [table, keys]) && table.embeds.is_empty() => {
                dec.context.attempts.flaws.has_ignored_member = true;
                dec.skip_unknown(name, &mut progress.unknown, identity)?
            }
            None if is_unknown(dec, name, [table, keys]) => {
                dec.remember_unknown(name, &mut progress.unknown, identity)?;
                let next = catch(dec, name.quote, draft, progress)?;
                catch_predicted(dec, next, draft, progress, identity)?
            }
            _ => return Ok(Found::Unusual(name.quote)),
        };
    }
}

/// Gives the catch-all of a flattened struct the members that are predicted to be its own.
#[inline(never)]
fn catch_predicted<'de>(
    dec: &mut Decoder<'de>,
    mut next: Next,
    draft: &mut Draft<'_, 'de>,
    progress: &mut Progress,
    identity: Identity,
) -> Result<Next> {
    while let Next::Item(name) = next
        && dec.predicts_unknown(name, &mut progress.unknown, identity)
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

/// Whether a name that no field has exactly is simply skipped, or caught.
#[inline]
fn is_unknown(dec: &Decoder<'_>, name: Span, [table, keys]: [&Table<Read>; 2]) -> bool {
    let name = dec.contents(name);
    let may_fold = dec.options.has(MATCH_CASE_INSENSITIVE_NAMES)
        || table.has(flag::IGNORE_CASE)
        || keys.has(flag::IGNORE_CASE);
    let folds = |field: &Field<Read>| field.matches_inexactly("", name, &dec.options);
    let is_refused = table.embeds.is_empty()
        && (table.rejects_unknown
            || keys.rejects_unknown
            || dec.options.has(REJECT_UNKNOWN_MEMBERS));
    let mut names = (table.fields.iter().chain(table.aliases)).chain(keys.fields);
    !(is_refused || keys.find(name).is_some() || may_fold && names.any(folds))
}
