//! Says which member of an embed tree a name belongs to. Readers and writers share it, so that
//! what one writes the other reads into the same place.
//!
//! Everything in the tree is known by a bit number. A node has [`OWN_BITS`] of its own; a table's
//! fields follow, and then its embeds. The variants of an enum share their numbers.

use core::any::TypeId;

use super::names::rank;
use super::{Field, Node, OWN_BITS, Shape, Side, Table, flag};
use crate::options::Options;
use crate::options::switches::{
    MATCH_CASE_INSENSITIVE_NAMES, MATCH_CASE_SENSITIVE_DELIMITER,
    REPORT_ERRORS_WITH_LEGACY_SEMANTICS,
};

/// The variant of the enum at a bit, if it has one.
pub(super) type Variants<'v> = &'v dyn Fn(usize) -> Option<usize>;

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) bit: usize,
    /// No value passes in this direction.
    pub(super) is_inert: bool,
}

/// Where a name belongs.
#[derive(Clone, Copy)]
pub(super) enum Resolved {
    Member(Member),
    /// With case ignored, several members match.
    Ambiguous,
    /// The catch-all at this bit.
    Rest(usize),
    /// Nowhere, and the type has `reject_unknown`.
    Rejected,
    /// Nowhere, and the options decide.
    Unknown,
    /// Nowhere, but it may be a member of a variant that is not known.
    Ignored,
}

/// One part of a tree.
enum Part<'t, S: Side> {
    /// A table, the bit of its first field, and its depth.
    Table(&'t Table<S>, usize, usize),
    /// A catch-all's bit and depth. The raw value of an `other` variant has depth 0.
    Rest(usize, usize),
}

/// What an object is read into or written from.
pub(super) enum Root<S: Side> {
    Node(&'static Node<S>),
    /// A variant's payload, numbered as if it were a struct.
    Table(&'static Table<S>),
}

impl<S: Side> Clone for Root<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Side> Copy for Root<S> {}

fn visit_table<S: Side>(
    table: &Table<S>,
    first: usize,
    depth: usize,
    variants: Variants<'_>,
    visit: &mut impl FnMut(Part<'_, S>),
) {
    visit(Part::Table(table, first, depth));
    for (_, embed, bit) in table.numbered_embeds(first) {
        visit_node(embed.node, bit, depth + 1, variants, visit);
    }
}

fn visit_node<S: Side>(
    node: &Node<S>,
    bit: usize,
    depth: usize,
    variants: Variants<'_>,
    visit: &mut impl FnMut(Part<'_, S>),
) {
    let first = bit + OWN_BITS;
    match &node.shape {
        Shape::Struct(table) => visit_table(table, first, depth, variants, visit),
        Shape::Wrapper(inner, _) => visit_node(inner.node, first, depth, variants, visit),
        Shape::Rest(_) => visit(Part::Rest(bit, depth)),
        Shape::Enum(shape) => {
            let (variant, payload) = (variants(bit), first + shape.own_names().fields.len());
            if variant.is_some_and(|variant| shape.holds_raw(variant)) {
                return visit(Part::Rest(payload, 0));
            }
            visit(Part::Table(shape.own_names(), first, depth));
            if let Some(table) = variant.and_then(|variant| shape.lifted(variant)) {
                visit_table(table, payload, depth, variants, visit);
            }
        }
    }
}

impl<S: Side> Root<S> {
    #[inline]
    fn visit(self, variants: Variants<'_>, mut visit: impl FnMut(Part<'_, S>)) {
        match self {
            Self::Node(node) => visit_node(node, 0, 0, variants, &mut visit),
            Self::Table(table) => visit_table(table, OWN_BITS, 0, variants, &mut visit),
        }
    }

    /// The member with exactly this name that no other shadows.
    pub(super) fn exact(self, name: &[u8], variants: Variants<'_>) -> Option<Member> {
        let mut best: Option<(usize, Member)> = None;
        self.visit(variants, |part| {
            if let Part::Table(table, first, depth) = part
                && let Some((field, index)) = table.find(name)
                && best.is_none_or(|(best, _)| rank(field, depth) < best)
            {
                best = Some((rank(field, depth), member(table, first, index)));
            }
        });
        best.map(|(_, member)| member)
    }

    /// What `find` says of the first embedded type, in any variant, that it says something of.
    pub(super) fn find_embed<R>(self, find: &dyn Fn(TypeId) -> Option<R>) -> Option<R> {
        let embeds = match self {
            Self::Table(table)
            | Self::Node(Node {
                shape: Shape::Struct(table),
                ..
            }) => table.embeds,
            Self::Node(Node {
                shape: Shape::Wrapper(inner, _),
                ..
            }) => core::slice::from_ref(inner),
            Self::Node(Node {
                shape: Shape::Rest(_),
                ..
            }) => &[],
            Self::Node(Node {
                shape: Shape::Enum(shape),
                ..
            }) => {
                let variants =
                    (0..shape.variants.len()).filter(|&variant| !shape.holds_raw(variant));
                let mut tables = variants.filter_map(|variant| shape.lifted(variant));
                return tables.find_map(|table| Self::Table(table).find_embed(find));
            }
        };
        embeds.iter().find_map(|embed| {
            (embed.type_id)()
                .and_then(find)
                .or_else(|| Self::Node(embed.node).find_embed(find))
        })
    }

    /// The bit of the shallowest catch-all.
    pub(super) fn rest(self, variants: Variants<'_>) -> Option<usize> {
        match self.leftovers(variants).0 {
            Resolved::Rest(bit) => Some(bit),
            _ => None,
        }
    }

    /// What becomes of a name that no member has, and whether any field says `case = "ignore"`.
    pub(super) fn leftovers(self, variants: Variants<'_>) -> (Resolved, bool) {
        let (mut rest, mut is_rejected, mut ignores_case) = (None::<(usize, usize)>, false, false);
        self.visit(variants, |part| match part {
            Part::Table(table, ..) => {
                is_rejected |= table.rejects_unknown;
                ignores_case |= table.ignores_case();
            }
            Part::Rest(bit, depth) => rest = rest.into_iter().chain([(depth, bit)]).min(),
        });
        let unknown = if is_rejected {
            Resolved::Rejected
        } else {
            Resolved::Unknown
        };
        let resolved = rest.map_or(unknown, |(_, bit)| Resolved::Rest(bit));
        (resolved, ignores_case)
    }

    /// The member that a name matches with case ignored, given that none matches exactly.
    pub(super) fn inexact(
        self,
        name: &[u8],
        variants: Variants<'_>,
        options: &Options,
    ) -> Option<Resolved> {
        let (mut best, mut is_ambiguous) = (None::<(usize, Member)>, false);
        self.visit(variants, |part| {
            let Part::Table(table, first, depth) = part else {
                return;
            };
            for (field, index) in (0..table.name_count()).map(|place| table.named(place)) {
                let found = member(table, first, index);
                let is_visible = || {
                    let winner = self.exact(field.name_bytes(), variants);
                    winner.is_some_and(|winner| winner.bit == found.bit)
                };
                if field.matches_inexactly(name, options) && is_visible() {
                    is_ambiguous |= best.is_some_and(|(_, best)| best.bit != found.bit);
                    best = best
                        .filter(|&(best, _)| best <= depth)
                        .or(Some((depth, found)));
                }
            }
        });
        match is_ambiguous && !options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS) {
            true => Some(Resolved::Ambiguous),
            false => best.map(|(_, member)| Resolved::Member(member)),
        }
    }
}

fn member<S: Side>(table: &Table<S>, first: usize, index: usize) -> Member {
    Member {
        bit: first + index,
        is_inert: table.fields[index].has(flag::INERT),
    }
}

impl<S: Side> Table<S> {
    /// The one variant whose tag says `case = "ignore"` and matches `tag` so. Options have no say,
    /// since a tag is a value and not a member's name.
    #[cold]
    pub(super) fn find_folded(&self, tag: &[u8]) -> Option<(&'static Field<S>, usize)> {
        let names = (0..self.name_count()).map(|place| self.named(place));
        let mut matches = names.filter(|(field, _)| {
            field.has(flag::IGNORE_CASE)
                && !field.has(flag::INTEGER)
                && folds_alike(field.name(), tag, false)
        });
        let first = matches.next()?;
        matches.all(|other| other.1 == first.1).then_some(first)
    }
}

impl<S: Side> Field<S> {
    /// Whether this field ignores case and has this name if it does.
    #[inline]
    pub(super) fn matches_inexactly(&self, name: &[u8], options: &Options) -> bool {
        let by_option = options.has(MATCH_CASE_INSENSITIVE_NAMES) && !self.has(flag::STRICT_CASE);
        (by_option || self.has(flag::IGNORE_CASE))
            && !self.has(flag::NAMELESS)
            && may_fold_alike(self.name_bytes(), name)
            && folds_alike(
                self.name(),
                name,
                options.has(MATCH_CASE_SENSITIVE_DELIMITER),
            )
    }
}

/// Rules most pairs out by their first letters.
#[inline]
fn may_fold_alike(left: &[u8], right: &[u8]) -> bool {
    match (left.first(), right.first()) {
        (Some(left), Some(right))
            if left.is_ascii_alphanumeric() && right.is_ascii_alphanumeric() =>
        {
            left.eq_ignore_ascii_case(right)
        }
        _ => true,
    }
}

fn folds_alike(left: &str, right: &[u8], delimiters_count: bool) -> bool {
    let counts = |c: &char| delimiters_count || !matches!(c, '_' | '-');
    let right = right.utf8_chunks().flat_map(|piece| piece.valid().chars());
    left.chars()
        .filter(counts)
        .map(fold)
        .eq(right.filter(counts).map(fold))
}

/// Unicode simple case folding: to upper case and then to lower, where each is one character.
fn fold(c: char) -> char {
    fn single(mut mapped: impl ExactSizeIterator<Item = char>, original: char) -> char {
        let is_single = mapped.len() == 1;
        mapped.next().filter(|_| is_single).unwrap_or(original)
    }
    match c {
        '\0'..='\x7f' => c.to_ascii_lowercase(),
        // The dotless i has `I` as its upper case, but does not fold to `i`.
        '\u{131}' => c,
        _ => {
            let upper = single(c.to_uppercase(), c);
            single(upper.to_lowercase(), upper)
        }
    }
}

/// A set of bit numbers that allocates only for a very large struct.
#[derive(Default)]
pub(super) struct Bits {
    first: u64,
    rest: alloc::vec::Vec<u64>,
}

impl Bits {
    const WIDTH: usize = u64::BITS as usize;

    #[inline]
    pub(super) fn has(&self, bit: usize) -> bool {
        let word = match bit / Self::WIDTH {
            0 => self.first,
            word => self.rest.get(word - 1).copied().unwrap_or(0),
        };
        word >> (bit % Self::WIDTH) & 1 != 0
    }

    /// True only if `len` bits from `first` on are all set; it may say no for a very large struct.
    #[inline]
    pub(super) fn has_all(&self, first: usize, len: usize) -> bool {
        first + len < Self::WIDTH && (self.first >> first).trailing_ones() as usize >= len
    }

    #[inline]
    pub(super) fn set(&mut self, bit: usize) {
        match bit / Self::WIDTH {
            0 => self.first |= 1 << bit,
            word => self.set_far(word - 1, bit % Self::WIDTH),
        }
    }

    #[cold]
    fn set_far(&mut self, word: usize, bit: usize) {
        self.rest.resize(self.rest.len().max(word + 1), 0);
        self.rest[word] |= 1 << bit;
    }
}

impl<S: Side> From<&'static Node<S>> for Root<S> {
    fn from(node: &'static Node<S>) -> Self {
        Self::Node(node)
    }
}

impl<S: Side> From<&'static Table<S>> for Root<S> {
    fn from(table: &'static Table<S>) -> Self {
        Self::Table(table)
    }
}

impl From<u64> for Bits {
    fn from(first: u64) -> Self {
        Self {
            first,
            rest: alloc::vec::Vec::new(),
        }
    }
}
