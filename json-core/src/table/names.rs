//! Finds names in tables, and settles at compile time which of two equal names wins.

use super::{Embed, Field, Node, PATTERN, Shape, Side, Style, Table, Tagging, flag};
use crate::wire::simd;

/// The hash of a table's index. The derives compute the same. It needs no secret, since the names
/// in a table do not come from the input.
#[inline(always)]
pub(super) const fn hash(name: &[u8]) -> usize {
    let len = name.len();
    if len == 0 {
        return 0;
    }
    let sample = u32::from_le_bytes([len as u8, name[0], name[len / 2], name[len - 1]]);
    let mixed = sample.wrapping_add(name[len.saturating_sub(2)] as u32 * 0x9e37);
    (mixed.wrapping_mul(0x9e37_79b1) >> 16) as usize
}

/// `==`, which is not yet `const`. Names are short, so words beat a call to `memcmp`.
#[inline]
const fn same(mut left: &[u8], mut right: &[u8]) -> bool {
    if left.len() != right.len() {
        return false;
    }
    while let (Some((a, after_a)), Some((b, after_b))) =
        (left.split_first_chunk(), right.split_first_chunk())
    {
        if u32::from_ne_bytes(*a) != u32::from_ne_bytes(*b) {
            return false;
        }
        (left, right) = (after_a, after_b);
    }
    while let ([a, after_a @ ..], [b, after_b @ ..]) = (left, right) {
        if *a != *b {
            return false;
        }
        (left, right) = (after_a, after_b);
    }
    true
}

impl<S: Side> Table<S> {
    pub(super) const fn name_count(&self) -> usize {
        self.fields.len() + self.aliases.len()
    }

    /// A field or alias, by its place among the fields and then the aliases, and its field's index.
    #[inline]
    pub(super) const fn named(&self, place: usize) -> (&'static Field<S>, usize) {
        if place < self.fields.len() {
            return (&self.fields[place], place);
        }
        let alias = &self.aliases[place - self.fields.len()];
        (alias, alias.offset as usize)
    }

    /// The field or alias with exactly this name, and its field's index.
    #[inline]
    pub(super) const fn find(&self, name: &[u8]) -> Option<(&'static Field<S>, usize)> {
        let slots = self.index.as_chunks::<2>().0;
        let mut slot = hash(name);
        while !slots.is_empty() {
            slot &= slots.len() - 1;
            let Some(place) = u16::from_le_bytes(slots[slot]).checked_sub(1) else {
                break;
            };
            let found = self.named(place as usize);
            if same(found.0.name_bytes(), name) {
                return Some(found);
            }
            slot += 1;
        }
        None
    }
}

impl<S: Side> Table<S> {
    /// The index of the field that is read and whose `"name":` the input starts with.
    #[inline(never)]
    pub(super) fn find_spelled(&self, input: &[u8; PATTERN + 1]) -> Option<usize> {
        let (spelled, blocks) = (input.first_chunk()?, input[1..].as_chunks().0);
        let stops = simd::string_stops(&blocks[0]) | simd::string_stops(&blocks[1]) << simd::WIDTH;
        let len = stops.trailing_zeros() as usize;
        let slots = self.index.as_chunks::<2>().0;
        let mut slot = hash(&input[1..][..len]);
        loop {
            slot &= slots.len().wrapping_sub(1);
            let index = usize::from(u16::from_le_bytes(*slots.get(slot)?).checked_sub(1)?);
            let field = self.fields.get(index)?;
            if simd::common_prefix(spelled, field.pattern(1)) >= len + 3 {
                return (!field.has(flag::ESCAPED | flag::LONG | flag::INERT)
                    && usize::from(field.len) == len)
                    .then_some(index);
            }
            slot += 1;
        }
    }
}

/// The standing of a name: the lower wins. Shallower is better, and then renamed.
pub(super) const fn rank<S: Side>(field: &Field<S>, depth: usize) -> usize {
    2 * depth + !field.has(flag::RENAMED) as usize
}

const ABSENT: usize = usize::MAX;

/// The best that a name or a catch-all does in some part of an embed tree, in any variant.
#[derive(Clone, Copy)]
struct Best {
    rank: usize,
    is_tag: bool,
}

impl Best {
    const NONE: Self = Self {
        rank: ABSENT,
        is_tag: false,
    };

    const fn or(self, other: Self) -> Self {
        Self {
            rank: if other.rank < self.rank {
                other.rank
            } else {
                self.rank
            },
            is_tag: self.is_tag || other.is_tag,
        }
    }
}

/// A name, or with `None` a catch-all.
type Sought = Option<&'static [u8]>;

const fn best_own<S: Side>(table: &Table<S>, sought: Sought, depth: usize, is_tag: bool) -> Best {
    let Some(name) = sought else {
        return Best::NONE;
    };
    match table.find(name) {
        Some((field, _)) => Best {
            rank: rank(field, depth),
            is_tag,
        },
        None => Best::NONE,
    }
}

const fn best_in_table<S: Side>(table: &Table<S>, sought: Sought, depth: usize) -> Best {
    let (mut best, mut i) = (best_own(table, sought, depth, false), 0);
    while i < table.embeds.len() {
        best = best.or(best_in_node(table.embeds[i].node, sought, depth + 1));
        i += 1;
    }
    best
}

const fn best_in_node<S: Side>(node: &Node<S>, sought: Sought, depth: usize) -> Best {
    match &node.shape {
        Shape::Struct(table) => best_in_table(table, sought, depth),
        Shape::Wrapper(inner, _) => best_in_node(inner.node, sought, depth),
        Shape::Rest(_) if sought.is_none() => Best {
            rank: depth,
            is_tag: false,
        },
        Shape::Rest(_) => Best::NONE,
        Shape::Enum(shape) => {
            let (mut best, mut i) = (best_own(shape.own_names(), sought, depth, true), 0);
            while i < shape.variants.len() {
                if let (Some(table), false) = (shape.lifted(i), shape.holds_raw(i)) {
                    best = best.or(best_in_table(table, sought, depth));
                }
                i += 1;
            }
            best
        }
    }
}

/// Checks what stands for `sought` in each part of `root`, and returns whether several do.
const fn check_one<S: Side>(root: &Table<S>, sought: Sought) -> bool {
    let mut best = best_own(root, sought, 0, false);
    let (mut count, mut is_tied, mut i) = ((best.rank != ABSENT) as usize, false, 0);
    while i < root.embeds.len() {
        let here = best_in_node(root.embeds[i].node, sought, 1);
        if here.rank != ABSENT {
            count += 1;
            is_tied = here.rank == best.rank || (is_tied && here.rank > best.rank);
            best = best.or(here);
        }
        i += 1;
    }
    match sought {
        Some(name) if count > 1 && best.is_tag => tag_clash(name),
        Some(name) if is_tied => fail(
            "two embedded members at the same depth are named \"",
            name,
            "\"; rename one, or shadow both with a field of that name",
        ),
        None if is_tied => panic!("two catch-alls are embedded at the same depth; keep one"),
        None if count > 0 && root.rejects_unknown => {
            panic!("`reject_unknown` can never apply beside a catch-all; remove one of them")
        }
        _ => count > 1,
    }
}

const fn check_own_names<S: Side>(root: &Table<S>, table: &Table<S>) -> bool {
    let (mut overlaps, mut i) = (false, 0);
    while i < table.name_count() {
        let field = table.named(i).0;
        overlaps |= !field.has(flag::NAMELESS) && check_one(root, Some(field.name_bytes()));
        i += 1;
    }
    overlaps
}

const fn check_embeds<S: Side>(root: &Table<S>, embeds: &[Embed<S>]) -> bool {
    let (mut overlaps, mut i) = (false, 0);
    while i < embeds.len() {
        overlaps |= embeds[i].node.overlaps | check_node(root, embeds[i].node);
        i += 1;
    }
    overlaps
}

const fn check_node<S: Side>(root: &Table<S>, node: &Node<S>) -> bool {
    match &node.shape {
        Shape::Struct(table) => {
            assert!(
                !matches!(table.style, Style::Tuple | Style::Newtype),
                "`embed` needs a struct with named fields, and this is a tuple struct or a newtype"
            );
            check_own_names(root, table) | check_embeds(root, table.embeds)
        }
        Shape::Wrapper(inner, _) => check_node(root, inner.node),
        Shape::Rest(_) => false,
        Shape::Enum(shape) => {
            assert!(
                !matches!(shape.tagging, Tagging::Untagged),
                "`embed` cannot tell the variants of an untagged enum apart; give the enum a `tag`"
            );
            let (mut overlaps, mut i) = (check_own_names(root, shape.own_names()), 0);
            while i < shape.variants.len() {
                if let Some(table) = shape.lifted(i) {
                    overlaps |= check_own_names(root, table) | check_embeds(root, table.embeds);
                }
                i += 1;
            }
            overlaps
        }
    }
}

/// Refuses a table whose embeds leave a tie, and returns whether any name occurs twice in it.
/// Each name is looked up in each table's index, so the work is not quadratic.
pub(super) const fn check_table<S: Side>(table: &Table<S>) -> bool {
    check_one(table, None);
    check_embeds(table, table.embeds)
}

/// Refuses a variant that has a member with the name of the enum's tag.
pub(super) const fn check_tag<S: Side>(keys: &Table<S>, variant: &Table<S>) {
    if let [tag, ..] = keys.fields
        && best_in_table(variant, Some(tag.name_bytes()), 0).rank != ABSENT
    {
        tag_clash(tag.name_bytes());
    }
}

const fn tag_clash(name: &[u8]) -> ! {
    fail(
        "a member has the same name as an enum's tag, \"",
        name,
        "\"; rename one of them",
    )
}

/// Panics with the three pieces, as a `const` cannot format.
const fn fail(before: &str, name: &[u8], after: &str) -> ! {
    let mut text = [0; 512];
    let name = if name.len() <= 256 { name } else { b"..." };
    let pieces = [before.as_bytes(), name, after.as_bytes()];
    let (mut len, mut i) = (0, 0);
    while i < pieces.len() {
        text.split_at_mut(len)
            .1
            .split_at_mut(pieces[i].len())
            .0
            .copy_from_slice(pieces[i]);
        len += pieces[i].len();
        i += 1;
    }
    match core::str::from_utf8(text.split_at(len).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => panic!("two members have the same name"),
    }
}
