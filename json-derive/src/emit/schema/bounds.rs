//! Infers the `where` clause of the impl, which serves both directions.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Type, TypeParam};

use super::super::Emitter;
use super::super::bounds::Bounds;
use super::Describer;
use crate::syntax::{Word, mentions};

pub(super) fn of<'a>(sides: impl Iterator<Item = &'a Describer<'a>>) -> Vec<TokenStream> {
    let mut bounds = Bounds::default();
    for side @ Describer { this, opposite } in sides {
        let (container, writer) = (this.container, this.direction.pick(this, opposite));
        if container.converts(this.direction) {
            if let Some(proxy) = container.proxy(this.direction) {
                bound_parts(writer, proxy, &mut bounds);
            }
            continue;
        }
        for field in side.passing_fields() {
            let ty = &field.source.ty;
            // A `bound` says that the parameters in the field's type are not what needs impls.
            let is_overruled = container.attrs.bound.is_some() || field.attrs.bound.is_some();
            match &field.attrs.schema_as {
                Some(stand_in) => bound_parts(writer, &stand_in.0, &mut bounds),
                None if !container.is_generic(ty) || field.function().is_some() => {}
                None if container.is_recursive(ty) && is_overruled => {}
                None if container.is_recursive(ty) || field.is_plain() && !is_overruled => {
                    bound_parts(writer, ty, &mut bounds)
                }
                None => {
                    let adapter = this.describing_adapter(field);
                    bounds.require(quote!(#adapter: __s::SchemaAs<#ty>));
                }
            }
        }
    }
    bounds.predicates
}

/// Asks a schema of each part of `ty` that `JsonMarshal` would be asked of.
fn bound_parts(writer: &Emitter<'_>, ty: &Type, bounds: &mut Bounds) {
    let mut parts = Bounds::default();
    writer.bound_parts(ty, &mut parts);
    for part in parts.implementors {
        bounds.require(quote!(#part: __s::JsonSchema));
    }
    // Those leave out a parameter that is declared with that trait.
    for TypeParam { ident: param, .. } in writer.container.input.generics.type_params() {
        let is_param = |word: Word<'_>| matches!(word, Word::Ident(name) if name == param);
        if writer.is_declared_to_implement(param) && mentions(ty, &is_param) {
            bounds.require(quote!(#param: __s::JsonSchema));
        }
    }
}
