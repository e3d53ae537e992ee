//! An object with its embeds flattened. Each choice of variants gives one case: a plain list of members.

use alloc::rc::Rc;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Place;
use crate::schema::derived::{Body, Field, Flags};
use crate::schema::description::Schema;
use crate::value::{Map, Value};

/// Where the members of a type count from, if it is only offered what no field took.
const LEFTOVER_DEPTH: usize = 1 << 8;

#[derive(Clone, Default)]
pub(super) struct Case {
    pub(super) members: Vec<Member>,
    pub(super) rests: Vec<Rest>,
    pub(super) rejects_unknown: bool,
    /// Any member may be one of a variant that is not known.
    pub(super) ignores_unknown: bool,
    /// An `other` variant needs a member to hold.
    pub(super) needs_leftover: bool,
    pub(super) notes: Map,
}

#[derive(Clone)]
pub(super) struct Member {
    /// Its name, and then its aliases.
    pub(super) names: Vec<String>,
    pub(super) flags: Flags,
    pub(super) content: Content,
    pub(super) is_required: bool,
    /// The `Option`s around it, which any of their members makes `Some`, innermost first.
    pub(super) options: Vec<usize>,
    pub(super) level: Level,
}

#[derive(Clone)]
pub(super) enum Content {
    Field(Rc<Field>),
    Payload(Rc<Body>),
    Fixed(Value),
    /// It would make this case another.
    Ruled,
}

/// A catch-all.
#[derive(Clone)]
pub(super) struct Rest {
    /// Its keys and its values, unless it takes anything.
    pub(super) entries: Option<(Schema, Schema)>,
    pub(super) prefix: String,
    pub(super) level: Level,
}

/// Where an embedded type stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Level {
    pub(super) depth: usize,
    pub(super) place: Place<'static>,
    pub(super) requires_all: bool,
    /// It is inside an `Option` that is `None` in this case.
    pub(super) is_none: bool,
    /// It shares the object with other fields.
    pub(super) has_siblings: bool,
}

impl Level {
    pub(super) fn is_leftover(self) -> bool {
        self.depth >= LEFTOVER_DEPTH
    }

    pub(super) fn none(mut self) -> Self {
        self.is_none = true;
        self
    }

    pub(super) fn leftover(mut self) -> Self {
        self.depth += LEFTOVER_DEPTH;
        self
    }

    /// The case of a type with no members yet, which may have the attribute that `rejects_unknown`.
    pub(super) fn case(self, rejects_unknown: bool) -> Case {
        // To serde, a struct that is flattened into another sees no unknown member to reject.
        let is_blind = self.place.has_serde_forms() && self.has_siblings;
        Case {
            rejects_unknown: self.place.scope.is_strict || rejects_unknown && !is_blind,
            ..Case::default()
        }
    }

    pub(super) fn member(
        self,
        names: &[impl ToString],
        flags: Flags,
        content: Content,
        is_required: bool,
    ) -> Member {
        let (content, is_required) = match self.is_none {
            true => (Content::Ruled, false),
            false => (content, is_required),
        };
        Member {
            names: names.iter().map(ToString::to_string).collect(),
            flags,
            content,
            is_required,
            options: Vec::new(),
            level: self,
        }
    }

    /// The case of a type that is nothing but a catch-all.
    pub(super) fn catch_all(self, entries: Option<(Schema, Schema)>) -> Case {
        let mut case = Case::default();
        case.rests.push(Rest {
            entries,
            prefix: String::new(),
            level: self,
        });
        case
    }
}

/// Each of the `earlier` cases together with each of the `later`, whose names get the `prefix`.
pub(super) fn combined(earlier: &[Case], prefix: &str, later: Vec<Case>) -> Vec<Case> {
    let mut cases = Vec::new();
    for mut more in later {
        let names = more.members.iter_mut().flat_map(|each| &mut each.names);
        let prefixes = more.rests.iter_mut().map(|each| &mut each.prefix);
        (names.chain(prefixes)).for_each(|name| name.insert_str(0, prefix));
        cases.extend(earlier.iter().map(|case| Case {
            members: [&case.members[..], &more.members].concat(),
            rests: [&case.rests[..], &more.rests].concat(),
            rejects_unknown: case.rejects_unknown || more.rejects_unknown,
            ignores_unknown: case.ignores_unknown || more.ignores_unknown,
            needs_leftover: case.needs_leftover || more.needs_leftover,
            notes: match case.notes.is_empty() {
                true => more.notes.clone(),
                false => case.notes.clone(),
            },
        }));
    }
    cases
}
