//! Writes values by their tables.
//!
//! Every `unsafe fn` here takes a pointer or a `Place` beside a description, and needs the one to
//! be a live value, or the place of live fields, that the other describes.

mod build;
mod enums;
mod flat;
mod object;
mod zero;

use core::marker::PhantomData;

use super::{Enum, Field, Node, PATTERN, Place, Shape, Side, Style, Table, flag};
use crate::error::{Error, Result};
use crate::text::Encoder;
use crate::text::grammar::Container;
use crate::typed::hooks::Presence;
use crate::typed::slot::{Slot, Written};
use crate::typed::traits::JsonMarshal;

/// The side of a table that writes.
pub struct Write;

impl Side for Write {
    type Ops = Ops;
    type FieldHook = unsafe fn(*const u8) -> bool;
    type TypeHook = unsafe fn(*const u8) -> bool;
    type Wrapper = Wrapper;
    type Rest = Rest;
    const IS_EXCLUSIVE: bool = false;
}

/// A type that a table describes.
///
/// # Safety
/// Every offset, type and function in `NODE` must be that of `Self`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no members to embed",
    label = "cannot be embedded",
    note = "`embed` takes a derived struct or tagged enum, also inside `Option` or `Box`, or a \
            catch-all: a map with string keys, or a `RawValue`"
)]
pub unsafe trait Writable: JsonMarshal {
    const NODE: &'static Node<Write>;
}

/// `Err(None)` says that the field is absent, and nothing was written.
type FieldOutcome = Result<usize, Option<Error>>;

pub struct Ops {
    write: unsafe fn(&mut Encoder<'_>, usize, *const u8) -> FieldOutcome,
    is_zero: unsafe fn(*const u8) -> bool,
    presence: unsafe fn(*const u8) -> Presence,
}

pub struct Wrapper {
    /// The value inside, or null.
    get: unsafe fn(*const u8) -> *const u8,
    is_option: bool,
}

pub struct Rest {
    has_members: unsafe fn(*const u8) -> bool,
    all_names: unsafe fn(*const u8, NameTest<'_>) -> bool,
    write: unsafe fn(*const u8, &mut Encoder<'_>, usize, Claim<'_>) -> Result<usize>,
}

type NameTest<'t> = &'t dyn Fn(&str) -> bool;

/// Refuses a name, about to be written at a position, that a catch-all may not write.
pub(crate) type Claim<'c> = &'c mut dyn FnMut(&mut Encoder<'_>, &str, usize) -> Result<()>;

/// A catch-all, to the writer.
pub(crate) trait Members {
    fn has_members(&self) -> bool;
    /// Whether every name passes `test`; false too if the names are not at hand.
    fn all_names(&self, _test: &dyn Fn(&str) -> bool) -> bool {
        false
    }
    /// Writes the members into the open object, each name after it has passed `claim`.
    fn write_members(&self, enc: &mut Encoder<'_>, pos: usize, claim: Claim<'_>) -> Result<usize>;
}

#[inline]
pub fn write_table<'s, T: Writable>(value: &T, slot: Slot<'s, '_>) -> Result<Written<'s>> {
    // SAFETY: `Writable` vouches for the node.
    match unsafe { write_node(slot.enc, slot.pos, T::NODE, (&raw const *value).cast()) } {
        Ok(end) => Ok(Written::at(end)),
        Err(error) => Err(error),
    }
}

#[inline]
pub fn table_is_zero<T: Writable>(value: &T) -> bool {
    // SAFETY: `Writable` vouches for the node.
    unsafe { zero::is_zero(T::NODE, (&raw const *value).cast()) }
}

#[inline]
pub fn table_presence<T: Writable>(value: &T) -> Presence {
    // SAFETY: `Writable` vouches for the node.
    unsafe { presence(T::NODE, (&raw const *value).cast()) }
}

/// The table of `T`, which is a shallow struct with named fields.
pub struct StructTable<T>(&'static Table<Write>, PhantomData<fn(T) -> T>);

impl<T: Writable> StructTable<T> {
    pub const OF_TYPE: Option<Self> = match &T::NODE.shape {
        Shape::Struct(
            table @ Table {
                style: Style::Named,
                is_shallow: true,
                ..
            },
        ) => Some(Self(table, PhantomData)),
        _ => None,
    };
}

impl<T> StructTable<T> {
    /// Writes an array of structs, at least one, in one call; `None` if that cannot be done.
    #[inline]
    pub(crate) fn write_all(
        self,
        enc: &mut Encoder<'_>,
        pos: usize,
        items: &[T],
    ) -> Option<Result<usize>> {
        let table = self.0;
        let all = flat::Items {
            first: items.as_ptr().cast_mut().cast(),
            stride: size_of::<T>(),
            len: items.len(),
        };
        // SAFETY: the table is that of the items, which lie one after another.
        unsafe {
            let has_caught =
                |item: &T| flat::caught(table, (&raw const *item).cast_mut().cast()).is_some();
            match table.embeds {
                _ if enc.options.has(crate::options::switches::SPACED)
                    || table.modes != enc.context.modes =>
                {
                    None
                }
                [] => Some(flat::write_array(enc, pos, table.fields, all)),
                // Listing the fields pays only over several items.
                _ if items.len() < 4 || enc.options.marshaler_filter != 0 => None,
                _ if items.iter().any(has_caught) => None,
                _ => flat::write_shallow_array(enc, pos, table, all),
            }
        }
    }
}

/// A newtype is as present as its field.
#[inline]
unsafe fn presence(node: &'static Node<Write>, value: *const u8) -> Presence {
    match &node.shape {
        Shape::Struct(Table {
            style: Style::Newtype,
            fields:
                [
                    Field {
                        ops: Some(ops),
                        offset,
                        ..
                    },
                ],
            ..
        }) => {
            // SAFETY: the field lies at its offset, and the functions are those of its type.
            unsafe { (ops.presence)(value.add(*offset as usize)) }.wrapped()
        }
        _ => Presence::Present,
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn write_node(
    enc: &mut Encoder<'_>,
    pos: usize,
    node: &'static Node<Write>,
    value: *const u8,
) -> Result<usize> {
    // SAFETY: each part describes the value, as the node does.
    unsafe {
        match &node.shape {
            Shape::Struct(table) => write_body(enc, pos, table, Place::at(value.cast_mut())),
            Shape::Enum(shape) => enums::write_enum(enc, pos, node, shape, value),
            Shape::Wrapper(..) | Shape::Rest(_) => {
                object::write_tree(enc, pos, node.into(), Place::at(value.cast_mut()))
            }
        }
    }
}

/// Writes a struct, or a variant's payload, as one value.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn write_body(
    enc: &mut Encoder<'_>,
    pos: usize,
    table: &'static Table<Write>,
    place: Place,
) -> Result<usize> {
    // SAFETY: the table and the place are passed on together.
    unsafe {
        if table.modes != enc.context.modes {
            return write_in_modes(enc, pos, table, place);
        }
        match table.style {
            Style::Named if table.embeds.is_empty() && place.field_of.is_none() => {
                flat::write_flat(enc, pos, table, place.base)
            }
            Style::Named if table.is_shallow && place.field_of.is_none() => {
                flat::write_shallow(enc, pos, table, place.base)
            }
            Style::Named => object::write_tree(enc, pos, table.into(), place),
            _ => write_unnamed(enc, pos, table, place),
        }
    }
}

#[inline(never)]
unsafe fn write_in_modes(
    enc: &mut Encoder<'_>,
    pos: usize,
    table: &'static Table<Write>,
    place: Place,
) -> Result<usize> {
    // SAFETY: passed on.
    enc.with_modes(table.modes, |enc| unsafe {
        write_body(enc, pos, table, place)
    })
}

unsafe fn write_unnamed(
    enc: &mut Encoder<'_>,
    mut pos: usize,
    table: &'static Table<Write>,
    place: Place,
) -> Result<usize> {
    let is_tuple = matches!(table.style, Style::Tuple);
    let mut written = (0..)
        .zip(table.fields)
        .filter_map(|(index, field)| Some((index, field.ops?)))
        .peekable();
    if is_tuple {
        pos = enc.open(pos, Container::Array)?;
    } else if written.peek().is_none() {
        return Ok(enc.literal(pos, None));
    }
    for (index, ops) in written {
        if is_tuple {
            pos = enc.element(pos)?;
        }
        // SAFETY: the place is the table's, and the functions are those of the field's type.
        pos = match unsafe { (ops.write)(enc, pos, place.field(table, index)) } {
            Ok(end) => end,
            Err(None) => enc.literal(pos, None),
            Err(Some(error)) => return Err(error),
        };
    }
    Ok(if is_tuple {
        enc.close(pos, Container::Array)
    } else {
        pos
    })
}

impl Field<Write> {
    /// Writes a separator, the name and a colon.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_name(&self, enc: &mut Encoder<'_>, pos: usize) -> Result<usize> {
        if self.has(flag::ESCAPED | flag::LONG) || enc.options.has(crate::options::switches::SPACED)
        {
            return self.spell_name(enc, pos);
        }
        self.copy_name(enc, pos)
    }

    /// Writes the pattern as it stands, and returns where the value starts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn copy_name(&self, enc: &mut Encoder<'_>, mut pos: usize) -> Result<usize> {
        let name = if enc.stack.top.mark == 0 {
            enc.room::<PATTERN>(pos).copy_from_slice(self.pattern(1));
            pos
        } else {
            pos = enc.before_comma(pos)?;
            enc.room::<PATTERN>(pos).copy_from_slice(self.pattern(0));
            pos + 1
        };
        enc.mark_name(name);
        Ok(name + usize::from(self.len) + 3)
    }

    #[inline(never)]
    fn spell_name(&self, enc: &mut Encoder<'_>, pos: usize) -> Result<usize> {
        enc.member(pos, self.name())
    }
}

impl Enum<Write> {
    /// The index of a value's variant, and where its fields lie.
    #[inline]
    unsafe fn inspect(&'static self, value: *const u8) -> (usize, &'static Table<Write>, Place) {
        // SAFETY: the value is of this enum.
        let variant = unsafe { (self.variant_of)(value) };
        (
            variant,
            &self.variants[variant].table,
            Place::inside(self, value.cast_mut()),
        )
    }
}
