//! The general step, which reads any member of any object.
//!
//! The value that the object is read into, and each value that is embedded in it, is a *part*. A
//! part has a draft in the [`Tree`], and one or more [scopes](Scopes) that hold its names.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use smallvec::{SmallVec, smallvec};

use super::errors::{ambiguous_name, two_variants, unknown_name, wrong_struct_tag};
use super::field::{Old, read_field, requires_all};
use super::handover::{Progress, needs_step};
use super::offer::Offers;
use super::read_body;
use super::tags::Tag;
use crate::context::{Members, mode};
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::{ALLOW_DUPLICATE_NAMES, REJECT_UNKNOWN_MEMBERS};
use crate::table::model::precedence::{Member, Nesting, Resolved, Role, Scope, Scopes};
use crate::table::model::{Enum, Shape, Style, Table, Tagging, flag};
use crate::table::raw::{Bits, Draft, Order, Read, Stop, Tree};
use crate::text::Decoder;
use crate::text::decoder::{Next, Span};
use crate::typed::adapter::Rules;
use crate::typed::collect::{Mistakes, Unordered};

/// What is known of a part, beside what its draft holds.
#[derive(Default)]
pub(super) struct Part {
    /// The number after those of the parts inside it.
    pub(super) end: usize,
    /// The scope of its fields, if its body is part of the object.
    pub(super) scope: usize,
    /// The field to expect next.
    pub(super) expected: usize,
    pub(super) tag: Tag,
    /// With the modes of its fields, if the object has those, or else of what holds it.
    pub(super) nesting: Nesting,
    /// The object has a member that belongs to it. What the loop has read before the step does not count.
    pub(super) is_touched: bool,
    /// One of its members did not fit, and errors are being collected.
    pub(super) has_failed: bool,
    pub(super) has_bad_tag: bool,
    /// The payload of its variant has been read from a member of its own.
    pub(super) has_content: bool,
}

impl Part {
    #[inline]
    pub(super) fn new(nesting: Nesting) -> Self {
        Self {
            scope: usize::MAX,
            nesting,
            ..Self::default()
        }
    }
}

pub(super) struct Object<'a, 'de> {
    pub(super) tree: Tree<'a, 'de>,
    pub(super) parts: SmallVec<[Part; 3]>,
    pub(super) scopes: Scopes<Read>,
    /// By their numbers, the members that [`read_member`](Self::read_member) has met. Each of the
    /// others that has been read is a field that its draft knows to be done.
    pub(super) met: Bits,
    /// Those of them that had a name other than their field's, which the decoder remembers.
    respelled: Bits,
    /// The stream offset of the `{`.
    pub(super) start: u64,
    pub(super) mistakes: Mistakes,
    pub(super) unordered: Unordered,
    pub(super) offers: Option<Box<Offers>>,
    /// The scope of the catch-all, once that has been looked for.
    catch_all: Option<Option<usize>>,
    pub(super) is_enum: bool,
    requires_all: bool,
    /// Those in force around the object. Each scope has its own modes.
    pub(super) rules: Rules,
    /// Members that no scope has are kept for embeds that read an object of their own.
    pub(super) makes_offers: bool,
    pub(super) ignores_unknown: bool,
    has_ignored_member: bool,
}

impl<'a, 'de> Object<'a, 'de> {
    #[inline]
    fn new(draft: Draft<'a, 'de>, is_enum: bool, start: u64, requires_all: bool) -> Self {
        let summary = match is_enum {
            true => draft.node().summary,
            false => draft.table().summary,
        };
        Self {
            tree: Tree::new(draft),
            parts: smallvec![Part::new(Nesting::default())],
            scopes: Scopes::new(summary.overlaps),
            met: Bits::default(),
            respelled: Bits::default(),
            start,
            mistakes: Mistakes::at_depth(0),
            unordered: Unordered::default(),
            offers: None,
            catch_all: None,
            is_enum,
            requires_all,
            rules: Rules::default(),
            makes_offers: false,
            ignores_unknown: false,
            has_ignored_member: false,
        }
    }

    /// Gives a fresh body what an empty object would, and returns whether that could be done.
    #[inline(never)]
    pub(super) fn zero(draft: Draft<'a, 'de>, requires_all: bool) -> bool {
        let mut object = Self::new(draft, false, 0, requires_all);
        object.plan_body(None, 0).is_ok() && object.finish_as_zero()
    }

    /// Reads the object whose `{` is at `pos`. With a `tag`, the draft is an enum that has that among
    /// the members, and is completed. Otherwise the object is just the draft's body.
    #[inline(never)]
    pub(super) fn read(
        dec: &mut Decoder<'de>,
        pos: usize,
        draft: Draft<'a, 'de>,
        tag: Option<Tag>,
    ) -> Result<usize> {
        let start = dec.offset_of(pos);
        let mut object = Self::new(draft, tag.is_some(), start, requires_all(dec, start));
        object.rules = dec.rules();
        let outcome = match object.open(dec, tag) {
            Ok(next) => object.read_members(dec, next),
            Err(error) => Err(error),
        };
        object.end(dec, outcome)
    }

    /// Goes on with an object that embeds a catch-all at most, from where the loop has stopped. If
    /// that has failed, it was at the value of the field that it `expected`.
    #[inline(never)]
    pub(super) fn resume(
        dec: &mut Decoder<'de>,
        next: Result<Next>,
        draft: Draft<'a, 'de>,
        progress: &Progress,
    ) -> Result<usize> {
        let (tag, start) = (progress.tag_of(&draft), progress.start);
        let mut object = Self::new(draft, tag.is_some(), start, requires_all(dec, start));
        object.rules = dec.rules();
        let passed = [progress.passed_tag, progress.passed_content];
        for index in (0..passed.len()).filter(|&index| passed[index]) {
            object.met.set(index);
        }
        object.parts[0].has_content = progress.passed_content;
        object.plan(None, tag)?;
        object.mistakes = Mistakes::at_depth(dec.depth());
        let outcome = match next {
            Ok(next) => object.read_members(dec, next),
            Err(error) => Err(object.fail_in_loop(0, progress.expected, error)),
        };
        object.end(dec, outcome)
    }

    fn plan(&mut self, input: Option<&mut Decoder<'de>>, tag: Option<Tag>) -> Result<()> {
        match (tag, &self.tree.draft(0).node().shape) {
            (Some(tag), Shape::Enum(shape)) => self.plan_enum(input, 0, shape, tag),
            _ => self.plan_body(input, 0),
        }
    }

    #[inline]
    fn open(&mut self, dec: &mut Decoder<'de>, tag: Option<Tag>) -> Result<Next> {
        self.plan(Some(dec), tag)?;
        let pos = dec.pos_of(self.start);
        self.mistakes = Mistakes::inside(dec);
        self.offers = self.makes_offers.then(|| Offers::begin(dec, pos));
        dec.open_object(pos)
    }

    /// Whether a part counts as under a container's `required`.
    #[inline]
    pub(super) fn requires_all(&self, part: usize) -> bool {
        self.requires_all || self.parts[part].nesting.modes & mode::STRICT != 0
    }

    /// Returns the object's end.
    #[inline]
    fn read_members(&mut self, dec: &mut Decoder<'de>, mut next: Next) -> Result<usize> {
        // The loop only compares a name, so that must be known to be unshadowed.
        let uses_loop = !self.scopes.overlaps && !needs_step(dec, self.start);
        loop {
            if uses_loop && !self.has_leftovers() {
                next = self.read_expected(dec, next)?;
            }
            let end = match next {
                Next::Item(name) => match self.read_member(dec, name) {
                    Ok(end) => end,
                    Err(error) if self.has_leftovers() => self.skip_unordered(dec, error)?,
                    Err(error) => self.mistakes.skip(dec, error)?,
                },
                Next::End(end) => return Ok(end),
            };
            next = dec.next_member(end)?;
        }
    }

    /// Has the loop read members for as long as each is the field that some part expects.
    #[inline(never)]
    fn read_expected(&mut self, dec: &mut Decoder<'de>, mut next: Next) -> Result<Next> {
        while let Next::Item(name) = next
            && let Some(part) = self.parts.iter().position(|part| {
                let scope = self.scopes.list.get(part.scope);
                let field = scope.and_then(|scope| scope.table.fields.get(part.expected));
                !part.nesting.has_prefix() && field.is_some_and(|it| it.is_at(dec, name))
            })
        {
            dec.set_rules(self.rules.with_modes(self.parts[part].nesting.modes));
            let requires_all = self.requires_all(part);
            let (expected, mut draft) = (&mut self.parts[part].expected, self.tree.draft(part));
            let first = *expected;
            let outcome = match draft.read_fields(dec, Ok(next), expected, Order::Declared) {
                Stop::End(end) => Ok(Next::End(end)),
                Stop::Name(name) if *expected == first => return Ok(Next::Item(name)),
                Stop::Name(name) => Ok(Next::Item(name)),
                Stop::Null(pos) => {
                    read_field(dec, pos, draft, (*expected, Old::Merged), requires_all)
                        .and_then(|end| dec.next_member(end))
                }
                Stop::Failed(error) => Err(error),
            };
            self.parts[part].is_touched = true;
            next = outcome
                .map_err(|error| self.fail_in_loop(part, self.parts[part].expected, error))?;
        }
        Ok(next)
    }

    #[inline]
    fn end(&mut self, dec: &mut Decoder<'de>, outcome: Result<usize>) -> Result<usize> {
        dec.set_rules(self.rules);
        let outcome = match self.offers.take() {
            Some(offers) => self.make_offers(dec, offers, outcome),
            None => outcome,
        };
        if dec.context.offered == self.start {
            self.answer_offer(dec);
        }
        if dec.context.attempts.value == self.start {
            dec.context.attempts.members = match self.has_ignored_member {
                true => Members::SomeIgnored,
                false if self.met.is_empty() => Members::Unlisted,
                false => Members::AllKnown,
            };
        }
        match outcome {
            Ok(end) => self.finish(dec, end),
            Err(error) => Err(self.fail(dec, error)),
        }
    }

    /// Lets the decoder find the duplicates in what is left of the object, should it go on.
    #[cold]
    fn fail(&mut self, dec: &mut Decoder<'de>, error: Error) -> Error {
        let (start, error) = (self.start, self.mistakes.end_with(error));
        let mut names = (self.scopes.list.iter().enumerate())
            .flat_map(|(scope, it)| {
                (0..it.table.fields.len()).map(move |index| Member { scope, index })
            })
            .filter(|&member| {
                let (number, scope) = (self.scopes.number(member), &self.scopes.list[member.scope]);
                let is_done = scope.role == Role::Fields
                    && self.tree.draft(scope.owner).is_done(member.index);
                (is_done || self.met.has(number)) && !self.respelled.has(number)
            })
            .map(|member| Cow::Owned(self.scopes.name_of(member)));
        dec.keep_names(error, start, &mut names)
    }

    /// The loop has failed at the value of this field of `part`.
    #[cold]
    fn fail_in_loop(&mut self, part: usize, index: usize, error: Error) -> Error {
        if let Some(scope) = self.scopes.list.get(self.parts[part].scope) {
            self.met.set(scope.first + index);
        }
        error
    }

    /// Reads the member whose name is at `pos`, and returns its end.
    #[inline]
    fn read_member(&mut self, dec: &mut Decoder<'de>, pos: usize) -> Result<usize> {
        let span = dec.name(pos)?;
        let member = match self.scopes.resolve(dec.contents(span), &dec.options) {
            Resolved::Member(member) => member,
            Resolved::Unknown => {
                dec.remember_name(span)?;
                return match &mut self.offers {
                    Some(offers) => offers.keep(dec, span),
                    None => self.read_leftover(dec, span),
                };
            }
            Resolved::Ambiguous => return Err(refuse_ambiguous(dec, span)),
        };
        self.meet(dec, span, member)?;
        let scope = &self.scopes.list[member.scope];
        let (part, role) = (scope.owner, scope.role);
        dec.set_rules(self.rules.with_modes(scope.nesting.modes));
        let outcome = match (role, &self.tree.draft(part).node().shape) {
            (Role::Fields, _) => self.read_field(dec, span, part, member.index),
            (Role::EnumNames, Shape::Enum(shape)) => {
                self.read_own(dec, span, part, shape, member.index)
            }
            _ => read_struct_tag(dec, span, self.tree.draft(part).table()),
        };
        self.parts[part].has_failed |= outcome.is_err();
        outcome
    }

    /// Notes a member, and refuses one that has been met before unless duplicates are allowed.
    #[inline]
    fn meet(&mut self, dec: &mut Decoder<'de>, span: Span, member: Member) -> Result<()> {
        let (scope, number) = (&self.scopes.list[member.scope], self.scopes.number(member));
        let is_done =
            scope.role == Role::Fields && self.tree.draft(scope.owner).is_done(member.index);
        if (is_done || self.met.has(number)) && !dec.options.has(ALLOW_DUPLICATE_NAMES) {
            let own = self.scopes.name_of(member);
            let start = dec.offset_of(span.quote);
            if dec.contents(span) == own.as_bytes() && !self.respelled.has(number) {
                return Err(dec.duplicate(start));
            }
            dec.remember_name(span)?;
            return Err(dec.synonym(start, span.end));
        }
        self.met.set(number);
        self.parts[scope.owner].is_touched = true;
        if dec.goes_on_after_errors()
            && dec.contents(span) != self.scopes.field(member).name.as_bytes()
        {
            self.respelled.set(number);
            dec.remember_name(span)?;
        }
        Ok(())
    }

    #[inline]
    fn read_field(
        &mut self,
        dec: &mut Decoder<'de>,
        name: Span,
        part: usize,
        slot: usize,
    ) -> Result<usize> {
        let requires_all = self.requires_all(part);
        let (pos, draft) = (dec.colon(name.end)?, self.tree.draft(part));
        self.parts[part].expected = slot + 1;
        match draft.table().fields[slot].has(flag::INERT) {
            true => dec.skip(pos),
            false => read_field(dec, pos, draft, (slot, Old::Merged), requires_all),
        }
    }

    /// Reads a member that an enum itself names: its tag, its content, or an external variant.
    #[inline(never)]
    fn read_own(
        &mut self,
        dec: &mut Decoder<'de>,
        name: Span,
        part: usize,
        shape: &'static Enum<Read>,
        index: usize,
    ) -> Result<usize> {
        let (mut draft, state) = (self.tree.draft(part), &mut self.parts[part]);
        let is_external = shape.tagging == Tagging::External;
        match draft.open_variant() {
            None if is_external && !shape.holds_raw(index) => draft.begin_variant(index, true),
            open if is_external && open != Some(index) => {
                return Err(dec.reject_name(two_variants(), name.end));
            }
            _ => {}
        }
        let (pos, is_payload) = (dec.colon(name.end)?, is_external || index == 1);
        if !is_payload && state.has_bad_tag {
            return Ok(shape.read_tag(dec, pos)?.1);
        }
        if !is_payload
            || state.tag == Tag::Other && shape.other_as_unit().is_none()
            || state.has_failed
            || draft.open_variant().is_none()
        {
            return dec.skip(pos);
        }
        if core::mem::replace(&mut state.has_content, true) {
            draft.reopen();
        }
        dec.set_rules(dec.rules().with_modes(shape.keys.modes));
        read_body(dec, pos, draft)
    }

    /// Catches, skips or refuses a member that no scope has and no opaque embed has taken.
    #[inline]
    pub(super) fn read_leftover(&mut self, dec: &mut Decoder<'de>, name: Span) -> Result<usize> {
        let (scopes, parts) = (&self.scopes, &self.parts);
        // After a bad tag, the member may be the intended variant's.
        let find = || scopes.catch_all(|_| !parts.iter().any(|part| part.has_bad_tag));
        if let Some(scope) = *self.catch_all.get_or_insert_with(find) {
            return self.catch(dec, name.quote, scope);
        }
        let is_offered = dec.leave_offered_member();
        if let Some(end) = dec.removal_after(name.end)? {
            return Ok(end);
        }
        dec.set_rules(self.rules);
        let is_strict = |scope: &Scope<Read>| scope.table.modes & mode::STRICT != 0;
        let by_option = !is_offered
            && (dec.options.has(REJECT_UNKNOWN_MEMBERS) || self.scopes.list.iter().any(is_strict));
        let by_attribute = self.rejects_unknown(dec).then_some("reject_unknown");
        let by = by_attribute.or(by_option.then_some("reject_unknown_members"));
        if let (Some(by), false) = (by, self.ignores_unknown) {
            return Err(self.refuse_unknown(dec, name, by));
        }
        self.has_ignored_member = true;
        dec.context.attempts.flaws.has_ignored_member |= !is_offered;
        let pos = dec.colon(name.end)?;
        dec.skip(pos)
    }

    /// Gives the member whose name is at `pos` to the catch-all of `scope`.
    #[inline]
    pub(super) fn catch(
        &mut self,
        dec: &mut Decoder<'de>,
        pos: usize,
        scope: usize,
    ) -> Result<usize> {
        let scope = &self.scopes.list[scope];
        let (Role::CatchAll(slot), mut draft) = (scope.role, self.tree.draft(scope.owner)) else {
            unreachable!("the scope is a catch-all's");
        };
        if !draft.has_value(slot as usize) {
            draft.fill_zero(slot as usize);
        }
        dec.set_rules(self.rules.with_modes(scope.nesting.modes));
        let outcome = draft.read(slot as usize, dec, pos);
        self.parts[scope.owner].is_touched = true;
        self.parts[scope.owner].has_failed |= outcome.is_err();
        outcome
    }

    /// To serde, a struct that is flattened into another sees no unknown members, and a variant that
    /// holds a unit has no room for any.
    fn rejects_unknown(&self, dec: &Decoder<'de>) -> bool {
        if let ([_, variant, held], true) = (&self.scopes.list[..], self.is_enum)
            && (held.role, held.table.style) == (Role::Fields, Style::Unit)
            && variant.table.is_like_serde()
            && variant.table.fields.is_empty()
        {
            return true;
        }
        let (mut has_fields, is_offered) = (false, dec.context.offered == self.start);
        self.scopes.list.iter().any(|scope| {
            let is_lifted = has_fields || is_offered && dec.context.attempts.value != self.start;
            has_fields |= scope.role == Role::Fields && scope.table.slot_count() > 1;
            scope.table.rejects_unknown && !(is_lifted && scope.table.is_like_serde())
        })
    }

    #[cold]
    fn refuse_unknown(&self, dec: &mut Decoder<'de>, name: Span, by: &str) -> Error {
        let error = dec.terse_error(ErrorKind::UnknownName).unwrap_or_else(|| {
            let known = (self.scopes.list.iter().enumerate()).flat_map(|(number, scope)| {
                let rows = scope
                    .table
                    .fields
                    .iter()
                    .filter(|row| !row.has(flag::NAMELESS));
                rows.map(move |row| self.scopes.full_name(number, row))
            });
            let name = String::from_utf8_lossy(dec.contents(name));
            unknown_name(&name, &Vec::from_iter(known), by)
        });
        dec.reject_name(error, name.end)
    }
}

#[cold]
fn refuse_ambiguous(dec: &mut Decoder<'_>, name: Span) -> Error {
    let error = ambiguous_name(&String::from_utf8_lossy(dec.contents(name)));
    match dec.remember_name(name) {
        Ok(()) => dec.reject_name(error, name.end),
        Err(duplicate) => duplicate,
    }
}

/// Checks the value of the member `key` against the name in the `tag` of a struct.
#[inline(never)]
fn read_struct_tag(dec: &mut Decoder<'_>, key: Span, table: &Table<Read>) -> Result<usize> {
    let pos = dec.colon(key.end)?;
    let (Some((_, name)), b'"') = (table.tag, dec.byte(pos)) else {
        return Err(dec.wrong_kind(pos, "a string that names the type"));
    };
    let (start, (text, span)) = (dec.offset_of(pos), dec.string(pos)?);
    match text == name.name.as_str() || name.matches_tag_inexactly(text.as_bytes()) {
        true => Ok(span.end),
        false => Err(dec.reject(wrong_struct_tag(name), start, span.end)),
    }
}
