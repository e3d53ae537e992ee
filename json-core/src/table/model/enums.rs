//! The description of an enum.

use super::{Embed, Side, Style, Table};
use crate::typed::read_facts::Scalar;

/// Where an enum keeps its tag.
#[derive(Clone, Copy, PartialEq)]
pub enum Tagging {
    /// `"Unit"` or `{"Variant": payload}`.
    External,
    /// `tag = "t"`. Every tagged variant's table is [`Style::Named`]: a unit has no fields, and a
    /// newtype has its value as the one embed.
    Internal,
    /// `tag = "t", content = "c"`.
    Adjacent,
    /// `untagged`.
    Untagged,
}

/// What an `other` variant holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Other {
    /// Nothing.
    Unit,
    /// The unknown tag; the table is a [`Style::Newtype`].
    Name,
    /// The whole value; the table is [`Style::Named`], with the `RawValue` as its one embed.
    Raw,
}

/// The variant of a wrapper that holds a value.
pub(in crate::table) const HOLDING: usize = 0;
/// The other variant of an `Option`.
pub(in crate::table) const NONE: usize = 1;

/// One variant's payload.
pub struct Variant<S: Side> {
    pub(in crate::table) table: Table<S>,
    /// `None` for a variant that is skipped in this direction.
    pub(in crate::table) build: Option<S::Build>,
    is_untagged: bool,
}

impl<S: Side> Variant<S> {
    pub(in crate::table) const fn new(table: Table<S>, build: Option<S::Build>) -> Self {
        Self {
            table,
            build,
            is_untagged: false,
        }
    }

    /// A variant that is never read, or never written.
    pub const fn skipped() -> Self {
        Self::new(Table::EMPTY, None)
    }

    /// Marks an `untagged` variant of an enum that has tags.
    pub const fn untagged(mut self) -> Self {
        self.is_untagged = true;
        self
    }
}

/// For each kind of scalar, the first variant of an untagged enum that it may fit, and what that holds.
#[derive(Clone, Copy)]
pub(in crate::table) struct Choices {
    pub(in crate::table) string: (u32, Scalar),
    pub(in crate::table) boolean: (u32, Scalar),
    pub(in crate::table) integer: (u32, Scalar),
    pub(in crate::table) fraction: (u32, Scalar),
}

impl Choices {
    const NONE: Self = Self {
        string: (0, Scalar::Other),
        boolean: (0, Scalar::Other),
        integer: (0, Scalar::Other),
        fraction: (0, Scalar::Other),
    };

    /// The choices once `variant`, which has this table, comes before the others.
    const fn after<S: Side>(mut self, variant: u32, table: &Table<S>) -> Self {
        let choice = match table.style {
            Style::Newtype if table.is_one_value() => (variant, table.fields[0].scalar()),
            Style::Newtype => return Self::NONE,
            _ => return self,
        };
        match choice.1 {
            Scalar::Other => return Self::NONE,
            Scalar::String => self.string = choice,
            Scalar::Bool => self.boolean = choice,
            Scalar::F64 => (self.integer, self.fraction) = (choice, choice),
            _ => self.integer = choice,
        }
        self
    }
}

/// An enum.
///
/// Variants have no offsets. A reader decodes the payload as a tuple, whose offsets the table
/// gives, and moves that into the variant. A value that already exists is reached through
/// `field_of(value, slot)`.
pub struct Enum<S: Side> {
    pub(in crate::table) tagging: Tagging,
    /// The names of the `tag` and the `content`.
    pub(in crate::table) keys: Table<S>,
    /// The name of each variant.
    pub(in crate::table) tags: Table<S>,
    pub(in crate::table) variants: &'static [Variant<S>],
    pub(in crate::table) default: Option<usize>,
    pub(in crate::table) other: Option<(usize, Other)>,
    /// The enum or one of its variants is `untagged`.
    pub(in crate::table) has_untagged: bool,
    pub(in crate::table) choices: Choices,
    /// The enum has `required`, which covers the `content`.
    pub(in crate::table) is_required: bool,
    pub(in crate::table) access: S::Access,
}

impl<S: Side> Enum<S> {
    pub(in crate::table) const fn new(
        tagging: Tagging,
        keys: Table<S>,
        tags: Table<S>,
        variants: &'static [Variant<S>],
        access: S::Access,
    ) -> Self {
        let (mut has_untagged, mut rest) = (matches!(tagging, Tagging::Untagged), variants);
        let mut choices = Choices::NONE;
        while let [earlier @ .., variant] = rest {
            (has_untagged, rest) = (has_untagged || variant.is_untagged, earlier);
            if has_untagged {
                choices = choices.after(earlier.len() as u32, &variant.table);
            }
        }
        Self {
            tagging,
            keys,
            tags,
            variants,
            default: None,
            other: None,
            has_untagged,
            choices,
            is_required: false,
            access,
        }
    }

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

    /// `required`.
    pub const fn required(mut self) -> Self {
        self.is_required = true;
        self
    }

    /// The names that the enum itself puts in an object.
    pub(in crate::table) const fn own_names(&self) -> &Table<S> {
        match self.tagging {
            Tagging::External => &self.tags,
            _ => &self.keys,
        }
    }

    /// What `variant` holds, if it is the `other` one.
    #[inline]
    pub(in crate::table) const fn other_holding(&self, variant: usize) -> Option<Other> {
        match self.other {
            Some((other, holds)) if other == variant => Some(holds),
            _ => None,
        }
    }

    #[inline]
    pub(in crate::table) const fn holds_raw(&self, variant: usize) -> bool {
        matches!(self.other_holding(variant), Some(Other::Raw))
    }

    #[inline]
    pub(in crate::table) const fn is_untagged(&self, variant: usize) -> bool {
        matches!(self.tagging, Tagging::Untagged) || self.variants[variant].is_untagged
    }

    /// Whether `variant` is a name and nothing more, even in memory.
    #[inline]
    pub(in crate::table) fn is_bare(&self, variant: usize) -> bool {
        let table = &self.variants[variant].table;
        table.style == Style::Unit && table.fields.is_empty()
    }

    /// The table whose members `variant` adds to the enum's own object, if it adds any.
    #[inline]
    pub(in crate::table) const fn lifted(&self, variant: usize) -> Option<&'static Table<S>> {
        let is_internal = matches!(self.tagging, Tagging::Internal) && !self.is_untagged(variant);
        match is_internal || self.holds_raw(variant) {
            true => Some(&self.variants[variant].table),
            false => None,
        }
    }

    /// The value that a wrapper holds.
    pub(in crate::table) const fn held(&self) -> &'static Embed<S> {
        &self.variants[HOLDING].table.embeds[0]
    }

    /// Whether a wrapper is an `Option`.
    pub(in crate::table) const fn is_option(&self) -> bool {
        self.variants.len() > NONE
    }
}
