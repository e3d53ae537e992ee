//! One embed of a table: by the type's own table if it has one, and else through an adapter.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::bounds::Bounds;
use super::functions::tested_embed_adapter;
use super::index::number;
use super::like_serde::{borrows, mentions_cow};
use super::probe::{ask, choose};
use super::route::Route;
use crate::model::{Body, Direction, Field, Role};
use crate::syntax::{self, Family, Named, is_named, unwrapped};

enum Way {
    Table,
    Adapter,
    /// The table, if this constant is true.
    Either(TokenStream),
}

/// The route that embeds by the table if there is one. A newtype variant has its own, for the sake
/// of its compile errors.
fn table_or_adapter(has_table: &TokenStream, field: &Field<'_>) -> TokenStream {
    let tabled = match field.keys.has("embed") {
        true => quote!(__p::Tabled),
        false => quote!(__p::BesideTag),
    };
    let route = choose(has_table, &tabled, &quote!(__p::Bridged));
    quote!(<#route>::ROUTE)
}

impl Emitter<'_> {
    fn way(&self, field: &Field<'_>) -> Way {
        let (container, ty) = (self.container, &field.source.ty);
        if !field.is_plain() || tested_embed_adapter(field).is_some() {
            return Way::Adapter;
        }
        let subject = self.subject(&field.ty);
        let has_table = |subject| ask(subject, self.direction.pick("IS_WRITABLE", "IS_READABLE"));
        if !container.is_like_serde() {
            // The table's error is the one that says that a type has no members.
            return subject.as_ref().map_or(Way::Table, |subject| {
                let (has_table, is_no_object) = (has_table(subject), ask(subject, "IS_NO_OBJECT"));
                Way::Either(quote!(#has_table || #is_no_object))
            });
        }
        let is_own = Named::of(unwrapped(ty))
            .is_some_and(|ty| container.is_recursive(&ty.path.segments[0].ident));
        // Its table may borrow, and `borrow` does not allow that.
        let owns_cows = self.reads() && !borrows(field) && mentions_cow(ty);
        let maps_to_param = Named::of(ty).is_some_and(|map| {
            map.family() == Some(Family::Map)
                && !map.name.starts_with("Index")
                && is_named(map.args[0], "String")
                && Named::of(map.args[1])
                    .is_some_and(|value| container.is_type_param(&value.path.segments[0].ident))
        });
        match &subject {
            _ if is_own || owns_cows => Way::Adapter,
            Some(subject) => Way::Either(has_table(subject)),
            None if maps_to_param => Way::Table,
            None => Way::Adapter,
        }
    }

    /// Whether the embed's names are known without naming the container's parameters.
    pub(super) fn is_fixed_embed(&self, field: &Field<'_>) -> bool {
        field.is_plain() && !self.container.is_generic(&field.ty)
    }

    /// Bounds an embed that needs a table, and returns whether it is one.
    pub(super) fn bound_embed(&self, field: &Field<'_>, bounds: &mut Bounds) -> bool {
        let ty = &field.source.ty;
        let needs_table = matches!(self.way(field), Way::Table) && !self.container.is_recursive(ty);
        if needs_table {
            let de = &self.de;
            let table_trait = match (field.keys.has("embed"), self.direction) {
                (true, _) => self.table_trait(),
                (false, Direction::Marshal) => quote!(__p::WritableBesideTag),
                (false, Direction::Unmarshal) => quote!(__p::ReadableBesideTag<#de>),
            };
            bounds.require(quote!(#ty: #table_trait));
            bounds.implementors.push(ty.clone());
        }
        needs_table
    }

    /// The embed that is declared at `position` in `body`.
    pub(super) fn embed(
        &self,
        body: &Body<'_>,
        position: usize,
        offset: &TokenStream,
    ) -> TokenStream {
        let (field, earlier) = (&body.fields[position], body.fields[..position].iter());
        let position = number(earlier.filter(|field| field.role == Role::Value).count());
        let (de, ty, adapter) = (&self.de, &field.ty, || self.embed_adapter(field));
        let constructor = match (self.way(field), self.route(field)) {
            (Way::Table, _) => quote!(__p::Embed::read::<#de, #ty>),
            (Way::Adapter, _) => {
                let adapter = adapter();
                quote!(__p::Embed::read_as::<#de, #ty, #adapter>)
            }
            (Way::Either(_), Some(Route { maker, bridge })) => {
                quote!(#maker.embed_read::<#de, #ty, #bridge>)
            }
            (Way::Either(has_table), None) => {
                let (route, adapter) = (table_or_adapter(&has_table, field), adapter());
                quote!(#route.embed_read::<#de, #ty, #adapter>)
            }
        };
        let prefix = field.attrs.prefix.iter();
        quote!(#constructor(#offset, #position) #(.prefix(#prefix))*)
    }

    fn embed_adapter(&self, field: &Field<'_>) -> TokenStream {
        tested_embed_adapter(field).unwrap_or_else(|| self.adapter(field))
    }

    /// The function by which a writer lists an embed.
    pub(super) fn embed_function(&self, field: &Field<'_>) -> TokenStream {
        let (ty, adapter) = (&field.ty, || self.embed_adapter(field));
        match (self.way(field), self.route(field)) {
            (Way::Table, _) => quote!(__p::embed::<#ty>),
            (Way::Adapter, _) => {
                let adapter = adapter();
                quote!(__p::embed_as::<#ty, #adapter>)
            }
            (Way::Either(_), Some(Route { maker, bridge })) => {
                quote!(#maker.embed::<#ty, #bridge>)
            }
            (Way::Either(has_table), None) => {
                let (route, adapter) = (table_or_adapter(&has_table, field), adapter());
                quote!(#route.embed::<#ty, #adapter>)
            }
        }
    }

    /// The names of an embed, for a writer.
    pub(super) fn embed_names(&self, field: &Field<'_>) -> TokenStream {
        let (ty, prefix) = (&field.ty, field.attrs.prefix.iter());
        let embed = match self.way(field) {
            Way::Adapter => quote!(__p::Embed::OPAQUE),
            _ => quote!(<__p::Probe<#ty>>::EMBED),
        };
        quote!(#embed #(.prefix(#prefix))*)
    }

    /// [`embed`](Self::embed), for a constant outside the container's impls.
    pub(super) fn static_embed(&self, body: &Body<'_>, position: usize) -> TokenStream {
        syntax::make_static(self.embed(body, position, &quote!(0)))
    }
}
