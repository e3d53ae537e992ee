//! The kinds of description. None depends on the options, which are applied when it is rendered.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::TypeId;
use core::ops::RangeInclusive;

use super::derived::{Derived, Shape};
use super::description::Schema;
use super::limits::Whole;
use super::patterns::Alphabet;
use super::render::Renderer;
use super::traits::Direction;
use crate::value::Value;

pub(crate) enum Form {
    /// The type's own description, which is asked for later since it may lead back here.
    Type(TypeId, fn(Direction) -> Schema),
    /// Any value, as a `Value` takes.
    Any,
    Null,
    Bool,
    Integer(Integer),
    Number(Number),
    /// Any string, of at most so many bytes.
    String(Option<usize>),
    /// A string that holds something, such as an address, with the keywords that say what.
    Text(Value),
    Sequence(Sequence),
    Tuple(Vec<Schema>),
    /// Its keys and its values.
    Map(Schema, Schema),
    AnyOf(Vec<Schema>),
    Keywords(Value),
    Wrapper(Schema, Wrapper),
    /// The description of code that is not this crate's.
    Custom(Schema, Author),
    /// Whatever the type's serde impls do.
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    Serde(TypeId),
    /// A built-in type whose form the options or modes choose.
    Chosen {
        has_zero: bool,
        choose: Box<Choose>,
    },
    Derived(Derived),
    /// Why there is no schema, and a hint.
    Unsupported(String, &'static str),
}

/// Gives a description under the renderer's options and these modes.
type Choose = dyn Fn(&Renderer<'_>, u8) -> Schema;

/// What stands around a value and has its JSON, more or less.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wrapper {
    Option,
    Pointer,
    /// A cell or a lock, inside which an `Option` is a value like any other.
    Cell,
    /// `Spanned`.
    Transparent,
    /// A function that is registered for this type goes first.
    Registered(TypeId),
    Quoted,
    Modes(u8),
    EmitNull,
    EmitEmpty,
    /// This and the next two are the adapters of the same names.
    Member,
    Optional,
    Patchable,
}

/// Whose code a hand-written description is of. They differ in who is given a `null`.
pub(crate) enum Author {
    /// An impl, which is given it.
    Impl,
    /// An adapter, whose zero it stands for.
    Adapter,
    /// A format of the type that is described here, whose own impl is given it.
    Format(Schema),
}

pub(crate) struct Integer {
    pub(super) range: RangeInclusive<Whole>,
    pub(super) is_non_zero: bool,
}

/// A number that need not be whole.
#[derive(Clone, Default)]
pub(crate) struct Number {
    /// The least and the greatest that can be read.
    pub(super) least: Option<crate::value::Number>,
    pub(super) most: Option<crate::value::Number>,
    pub(super) refuses_exponent: bool,
    pub(super) has_non_finite: bool,
}

pub(crate) struct Sequence {
    pub(super) item: Schema,
    pub(super) kind: Collection,
    pub(super) size: Size,
}

#[derive(Clone, Copy)]
pub(crate) enum Collection {
    List,
    Set,
    /// A string of bytes if its items are plain `u8`s, and the options agree.
    Slice,
    Bytes(Alphabet),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Size {
    Any,
    #[cfg_attr(not(feature = "arrayvec"), expect(dead_code))]
    AtMost(usize),
    Exactly(usize),
}

impl Collection {
    pub(super) fn of(self, item: Schema, size: Size) -> Schema {
        let kind = self;
        Form::Sequence(Sequence { item, kind, size }).into()
    }
}

impl Schema {
    pub(crate) fn inside(self, wrapper: Wrapper) -> Self {
        Form::Wrapper(self, wrapper).into()
    }

    /// What no schema can describe, and so any value.
    pub(crate) fn unknown() -> Self {
        Self::from(Form::Any).by(Author::Adapter)
    }

    /// A built-in type that has the JSON of a derived one.
    pub(super) fn unnamed(shape: Shape, modes: u8) -> Self {
        let derived = Derived {
            shape,
            modes,
            ..Derived::default()
        };
        Form::Derived(derived).into()
    }

    pub(crate) fn chosen(
        has_zero: bool,
        choose: impl Fn(&Renderer<'_>, u8) -> Self + 'static,
    ) -> Self {
        let choose = Box::new(choose);
        Form::Chosen { has_zero, choose }.into()
    }
}

/// `{"Ok": value}` or `{"Err": error}`.
#[cfg(feature = "serde")]
pub(crate) fn result(value: Schema, error: Schema) -> Schema {
    use super::derived::{Body, Enum, Style, Variant};

    Schema::chosen(false, move |_, modes| {
        let variants = [("Ok", &value), ("Err", &error)].map(|(name, held)| Variant {
            tags: alloc::vec![name.into()],
            body: Body::of_one(Style::Newtype, held.clone()),
            ..Variant::default()
        });
        let shape = Enum {
            variants: variants.into(),
            ..Enum::default()
        };
        // Unlike a derived enum, it passes the modes on.
        Schema::unnamed(Shape::Enum(shape), modes)
    })
}
