//! Writes one member, or leaves it out.
//!
//! Each function takes a cursor that may be [`FAILED`], and returns one. Those that are generic
//! are compiled once for each type of field, and not for each struct.

use alloc::string::String;

use super::Name;
use super::zero::{is_explicit_null, is_restored};
use crate::options::switches::{OMIT_EMPTY_WITH_LEGACY_SEMANTICS, OMIT_ZERO_STRUCT_FIELDS};
use crate::table::model::flag;
use crate::table::name::PATTERN;
use crate::text::Encoder;
use crate::text::encoder::{FAILED, Glance, Room};
use crate::typed::adapter::MarshalAs;
use crate::typed::hooks::Presence;
use crate::typed::slot::write;

/// The prefixes of the embeds around a member. It is an empty array where there can be none, so
/// that such an object never tests for them.
pub trait Prefixes: Copy + AsRef<[&'static Name]> {}

impl<P: Copy + AsRef<[&'static Name]>> Prefixes for P {}

pub const NO_PREFIX: [&Name; 0] = [];

/// The whole name of a member.
#[derive(Clone, Copy)]
pub(super) struct Key<P>(pub(super) P, pub(super) &'static Name);

impl<P: Prefixes> Key<P> {
    /// Has the encoder write the member in one step, if its name can be copied.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn try_member<const INDENTED: bool>(
        self,
        enc: &mut Encoder<'_>,
        pos: usize,
        value: Glance<'_>,
    ) -> Option<(usize, bool)> {
        let (first, second) = match self.0.as_ref() {
            [] => (&self.1.name, None),
            [prefix] => (&prefix.name, Some(&self.1.name)),
            _ => return None,
        };
        let len = usize::from(first.span) + 1 + second.map_or(0, |it| usize::from(it.span) - 3);
        if len > PATTERN {
            return None;
        }
        let store = |room: &mut Room, skip| {
            room[..PATTERN].copy_from_slice(first.pattern(skip));
            if let Some(second) = second {
                let (after, rest) = (first.len() + 2 - skip, &second.pattern(1)[1..]);
                room[after % PATTERN..][..rest.len()].copy_from_slice(rest);
            }
            Some(len - skip)
        };
        enc.try_member::<INDENTED>(pos, store, value)
    }

    /// Writes a separator, the name and a colon, and returns where the value goes.
    #[inline(never)]
    pub(super) fn begin(self, enc: &mut Encoder<'_>, pos: usize) -> usize {
        let begun = (self.try_member::<false>(enc, pos, Glance::Unknown))
            .or_else(|| self.try_member::<true>(enc, pos, Glance::Unknown));
        begun.map_or_else(|| spell_name(enc, pos, self.0.as_ref(), self.1), |it| it.0)
    }

    /// Writes a field with its name, unless the options or its absence leave it out.
    #[inline(never)]
    pub(super) fn field<T, A: MarshalAs<T>>(
        self,
        enc: &mut Encoder<'_>,
        pos: usize,
        value: &T,
    ) -> usize {
        if is_absent::<T, A>(value) && !self.1.has(flag::CONTENT) {
            return pos;
        }
        match self.try_member::<false>(enc, pos, A::__glance(value)) {
            Some((end, true)) => end,
            Some((pos, false)) => write_value::<T, A>(enc, pos, value),
            None => self.any_field::<T, A>(enc, pos, value),
        }
    }

    #[inline(never)]
    fn any_field<T, A: MarshalAs<T>>(self, enc: &mut Encoder<'_>, pos: usize, value: &T) -> usize {
        let omits_zero = enc.options().has(OMIT_ZERO_STRUCT_FIELDS) && !self.1.has(flag::CONTENT);
        let start = match self.try_member::<true>(enc, pos, A::__glance(value)) {
            Some((end, true)) => return end,
            Some((start, false)) => start,
            None if omits_zero && is_restored::<T, A>(self.1, value) => return pos,
            None => spell_name(enc, pos, self.0.as_ref(), self.1),
        };
        match start {
            FAILED => FAILED,
            pos => write_value::<T, A>(enc, pos, value),
        }
    }

    /// As [`field`](Self::field), under `omitempty`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn unless_empty<T, A: MarshalAs<T>>(
        self,
        enc: &mut Encoder<'_>,
        pos: usize,
        value: &T,
    ) -> usize {
        let is_empty = matches!(A::__presence(value), Presence::Empty | Presence::None);
        let is_sure = enc.options().marshaler_filter == 0;
        match A::__glance(value) {
            Glance::Null | Glance::Empty { .. } | Glance::Text("") if is_empty && is_sure => pos,
            _ => self.maybe_empty::<T, A>(enc, pos, value),
        }
    }

    #[inline(never)]
    fn maybe_empty<T, A: MarshalAs<T>>(
        self,
        enc: &mut Encoder<'_>,
        pos: usize,
        value: &T,
    ) -> usize {
        let is_legacy = enc.options().has(OMIT_EMPTY_WITH_LEGACY_SEMANTICS);
        let is_filled = match A::__glance(value) {
            Glance::Text(text) => !text.is_empty(),
            glance => matches!(glance, Glance::Filled),
        };
        let is_sure = is_filled && enc.options().marshaler_filter == 0;
        let write = |enc: &mut Encoder<'_>| self.field::<T, A>(enc, pos, value);
        match A::__presence(value) {
            Presence::Empty | Presence::None if is_legacy => pos,
            _ if is_sure || is_legacy || is_explicit_null::<T, A>(value) => write(enc),
            _ => enc.unless_empty(pos, write),
        }
    }
}

#[inline(never)]
fn spell_name(enc: &mut Encoder<'_>, pos: usize, prefixes: &[&Name], name: &Name) -> usize {
    if pos == FAILED {
        return FAILED;
    }
    enc.unmark_name();
    let parts = prefixes
        .iter()
        .chain([&name])
        .map(|part| part.name.as_str());
    let joined = (!prefixes.is_empty()).then(|| String::from_iter(parts));
    let value = enc.member(pos, joined.as_deref().unwrap_or(name.name.as_str()));
    enc.latch(value)
}

/// Apart, so that a scalar's step saves no registers.
#[inline(never)]
fn write_value<T, A: MarshalAs<T>>(enc: &mut Encoder<'_>, pos: usize, value: &T) -> usize {
    let end = write::<T, A>(enc, pos, value);
    enc.latch(end)
}

/// The outer `None` of an `Option<Option<T>>`, which no field writes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_absent<T, A: MarshalAs<T>>(value: &T) -> bool {
    A::__facts().is_option && matches!(A::__presence(value), Presence::Absent)
}

/// What can be told of a newtype's JSON, given its field, or of a variant's that is only its tag.
#[inline]
pub fn glance<T, A: MarshalAs<T>>(field: &T) -> Glance<'_> {
    A::__glance(field)
}

/// The adapter that writes a name as the value of a tag.
pub struct Tag;

impl MarshalAs<Name> for Tag {
    writes_as!(|tag: &Name, enc, pos| Ok(match Self::__glance(tag) {
        Glance::Spelled(text, len) => enc.padded(pos, text, len),
        _ => spell_tag(enc, pos, tag),
    }));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __glance(tag: &Name) -> Glance<'_> {
        match tag.has(flag::INTEGER | flag::BOOLEAN | flag::SPELLED_OUT) {
            true => Glance::Unknown,
            false => Glance::Spelled(tag.name.pattern(1), tag.name.len() + 2),
        }
    }
}

#[inline(never)]
pub(super) fn spell_tag(enc: &mut Encoder<'_>, pos: usize, tag: &Name) -> usize {
    match tag.name.as_str() {
        text if tag.has(flag::INTEGER) => enc.number_text(pos, text),
        text if tag.has(flag::BOOLEAN) => enc.verbatim(pos, text.as_bytes()),
        text => enc.string(pos, text),
    }
}
