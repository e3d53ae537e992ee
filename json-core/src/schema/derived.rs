//! The description of a derived type, and the calls with which the derive builds it.

use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::{TypeId, type_name};
use core::fmt::Display;
use core::ops::RangeBounds;

use super::description::Schema;
use super::form::Form;
use super::limits::{Limits, bound_of};
use super::probes::{Absence, WriteDefault};
use crate::typed::constraint::{Ranged, len_ends};
use crate::value::Value;

/// The `flag` bits of a table's row.
pub(super) type Flags = u32;

pub struct Derived {
    pub(super) shape: Shape,
    pub(super) docs: String,
    pub(super) modes: u8,
    /// It has `validate`, or is read through a conversion.
    pub(super) is_validated: bool,
    pub(super) has_zero_test: bool,
    /// What its own `JsonUnmarshal` impl says, if that can be asked.
    pub(super) absence: Option<Absence>,
    /// What is known of the types inside it that go through serde.
    pub(super) serde_types: Vec<(TypeId, Schema)>,
}

pub(super) enum Shape {
    Struct(Rc<Body>),
    Enum(Enum),
    /// It is written or read as this.
    Converted(Schema),
}

impl Derived {
    fn new(shape: Shape) -> Self {
        Self {
            shape,
            docs: String::new(),
            modes: 0,
            is_validated: false,
            has_zero_test: false,
            absence: None,
            serde_types: Vec::new(),
        }
    }

    pub fn of_struct(body: Body) -> Self {
        Self::new(Shape::Struct(Rc::new(body)))
    }

    pub fn of_enum(shape: Enum) -> Self {
        Self::new(Shape::Enum(shape))
    }

    pub fn converted(proxy: Schema) -> Self {
        Self::new(Shape::Converted(proxy))
    }

    pub fn docs(self, lines: &[&str]) -> Self {
        let docs = paragraphs(lines);
        Self { docs, ..self }
    }

    pub fn modes(self, modes: u8) -> Self {
        Self { modes, ..self }
    }

    pub fn validated(mut self) -> Self {
        self.is_validated = true;
        self
    }

    pub fn zero_test(mut self) -> Self {
        self.has_zero_test = true;
        self
    }

    pub fn absence(self, absence: Option<Absence>) -> Self {
        Self { absence, ..self }
    }

    pub fn serde_type(mut self, known: Option<(TypeId, Schema)>) -> Self {
        self.serde_types.extend(known);
        self
    }

    pub fn finish<T: ?Sized>(self) -> Schema {
        Schema::from(Form::Derived(self)).named(short_name(type_name::<T>()))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Unit,
    Newtype,
    Tuple,
    Named,
}

/// The fields of a struct or variant, without those that are skipped both ways.
pub struct Body {
    pub(super) style: Style,
    pub(super) fields: Vec<Rc<Field>>,
    pub(super) rejects_unknown: bool,
    pub(super) is_transparent: bool,
    /// The name and the value of a struct's own tag, and the flags of that name.
    pub(super) tag: Option<(&'static str, &'static str, Flags)>,
}

impl Body {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            fields: Vec::new(),
            rejects_unknown: false,
            is_transparent: false,
            tag: None,
        }
    }

    pub fn field(mut self, field: Field) -> Self {
        self.fields.push(Rc::new(field));
        self
    }

    pub fn reject_unknown(mut self) -> Self {
        self.rejects_unknown = true;
        self
    }

    pub fn transparent(mut self) -> Self {
        self.is_transparent = true;
        self
    }

    pub fn tagged(self, key: &'static str, name: &'static str, flags: Flags) -> Self {
        let tag = Some((key, name, flags));
        Self { tag, ..self }
    }

    /// The fields whose values pass in this direction.
    pub(super) fn passing(&self) -> impl Iterator<Item = (&Field, &Schema)> {
        (self.fields.iter()).filter_map(|field| Some((&**field, field.schema.as_ref()?)))
    }
}

pub struct Field {
    /// Its name, and then its aliases.
    pub(super) names: &'static [&'static str],
    pub(super) flags: Flags,
    /// `None` if it is skipped in this direction.
    pub(super) schema: Option<Schema>,
    /// The prefix of its members' names, if it is an embed.
    pub(super) embed: Option<&'static str>,
    pub(super) docs: String,
    pub(super) limits: Limits,
    /// What its adapter and its constraints say, if they can be asked.
    pub(super) absence: Option<Absence>,
    pub(super) default: Option<WriteDefault>,
    /// A function, or a `default`, decides what `omitzero` leaves out.
    pub(super) has_zero_test: bool,
}

impl Field {
    pub fn inert(names: &'static [&'static str], flags: Flags) -> Self {
        Self {
            names,
            flags,
            schema: None,
            embed: None,
            docs: String::new(),
            limits: Limits::NONE,
            absence: None,
            default: None,
            has_zero_test: false,
        }
    }

    pub fn new(names: &'static [&'static str], flags: Flags, schema: Schema) -> Self {
        Self {
            schema: Some(schema),
            ..Self::inert(names, flags)
        }
    }

    pub fn embed(self, prefix: &'static str) -> Self {
        let embed = Some(prefix);
        Self { embed, ..self }
    }

    pub fn docs(self, lines: &[&str]) -> Self {
        let docs = paragraphs(lines);
        Self { docs, ..self }
    }

    pub fn range<T: Ranged<B>, B: Display>(mut self, range: impl RangeBounds<B>) -> Self {
        self.limits.range = (bound_of(range.start_bound()), bound_of(range.end_bound()));
        self
    }

    pub fn len(mut self, range: impl RangeBounds<usize>) -> Self {
        let (least, most) = len_ends(&range);
        self.limits.len = least..=most;
        self
    }

    pub fn pattern(mut self, pattern: &'static str) -> Self {
        self.limits.pattern = Some(pattern);
        self
    }

    pub fn absence(self, absence: Option<Absence>) -> Self {
        Self { absence, ..self }
    }

    pub fn default(self, write: WriteDefault) -> Self {
        let default = Some(write);
        Self { default, ..self }
    }

    pub fn zero_test(mut self) -> Self {
        self.has_zero_test = true;
        self
    }

    pub(super) fn has(&self, flags: Flags) -> bool {
        self.flags & flags != 0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tagging {
    External,
    /// The tag's name.
    Internal(&'static str),
    /// The names of the tag and of the content.
    Adjacent(&'static str, &'static str),
    Untagged,
    /// `repr`: an integer, and never an object.
    Discriminant,
}

/// An enum, without the variants that are skipped in this direction.
pub struct Enum {
    pub(super) tagging: Tagging,
    /// Those of its own names.
    pub(super) flags: Flags,
    pub(super) rejects_unknown: bool,
    /// `required`, which also asks for the content beside a tag.
    pub(super) is_required: bool,
    pub(super) variants: Vec<Variant>,
}

impl Enum {
    pub fn new(tagging: Tagging, flags: Flags) -> Self {
        Self {
            tagging,
            flags,
            rejects_unknown: false,
            is_required: false,
            variants: Vec::new(),
        }
    }

    pub fn required(mut self) -> Self {
        self.is_required = true;
        self
    }

    pub fn reject_unknown(mut self) -> Self {
        self.rejects_unknown = true;
        self
    }

    pub fn variant(mut self, variant: Variant) -> Self {
        self.variants.push(variant);
        self
    }

    pub(super) fn tagged(&self) -> impl Iterator<Item = &Variant> {
        (self.variants.iter()).filter(|variant| !variant.tags.is_empty())
    }

    pub(super) fn untagged(&self) -> impl Iterator<Item = &Variant> {
        (self.variants.iter()).filter(|variant| variant.tags.is_empty() && variant.holds.is_none())
    }

    pub(super) fn default(&self) -> Option<&Variant> {
        self.variants.iter().find(|variant| variant.is_default)
    }

    pub(super) fn other(&self) -> Option<(&Variant, Holds)> {
        (self.variants.iter()).find_map(|variant| Some((variant, variant.holds?)))
    }
}

/// What an `other` variant holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    Unit,
    Name,
    Raw,
}

/// A string, an integer or a boolean.
pub type Tag = Value;

pub struct Variant {
    /// Its tag, and then its aliases. Empty if it has no tag.
    pub(super) tags: Vec<Tag>,
    pub(super) body: Rc<Body>,
    pub(super) docs: String,
    pub(super) is_default: bool,
    pub(super) holds: Option<Holds>,
}

impl Variant {
    pub fn new(body: Body) -> Self {
        Self {
            tags: Vec::new(),
            body: Rc::new(body),
            docs: String::new(),
            is_default: false,
            holds: None,
        }
    }

    pub fn tag(mut self, tag: impl Into<Tag>) -> Self {
        self.tags.push(tag.into());
        self
    }

    /// A tag that is this integer, which may be too long for any Rust type.
    pub fn integer_tag(mut self, digits: &str) -> Self {
        self.tags.extend(digits.parse().ok().map(Value::Number));
        self
    }

    pub fn docs(self, lines: &[&str]) -> Self {
        let docs = paragraphs(lines);
        Self { docs, ..self }
    }

    pub fn default(mut self) -> Self {
        self.is_default = true;
        self
    }

    pub fn other(self, holds: Holds) -> Self {
        let holds = Some(holds);
        Self { holds, ..self }
    }
}

/// The text of a doc comment, without the indentation that all its lines share.
fn paragraphs(attributes: &[&str]) -> String {
    let lines = || (attributes.iter()).flat_map(|text| text.split('\n').map(str::trim_end));
    let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let indents = lines().filter(|line| !line.is_empty()).map(indent_of);
    let indent = indents.min().unwrap_or(0);
    let lines = lines().map(|line| line.get(indent..).unwrap_or(""));
    Vec::from_iter(lines).join("\n").trim().into()
}

/// `Page_Vec_User` for `shop::Page<'_, alloc::vec::Vec<shop::User>>`.
pub(crate) fn short_name(full: &str) -> String {
    let paths = full.split(|c| "<>()[],;&* ".contains(c));
    let names = paths.filter_map(|path| path.rsplit("::").next());
    Vec::from_iter(names.filter(|name| !name.is_empty() && !name.starts_with('\''))).join("_")
}
