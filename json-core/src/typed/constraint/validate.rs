//! `validate` on a field, whose function may take the field's type or what that wraps.

use core::fmt::Display;
use core::marker::PhantomData;
use core::ops::Deref;

use crate::error::{Error, Result};

/// Has a `U` inside any `Option`s and pointers. The compiler infers the `Way` to it.
#[diagnostic::on_unimplemented(
    message = "this `validate` function takes a `&{U}`, which `{Self}` does not hold",
    note = "it takes a reference to the field's type, or to the type inside its `Option` or `Box`"
)]
pub trait Reaches<U: ?Sized, Way> {
    fn reach(&self) -> Option<&U>;
}

pub struct Here;
pub struct Inside<Way>(PhantomData<Way>);
pub struct Behind<Way>(PhantomData<Way>);

impl<T: ?Sized> Reaches<T, Here> for T {
    #[inline]
    fn reach(&self) -> Option<&T> {
        Some(self)
    }
}

impl<T: Reaches<U, Way>, U: ?Sized, Way> Reaches<U, Inside<Way>> for Option<T> {
    #[inline]
    fn reach(&self) -> Option<&U> {
        self.as_ref()?.reach()
    }
}

impl<T: Deref<Target: Reaches<U, Way>> + ?Sized, U: ?Sized, Way> Reaches<U, Behind<Way>> for T {
    #[inline]
    fn reach(&self) -> Option<&U> {
        <T::Target as Reaches<U, Way>>::reach(self)
    }
}

#[inline]
pub fn validate<'a, U: ?Sized + 'a, E: Display, Way>(
    function: impl FnOnce(&'a U) -> Result<(), E>,
    value: &'a impl Reaches<U, Way>,
) -> Result<()> {
    let outcome = value.reach().map_or(Ok(()), function);
    outcome.map_err(Error::custom)
}
