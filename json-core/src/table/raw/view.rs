//! A value that is being written. Each type here pairs a description with a live value that it
//! describes, borrowed for `'a`.

use alloc::string::String;
use core::marker::PhantomData;
use core::ops::Range;

use super::write_ops::{Access, Members, Ops, Outcome, UNWRITTEN, Write};
use crate::table::model::{Field, Node, Shape, Table};
use crate::text::Encoder;
use crate::typed::hooks::Presence;
use crate::typed::scalar::Scalar;

/// A whole value.
#[derive(Clone, Copy)]
pub(in crate::table) struct View<'a> {
    pub(super) node: &'static Node<Write>,
    pub(super) value: *const u8,
    pub(super) borrow: PhantomData<&'a ()>,
}

impl<'a> View<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn node(self) -> &'static Node<Write> {
        self.node
    }

    /// The variant of an enum or a wrapper, or else 0; and the slots of that or of the struct.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn open(self) -> (usize, Body<'a>) {
        let (variant, table, access) = match &self.node.shape {
            Shape::Struct(table) => (0, table, None),
            Shape::Enum(shape) | Shape::Wrapper(shape) => {
                // SAFETY: the value is of this enum.
                let variant = unsafe { (shape.access.variant_of)(self.value) };
                (variant, &shape.variants[variant].table, Some(&shape.access))
            }
            Shape::CatchAll(_) | Shape::Opaque => (0, &Table::EMPTY, None),
        };
        let body = Body {
            table,
            base: self.value,
            access,
            borrow: PhantomData,
        };
        (variant, body)
    }

    /// What the type's `is_zero` says, if it has one.
    #[inline]
    pub(in crate::table) fn own_zero_test(self) -> Option<bool> {
        // SAFETY: the function is that of the value's type.
        self.node.hook.map(|test| unsafe { test(self.value) })
    }

    /// The fields of a struct.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn fields(self) -> Fields<'a> {
        let fields = match &self.node.shape {
            Shape::Struct(table) => table.fields,
            _ => &[],
        };
        Fields(fields, self.value)
    }

    /// The 64 fields of a struct from `64 * word` on, but for those that its `omissions` leave out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn kept_fields(self, word: usize) -> impl Iterator<Item = Part<'a>> {
        let fields = match &self.node.shape {
            Shape::Struct(table) => table.fields.get(word * 64..).unwrap_or_default(),
            _ => &[],
        };
        // SAFETY: the function is that of the value's type.
        let mut kept =
            !(self.node.omissions).map_or(0, |omitted| unsafe { omitted(self.value, word) });
        core::iter::from_fn(move || {
            let field = fields.get(core::num::NonZero::new(kept)?.trailing_zeros() as usize)?;
            kept &= kept - 1;
            let value = self.value.wrapping_add(field.offset as usize);
            Some(Part { field, value })
        })
    }

    #[inline]
    pub(in crate::table) fn as_catch_all(self) -> Option<&'a dyn Members> {
        match self.node.shape {
            // SAFETY: the function is that of the value's type, and returns a pointer to the value.
            Shape::CatchAll(catch_all) => Some(unsafe { &*catch_all.0(self.value) }),
            _ => None,
        }
    }
}

/// Fields of one struct. It is small, since a debug build has copies in each frame of a recursion.
pub(in crate::table) struct Fields<'a>(&'a [Field<Write>], *const u8);

impl<'a> Iterator for Fields<'a> {
    type Item = Part<'a>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Part<'a>> {
        let field = self.0.split_off_first()?;
        let value = self.1.wrapping_add(field.offset as usize);
        Some(Part { field, value })
    }
}

/// The slots of a struct or of a variant.
#[derive(Clone, Copy)]
pub(in crate::table) struct Body<'a> {
    table: &'static Table<Write>,
    base: *const u8,
    /// The functions of the enum at `base`, since a variant has no offsets.
    access: Option<&'static Access>,
    borrow: PhantomData<&'a ()>,
}

impl<'a> Body<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn table(&self) -> &'static Table<Write> {
        self.table
    }

    /// `field` is the one in `slot`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn part(&self, slot: usize, field: &'a Field<Write>) -> Part<'a> {
        let value = match self.access {
            // SAFETY: the enum holds the variant whose table has this slot.
            Some(access) => unsafe { (access.field_of)(self.base, slot) },
            None => self.base.wrapping_add(field.offset as usize),
        };
        Part { field, value }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn slot(&self, slot: usize) -> Part<'a> {
        self.part(slot, self.table.slot(slot))
    }

    /// The fields with these indexes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn fields(self, range: Range<usize>) -> impl Iterator<Item = Part<'a>> {
        let numbered = (range.start..).zip(&self.table.fields[range]);
        numbered.map(move |(slot, field)| self.part(slot, field))
    }

    #[inline]
    pub(in crate::table) fn embed(&self, index: usize) -> View<'a> {
        let embed = &self.table.embeds[index];
        View {
            node: embed.node,
            value: (self.part(self.table.fields.len() + index, &embed.field)).value,
            borrow: PhantomData,
        }
    }
}

/// The value in one slot.
#[derive(Clone, Copy)]
pub(in crate::table) struct Part<'a> {
    field: &'a Field<Write>,
    value: *const u8,
}

/// The value of a field that is a [`Scalar`].
pub(in crate::table) enum ScalarValue<'a> {
    String(&'a str),
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    Float(f64),
    Other,
}

impl<'a> Part<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn field(self) -> &'a Field<Write> {
        self.field
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ops(self) -> &'static Ops {
        self.field.ops.unwrap_or(UNWRITTEN)
    }

    /// `Err(None)` says that the value is absent, and nothing was written.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn write(self, enc: &mut Encoder<'_>, pos: usize) -> Outcome {
        // SAFETY: the function is that of the value's type.
        unsafe { (self.ops().write)(enc, pos, self.value) }
    }

    /// What the field's own test says, or else its type's.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn is_zero(self) -> bool {
        // SAFETY: either function is that of the value's type.
        unsafe { self.field.hook.unwrap_or(self.ops().is_zero)(self.value) }
    }

    #[inline]
    pub(in crate::table) fn presence(self) -> Presence {
        // SAFETY: the function is that of the value's type.
        unsafe { (self.ops().presence)(self.value) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::table) fn scalar(self) -> ScalarValue<'a> {
        let value = self.value;
        // SAFETY: the field is of the type that its flags name.
        unsafe {
            match self.field.scalar() {
                Scalar::String => ScalarValue::String(&*value.cast::<String>()),
                Scalar::Bool => ScalarValue::Bool(*value.cast()),
                Scalar::U32 => ScalarValue::Unsigned(u64::from(*value.cast::<u32>())),
                Scalar::U64 => ScalarValue::Unsigned(*value.cast()),
                Scalar::I32 => ScalarValue::Signed(i64::from(*value.cast::<i32>())),
                Scalar::I64 => ScalarValue::Signed(*value.cast()),
                Scalar::F64 => ScalarValue::Float(*value.cast()),
                Scalar::Other => ScalarValue::Other,
            }
        }
    }
}

/// The elements of a slice.
#[derive(Clone)]
pub(in crate::table) struct Items<'a> {
    /// It is a value only if `len` is not 0.
    pub(super) next: View<'a>,
    pub(super) stride: usize,
    pub(super) len: usize,
}

impl<'a> Iterator for Items<'a> {
    type Item = View<'a>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<View<'a>> {
        self.len = self.len.checked_sub(1)?;
        let item = self.next;
        self.next.value = item.value.wrapping_add(self.stride);
        Some(item)
    }
}

impl<'a> Items<'a> {
    #[inline]
    pub(in crate::table) fn node(&self) -> &'static Node<Write> {
        self.next.node
    }
}
