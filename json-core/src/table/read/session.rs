//! Reads the members of one object into a tree of parts, in any order, in one pass.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::fields::{Step, requires_all};
use super::variant::{Allocation, Choice, allocate};
use super::{Part, Read, Spot, Wrapper};
use crate::error::Shown;
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::{
    ALLOW_DUPLICATE_NAMES, MATCH_CASE_INSENSITIVE_NAMES, REJECT_UNKNOWN_MEMBERS,
};
use crate::table::resolve::{Bits, Resolved, Root};
use crate::table::{Embed, OWN_BITS, Place, Shape, flag};
use crate::text::Decoder;
use crate::text::decoder::{Next, Span};

/// A node's own bits. `DONE`: its fresh memory now holds a complete value. `OPEN`, for what an
/// `Option` or `Box` holds: it has memory. `FRESH`: that memory began uninitialised.
pub(super) const DONE: usize = 0;
pub(super) const OPEN: usize = 1;
pub(super) const FRESH: usize = 2;

/// What an object is read into.
#[derive(Clone, Copy)]
pub(super) enum Start {
    Part(Part),
    /// An enum whose tag is one of the members.
    Spot(Spot),
}

/// Where a bit leads.
pub(super) enum Found {
    Field(Part, usize),
    /// One of the names that an enum itself has.
    Own(Spot, usize),
    Rest(Spot),
}

/// The state of one object. Dropping it before it is finished drops whatever it has built.
pub(super) struct Session {
    pub(super) start: Start,
    /// A field's bit says that its member has been read, and so in a fresh part that it is initialised.
    pub(super) bits: Bits,
    pub(super) choices: SmallVec<[Choice; 1]>,
    /// By its bit, the memory in which each value that is to replace a `None` is built.
    asides: Vec<(usize, Allocation)>,
    pub(super) requires_all: bool,
    pub(super) is_finished: bool,
    /// What becomes of unknown names, and whether case must be ignored first; found when needed.
    leftovers: Option<(Resolved, bool)>,
}

impl Part {
    /// The place of one of this part's embeds.
    #[inline]
    pub(super) unsafe fn spot(self, index: usize, embed: &Embed<Read>, bit: usize) -> Spot {
        Spot {
            node: embed.node,
            // SAFETY: the place is the table's.
            value: unsafe { self.place.embed(self.table, index) },
            bit,
            is_fresh: self.is_fresh,
        }
    }
}

impl Spot {
    /// The fields of this struct.
    #[inline]
    pub(super) fn part(self, table: &'static crate::table::Table<Read>) -> Part {
        Part {
            table,
            place: Place::at(self.value),
            first: self.bit + OWN_BITS,
            is_fresh: self.is_fresh,
        }
    }
}

impl Session {
    #[inline]
    pub(super) fn new(start: Start, requires_all: bool) -> Self {
        Self {
            start,
            bits: Bits::default(),
            choices: SmallVec::new(),
            asides: Vec::new(),
            requires_all,
            is_finished: false,
            leftovers: None,
        }
    }

    pub(super) fn variant_at(&self, bit: usize) -> Option<usize> {
        self.choices
            .iter()
            .find(|choice| choice.bit == bit)?
            .variant
    }

    #[inline]
    pub(super) fn root(&self) -> Root<Read> {
        match self.start {
            Start::Part(part) => part.table.into(),
            Start::Spot(spot) => spot.node.into(),
        }
    }

    /// Reads the object whose `{` is at `pos`.
    #[inline]
    pub(super) unsafe fn read(
        dec: &mut Decoder<'_>,
        mut pos: usize,
        start: Start,
    ) -> Result<usize> {
        let offset = dec.offset_of(pos);
        let mut session = Self::new(start, requires_all(dec, offset));
        // SAFETY: passed on.
        unsafe {
            if dec.options.unmarshaler_filter != 0 {
                session.check_embeds(dec, pos)?;
            }
            if !matches!(start, Start::Part(part) if !part.table.has_enum) {
                pos = session.choose_variants(dec, pos)?;
            }
            let next = dec.open_object(pos)?;
            session.run(dec, next, offset)
        }
    }

    /// Refuses a registration for an embedded type, which could only be ignored.
    #[cold]
    fn check_embeds(&self, dec: &mut Decoder<'_>, pos: usize) -> Result<()> {
        match self
            .root()
            .find_embed(&|id| dec.options.embedded_unmarshaler(id))
        {
            Some(error) => Err(dec.refuse(error, pos)),
            None => Ok(()),
        }
    }

    /// Reads the remaining members of the object that starts at the stream offset `start`.
    #[inline]
    pub(super) unsafe fn run(
        &mut self,
        dec: &mut Decoder<'_>,
        mut next: Next,
        start: u64,
    ) -> Result<usize> {
        // A name that is predicted is not looked up, so it must be known to be unshadowed.
        let (mut expected, predicts) = match self.start {
            Start::Part(part) => (Some((part, 0)), !part.table.overlaps),
            Start::Spot(spot) => (None, !spot.node.overlaps),
        };
        loop {
            if let Some((part, from)) = expected.filter(|_| predicts) {
                // SAFETY: the part is one of this session's.
                next = unsafe { self.read_in_order(dec, next, part, from) }?;
            }
            let end;
            (end, expected) = match next {
                // SAFETY: the session's own state is passed on.
                Next::Item(name) => unsafe { self.read_member(dec, name, expected) }?,
                // SAFETY: as above.
                Next::End(end) => return unsafe { self.finish(dec, start, end) },
            };
            next = dec.next_member(end)?;
        }
    }

    /// Reads members for as long as they come in the order of the fields, from field `from` on,
    /// going through embedded structs.
    unsafe fn read_in_order(
        &mut self,
        dec: &mut Decoder<'_>,
        mut next: Next,
        part: Part,
        mut from: usize,
    ) -> Result<Next> {
        let mut embeds = part.table.numbered_embeds(part.first);
        loop {
            let embed = embeds.find(|(_, embed, _)| embed.position >= from);
            let to = embed.map_or(part.table.fields.len(), |(_, embed, _)| embed.position);
            for (index, field) in (from..).zip(&part.table.fields[from..to]) {
                let Next::Item(name) = next else {
                    return Ok(next);
                };
                if self.bits.has(part.first + index) {
                    return Ok(next);
                }
                let pos = match field.predict(dec, name) {
                    Step::Value(_, pos) => pos,
                    Step::Other(next) => return Ok(next),
                    Step::Failed(error) => return Err(error),
                };
                // SAFETY: the field has not been read, so it is as fresh as its part.
                let end = unsafe {
                    let value = part.place.field(part.table, index);
                    field.read_value(dec, pos, value, part.is_fresh, self.requires_all)?
                };
                self.bits.set(part.first + index);
                next = dec.next_member(end)?;
            }
            let Some((index, embed, bit)) = embed else {
                return Ok(next);
            };
            if let Shape::Struct(table) = &embed.node.shape {
                // SAFETY: the embed is one of this part's.
                next = unsafe {
                    self.read_in_order(dec, next, part.spot(index, embed, bit).part(table), 0)
                }?;
            }
            from = to;
        }
    }

    /// Looks up the name at `pos` and reads its value. Returns the value's end, and the field to
    /// expect next.
    #[inline]
    unsafe fn read_member(
        &mut self,
        dec: &mut Decoder<'_>,
        pos: usize,
        expected: Option<(Part, usize)>,
    ) -> Result<(usize, Option<(Part, usize)>)> {
        let span = dec.name(pos)?;
        let own_field = match self.start {
            Start::Part(part) => part
                .table
                .find(dec.contents(span))
                .map(|found| (part, found.1)),
            Start::Spot(_) => None,
        };
        // SAFETY: the bits come from this session's tree, and say what is initialised.
        unsafe {
            let found = match own_field {
                Some((part, index)) => Found::Field(part, index),
                None => match self.resolve(dec, span) {
                    Resolved::Member(member) => self.reach(member.bit),
                    Resolved::Rest(bit) => self.reach(bit),
                    other => return Ok((leave_out(dec, span, other)?, expected)),
                },
            };
            match found {
                Found::Field(part, index) => Ok((
                    self.read_field(dec, span, part, index)?,
                    Some((part, index + 1)),
                )),
                Found::Own(spot, index) => self.read_own(dec, span, spot, index),
                Found::Rest(spot) => Ok((self.read_rest(dec, span, spot)?, expected)),
            }
        }
    }

    /// The error of an embedded enum's bad tag, unless a field before it in the object at `pos`
    /// has one too.
    #[cold]
    pub(super) unsafe fn first_fault(
        &mut self,
        dec: &mut Decoder<'_>,
        pos: usize,
        of_tag: Error,
    ) -> Error {
        if dec.has_failed() {
            return of_tag;
        }
        // SAFETY: passed on.
        match unsafe { self.read_fields_up_to(dec, pos, of_tag.offset()) } {
            Err(earlier) if earlier.offset() < of_tag.offset() => earlier,
            _ => of_tag,
        }
    }

    /// Reads as far as the value at the stream offset `limit`. Any member that is no field may be
    /// a variant's, and is skipped.
    unsafe fn read_fields_up_to(
        &mut self,
        dec: &mut Decoder<'_>,
        pos: usize,
        limit: u64,
    ) -> Result<()> {
        let mut next = dec.open_object(pos)?;
        while let Next::Item(name) = next {
            let span = dec.name(name)?;
            // SAFETY: the bits come from this session's tree, and say what is initialised.
            let end = unsafe {
                let found = match self.resolve(dec, span) {
                    Resolved::Member(member) => Some(self.reach(member.bit)),
                    _ => None,
                };
                match found {
                    Some(Found::Field(part, index)) => self.read_field(dec, span, part, index)?,
                    _ => dec.colon(span.end).and_then(|pos| dec.skip(pos))?,
                }
            };
            if dec.offset_of(end) > limit {
                dec.settle(end);
                break;
            }
            next = dec.next_member(end)?;
        }
        Ok(())
    }

    /// Where a name belongs that is not exactly that of one of the root's own fields.
    fn resolve(&mut self, dec: &Decoder<'_>, span: Span) -> Resolved {
        let (root, name, choices) = (self.root(), dec.contents(span), &self.choices);
        let variants = |bit: usize| choices.iter().find(|choice| choice.bit == bit)?.variant;
        let is_flat = matches!(self.start, Start::Part(part) if part.table.embeds.is_empty());
        if !is_flat && let Some(member) = root.exact(name, &variants) {
            return Resolved::Member(member);
        }
        let (leftover, ignores_case) = *self
            .leftovers
            .get_or_insert_with(|| root.leftovers(&variants));
        let folds = ignores_case || dec.options.has(MATCH_CASE_INSENSITIVE_NAMES);
        match folds
            .then(|| root.inexact(name, &variants, &dec.options))
            .flatten()
        {
            Some(resolved) => resolved,
            None if !matches!(leftover, Resolved::Rest(_))
                && choices.iter().any(Choice::is_unknown) =>
            {
                Resolved::Ignored
            }
            None => leftover,
        }
    }

    /// Refuses a member that has been read before, unless duplicates are allowed, and returns
    /// whether it has.
    #[inline]
    pub(super) fn is_repeated(
        &self,
        dec: &mut Decoder<'_>,
        span: Span,
        bit: usize,
    ) -> Result<bool> {
        match self.bits.has(bit) {
            true if !dec.options.has(ALLOW_DUPLICATE_NAMES) => {
                Err(dec.duplicate(dec.offset_of(span.quote)))
            }
            is_repeated => Ok(is_repeated),
        }
    }

    #[inline]
    unsafe fn read_field(
        &mut self,
        dec: &mut Decoder<'_>,
        span: Span,
        part: Part,
        index: usize,
    ) -> Result<usize> {
        let (field, bit) = (&part.table.fields[index], part.first + index);
        let is_repeated = self.is_repeated(dec, span, bit)?;
        let pos = dec.colon(span.end)?;
        // SAFETY: the field is fresh if its part is and it has not been read.
        let end = unsafe {
            let (value, is_fresh) = (
                part.place.field(part.table, index),
                part.is_fresh && !is_repeated,
            );
            if field.has(flag::INERT) {
                let end = dec.skip(pos)?;
                if is_fresh && !field.fill(value, true, false) {
                    return Ok(end);
                }
                end
            } else {
                field.read_value(dec, pos, value, is_fresh, self.requires_all)?
            }
        };
        self.bits.set(bit);
        Ok(end)
    }

    unsafe fn read_rest(&mut self, dec: &mut Decoder<'_>, span: Span, spot: Spot) -> Result<usize> {
        dec.remember_name(span)?;
        let Shape::Rest(rest) = &spot.node.shape else {
            unreachable!("the bit of a catch-all leads to one");
        };
        // SAFETY: the functions are those of the catch-all, which is initialised before it is used.
        unsafe {
            if spot.is_fresh && !self.bits.has(spot.bit + DONE) {
                (rest.empty)(spot.value, true);
                self.bits.set(spot.bit + DONE);
            }
            (rest.read)(dec, span.quote, spot.value)
        }
    }

    /// Goes down to the member or catch-all at `bit`, giving memory to whatever lies on the way.
    unsafe fn reach(&mut self, bit: usize) -> Found {
        let mut at = self.start;
        // SAFETY: each step goes to a part of the one before.
        unsafe {
            loop {
                at = match at {
                    Start::Part(part) if bit < part.first + part.table.fields.len() => {
                        return Found::Field(part, bit - part.first);
                    }
                    Start::Part(part) => {
                        let mut embeds = part.table.numbered_embeds(part.first);
                        let Some((index, embed, own)) =
                            embeds.find(|(_, embed, own)| bit < own + embed.bits())
                        else {
                            unreachable!("a bit lies inside its tree");
                        };
                        Start::Spot(part.spot(index, embed, own))
                    }
                    Start::Spot(spot) => match &spot.node.shape {
                        Shape::Struct(table) => Start::Part(spot.part(table)),
                        Shape::Wrapper(inner, wrapper) => {
                            Start::Spot(self.open(spot, inner, wrapper))
                        }
                        Shape::Rest(_) => return Found::Rest(spot),
                        Shape::Enum(shape) => match bit - spot.bit - OWN_BITS {
                            index if index < shape.own_names().fields.len() => {
                                return Found::Own(spot, index);
                            }
                            _ => Start::Part(self.payload(spot, shape)),
                        },
                    },
                };
            }
        }
    }

    /// What an `Option` or `Box` holds, given memory if it has none yet.
    pub(super) unsafe fn open(
        &mut self,
        outer: Spot,
        inner: &Embed<Read>,
        wrapper: &Wrapper,
    ) -> Spot {
        let bit = outer.bit + OWN_BITS;
        // SAFETY: the functions and the layout are the wrapper's. A box is a pointer.
        unsafe {
            if !self.bits.has(bit + OPEN) {
                let is_none = match *wrapper {
                    Wrapper::Box(layout) if outer.is_fresh => {
                        outer.value.cast::<*mut u8>().write(allocate(layout));
                        false
                    }
                    Wrapper::Option { get, layout, .. }
                        if !outer.is_fresh && get(outer.value).is_null() =>
                    {
                        self.asides
                            .push((bit, Allocation(allocate(layout), layout)));
                        true
                    }
                    _ => false,
                };
                if outer.is_fresh || is_none {
                    self.bits.set(bit + FRESH);
                }
                self.bits.set(bit + OPEN);
            }
            self.inside(outer, inner, wrapper)
        }
    }

    /// What an `Option` or `Box` that is open holds.
    pub(super) unsafe fn inside(
        &self,
        outer: Spot,
        inner: &Embed<Read>,
        wrapper: &Wrapper,
    ) -> Spot {
        let bit = outer.bit + OWN_BITS;
        let is_fresh = self.bits.has(bit + FRESH);
        // SAFETY: an open box holds its pointer, and an open option with nothing aside is `Some`.
        let value = unsafe {
            match wrapper {
                Wrapper::Option { .. } if outer.is_fresh => outer.value,
                Wrapper::Option { get, .. } => {
                    match self.asides.iter().find(|aside| aside.0 == bit) {
                        Some((_, aside)) => aside.0,
                        None => get(outer.value),
                    }
                }
                Wrapper::Box(_) => outer.value.cast::<*mut u8>().read(),
            }
        };
        Spot {
            node: inner.node,
            value,
            bit,
            is_fresh,
        }
    }
}

/// Skips or refuses a member that has no place.
fn leave_out(dec: &mut Decoder<'_>, span: Span, resolved: Resolved) -> Result<usize> {
    let (kind, why) = match resolved {
        Resolved::Ambiguous => (
            ErrorKind::AmbiguousName,
            "matches several fields when case is ignored; `case = \"strict\"` takes a field out, \
             and `report_errors_with_legacy_semantics` gives it to the first",
        ),
        Resolved::Rejected => (
            ErrorKind::UnknownName,
            "is unknown, which `reject_unknown` refuses",
        ),
        Resolved::Unknown if dec.options.has(REJECT_UNKNOWN_MEMBERS) => (
            ErrorKind::UnknownName,
            "is unknown, which `reject_unknown_members` refuses",
        ),
        _ => {
            dec.remember_name(span)?;
            let pos = dec.colon(span.end)?;
            return dec.skip(pos);
        }
    };
    let message = format!(
        "the name \"{}\" {why}",
        Shown(&String::from_utf8_lossy(dec.contents(span)))
    );
    Err(dec.reject_name(Error::new(kind, message), span.end))
}
