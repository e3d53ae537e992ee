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

/// What an untagged enum tells scalars apart by.
#[derive(Clone, Copy)]
pub(in crate::table) enum ScalarKind {
    String,
    Boolean,
    Integer,
    Fraction,
}

/// For each [`ScalarKind`], how to make the first variant that it may fit, and the scalar that is all of
/// that variant's payload.
type Choices<S> = [Option<(<S as Side>::Build, Scalar)>; 4];

/// The choices once `variant` comes before the others.
const fn choices_after<S: Side>(mut choices: Choices<S>, variant: &Variant<S>) -> Choices<S> {
    let (build, scalar) = match (variant.table.style, variant.build, variant.table.fields) {
        (Style::Newtype, Some(build), [field]) if field.offset == 0 => (build, field.scalar()),
        (Style::Newtype, ..) => return [None; 4],
        _ => return choices,
    };
    let kind = match scalar {
        Scalar::Other => return [None; 4],
        Scalar::String => ScalarKind::String,
        Scalar::Bool => ScalarKind::Boolean,
        _ => ScalarKind::Integer,
    };
    choices[kind as usize] = Some((build, scalar));
    if matches!(scalar, Scalar::F64) {
        choices[ScalarKind::Fraction as usize] = Some((build, scalar));
    }
    choices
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
    pub(in crate::table) choices: Choices<S>,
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
        let mut choices = [None; 4];
        while let [earlier @ .., variant] = rest {
            (has_untagged, rest) = (has_untagged || variant.is_untagged, earlier);
            if has_untagged {
                choices = choices_after(choices, variant);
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

    /// What the first variant holds that a scalar of this `kind` may fit.
    #[inline]
    pub(in crate::table) fn choice(&self, kind: ScalarKind) -> Scalar {
        self.choices[kind as usize].map_or(Scalar::Other, |choice| choice.1)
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
