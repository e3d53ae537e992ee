//! What can be asked of a node.

use core::fmt;

use super::{Elements, Members, Node};
use crate::error::Result;
use crate::options::Options;
use crate::text::stack_budget::StackBudget;
use crate::typed::traits::JsonUnmarshalOwned;
use crate::value::map::Key;
use crate::value::tree::{Piece, Shape, Tree, walk};
use crate::value::{Builder, Number, Step, Value, ValueIndex, follow};

crate::value::accessors::accessors!(Node);

macro_rules! contents {
    ($(#[$doc:meta] $variant:ident: $as:ident -> $out:ty;)*) => {$(
        #[$doc]
        #[inline]
        pub fn $as(&self) -> Option<$out> {
            let Shape::$variant(contents) = self.shape() else { return None };
            Some(contents)
        }
    )*};
}

impl Node {
    contents! {
        /// The contents, if this is a number.
        Number: as_number -> Number;
        /// The contents, if this is a string.
        String: as_str -> &str;
        /// The elements, if this is an array. Their `len` takes constant time.
        Array: as_array -> Elements<'_>;
        /// The names and values, if this is an object. Their `len` takes constant time.
        Object: as_object -> Members<'_>;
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

    #[inline]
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
    #[inline]
    pub fn to_value(&self) -> Result<Value> {
        let (budget, _) = StackBudget::begin(Options::new().get_max_stack_bytes());
        let mut builder = Builder::new(Value::Null, budget);
        let copied = walk(self, false, |piece| {
            match piece {
                Piece::Literal(value) => builder.put(value.into()),
                Piece::Number(number) => builder.put(number.clone().into()),
                Piece::String(text) => builder.put(text.into()),
                Piece::Open(container) => return builder.begin(container),
                Piece::Item(Some(name)) => builder.new_member(Key::new(name)),
                Piece::Item(None) => {}
                Piece::Close(_) => builder.end(),
            }
            Ok(())
        });
        copied.map(|()| builder.finish())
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

/// `null`.
impl Default for &Node {
    fn default() -> Self {
        Node::NULL
    }
}

impl fmt::Debug for Elements<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl fmt::Debug for Members<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.clone()).finish()
    }
}
