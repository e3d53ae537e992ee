//! The mistakes in embeds that show in their spelling. Those that depend on another type's
//! members are found when `json-core` evaluates the table.

use syn::Type;

use crate::mistakes::Mistakes;
use crate::model::{Body, Container, Field, Role};
use crate::syntax::{Family, Named, ungroup, unwrapped};

pub fn check(container: &Container<'_>, body: &Body<'_>, mistakes: &mut Mistakes) {
    let mut has_catch_all = false;
    for field in body.with_role(Role::Embed) {
        let inner = unwrapped(&field.source.ty);
        if !field.is_plain() {
            // An adapter may write any type as an object.
            continue;
        } else if has_no_members(inner) {
            mistakes.over(&field.ty, unfit(field));
        } else if is_own_type(container, inner) {
            mistakes.over(&field.ty, endless(field));
        } else if field.keys.has("embed")
            && !field.keys.has("prefix")
            && is_catch_all(&field.source.ty)
        {
            if has_catch_all {
                let message = "an earlier catch-all already takes every unknown member; keep one";
                mistakes.at(field.embed_span(), message);
            } else if container.keys.has("reject_unknown") {
                mistakes.at(
                    field.embed_span(),
                    "this catch-all takes every unknown member, so `reject_unknown` would never \
                     reject one; keep one of them",
                );
            }
            has_catch_all = true;
        }
    }
}

fn unfit(field: &Field<'_>) -> &'static str {
    if field.keys.has("embed") {
        "this type has no members to lift; `embed` takes one that is written as an object"
    } else {
        "this type has no members to put beside the tag; give the field a name, or add \
         `content = \"...\"` to the enum"
    }
}

fn endless(field: &Field<'_>) -> &'static str {
    if field.keys.has("embed") {
        "a type cannot embed itself, since its members would repeat; remove `embed`"
    } else {
        "the inner value's tag would repeat the outer one; give the field a name, or add \
         `content = \"...\"` to the enum"
    }
}

fn has_no_members(ty: &Type) -> bool {
    match ungroup(ty) {
        Type::Array(_) | Type::Slice(_) => true,
        Type::Tuple(tuple) => !tuple.elems.is_empty(),
        other => Named::of(other)
            .is_some_and(|ty| ty.is_scalar() || ty.family() == Some(Family::Sequence)),
    }
}

fn is_own_type(container: &Container<'_>, ty: &Type) -> bool {
    Named::of(ty).is_some_and(|ty| {
        ty.path.segments.len() == 1 && (ty.name == "Self" || container.input.ident == ty.name)
    })
}

fn is_catch_all(ty: &Type) -> bool {
    Named::of(ty).is_some_and(|ty| {
        ty.name == "RawValue" || matches!(ty.family(), Some(Family::Map | Family::StringMap))
    })
}
