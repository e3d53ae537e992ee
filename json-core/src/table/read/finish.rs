//! Ends an object: gives absent members what absence gives them, and puts the parts together.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use super::absent::zero_body;
use super::errors::missing_members;
use super::field::{fill, invents_zero, is_required};
use super::object::Object;
use super::tags::Tag;
use crate::context::mode;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::table::model::precedence::Member;
use crate::table::model::{Enum, Field, Lifting, NONE, Shape, Style, Table, Tagging, flag};
use crate::table::raw::{Draft, Read};
use crate::text::Decoder;
use crate::typed::collect::Mistakes;

/// What keeps a value from being complete, and what completing it took.
#[derive(Default)]
struct Gaps<'o> {
    /// The names of the absent members that have no zero, to be reported together.
    names: Vec<String>,
    /// One of them is not `required`, so its type is the reason.
    has_no_zero: bool,
    /// The errors of `validate`, and of opaque embeds.
    invalid: Vec<Error>,
    /// A zero is being made, which a type with `validate` does not have. The first gap ends it.
    makes_zero: bool,
    /// The options, while an untagged enum needs to know whether a zero is invented.
    watch: Option<&'o Options>,
    has_invented_zero: bool,
    is_patch: bool,
    /// The variant that a merge patch replaces. What both have, the patch must name.
    replaced: Option<&'static Table<Read>>,
}

impl Gaps<'_> {
    /// Notes the variant that the draft's open one replaces, if their members share one object.
    fn note_replaced(&mut self, draft: &Draft<'_, '_>) {
        if self.is_patch
            && draft.is_fresh()
            && let Shape::Enum(shape) = draft.node().shape
            && let Some(held) = draft.held_variant()
            && shape.tagging != Tagging::External
        {
            self.replaced = Some(&shape.variants[held].table);
        }
    }

    fn would_lose(&self, field: &Field<Read>) -> bool {
        let name = field.name.as_bytes();
        !field.has(flag::INERT) && self.replaced.is_some_and(|held| held.lists(name))
    }

    #[inline]
    fn note_filled(&mut self, field: &Field<Read>) {
        let invents = |options| invents_zero(field, options);
        self.has_invented_zero |= self.watch.is_some_and(invents);
    }
}

impl<'de> Object<'_, 'de> {
    /// The object has ended at `end`.
    #[inline]
    pub(super) fn finish(&mut self, dec: &mut Decoder<'de>, end: usize) -> Result<usize> {
        let mut gaps = Gaps {
            watch: dec.is_on_trial().then_some(&dec.options),
            is_patch: dec.is_patch(),
            ..Gaps::default()
        };
        let is_complete = self.finish_root(&mut gaps);
        let Gaps {
            names,
            has_no_zero,
            mut invalid,
            has_invented_zero,
            ..
        } = gaps;
        dec.context.attempts.flaws.has_invented_zero |= has_invented_zero;
        if !is_complete {
            invalid.extend((!names.is_empty()).then(|| missing_members(dec, &names, has_no_zero)));
            self.report(dec, end, invalid)?;
        }
        mem::replace(&mut self.mistakes, Mistakes::at_depth(0)).finish(dec, end)
    }

    pub(super) fn finish_as_zero(&mut self) -> bool {
        self.finish_root(&mut Gaps {
            makes_zero: true,
            ..Gaps::default()
        })
    }

    #[cold]
    fn report(&mut self, dec: &mut Decoder<'de>, end: usize, errors: Vec<Error>) -> Result<()> {
        dec.settle(end);
        for mut error in errors {
            if error.needs_position() {
                error = dec.reject(error, self.start, end);
            }
            self.mistakes.note(dec, error)?;
        }
        Ok(())
    }

    #[inline]
    fn finish_root(&mut self, gaps: &mut Gaps<'_>) -> bool {
        match self.tree.draft(0).node().shape {
            Shape::Enum(shape) if self.is_enum => self.finish_enum(0, shape, gaps),
            _ => self.finish_body(0, gaps),
        }
    }

    /// Whether the object has a member of this part or of any inside it.
    fn is_touched(&self, part: usize) -> bool {
        let end = self.parts[part].end.max(part + 1);
        self.parts[part..end].iter().any(|part| part.is_touched)
    }

    /// Returns whether each slot of the part has a value.
    fn finish_body(&mut self, part: usize, gaps: &mut Gaps<'_>) -> bool {
        let (table, mut from, requires_all) =
            (self.tree.draft(part).table(), 0, self.requires_all(part));
        let (mut is_whole, outer) = (!self.parts[part].has_failed, gaps.replaced);
        gaps.note_replaced(&self.tree.draft(part));
        while let Some(slot) = self.tree.draft(part).next_empty(from)
            && let Some(field) = table.fields.get(slot)
        {
            from = slot + 1;
            if !self.has_failed_at(part, slot)
                && !gaps.would_lose(field)
                && fill(&mut self.tree.draft(part), slot, requires_all)
            {
                gaps.note_filled(field);
            } else if !self.fill_shadowed(part, slot, gaps) {
                is_whole = false;
                if gaps.makes_zero {
                    return false;
                }
            }
        }
        let mut child = part + 1;
        for (slot, embed) in (table.fields.len()..).zip(table.embeds) {
            is_whole &= match embed.lifting {
                _ if !is_whole && gaps.makes_zero => return false,
                Lifting::Listed => {
                    let next = self.parts[child].end;
                    self.finish_part(mem::replace(&mut child, next), gaps)
                }
                _ => {
                    self.tree.draft(part).has_value(slot) || self.finish_unlisted(part, slot, gaps)
                }
            };
        }
        gaps.replaced = outer;
        is_whole
    }

    #[inline]
    fn has_failed_at(&self, part: usize, index: usize) -> bool {
        let scope = self.parts[part].scope;
        let member = Member { scope, index };
        self.parts[part].has_failed
            && self.met.has(self.scopes.number(member))
            && !self.scopes.field(member).has(flag::INERT)
    }

    /// A field that another shadows can never be present, so it cannot be required. Any other that
    /// could not be filled is noted as missing, unless it has failed.
    #[cold]
    fn fill_shadowed(&mut self, part: usize, index: usize, gaps: &mut Gaps<'_>) -> bool {
        let scope = self.parts[part].scope;
        let member = Member { scope, index };
        let field = self.scopes.field(member);
        if self.scopes.is_shadowed(member, field) && self.tree.draft(part).fill_zero(index) {
            return true;
        }
        if !self.has_failed_at(part, index) {
            gaps.names.push(self.scopes.full_name(scope, field));
            gaps.has_no_zero |= !is_required(field, self.requires_all(part));
        }
        false
    }

    /// Gives a catch-all or an opaque embed that has no value its zero, if it may have that.
    fn finish_unlisted(&mut self, part: usize, slot: usize, gaps: &mut Gaps<'_>) -> bool {
        let refusal = (self.offers.as_mut()).and_then(|offers| offers.take_refusal(part, slot));
        let may_be_zero = refusal.as_ref().is_none_or(|refusal| refusal.allows_zero);
        if may_be_zero && self.tree.draft(part).fill_zero(slot) {
            if refusal.is_some() {
                gaps.note_filled(self.tree.draft(part).table().slot(slot));
            }
            return true;
        }
        gaps.invalid.extend(refusal.map(|refusal| refusal.error));
        false
    }

    /// Completes an embedded value, validates it, and hands it to its parent.
    fn finish_part(&mut self, part: usize, gaps: &mut Gaps<'_>) -> bool {
        let node = self.tree.draft(part).node();
        let mut is_whole = match node.shape {
            Shape::Enum(shape) => self.finish_enum(part, shape, gaps),
            Shape::Wrapper(shape) if shape.is_option() => self.finish_option(part, gaps),
            _ => self.complete(part, gaps),
        };
        if is_whole && node.is_validated {
            let verdict = (!gaps.makes_zero).then(|| self.tree.draft(part).validate());
            is_whole =
                verdict.is_some_and(|it| it.map_err(|error| gaps.invalid.push(error)).is_ok());
        }
        self.close_inside(part);
        self.tree.close(part);
        is_whole
    }

    #[inline]
    fn complete(&mut self, part: usize, gaps: &mut Gaps<'_>) -> bool {
        let is_whole = self.finish_body(part, gaps);
        if is_whole {
            self.tree.draft(part).complete();
        }
        is_whole
    }

    #[inline]
    fn close_inside(&mut self, part: usize) {
        for inner in (part + 1..self.parts[part].end).rev() {
            self.tree.close(inner);
        }
    }

    /// An `Option` is `Some` once any of its members is seen; to serde, if all that it needs are.
    fn finish_option(&mut self, part: usize, gaps: &mut Gaps<'_>) -> bool {
        let is_like_serde = self.parts[part].nesting.modes & mode::SERDE_FORMS != 0;
        if is_like_serde && !gaps.makes_zero && !self.tree.draft(part).holds_value() {
            let end = self.parts[part].end;
            if self.complete(part, &mut Gaps::default()) {
                return true;
            } else if self.parts[part..end].iter().any(|part| part.has_failed) {
                return false;
            }
        } else if self.is_touched(part) {
            return self.complete(part, gaps);
        }
        self.close_inside(part);
        let mut draft = self.tree.draft(part);
        draft.abandon_variant();
        if !draft.holds_value() {
            draft.begin_variant(NONE, false);
            draft.complete();
        }
        true
    }

    fn finish_enum(
        &mut self,
        part: usize,
        shape: &'static Enum<Read>,
        gaps: &mut Gaps<'_>,
    ) -> bool {
        let requires_all = self.requires_all(part);
        let (state, mut draft) = (&self.parts[part], self.tree.draft(part));
        let is_external = shape.tagging == Tagging::External;
        if state.has_bad_tag || state.has_failed && state.scope == usize::MAX {
            return false;
        }
        // No member has come for the `other` variant that stood ready.
        if is_external && state.tag == Tag::Other && !state.is_touched {
            draft.abandon_variant();
        }
        let variant = match (draft.open_variant(), shape.default) {
            (Some(variant), _) => variant,
            (None, _) if draft.holds_value() => return true,
            (None, Some(default)) if is_external => {
                draft.begin_variant(default, false);
                default
            }
            (None, _) => {
                let rows = shape.own_names().fields;
                let names = rows.iter().filter(|name| !name.has(flag::NAMELESS));
                let count = if is_external { usize::MAX } else { 1 };
                return self.note_missing(part, names.take(count), gaps);
            }
        };
        if shape.lifted(variant).is_some() {
            return self.complete(part, gaps);
        }
        let (table, is_tagged) = (draft.table(), matches!(state.tag, Tag::Known(_)));
        if draft.is_fresh() && !state.has_content {
            // serde lets only a newtype's content be absent.
            let is_needed =
                table.is_like_serde() && matches!(table.style, Style::Named | Style::Tuple);
            let has_data = |variant| !shape.is_bare(variant);
            let would_lose = gaps.is_patch
                && !is_external
                && has_data(variant)
                && draft.held_variant().is_some_and(has_data);
            let requires_all = requires_all || shape.is_required && is_tagged;
            if is_needed || would_lose || !zero_body(draft.by_ref(), requires_all) {
                let name = (shape.keys.fields.get(1)).unwrap_or(&shape.tags.fields[variant]);
                return self.note_missing(part, [name].into_iter(), gaps);
            }
            for field in table.fields {
                gaps.note_filled(field);
            }
        }
        draft.complete();
        true
    }

    #[cold]
    fn note_missing<'f>(
        &self,
        part: usize,
        names: impl Iterator<Item = &'f Field<Read>>,
        gaps: &mut Gaps<'_>,
    ) -> bool {
        let prefix = self.scopes.prefix(self.parts[part].nesting);
        (gaps.names).extend(names.map(|field| [prefix, field.name.as_str()].concat()));
        false
    }
}
