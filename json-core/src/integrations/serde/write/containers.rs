//! Writes serde's sequences, structs and maps.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use serde::ser::{
    Serialize, SerializeMap, SerializeSeq, SerializeStruct, SerializeStructVariant, SerializeTuple,
    SerializeTupleStruct, SerializeTupleVariant,
};

use super::super::failure::{Failure, Outcome};
use super::{Writer, part};
use crate::error::Result;
use crate::options::switches::{
    ALLOW_DUPLICATE_NAMES, DETERMINISTIC, EXTRA_ESCAPES, SPACE_AFTER_COLON, SPACED,
};
use crate::text::grammar::Container;
use crate::text::names::fingerprint;
use crate::text::{Encoder, RawValue};
use crate::typed::adapter::Own;
use crate::typed::slot::{Written, write};

/// An array or object that is being written.
pub(super) struct Open<'w, 'e> {
    enc: &'w mut Encoder<'e>,
    /// Each step takes the cursor and puts it back only if it succeeds, so an impl cannot go on
    /// after an error or a panic.
    pos: usize,
    depth: usize,
}

const TAKEN: usize = usize::MAX;

impl<'w, 'e> Open<'w, 'e> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(Writer { enc, pos }: Writer<'w, 'e>, container: Container) -> Outcome<Self> {
        let pos = enc.open(pos, container)?;
        let depth = enc.depth();
        Ok(Self { enc, pos, depth })
    }

    #[inline(always)]
    fn take(&mut self) -> Outcome<usize> {
        match mem::replace(&mut self.pos, TAKEN) {
            TAKEN => Err(Failure::misuse()),
            pos => Ok(pos),
        }
    }

    #[inline(always)]
    fn value<T: Serialize + ?Sized>(&mut self, pos: usize, value: &T) -> Outcome<()> {
        self.pos = part(self.enc, pos, self.depth, value)?;
        Ok(())
    }

    #[inline(always)]
    fn close(&mut self, container: Container) -> Outcome<usize> {
        let pos = self.take()?;
        Ok(self.enc.close(pos, container))
    }

    /// Also closes the object around a variant's content.
    fn close_variant(mut self, container: Container) -> Outcome<usize> {
        let end = self.close(container)?;
        Ok(self.enc.close(end, Container::Object))
    }
}

macro_rules! elements {
    ($($trait:ident $method:ident $close:ident;)*) => {$(
        impl<'w> $trait for Open<'w, '_> {
            type Ok = Written<'w>;
            type Error = Failure;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
                let pos = self.take()?;
                let pos = self.enc.element(pos)?;
                self.value(pos, value)
            }

            #[inline(always)]
            #[allow(unused_mut, reason = "one of the ways to close takes `self`")]
            fn end(mut self) -> Outcome<Written<'w>> {
                self.$close(Container::Array).map(Written::at)
            }
        }
    )*};
}
elements! {
    SerializeSeq serialize_element close;
    SerializeTuple serialize_element close;
    SerializeTupleStruct serialize_field close;
    SerializeTupleVariant serialize_field close_variant;
}

/// serde's derive lets two fields have one name, so a struct's names are checked too.
pub(super) struct Fields<'w, 'e> {
    open: Open<'w, 'e>,
    /// Where this struct's names start among the encoder's `field_names`.
    first_name: usize,
    /// A Bloom filter of the names. They are constants, so it is mostly worked out at compile time.
    filter: [u64; 4],
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Object,
    /// serde_json's raw values and exact numbers pose as a struct whose one field holds their JSON.
    Raw,
    RawWritten,
}

impl<'w, 'e> Fields<'w, 'e> {
    #[inline(always)]
    pub(super) fn new(Writer { enc, pos }: Writer<'w, 'e>, form: Form) -> Outcome<Self> {
        let depth = enc.depth();
        let open = match form {
            Form::Object => Open::new(Writer { enc, pos }, Container::Object)?,
            _ => Open { enc, pos, depth },
        };
        Ok(Self {
            first_name: open.enc.field_names.len(),
            open,
            filter: [0; 4],
            form,
        })
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn begin_field(enc: &mut Encoder<'_>, pos: usize, name: &'static str) -> Result<usize> {
    const ROOM: usize = 40;
    const UNUSUAL: u64 = SPACED | SPACE_AFTER_COLON | EXTRA_ESCAPES;
    if enc.field_names.len() == enc.field_names.capacity() {
        enc.field_names.reserve(32);
    }
    enc.field_names.push(name);
    // The name is a constant, so this test costs nothing and the copy has a fixed size.
    let len = name.len();
    let is_plain = len + 3 <= ROOM
        && name.bytes().fold(true, |plain, byte| {
            plain & (byte >= b' ' && byte != b'"' && byte != b'\\')
        });
    if !is_plain || enc.options().has(UNUSUAL) {
        return begin_unusual_field(enc, pos, name);
    }
    let pos = enc.separate(pos)?;
    enc.mark_name(pos);
    let room = enc.room::<ROOM>(pos);
    room[0] = b'"';
    room[1..=len].copy_from_slice(name.as_bytes());
    room[len + 1..len + 3].copy_from_slice(b"\":");
    Ok(pos + len + 3)
}

#[inline(never)]
fn begin_unusual_field(enc: &mut Encoder<'_>, pos: usize, name: &str) -> Result<usize> {
    enc.member(pos, name)
}

#[inline(never)]
fn refuse_repeat(enc: &mut Encoder<'_>, pos: usize, first: usize, name: &str) -> Result<()> {
    match enc.field_names[first..].contains(&name) && !enc.options().has(ALLOW_DUPLICATE_NAMES) {
        true => Err(enc.duplicate(name, pos)),
        false => Ok(()),
    }
}

/// Replaces the string that `write_text` writes at `pos` with the JSON that it holds.
#[cold]
fn write_raw(
    enc: &mut Encoder<'_>,
    pos: usize,
    write_text: &mut dyn FnMut(&mut Encoder<'_>) -> Outcome<usize>,
) -> Outcome<usize> {
    let end = enc.buffered(|enc| write_text(enc))?;
    let Some([b'"', ..]) = enc.written_since(enc.offset_of(pos), end) else {
        return Err(Failure::misuse());
    };
    let raw: RawValue = enc.options().unmarshal(&enc.string_at(pos))?;
    Ok(write::<RawValue, Own>(enc, pos, &raw)?)
}

impl<'w> SerializeStruct for Fields<'w, '_> {
    type Ok = Written<'w>;
    type Error = Failure;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        name: &'static str,
        value: &T,
    ) -> Outcome<()> {
        let pos = self.open.take()?;
        if self.form != Form::Object {
            if mem::replace(&mut self.form, Form::RawWritten) != Form::Raw {
                return Err(Failure::misuse());
            }
            let depth = self.open.depth;
            self.open.pos = write_raw(self.open.enc, pos, &mut |enc| part(enc, pos, depth, value))?;
            return Ok(());
        }
        let hash = fingerprint(name.as_bytes());
        let bits = 1 << (hash & 63) | 1 << (hash >> 6 & 63);
        let word = &mut self.filter[(hash >> 62) as usize];
        let may_repeat = *word & bits == bits;
        *word |= bits;
        if may_repeat {
            refuse_repeat(self.open.enc, pos, self.first_name, name)?;
        }
        let pos = begin_field(self.open.enc, pos, name)?;
        self.open.value(pos, value)
    }

    #[inline(always)]
    fn end(mut self) -> Outcome<Written<'w>> {
        self.open.enc.field_names.truncate(self.first_name);
        match self.form {
            Form::Object => self.open.close(Container::Object),
            Form::Raw => Err(Failure::misuse()),
            Form::RawWritten => self.open.take(),
        }
        .map(Written::at)
    }
}

impl<'w> SerializeStructVariant for Fields<'w, '_> {
    type Ok = Written<'w>;
    type Error = Failure;

    #[inline]
    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        name: &'static str,
        value: &T,
    ) -> Outcome<()> {
        SerializeStruct::serialize_field(self, name, value)
    }

    fn end(self) -> Outcome<Written<'w>> {
        self.open.enc.field_names.truncate(self.first_name);
        self.open.close_variant(Container::Object).map(Written::at)
    }
}

pub(super) struct Entries<'w, 'e> {
    open: Open<'w, 'e>,
    wants_value: bool,
    /// Under `deterministic`, each member's name and where it was written.
    members: Vec<(Option<String>, Range<usize>)>,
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
            self.members.push((Some(enc.string_at(start)), start..end));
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
        self.open.enc.sort_items(&self.members);
        Ok(Written::at(self.open.enc.close(pos, Container::Object)))
    }
}
