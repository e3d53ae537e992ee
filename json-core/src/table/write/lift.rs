//! Writes the members that no field names: those of catch-alls and of opaque embeds.

use alloc::string::String;

use super::Write;
use super::embeds::Members;
use super::plan::{INSIDE_VARIANT, Plan};
use crate::context::mode::SERDE_FORMS;
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::{
    ALLOW_DUPLICATE_NAMES, CANONICALIZE_RAW_FLOATS, CANONICALIZE_RAW_INTS, PRESERVE_RAW_STRINGS,
    REORDER_RAW_OBJECTS,
};
use crate::table::model::precedence::{Resolved, Role};
use crate::table::model::{Shape, Table};
use crate::text::Encoder;
use crate::text::decoder::Next;
use crate::text::grammar::Container;

/// Writes the catch-all of an object whose other embeds are plain structs, and so needs no plan.
#[inline]
pub(super) fn write_only_catch_all(
    enc: &mut Encoder<'_>,
    pos: usize,
    table: &'static Table<Write>,
    members: &dyn Members,
) -> Result<usize> {
    enc.unmark_name();
    members.write_members(enc, pos, &mut |enc, name, pos| {
        let has = |table: &'static Table<Write>| table.find(name.as_bytes()).is_some();
        let mut embeds = table.embeds.iter().map(|embed| &embed.node.shape);
        match has(table) || embeds.any(|it| matches!(it, Shape::Struct(inner) if has(inner))) {
            true => refuse_taken(enc, name, pos),
            false => Ok(()),
        }
    })
}

/// Refuses a name that a reader would give to a field, even to one that has been left out.
#[cold]
fn refuse_taken(enc: &mut Encoder<'_>, name: &str, pos: usize) -> Result<()> {
    match enc.options().has(ALLOW_DUPLICATE_NAMES) {
        true => Ok(()),
        false => Err(enc.duplicate(name, pos)),
    }
}

impl Plan<'_> {
    #[inline]
    pub(super) fn write_catch_alls(&self, enc: &mut Encoder<'_>, mut pos: usize) -> Result<usize> {
        // Within one map the names differ, unless a registered function writes them.
        let may_repeat =
            self.has_opaque || self.catch_alls.len() > 1 || enc.options().marshaler_filter != 0;
        enc.unmark_name();
        for &(scope, members) in &self.catch_alls {
            let nesting = self.scopes.list[scope].nesting;
            pos = enc.with_modes(nesting.modes, |enc| match nesting.has_prefix() {
                true => self.write_opaque(enc, pos, scope, &mut |enc| {
                    let start = enc.open(pos, Container::Object)?;
                    let end = members.write_members(enc, start, &mut |_, _, _| Ok(()))?;
                    Ok(enc.close(end, Container::Object))
                }),
                false if self.is_read_back(scope) => {
                    members.write_members(enc, pos, &mut |enc, name, pos| {
                        self.claim(enc, name, pos, may_repeat)
                    })
                }
                false => Ok(pos),
            })?;
        }
        Ok(pos)
    }

    /// Whether a reader would fill this catch-all. The raw value of an `other` variant takes every
    /// member, so the one that it stands in for counts too.
    fn is_read_back(&self, scope: usize) -> bool {
        self.scopes.catch_all(|_| true) == Some(scope)
            || self.scopes.catch_all(|it| it.owner & INSIDE_VARIANT == 0) == Some(scope)
            || self.scopes.list[scope].nesting.modes & SERDE_FORMS != 0
    }

    /// Refuses a name that belongs to a field, or that the object has had.
    #[inline]
    fn claim(&self, enc: &mut Encoder<'_>, name: &str, pos: usize, may_repeat: bool) -> Result<()> {
        match self.scopes.resolve(name.as_bytes(), enc.options()) {
            Resolved::Unknown if may_repeat => enc.remember_name(name, pos),
            Resolved::Unknown => Ok(()),
            _ => refuse_taken(enc, name, pos),
        }
    }

    fn is_tag(&self, enc: &Encoder<'_>, name: &str) -> bool {
        matches!(self.scopes.resolve(name.as_bytes(), enc.options()), Resolved::Member(member)
            if self.scopes.list[member.scope].role != Role::Fields && member.index == 0)
    }

    /// Has `write` write an object or `null` at `pos`, and moves its members into the open object.
    #[inline]
    pub(super) fn write_opaque(
        &self,
        enc: &mut Encoder<'_>,
        pos: usize,
        scope: usize,
        write: &mut dyn FnMut(&mut Encoder<'_>) -> Result<usize>,
    ) -> Result<usize> {
        let (text, has_struct_tag) = enc.write_apart(pos, write)?;
        match text.first() {
            Some(b'{') => {}
            Some(b'n') => return Ok(pos),
            _ => return Err(enc.reject(not_an_object(), pos)),
        }
        // The text has been written under these options once, and is no raw value.
        let respelling = CANONICALIZE_RAW_FLOATS | CANONICALIZE_RAW_INTS | REORDER_RAW_OBJECTS;
        let prefix = self.scopes.prefix(self.scopes.list[scope].nesting);
        enc.with_switches(respelling, false, |enc| {
            enc.with_switches(PRESERVE_RAW_STRINGS, true, |enc| {
                self.lift(enc, pos, prefix, &text, has_struct_tag)
            })
        })
    }

    /// A struct's tag, which comes first, is left out if the object has that tag already.
    #[inline]
    fn lift(
        &self,
        enc: &mut Encoder<'_>,
        pos: usize,
        prefix: &str,
        text: &[u8],
        mut is_struct_tag: bool,
    ) -> Result<usize> {
        enc.copy_from(pos, enc.depth().saturating_sub(1), text, |enc, dec, at| {
            let (mut pos, mut next) = (pos, dec.open_object(at)?);
            loop {
                let (name, span) = match next {
                    Next::Item(at) => dec.unique_name(at)?,
                    Next::End(end) => return Ok((pos, end)),
                };
                let name = String::from_iter([prefix, name]);
                let mut at = dec.colon(span.end)?;
                if core::mem::take(&mut is_struct_tag) && self.is_tag(enc, &name) {
                    at = dec.skip(at)?;
                } else {
                    self.claim(enc, &name, pos, true)?;
                    let value = enc.member(pos, &name)?;
                    (pos, at) = enc.copy_value(value, dec, at)?;
                }
                next = dec.next_member(at)?;
            }
        })
    }
}

#[cold]
pub(super) fn not_an_object() -> Error {
    let message = "a value whose members go into another object must be an object or null";
    Error::new(ErrorKind::WrongKind, message)
}
