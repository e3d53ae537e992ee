//! The rows of a table.

use core::any::TypeId;

use super::{Node, Shape, Side, Summary, flag};
use crate::table::name::{Name, PATTERN};
use crate::typed::read_facts::Scalar;

/// The `text` of an empty name.
const NO_NAME: &str = ",\"\":                             ";

/// One field, alias or tag.
///
/// Every constructor takes the name as `text` and `len`: `text` is `,"`, the name unescaped,
/// `":`, and then any padding that makes it at least 33 bytes long; `len` is the name's length in
/// bytes. Fields of tuples and newtypes pass an empty name in the same form.
pub struct Field<S: Side> {
    pub(in crate::table) name: Name,
    pub(in crate::table) ops: Option<&'static S::Ops>,
    pub(in crate::table) hook: Option<S::FieldHook>,
    /// Where the value lies; for an alias, the index of its field.
    pub(in crate::table) offset: u32,
    pub(in crate::table) flags: u32,
    /// The scalar that it holds, and whether that is in an `Option`.
    pub(in crate::table) scalar: (Scalar, bool),
}

impl<S: Side> Field<S> {
    pub(super) const UNUSED: Self = Self::name_only(NO_NAME, 0, flag::NAMELESS);

    pub(in crate::table) const fn new(
        text: &'static str,
        len: usize,
        offset: usize,
        flags: u32,
        ops: Option<&'static S::Ops>,
    ) -> Self {
        assert!(offset <= u32::MAX as usize);
        let long = if len + 4 > PATTERN { flag::LONG } else { 0 };
        Self {
            name: Name::new(text, len, flags & flag::ESCAPED == 0),
            ops,
            hook: None,
            offset: offset as u32,
            flags: flags | long,
            scalar: (Scalar::Other, false),
        }
    }

    /// A name with no value: a tag, a variant, or a `skip_marshal` field in a table for writing.
    pub const fn name_only(text: &'static str, len: usize, flags: u32) -> Self {
        Self::new(text, len, 0, flags | flag::INERT, None)
    }

    /// A further name for the field at index `target`. It takes that field's case flags.
    pub const fn alias(text: &'static str, len: usize, target: usize, flags: u32) -> Self {
        Self::new(text, len, target, flags | flag::INERT, None)
    }

    /// The same field, in a struct that holds its own at `offset`.
    pub(super) const fn moved_by(&self, offset: u32) -> Self {
        let offset = (self.offset.checked_add(offset)).expect("a struct is smaller than 4 GiB");
        Self { offset, ..*self }
    }

    /// The same field under another name.
    pub(super) const fn renamed(&self, text: &'static str, len: usize) -> Self {
        Self {
            hook: self.hook,
            scalar: self.scalar,
            ..Self::new(text, len, self.offset as usize, self.flags, self.ops)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) const fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) const fn scalar(&self) -> Scalar {
        match self.scalar {
            (scalar, false) => scalar,
            _ => Scalar::Other,
        }
    }
}

/// An `embed` field.
pub struct Embed<S: Side> {
    /// Where the value lies, and its functions.
    pub(in crate::table) field: Field<S>,
    pub(in crate::table) node: &'static Node<S>,
    /// How many of the table's `fields` are declared before this one.
    pub(in crate::table) position: usize,
    pub(in crate::table) prefix: &'static str,
    pub(in crate::table) type_id: fn() -> Option<TypeId>,
    pub(in crate::table) lifting: Lifting,
}

/// How the members of an embed get into the parent's object.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::table) enum Lifting {
    /// Its node lists them.
    Listed,
    /// It takes them one by one, whatever their names.
    CatchAll,
    /// It reads and writes an object of its own.
    Opaque,
}

impl<S: Side> Embed<S> {
    pub(in crate::table) const fn new(
        node: &'static Node<S>,
        ops: Option<&'static S::Ops>,
        offset: usize,
        position: usize,
        type_id: fn() -> Option<TypeId>,
    ) -> Self {
        Self {
            field: Field::new(NO_NAME, 0, offset, 0, ops),
            node,
            position,
            prefix: "",
            type_id,
            lifting: match node.shape {
                Shape::CatchAll(_) => Lifting::CatchAll,
                _ if node.is_opaque() => Lifting::Opaque,
                _ => Lifting::Listed,
            },
        }
    }

    /// Puts `prefix` before each name that is lifted.
    pub const fn prefix(mut self, prefix: &'static str) -> Self {
        self.prefix = prefix;
        self
    }

    /// The same embed, as the first slot declared in a struct that holds its own at `offset`.
    pub(super) const fn moved_by(&self, offset: u32) -> Self {
        Self {
            field: self.field.moved_by(offset),
            position: 0,
            ..*self
        }
    }

    pub(super) const fn summary(&self) -> Summary {
        match self.lifting {
            Lifting::Opaque => Summary {
                hides_names: true,
                ..Summary::PLAIN
            },
            _ => self.node.summary,
        }
    }
}
