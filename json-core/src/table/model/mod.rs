//! The constant description of a type.
//!
//! A description is inert data and safe to build. Only the `unsafe impl` of
//! [`Readable`](super::Readable) vouches that it fits a type.

mod enums;
mod field;
pub mod flag;
pub(super) mod flattened;
mod lookup;
pub(crate) mod precedence;
pub(crate) mod rules;
mod ties;

pub use enums::{Enum, Other, Tagging, Variant};
pub(super) use enums::{HOLDING, NONE, ScalarKind};
pub(super) use field::Lifting;
pub use field::{Embed, Field};
#[cfg(feature = "schema")]
pub(crate) use lookup::fold;

/// What differs between a description for reading and one for writing, which has only names.
pub trait Side: Sized + 'static {
    /// The functions of one type under one adapter.
    type Ops: 'static;
    /// A `default`.
    type FieldHook: Copy + 'static;
    /// A type's `validate`.
    type TypeHook: Copy + 'static;
    /// The functions of a catch-all.
    type CatchAll: Copy + 'static;
    /// How to look into a value of an enum.
    type Access: 'static;
    /// How to make a variant of its payload.
    type Build: Copy + 'static;
}

/// The JSON form of a struct or of a variant's payload.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Style {
    /// `null`.
    #[default]
    Unit,
    /// The one field that is not skipped: a newtype, or a `transparent` struct.
    Newtype,
    /// An array.
    Tuple,
    /// An object.
    Named,
}

/// What lies among the embeds of a table, at any depth and in any variant.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    /// Some name may occur twice, so precedence has to be consulted.
    pub(super) overlaps: bool,
    pub(super) has_catch_all: bool,
    /// Its tables do not list all its members: an embed is opaque or a tuple.
    pub(super) hides_names: bool,
}

impl Summary {
    const PLAIN: Self = Self {
        overlaps: false,
        has_catch_all: false,
        hides_names: false,
    };

    const fn or(self, other: Self) -> Self {
        Self {
            overlaps: self.overlaps || other.overlaps,
            has_catch_all: self.has_catch_all || other.has_catch_all,
            hides_names: self.hides_names || other.hides_names,
        }
    }
}

/// The fields of a struct or variant, or the names of an enum.
///
/// Its *slots* are its fields and then its embeds, numbered from 0.
pub struct Table<S: Side> {
    pub(super) style: Style,
    pub(super) fields: &'static [Field<S>],
    pub(super) aliases: &'static [Field<S>],
    pub(super) embeds: &'static [Embed<S>],
    /// The name and the value of a struct's `tag`.
    pub(super) tag: Option<(&'static Self, &'static Field<S>)>,
    index: &'static [u8],
    /// The flags that any field or alias has.
    pub(super) any_flags: u32,
    /// Which of the first fields are [`BLANK`](flag::BLANK).
    pub(super) blanks: [u64; 2],
    /// The [filter](crate::wire::lookahead::names) of the names that an untagged variant may need.
    pub(super) needed_names: u64,
    pub(super) rejects_unknown: bool,
    pub(super) modes: u8,
    pub(super) summary: Summary,
    /// It is an object of its own fields and nothing else.
    pub(super) is_flat: bool,
}

/// The flags that any of the fields has, and the filter of those that may have to be present.
const fn survey<S: Side>(mut fields: &[Field<S>]) -> (u32, u64) {
    let (mut flags, mut needed) = (0, 0);
    while let [field, rest @ ..] = fields {
        if field.flags & (flag::BLANK | flag::INERT | flag::ESCAPED) == 0 {
            needed |= 1 << field.name.filter_bit;
        }
        (flags, fields) = (flags | field.flags, rest);
    }
    (flags, needed)
}

const fn blanks<S: Side>(fields: &[Field<S>], any_flags: u32) -> [u64; 2] {
    let (mut blanks, mut index) = (0_u128, 0);
    while any_flags & flag::BLANK != 0 && index < fields.len() && index < u128::BITS as usize {
        blanks |= (fields[index].has(flag::BLANK) as u128) << index;
        index += 1;
    }
    [blanks as u64, (blanks >> u64::BITS) as u64]
}

impl<S: Side> Table<S> {
    pub(super) const EMPTY: Self = Self::new(Style::Unit, &[], &[]);

    /// `fields` are in declaration order, without the embeds.
    ///
    /// `index` is an open-addressed hash table of little-endian `u16`s with linear probing. Its
    /// entry count is a power of two greater than the number of names, or zero if there are none.
    /// An entry is 0 when free, or else one more than a position in `fields` followed by the
    /// aliases. The hash is `lookup::hash`.
    pub const fn new(style: Style, fields: &'static [Field<S>], index: &'static [u8]) -> Self {
        let (any_flags, needed_names) = survey(fields);
        Self {
            style,
            fields,
            aliases: &[],
            embeds: &[],
            tag: None,
            index,
            any_flags,
            blanks: blanks(fields, any_flags),
            needed_names,
            rejects_unknown: false,
            modes: 0,
            summary: Summary::PLAIN,
            is_flat: matches!(style, Style::Named),
        }
    }

    /// Adds aliases, on both sides, since they take part in precedence.
    pub const fn aliases(mut self, aliases: &'static [Field<S>]) -> Self {
        self.aliases = aliases;
        self.any_flags |= survey(aliases).0;
        self
    }

    /// `reject_unknown`.
    pub const fn reject_unknown(mut self) -> Self {
        self.rejects_unknown = true;
        self
    }

    /// The [modes](crate::context::mode) of the fields.
    pub const fn modes(mut self, modes: u8) -> Self {
        self.modes = modes;
        self
    }

    /// Gives a struct a first member with the one name of `key` and the value `name`.
    ///
    /// # Panics
    /// At compile time, if a field has the tag's name.
    #[track_caller]
    pub const fn tagged(mut self, key: &'static Self, name: &'static Field<S>) -> Self {
        self.summary.overlaps = ties::check_tag(&key.fields[0], &self);
        self.tag = Some((key, name));
        self.is_flat = false;
        self
    }

    /// Adds the embeds, in declaration order. It comes after the other steps.
    ///
    /// # Panics
    /// At compile time, on a name tie, two catch-alls at one depth, `reject_unknown` beside a
    /// catch-all, a name that clashes with an enum's tag, or a type that has no members to lift.
    #[track_caller]
    pub const fn embeds(self, embeds: &'static [Embed<S>]) -> Self {
        let mut table = self.unchecked_embeds(embeds);
        table.summary.overlaps |= ties::check_embeds(&table) || table.tag.is_some();
        table
    }

    /// The table of a wrapper's one embed.
    pub(super) const fn holding(embeds: &'static [Embed<S>]) -> Self {
        Self::EMPTY.unchecked_embeds(embeds)
    }

    const fn unchecked_embeds(mut self, mut embeds: &'static [Embed<S>]) -> Self {
        self.embeds = embeds;
        self.is_flat = false;
        while let [embed, rest @ ..] = embeds {
            (self.summary, embeds) = (self.summary.or(embed.summary()), rest);
        }
        self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn slot_count(&self) -> usize {
        self.fields.len() + self.embeds.len()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn slot(&self, slot: usize) -> &'static Field<S> {
        match self.fields.get(slot) {
            Some(field) => field,
            None => &self.embeds[slot - self.fields.len()].field,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has(&self, flags: u32) -> bool {
        self.any_flags & flags != 0
    }

    /// The slots of the fields that a value passes through.
    #[inline]
    pub(super) fn live_slots(&self) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(|&slot| !self.fields[slot].has(flag::INERT))
    }

    /// Whether it is a newtype with no field that is skipped.
    #[inline]
    pub(super) const fn is_one_value(&self) -> bool {
        matches!(self.style, Style::Newtype)
            && self.fields.len() == 1
            && self.any_flags & flag::INERT == 0
    }

    /// Whether it belongs to a `like_serde` type.
    pub(super) const fn is_like_serde(&self) -> bool {
        self.modes & crate::context::mode::SERDE_FORMS != 0
    }
}

pub(super) enum Shape<S: Side> {
    Struct(Table<S>),
    Enum(&'static Enum<S>),
    /// A pointer or an `Option`, as an enum: its variant [`HOLDING`] has the value as its one embed.
    Wrapper(&'static Enum<S>),
    CatchAll(S::CatchAll),
    /// A type of which only its impl knows the members.
    Opaque,
}

/// The description of one type.
pub struct Node<S: Side> {
    pub(super) shape: Shape<S>,
    pub(super) hook: Option<S::TypeHook>,
    /// A struct's `default`.
    pub(super) default: Option<S::FieldHook>,
    /// The type has `validate`, so it has no zero.
    pub(super) is_validated: bool,
    pub(super) summary: Summary,
}

impl<S: Side> Node<S> {
    pub(crate) const OPAQUE: Self = Self::new(Shape::Opaque, Summary::PLAIN);

    const fn new(shape: Shape<S>, summary: Summary) -> Self {
        Self {
            shape,
            hook: None,
            default: None,
            is_validated: false,
            summary,
        }
    }

    /// Describes a struct.
    pub const fn of_struct(table: Table<S>) -> Self {
        let mut summary = table.summary;
        // Whatever embeds it may have the same tag.
        summary.overlaps |= table.tag.is_some();
        summary.hides_names |= matches!(table.style, Style::Tuple);
        Self::new(Shape::Struct(table), summary)
    }

    /// Describes an enum.
    ///
    /// # Panics
    /// At compile time, if a member of an internally tagged variant has the tag's name.
    #[track_caller]
    pub const fn of_enum(shape: &'static Enum<S>) -> Self {
        let (mut summary, mut variant) = (Summary::PLAIN, 0);
        while variant < shape.variants.len() {
            if let Some(table) = shape.lifted(variant) {
                summary = summary.or(table.summary);
                if let [key, ..] = shape.keys.fields {
                    summary.overlaps |= ties::check_tag(key, table);
                }
            }
            variant += 1;
        }
        Self::new(Shape::Enum(shape), summary)
    }

    pub(super) const fn of_wrapper(shape: &'static Enum<S>) -> Self {
        Self::new(Shape::Wrapper(shape), shape.held().summary())
    }

    pub(super) const fn of_catch_all(functions: S::CatchAll) -> Self {
        let mut summary = Summary::PLAIN;
        summary.has_catch_all = true;
        Self::new(Shape::CatchAll(functions), summary)
    }

    /// Whether the type's names cannot be known before it is read or written.
    pub(super) const fn is_opaque(&self) -> bool {
        match &self.shape {
            Shape::Struct(table) => matches!(table.style, Style::Newtype),
            Shape::Enum(shape) => shape.has_untagged,
            Shape::Wrapper(shape) => shape.held().node.is_opaque(),
            Shape::CatchAll(_) => false,
            Shape::Opaque => true,
        }
    }
}
