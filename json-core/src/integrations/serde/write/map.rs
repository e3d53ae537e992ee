//! Writes serde's maps.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use serde::ser::{Serialize, SerializeMap};

use super::super::failure::{Failure, Outcome};
use super::containers::Open;
use super::part;
use crate::error::Result;
use crate::options::switches::DETERMINISTIC;
use crate::text::Encoder;
use crate::text::grammar::Container;
use crate::typed::slot::Written;

pub(super) struct Entries<'w, 'e> {
    open: Open<'w, 'e>,
    wants_value: bool,
    /// Under `deterministic`, each member's name and where it was written.
    members: Vec<(String, Range<usize>)>,
}

impl<'w, 'e> Entries<'w, 'e> {
    #[inline]
    pub(super) fn new(open: Open<'w, 'e>) -> Self {
        Self {
            open,
            wants_value: false,
            members: Vec::new(),
        }
    }

    /// Takes the cursor, if it is the turn of a value or else of a name.
    #[inline]
    fn turn(&mut self, is_value: bool) -> Outcome<usize> {
        let pos = self.open.take()?;
        match mem::replace(&mut self.wants_value, !is_value) == is_value {
            true => Ok(pos),
            false => Err(Failure::misuse()),
        }
    }

    fn name(
        &mut self,
        write: &mut dyn FnMut(&mut Encoder<'e>, usize) -> Result<usize>,
    ) -> Outcome<()> {
        let pos = self.turn(false)?;
        let enc = &mut *self.open.enc;
        let start = enc.separate(pos)?;
        let end = enc.key(start, write)?;
        enc.remember_written_name(start..end)?;
        enc.mark_name(start);
        if enc.options().has(DETERMINISTIC) {
            self.members.push((enc.string_at(start), start..end));
        }
        self.open.pos = enc.colon(end);
        Ok(())
    }
}

impl<'w> SerializeMap for Entries<'w, '_> {
    type Ok = Written<'w>;
    type Error = Failure;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome<()> {
        let depth = self.open.depth;
        self.name(&mut |enc, pos| part(enc, pos, depth, key).map_err(|failure| failure.0))
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
        let pos = self.turn(true)?;
        self.open.value(pos, value)?;
        if let Some((_, text)) = self.members.last_mut() {
            text.end = self.open.pos;
        }
        Ok(())
    }

    fn end(mut self) -> Outcome<Written<'w>> {
        let pos = self.turn(false)?;
        self.open.enc.sort_members(&mut self.members);
        Ok(Written::at(self.open.enc.close(pos, Container::Object)))
    }
}
