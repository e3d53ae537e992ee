//! Describes a struct and the structs that it embeds as if all their fields were its own, so that
//! the loops for flat structs can read it.

use super::lookup::hash;
use super::{Embed, Field, Lifting, Node, Shape, Side, Style, Table, flag};

/// What a flattened table refers to. A generic constant cannot have a length that it computes, so
/// there is room for `N` fields.
pub(in crate::table) struct Rows<S: Side, const N: usize> {
    fields: [Field<S>; N],
    index: [[[u8; 2]; 4]; N],
    len: usize,
    /// Where the field that is declared first has gone.
    first: Option<usize>,
    catch_all: Option<Embed<S>>,
    root: &'static Table<S>,
}

/// A second node for a struct that has embeds.
pub(in crate::table) struct Flattened<S: Side> {
    pub(in crate::table) node: Node<S>,
    /// The field that is written first.
    pub(in crate::table) first: usize,
}

/// The table of a struct that is no more than its slots, with the same `modes`.
const fn plain_table<S: Side>(node: &'static Node<S>, modes: u8) -> Option<&'static Table<S>> {
    match &node.shape {
        Shape::Struct(table)
            if matches!(table.style, Style::Named)
                && table.modes == modes
                && table.aliases.is_empty()
                && node.default.is_none()
                && !(node.is_validated || node.summary.overlaps || node.summary.is_irregular) =>
        {
            Some(table)
        }
        _ => None,
    }
}

/// How many fields and catch-alls lie in `table`, if all else that it embeds is a plain struct.
const fn count<S: Side>(table: &Table<S>) -> Option<(usize, usize)> {
    let (mut total, mut embeds) = ((table.fields.len(), 0), table.embeds);
    while let [embed, rest @ ..] = embeds {
        let inner = match (embed.lifting, plain_table(embed.node, table.modes)) {
            (Lifting::CatchAll, _) => Some((0, 1)),
            (_, Some(inner)) if !inner.rejects_unknown => count(inner),
            _ => None,
        };
        let Some(inner) = inner else { return None };
        (total, embeds) = ((total.0 + inner.0, total.1 + inner.1), rest);
    }
    Some(total)
}

impl<S: Side, const N: usize> Rows<S, N> {
    /// `None` if the struct cannot be flattened, or has fewer fields than `least` or more than `N`.
    pub(in crate::table) const fn of(node: &'static Node<S>, least: usize) -> Option<Self> {
        let Shape::Struct(root) = &node.shape else {
            return None;
        };
        match (plain_table(node, root.modes), count(root)) {
            (Some(_), Some((len, ..=1))) if least <= len && len <= N => {}
            _ => return None,
        }
        let mut rows = Self {
            fields: [const { Field::UNUSED }; N],
            index: [[[0; 2]; 4]; N],
            len: 0,
            first: None,
            catch_all: None,
            root,
        };
        rows.add_table(root, 0);
        Some(rows)
    }

    /// Adds the slots of the struct that lies at `offset`: its own fields first, as an error lists them.
    const fn add_table(&mut self, table: &Table<S>, offset: u32) {
        let (start, mut added, mut embeds) = (self.len, 0, table.embeds);
        while added < table.fields.len() {
            self.add_field(&table.fields[added], offset);
            added += 1;
        }
        loop {
            let declared_before = match embeds {
                [embed, ..] => embed.position,
                [] => added,
            };
            if self.first.is_none() && declared_before > 0 {
                self.first = Some(start);
            }
            let [embed, rest @ ..] = embeds else { return };
            let field = embed.field.moved_by(offset);
            match &embed.node.shape {
                Shape::Struct(inner) => self.add_table(inner, field.offset),
                _ => {
                    self.catch_all = Some(Embed {
                        field,
                        position: 0,
                        ..*embed
                    })
                }
            }
            embeds = rest;
        }
    }

    const fn add_field(&mut self, field: &Field<S>, offset: u32) {
        self.fields[self.len] = field.moved_by(offset);
        self.len += 1;
        let (index, mut slot) = (self.index.as_flattened_mut(), hash(field.name.as_bytes()));
        while !matches!(index[slot % index.len()], [0, 0]) {
            slot += 1;
        }
        if !field.has(flag::NAMELESS) {
            index[slot % index.len()] = (self.len as u16).to_le_bytes();
        }
    }

    pub(in crate::table) const fn flattened(rows: &'static Option<Self>) -> Option<Flattened<S>> {
        let Some(rows) = rows else { return None };
        let (fields, index) = (rows.fields.split_at(rows.len).0, rows.index.as_flattened());
        let mut table = Table::new(Style::Named, fields, index.as_flattened());
        (table.modes, table.rejects_unknown) = (rows.root.modes, rows.root.rejects_unknown);
        if rows.catch_all.is_some() {
            table = table.unchecked_embeds(rows.catch_all.as_slice());
        }
        Some(Flattened {
            node: Node::of_struct(table),
            first: match rows.first {
                Some(first) => first,
                None => 0,
            },
        })
    }
}

impl<S: Side> Table<S> {
    /// The flat struct that is all that this variant holds, if nothing sets the two apart.
    #[inline]
    pub(in crate::table) fn sole_embed(&self) -> Option<&'static Self> {
        match (self.fields, self.embeds) {
            ([], [embed]) if embed.field.offset == 0 && embed.prefix.is_empty() => {
                plain_table(embed.node, self.modes).filter(|inner| inner.is_flat)
            }
            _ => None,
        }
    }
}
