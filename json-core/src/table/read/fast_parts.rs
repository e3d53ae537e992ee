//! Lets runs read the fields of an object that has several parts.

use super::fast::is_general;
use super::field::{Old, read_field};
use super::object::{Object, Part};
use crate::error::Result;
use crate::table::model::flag;
use crate::table::model::precedence::Scopes;
use crate::table::raw::{MANY, Read, Stop};
use crate::text::Decoder;
use crate::text::decoder::Next;

/// Whether runs may read the fields of an object with these scopes. A name that a run compares is
/// not looked up, so it must be known to be unshadowed.
#[inline]
pub(super) fn has_runs(dec: &Decoder<'_>, scopes: &Scopes<Read>) -> bool {
    !is_general(dec) && !scopes.overlaps
}

impl<'de> Object<'_, 'de> {
    /// Reads members for as long as they are plainly spelled fields of any part.
    #[inline(never)]
    pub(super) fn read_runs(&mut self, dec: &mut Decoder<'de>, mut next: Next) -> Result<Next> {
        while let Next::Item(name) = next
            && let Some(part) = self.part_with_field_at(dec, name)
        {
            let (state, mut draft) = (&mut self.parts[part], self.tree.draft(part));
            dec.context.modes = draft.table().modes;
            let outcome = match draft.read_run::<false, MANY>(
                dec,
                Ok(next),
                &mut state.expected,
                self.requires_all,
            ) {
                Stop::End(end) => Ok(Next::End(end)),
                Stop::Name(name) => Ok(Next::Item(name)),
                Stop::Null(pos) => read_field(
                    dec,
                    pos,
                    draft,
                    (state.expected, Old::Merged),
                    self.requires_all,
                )
                .and_then(|end| dec.next_member(end)),
                Stop::Failed(error) => Err(error),
            };
            let expected = state.expected;
            next = outcome.map_err(|error| self.fail_in_run(part, expected, error))?;
        }
        Ok(next)
    }

    /// The part that has an unread field whose `"name":` is at `pos`. It then expects that field.
    #[inline]
    fn part_with_field_at(&mut self, dec: &Decoder<'de>, pos: usize) -> Option<usize> {
        let has_fields = |part: &Part| part.scope != usize::MAX && !part.nesting.has_prefix();
        let candidates = || {
            self.parts
                .iter()
                .enumerate()
                .filter(|(_, part)| has_fields(part))
        };
        let predicted = candidates().find_map(|(number, part)| {
            let field = self.scopes.list[part.scope]
                .table
                .fields
                .get(part.expected)?;
            (!field.has(flag::INERT) && field.is_at(dec.bytes(), pos))
                .then_some((number, part.expected))
        });
        let (part, slot) = predicted.or_else(|| {
            candidates().find_map(|(number, part)| {
                Some((
                    number,
                    self.scopes.list[part.scope]
                        .table
                        .find_member(dec.bytes(), pos)?,
                ))
            })
        })?;
        self.parts[part].expected = slot;
        self.tree.draft(part).can_run_at(slot).then_some(part)
    }
}
