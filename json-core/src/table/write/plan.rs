//! Writes an object whose parts must know of each other's names: a member that comes later may
//! shadow one that comes earlier, and a catch-all may have the name of no field.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::embeds::{Embedded, Members};
use super::lift::{not_an_object, write_only_catch_all};
use super::{Name, Object, Prefixes, Visitor, Writable, Write};
use crate::error::Result;
use crate::options::switches::MATCH_CASE_INSENSITIVE_NAMES;
use crate::table::model::precedence::{Nesting, Role, Scopes};
use crate::table::model::{Embed, Enum, Lifting, Node, Shape, Style, Summary, Table, flag};
use crate::text::Encoder;
use crate::typed::adapter::MarshalAs;
use crate::typed::slot::{Slot, Written, write};

/// The bits of a scope's `owner`.
pub(super) const INSIDE_VARIANT: usize = 1;
/// It belongs to an `Option` that is `None`, whose names still count.
const ABSENT: usize = 2;

/// In place of a variant's index: the object is the value as a whole.
pub const WHOLE: usize = usize::MAX;

/// The scopes of one object, in the order in which its value lists them.
pub(super) struct Plan<'v> {
    pub(super) scopes: Scopes<Write>,
    /// The catch-alls that have members, by their scopes.
    pub(super) catch_alls: SmallVec<[(usize, &'v dyn Members); 1]>,
    pub(super) has_opaque: bool,
    at: Place,
}

/// Where in the type the plan is being made.
#[derive(Clone, Copy, Default)]
struct Place {
    /// Those that are still to come.
    embeds: &'static [Embed<Write>],
    shape: Option<&'static Enum<Write>>,
    /// The table is that of an `other` variant, whose raw value has the tag too.
    holds_raw: bool,
    nesting: Nesting,
    owner: usize,
}

const NO_NAMES: &Table<Write> = &Table::EMPTY;

impl Plan<'_> {
    fn add_scope(&mut self, table: &'static Table<Write>, role: Role) -> usize {
        (self.scopes).push(table, role, self.at.nesting, self.at.owner)
    }

    fn enter_table(&mut self, table: &'static Table<Write>) {
        (self.at.embeds, self.at.nesting) = (table.embeds, self.at.nesting.of_fields(table));
        self.scopes.push_body(table, self.at.nesting, self.at.owner);
    }

    #[inline]
    fn enter(&mut self, node: &'static Node<Write>) {
        match &node.shape {
            Shape::Struct(table) => self.enter_table(table),
            Shape::Enum(shape) => self.at.shape = Some(shape),
            _ => {}
        }
    }
}

impl<'v> Visitor<'v> for Plan<'v> {
    fn variant(&mut self, index: usize) {
        let Some(shape) = self.at.shape else { return };
        self.at.holds_raw = shape.holds_raw(index);
        if !self.at.holds_raw {
            self.add_scope(shape.own_names(), Role::EnumNames);
        }
        self.at.owner |= INSIDE_VARIANT;
        self.enter_table(shape.lifted(index).unwrap_or(NO_NAMES));
    }

    fn embed<P: Prefixes>(&mut self, _: P, part: impl Embedded<'v>) {
        let (embed, outer) = (self.at.embeds.split_off_first(), self.at);
        self.at.nesting = match (core::mem::take(&mut self.at.holds_raw), embed) {
            (false, Some(embed)) => self.scopes.nest(outer.nesting, embed),
            _ => outer.nesting.of_raw(),
        };
        part.list(self);
        self.at = outer;
    }

    fn listed<T: Writable>(&mut self, value: &'v T) {
        self.enter(T::NODE);
        value.members(self);
    }

    fn opaque<T, A: MarshalAs<T>>(&mut self, _: &T) {
        self.has_opaque = true;
        self.add_scope(NO_NAMES, Role::Opaque(0));
    }

    fn absent(&mut self, node: &'static Node<Write>) {
        let outer = self.at;
        self.at.owner |= ABSENT;
        match &node.shape {
            _ if node.is_opaque() => {}
            Shape::Struct(table) => {
                self.enter_table(table);
                let own = self.at.nesting;
                for embed in table.embeds {
                    self.at.nesting = self.scopes.nest(own, embed);
                    self.absent(embed.node);
                }
            }
            Shape::Wrapper(shape) => self.absent(shape.held().node),
            Shape::Enum(shape) => drop(self.add_scope(shape.own_names(), Role::EnumNames)),
            _ => drop(self.add_scope(NO_NAMES, Role::CatchAll(0))),
        }
        self.at = outer;
    }

    fn catch_all(&mut self, members: &'v impl Members) {
        let scope = self.add_scope(NO_NAMES, Role::CatchAll(0));
        if members.has_members() {
            self.catch_alls.push((scope, members));
        }
    }
}

/// Writes the members that the plan leaves visible.
struct Planned<'p, 's, 'e, 'v> {
    object: &'p mut Object<'s, 'e, 'v>,
    prefixes: Vec<&'static Name>,
    plan: &'p Plan<'v>,
    /// The scope of the fields that are being listed. That of their tag comes just before it.
    scope: usize,
    /// The first scope that has not been reached.
    next: usize,
}

impl<'e, 'v> Planned<'_, '_, 'e, 'v> {
    /// Goes to the next scope that the value lists members for.
    fn advance(&mut self) -> usize {
        let mut later = self.plan.scopes.list.iter().skip(self.next);
        let passed = later.position(|scope| {
            scope.owner & ABSENT == 0 && !matches!(scope.role, Role::EnumNames | Role::StructTag)
        });
        self.next += passed.map_or(0, |passed| passed + 1);
        self.next.saturating_sub(1)
    }

    /// Has `write` write the member `name`, unless that is shadowed. An enum's own member cannot be
    /// left out, so then it is an error.
    fn member(
        &mut self,
        name: &Name,
        write: impl FnOnce(&mut Object<'_, 'e, 'v, &[&'static Name]>),
    ) {
        let scope = self.scope.saturating_sub(name.has(flag::CONTENT).into());
        let scopes = &self.plan.scopes;
        let winner = || match self.prefixes.is_empty() {
            true => scopes.exact(name.name.as_bytes()),
            false => scopes.exact(scopes.full_name(scope, name).as_bytes()),
        };
        if !scopes.overlaps || winner().is_none_or(|winner| winner.scope == scope) {
            self.object.under(&self.prefixes[..], write);
        } else if scopes.list[scope].role == Role::EnumNames {
            (self.object).then(|enc, pos| Err(enc.duplicate(name.name.as_str(), pos)));
        }
    }
}

impl<'v> Visitor<'v> for Planned<'_, '_, '_, 'v> {
    fn omits_zeros(&self) -> bool {
        self.object.omits_zeros()
    }

    fn field<T, A: MarshalAs<T>>(&mut self, name: &'static Name, value: &T) {
        self.member(name, |object| object.field::<T, A>(name, value));
    }

    fn field_unless_empty<T, A: MarshalAs<T>>(&mut self, name: &'static Name, value: &T) {
        self.member(name, |it| it.field_unless_empty::<T, A>(name, value));
    }

    fn variant(&mut self, _: usize) {
        self.scope = self.advance();
    }

    fn skipped(&mut self, tag: &'static Name) {
        self.object.skipped(tag);
    }

    fn struct_tag(&mut self, key: &'static Name, tag: &'static Name) {
        self.member(key, |object| object.struct_tag(key, tag));
    }

    fn content(
        &mut self,
        name: &'static Name,
        write: impl for<'s> FnOnce(Slot<'s, '_>) -> Result<Written<'s>>,
    ) {
        self.member(name, |object| object.content(name, write));
    }

    fn embed<P: Prefixes>(&mut self, prefix: P, part: impl Embedded<'v>) {
        let outer = self.prefixes.len();
        self.prefixes.extend(prefix.as_ref());
        part.list(self);
        self.prefixes.truncate(outer);
    }

    fn listed<T: Writable>(&mut self, value: &'v T) {
        let (outer, modes) = (self.scope, self.object.enter(value));
        if let Shape::Struct(table) = &T::NODE.shape {
            self.scope = self.advance();
            if table.style == Style::Tuple {
                self.object.refuse(not_an_object());
            }
        }
        value.members(self);
        self.object.enc.modes = modes;
        self.scope = outer;
    }

    fn opaque<T, A: MarshalAs<T>>(&mut self, value: &T) {
        let (scope, plan) = (self.advance(), self.plan);
        self.object.then(|enc, pos| {
            plan.write_opaque(enc, pos, scope, &mut |enc| write::<T, A>(enc, pos, value))
        });
    }

    fn catch_all(&mut self, _: &'v impl Members) {
        self.advance();
    }
}

/// The table of the object that is being written, unless that is an enum's own.
const fn root_table(node: &'static Node<Write>, variant: usize) -> Option<&'static Table<Write>> {
    match &node.shape {
        Shape::Struct(table) => Some(table),
        Shape::Enum(shape) if variant != WHOLE => Some(&shape.variants[variant].table),
        _ => None,
    }
}

const fn root_summary(node: &'static Node<Write>, variant: usize) -> Summary {
    match root_table(node, variant) {
        Some(table) => table.summary,
        None => node.summary,
    }
}

/// Whether the object's names must be known before any of its members is written.
const fn needs_plan_first(summary: Summary) -> bool {
    summary.overlaps || summary.hides_names
}

/// Whether the names of `table` are those of its fields, exactly as they are spelled.
const fn is_literal(table: &Table<Write>) -> bool {
    table.tag.is_none() && table.any_flags & flag::IGNORE_CASE == 0
}

/// The object's table, if that embeds one catch-all and otherwise only structs that embed nothing,
/// and all their names are literal.
const fn beside_only_catch_all(
    node: &'static Node<Write>,
    variant: usize,
) -> Option<&'static Table<Write>> {
    let Some(table) = root_table(node, variant) else {
        return None;
    };
    let (mut embeds, mut catch_alls) = (table.embeds, 0);
    while let [embed, rest @ ..] = embeds {
        match &embed.node.shape {
            _ if !embed.prefix.is_empty() => return None,
            _ if matches!(embed.lifting, Lifting::CatchAll) => catch_alls += 1,
            Shape::Struct(inner) if inner.embeds.is_empty() && is_literal(inner) => {}
            _ => return None,
        }
        embeds = rest;
    }
    match catch_alls == 1 && is_literal(table) {
        true => Some(table),
        false => None,
    }
}

#[inline]
fn list<'v, T: Writable, const VARIANT: usize>(value: &'v T, to: &mut impl Visitor<'v>) {
    if const { VARIANT == WHOLE } {
        value.members(to);
    } else {
        value.variant_members(to);
    }
}

#[inline]
fn make_plan<'v, T: Writable, const VARIANT: usize>(value: &'v T) -> Plan<'v> {
    let mut plan = Plan {
        scopes: Scopes::new(const { root_summary(T::NODE, VARIANT).overlaps }),
        catch_alls: SmallVec::new(),
        has_opaque: false,
        at: Place::default(),
    };
    match const { root_table(T::NODE, VARIANT) } {
        Some(table) => plan.enter_table(table),
        None => plan.enter(T::NODE),
    }
    list::<T, VARIANT>(value, &mut plan);
    plan
}

/// Apart, so that the plan is in no frame of a recursion that does not need it.
#[inline(never)]
fn write_catch_alls<T: Writable, const VARIANT: usize>(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: &T,
    caught: &dyn Members,
) -> Result<usize> {
    let options = enc.options();
    let is_exact = options.marshaler_filter == 0 && !options.has(MATCH_CASE_INSENSITIVE_NAMES);
    match const { beside_only_catch_all(T::NODE, VARIANT) } {
        Some(table) if is_exact => write_only_catch_all(enc, pos, table, caught),
        _ => make_plan::<T, VARIANT>(value).write_catch_alls(enc, pos),
    }
}

impl<'s> Slot<'s, '_> {
    /// Writes an object that has embeds: that of one `VARIANT`, or else the [`WHOLE`] value.
    #[inline]
    pub fn embedding<T: Writable, const VARIANT: usize>(self, value: &T) -> Result<Written<'s>> {
        let mut object = self.object();
        if const { needs_plan_first(root_summary(T::NODE, VARIANT)) } {
            let plan = make_plan::<T, VARIANT>(value);
            let mut planned = Planned {
                object: &mut object,
                prefixes: Vec::new(),
                plan: &plan,
                scope: 0,
                next: 0,
            };
            if const { root_table(T::NODE, VARIANT).is_some() } {
                planned.scope = planned.advance();
            }
            list::<T, VARIANT>(value, &mut planned);
            object.then(|enc, pos| plan.write_catch_alls(enc, pos));
        } else {
            list::<T, VARIANT>(value, &mut object);
            if const { root_summary(T::NODE, VARIANT).has_catch_all }
                && let Some(caught) = object.caught
            {
                object.then(|enc, pos| write_catch_alls::<T, VARIANT>(enc, pos, value, caught));
            }
        }
        object.finish()
    }
}
