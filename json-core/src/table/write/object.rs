//! Writes the members that are listed to it, as they come.

use super::embeds::{Embedded, Members};
use super::field::{
    MaybePrefix, Prefix, write_field, write_field_unless_empty, write_name, write_tag_member,
};
use super::slot::{close, skipped};
use super::{Name, Visitor, Writable};
use crate::error::{Error, Result};
use crate::options::switches::OMIT_ZERO_STRUCT_FIELDS;
use crate::table::model::Shape;
use crate::text::Encoder;
use crate::text::encoder::FAILED;
use crate::typed::adapter::MarshalAs;
use crate::typed::slot::{Slot, Written};

/// An object that is being written. The first error is latched, and comes from
/// [`finish`](Self::finish).
pub struct Object<'s, 'e, P = ()> {
    pub(super) enc: &'s mut Encoder<'e>,
    pub(super) pos: usize,
    prefix: P,
    /// A catch-all that has members was passed over, since those come last.
    pub(super) has_caught: bool,
}

impl<'s> Object<'s, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finish(self) -> Result<Written<'s>> {
        close::<true>(self.enc, self.pos)
    }
}

impl<'s, 'e, P> Object<'s, 'e, P> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(enc: &'s mut Encoder<'e>, pos: usize, prefix: P) -> Self {
        Self {
            enc,
            pos,
            prefix,
            has_caught: false,
        }
    }

    /// Has `write` go on with the object under another prefix.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn under(
        &mut self,
        prefix: &Prefix<'_>,
        write: impl FnOnce(&mut Object<'_, 'e, &Prefix<'_>>),
    ) {
        let mut inner = Object::new(self.enc, self.pos, prefix);
        write(&mut inner);
        self.pos = inner.pos;
        self.has_caught |= inner.has_caught;
    }

    /// Goes on with `step`, unless something has failed.
    pub(super) fn then(&mut self, step: impl FnOnce(&mut Encoder<'e>, usize) -> Result<usize>) {
        if self.pos != FAILED {
            let end = step(self.enc, self.pos);
            self.pos = self.enc.latch(end);
        }
    }

    /// Refuses a function for an embedded value, and turns on the value's modes. Returns those that
    /// were on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn enter<T: Writable>(&mut self, value: &T) -> u8 {
        if self.enc.options().marshaler_filter != 0
            && let Some(any) = value.__as_any()
            && let Some(error) = self.enc.options().embedded_marshaler(any.type_id())
        {
            self.pos = refuse(self.enc, self.pos, error);
        }
        match const { matches!(T::NODE.shape, Shape::Struct(_) | Shape::Enum(_)) } {
            true => self.enc.replace_modes(T::MODES),
            false => self.enc.modes(),
        }
    }
}

/// Latches an error about the open object as a whole.
#[cold]
pub(super) fn refuse(enc: &mut Encoder<'_>, pos: usize, error: Error) -> usize {
    if pos == FAILED {
        return FAILED;
    }
    enc.unmark_name();
    let error = enc.reject(error, pos);
    enc.latch(Err(error))
}

impl<'v, P: MaybePrefix> Visitor<'v> for Object<'_, '_, P> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn omits_zeros(&self) -> bool {
        self.enc.options().has(OMIT_ZERO_STRUCT_FIELDS)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field<T, A: MarshalAs<T>>(&mut self, name: &'static Name, value: &T) {
        self.pos = write_field::<T, A, P>(self.enc, self.pos, name, value, self.prefix);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field_unless_empty<T, A: MarshalAs<T>>(&mut self, name: &'static Name, value: &T) {
        self.pos =
            write_field_unless_empty::<T, A, P>(self.enc, self.pos, name, value, self.prefix);
    }

    fn skipped(&mut self, tag: &'static Name) {
        self.pos = refuse(self.enc, self.pos, skipped(tag));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tag(&mut self, key: &'static Name, tag: &'static Name) {
        self.pos = write_tag_member(self.enc, self.pos, key, tag, self.prefix);
    }

    #[inline]
    fn struct_tag(&mut self, key: &'static Name, tag: &'static Name) {
        self.enc.note_struct_tag(self.pos);
        self.tag(key, tag);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn content(
        &mut self,
        name: &'static Name,
        write: impl for<'s> FnOnce(Slot<'s, '_>) -> Result<Written<'s>>,
    ) {
        self.pos = write_name(self.enc, self.pos, name, self.prefix);
        if self.pos != FAILED {
            let (enc, pos) = (&mut *self.enc, self.pos);
            let end = Written::end(write(Slot { enc, pos }));
            self.pos = self.enc.latch(end);
        }
    }

    #[inline]
    fn embed_prefixed(&mut self, _: usize, prefix: &'static Name, part: impl Embedded<'v>) {
        let (own, joined) = (prefix.name.as_str(), self.prefix.get());
        let joined = joined.map(|outer| [outer.text, own].concat());
        let prefix = Prefix {
            text: joined.as_deref().unwrap_or(own),
            name: joined.is_none().then_some(prefix),
        };
        self.under(&prefix, |object| part.list(object));
    }

    #[inline]
    fn listed<T: Writable>(&mut self, value: &'v T) {
        let outer = self.enter(value);
        value.members(self);
        self.enc.replace_modes(outer);
    }

    #[inline]
    fn catch_all(&mut self, members: &'v impl Members) {
        self.has_caught |= members.has_members();
    }
}
