//! Writes one member, or leaves it out.
//!
//! Each function takes a cursor that may be [`FAILED`], and returns one. Those that are generic
//! are compiled once for each type of field, and not for each struct.

use super::Name;
use super::zero::{is_explicit_null, is_restored};
use crate::options::switches::{OMIT_EMPTY_WITH_LEGACY_SEMANTICS, OMIT_ZERO_STRUCT_FIELDS};
use crate::table::model::flag;
use crate::table::name::PATTERN;
use crate::text::Encoder;
use crate::text::encoder::{FAILED, Glance, Room, Spelled};
use crate::typed::adapter::MarshalAs;
use crate::typed::hooks::Presence;
use crate::typed::slot::write;

/// What goes before each name of an embed.
pub struct Prefix<'p> {
    pub(super) text: &'p str,
    /// The same, unless it is made of several prefixes.
    pub(super) name: Option<&'static Name>,
}

/// `()` or a [`Prefix`], so that an object without one never tests for it.
pub trait MaybePrefix: Copy {
    fn get(&self) -> Option<&Prefix<'_>>;
}

impl MaybePrefix for () {
    #[inline(always)]
    fn get(&self) -> Option<&Prefix<'_>> {
        None
    }
}

impl MaybePrefix for &Prefix<'_> {
    #[inline(always)]
    fn get(&self) -> Option<&Prefix<'_>> {
        Some(self)
    }
}

/// Has the encoder write the member in one step, if its name can be copied.
#[cfg_attr(not(debug_assertions), inline(always))]
fn try_member(
    enc: &mut Encoder<'_>,
    pos: usize,
    prefix: Option<&Prefix<'_>>,
    name: &Name,
    value: Glance<'_>,
) -> Option<usize> {
    let first = prefix.map_or(Some(name), |prefix| prefix.name)?;
    let len = name.name.len() + prefix.map_or(0, |_| first.name.len()) + r#","":"#.len();
    if name.has(flag::SPELLED_OUT)
        || prefix.is_some() && (first.has(flag::ESCAPED) || len > PATTERN)
    {
        return None;
    }
    let store = |room: &mut Room, skip| {
        room[..PATTERN].copy_from_slice(first.name.pattern(skip));
        if prefix.is_some() {
            let (after, rest) = (first.name.len() + 2 - skip, &name.name.pattern(1)[1..]);
            room[after % PATTERN..][..rest.len()].copy_from_slice(rest);
        }
        Some(len - skip)
    };
    enc.try_member(pos, store, value)
}

/// Writes a separator, the name and a colon, and returns where the value goes.
#[inline(never)]
pub(super) fn write_name<P: MaybePrefix>(
    enc: &mut Encoder<'_>,
    pos: usize,
    name: &Name,
    prefix: P,
) -> usize {
    match try_member(enc, pos, prefix.get(), name, Glance::Unknown) {
        Some(value) => value,
        None => spell_name(enc, pos, prefix.get(), name.name.as_str()),
    }
}

#[inline(never)]
fn spell_name(enc: &mut Encoder<'_>, pos: usize, prefix: Option<&Prefix<'_>>, name: &str) -> usize {
    if pos == FAILED {
        return FAILED;
    }
    enc.unmark_name();
    let value = match prefix.map(|prefix| prefix.text) {
        None | Some("") => enc.member(pos, name),
        Some(prefix) => enc.member(pos, &[prefix, name].concat()),
    };
    enc.latch(value)
}

/// What can be told of a newtype's JSON, given its field.
#[inline]
pub fn glance<T, A: MarshalAs<T>>(field: &T) -> Glance<'_> {
    A::__glance(field)
}

/// What can be told of a tag's JSON.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn glance_at_tag(tag: &'static Name) -> Glance<'static> {
    match tag.has(flag::INTEGER | flag::BOOLEAN | flag::SPELLED_OUT) {
        true => Glance::Unknown,
        false => Glance::Spelled(Spelled {
            padded: tag.name.pattern(1),
            len: tag.name.len() + 2,
        }),
    }
}

/// Writes the value of a tag, given a cursor that has not failed.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_tag(enc: &mut Encoder<'_>, pos: usize, tag: &'static Name) -> usize {
    let Glance::Spelled(Spelled { padded, len }) = glance_at_tag(tag) else {
        return spell_tag(enc, pos, tag);
    };
    // In one statement, the pattern would be loaded first and spilled in case the buffer grows.
    let room = enc.room::<PATTERN>(pos);
    *room = *padded;
    pos + len
}

#[inline(never)]
fn spell_tag(enc: &mut Encoder<'_>, pos: usize, tag: &Name) -> usize {
    match tag.name.as_str() {
        text if tag.has(flag::INTEGER) => enc.number_text(pos, text),
        text if tag.has(flag::BOOLEAN) => enc.verbatim(pos, text.as_bytes()),
        text => enc.string(pos, text),
    }
}

#[inline(never)]
pub(super) fn write_tag_member<P: MaybePrefix>(
    enc: &mut Encoder<'_>,
    pos: usize,
    key: &Name,
    tag: &'static Name,
    prefix: P,
) -> usize {
    match try_scalar(enc, pos, prefix.get(), key, glance_at_tag(tag)) {
        Some(end) => end,
        None => spell_tag_member(enc, pos, prefix.get(), key, tag),
    }
}

#[inline(never)]
fn spell_tag_member(
    enc: &mut Encoder<'_>,
    pos: usize,
    prefix: Option<&Prefix<'_>>,
    key: &Name,
    tag: &Name,
) -> usize {
    match spell_name(enc, pos, prefix, key.name.as_str()) {
        FAILED => FAILED,
        pos => spell_tag(enc, pos, tag),
    }
}

/// The outer `None` of an `Option<Option<T>>`, which no field writes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_absent<T, A: MarshalAs<T>>(value: &T) -> bool {
    A::__facts().is_option && matches!(A::__presence(value), Presence::Absent)
}

/// Writes a field with its name, unless the options or its absence leave it out.
#[inline(never)]
pub(super) fn write_field<T, A: MarshalAs<T>, P: MaybePrefix>(
    enc: &mut Encoder<'_>,
    pos: usize,
    name: &Name,
    value: &T,
    prefix: P,
) -> usize {
    if is_absent::<T, A>(value) && !name.has(flag::CONTENT) {
        return pos;
    }
    match try_scalar(enc, pos, prefix.get(), name, A::__glance(value)) {
        Some(end) => end,
        None => write_any_field::<T, A, P>(enc, pos, name, value, prefix),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn try_scalar(
    enc: &mut Encoder<'_>,
    pos: usize,
    prefix: Option<&Prefix<'_>>,
    name: &Name,
    value: Glance<'_>,
) -> Option<usize> {
    match value.is_scalar() {
        true => try_member(enc, pos, prefix, name, value),
        false => None,
    }
}

#[inline(never)]
fn write_any_field<T, A: MarshalAs<T>, P: MaybePrefix>(
    enc: &mut Encoder<'_>,
    pos: usize,
    name: &Name,
    value: &T,
    prefix: P,
) -> usize {
    if enc.options().has(OMIT_ZERO_STRUCT_FIELDS) && is_omitted_by_option::<T, A>(name, value) {
        return pos;
    }
    let pos = write_name(enc, pos, name, prefix);
    if pos == FAILED {
        return FAILED;
    }
    let end = write::<T, A>(enc, pos, value);
    enc.latch(end)
}

#[cold]
fn is_omitted_by_option<T, A: MarshalAs<T>>(name: &Name, value: &T) -> bool {
    !name.has(flag::CONTENT) && is_restored::<T, A>(name, value)
}

/// As [`write_field`], under `omitempty`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_field_unless_empty<T, A: MarshalAs<T>, P: MaybePrefix>(
    enc: &mut Encoder<'_>,
    pos: usize,
    name: &Name,
    value: &T,
    prefix: P,
) -> usize {
    let seems_empty = matches!(
        A::__glance(value),
        Glance::Null | Glance::Empty | Glance::Text("")
    );
    let is_sure = || enc.options().marshaler_filter == 0;
    match seems_empty
        && is_sure()
        && matches!(A::__presence(value), Presence::Empty | Presence::None)
    {
        true => pos,
        false => write_and_take_back::<T, A, P>(enc, pos, name, value, prefix),
    }
}

#[inline(never)]
fn write_and_take_back<T, A: MarshalAs<T>, P: MaybePrefix>(
    enc: &mut Encoder<'_>,
    pos: usize,
    name: &Name,
    value: &T,
    prefix: P,
) -> usize {
    let is_legacy = enc.options().has(OMIT_EMPTY_WITH_LEGACY_SEMANTICS);
    if is_legacy && matches!(A::__presence(value), Presence::Empty | Presence::None) {
        return pos;
    }
    let before = enc.before_member(pos);
    let end = write_field::<T, A, P>(enc, pos, name, value, prefix);
    match is_legacy || is_explicit_null::<T, A>(value) {
        true => end,
        false => enc.take_back_if_empty(before, end),
    }
}
