//! One view of both kinds of tree, so that writing and printing them is written once.

use core::slice;

use super::{Number, Value, map};

/// A reference to a value in a [`Value`] or a [`Document`](crate::Document).
pub(crate) trait Tree<'a>: Copy {
    type Number: core::borrow::Borrow<Number>;
    type Elements: ExactSizeIterator<Item = Self>;
    type Members: ExactSizeIterator<Item = (&'a str, Self)>;

    fn shape(self) -> Shape<'a, Self>;
}

pub(crate) enum Shape<'a, T: Tree<'a>> {
    /// `null` (as `None`), `true` or `false`.
    Literal(Option<bool>),
    Number(T::Number),
    String(&'a str),
    Array(T::Elements),
    Object(T::Members),
}

impl<'a> Tree<'a> for &'a Value {
    type Number = &'a Number;
    type Elements = slice::Iter<'a, Value>;
    type Members = map::Iter<'a>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shape(self) -> Shape<'a, Self> {
        match self {
            Value::Null => Shape::Literal(None),
            Value::Bool(value) => Shape::Literal(Some(*value)),
            Value::Number(number) => Shape::Number(number),
            Value::String(text) => Shape::String(text),
            Value::Array(elements) => Shape::Array(elements.iter()),
            Value::Object(members) => Shape::Object(members.iter()),
        }
    }
}

/// What is left of an array or an object.
pub(crate) enum Rest<'a, T: Tree<'a>> {
    Elements(T::Elements),
    Members(T::Members),
}

impl<'a, T: Tree<'a>> Iterator for Rest<'a, T> {
    type Item = (Option<&'a str>, T);

    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Elements(elements) => elements.next().map(|value| (None, value)),
            Self::Members(members) => members.next().map(|(name, value)| (Some(name), value)),
        }
    }
}
