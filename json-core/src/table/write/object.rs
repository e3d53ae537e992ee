//! Writes the members of any object. It first lists the object's scopes, since a member that comes
//! later may shadow one that comes earlier.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use smallvec::SmallVec;

use super::enums::{check_written, write_own_members, write_tag};
use super::fast_fields::write_fields;
use super::member::{write_member, write_name};
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::options::switches::{
    ALLOW_DUPLICATE_NAMES, CANONICALIZE_RAW_FLOATS, CANONICALIZE_RAW_INTS, GENERAL_PATHS_ONLY,
    PRESERVE_RAW_STRINGS, REORDER_RAW_OBJECTS,
};
use crate::table::model::precedence::{Member, Nesting, Resolved, Role, Scopes};
use crate::table::model::{Enum, HOLDING, Lifting, Shape, Style, Table, flag};
use crate::table::raw::{Bits, Body, Members, Part, View, Write};
use crate::text::Encoder;
use crate::text::decoder::Next;
use crate::text::grammar::Container;

/// What an object is written from.
pub(super) enum Root<'a> {
    Body(Body<'a>),
    /// An enum whose tag is one of the members.
    Enum(View<'a>),
}

/// The members that one scope adds at one point.
enum Step<'a> {
    Fields(Body<'a>, Range<usize>),
    EnumNames(&'static Enum<Write>, usize, Body<'a>),
    StructTag,
    Opaque(Part<'a>),
}

/// A scope's `owner` says whether it lies inside a variant.
const OUTSIDE_VARIANTS: usize = 0;
const INSIDE_VARIANT: usize = 1;

struct Plan<'a> {
    /// They include those of an `Option` that is `None`, whose names still count.
    scopes: Scopes<Write>,
    steps: SmallVec<[(usize, Step<'a>); 4]>,
    /// The catch-alls that have members. They are written last.
    catch_alls: SmallVec<[(usize, &'a dyn Members); 1]>,
    /// By their numbers, the members that have been written.
    written: Bits,
    /// Names that no scope has may come from several sources, and must be remembered.
    may_repeat: bool,
}

/// Writes the members into the open object.
#[inline(never)]
pub(super) fn write_members(enc: &mut Encoder<'_>, pos: usize, root: &Root<'_>) -> Result<usize> {
    let mut plan = Plan::new(root);
    (plan.add_root(&enc.options, root)).map_err(|error| enc.reject(error, pos))?;
    let pos = plan.write_steps(enc, pos)?;
    plan.write_catch_alls(enc, pos)
}

/// Where in the type a plan is being made.
#[derive(Clone, Copy)]
struct Place<'o> {
    options: &'o Options,
    nesting: Nesting,
    owner: usize,
}

impl<'a> Plan<'a> {
    #[inline]
    fn new(root: &Root<'_>) -> Self {
        let summary = match root {
            Root::Body(body) => body.table().summary,
            Root::Enum(view) => view.node().summary,
        };
        Self {
            scopes: Scopes::new(summary.overlaps),
            steps: SmallVec::new(),
            catch_alls: SmallVec::new(),
            written: Bits::default(),
            may_repeat: summary.is_irregular,
        }
    }

    fn add_root(&mut self, options: &Options, root: &Root<'a>) -> Result<()> {
        let at = Place {
            options,
            nesting: Nesting::default(),
            owner: OUTSIDE_VARIANTS,
        };
        match *root {
            Root::Body(body) => self.add_table(body.table(), Some(body), at),
            Root::Enum(view) => self.add_value(&view.node().shape, Some(view), at),
        }
    }

    fn add_scope(&mut self, table: &'static Table<Write>, role: Role, at: Place<'_>) -> usize {
        self.scopes.push(table, role, at.nesting, at.owner)
    }

    fn add_table(
        &mut self,
        table: &'static Table<Write>,
        body: Option<Body<'a>>,
        mut at: Place<'_>,
    ) -> Result<()> {
        at.nesting = at.nesting.of_fields(table);
        if table.style == Style::Tuple && body.is_some() {
            return Err(not_an_object());
        }
        if table.tag.is_some() {
            let scope = self.add_scope(table, Role::StructTag, at);
            self.steps.extend(body.map(|_| (scope, Step::StructTag)));
        }
        let (scope, mut from) = (self.add_scope(table, Role::Fields, at), 0);
        for index in 0..=table.embeds.len() {
            let embed = table.embeds.get(index);
            let to = embed.map_or(table.fields.len(), |embed| embed.position);
            if let Some(body) = body.filter(|_| from < to) {
                self.steps.push((scope, Step::Fields(body, from..to)));
            }
            from = to;
            if let Some(embed) = embed {
                let nesting = self.scopes.nest(at.nesting, embed);
                self.add_embed(table, index, body, Place { nesting, ..at })?;
            }
        }
        Ok(())
    }

    fn add_embed(
        &mut self,
        table: &'static Table<Write>,
        index: usize,
        body: Option<Body<'a>>,
        at: Place<'_>,
    ) -> Result<()> {
        let (embed, slot) = (&table.embeds[index], table.fields.len() + index);
        if embed.lifting == Lifting::Opaque {
            let scope = self.add_scope(table, Role::Opaque(slot as u32), at);
            (self.steps).extend(body.map(|body| (scope, Step::Opaque(body.slot(slot)))));
            return Ok(());
        }
        let (view, options) = (body.map(|body| body.embed(index)), at.options);
        if options.marshaler_filter != 0
            && view.is_some()
            && let Some(error) = (embed.type_id)().and_then(|id| options.embedded_marshaler(id))
        {
            return Err(error);
        }
        if embed.lifting == Lifting::Listed {
            return self.add_value(&embed.node.shape, view, at);
        }
        let scope = self.add_scope(table, Role::CatchAll(slot as u32), at);
        let members = view.and_then(View::as_catch_all);
        if let Some(members) = members.filter(|members| members.has_members()) {
            self.catch_alls.push((scope, members));
        }
        Ok(())
    }

    fn add_value(
        &mut self,
        shape: &'static Shape<Write>,
        view: Option<View<'a>>,
        mut at: Place<'_>,
    ) -> Result<()> {
        match (shape, view.map(View::open)) {
            (Shape::Struct(table), opened) => self.add_table(table, opened.map(|it| it.1), at),
            (Shape::Wrapper(shape), opened) => {
                let body = opened.filter(|it| it.0 == HOLDING).map(|it| it.1);
                self.add_embed(&shape.variants[HOLDING].table, 0, body, at)
            }
            (Shape::Enum(shape), Some((variant, body))) if shape.holds_raw(variant) => {
                (at.nesting, at.owner) = (at.nesting.of_raw(), INSIDE_VARIANT);
                self.add_embed(body.table(), 0, Some(body), at)
            }
            (Shape::Enum(shape), opened) => {
                let scope = self.add_scope(shape.own_names(), Role::EnumNames, at);
                let Some((variant, body)) = opened else {
                    return Ok(());
                };
                check_written(shape, variant)?;
                (self.steps).push((scope, Step::EnumNames(shape, variant, body)));
                at.owner = INSIDE_VARIANT;
                (shape.lifted(variant))
                    .map_or(Ok(()), |table| self.add_table(table, Some(body), at))
            }
            (Shape::CatchAll(_) | Shape::Opaque, _) => Ok(()),
        }
    }

    /// Whether it matters which fields are written, or they need more than the fast loop can do.
    fn tracks_fields(&self, enc: &Encoder<'_>) -> bool {
        let is_free = |name: &str| {
            let resolved = self.scopes.resolve(name.as_bytes(), &enc.options);
            matches!(resolved, Resolved::Unknown)
        };
        self.scopes.overlaps
            || self.may_repeat
            || enc.options.has(GENERAL_PATHS_ONLY)
            || enc.options.marshaler_filter != 0
            || !(self.catch_alls.iter()).all(|(_, members)| members.all_names(&is_free))
    }

    fn write_steps(&mut self, enc: &mut Encoder<'_>, mut pos: usize) -> Result<usize> {
        self.may_repeat |= self.catch_alls.len() > 1;
        let tracks_fields = self.tracks_fields(enc);
        self.may_repeat |= enc.options.marshaler_filter != 0;
        for (scope, step) in &self.steps {
            let (scope, nesting) = (*scope, self.scopes.list[*scope].nesting);
            let (prefix, first) = (self.scopes.prefix(nesting), self.scopes.list[scope].first);
            let is_visible = |index| {
                let member = Member { scope, index };
                !self.scopes.is_shadowed(member, self.scopes.field(member))
            };
            enc.context.modes = nesting.modes;
            match step {
                Step::Fields(body, range) if !tracks_fields => {
                    pos = write_fields(enc, pos, body, range.clone())?;
                }
                Step::Fields(body, range) => {
                    for index in range.clone().filter(|&index| is_visible(index)) {
                        let mark = enc.stack.top.mark;
                        pos = write_member(enc, pos, prefix, body.slot(index))?;
                        if enc.stack.top.mark != mark {
                            self.written.set(first + index);
                        }
                    }
                }
                Step::EnumNames(shape, variant, body) => {
                    let own = shape
                        .keys
                        .fields
                        .len()
                        .checked_sub(1)
                        .map_or(*variant, |_| 0);
                    if !is_visible(own) {
                        let name = shape.own_names().fields[own].name.as_str();
                        return Err(enc.duplicate(name, pos));
                    }
                    pos = write_own_members(enc, pos, prefix, shape, *variant, body)?;
                    (first..first + shape.own_names().fields.len())
                        .for_each(|n| self.written.set(n));
                }
                Step::StructTag => {
                    let tag = self.scopes.list[scope].table.tag;
                    if let Some([key, name]) = tag.filter(|_| is_visible(0)) {
                        pos = write_name(enc, pos, prefix, key)?;
                        pos = write_tag(enc, pos, name);
                        self.written.set(first);
                    }
                }
                Step::Opaque(part) => {
                    let text =
                        write_apart(enc, pos, &mut |enc| super::write_element(enc, pos, *part))?;
                    pos = self.lift(enc, pos, prefix, &text)?;
                }
            }
        }
        if !tracks_fields && let Some((scope, members)) = self.catch_alls.pop() {
            enc.context.modes = self.scopes.list[scope].nesting.modes;
            if self.is_read_back(scope) {
                pos = members.write_members(enc, pos, &mut |_, _, _| Ok(()))?;
            }
        }
        Ok(pos)
    }

    /// Whether a reader would fill this catch-all. The raw value of an `other` variant takes every
    /// member, so the one that it stands in for counts too.
    fn is_read_back(&self, scope: usize) -> bool {
        let like_serde = self.scopes.list[scope].nesting.modes & crate::context::mode::SERDE_FORMS;
        self.scopes.catch_all(|_| true) == Some(scope)
            || self.scopes.catch_all(|it| it.owner == OUTSIDE_VARIANTS) == Some(scope)
            || like_serde != 0
    }

    fn write_catch_alls(&mut self, enc: &mut Encoder<'_>, mut pos: usize) -> Result<usize> {
        for (scope, members) in core::mem::take(&mut self.catch_alls) {
            let nesting = self.scopes.list[scope].nesting;
            enc.context.modes = nesting.modes;
            if nesting.has_prefix() {
                let text = write_apart(enc, pos, &mut |enc| {
                    let start = enc.open(pos, Container::Object)?;
                    let end = members.write_members(enc, start, &mut |_, _, _| Ok(()))?;
                    Ok(enc.close(end, Container::Object))
                })?;
                pos = self.lift(enc, pos, self.scopes.prefix(nesting), &text)?;
            } else if self.is_read_back(scope) {
                pos = members
                    .write_members(enc, pos, &mut |enc, name, pos| self.claim(enc, name, pos))?;
            }
        }
        Ok(pos)
    }

    /// A catch-all may have the name of a field only if that has been left out.
    fn claim(&mut self, enc: &mut Encoder<'_>, name: &str, pos: usize) -> Result<()> {
        if enc.options.has(ALLOW_DUPLICATE_NAMES) {
            return Ok(());
        }
        match self.scopes.resolve(name.as_bytes(), &enc.options) {
            Resolved::Unknown if self.may_repeat => enc.remember_name(name, pos),
            Resolved::Unknown => Ok(()),
            Resolved::Member(member)
                if !self.scopes.field(member).has(flag::INERT)
                    && !self.written.has(self.scopes.number(member)) =>
            {
                self.written.set(self.scopes.number(member));
                Ok(())
            }
            _ => Err(enc.duplicate(name, pos)),
        }
    }

    /// Writes the members of the object in `text`, or none if that is `null`.
    fn lift(&self, enc: &mut Encoder<'_>, pos: usize, prefix: &str, text: &[u8]) -> Result<usize> {
        match text.first() {
            Some(b'{') => {}
            Some(b'n') => return Ok(pos),
            _ => return Err(enc.reject(not_an_object(), pos)),
        }
        // The text has been written under these options once, and is no raw value.
        let (flags, depth) = (enc.options.flags, enc.depth().saturating_sub(1));
        enc.options.flags &=
            !(CANONICALIZE_RAW_FLOATS | CANONICALIZE_RAW_INTS | REORDER_RAW_OBJECTS);
        enc.options.flags |= PRESERVE_RAW_STRINGS;
        let outcome = enc.copy_from(pos, depth, text, |enc, dec, at| {
            let (mut pos, mut next) = (pos, dec.open_object(at)?);
            loop {
                let (name, span) = match next {
                    Next::Item(at) => dec.unique_name(at)?,
                    Next::End(end) => return Ok((pos, end)),
                };
                let name = String::from_iter([prefix, name]);
                let (at, read) = (dec.colon(span.end)?, self.admits(enc, &name, pos)?);
                let read = match read {
                    true => {
                        let (value, read);
                        value = enc.member(pos, &name)?;
                        (pos, read) = enc.copy_value(value, dec, at)?;
                        read
                    }
                    false => dec.skip(at)?,
                };
                next = dec.next_member(read)?;
            }
        });
        enc.options.flags = flags;
        outcome
    }

    /// Whether an opaque embed's member is written. A tag that the object has already is not, and
    /// any other name that a reader would give to a field is refused.
    fn admits(&self, enc: &mut Encoder<'_>, name: &str, pos: usize) -> Result<bool> {
        let is_tag = |member: Member| {
            self.scopes.list[member.scope].role != Role::Fields
                && member.index == 0
                && self.written.has(self.scopes.number(member))
        };
        match self.scopes.resolve(name.as_bytes(), &enc.options) {
            Resolved::Member(member) if is_tag(member) => Ok(false),
            Resolved::Unknown => enc.remember_name(name, pos).map(|()| true),
            _ if enc.options.has(ALLOW_DUPLICATE_NAMES) => Ok(true),
            _ => Err(enc.duplicate(name, pos)),
        }
    }
}

/// Has `write` write a value at `pos` as if it were the open object itself, and takes that back.
fn write_apart(
    enc: &mut Encoder<'_>,
    pos: usize,
    write: &mut dyn FnMut(&mut Encoder<'_>) -> Result<usize>,
) -> Result<Vec<u8>> {
    let (start, mark) = (enc.offset_of(pos), core::mem::take(&mut enc.stack.top.mark));
    let end = enc.buffered(write)?;
    enc.stack.top.mark = mark;
    Ok(enc.written_since(start, end).unwrap_or_default().to_vec())
}

#[cold]
fn not_an_object() -> Error {
    let message = "a value whose members go into another object must be an object or null";
    Error::new(ErrorKind::WrongKind, message)
}
