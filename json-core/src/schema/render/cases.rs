//! An object with its embeds flattened. Each choice of variants gives one case: a plain list of members.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Place, Renderer};
use crate::context::mode;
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
    pub(super) level: Level,
}

#[derive(Clone)]
pub(super) enum Content {
    Field(Rc<Field>),
    Payload(Rc<Body>),
    Fixed(Value),
    /// Its name is known, and no value passes.
    Inert(Rc<Field>),
    /// It would make this case another.
    Ruled,
}

/// A catch-all.
#[derive(Clone)]
pub(super) struct Rest {
    /// Its keys and its values, unless it takes anything.
    pub(super) entries: Option<(Schema, Schema)>,
    pub(super) level: Level,
}

/// Where an embedded type stands.
#[derive(Clone, Default)]
pub(super) struct Level {
    pub(super) depth: usize,
    pub(super) prefix: String,
    pub(super) place: Place<'static>,
    pub(super) requires_all: bool,
    /// The `Option`s around it, which any of its members makes `Some`, outermost first.
    pub(super) options: Vec<usize>,
    /// It is inside an `Option` that is `None` in this case.
    pub(super) is_none: bool,
    /// It is inside an `Option` that serde would leave `None` if a member were missing.
    pub(super) is_forgiving: bool,
    /// It shares the object with other fields.
    pub(super) has_siblings: bool,
}

impl Level {
    pub(super) fn top(renderer: &Renderer<'_>, place: Place<'static>) -> Self {
        Self {
            place: place.inner(),
            requires_all: place.is_attempt || renderer.requires_all(place),
            ..Self::default()
        }
    }

    pub(super) fn is_leftover(&self) -> bool {
        self.depth >= LEFTOVER_DEPTH
    }

    pub(super) fn is_like_serde(&self) -> bool {
        self.place.modes & mode::SERDE_FORMS != 0
    }

    /// To serde, a struct that is flattened into another sees no unknown member to reject.
    pub(super) fn rejects_unknown(&self, by_attribute: bool) -> bool {
        self.place.scope.is_strict || by_attribute && !(self.is_like_serde() && self.has_siblings)
    }

    pub(super) fn none(&self) -> Self {
        self.with(|level| level.is_none = true)
    }

    pub(super) fn leftover(&self) -> Self {
        self.with(|level| level.depth += LEFTOVER_DEPTH)
    }

    pub(super) fn inside(&self, field: &Field) -> Self {
        self.with(|level| level.place.scope.is_unwritten |= field.is_unwritten)
    }

    pub(super) fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    pub(super) fn member(
        &self,
        names: impl IntoIterator<Item: AsRef<str>>,
        flags: Flags,
        content: Content,
        is_required: bool,
    ) -> Member {
        let prefixed = |name: &str| format!("{}{name}", self.prefix);
        Member {
            names: (names.into_iter().map(|name| prefixed(name.as_ref()))).collect(),
            flags,
            content: if self.is_none {
                Content::Ruled
            } else {
                content
            },
            is_required: is_required && !self.is_none && !self.is_forgiving,
            level: self.clone(),
        }
    }

    pub(super) fn rest(&self, entries: Option<(Schema, Schema)>) -> Rest {
        let level = self.clone();
        Rest { entries, level }
    }
}

pub(super) fn each_with(mut cases: Vec<Case>, add: impl Fn(&mut Case)) -> Vec<Case> {
    cases.iter_mut().for_each(add);
    cases
}
