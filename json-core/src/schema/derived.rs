//! The description of a derived type in one direction. The derive fills it in.

use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::{Any, TypeId, type_name};

use super::description::Schema;
use super::form::Form;
use super::limits::Limits;
use super::probes::{Absence, WriteDefault};
pub use crate::table::{Other, Style};
use crate::value::{Map, Value};

/// The `flag` bits of a table's row.
pub(super) type Flags = u32;

/// Has another library's generator define a type, and gives the reference to it.
pub type Share = fn(&mut dyn Any) -> Option<Value>;

#[derive(Default)]
pub struct Derived {
    pub shape: Shape,
    pub modes: u8,
    pub is_strict: bool,
    /// It has `validate`, or is read through a conversion.
    pub is_validated: bool,
    pub has_zero_test: bool,
    /// It has `JsonMarshal`, and no `JsonUnmarshal`.
    pub is_only_written: bool,
    /// What its own `JsonUnmarshal` impl says, if that can be asked.
    pub absence: Option<Absence>,
    /// What is known of the types inside it that go through serde.
    pub serde_types: Vec<Option<(TypeId, Schema)>>,
    pub share: Option<Share>,
}

pub enum Shape {
    Struct(Rc<Body>),
    Enum(Enum),
    /// It is written or read as this.
    Converted(Schema),
}

impl Default for Shape {
    fn default() -> Self {
        Self::Struct(Rc::default())
    }
}

impl Derived {
    pub fn finish<T: ?Sized>(self, keywords: Map) -> Schema {
        let schema = Schema::from(Form::Derived(self)).named(short_name(type_name::<T>()));
        Schema { keywords, ..schema }
    }

    pub(super) fn bodies(&self) -> Vec<&Rc<Body>> {
        match &self.shape {
            Shape::Struct(body) => alloc::vec![body],
            Shape::Enum(shape) => shape.variants.iter().map(|each| &each.body).collect(),
            Shape::Converted(_) => Vec::new(),
        }
    }
}

/// The fields of a struct or variant, without those that are skipped both ways.
#[derive(Default)]
pub struct Body {
    pub style: Style,
    pub fields: Vec<Rc<Field>>,
    pub rejects_unknown: bool,
    pub is_transparent: bool,
    /// The name and the value of a struct's own tag, and the flags of that name.
    pub tag: Option<(&'static str, &'static str, Flags)>,
}

impl Body {
    /// A body of one field with no attributes: a value, or an embed if the body is `Named`.
    pub fn of_one(style: Style, schema: Schema) -> Rc<Self> {
        let field = Field {
            schema: Some(schema),
            embed: (style == Style::Named).then_some(""),
            ..Field::default()
        };
        Rc::new(Self {
            style,
            fields: alloc::vec![field.into()],
            ..Self::default()
        })
    }

    /// The fields whose values pass in this direction.
    pub(super) fn passing(&self) -> impl Iterator<Item = (&Field, &Schema)> {
        (self.fields.iter()).filter_map(|field| Some((&**field, field.schema.as_ref()?)))
    }

    /// How many fields this direction knows of.
    pub(super) fn known_len(&self) -> usize {
        self.fields.iter().filter(|each| !each.is_unknown).count()
    }
}

#[derive(Default)]
pub struct Field {
    /// Its name, and then its aliases.
    pub names: &'static [&'static str],
    pub flags: Flags,
    /// `None` if it is skipped in this direction.
    pub schema: Option<Schema>,
    /// The prefix of its members' names, if it is an embed.
    pub embed: Option<&'static str>,
    pub notes: Map,
    pub limits: Limits,
    /// What its adapter and its constraints say, if they can be asked.
    pub absence: Option<Absence>,
    pub default: Option<WriteDefault>,
    /// Its default breaks its constraints.
    pub refuses_default: bool,
    /// A function, or a `default`, decides what `omitzero` leaves out.
    pub has_zero_test: bool,
    /// It is read, and never written as it stands.
    pub is_unwritten: bool,
    /// serde's attributes skip it, so that not even its name is known in this direction.
    pub is_unknown: bool,
    /// If it is a member in one direction only: the type that has it, and its number there.
    pub one_way: Option<(Schema, usize)>,
}

impl Field {
    pub(super) fn has(&self, flags: Flags) -> bool {
        self.flags & flags != 0
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tagging {
    #[default]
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
#[derive(Default)]
pub struct Enum {
    pub tagging: Tagging,
    /// Those of its own names.
    pub flags: Flags,
    pub rejects_unknown: bool,
    /// `required`, which also asks for the content beside a tag.
    pub is_required: bool,
    pub variants: Vec<Variant>,
}

impl Enum {
    pub(super) fn tagged(&self) -> impl Iterator<Item = &Variant> {
        (self.variants.iter()).filter(|variant| !variant.tags.is_empty())
    }

    pub(super) fn untagged(&self) -> impl Iterator<Item = &Variant> {
        (self.variants.iter()).filter(|variant| variant.tags.is_empty() && variant.holds.is_none())
    }

    pub(super) fn default_variant(&self) -> Option<&Variant> {
        self.variants.iter().find(|variant| variant.is_default)
    }

    pub(super) fn other(&self) -> Option<(&Variant, Other)> {
        (self.variants.iter()).find_map(|variant| Some((variant, variant.holds?)))
    }
}

#[derive(Default)]
pub struct Variant {
    /// Its tag, and then its aliases: strings, integers or booleans. Empty if it has no tag.
    pub tags: Vec<Value>,
    pub body: Rc<Body>,
    pub notes: Map,
    pub is_default: bool,
    pub holds: Option<Other>,
}

/// A tag that is this integer, which may be too long for any Rust type.
pub fn integer_tag(digits: &str) -> Value {
    digits.parse().map_or(Value::Null, Value::Number)
}

/// The keywords for an item's doc comment, less the indentation that its lines share, and `more`.
pub fn notes(docs: &[&str], more: &[(&str, Value)]) -> Map {
    let lines = || (docs.iter()).flat_map(|text| text.split('\n').map(str::trim_end));
    let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let indents = lines().filter(|line| !line.is_empty()).map(indent_of);
    let indent = indents.min().unwrap_or(0);
    let text = Vec::from_iter(lines().map(|line| line.get(indent..).unwrap_or(""))).join("\n");
    let docs = Some(text.trim()).filter(|text| !text.is_empty());
    let docs = docs.map(|text| ("description", text.into()));
    docs.into_iter().chain(more.iter().cloned()).collect()
}

/// `Page_Vec_User` for `shop::Page<'_, alloc::vec::Vec<shop::User>>`.
pub(crate) fn short_name(full: &str) -> String {
    let paths = full.split(|c| "<>()[],;&* ".contains(c));
    let names = paths.filter_map(|path| path.rsplit("::").next());
    Vec::from_iter(names.filter(|name| !name.is_empty() && !name.starts_with('\''))).join("_")
}
