//! Tells whether a value is what absence would restore.

use super::embeds::Members;
use super::{Name, Visitor, Writable, Write};
use crate::table::model::{Node, Shape, flag, rules};
use crate::table::recursion::Level;
use crate::typed::adapter::{MarshalAs, Plain};
use crate::typed::hooks::{Optionality, Presence};

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn is_zero<T, A: MarshalAs<T>>(value: &T) -> bool {
    A::is_zero_as(value)
}

/// The `Some(None)` of an `Option<Option<T>>`, which a field always writes.
#[inline]
pub fn is_explicit_null<T, A: MarshalAs<T>>(value: &T) -> bool {
    A::__facts().is_option && A::__presence(value) == Presence::Null
}

/// A newtype is as present as its field.
#[inline]
pub fn wrapped_presence<T, A: MarshalAs<T>>(field: &T) -> Presence {
    A::__presence(field).wrapped()
}

/// Whether a reader that misses this field restores its value. A field with a test of its own is
/// listed only if that has failed.
pub(super) fn is_restored<T, A: MarshalAs<T>>(name: &Name, value: &T) -> bool {
    let optionality = match A::__presence(value) {
        Presence::None | Presence::Absent => Optionality::Option,
        _ => Optionality::Plain,
    };
    !name.has(flag::OWN_ZERO_TEST)
        && A::is_zero_as(value)
        && !rules::is_required(name.flags, optionality, false)
}

/// Whether all the members that have been listed are zero.
pub struct Zero(bool);

impl Zero {
    #[inline]
    pub fn of(list: impl FnOnce(&mut Self)) -> bool {
        let mut zero = Self(true);
        list(&mut zero);
        zero.0
    }

    #[inline]
    pub fn of_struct<T: Writable>(value: &T) -> bool {
        let mut zero = Self(true);
        value.members(&mut zero);
        zero.0
    }

    /// For the `default` variant of the enum that `node` describes, which may hold that enum again.
    pub fn of_variant(node: &'static Node<Write>, list: impl FnOnce(&mut Self)) -> bool {
        Level::enter(node).is_some_and(|_level| Self::of(list))
    }
}

impl<'v> Visitor<'v> for Zero {
    #[inline]
    fn omits_zeros(&self) -> bool {
        true
    }

    fn field<T, A: MarshalAs<T>>(&mut self, name: &'static Name, value: &T) {
        self.0 = self.0 && is_restored::<T, A>(name, value);
    }

    fn listed<T: Writable>(&mut self, value: &'v T) {
        match T::NODE.shape {
            Shape::Wrapper(shape) if !shape.is_option() => value.members(self),
            Shape::CatchAll(()) => value.members(self),
            _ => self.opaque::<T, Plain>(value),
        }
    }

    fn opaque<T, A: MarshalAs<T>>(&mut self, value: &T) {
        self.0 = self.0 && A::is_zero_as(value);
    }

    fn catch_all(&mut self, members: &'v impl Members) {
        self.0 = self.0 && !members.has_members();
    }
}
