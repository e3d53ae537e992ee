//! Refuses, at compile time, a type in which precedence cannot settle whose a name is.
//!
//! serde compiles such types, so a `like_serde` one is only marked as overlapping.
//! `track_caller` keeps these functions out of the compiler's message.

use super::lookup::same;
use super::precedence::rank;
use super::{Embed, Field, Lifting, Shape, Side, Style, Table, flag};

const ABSENT: usize = usize::MAX;

/// The best that a name or a catch-all does in some part of a type, in any variant.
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

    const fn or(mut self, other: Self) -> Self {
        if other.rank < self.rank {
            self.rank = other.rank;
        }
        self.is_tag |= other.is_tag;
        self
    }
}

/// A name, or with `None` a catch-all.
type Sought<'a> = Option<&'a [u8]>;

const fn best_own<S: Side>(table: &Table<S>, sought: Sought, depth: usize, is_tag: bool) -> Best {
    if let Some(name) = sought
        && let Some((field, _)) = table.find(name)
    {
        let rank = rank(depth, field.has(flag::RENAMED));
        return Best { rank, is_tag };
    }
    Best::NONE
}

const fn best_in_table<S: Side>(table: &Table<S>, sought: Sought, depth: usize) -> Best {
    let (mut best, mut embeds) = (best_own(table, sought, depth, false), table.embeds);
    while let [embed, rest @ ..] = embeds {
        (best, embeds) = (best.or(best_in_embed(embed, sought, depth + 1)), rest);
    }
    best
}

const fn best_in_embed<S: Side>(embed: &Embed<S>, mut sought: Sought, depth: usize) -> Best {
    if let prefix @ [_, ..] = embed.prefix.as_bytes() {
        let Some(name) = sought else {
            return Best::NONE;
        };
        match name.split_at_checked(prefix.len()) {
            Some((head, rest)) if same(head, prefix) => sought = Some(rest),
            _ => return Best::NONE,
        }
    }
    match (embed.lifting, &embed.node.shape) {
        (Lifting::CatchAll, _) if sought.is_none() => Best {
            rank: depth,
            is_tag: false,
        },
        (Lifting::Listed, Shape::Struct(table)) => best_in_table(table, sought, depth),
        (Lifting::Listed, Shape::Wrapper(shape)) => best_in_embed(shape.held(), sought, depth),
        (Lifting::Listed, Shape::Enum(shape)) => {
            let (mut best, mut variant) = (best_own(shape.own_names(), sought, depth, true), 0);
            while variant < shape.variants.len() {
                if let (Some(table), false) = (shape.lifted(variant), shape.holds_raw(variant)) {
                    best = best.or(best_in_table(table, sought, depth));
                }
                variant += 1;
            }
            best
        }
        _ => Best::NONE,
    }
}

/// Checks what stands for `sought` in each part of `root`, and returns whether several do.
#[track_caller]
const fn check_one<S: Side>(root: &Table<S>, sought: Sought) -> bool {
    let (mut best, mut embeds) = (best_own(root, sought, 0, false), root.embeds);
    let (mut count, mut is_tied) = ((best.rank != ABSENT) as usize, false);
    while let [embed, rest @ ..] = embeds {
        let here = best_in_embed(embed, sought, 1);
        if here.rank != ABSENT {
            count += 1;
            is_tied = here.rank == best.rank || (is_tied && here.rank > best.rank);
            best = best.or(here);
        }
        embeds = rest;
    }
    match sought {
        _ if root.is_like_serde() => count > 1,
        Some(name) if count > 1 && best.is_tag => tag_clash(name),
        Some(name) if is_tied => fail(
            "two embedded members at the same depth are named \"",
            name,
            "\"; rename one, give an embed a `prefix`, or shadow both with a field of that name",
        ),
        None if is_tied => panic!("two catch-alls are embedded at the same depth; keep one"),
        None if count > 0 && root.rejects_unknown => {
            panic!("`reject_unknown` can never apply beside a catch-all; remove one of them")
        }
        _ => count > 1,
    }
}

/// Checks each name of `table`, which lies under `prefix` in `root`.
#[track_caller]
const fn check_names<S: Side>(root: &Table<S>, table: &Table<S>, prefix: &[u8]) -> bool {
    let (mut overlaps, mut place) = (false, 0);
    while place < table.name_count() {
        let field = table.named(place).0;
        overlaps |= match (field.name.as_bytes(), prefix) {
            _ if field.has(flag::NAMELESS) => false,
            (name, []) => check_one(root, Some(name)),
            (name, _) => check_one(root, Some(join(&mut [0; ROOM], &[prefix, name]))),
        };
        place += 1;
    }
    overlaps
}

#[track_caller]
const fn check_lifted<S: Side>(root: &Table<S>, mut embeds: &[Embed<S>], outer: &[u8]) -> bool {
    let mut overlaps = false;
    while let [embed, rest @ ..] = embeds {
        overlaps |= match embed.prefix.as_bytes() {
            [] => check_embed(root, embed, outer),
            own => check_embed(root, embed, join(&mut [0; ROOM], &[outer, own])),
        };
        embeds = rest;
    }
    overlaps
}

#[track_caller]
const fn check_table<S: Side>(root: &Table<S>, table: &Table<S>, prefix: &[u8]) -> bool {
    check_names(root, table, prefix) | check_lifted(root, table.embeds, prefix)
}

#[track_caller]
const fn check_embed<S: Side>(root: &Table<S>, embed: &Embed<S>, prefix: &[u8]) -> bool {
    // A type that has one embed and nothing else can add no tie.
    let has_rivals = root.slot_count() > 1;
    match (embed.lifting, &embed.node.shape) {
        (Lifting::Listed, Shape::Struct(table)) => {
            assert!(
                !matches!(table.style, Style::Tuple) || root.is_like_serde(),
                "a tuple struct is written as an array, so it has no members to lift; give its fields names"
            );
            has_rivals && check_table(root, table, prefix)
        }
        (Lifting::Listed, Shape::Wrapper(shape)) => check_embed(root, shape.held(), prefix),
        (Lifting::Listed, Shape::Enum(shape)) if has_rivals => {
            let (mut overlaps, mut variant) = (check_names(root, shape.own_names(), prefix), 0);
            while variant < shape.variants.len() {
                if let Some(table) = shape.lifted(variant) {
                    overlaps |= check_table(root, table, prefix);
                }
                variant += 1;
            }
            overlaps
        }
        _ => false,
    }
}

/// Refuses a table whose embeds leave a tie, and returns whether they share a name with each other
/// or with its fields. Each name is looked up in each table's index, so the work is not quadratic.
#[track_caller]
pub(super) const fn check_embeds<S: Side>(table: &Table<S>) -> bool {
    (table.summary.has_catch_all && check_one(table, None) && table.is_like_serde())
        | check_lifted(table, table.embeds, b"")
}

impl<S: Side> Table<S> {
    /// Whether the table, or anything that it embeds, has this name.
    pub(in crate::table) const fn lists(&self, name: &[u8]) -> bool {
        best_in_table(self, Some(name), 0).rank != ABSENT
    }
}

/// Refuses a table that has a member with the name of the tag beside it, or returns that it has.
#[track_caller]
pub(super) const fn check_tag<S: Side>(key: &Field<S>, table: &Table<S>) -> bool {
    let clashes = table.lists(key.name.as_bytes());
    if clashes && !table.is_like_serde() {
        tag_clash(key.name.as_bytes());
    }
    clashes
}

#[track_caller]
const fn tag_clash(name: &[u8]) -> ! {
    fail(
        "a member has the same name as an enum's tag, \"",
        name,
        "\"; rename one of them",
    )
}

/// The most bytes that are joined.
const ROOM: usize = 512;

const fn join<'a>(room: &'a mut [u8; ROOM], mut pieces: &[&[u8]]) -> &'a [u8] {
    let mut len = 0;
    while let [piece, rest @ ..] = pieces {
        assert!(
            len + piece.len() <= ROOM,
            "a name and its prefixes take more than 512 bytes"
        );
        let free = room.split_at_mut(len).1;
        free.split_at_mut(piece.len()).0.copy_from_slice(piece);
        (len, pieces) = (len + piece.len(), rest);
    }
    room.split_at(len).0
}

/// Panics with the three pieces, as a `const` cannot format.
#[track_caller]
const fn fail(before: &str, name: &[u8], after: &str) -> ! {
    let name = if name.len() <= ROOM / 2 { name } else { b"..." };
    let pieces = [before.as_bytes(), name, after.as_bytes()];
    match core::str::from_utf8(join(&mut [0; ROOM], &pieces)) {
        Ok(message) => panic!("{}", message),
        Err(_) => panic!("two members have the same name"),
    }
}
