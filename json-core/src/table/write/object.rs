//! Writes the members that are listed to it, as they come.

use super::embeds::{Embedded, Members};
use super::field::{Key, Prefixes, Tag, spell_tag};
use super::slot::skipped;
use super::{Name, Visitor, Writable};
use crate::error::{Error, Result};
use crate::options::switches::OMIT_ZERO_STRUCT_FIELDS;
use crate::table::model::Shape;
use crate::text::Encoder;
use crate::text::encoder::FAILED;
use crate::text::grammar::Container;
use crate::typed::adapter::MarshalAs;
use crate::typed::slot::{Slot, Written};

/// An object that is being written. The first error is latched, and comes from
/// [`finish`](Self::finish).
pub struct Object<'s, 'e, 'v, P = [&'static Name; 0]> {
    pub(super) enc: &'s mut Encoder<'e>,
    pub(super) pos: usize,
    prefixes: P,
    /// A catch-all that has members. It was passed over, since those come last.
    pub(super) caught: Option<&'v dyn Members>,
}

impl<'s, 'e, 'v, P> Object<'s, 'e, 'v, P> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(enc: &'s mut Encoder<'e>, pos: usize, prefixes: P) -> Self {
        Self {
            enc,
            pos,
            prefixes,
            caught: None,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finish(self) -> Result<Written<'s>> {
        self.close(Container::Object)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn close(self, container: Container) -> Result<Written<'s>> {
        match self.pos {
            FAILED => Err(self.enc.unlatch()),
            pos => Ok(Written::at(self.enc.close(pos, container))),
        }
    }

    /// Has `write` go on with the object under other prefixes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn under<Q>(&mut self, prefixes: Q, write: impl FnOnce(&mut Object<'_, 'e, 'v, Q>)) {
        let mut inner = Object::new(self.enc, self.pos, prefixes);
        write(&mut inner);
        (self.pos, self.caught) = (inner.pos, inner.caught.or(self.caught));
    }

    /// Goes on with `step`, unless something has failed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn then(&mut self, step: impl FnOnce(&mut Encoder<'e>, usize) -> Result<usize>) {
        if self.pos != FAILED {
            let end = step(self.enc, self.pos);
            self.pos = self.enc.latch(end);
        }
    }

    /// Latches an error about the object as a whole.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn refuse(&mut self, error: Error) {
        self.then(|enc, pos| {
            enc.unmark_name();
            Err(enc.reject(error, pos))
        });
    }

    /// Refuses a function for an embedded value, and turns on the value's modes. Returns those that
    /// were on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn enter<T: Writable>(&mut self, value: &T) -> u8 {
        if self.enc.options().marshaler_filter != 0
            && let Some(any) = value.__as_any()
            && let Some(functions) = self.enc.options().get_marshalers()
            && let Some(error) = functions.embedded(any.type_id())
        {
            self.refuse(error);
        }
        match const { matches!(T::NODE.shape, Shape::Struct(_) | Shape::Enum(_)) } {
            true => core::mem::replace(&mut self.enc.modes, T::MODES),
            false => self.enc.modes,
        }
    }
}

impl<'v, P: Prefixes> Visitor<'v> for Object<'_, '_, 'v, P> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn omits_zeros(&self) -> bool {
        self.enc.options().has(OMIT_ZERO_STRUCT_FIELDS)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field<T, A: MarshalAs<T>>(&mut self, name: &'static Name, value: &T) {
        self.pos = Key(self.prefixes, name).field::<T, A>(self.enc, self.pos, value);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field_unless_empty<T, A: MarshalAs<T>>(&mut self, name: &'static Name, value: &T) {
        self.pos = Key(self.prefixes, name).unless_empty::<T, A>(self.enc, self.pos, value);
    }

    fn skipped(&mut self, tag: &'static Name) {
        self.refuse(skipped(tag));
    }

    /// A mere call would be copied into each variant's arm, and so wait for the choice of arm.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tag(&mut self, key: &'static Name, tag: &'static Name) {
        match Key(self.prefixes, key).try_member::<false>(self.enc, self.pos, Tag::__glance(tag)) {
            Some((end, true)) => self.pos = end,
            Some((start, false)) => self.pos = spell_tag(self.enc, start, tag),
            None => self.field::<_, Tag>(key, tag),
        }
    }

    #[inline]
    fn struct_tag(&mut self, key: &'static Name, tag: &'static Name) {
        self.enc.note_struct_tag(self.pos);
        self.field::<_, Tag>(key, tag);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn content(
        &mut self,
        name: &'static Name,
        write: impl for<'s> FnOnce(Slot<'s, '_>) -> Result<Written<'s>>,
    ) {
        self.pos = Key(self.prefixes, name).begin(self.enc, self.pos);
        self.then(|enc, pos| Written::end(write(Slot { enc, pos })));
    }

    #[inline]
    fn embed<Q: Prefixes>(&mut self, prefix: Q, part: impl Embedded<'v>) {
        if const { size_of::<Q>() == 0 } {
            part.list(self);
        } else {
            let (outer, own) = (self.prefixes.as_ref(), prefix.as_ref());
            let joined = (!outer.is_empty()).then(|| [outer, own].concat());
            self.under(joined.as_deref().unwrap_or(own), |object| part.list(object));
        }
    }

    #[inline]
    fn listed<T: Writable>(&mut self, value: &'v T) {
        let outer = self.enter(value);
        value.members(self);
        self.enc.modes = outer;
    }

    #[inline]
    fn catch_all(&mut self, members: &'v impl Members) {
        if members.has_members() {
            self.caught = Some(members);
        }
    }
}
