//! Tells whether a value is what absence would restore.

use crate::table::model::{Lifting, NONE, Shape, Style, flag, rules};
use crate::table::raw::{Body, Part, View};
use crate::table::recursion::Level;
use crate::typed::hooks::{Optionality, Presence};

pub(in crate::table) fn is_zero(view: View<'_>) -> bool {
    if let Some(verdict) = view.own_zero_test() {
        return verdict;
    }
    let (node, (variant, body)) = (view.node(), view.open());
    match node.shape {
        _ if node.is_validated => false,
        Shape::Struct(_) => are_all_zero(body),
        Shape::Wrapper(shape) if shape.is_option() => variant == NONE,
        Shape::Wrapper(_) => are_all_zero(body),
        Shape::Enum(shape) if shape.default != Some(variant) => false,
        Shape::Enum(_) if body.table().slot_count() == 0 => true,
        Shape::Enum(_) => Level::enter(node).is_some_and(|_level| are_all_zero(body)),
        _ => (view.as_catch_all()).is_some_and(|members| !members.has_members()),
    }
}

fn are_all_zero(body: Body<'_>) -> bool {
    let table = body.table();
    let field_is_zero = |part: Part<'_>| match part.field().has(flag::INERT) {
        true => !part.field().has(flag::REQUIRED),
        false => is_restored(part),
    };
    let embed_is_zero = |index: usize| match table.embeds[index].lifting {
        Lifting::Opaque => body.slot(table.fields.len() + index).is_zero(),
        _ => is_zero(body.embed(index)),
    };
    body.fields(0..table.fields.len()).all(field_is_zero)
        && (0..table.embeds.len()).all(embed_is_zero)
}

/// Whether a reader that misses this field restores its value.
pub(super) fn is_restored(part: Part<'_>) -> bool {
    let flags = part.field().flags;
    let is_none = || matches!(part.presence(), Presence::None | Presence::Absent);
    let may_be_absent = rules::may_be_absent(flags, Optionality::Plain)
        || rules::may_be_absent(flags, Optionality::Option) && is_none();
    may_be_absent && part.is_zero()
}

/// A newtype is as present as its field.
#[inline]
pub(in crate::table) fn presence(view: View<'_>) -> Presence {
    match &view.node().shape {
        Shape::Struct(table) if table.style == Style::Newtype && table.fields.len() == 1 => {
            let part = view.open().1.slot(0);
            match part.field().has(flag::INERT) {
                true => Presence::Present,
                false => part.presence().wrapped(),
            }
        }
        _ => Presence::Present,
    }
}
