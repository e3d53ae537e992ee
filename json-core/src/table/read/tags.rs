//! Finds the tags of an object's enums before its members are read, and reads those enums' own members.

use alloc::format;
use alloc::string::String;

use super::session::{Session, Start};
use super::variant::{Building, Choice};
use super::{Part, Read, Spot, Wrapper, read_body};
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::{ALLOW_DUPLICATE_NAMES, STRINGIFY_NUMBERS};
use crate::table::{Enum, Node, OWN_BITS, Place, Shape, Table, Tagging, flag};
use crate::text::Decoder;
use crate::text::decoder::{Next, Span};

impl Enum<Read> {
    /// The variant with this tag. Unless `is_name`, a tag's kind must be the variant's too.
    #[inline]
    pub(super) fn variant_named(
        &self,
        tag: &[u8],
        is_number: bool,
        is_name: bool,
    ) -> Option<usize> {
        let (field, variant) = self.tags.find(tag).or_else(|| self.tags.find_folded(tag))?;
        let holds_data = matches!(self.other, Some((other, holds)) if other == variant && !matches!(holds, crate::table::Other::Unit));
        ((is_name || field.has(flag::INTEGER) == is_number) && !holds_data).then_some(variant)
    }

    /// Reads the tag at `pos`. The variant is `None` for a tag that only `other` takes.
    #[inline]
    pub(super) fn read_tag(
        &self,
        dec: &mut Decoder<'_>,
        pos: usize,
    ) -> Result<(Option<usize>, usize)> {
        let start = dec.offset_of(pos);
        let has_tags = |integer: bool| {
            self.tags
                .fields
                .iter()
                .any(|tag| tag.has(flag::INTEGER) == integer)
        };
        let (variant, end) = match dec.byte(pos) {
            b'"' => {
                let span = dec.string(pos)?.1;
                let is_quoted = dec.options.has(STRINGIFY_NUMBERS);
                (
                    self.variant_named(dec.contents(span), false, is_quoted),
                    span.end,
                )
            }
            b'-' | b'0'..=b'9' if has_tags(true) || self.takes_any_tag() => {
                let (first, decimal) = dec.number(pos)?;
                (
                    self.variant_named(&dec.bytes()[first..decimal.end], true, false),
                    decimal.end,
                )
            }
            _ if has_tags(false) => {
                return Err(dec.wrong_kind(pos, "a string that names a variant"));
            }
            _ => return Err(dec.wrong_kind(pos, "a number that names a variant")),
        };
        match variant.is_some() || self.other.is_some() {
            true => Ok((variant, end)),
            false => Err(dec.reject(self.unknown_variant(), start, end)),
        }
    }

    fn takes_any_tag(&self) -> bool {
        matches!(self.other, Some((_, crate::table::Other::Raw)))
    }

    #[cold]
    pub(super) fn unknown_variant(&self) -> Error {
        const MOST_LISTED: usize = 12;
        let mut message = String::from("unknown variant; expected ");
        for (index, tag) in self.tags.fields.iter().take(MOST_LISTED).enumerate() {
            message += if index == 0 { "" } else { ", " };
            message += &if tag.has(flag::INTEGER) {
                tag.name().into()
            } else {
                format!("{:?}", tag.name())
            };
        }
        message += if self.tags.fields.len() > MOST_LISTED {
            ", …"
        } else {
            ""
        };
        Error::new(
            ErrorKind::UnknownVariant,
            message + "; an `other` variant would take it",
        )
    }

    /// Looks through the object at `pos` for the tag, and comes back. Returns what `read_tag` gave,
    /// if there is a tag, and where the object now starts.
    pub(super) fn find_tag(
        &self,
        dec: &mut Decoder<'_>,
        pos: usize,
    ) -> Result<(Option<Option<usize>>, usize)> {
        match self.look_for_tag(dec, pos) {
            (Ok(found), pos) => Ok((found, pos)),
            (Err(error), _) if dec.has_failed() => Err(error),
            (Err(error), pos) => Err(dec.abandon(error, pos)),
        }
    }

    /// As [`find_tag`](Self::find_tag), but the object can still be read after a bad tag.
    fn look_for_tag(
        &self,
        dec: &mut Decoder<'_>,
        pos: usize,
    ) -> (Result<Option<Option<usize>>>, usize) {
        let hold = dec.hold(pos);
        let found = self.scan_for_tag(dec, pos);
        dec.rewind(&hold);
        (found, dec.release(hold))
    }

    /// An exact name beats one that matches with case ignored. Where duplicates are allowed, the
    /// last wins.
    #[inline]
    fn scan_for_tag(&self, dec: &mut Decoder<'_>, pos: usize) -> Result<Option<Option<usize>>> {
        let key = &self.keys.fields[0];
        let (mut exact, mut inexact) = (None, None);
        let mut next = dec.open_object(pos)?;
        while let Next::Item(name) = next {
            let span = dec.unique_name(name)?.1;
            let is_exact = dec.contents(span) == key.name_bytes();
            let is_inexact = !is_exact && key.matches_inexactly(dec.contents(span), &dec.options);
            let pos = dec.colon(span.end)?;
            let end = if is_exact {
                let (variant, end) = self.read_tag(dec, pos)?;
                exact = Some(variant);
                if !dec.options.has(ALLOW_DUPLICATE_NAMES) {
                    break;
                }
                end
            } else {
                if is_inexact {
                    inexact = Some((dec.stack.top, dec.offset_of(pos)));
                }
                dec.skip_ahead(pos)?
            };
            next = dec.next_member(end)?;
        }
        let (None, Some((level, offset))) = (exact, inexact) else {
            return Ok(exact);
        };
        dec.stack.push(level.container, level.expect, level.start);
        dec.stack.top.mark = level.mark;
        Ok(Some(self.read_tag(dec, dec.pos_of(offset))?.0))
    }
}

impl Session {
    /// Settles the variant of each enum in the tree. Returns where the object now starts.
    pub(super) unsafe fn choose_variants(
        &mut self,
        dec: &mut Decoder<'_>,
        pos: usize,
    ) -> Result<usize> {
        // SAFETY: what is not fresh holds a value.
        unsafe {
            match self.start {
                Start::Part(part) => {
                    let existing = (!part.is_fresh).then_some(part.place);
                    self.choose_in_table(dec, pos, part.table, part.first, existing)
                }
                Start::Spot(spot) => {
                    let existing = (!spot.is_fresh).then_some(spot.value);
                    self.choose_in_node(dec, pos, spot.node, spot.bit, existing)
                }
            }
        }
    }

    unsafe fn choose_in_table(
        &mut self,
        dec: &mut Decoder<'_>,
        mut pos: usize,
        table: &'static Table<Read>,
        first: usize,
        existing: Option<Place>,
    ) -> Result<usize> {
        for (index, embed, bit) in table
            .numbered_embeds(first)
            .filter(|embed| embed.1.node.has_enum)
        {
            // SAFETY: the place is the table's, and holds values.
            pos = unsafe {
                let existing = existing.map(|place| place.embed(table, index));
                self.choose_in_node(dec, pos, embed.node, bit, existing)?
            };
        }
        Ok(pos)
    }

    /// `existing` is the value that is being merged into, if there is one.
    unsafe fn choose_in_node(
        &mut self,
        dec: &mut Decoder<'_>,
        pos: usize,
        node: &'static Node<Read>,
        bit: usize,
        existing: Option<*mut u8>,
    ) -> Result<usize> {
        let first = bit + OWN_BITS;
        // SAFETY: each part describes the existing value, as the node does.
        unsafe {
            let shape = match &node.shape {
                Shape::Enum(shape) => shape,
                Shape::Rest(_) => return Ok(pos),
                Shape::Struct(table) => {
                    return self.choose_in_table(dec, pos, table, first, existing.map(Place::at));
                }
                Shape::Wrapper(inner, wrapper) => {
                    let existing = existing.map(|value| match wrapper {
                        Wrapper::Option { get, .. } => get(value),
                        Wrapper::Box(_) => value.cast::<*mut u8>().read(),
                    });
                    return self.choose_in_node(
                        dec,
                        pos,
                        inner.node,
                        first,
                        existing.filter(|value| !value.is_null()),
                    );
                }
            };
            let (tag, pos) = match shape.tagging {
                Tagging::External => (None, pos),
                _ if bit == 0 => shape.find_tag(dec, pos)?,
                _ => match shape.look_for_tag(dec, pos) {
                    (Ok(tag), pos) => (tag, pos),
                    (Err(error), pos) => return Err(self.first_fault(dec, pos, error)),
                },
            };
            let current = existing.map(|value| (shape.variant_of)(value));
            let variant = match tag {
                Some(variant) => variant.or(shape.other.map(|other| other.0)),
                None => current
                    .filter(|&current| !shape.holds_raw(current))
                    .or(shape.default.filter(|_| current.is_none())),
            };
            let is_other = tag == Some(None);
            self.choices.push(Choice {
                bit,
                shape,
                variant,
                is_other,
                building: None,
            });
            let Some(table) = variant
                .and_then(|variant| shape.lifted(variant))
                .filter(|table| table.has_enum)
            else {
                return Ok(pos);
            };
            let existing = existing
                .filter(|_| current == variant)
                .map(|value| Place::inside(shape, value));
            self.choose_in_table(
                dec,
                pos,
                table,
                first + shape.own_names().fields.len(),
                existing,
            )
        }
    }

    /// The state of the enum at `spot`. An enum that no object was searched for has its default.
    pub(super) fn choice(&mut self, spot: Spot, shape: &'static Enum<Read>) -> &mut Choice {
        let found = self
            .choices
            .iter()
            .position(|choice| choice.bit == spot.bit);
        let index = found.unwrap_or_else(|| {
            let variant = shape.default;
            self.choices.push(Choice {
                bit: spot.bit,
                shape,
                variant,
                is_other: false,
                building: None,
            });
            self.choices.len() - 1
        });
        &mut self.choices[index]
    }

    /// The variant under construction at `spot`, begun if need be; `None` if there is no variant.
    pub(super) unsafe fn building(
        &mut self,
        spot: Spot,
        shape: &'static Enum<Read>,
    ) -> Option<&mut Building> {
        let choice = self.choice(spot, shape);
        let variant = choice.variant?;
        // SAFETY: the spot is the enum's.
        Some(
            choice
                .building
                .get_or_insert_with(|| unsafe { Building::new(spot, shape, variant, true) }),
        )
    }

    /// The lifted members of the chosen variant.
    pub(super) unsafe fn payload(&mut self, spot: Spot, shape: &'static Enum<Read>) -> Part {
        // SAFETY: passed on.
        match unsafe { self.building(spot, shape) } {
            Some(building) => building.payload,
            None => unreachable!("a variant's members are found only once it is chosen"),
        }
    }

    /// Reads a member that the enum itself names: a tag, a content, or an external variant.
    /// Returns its end, and the field to expect next.
    pub(super) unsafe fn read_own(
        &mut self,
        dec: &mut Decoder<'_>,
        span: Span,
        spot: Spot,
        index: usize,
    ) -> Result<(usize, Option<(Part, usize)>)> {
        let Shape::Enum(shape) = spot.node.shape else {
            unreachable!("only an enum has names of its own");
        };
        let bit = spot.bit + OWN_BITS + index;
        self.is_repeated(dec, span, bit)?;
        self.bits.set(bit);
        let is_external = matches!(shape.tagging, Tagging::External);
        let choice = self.choice(spot, shape);
        if is_external {
            if choice.building.is_some() && choice.variant != Some(index) {
                let error = Error::new(
                    ErrorKind::InvalidValue,
                    "the object names two variants of one enum",
                );
                return Err(dec.reject_name(error, span.end));
            }
            choice.variant = Some(index).filter(|&index| !shape.holds_raw(index));
        }
        let is_payload = (is_external || index == 1) && !choice.is_other;
        let pos = dec.colon(span.end)?;
        // SAFETY: the spot is the enum's, and the body is fresh until it is complete.
        unsafe {
            match self.building(spot, shape) {
                Some(building) if is_payload => {
                    let end = read_body(dec, pos, building.body())?;
                    building.is_complete = true;
                    Ok((end, None))
                }
                building => {
                    let is_lifted = matches!(shape.tagging, Tagging::Internal);
                    let expected = building
                        .filter(|_| is_lifted)
                        .map(|building| (building.payload, 0));
                    Ok((dec.skip(pos)?, expected))
                }
            }
        }
    }
}
