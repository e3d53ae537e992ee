//! What can be asked of a node.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Index;

use super::Document;
use super::tape::{Elements, Members, Node, Tape};
use crate::error::Result;
use crate::options::Options;
use crate::text::Kind;
use crate::text::grammar::Container;
use crate::text::stack_budget::StackBudget;
use crate::typed::traits::JsonUnmarshalOwned;
use crate::value::map::Key;
use crate::value::tree::{Rest, Shape, Tree};
use crate::value::{Builder, Step, follow, number_accessors, show};
use crate::value::{Number, Value, ValueIndex};

impl Node {
    /// The kind of the value's first token.
    pub fn kind(&self) -> Kind {
        match self.shape() {
            Shape::Literal(None) => Kind::Null,
            Shape::Literal(Some(_)) => Kind::Bool,
            Shape::Number(_) => Kind::Number,
            Shape::String(_) => Kind::String,
            Shape::Array(_) => Kind::BeginArray,
            Shape::Object(_) => Kind::BeginObject,
        }
    }

    /// Whether this is `null`.
    pub fn is_null(&self) -> bool {
        self.kind() == Kind::Null
    }

    /// Whether this is `true` or `false`.
    pub fn is_boolean(&self) -> bool {
        self.kind() == Kind::Bool
    }

    /// Whether this is a number.
    pub fn is_number(&self) -> bool {
        self.kind() == Kind::Number
    }

    /// Whether this is a string.
    pub fn is_string(&self) -> bool {
        self.kind() == Kind::String
    }

    /// Whether this is an array.
    pub fn is_array(&self) -> bool {
        self.kind() == Kind::BeginArray
    }

    /// Whether this is an object.
    pub fn is_object(&self) -> bool {
        self.kind() == Kind::BeginObject
    }

    /// `Some` if this is `null`.
    pub fn as_null(&self) -> Option<()> {
        self.is_null().then_some(())
    }

    /// The contents, if this is `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        match self.shape() {
            Shape::Literal(value) => value,
            _ => None,
        }
    }

    /// The contents, if this is a number.
    pub fn as_number(&self) -> Option<Number> {
        match self.shape() {
            Shape::Number(number) => Some(number),
            _ => None,
        }
    }

    number_accessors!();

    /// The contents, if this is a string.
    pub fn as_str(&self) -> Option<&str> {
        match self.shape() {
            Shape::String(text) => Some(text),
            _ => None,
        }
    }

    /// The elements, if this is an array. Their `len` takes constant time.
    pub fn as_array(&self) -> Option<Elements<'_>> {
        match self.shape() {
            Shape::Array(elements) => Some(elements),
            _ => None,
        }
    }

    /// The names and values, if this is an object. Their `len` takes constant time.
    pub fn as_object(&self) -> Option<Members<'_>> {
        match self.shape() {
            Shape::Object(members) => Some(members),
            _ => None,
        }
    }

    /// As [`as_array`](Self::as_array), with no elements for anything but an array.
    pub fn elements(&self) -> Elements<'_> {
        self.as_array().unwrap_or_default()
    }

    /// As [`as_object`](Self::as_object), with no members for anything but an object.
    pub fn members(&self) -> Members<'_> {
        self.as_object().unwrap_or_default()
    }

    /// The member with this name, or the element at this position.
    ///
    /// Indexing does the same but gives `null` for what is not there, so that it can be chained.
    pub fn get(&self, index: impl ValueIndex) -> Option<&Self> {
        self.child(index.step())
    }

    /// The value at an RFC 6901 pointer, given as text or as a [`Pointer`](crate::Pointer).
    pub fn pointer(&self, pointer: impl AsRef<str>) -> Option<&Self> {
        follow(self, pointer.as_ref(), |at| at.is_array(), Self::child)
    }

    fn child(&self, step: Step<'_>) -> Option<&Self> {
        match step {
            Step::Name(name) => Some(self.members().find(|member| member.0 == name)?.1),
            Step::Position(position) => self.element(position),
        }
    }

    /// A copy that can be changed.
    ///
    /// # Errors
    ///
    /// [`TooDeep`](crate::ErrorKind::TooDeep) past [`Value::MAX_DEPTH`], which the default
    /// `max_depth` never reaches, or if the thread has too little stack to drop the value.
    pub fn to_value(&self) -> Result<Value> {
        let (budget, _) = StackBudget::begin(Options::new().get_max_stack_bytes());
        let mut builder = Builder::new(Value::Null, budget);
        let mut open = Vec::from_iter(self.copy_to(&mut builder)?);
        while let Some(rest) = open.last_mut() {
            let Some((name, value)) = rest.next() else {
                builder.end();
                open.pop();
                continue;
            };
            if let Some(name) = name {
                builder.new_member(Key::new(name));
            }
            open.extend(value.copy_to(&mut builder)?);
        }
        Ok(builder.finish())
    }

    /// Copies a scalar, or begins a container and returns what goes in it.
    fn copy_to(&self, builder: &mut Builder) -> Result<Option<Rest<'_, &Self>>> {
        match self.shape() {
            Shape::Literal(value) => builder.put(value.into()),
            Shape::Number(number) => builder.put(number.into()),
            Shape::String(text) => builder.put(text.into()),
            Shape::Array(elements) => {
                builder.begin(Container::Array)?;
                return Ok(Some(Rest::Elements(elements)));
            }
            Shape::Object(members) => {
                builder.begin(Container::Object)?;
                return Ok(Some(Rest::Members(members)));
            }
        }
        Ok(None)
    }

    /// Reads this value as a `T`, as [`from_value`](crate::from_value) does. An error's pointer
    /// starts at this node.
    pub fn unmarshal<T: JsonUnmarshalOwned>(&self) -> Result<T> {
        self.unmarshal_with(&Options::new())
    }

    /// As [`unmarshal`](Self::unmarshal), with these options.
    pub fn unmarshal_with<T: JsonUnmarshalOwned>(&self, options: &Options) -> Result<T> {
        options.unmarshal_tree(self)
    }
}

/// Gives `null` for what is not there.
impl<I: ValueIndex> Index<I> for Node {
    type Output = Self;

    fn index(&self, index: I) -> &Self {
        self.get(index).unwrap_or_default()
    }
}

/// `null`.
impl Default for &Node {
    fn default() -> Self {
        Node::NULL
    }
}

/// Copies the node's bytes, and nothing else of its document.
impl ToOwned for Node {
    type Owned = Document;

    fn to_owned(&self) -> Document {
        Document(Tape::copy_of(self))
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show::display(self, f)
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show::debug(self, f)
    }
}

impl fmt::Debug for Elements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl fmt::Debug for Members<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.clone()).finish()
    }
}
