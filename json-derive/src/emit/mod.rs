//! Writes the impls.
//!
//! Every token costs the user build time, so a type gets a constant table for reading and one call
//! a field for writing, and `json-core` holds the logic. In the output, `__p` is `json_core::__private` and
//! `__a` is `json_core::adapter`.

mod adapter;
mod bounds;
mod constraints;
mod convert;
mod embed;
mod enums;
mod field;
mod functions;
mod impl_serde;
mod index;
mod like_serde;
mod probe;
mod quotable;
mod registry;
mod repr;
mod route;
#[cfg(feature = "schema")]
pub mod schema;
mod structs;
mod table;
mod write;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Lifetime};

use self::bounds::Bounds;
pub use self::impl_serde::serde_impl;
use crate::attr::Keys;
use crate::model::{Container, Direction, Role, Shape};
use crate::syntax::{self, Word};

/// One derive's view of a type.
struct Emitter<'a> {
    container: &'a Container<'a>,
    direction: Direction,
    /// The lifetime of the input.
    de: Lifetime,
    /// The type with its parameters, as in `Page<'a, T>`.
    own_type: TokenStream,
}

pub fn impls(container: &Container<'_>) -> TokenStream {
    let emitter = Emitter::new(container);
    let bounds = emitter.bounds();
    let mut items = if container.converts(container.direction) || container.attrs.repr.is_some() {
        emitter.by_conversion(&bounds)
    } else if emitter.reads() {
        emitter.by_table(&bounds)
    } else {
        emitter.writer(&bounds)
    };
    items.extend(emitter.quotable());
    items.extend(emitter.ported_mark());
    emitter.enclose(&emitter.with_doubtful_adapters(items))
}

/// The impl of a type that no table can describe, which hands it to its serde impl.
pub fn left_to_serde(container: &Container<'_>) -> TokenStream {
    let emitter = Emitter::new(container);
    emitter.enclose(&emitter.by_serde_impl())
}

/// Reports `error` from impls that stand in for the real ones, so that the type's users do not
/// add errors of their own.
pub fn stub(container: &Container<'_>, error: &syn::Error) -> TokenStream {
    let emitter = Emitter::new(container);
    let errors = error.to_compile_error();
    let unbounded = Bounds::default();
    // The failed macro is the table's whole value, so the compiler never tries to evaluate it.
    let node = quote!({ #errors });
    let mut items = match emitter.reads() {
        true => emitter.table_impls(&unbounded, &node, &emitter.table_methods()),
        false => emitter.writer_stub(&node),
    };
    items.extend(emitter.quotable_if(None));
    emitter.enclose(&items)
}

impl<'a> Emitter<'a> {
    fn new(container: &'a Container<'a>) -> Self {
        let input = container.input;
        let name = &input.ident;
        let (_, arguments, _) = input.generics.split_for_impl();
        let mut lifetimes = input.generics.lifetimes();
        let taken = lifetimes.any(|param| param.lifetime.ident == "de");
        Self {
            container,
            direction: container.direction,
            de: Lifetime::new(if taken { "'__de" } else { "'de" }, Span::call_site()),
            own_type: quote!(#name #arguments),
        }
    }

    fn reads(&self) -> bool {
        self.direction == Direction::Unmarshal
    }

    /// `JsonMarshal` or `JsonUnmarshal<'de>`.
    fn public_trait(&self) -> TokenStream {
        let (krate, de) = (&self.container.krate, &self.de);
        match self.direction {
            Direction::Marshal => quote!(#krate::JsonMarshal),
            Direction::Unmarshal => quote!(#krate::JsonUnmarshal<#de>),
        }
    }

    /// The hidden trait that vouches for the table.
    fn table_trait(&self) -> TokenStream {
        let de = &self.de;
        match self.direction {
            Direction::Marshal => quote!(__p::Writable),
            Direction::Unmarshal => quote!(__p::Readable<#de>),
        }
    }

    fn side(&self) -> TokenStream {
        match self.direction {
            Direction::Marshal => quote!(__p::Write),
            Direction::Unmarshal => quote!(__p::Read),
        }
    }

    /// The type's own parameters, without their defaults, each followed by a comma.
    fn params(&self) -> TokenStream {
        let mut tokens = TokenStream::new();
        for param in &self.container.input.generics.params {
            let mut param = param.clone();
            match &mut param {
                syn::GenericParam::Type(param) => param.default = None,
                syn::GenericParam::Const(param) => param.default = None,
                syn::GenericParam::Lifetime(_) => {}
            }
            tokens.extend(quote!(#param,));
        }
        tokens
    }

    /// The type's own `where` clause, extended by `more`.
    fn where_clause(&self, more: &[TokenStream]) -> Option<TokenStream> {
        let declared = &self.container.input.generics.where_clause;
        if declared.is_none() && more.is_empty() {
            return None;
        }
        let declared = declared.iter().flat_map(|clause| &clause.predicates);
        Some(quote!(where #(#declared,)* #(#more,)*))
    }

    /// `impl<..> Trait for Type<..> where ..`
    fn impl_header(&self, implemented: &TokenStream, bounds: &Bounds) -> TokenStream {
        self.impl_header_for(implemented, &self.own_type, bounds)
    }

    fn impl_header_for(
        &self,
        implemented: &TokenStream,
        own_type: &TokenStream,
        bounds: &Bounds,
    ) -> TokenStream {
        let (params, de) = (self.params(), &self.de);
        let clause = self.where_clause(&bounds.predicates);
        match self.direction {
            Direction::Marshal => quote!(impl<#params> #implemented for #own_type #clause),
            Direction::Unmarshal => quote!(impl<#de, #params> #implemented for #own_type #clause),
        }
    }

    fn by_table(&self, bounds: &Bounds) -> TokenStream {
        let node = match &self.container.shape {
            Shape::Struct(body) => self.struct_node(body),
            Shape::Enum(variants) => self.enum_node(variants),
            Shape::Union(_) => unreachable!("the checks refuse a union"),
        };
        let mut items = self.adapter_items();
        items.extend(self.function_items(bounds));
        let methods = match self.may_have_serde_repr() {
            true => self.serde_or_table_methods(),
            false => self.table_methods(),
        };
        items.extend(self.table_impls(bounds, &node, &methods));
        items.extend(self.forced_embed_checks());
        items.extend(self.constraint_impls(bounds));
        items
    }

    fn table_methods(&self) -> TokenStream {
        let (krate, de) = (&self.container.krate, &self.de);
        let has_embeds = matches!(&self.container.shape, Shape::Struct(body) if body.with_role(Role::Embed).next().is_some());
        let facts = self.read_facts(&quote!(__p::table_facts::<#de, Self>()));
        match has_embeds {
            false => quote!(#facts #krate::__unmarshal_by_table!(#de read_table);),
            true => quote!(#facts #krate::__unmarshal_by_table!(#de read_embedding);),
        }
    }

    /// The type's `ReadFacts`, which add to `base` what only its own impl can find out.
    fn read_facts(&self, base: &TokenStream) -> TokenStream {
        let krate = &self.container.krate;
        let (optional, zero) = self.optional_in_serde().unwrap_or_default();
        quote! {
            const __READ_FACTS: __p::ReadFacts<Self> =
                #base.cloned_by(#krate::__copier!(Self, Self)) #optional;
            #zero
        }
    }

    fn table_impls(
        &self,
        bounds: &Bounds,
        node: &TokenStream,
        methods: &TokenStream,
    ) -> TokenStream {
        let (params, own_type, de) = (self.params(), &self.own_type, &self.de);
        let clause = self.where_clause(&bounds.predicates);
        let public_header = self.impl_header(&self.public_trait(), bounds);
        let registrable = self.registrable(bounds);
        // `unsafe` has this macro's span, which is what lets it pass `forbid(unsafe_code)`.
        quote! {
            #[automatically_derived]
            unsafe impl<#de, #params __L> __p::Readable<#de, __L> for #own_type #clause {
                const NODE: &'static __p::Node<__p::Read> = #node;
            }
            #[automatically_derived]
            #public_header {
                #methods
                #registrable
            }
        }
    }

    /// The modes that these keys turn on, if any matters in this direction.
    fn modes_of(&self, keys: &Keys) -> Option<TokenStream> {
        let like_serde = keys.has("like_serde");
        let modes = [
            ("SERDE_FORMS", like_serde),
            (
                "REJECT_NULL",
                self.reads() && (like_serde || keys.has("reject_null")),
            ),
            ("LOOSE", self.reads() && keys.has("loose")),
            ("STRICT", self.reads() && keys.has("strict")),
        ];
        let on = modes.iter().filter(|(_, is_on)| *is_on);
        let on: Vec<_> = on.map(|(mode, _)| format_ident!("{mode}")).collect();
        (!on.is_empty()).then(|| quote!(#(__p::mode::#on)|*))
    }

    /// The container's modes.
    fn modes(&self) -> TokenStream {
        self.modes_of(&self.container.keys).unwrap_or(quote!(0))
    }

    /// The call that attaches `validate` to a node.
    fn node_hooks(&self) -> Option<TokenStream> {
        let validate = self.validation(&quote!(__value))?;
        Some(quote!(.validate::<Self>(|__value| #validate)))
    }

    /// Runs `validate` on `value`, a `&Self`, for a `json_core::Result<()>`.
    fn validation(&self, value: &TokenStream) -> Option<TokenStream> {
        let validate = self.container.attrs.validate.as_ref()?;
        let krate = &self.container.krate;
        Some(quote!(::core::result::Result::<(), _>::map_err(
            #validate(#value),
            #krate::Error::custom,
        )))
    }

    fn enclose(&self, items: &TokenStream) -> TokenStream {
        let krate = &self.container.krate;
        let allowances = self.allowances();
        quote! {
            #allowances
            const _: () = {
                use #krate::{__private as __p, adapter as __a};
                #items
            };
        }
    }

    /// Repeats what the user has allowed on the type itself.
    fn written_allowances(&self) -> TokenStream {
        let mut tokens = TokenStream::new();
        for attribute in &self.container.input.attrs {
            if let syn::Meta::List(list) = &attribute.meta
                && (list.path.is_ident("allow") || list.path.is_ident("expect"))
            {
                let lints = &list.tokens;
                tokens.extend(quote!(#[allow(#lints)]));
            }
        }
        tokens
    }

    /// Also keeps quiet about what the user has deprecated.
    fn allowances(&self) -> TokenStream {
        let container = self.container;
        let mut attributes: Vec<&Attribute> = container.input.attrs.iter().collect();
        let mut tokens = self.written_allowances();
        attributes.extend(
            container
                .variants()
                .iter()
                .flat_map(|variant| &variant.source.attrs),
        );
        attributes.extend(container.fields().flat_map(|field| &field.source.attrs));
        if attributes.into_iter().any(concerns_deprecation) {
            quote!(#[allow(deprecated)]).to_tokens(&mut tokens);
        }
        tokens
    }
}

fn concerns_deprecation(attribute: &Attribute) -> bool {
    let path = attribute.path();
    let Some(name) = path.get_ident().map(ToString::to_string) else {
        return false;
    };
    matches!(name.as_str(), "deprecated" | "allow" | "expect")
        && syntax::mentions(
            &attribute.meta,
            &|word| matches!(word, Word::Ident(name) if name == "deprecated"),
        )
}
