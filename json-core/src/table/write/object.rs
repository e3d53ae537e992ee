//! Writes any member, and objects that are made of several tables.

use smallvec::SmallVec;

use super::{Ops, Rest, Write, enums};
use crate::error::Result;
use crate::options::switches::{
    ALLOW_DUPLICATE_NAMES, OMIT_EMPTY_WITH_LEGACY_SEMANTICS, OMIT_ZERO_STRUCT_FIELDS,
};
use crate::table::resolve::{Bits, Resolved, Root};
use crate::table::{Embed, Field, Node, OWN_BITS, Place, Shape, Table, flag};
use crate::text::Encoder;
use crate::text::grammar::Container;
use crate::typed::hooks::Presence;

/// Writes one field with its name, unless it is omitted.
#[inline(never)]
pub(super) unsafe fn write_member(
    enc: &mut Encoder<'_>,
    pos: usize,
    field: &Field<Write>,
    value: *const u8,
) -> Result<usize> {
    let Some(ops) = field.ops else { return Ok(pos) };
    let may_omit =
        field.has(flag::OMIT_ZERO | flag::OMIT_EMPTY) || enc.options.has(OMIT_ZERO_STRUCT_FIELDS);
    // SAFETY: the functions are those of the field's type.
    unsafe {
        if may_omit && is_omitted(enc, field, ops, value) {
            return Ok(pos);
        }
        let (start, mark) = (enc.offset_of(pos), enc.stack.top.mark);
        let pos = field.write_name(enc, pos)?;
        let value_start = enc.offset_of(pos);
        match (ops.write)(enc, pos, value) {
            Ok(end) if !may_omit || !came_out_empty(enc, field, ops, value, value_start, end) => {
                Ok(end)
            }
            Ok(_) | Err(None) => enc.take_back_member(start, mark),
            Err(Some(error)) => Err(error),
        }
    }
}

#[inline]
unsafe fn is_omitted(enc: &Encoder<'_>, field: &Field<Write>, ops: &Ops, value: *const u8) -> bool {
    let by_zero = field.has(flag::OMIT_ZERO) || enc.options.has(OMIT_ZERO_STRUCT_FIELDS);
    let by_legacy =
        field.has(flag::OMIT_EMPTY) && enc.options.has(OMIT_EMPTY_WITH_LEGACY_SEMANTICS);
    // SAFETY: the functions are those of the field's type.
    unsafe {
        (by_zero && field.may_be_absent(ops, value) && (ops.presence)(value) != Presence::Null)
            || (by_legacy
                && matches!((ops.presence)(value), Presence::Empty | Presence::None)
                && field.is_not_overridden(value))
    }
}

#[inline]
unsafe fn came_out_empty(
    enc: &Encoder<'_>,
    field: &Field<Write>,
    ops: &Ops,
    value: *const u8,
    start: u64,
    end: usize,
) -> bool {
    field.has(flag::OMIT_EMPTY)
        && !enc.options.has(OMIT_EMPTY_WITH_LEGACY_SEMANTICS)
        && matches!(enc.written_since(start, end), Some(b"null" | b"\"\"" | b"{}" | b"[]"))
        // SAFETY: the functions are those of the field's type.
        && unsafe { (ops.presence)(value) != Presence::Null && field.is_not_overridden(value) }
}

/// An object made of several tables.
pub(super) struct Tree {
    root: Root<Write>,
    overlaps: bool,
    /// The variant of each enum in the tree, by its bit.
    variants: SmallVec<[(usize, usize); 2]>,
    /// The catch-alls that have members, by their bits.
    rests: SmallVec<[(usize, &'static Rest, *const u8); 1]>,
    written: Bits,
}

/// Writes a struct that has embeds, a variant, or an enum whose tag is one of the members.
#[inline(never)]
pub(super) unsafe fn write_tree(
    enc: &mut Encoder<'_>,
    pos: usize,
    root: Root<Write>,
    place: Place,
) -> Result<usize> {
    let mut tree = Tree {
        root,
        overlaps: match root {
            Root::Node(node) => node.overlaps,
            Root::Table(table) => table.overlaps,
        },
        variants: SmallVec::new(),
        rests: SmallVec::new(),
        written: Bits::default(),
    };
    let mut pos = enc.open(pos, Container::Object)?;
    // SAFETY: the place is the root's.
    unsafe {
        if tree.overlaps {
            tree.note_variants(root, 0, place);
        }
        pos = match root {
            Root::Node(node) => tree.write_node(enc, pos, node, 0, place.base)?,
            Root::Table(table) => tree.write_table(enc, pos, table, OWN_BITS, place)?,
        };
        if !tree.rests.is_empty() {
            pos = tree.write_rests(enc, pos)?;
        }
    }
    Ok(enc.close(pos, Container::Object))
}

impl Tree {
    fn variant_at(&self, bit: usize) -> Option<usize> {
        Some(self.variants.iter().find(|variant| variant.0 == bit)?.1)
    }

    /// Finds the variants before anything is written, since their members may shadow earlier ones.
    unsafe fn note_variants(&mut self, part: Root<Write>, bit: usize, place: Place) {
        let first = bit + OWN_BITS;
        // SAFETY: each part is given the place that its parent says it has.
        unsafe {
            match part {
                Root::Table(table) => {
                    for (index, embed, bit) in table.numbered_embeds(first) {
                        self.note_variants(
                            embed.node.into(),
                            bit,
                            Place::at(place.embed(table, index)),
                        );
                    }
                }
                Root::Node(node) => match &node.shape {
                    Shape::Struct(table) => self.note_variants(table.into(), bit, place),
                    Shape::Wrapper(inner, wrapper) => {
                        let value = (wrapper.get)(place.base);
                        if !value.is_null() {
                            self.note_variants(
                                inner.node.into(),
                                first,
                                Place::at(value.cast_mut()),
                            );
                        }
                    }
                    Shape::Enum(shape) => {
                        let (variant, _, place) = shape.inspect(place.base);
                        self.variants.push((bit, variant));
                        if let Some(table) = shape.lifted(variant) {
                            self.note_variants(
                                table.into(),
                                bit + shape.own_names().fields.len(),
                                place,
                            );
                        }
                    }
                    Shape::Rest(_) => {}
                },
            }
        }
    }

    unsafe fn write_embed(
        &mut self,
        enc: &mut Encoder<'_>,
        pos: usize,
        embed: &Embed<Write>,
        bit: usize,
        value: *const u8,
    ) -> Result<usize> {
        if enc.options.marshaler_filter != 0
            && let Some(error) = (embed.type_id)().and_then(|id| enc.options.embedded_marshaler(id))
        {
            return Err(enc.reject(error, pos));
        }
        // SAFETY: the value is the embed's.
        unsafe { self.write_node(enc, pos, embed.node, bit, value) }
    }

    unsafe fn write_node(
        &mut self,
        enc: &mut Encoder<'_>,
        pos: usize,
        node: &'static Node<Write>,
        bit: usize,
        value: *const u8,
    ) -> Result<usize> {
        let first = bit + OWN_BITS;
        // SAFETY: each part describes the value, as the node does.
        unsafe {
            match &node.shape {
                Shape::Struct(table) => {
                    self.write_table(enc, pos, table, first, Place::at(value.cast_mut()))
                }
                Shape::Wrapper(inner, wrapper) => match (wrapper.get)(value) {
                    value if value.is_null() => Ok(pos),
                    value => self.write_embed(enc, pos, inner, first, value),
                },
                Shape::Rest(rest) => {
                    if (rest.has_members)(value) {
                        self.rests.push((bit, rest, value));
                    }
                    Ok(pos)
                }
                Shape::Enum(shape) => {
                    let (variant, table, place) = shape.inspect(value);
                    self.variants.push((bit, variant));
                    let pos = enums::write_own_members(enc, pos, shape, variant, place)?;
                    let own = shape.own_names().fields.len();
                    (first..first + own).for_each(|bit| self.written.set(bit));
                    match shape.lifted(variant) {
                        Some(_) => self.write_table(enc, pos, table, first + own, place),
                        None => Ok(pos),
                    }
                }
            }
        }
    }

    unsafe fn write_table(
        &mut self,
        enc: &mut Encoder<'_>,
        mut pos: usize,
        table: &'static Table<Write>,
        first: usize,
        place: Place,
    ) -> Result<usize> {
        let mut embeds = table.numbered_embeds(first);
        let mut from = 0;
        loop {
            let embed = embeds.next();
            let to = embed.map_or(table.fields.len(), |(_, embed, _)| embed.position);
            for (index, field) in (from..).zip(&table.fields[from..to]) {
                if field.ops.is_none() || (self.overlaps && self.is_shadowed(field, first + index))
                {
                    continue;
                }
                let mark = enc.stack.top.mark;
                // SAFETY: the place is the table's.
                pos = unsafe { write_member(enc, pos, field, place.field(table, index)) }?;
                if enc.stack.top.mark != mark {
                    self.written.set(first + index);
                }
            }
            let Some((index, embed, bit)) = embed else {
                return Ok(pos);
            };
            // SAFETY: the place is the table's.
            pos = unsafe { self.write_embed(enc, pos, embed, bit, place.embed(table, index)) }?;
            from = to;
        }
    }

    #[inline(never)]
    fn is_shadowed(&self, field: &Field<Write>, bit: usize) -> bool {
        let winner = self
            .root
            .exact(field.name_bytes(), &|bit| self.variant_at(bit));
        winner.is_some_and(|winner| winner.bit != bit)
    }

    /// Writes the catch-all that a reader would fill. If that is the raw value of an `other`
    /// variant, the one that it stands in for is written too.
    unsafe fn write_rests(&mut self, enc: &mut Encoder<'_>, mut pos: usize) -> Result<usize> {
        let (root, variants, written) = (self.root, &self.variants, &mut self.written);
        let variant_at = |bit: usize| Some(variants.iter().find(|variant| variant.0 == bit)?.1);
        let (taker, ignores_case) = root.leftovers(&variant_at);
        let usual = if variants.is_empty() {
            None
        } else {
            root.rest(&|_| None)
        };
        let may_repeat = self.rests.len() > 1 || enc.options.marshaler_filter != 0;
        let mut claim = |enc: &mut Encoder<'_>, name: &str, pos: usize| {
            if enc.options.has(ALLOW_DUPLICATE_NAMES) {
                return Ok(());
            }
            let exact = root
                .exact(name.as_bytes(), &variant_at)
                .map(Resolved::Member);
            let folds = ignores_case || enc.options.get_match_case_insensitive_names();
            let inexact = || root.inexact(name.as_bytes(), &variant_at, &enc.options);
            match exact.or_else(|| folds.then(inexact).flatten()) {
                Some(Resolved::Member(member)) if !member.is_inert && !written.has(member.bit) => {
                    written.set(member.bit);
                    Ok(())
                }
                Some(_) => Err(enc.duplicate(name, pos)),
                None if may_repeat => enc.remember_name(name, pos),
                None => Ok(()),
            }
        };
        for &(bit, rest, value) in &self.rests {
            if matches!(taker, Resolved::Rest(taker) if taker == bit) || usual == Some(bit) {
                // SAFETY: the value was noted with its own functions.
                pos = unsafe { (rest.write)(value, enc, pos, &mut claim) }?;
            }
        }
        Ok(pos)
    }
}
