//! Lets derived code ask a type's real impls, where it has them.
//!
//! A type that derives `JsonSchema` need not have both of the other traits, and neither need its
//! fields. So each question is two methods. `Ask::<A, T>::NEW.question()` finds the inherent one if
//! its bounds hold, and else that of [`NoAnswer`].

use alloc::format;
use alloc::vec::Vec;
use core::any::{TypeId, type_name};
use core::marker::PhantomData;

use super::derived::Share;
use super::description::Schema;
use super::form::{Author, Form};
use super::traits::{Direction, SchemaAs};
use crate::error::Result;
use crate::options::Options;
use crate::text::Encoder;
use crate::typed::adapter::{MarshalAs, Own, UnmarshalAs};
use crate::typed::hooks::Optionality;
use crate::typed::traits::JsonUnmarshalOwned;
use crate::value::Value;

/// A question about the adapter `A` and the type `T`.
pub struct Ask<A: ?Sized, T: ?Sized>(PhantomData<A>, PhantomData<T>);

impl<A: ?Sized, T: ?Sized> Ask<A, T> {
    pub const NEW: Self = Self(PhantomData, PhantomData);
}

/// Whether a type has a zero, and whether it is an `Option`.
pub type Absence = (bool, Optionality);

/// Gives the JSON of a field's `default`, under these options and modes.
pub type WriteDefault = fn(&Options, u8) -> Option<Value>;

impl<'de, T, A: UnmarshalAs<'de, T>> Ask<A, T> {
    /// A zero that fails `check` is no zero.
    pub fn absence(&self, check: fn(&T) -> Result<()>) -> Option<Absence> {
        Some(match A::zero_as().map(|zero| check(&zero).is_ok()) {
            Some(false) => (false, Optionality::Plain),
            verdict => (verdict.is_some(), fact!(A.optionality)()),
        })
    }
}

impl<T: JsonUnmarshalOwned> Ask<Own, T> {
    pub fn accepts(&self, input: Value) -> bool {
        crate::value::from_value::<T>(input).is_ok()
    }
}

impl<T, A: MarshalAs<T>> Ask<A, T> {
    pub fn is_writable(&self) -> bool {
        true
    }

    pub fn written(&self, make: fn() -> T, options: &Options, modes: u8) -> Option<Value> {
        let write = || {
            let mut text = Vec::new();
            Encoder::from_vec(&mut text, &options.clone().deterministic(true))
                .with_modes(modes, |enc| enc.marshal_as::<T, A>(&make()))
                .ok()?;
            crate::calls::unmarshal::<Value>(&text).ok()
        };
        // A value that is new each time, such as an id, is no default to publish.
        write().filter(|first| write().as_ref() == Some(first))
    }
}

impl<T: ?Sized, A: SchemaAs<T> + ?Sized> Ask<A, T> {
    pub fn described(&self, direction: Direction) -> Schema {
        A::__describe(direction)
    }
}

pub trait NoAnswer<T: ?Sized> {
    fn share(&self) -> Option<Share> {
        None
    }

    fn is_writable(&self) -> bool {
        false
    }

    fn absence(&self, _check: fn(&T) -> Result<()>) -> Option<Absence> {
        None
    }

    fn accepts(&self, _input: Value) -> bool {
        false
    }

    fn written(&self, _make: fn() -> T, _options: &Options, _modes: u8) -> Option<Value>
    where
        T: Sized,
    {
        None
    }

    fn described(&self, _direction: Direction) -> Schema {
        let reason = format!("`{}` has no schema", type_name::<T>());
        let hint = "derive `JsonSchema` for it, or give the field `schema_as`";
        Form::Unsupported(reason, hint).into()
    }

    fn serde_schema(&self, _direction: Direction) -> Option<(TypeId, Schema)> {
        None
    }
}

impl<T: ?Sized, A: ?Sized> NoAnswer<T> for Ask<A, T> {}

/// A scalar has the same JSON through serde.
pub fn serde_scalar<T: super::JsonSchema>() -> Option<(TypeId, Schema)> {
    Some((typeid::of::<T>(), Schema::of::<T>().by(Author::Adapter)))
}

/// The direction of a type whose attributes are wrong for it, which the other derives report.
pub fn misdeclared<T: ?Sized>() -> Schema {
    let name = type_name::<T>();
    let reason = format!("the attributes of `{name}` do not allow this direction");
    Form::Unsupported(reason, "").into()
}
