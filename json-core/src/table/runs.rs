//! Goes through the fields of a shallow table in the order in which they are written.

use super::{Field, OWN_BITS, Shape, Side, Table, flag};

impl<S: Side> Table<S> {
    /// This table, and those of the structs that it embeds directly.
    #[inline]
    pub(super) fn with_embedded(&self) -> impl Iterator<Item = &Self> {
        let embedded = self
            .embeds
            .iter()
            .filter_map(|embed| match &embed.node.shape {
                Shape::Struct(table) => Some(table),
                _ => None,
            });
        core::iter::once(self).chain(embedded)
    }

    /// Whether any field says `case = "ignore"`.
    #[inline]
    pub(super) fn ignores_case(&self) -> bool {
        self.fields.iter().any(|field| field.has(flag::IGNORE_CASE))
    }
}

/// Fields that follow one another in one struct.
pub(super) struct Run<S: Side> {
    pub(super) fields: &'static [Field<S>],
    /// The struct's address.
    pub(super) base: *mut u8,
    /// The bit number of the first of the fields.
    pub(super) bit: usize,
}

/// Takes turns between the table's own fields and those of its embeds.
pub(super) struct Runs<S: Side> {
    table: &'static Table<S>,
    base: *mut u8,
    /// The next of the table's own fields, the next embed, and that embed's bit number.
    field: usize,
    embed: usize,
    embed_bit: usize,
}

impl<S: Side> Runs<S> {
    #[inline]
    pub(super) fn new(table: &'static Table<S>, base: *mut u8) -> Self {
        Self {
            table,
            base,
            field: 0,
            embed: 0,
            embed_bit: OWN_BITS + table.fields.len(),
        }
    }
}

impl<S: Side> Iterator for Runs<S> {
    type Item = Run<S>;

    #[inline]
    fn next(&mut self) -> Option<Run<S>> {
        loop {
            let embed = self.table.embeds.get(self.embed);
            let (from, to) = (
                self.field,
                embed.map_or(self.table.fields.len(), |embed| embed.position),
            );
            if from < to {
                self.field = to;
                let fields = &self.table.fields[from..to];
                return Some(Run {
                    fields,
                    base: self.base,
                    bit: OWN_BITS + from,
                });
            }
            let (embed, bit) = (embed?, self.embed_bit + OWN_BITS);
            self.embed += 1;
            self.embed_bit += embed.bits();
            if let Shape::Struct(Table {
                fields: fields @ [_, ..],
                ..
            }) = &embed.node.shape
            {
                return Some(Run {
                    fields,
                    base: self.base.wrapping_add(embed.offset),
                    bit,
                });
            }
        }
    }
}
