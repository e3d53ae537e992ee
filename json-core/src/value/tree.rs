//! One view of both kinds of tree, so that writing, printing and comparing them is written once.

use alloc::vec::{self, Vec};
use core::borrow::Borrow;
use core::slice;

use smallvec::SmallVec;

use super::{Number, Value, map};
use crate::text::grammar::Container;

/// A reference to a value in a [`Value`] or a [`Document`](crate::Document).
pub(crate) trait Tree<'a>: Copy {
    type Number: Borrow<Number>;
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
enum Rest<'a, T: Tree<'a>> {
    Elements(T::Elements),
    Members(T::Members),
    Sorted(vec::IntoIter<(&'a str, T)>),
}

#[inline(never)]
pub(super) fn sorted<'a, T>(
    members: impl Iterator<Item = (&'a str, T)>,
) -> vec::IntoIter<(&'a str, T)> {
    let mut members: Vec<_> = members.collect();
    members.sort_unstable_by_key(|member| member.0);
    members.into_iter()
}

/// A piece of a tree, in the order of its text.
pub(super) enum Piece<'a> {
    Literal(Option<bool>),
    Number(&'a Number),
    String(&'a str),
    Open(Container),
    /// An element begins, or a member with this name.
    Item(Option<&'a str>),
    Close(Container),
}

/// Shows `visit` each piece of `tree`, without recursion. It `sorts` members by name, if asked to.
#[inline]
pub(super) fn walk<'a, T: Tree<'a>, E>(
    mut tree: T,
    sorts: bool,
    mut visit: impl FnMut(Piece<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let mut open = SmallVec::<[Rest<'a, T>; 8]>::new();
    loop {
        match tree.shape() {
            Shape::Literal(value) => visit(Piece::Literal(value))?,
            Shape::Number(number) => visit(Piece::Number(number.borrow()))?,
            Shape::String(text) => visit(Piece::String(text))?,
            Shape::Array(elements) => {
                visit(Piece::Open(Container::Array))?;
                open.push(Rest::Elements(elements));
            }
            Shape::Object(members) => {
                visit(Piece::Open(Container::Object))?;
                open.push(match sorts {
                    true => Rest::Sorted(sorted(members)),
                    false => Rest::Members(members),
                });
            }
        }
        tree = loop {
            let named = |(name, value)| (Some(name), value);
            let (next, container) = match open.last_mut() {
                Some(Rest::Elements(rest)) => (rest.next().map(|it| (None, it)), Container::Array),
                Some(Rest::Members(rest)) => (rest.next().map(named), Container::Object),
                Some(Rest::Sorted(rest)) => (rest.next().map(named), Container::Object),
                None => return Ok(()),
            };
            if let Some((name, value)) = next {
                visit(Piece::Item(name))?;
                break value;
            }
            open.pop();
            visit(Piece::Close(container))?;
        };
    }
}

/// Compares two trees without recursion. The order of members does not count.
pub(super) fn equal<'l, 'r, L: Tree<'l>, R: Tree<'r>>(left: L, right: R) -> bool {
    let mut pending = SmallVec::new();
    let mut is_equal = may_be_equal(left, right, &mut pending);
    while is_equal && let Some((left, right)) = pending.pop() {
        is_equal = match (left.shape(), right.shape()) {
            (Shape::Array(left), Shape::Array(right)) => left
                .zip(right)
                .all(|(left, right)| may_be_equal(left, right, &mut pending)),
            (Shape::Object(mut left), Shape::Object(mut right)) => loop {
                match left.next().zip(right.next()) {
                    None => break true,
                    Some((one, other)) if one.0 != other.0 => {
                        let mut rest = sorted(left.chain([one])).zip(sorted(right.chain([other])));
                        break rest.all(|(one, other)| {
                            one.0 == other.0 && may_be_equal(one.1, other.1, &mut pending)
                        });
                    }
                    Some((one, other)) if !may_be_equal(one.1, other.1, &mut pending) => {
                        break false;
                    }
                    Some(_) => {}
                }
            },
            _ => false,
        };
    }
    is_equal
}

/// Compares two scalars, or the sizes of two containers, whose items are left for later.
#[cfg_attr(not(debug_assertions), inline(always))]
fn may_be_equal<'l, 'r, L: Tree<'l>, R: Tree<'r>>(
    left: L,
    right: R,
    pending: &mut SmallVec<[(L, R); 16]>,
) -> bool {
    let is_same_size = match (left.shape(), right.shape()) {
        (Shape::Literal(left), Shape::Literal(right)) => return left == right,
        (Shape::Number(left), Shape::Number(right)) => return left.borrow() == right.borrow(),
        (Shape::String(left), Shape::String(right)) => return left == right,
        (Shape::Array(left), Shape::Array(right)) => left.len() == right.len(),
        (Shape::Object(left), Shape::Object(right)) => left.len() == right.len(),
        _ => return false,
    };
    pending.push((left, right));
    is_same_size
}
