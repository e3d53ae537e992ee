//! The values that derived code can put in a slot.

use alloc::format;

use super::field::{is_absent, write_tag};
use super::{Name, Object, Writable};
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::FORMAT_FLOAT_WITH_POINT;
use crate::text::Encoder;
use crate::text::encoder::FAILED;
use crate::text::grammar::Container;
use crate::typed::adapter::MarshalAs;
use crate::typed::slot::{Slot, Written, write};

const fn container(is_object: bool) -> Container {
    match is_object {
        true => Container::Object,
        false => Container::Array,
    }
}

#[inline(never)]
fn open<const IS_OBJECT: bool>(enc: &mut Encoder<'_>, pos: usize) -> usize {
    match enc.try_open(pos, container(IS_OBJECT)) {
        Some(start) => start,
        None => open_or_latch(enc, pos, container(IS_OBJECT)),
    }
}

#[cold]
#[inline(never)]
fn open_or_latch(enc: &mut Encoder<'_>, pos: usize, container: Container) -> usize {
    let start = enc.open(pos, container);
    enc.latch(start)
}

#[inline(never)]
pub(super) fn close<'s, const IS_OBJECT: bool>(
    enc: &'s mut Encoder<'_>,
    pos: usize,
) -> Result<Written<'s>> {
    match enc.try_close(pos, container(IS_OBJECT)) {
        Some(end) => Ok(Written::at(end)),
        None => close_or_fail(enc, pos, container(IS_OBJECT)),
    }
}

#[inline(never)]
fn close_or_fail<'s>(
    enc: &'s mut Encoder<'_>,
    pos: usize,
    container: Container,
) -> Result<Written<'s>> {
    match pos {
        FAILED => Err(enc.unlatch()),
        _ => Ok(Written::at(enc.close(pos, container))),
    }
}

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
    pub fn object(self) -> Object<'s, 'e> {
        let pos = open::<true>(self.enc, self.pos);
        Object::new(self.enc, pos, ())
    }

    #[inline]
    pub fn array(self) -> Array<'s, 'e> {
        let pos = open::<false>(self.enc, self.pos);
        Array(Self { pos, ..self })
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

    /// Writes a variant that is only its tag.
    #[inline]
    pub fn tag(self, tag: &'static Name) -> Result<Written<'s>> {
        Ok(Written::at(write_tag(self.enc, self.pos, tag)))
    }

    /// Refuses a variant that may not be written.
    #[cold]
    pub fn skipped(self, tag: &Name) -> Result<Written<'s>> {
        Err(self.enc.reject(skipped(tag), self.pos))
    }
}

/// The array of a tuple struct or variant, which latches its first error as an [`Object`] does.
pub struct Array<'s, 'e>(Slot<'s, 'e>);

impl<'s> Array<'s, '_> {
    pub fn element<T, A: MarshalAs<T>>(&mut self, value: &T) {
        let Slot { enc, pos } = &mut self.0;
        if *pos != FAILED {
            let end = (enc.element(*pos))
                .and_then(|pos| Written::end(Slot { enc, pos }.value::<T, A>(value)));
            *pos = enc.latch(end);
        }
    }

    #[inline]
    pub fn finish(self) -> Result<Written<'s>> {
        close::<false>(self.0.enc, self.0.pos)
    }
}
