//! Describes a struct and the structs that it embeds as if all their fields were its own, so that
//! the loops for flat structs can read it.

use super::lookup::hash;
use super::{Embed, Field, Lifting, Node, Shape, Side, Style, Table, flag};

/// What a flattened table refers to. A generic constant cannot have a length that it computes, so
/// there is room for `N` fields.
pub(in crate::table) struct Rows<S: Side, const N: usize> {
    fields: [Field<S>; N],
    /// The whole name of each field that has a prefix.
    prefixed: [Option<Text>; N],
    index: [[[u8; 2]; 4]; N],
    len: usize,
    /// Where the field that is declared first has gone.
    first: Option<usize>,
    catch_all: Option<Embed<S>>,
    root: &'static Table<S>,
}

/// A name in the form that a [`Field`] takes it.
#[derive(Clone, Copy)]
struct Text {
    bytes: [u8; 64],
    len: usize,
}

impl Text {
    const EMPTY: Self = Self {
        bytes: [b' '; 64],
        len: 0,
    };

    /// `None` if the name gets too long, or needs an escape.
    const fn and(mut self, mut more: &[u8]) -> Option<Self> {
        while let [byte, rest @ ..] = more {
            if self.len + 4 == self.bytes.len() || matches!(byte, ..b' ' | b'"' | b'\\') {
                return None;
            }
            self.bytes[self.len + 2] = *byte;
            (self.len, more) = (self.len + 1, rest);
        }
        (self.bytes[0], self.bytes[1]) = (b',', b'"');
        (self.bytes[self.len + 2], self.bytes[self.len + 3]) = (b'"', b':');
        Some(self)
    }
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
                && !(node.is_validated || node.summary.overlaps) =>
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
            prefixed: [None; N],
            index: [[[0; 2]; 4]; N],
            len: 0,
            first: None,
            catch_all: None,
            root,
        };
        match rows.add_table(root, 0, Text::EMPTY) {
            true => Some(rows),
            false => None,
        }
    }

    /// Adds the slots of the struct that lies at `offset`: its own fields first, as an error lists
    /// them. Returns whether each can take the `prefix`.
    const fn add_table(&mut self, table: &Table<S>, offset: u32, prefix: Text) -> bool {
        let (start, mut added, mut embeds) = (self.len, 0, table.embeds);
        while added < table.fields.len() {
            let field = &table.fields[added];
            self.fields[self.len] = field.moved_by(offset);
            if prefix.len > 0 {
                self.prefixed[self.len] = prefix.and(field.name.as_bytes());
                if self.prefixed[self.len].is_none() {
                    return false;
                }
            }
            (self.len, added) = (self.len + 1, added + 1);
        }
        loop {
            let declared_before = match embeds {
                [embed, ..] => embed.position,
                [] => added,
            };
            if self.first.is_none() && declared_before > 0 {
                self.first = Some(start);
            }
            let [embed, rest @ ..] = embeds else {
                return true;
            };
            match (&embed.node.shape, prefix.and(embed.prefix.as_bytes())) {
                (Shape::Struct(inner), Some(prefix)) => {
                    if !self.add_table(inner, embed.field.moved_by(offset).offset, prefix) {
                        return false;
                    }
                }
                (_, None | Some(Text { len: 1.., .. })) => return false,
                _ => self.catch_all = Some(embed.moved_by(offset)),
            }
            embeds = rest;
        }
    }

    /// Gives the fields their whole names, which stay in `rows`, and indexes those.
    pub(in crate::table) const fn named(rows: &'static Option<Self>) -> Option<Self> {
        let Some(rows) = rows else { return None };
        let mut named = Self {
            fields: [const { Field::UNUSED }; N],
            catch_all: match &rows.catch_all {
                Some(embed) => Some(embed.moved_by(0)),
                None => None,
            },
            len: 0,
            ..*rows
        };
        while named.len < rows.len {
            let field = &rows.fields[named.len];
            named.add_field(match &rows.prefixed[named.len] {
                Some(Text { bytes, len }) => match str::from_utf8(bytes) {
                    Ok(text) => field.renamed(text, *len),
                    Err(_) => return None,
                },
                None => field.moved_by(0),
            });
        }
        Some(named)
    }

    const fn add_field(&mut self, field: Field<S>) {
        let (index, mut slot) = (self.index.as_flattened_mut(), hash(field.name.as_bytes()));
        while !matches!(index[slot % index.len()], [0, 0]) {
            slot += 1;
        }
        if !field.has(flag::NAMELESS) {
            index[slot % index.len()] = (self.len as u16 + 1).to_le_bytes();
        }
        self.fields[self.len] = field;
        self.len += 1;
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
