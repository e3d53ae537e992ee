//! Reads tuples, newtypes and units, whose fields have no names.

use super::errors::skipped_field_has_no_zero;
use super::field::{Old, fill, read_field};
use crate::error::Result;
use crate::table::model::flag;
use crate::table::raw::Draft;
use crate::text::Decoder;
use crate::typed::collect::Mistakes;
use crate::typed::fixed::Fixed;

/// Reads a newtype from its one field's value, or a unit from `null`.
pub(super) fn read_bare<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
) -> Result<usize> {
    let (table, start) = (draft.table(), dec.offset_of(pos));
    let outcome = match table.live_slots().next() {
        Some(slot) => read_field(dec, pos, draft.by_ref(), (slot, Old::Merged), false),
        None => dec.unit(pos),
    };
    match outcome {
        Ok(end) if !fill_skipped(&mut draft) => {
            Err(dec.reject(skipped_field_has_no_zero(), start, end))
        }
        outcome => outcome,
    }
}

#[inline]
fn fill_skipped(draft: &mut Draft<'_, '_>) -> bool {
    let table = draft.table();
    let mut skipped = (0..table.fields.len()).filter(|&slot| table.fields[slot].has(flag::INERT));
    !table.has(flag::INERT) || skipped.all(|slot| draft.has_value(slot) || draft.fill_default(slot))
}

/// Reads the array at `pos`. An element replaces what is there, and does not merge with it.
pub(super) fn read_elements<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    draft: Draft<'_, 'de>,
) -> Result<usize> {
    let mut mistakes = Mistakes::inside(dec);
    match read_each(dec, pos, draft, &mut mistakes) {
        Ok(end) => mistakes.finish(dec, end),
        Err(error) => Err(mistakes.end_with(error)),
    }
}

fn read_each<'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    mut draft: Draft<'_, 'de>,
    mistakes: &mut Mistakes,
) -> Result<usize> {
    let table = draft.table();
    let requires_all = dec.context.attempts.value == dec.offset_of(pos);
    let mut array = Fixed::open(dec, pos, table.live_slots().count())?;
    if !fill_skipped(&mut draft) {
        return Err(array.reject(dec, skipped_field_has_no_zero()));
    }
    for slot in table.live_slots() {
        let Some(pos) = array.element() else {
            let has_default = table.is_like_serde() && table.fields[slot].has(flag::DEFAULTED);
            if !(has_default && draft.fill_default(slot)) {
                array.padding(dec, || fill(&mut draft, slot, requires_all).then_some(()))?;
            }
            continue;
        };
        let target = (slot, Old::Replaced);
        let end = match read_field(dec, pos, draft.by_ref(), target, requires_all) {
            Ok(end) => end,
            Err(error) => mistakes.skip(dec, error)?,
        };
        array.advance(dec, end)?;
    }
    array.close(dec)
}
