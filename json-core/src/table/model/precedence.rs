//! Says which part of an object a name belongs to. Readers and writers share it, so that what one
//! writes the other reads into the same place.

use alloc::string::String;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::{Embed, Field, Side, Table, flag};
use crate::context::mode;
use crate::options::Options;
use crate::options::switches::{MATCH_CASE_INSENSITIVE_NAMES, REPORT_ERRORS_WITH_LEGACY_SEMANTICS};

/// The standing of a name: the lower wins. Shallower is better, and then renamed.
pub(crate) const fn rank(depth: usize, is_renamed: bool) -> usize {
    2 * depth + !is_renamed as usize
}

/// What a [`Scope`] stands for.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::table) enum Role {
    /// The fields of its table.
    Fields,
    /// The names that an enum itself has: its tag and content, or its external variants.
    EnumNames,
    /// The name of a struct's tag.
    StructTag,
    /// The catch-all in this slot of its owner.
    CatchAll(u32),
    /// The opaque embed in this slot of its owner.
    Opaque(u32),
}

/// How a part of an object is embedded.
#[derive(Clone, Copy, Default)]
pub(in crate::table) struct Nesting {
    /// The number of `embed`s above it.
    depth: u16,
    /// One more than an index into the prefixes, or 0.
    prefix: u16,
    /// The modes of the nearest struct or variant, and the strictness of any.
    pub(in crate::table) modes: u8,
}

impl Nesting {
    /// For the fields of `table`, which is nested so.
    #[inline]
    pub(in crate::table) fn of_fields<S: Side>(self, table: &Table<S>) -> Self {
        let modes = table.modes | self.modes & mode::STRICT;
        Self { modes, ..self }
    }

    /// For the raw value of an `other` variant, which comes before any catch-all.
    pub(in crate::table) fn of_raw(self) -> Self {
        Self { depth: 0, ..self }
    }

    #[inline]
    pub(in crate::table) fn has_prefix(self) -> bool {
        self.prefix != 0
    }
}

/// One source of an object's members.
pub(in crate::table) struct Scope<S: Side> {
    /// Its names. A catch-all or an opaque embed has none.
    pub(in crate::table) table: &'static Table<S>,
    pub(in crate::table) role: Role,
    pub(in crate::table) nesting: Nesting,
    /// The value that it belongs to, in whatever way the caller numbers them.
    pub(in crate::table) owner: usize,
    /// The number of its first name among those of all the scopes.
    pub(in crate::table) first: usize,
}

impl<S: Side> Scope<S> {
    fn rank(&self, field: &Field<S>) -> usize {
        let is_renamed = field.has(flag::RENAMED) || self.role != Role::Fields;
        rank(self.nesting.depth.into(), is_renamed)
    }
}

/// One name of one scope.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::table) struct Member {
    pub(in crate::table) scope: usize,
    pub(in crate::table) index: usize,
}

/// Where a name belongs.
pub(in crate::table) enum Resolved {
    Member(Member),
    /// With case ignored, several members match.
    Ambiguous,
    Unknown,
}

/// The scopes of one object, with the variants that it has, in declaration order.
pub(in crate::table) struct Scopes<S: Side> {
    pub(in crate::table) list: SmallVec<[Scope<S>; 4]>,
    prefixes: Vec<String>,
    name_count: usize,
    ignores_case: bool,
    /// Some name may be in two of the scopes.
    pub(in crate::table) overlaps: bool,
}

impl<S: Side> Scopes<S> {
    #[inline]
    pub(in crate::table) fn new(overlaps: bool) -> Self {
        Self {
            list: SmallVec::new(),
            prefixes: Vec::new(),
            name_count: 0,
            ignores_case: false,
            overlaps,
        }
    }

    /// Adds a scope, and returns its number.
    #[inline]
    pub(in crate::table) fn push(
        &mut self,
        table: &'static Table<S>,
        role: Role,
        nesting: Nesting,
        owner: usize,
    ) -> usize {
        let first = self.name_count;
        self.name_count += table.fields.len();
        self.ignores_case |= table.has(flag::IGNORE_CASE);
        self.list.push(Scope {
            table,
            role,
            nesting,
            owner,
            first,
        });
        self.list.len() - 1
    }

    /// Adds the scope of a body's fields, after that of its tag, and returns its number.
    #[inline]
    pub(in crate::table) fn push_body(
        &mut self,
        table: &'static Table<S>,
        nesting: Nesting,
        owner: usize,
    ) -> usize {
        if let Some((key, _)) = table.tag {
            self.push(key, Role::StructTag, nesting, owner);
        }
        self.push(table, Role::Fields, nesting, owner)
    }

    /// The nesting of `embed`, which lies in a table that is nested as `outer` says.
    #[inline]
    pub(in crate::table) fn nest(&mut self, mut outer: Nesting, embed: &Embed<S>) -> Nesting {
        outer.depth += 1;
        if !embed.prefix.is_empty() {
            outer.prefix = self.add_prefix(outer, embed.prefix);
        }
        outer
    }

    #[cold]
    fn add_prefix(&mut self, outer: Nesting, own: &str) -> u16 {
        self.prefixes.push([self.prefix(outer), own].concat());
        u16::try_from(self.prefixes.len()).expect("an object has at most 65,535 prefixes")
    }

    #[inline]
    pub(in crate::table) fn prefix(&self, nesting: Nesting) -> &str {
        let index = usize::from(nesting.prefix).checked_sub(1);
        index.map_or("", |index| &self.prefixes[index])
    }

    /// The number of a member among those of all the scopes.
    #[inline]
    pub(in crate::table) fn number(&self, member: Member) -> usize {
        self.list[member.scope].first + member.index
    }

    #[inline]
    pub(in crate::table) fn field(&self, member: Member) -> &'static Field<S> {
        &self.list[member.scope].table.fields[member.index]
    }

    /// The name of `field`, which is in `scope`, as the object has it.
    pub(in crate::table) fn full_name(&self, scope: usize, field: &Field<S>) -> String {
        [self.prefix(self.list[scope].nesting), field.name.as_str()].concat()
    }

    pub(in crate::table) fn name_of(&self, member: Member) -> String {
        self.full_name(member.scope, self.field(member))
    }

    #[inline]
    fn unprefixed<'n>(&self, scope: &Scope<S>, name: &'n [u8]) -> Option<&'n [u8]> {
        match scope.nesting.has_prefix() {
            true => name.strip_prefix(self.prefix(scope.nesting).as_bytes()),
            false => Some(name),
        }
    }

    /// The member with exactly this name that no other shadows.
    #[inline]
    pub(in crate::table) fn exact(&self, name: &[u8]) -> Option<Member> {
        let mut best: Option<(usize, Member)> = None;
        for (scope, source) in self.list.iter().enumerate() {
            let own = self.unprefixed(source, name);
            let Some((field, index)) = own.and_then(|own| source.table.find(own)) else {
                continue;
            };
            let member = Member { scope, index };
            if !self.overlaps {
                return Some(member);
            }
            if best.is_none_or(|(best, _)| source.rank(field) < best) {
                best = Some((source.rank(field), member));
            }
        }
        best.map(|(_, member)| member)
    }

    /// Whether `name`, which is the field or an alias of `member`, belongs to another member.
    pub(in crate::table) fn is_shadowed(&self, member: Member, name: &Field<S>) -> bool {
        let winner = || match self.list[member.scope].nesting.has_prefix() {
            true => self.exact(self.full_name(member.scope, name).as_bytes()),
            false => self.exact(name.name.as_bytes()),
        };
        self.overlaps && winner().is_some_and(|winner| winner != member)
    }

    #[inline]
    pub(in crate::table) fn resolve(&self, name: &[u8], options: &Options) -> Resolved {
        match self.exact(name) {
            Some(member) => Resolved::Member(member),
            None if self.ignores_case || options.has(MATCH_CASE_INSENSITIVE_NAMES) => {
                self.inexact(name, options)
            }
            None => Resolved::Unknown,
        }
    }

    /// The member that a name matches with case ignored, given that none matches exactly.
    #[inline(never)]
    fn inexact(&self, name: &[u8], options: &Options) -> Resolved {
        let (mut best, mut is_ambiguous) = (None::<(u16, Member)>, false);
        for (scope, source) in self.list.iter().enumerate() {
            let (depth, prefix) = (source.nesting.depth, self.prefix(source.nesting));
            for place in 0..source.table.name_count() {
                let (field, index) = source.table.named(place);
                let member = Member { scope, index };
                if field.matches_inexactly(prefix, name, options)
                    && !self.is_shadowed(member, field)
                {
                    is_ambiguous |= best.is_some_and(|(_, best)| best != member);
                    best = (best.filter(|&(best, _)| best <= depth)).or(Some((depth, member)));
                }
            }
        }
        match best {
            _ if is_ambiguous && !options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS) => {
                Resolved::Ambiguous
            }
            Some((_, member)) => Resolved::Member(member),
            None => Resolved::Unknown,
        }
    }

    /// The scope of the shallowest catch-all that has no prefix and passes `test`.
    pub(in crate::table) fn catch_all(&self, test: impl Fn(&Scope<S>) -> bool) -> Option<usize> {
        let candidates = self.list.iter().enumerate().filter(|(_, scope)| {
            matches!(scope.role, Role::CatchAll(_)) && !scope.nesting.has_prefix() && test(scope)
        });
        let shallowest = candidates.min_by_key(|(_, scope)| scope.nesting.depth);
        shallowest.map(|(number, _)| number)
    }
}
