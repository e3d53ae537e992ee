//! Refuses, at compile time, a type in which precedence cannot settle whose a name is.
//!
//! serde compiles such types, so a `like_serde` one is only marked as overlapping.
//! `track_caller` keeps these functions out of the compiler's message.

use super::lookup::same;
use super::precedence::rank;
use super::{Embed, Field, Lifting, Shape, Side, Style, Table, flag};

const ABSENT: usize = usize::MAX;

/// A name, or with `None` a catch-all.
type Sought<'a> = Option<&'a [u8]>;

/// What a walk through a type's tables, in all its variants, is for. A `const` has no closures.
enum Task<'a, S: Side> {
    Seek(Sought<'a>),
    /// To [check](check_one) each name in this table, which has it under this prefix.
    Check(&'a Table<S>, &'a [u8]),
}

#[derive(Clone, Copy)]
struct Found {
    /// The best that what is sought has.
    rank: usize,
    is_tag: bool,
    /// A name that has been checked is in several parts.
    overlaps: bool,
}

impl Found {
    const NONE: Self = Self {
        rank: ABSENT,
        is_tag: false,
        overlaps: false,
    };

    const fn add(&mut self, other: Self) {
        if other.rank < self.rank {
            self.rank = other.rank;
        }
        self.is_tag |= other.is_tag;
        self.overlaps |= other.overlaps;
    }
}

#[track_caller]
const fn in_names<S: Side>(table: &Table<S>, task: &Task<S>, depth: usize, is_tag: bool) -> Found {
    let (mut found, mut place) = (Found::NONE, 0);
    if let Task::Seek(Some(name)) = task
        && let Some((field, _)) = table.find(name)
    {
        (found.rank, found.is_tag) = (rank(depth, field.has(flag::RENAMED)), is_tag);
    }
    while let Task::Check(root, prefix) = *task
        && place < table.name_count()
    {
        let field = table.named(place).0;
        found.overlaps |= match (field.name.as_bytes(), prefix) {
            _ if field.has(flag::NAMELESS) => false,
            (name, []) => check_one(root, Some(name)),
            (name, _) => check_one(root, Some(join(&mut [0; ROOM], &[prefix, name]))),
        };
        place += 1;
    }
    found
}

#[track_caller]
const fn in_table<S: Side>(table: &Table<S>, task: &Task<S>, depth: usize) -> Found {
    let (mut found, mut embeds) = (in_names(table, task, depth, false), table.embeds);
    while let [embed, rest @ ..] = embeds {
        found.add(in_embed(embed, task, depth + 1));
        embeds = rest;
    }
    found
}

#[track_caller]
const fn in_embed<S: Side>(embed: &Embed<S>, task: &Task<S>, depth: usize) -> Found {
    let (mut found, mut room);
    found = Found::NONE;
    let task = match (embed.prefix.as_bytes(), task) {
        ([], _) => task,
        (_, Task::Seek(None)) => return found,
        (prefix, Task::Seek(Some(name))) => match name.split_at_checked(prefix.len()) {
            Some((head, rest)) if same(head, prefix) => &Task::Seek(Some(rest)),
            _ => return found,
        },
        (prefix, Task::Check(root, outer)) => {
            room = [0; ROOM];
            &Task::Check(root, join(&mut room, &[outer, prefix]))
        }
    };
    match (embed.lifting, &embed.node.shape, task) {
        (Lifting::CatchAll, _, Task::Seek(None)) => found.rank = depth,
        (Lifting::CatchAll | Lifting::Opaque, ..) => {}
        (_, Shape::Wrapper(shape), _) => found = in_embed(shape.held(), task, depth),
        (
            _,
            Shape::Struct(Table {
                style: Style::Tuple,
                ..
            }),
            Task::Check(root, _),
        ) => assert!(
            root.is_like_serde(),
            "a tuple struct is written as an array, so it has no members to lift; give its fields names"
        ),
        // A type that has one embed and nothing else can add no tie.
        (.., Task::Check(root, _)) if root.slot_count() == 1 => {}
        (_, Shape::Struct(table), _) => found = in_table(table, task, depth),
        (_, Shape::Enum(shape), _) => {
            found = in_names(shape.own_names(), task, depth, true);
            let mut variant = 0;
            while variant < shape.variants.len() {
                if let (Some(table), false) = (shape.lifted(variant), shape.holds_raw(variant)) {
                    found.add(in_table(table, task, depth));
                }
                variant += 1;
            }
        }
        _ => {}
    }
    found
}

/// Checks what stands for `sought` in each part of `root`, and returns whether several do.
#[track_caller]
const fn check_one<S: Side>(root: &Table<S>, sought: Sought) -> bool {
    let (mut best, mut embeds) = (in_names(root, &Task::Seek(sought), 0, false), root.embeds);
    let (mut count, mut is_tied) = ((best.rank != ABSENT) as usize, false);
    while let [embed, rest @ ..] = embeds {
        let here = in_embed(embed, &Task::Seek(sought), 1);
        if here.rank != ABSENT {
            count += 1;
            is_tied = here.rank == best.rank || (is_tied && here.rank > best.rank);
            best.add(here);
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

/// Refuses a table whose embeds leave a tie, and returns whether they share a name with each other
/// or with its fields. Each name is looked up in each table's index, so the work is not quadratic.
#[track_caller]
pub(super) const fn check_embeds<S: Side>(table: &Table<S>) -> bool {
    let has_catch_alls = table.summary.has_catch_all && check_one(table, None);
    let (mut overlaps, mut embeds) = (has_catch_alls && table.is_like_serde(), table.embeds);
    while let [embed, rest @ ..] = embeds {
        overlaps |= in_embed(embed, &Task::Check(table, b""), 1).overlaps;
        embeds = rest;
    }
    overlaps
}

impl<S: Side> Table<S> {
    /// Whether the table, or anything that it embeds, has this name.
    pub(in crate::table) const fn lists(&self, name: &[u8]) -> bool {
        in_table(self, &Task::Seek(Some(name)), 0).rank != ABSENT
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
