//! The helpers that derived writers call.
//!
//! A derived type lists its members to a [`Visitor`], in one straight line. Usually that is an
//! [`Object`], which writes them. The type's [`Node`] holds only names, for settling which part of
//! an object a name belongs to.

mod embeds;
mod field;
mod lift;
mod object;
mod plan;
mod slot;
mod zero;

pub(crate) use embeds::{Claim, Members, writes_embedded};
pub use embeds::{embed, embed_as, via};
pub use field::{NO_PREFIX, Prefixes, Tag, glance};
pub use object::Object;
pub use plan::WHOLE;
pub use slot::null;
pub use zero::{Zero, is_explicit_null, is_zero, wrapped_presence};

use self::embeds::Embedded;
use super::model::{Field, Node, Side};
use crate::error::Result;
use crate::typed::adapter::MarshalAs;
use crate::typed::slot::{Slot, Written};
use crate::typed::traits::JsonMarshal;

/// The side of a table that writes, and so has nothing but names.
pub struct Write;

impl Side for Write {
    type Ops = ();
    type FieldHook = ();
    type TypeHook = ();
    type CatchAll = ();
    type Access = ();
    type Build = ();
}

/// A member's name, a tag or a prefix, with the flags of its field.
type Name = Field<Write>;

/// A derived type, or another that can be embedded.
///
/// A derived impl is for every `Lazy`, so that only a program that uses it compiles it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no members to embed",
    label = "cannot be embedded",
    note = "`embed` takes a type that is written as an object: a struct, an enum, a map, a `Value` \
            or a `RawValue`, also inside `Option` or `Box`"
)]
pub trait Writable<Lazy = ()>: JsonMarshal {
    const NODE: &'static Node<Write>;
    /// The [modes](crate::context::mode) of a derived type's fields.
    const MODES: u8 = 0;

    /// Lists the members of the object that the value is written as.
    fn members<'v, V: Visitor<'v>>(&'v self, _to: &mut V) {}

    /// Lists the members of a variant that has embeds in an object of its own.
    fn variant_members<'v, V: Visitor<'v>>(&'v self, _to: &mut V) {}

    #[inline]
    fn write<'s>(&self, slot: Slot<'s, '_>) -> Result<Written<'s>> {
        let mut object = slot.object();
        self.members(&mut object);
        object.finish()
    }
}

/// What the members of a value that lives for `'v` are listed to.
pub trait Visitor<'v>: Sized {
    /// Whether every field counts as `omitzero`.
    fn omits_zeros(&self) -> bool {
        false
    }

    fn field<T, A: MarshalAs<T>>(&mut self, _name: &'static Name, _value: &T) {}

    /// A field with `omitempty`.
    fn field_unless_empty<T, A: MarshalAs<T>>(&mut self, name: &'static Name, value: &T) {
        self.field::<T, A>(name, value);
    }

    /// The members that follow are those of the variant at this index.
    fn variant(&mut self, _index: usize) {}

    /// The value is a variant that may not be written.
    fn skipped(&mut self, _tag: &'static Name) {}

    /// The member `key`, which holds an enum's tag.
    fn tag(&mut self, key: &'static Name, tag: &'static Name) {
        self.field::<_, Tag>(key, tag);
    }

    /// The member `key`, which holds a struct's tag.
    fn struct_tag(&mut self, _key: &'static Name, _tag: &'static Name) {}

    /// The member that holds a variant's fields.
    fn content(
        &mut self,
        _name: &'static Name,
        _write: impl for<'s> FnOnce(Slot<'s, '_>) -> Result<Written<'s>>,
    ) {
    }

    /// The next embed of the struct or variant, with its prefix if it has one.
    fn embed<P: Prefixes>(&mut self, _prefix: P, part: impl Embedded<'v>) {
        part.list(self);
    }

    /// An embed that lists its members.
    fn listed<T: Writable>(&mut self, value: &'v T);

    /// An embed that can only write an object of its own.
    fn opaque<T, A: MarshalAs<T>>(&mut self, _value: &T) {}

    /// An embedded `Option` is `None`.
    fn absent(&mut self, _node: &'static Node<Write>) {}

    fn catch_all(&mut self, _members: &'v impl Members) {}
}

/// Writes a derived type in its own modes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_derived<'s, T: Writable>(value: &T, slot: Slot<'s, '_>) -> Result<Written<'s>> {
    // Unoptimised, each level is many calls with almost no locals. On WebAssembly those fill a stack
    // that the budget cannot see, unless something weighs on the one that it can.
    #[cfg(all(target_family = "wasm", debug_assertions))]
    core::hint::black_box(&mut core::mem::MaybeUninit::<[u8; 384]>::uninit());
    // Only `like_serde` has a mode that matters here.
    #[cfg(feature = "serde")]
    if slot.enc.modes != T::MODES {
        return write_in_other_modes(value, slot);
    }
    value.write(slot)
}

#[cfg(feature = "serde")]
#[inline(never)]
fn write_in_other_modes<'s, T: Writable>(value: &T, slot: Slot<'s, '_>) -> Result<Written<'s>> {
    let Slot { enc, pos } = slot;
    Written::of(enc.with_modes(T::MODES, |enc| Written::end(value.write(Slot { enc, pos }))))
}
