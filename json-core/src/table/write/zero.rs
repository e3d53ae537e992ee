//! Tells whether a value is what absence would restore.

use super::{Ops, Write};
use crate::table::{Field, Node, Place, Shape, Table, flag};
use crate::typed::hooks::Presence;

pub(super) unsafe fn is_zero(node: &'static Node<Write>, value: *const u8) -> bool {
    // SAFETY: the hook and each part describe the value, as the node does.
    unsafe {
        match (node.hook, &node.shape) {
            (Some(hook), _) => hook(value),
            _ if node.validated => false,
            (_, Shape::Struct(table)) => all_zero(table, Place::at(value.cast_mut())),
            (_, Shape::Rest(rest)) => !(rest.has_members)(value),
            (_, Shape::Wrapper(_, wrapper)) if wrapper.is_option => (wrapper.get)(value).is_null(),
            (_, Shape::Wrapper(inner, wrapper)) => is_zero(inner.node, (wrapper.get)(value)),
            (_, Shape::Enum(shape)) => {
                let (variant, table, place) = shape.inspect(value);
                shape.default == Some(variant) && all_zero(table, place)
            }
        }
    }
}

unsafe fn all_zero(table: &'static Table<Write>, place: Place) -> bool {
    let field_is_zero = |(index, field): (usize, &Field<Write>)| {
        // SAFETY: the place is the table's.
        field.ops.map_or(!field.has(flag::REQUIRED), |ops| unsafe {
            field.may_be_absent(ops, place.field(table, index))
        })
    };
    // SAFETY: the place is the table's.
    let embed_is_zero =
        |index: usize| unsafe { is_zero(table.embeds[index].node, place.embed(table, index)) };
    table.fields.iter().enumerate().all(field_is_zero) && (0..table.embeds.len()).all(embed_is_zero)
}

impl Field<Write> {
    /// Whether an empty `value` can be left out without a different `default` taking its place.
    pub(super) unsafe fn is_not_overridden(&self, value: *const u8) -> bool {
        let is_default = self.hook.filter(|_| self.has(flag::DEFAULTED));
        // SAFETY: the function is that of the field's type.
        is_default.is_none_or(|is_default| unsafe { is_default(value) })
    }

    /// Whether a reader that misses this field restores `value`.
    pub(super) unsafe fn may_be_absent(&self, ops: &Ops, value: *const u8) -> bool {
        let is_excused = self.has(flag::OMIT_ZERO | flag::OMIT_EMPTY | flag::DEFAULTED);
        // SAFETY: the functions are those of the field's type.
        unsafe {
            let is_none = || matches!((ops.presence)(value), Presence::None | Presence::Absent);
            !self.has(flag::REQUIRED)
                && (!self.has(flag::ALL_REQUIRED) || is_excused || is_none())
                && self.hook.unwrap_or(ops.is_zero)(value)
        }
    }
}
