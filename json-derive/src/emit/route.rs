//! Rows of a `like_serde` type in which one question decides between this library's impls and
//! serde's. Most fields are such, and `json-core`'s routes answer it cheaply.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

use super::Emitter;
use super::adapter::Holder;
use super::like_serde::{Part, borrows, mentions_cow};
use crate::model::{Field, Role};
use crate::syntax::is_named;

/// What makes a row, and the adapter that it takes if the answer is serde's impls.
pub struct Route {
    pub maker: TokenStream,
    pub bridge: TokenStream,
}

impl Emitter<'_> {
    pub(super) fn route(&self, field: &Field<'_>) -> Option<Route> {
        let (container, ty) = (self.container, &field.source.ty);
        if !container.is_like_serde()
            || !field.is_plain()
            || !field.keys.is_empty()
            || container.omits_by_json(field)
            || self.reads() && mentions_cow(ty)
        {
            return None;
        }
        let is_member = field.role == Role::Value;
        let (leaf, bridge) = self.lone_leaf(ty, self.reads() && is_member)?;
        let question = self.direction.pick(quote!(TO_WRITE), quote!(TO_READ));
        let mut maker = quote!(<__p::Probe<#leaf>>::#question);
        if !is_member {
            let question = (self.direction).pick(quote!(TABLE_TO_WRITE), quote!(TABLE_TO_READ));
            maker = quote!(<__p::Probe<#ty>>::#question.or(#maker));
        } else if self.reads() && !borrows(field) && !is_named(leaf, "String") {
            maker = quote!(<__p::Probe<#leaf>>::TO_OWN.or(#maker));
        }
        Some(Route { maker, bridge })
    }

    /// The one part of `ty` that may lack this library's impls, and the adapter for `ty` if it does.
    fn lone_leaf<'t>(&self, ty: &'t Type, may_be_absent: bool) -> Option<(&'t Type, TokenStream)> {
        // Where a stand-in can be asked about, the impl's bounds have asked, and that answer counts.
        let is_opaque = || self.stand_in(ty).is_none();
        let holder = match self.classify(ty) {
            Part::Holder(holder) => holder,
            Part::LikelyHolder(Holder::Named(named))
                if !named.name.starts_with("Index") && is_opaque() =>
            {
                Holder::Named(named)
            }
            // Other crates have a `String` too.
            Part::Native if is_named(ty, "String") && !self.container.is_generic(ty) => {
                return Some((ty, self.bridge(ty, may_be_absent)));
            }
            Part::Unknown if !self.container.is_generic(ty) || is_opaque() => {
                return Some((ty, self.bridge(ty, may_be_absent)));
            }
            _ => return None,
        };
        let parts = holder.parts();
        let (last, others) = parts.split_last()?;
        let (leaf, bridge) = self.lone_leaf(last, false)?;
        let mut adapters = vec![quote!(__a::Plain); others.len()];
        adapters.push(bridge);
        (others.iter().all(|other| self.is_all_native(other)))
            .then(|| (leaf, self.registered(holder.around(&adapters), ty, ty)))
    }
}
