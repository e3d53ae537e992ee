//! Finds the place of a member that is not the expected one, without leaving the quick way.

use super::{Expected, Progress, TAG_PASSED};
use crate::error::{Error, Result};
use crate::options::switches::{MATCH_CASE_INSENSITIVE_NAMES, REJECT_UNKNOWN_MEMBERS};
use crate::table::read::fields::Step;
use crate::table::read::session::DONE;
use crate::table::{Field, OWN_BITS, Read, Shape, Table, flag};
use crate::text::Decoder;
use crate::text::decoder::{Next, Span};

/// What became of a member that was not the expected one.
pub(super) enum Located {
    /// It is the first of these fields, and its value starts here.
    Field(Expected, usize),
    /// It has been skipped or given to the catch-all, and ends here.
    Taken(usize),
    /// It needs a session, and its name starts here.
    Unusual(usize),
    Failed(Error),
}

impl Progress {
    /// Goes on to the value, if the name at `pos` is that of one of the struct's own fields, plainly
    /// spelled and not yet read.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn jump(
        &self,
        dec: &mut Decoder<'_>,
        pos: usize,
        expected: &mut Expected,
    ) -> Option<Step> {
        let index = self
            .table
            .find_spelled(crate::wire::chunk(dec.bytes(), pos)?)?;
        let (fields, mask) = (&self.table.fields[index..], 1 << (OWN_BITS + index));
        let field = fields.first().filter(|_| self.bits & mask == 0)?;
        *expected = Expected {
            fields,
            base: self.base,
            mask,
        };
        Some(field.enter(dec, pos))
    }

    /// Looks up the name at `pos`.
    #[inline(never)]
    pub(super) unsafe fn locate(&mut self, dec: &mut Decoder<'_>, mut pos: usize) -> Located {
        if let Some(tag) = self.tag.filter(|_| self.bits & TAG_PASSED == 0) {
            match tag.predict_unless(flag::ESCAPED | flag::LONG, dec, pos) {
                Step::Value(_, pos) => {
                    self.bits |= TAG_PASSED;
                    let end = if dec.byte(pos) == b'"' {
                        dec.skip_string(pos)
                    } else {
                        dec.skip(pos)
                    };
                    return end.map_or_else(Located::Failed, Located::Taken);
                }
                Step::Other(Next::Item(moved) | Next::End(moved)) => pos = moved,
                Step::Failed(error) => return Located::Failed(error),
            }
        }
        let span = match dec.name(pos) {
            Ok(span) => span,
            Err(error) => return Located::Failed(error),
        };
        let name = dec.contents(span);
        let find = |table: &Table<Read>, base: *mut u8, first: usize| {
            let index = table.find(name)?.1;
            Some(Expected {
                fields: &table.fields[index..],
                base,
                mask: 1 << (first + index),
            })
        };
        let found = find(self.table, self.base, OWN_BITS).or_else(|| {
            self.table
                .numbered_embeds(OWN_BITS)
                .find_map(|(_, embed, bit)| match &embed.node.shape {
                    Shape::Struct(table) => {
                        find(table, self.base.wrapping_add(embed.offset), bit + OWN_BITS)
                    }
                    _ => None,
                })
        });
        match found {
            Some(found) if self.bits & found.mask != 0 || found.fields[0].has(flag::INERT) => {
                Located::Unusual(span.quote)
            }
            Some(found) => dec
                .colon(span.end)
                .map_or_else(Located::Failed, |pos| Located::Field(found, pos)),
            // SAFETY: passed on.
            None => unsafe { self.take_unknown(dec, span) }.unwrap_or_else(Located::Failed),
        }
    }

    #[inline(never)]
    unsafe fn take_unknown(&mut self, dec: &mut Decoder<'_>, span: Span) -> Result<Located> {
        let may_fold =
            |field: &Field<Read>| field.matches_inexactly(dec.contents(span), &dec.options);
        let by_option = dec.options.has(MATCH_CASE_INSENSITIVE_NAMES);
        let may_match = |table: &Table<Read>| {
            (by_option || table.ignores_case())
                && table.fields.iter().chain(table.aliases).any(may_fold)
        };
        let rest = self
            .table
            .numbered_embeds(OWN_BITS)
            .find_map(|(_, embed, bit)| match &embed.node.shape {
                Shape::Rest(rest) => Some((
                    rest,
                    self.base.wrapping_add(embed.offset),
                    1 << (bit + DONE),
                )),
                _ => None,
            });
        let is_rejected = self.table.rejects_unknown || dec.options.has(REJECT_UNKNOWN_MEMBERS);
        if (is_rejected && rest.is_none())
            || self
                .tag
                .is_some_and(|tag| tag.name_bytes() == dec.contents(span) || may_fold(tag))
            || self.table.with_embedded().any(may_match)
        {
            return Ok(Located::Unusual(span.quote));
        }
        dec.remember_name(span)?;
        let Some((rest, value, mask)) = rest else {
            let pos = dec.colon(span.end)?;
            return dec.skip(pos).map(Located::Taken);
        };
        // SAFETY: the functions are those of the catch-all, which is initialised before it is used.
        unsafe {
            if self.bits & mask == 0 {
                (rest.empty)(value, true);
                self.bits |= mask;
            }
            (rest.read)(dec, span.quote, value).map(Located::Taken)
        }
    }
}
