//! The values that derived code can put in a slot.

use alloc::format;

use super::field::is_absent;
use super::{Name, Object, Writable};
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::FORMAT_FLOAT_WITH_POINT;
use crate::text::grammar::Container;
use crate::typed::adapter::MarshalAs;
use crate::typed::slot::{Slot, Written, write};

#[cold]
pub(super) fn skipped(tag: &Name) -> Error {
    let message = format!("the variant \"{}\" cannot be written", tag.name.as_str());
    Error::new(ErrorKind::Unsupported, message).with_hint("it has `skip` or `skip_marshal`")
}

/// Writes a unit.
#[inline]
pub fn null<'s>(slot: Slot<'s, '_>) -> Result<Written<'s>> {
    Ok(Written::at(slot.enc.literal(slot.pos, None)))
}

impl<'s, 'e> Slot<'s, 'e> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open<'v>(self, container: Container) -> Object<'s, 'e, 'v> {
        let start = self.enc.open(self.pos, container);
        let pos = self.enc.latch(start);
        Object::new(self.enc, pos, [])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn object<'v>(self) -> Object<'s, 'e, 'v> {
        self.open(Container::Object)
    }

    #[inline]
    pub fn array(self) -> Array<'s, 'e> {
        Array(self.open(Container::Array))
    }

    /// Writes the object of the members that `value` lists.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn members_of<T: Writable>(self, value: &T) -> Result<Written<'s>> {
        let mut object = self.object();
        value.members(&mut object);
        object.finish()
    }

    /// Has `write` write the value, and keeps the point of each whole float in it if `is_needed`.
    #[inline]
    pub fn with_points(
        self,
        is_needed: bool,
        write: impl for<'t> FnOnce(Slot<'t, '_>) -> Result<Written<'t>>,
    ) -> Result<Written<'s>> {
        let (Self { enc, pos }, switch) = (self, FORMAT_FLOAT_WITH_POINT * u64::from(is_needed));
        Written::of(enc.with_switches(switch, true, |enc| Written::end(write(Slot { enc, pos }))))
    }

    /// Writes a value that has no name, and so cannot be absent.
    #[inline]
    pub fn value<T, A: MarshalAs<T>>(self, value: &T) -> Result<Written<'s>> {
        match is_absent::<T, A>(value) {
            true => null(self),
            false => Written::of(write::<T, A>(self.enc, self.pos, value)),
        }
    }

    /// Refuses a variant that may not be written.
    #[cold]
    pub fn skipped(self, tag: &Name) -> Result<Written<'s>> {
        Err(self.enc.reject(skipped(tag), self.pos))
    }
}

/// The array of a tuple struct or variant, which latches its first error as an [`Object`] does.
pub struct Array<'s, 'e>(Object<'s, 'e, 'static>);

impl<'s> Array<'s, '_> {
    pub fn element<T, A: MarshalAs<T>>(&mut self, value: &T) {
        self.0.then(|enc, pos| {
            let pos = enc.element(pos)?;
            Written::end(Slot { enc, pos }.value::<T, A>(value))
        });
    }

    #[inline]
    pub fn finish(self) -> Result<Written<'s>> {
        self.0.close(Container::Array)
    }
}
