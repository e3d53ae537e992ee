//! Looks inside a value by name, position or pointer.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use core::ops::IndexMut;

use super::{Map, Value};
use crate::error::Shown;
use crate::pointer::array_index;

/// A member's name or an element's position: `str`, `String`, `Box<str>`, `Cow<str>`, `usize`, or
/// a reference to one.
///
/// This trait is sealed.
pub trait ValueIndex: sealed::Sealed {}

pub(crate) use sealed::Step;

mod sealed {
    #[derive(Clone, Copy)]
    pub enum Step<'a> {
        Name(&'a str),
        Position(usize),
    }

    pub trait Sealed {
        fn step(&self) -> Step<'_>;
    }
}

impl ValueIndex for usize {}
impl sealed::Sealed for usize {
    fn step(&self) -> Step<'_> {
        Step::Position(*self)
    }
}

macro_rules! names {
    ($($name:ty),*) => {$(
        impl ValueIndex for $name {}
        impl sealed::Sealed for $name {
            fn step(&self) -> Step<'_> {
                Step::Name(self)
            }
        }
    )*};
}
names!(str, String, Box<str>, Cow<'_, str>);

impl<T: ValueIndex + ?Sized> ValueIndex for &T {}
impl<T: ValueIndex + ?Sized> sealed::Sealed for &T {
    fn step(&self) -> Step<'_> {
        T::step(self)
    }
}

/// Follows an RFC 6901 pointer from `root`. A malformed pointer leads nowhere.
pub(crate) fn follow<N>(
    root: N,
    pointer: &str,
    is_array: impl Fn(&N) -> bool,
    child: impl Fn(N, Step<'_>) -> Option<N>,
) -> Option<N> {
    let mut tokens = pointer.split('/');
    tokens.next().filter(|before| before.is_empty())?;
    tokens.try_fold(root, |node, token| match is_array(&node) {
        true => child(node, Step::Position(array_index(token)?)),
        false => child(node, Step::Name(&unescape(token)?)),
    })
}

#[inline]
fn unescape(token: &str) -> Option<Cow<'_, str>> {
    if !token.contains('~') {
        return Some(Cow::Borrowed(token));
    }
    let mut escapes = token.split('~').skip(1);
    let valid = escapes.all(|rest| rest.starts_with(['0', '1']));
    valid.then(|| token.replace("~1", "/").replace("~0", "~").into())
}

impl Value {
    /// The member with this name, or the element at this position.
    ///
    /// Indexing does the same but gives `null` for what is not there, so that it can be chained.
    ///
    /// ```
    /// let value = json_core::json!({"tags": ["new"]});
    /// assert_eq!(value["tags"][0], "new");
    /// assert_eq!(value.get("owner"), None);
    /// assert!(value["owner"]["name"].is_null());
    /// ```
    pub fn get(&self, index: impl ValueIndex) -> Option<&Self> {
        self.child(index.step())
    }

    /// As [`get`](Self::get), to change.
    pub fn get_mut(&mut self, index: impl ValueIndex) -> Option<&mut Self> {
        self.child_mut(index.step())
    }

    /// The value at an RFC 6901 pointer, given as text or as a [`Pointer`](crate::Pointer).
    ///
    /// ```
    /// let value = json_core::json!({"paths": {"/users": ["get", "post"]}});
    /// assert_eq!(value.pointer("/paths/~1users/1").unwrap(), "post");
    /// assert_eq!(value.pointer("/paths/~1users/2"), None);
    /// ```
    pub fn pointer(&self, pointer: impl AsRef<str>) -> Option<&Self> {
        follow(self, pointer.as_ref(), |at| at.is_array(), Self::child)
    }

    /// As [`pointer`](Self::pointer), to change.
    pub fn pointer_mut(&mut self, pointer: impl AsRef<str>) -> Option<&mut Self> {
        follow(self, pointer.as_ref(), |at| at.is_array(), Self::child_mut)
    }

    fn child(&self, step: Step<'_>) -> Option<&Self> {
        match step {
            Step::Name(name) => self.as_object()?.get(name),
            Step::Position(position) => self.as_array()?.get(position),
        }
    }

    fn child_mut(&mut self, step: Step<'_>) -> Option<&mut Self> {
        match step {
            Step::Name(name) => self.as_object_mut()?.get_mut(name),
            Step::Position(position) => self.as_array_mut()?.get_mut(position),
        }
    }
}

/// A name that is not there is inserted, and `null` becomes an object to take it.
///
/// # Panics
///
/// For a name, if the value is neither an object nor `null`. For a position, unless the value is
/// an array that has it.
impl<I: ValueIndex> IndexMut<I> for Value {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut Self {
        let step = index.step();
        if let (Self::Null, Step::Name(_)) = (&*self, step) {
            *self = Self::Object(Map::new());
        }
        match (self, step) {
            (Self::Object(members), Step::Name(name)) => members.entry(name).or_default(),
            (Self::Array(elements), Step::Position(position)) => &mut elements[position],
            (other, Step::Name(name)) => {
                panic!("cannot set \"{}\" in {}", Shown(name), other.kind())
            }
            (other, Step::Position(position)) => {
                panic!("cannot set element {position} of {}", other.kind())
            }
        }
    }
}
