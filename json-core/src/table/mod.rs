//! The constant tables that the derives emit, and the shared drivers that run them.
//!
//! A table is inert data and safe to build. Only the `unsafe impl` of [`Readable`] or
//! [`Writable`] vouches that its offsets and types describe `Self`.

pub(crate) mod erased;
mod names;
pub(crate) mod read;
mod resolve;
mod runs;
pub(crate) mod scalar;
pub(crate) mod write;

use core::any::TypeId;

pub use read::{Maker, Read, Readable};
pub use write::{Writable, Write};

/// Bits for the `flags` of a [`Field`].
pub mod flag {
    /// The name came from `rename`, which breaks a tie between embeds.
    pub const RENAMED: u16 = 1;
    /// `case = "ignore"`.
    pub const IGNORE_CASE: u16 = 1 << 1;
    /// `case = "strict"`.
    pub const STRICT_CASE: u16 = 1 << 2;
    /// The name holds a control character, U+2028, U+2029, or one of `"\<>&`.
    pub const ESCAPED: u16 = 1 << 3;
    /// `required` on the field itself.
    pub const REQUIRED: u16 = 1 << 4;
    /// `omitzero`, on the field or its container.
    pub const OMIT_ZERO: u16 = 1 << 5;
    /// `omitempty`, on the field or its container.
    pub const OMIT_EMPTY: u16 = 1 << 6;
    /// The field or its container has a `default`.
    pub const DEFAULTED: u16 = 1 << 7;
    /// A variant's tag is an integer, spelled in decimal.
    pub const INTEGER: u16 = 1 << 8;
    /// `required` on the container, which passes over options, omitted and defaulted fields.
    pub const ALL_REQUIRED: u16 = 1 << 9;

    /// Three bits, from `Probe::SCALAR`, for a field of a common type under no adapter.
    pub(crate) const SCALAR: u16 = 7 << 10;
    /// No value passes in this direction.
    pub(crate) const INERT: u16 = 1 << 13;
    /// A `skip` field: no member has its name.
    pub(crate) const NAMELESS: u16 = 1 << 14;
    /// `,"name":` does not fit the fixed-size pattern.
    pub(crate) const LONG: u16 = 1 << 15;
}

/// What differs between a table for reading and one for writing.
pub trait Side: Sized + 'static {
    /// The functions of one field type under one adapter.
    type Ops: 'static;
    /// A field's `default` when reading, its zero test when writing.
    type FieldHook: Copy + 'static;
    /// A type's `validate` when reading, its `is_zero` when writing.
    type TypeHook: Copy + 'static;
    /// How to get through an `Option` or a `Box`.
    type Wrapper: 'static;
    /// The functions of a catch-all.
    type Rest: 'static;
    /// An enum's `field_of` borrows it exclusively.
    const IS_EXCLUSIVE: bool;
}

/// The bytes of `,"name":` that are copied or compared in one step.
pub(crate) const PATTERN: usize = 32;

/// One field, alias or variant tag.
///
/// Every constructor takes the name as `text` and `len`: `text` is `,"`, the name unescaped,
/// `":`, and then any padding that makes it at least 33 bytes long; `len` is the name's length in
/// bytes. Fields of tuples and newtypes pass an empty name in the same form.
pub struct Field<S: Side> {
    text: *const u8,
    ops: Option<&'static S::Ops>,
    hook: Option<S::FieldHook>,
    /// Where the value lies; for an alias, the index of its field.
    offset: u32,
    len: u16,
    flags: u16,
}

impl<S: Side> Field<S> {
    const fn new(
        text: &'static str,
        len: usize,
        offset: usize,
        flags: u16,
        ops: Option<&'static S::Ops>,
    ) -> Self {
        assert!(text.len() > PATTERN && text.len() >= len + 4);
        assert!(len <= u16::MAX as usize && offset <= u32::MAX as usize);
        let long = if len + 4 > PATTERN { flag::LONG } else { 0 };
        Self {
            text: text.as_ptr(),
            ops,
            hook: None,
            offset: offset as u32,
            len: len as u16,
            flags: flags | long,
        }
    }

    /// A name with no value: a tag, a variant, or a `skip_marshal` field in a table for writing.
    pub const fn name_only(text: &'static str, len: usize, flags: u16) -> Self {
        Self::new(text, len, 0, flags | flag::INERT, None)
    }

    /// A further name for the field at index `target`. It takes that field's case flags.
    pub const fn alias(text: &'static str, len: usize, target: usize, flags: u16) -> Self {
        Self::new(text, len, target, flags | flag::INERT, None)
    }

    const fn name_bytes(&self) -> &'static [u8] {
        // SAFETY: `new` checked that the static text holds `len` bytes after the first two.
        unsafe { core::slice::from_raw_parts(self.text.add(2), self.len as usize) }
    }

    const fn name(&self) -> &'static str {
        match core::str::from_utf8(self.name_bytes()) {
            Ok(name) => name,
            Err(_) => "",
        }
    }

    /// `,"name":` and its padding; without the comma if `skip` is 1.
    #[inline(always)]
    fn pattern(&self, skip: usize) -> &'static [u8; PATTERN] {
        // SAFETY: `new` checked that the static text is longer than `PATTERN`.
        unsafe { &*self.text.add(skip & 1).cast() }
    }

    #[inline]
    const fn has(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }
}

/// An `embed` field.
pub struct Embed<S: Side> {
    node: &'static Node<S>,
    offset: usize,
    /// How many of the table's `fields` are declared before this one.
    position: usize,
    type_id: fn() -> Option<TypeId>,
    drop: Option<unsafe fn(*mut u8)>,
}

/// The JSON form of a struct or of a variant's payload.
#[derive(Clone, Copy)]
pub enum Style {
    /// `null`.
    Unit,
    /// The one field that is not skipped: a newtype, or a `transparent` struct.
    Newtype,
    /// An array.
    Tuple,
    /// An object.
    Named,
}

/// The fields of a struct or variant, or the tags of an enum.
pub struct Table<S: Side> {
    style: Style,
    fields: &'static [Field<S>],
    aliases: &'static [Field<S>],
    embeds: &'static [Embed<S>],
    index: &'static [u8],
    /// How many bits a reader needs to track this table and all that it embeds.
    bits: usize,
    rejects_unknown: bool,
    modes: u8,
    /// An enum lies somewhere among the embeds, so an object's tags must be found first.
    has_enum: bool,
    /// Some name occurs twice among the embeds, so precedence has to be consulted.
    overlaps: bool,
    /// Each embed is a catch-all, of which there is then only one, or a struct that has no embeds,
    /// hooks or rules of its own; and no names overlap. The quick loops can run such a table.
    is_shallow: bool,
}

impl<S: Side> Table<S> {
    /// `fields` are in declaration order, without the embeds.
    ///
    /// `index` is an open-addressed hash table of little-endian `u16`s with linear probing. Its
    /// entry count is a power of two greater than the number of names, or zero if there are none.
    /// An entry is 0 when free, or else one more than a position in `fields` followed by the
    /// aliases. The hash is [`names::hash`].
    pub const fn new(style: Style, fields: &'static [Field<S>], index: &'static [u8]) -> Self {
        Self {
            style,
            fields,
            aliases: &[],
            embeds: &[],
            index,
            bits: fields.len(),
            rejects_unknown: false,
            modes: 0,
            has_enum: false,
            overlaps: false,
            is_shallow: true,
        }
    }

    /// Adds aliases, on both sides, since they take part in precedence. Call before `embeds`.
    pub const fn aliases(mut self, aliases: &'static [Field<S>]) -> Self {
        self.aliases = aliases;
        self
    }

    /// `reject_unknown`. Call before `embeds`.
    pub const fn reject_unknown(mut self) -> Self {
        self.rejects_unknown = true;
        self
    }

    /// The [modes](crate::context::mode) of the fields.
    pub const fn modes(mut self, modes: u8) -> Self {
        self.modes = modes;
        self
    }

    /// Adds the embeds, in declaration order.
    ///
    /// # Panics
    /// At compile time, on a name tie, two catch-alls at one depth, `reject_unknown` beside a
    /// catch-all, a name that clashes with an enum's tag, or a type that has no members to lift.
    pub const fn embeds(mut self, embeds: &'static [Embed<S>]) -> Self {
        self.embeds = embeds;
        let mut i = 0;
        while i < embeds.len() {
            self.bits += embeds[i].bits();
            self.has_enum |= embeds[i].node.has_enum;
            self.is_shallow &= match &embeds[i].node.shape {
                Shape::Struct(table) => {
                    table.modes == self.modes
                        && table.embeds.is_empty()
                        && !table.rejects_unknown
                        && !embeds[i].node.validated
                }
                shape => matches!(shape, Shape::Rest(_)),
            };
            i += 1;
        }
        self.overlaps = names::check_table(&self);
        self.is_shallow &= !self.overlaps;
        self
    }
}

/// The bits in which a reader records how far one node has been built.
const OWN_BITS: usize = 3;

impl<S: Side> Table<S> {
    /// Each embed with its index and its bit, given the bit of the first field.
    #[inline]
    fn numbered_embeds(
        &self,
        first: usize,
    ) -> impl Iterator<Item = (usize, &'static Embed<S>, usize)> {
        let mut next = first + self.fields.len();
        self.embeds.iter().enumerate().map(move |(index, embed)| {
            next += embed.bits();
            (index, embed, next - embed.bits())
        })
    }
}

impl<S: Side> Embed<S> {
    const fn bits(&self) -> usize {
        OWN_BITS + self.node.bits
    }
}

/// Where an enum keeps its tag.
#[derive(Clone, Copy)]
pub enum Tagging {
    /// `"Unit"` or `{"Variant": payload}`.
    External,
    /// `tag = "t"`. Every variant's table is [`Style::Named`]: a unit has no fields, and a newtype
    /// has its value as the one embed.
    Internal,
    /// `tag = "t", content = "c"`.
    Adjacent,
    /// `untagged`.
    Untagged,
}

/// What an `other` variant holds.
#[derive(Clone, Copy)]
pub enum Other {
    /// Nothing.
    Unit,
    /// The unknown name; the table is a [`Style::Newtype`].
    Name,
    /// The whole value; the table is [`Style::Named`], with the `RawValue` as its one embed.
    Raw,
}

/// One variant's payload.
pub struct Variant<S: Side> {
    table: Table<S>,
    build: Option<Maker>,
}

/// An enum.
///
/// Variants have no offsets. A reader decodes the payload as a tuple, whose offsets the table
/// gives, and moves that into the variant. A value that already exists is reached through
/// `field_of(value, i)`, where `i` counts the current variant's `fields` and then its `embeds`.
pub struct Enum<S: Side> {
    tagging: Tagging,
    keys: Table<S>,
    tags: Table<S>,
    variants: &'static [Variant<S>],
    default: Option<usize>,
    other: Option<(usize, Other)>,
    variant_of: unsafe fn(*const u8) -> usize,
    field_of: unsafe fn(*mut u8, usize) -> *mut u8,
    layout: core::alloc::Layout,
    drop: Option<unsafe fn(*mut u8)>,
}

impl<S: Side> Enum<S> {
    /// Marks the `default` variant.
    pub const fn default_variant(mut self, variant: usize) -> Self {
        self.default = Some(variant);
        self
    }

    /// Marks the `other` variant.
    pub const fn other_variant(mut self, variant: usize, holds: Other) -> Self {
        self.other = Some((variant, holds));
        self
    }

    /// The names that the enum itself puts in an object.
    const fn own_names(&self) -> &Table<S> {
        match self.tagging {
            Tagging::External => &self.tags,
            _ => &self.keys,
        }
    }

    const fn holds_raw(&self, variant: usize) -> bool {
        matches!(self.other, Some((other, Other::Raw)) if other == variant)
    }

    /// The table whose members `variant` adds to the enum's own object, if it adds any.
    const fn lifted(&self, variant: usize) -> Option<&Table<S>> {
        match (self.tagging, self.other) {
            (Tagging::Internal, _) => Some(&self.variants[variant].table),
            (_, Some((other, Other::Raw))) if other == variant => {
                Some(&self.variants[variant].table)
            }
            _ => None,
        }
    }
}

enum Shape<S: Side> {
    Struct(Table<S>),
    Enum(&'static Enum<S>),
    Wrapper(Embed<S>, S::Wrapper),
    Rest(S::Rest),
}

/// The description of one type.
pub struct Node<S: Side> {
    shape: Shape<S>,
    hook: Option<S::TypeHook>,
    /// The type has `validate`, so it has no zero.
    validated: bool,
    bits: usize,
    has_enum: bool,
    overlaps: bool,
}

impl<S: Side> Node<S> {
    const fn new(shape: Shape<S>, bits: usize, has_enum: bool, overlaps: bool) -> Self {
        Self {
            shape,
            hook: None,
            validated: false,
            bits,
            has_enum,
            overlaps,
        }
    }

    /// Describes a struct.
    pub const fn of_struct(table: Table<S>) -> Self {
        let (bits, has_enum, overlaps) = (table.bits, table.has_enum, table.overlaps);
        Self::new(Shape::Struct(table), bits, has_enum, overlaps)
    }

    /// Describes an enum.
    ///
    /// # Panics
    /// At compile time, if a member of an internally tagged variant has the tag's name.
    pub const fn of_enum(shape: &'static Enum<S>) -> Self {
        let (mut widest, mut overlaps, mut i) = (0, false, 0);
        while i < shape.variants.len() {
            if let Some(table) = shape.lifted(i) {
                names::check_tag(&shape.keys, table);
                widest = if table.bits > widest {
                    table.bits
                } else {
                    widest
                };
                overlaps |= table.overlaps;
            }
            i += 1;
        }
        let bits = shape.own_names().fields.len() + widest;
        Self::new(Shape::Enum(shape), bits, true, overlaps)
    }

    const fn of_wrapper(inner: Embed<S>, wrapper: S::Wrapper) -> Self {
        let (bits, node) = (inner.bits(), inner.node);
        Self::new(
            Shape::Wrapper(inner, wrapper),
            bits,
            node.has_enum,
            node.overlaps,
        )
    }

    const fn of_rest(rest: S::Rest) -> Self {
        Self::new(Shape::Rest(rest), 0, false, false)
    }
}

/// Where the fields of a struct or variant lie.
#[derive(Clone, Copy)]
struct Place {
    base: *mut u8,
    /// Set for a variant of an enum that already exists.
    field_of: Option<unsafe fn(*mut u8, usize) -> *mut u8>,
}

impl Place {
    #[inline]
    fn at(base: *mut u8) -> Self {
        Self {
            base,
            field_of: None,
        }
    }

    #[inline]
    fn inside<S: Side>(shape: &Enum<S>, value: *mut u8) -> Self {
        Self {
            base: value,
            field_of: Some(shape.field_of),
        }
    }

    /// # Safety
    /// The place is one of the table that `index` and `offset` come from.
    #[inline]
    unsafe fn member<S: Side>(self, index: usize, offset: usize) -> *mut u8 {
        // SAFETY: the table's author vouches for its offsets and its `field_of`.
        unsafe {
            match self.field_of {
                None => self.base.add(offset),
                // A pointer that came from one exclusive borrow would not outlast the next.
                Some(field_of) if S::IS_EXCLUSIVE => {
                    self.base.with_addr(field_of(self.base, index).addr())
                }
                Some(field_of) => field_of(self.base, index),
            }
        }
    }

    /// # Safety
    /// The place is one of `table`.
    #[inline]
    unsafe fn field<S: Side>(self, table: &Table<S>, index: usize) -> *mut u8 {
        // SAFETY: passed on from the caller.
        unsafe { self.member::<S>(index, table.fields[index].offset as usize) }
    }

    /// # Safety
    /// The place is one of `table`.
    #[inline]
    unsafe fn embed<S: Side>(self, table: &Table<S>, index: usize) -> *mut u8 {
        // SAFETY: passed on from the caller.
        unsafe { self.member::<S>(table.fields.len() + index, table.embeds[index].offset) }
    }
}
