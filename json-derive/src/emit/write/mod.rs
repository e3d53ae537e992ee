//! The writer of a type: straight-line code that lists its members to `json-core`'s helpers.
//!
//! In the output, `__to` is what the members are listed to, `__slot` is where a whole value goes,
//! `__f1`, `__f2` and so on are the fields, and `__n1`, `__n2` their names.

mod enums;
mod fields;
mod names;
mod points;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Emitter;
use super::bounds::Bounds;
use crate::model::{Body, Direction, Field, Role, Shape, Style};
use crate::syntax::Named;

/// The bodies of a writer's functions. Where there is none, the trait's own serves.
#[derive(Default)]
struct Functions {
    members: Option<TokenStream>,
    variant_members: Option<TokenStream>,
    write: Option<TokenStream>,
    /// Whether every field is zero.
    is_zero: Option<TokenStream>,
    presence: Option<TokenStream>,
    /// Only a type that is always a scalar has one.
    glance: Option<TokenStream>,
}

impl Emitter<'_> {
    pub(super) fn writer(&self, bounds: &Bounds) -> TokenStream {
        let (node, functions) = match &self.container.shape {
            Shape::Struct(body) => (self.struct_names(body), self.struct_functions(body)),
            Shape::Enum(variants) => (self.enum_names(variants), self.enum_functions(variants)),
            Shape::Union(_) => unreachable!("the checks refuse a union"),
        };
        let mut items = self.adapter_items();
        items.extend(self.function_items(bounds));
        items.extend(self.name_constants());
        items.extend(self.writer_impls(bounds, &node, &functions));
        items.extend(self.forced_embed_checks());
        items
    }

    /// Impls that write nothing, around a `node` that reports mistakes.
    pub(super) fn writer_stub(&self, node: &TokenStream) -> TokenStream {
        self.writer_impls(&Bounds::default(), node, &Functions::default())
    }

    fn writer_impls(&self, bounds: &Bounds, node: &TokenStream, body: &Functions) -> TokenStream {
        let (krate, params, own_type) = (&self.container.krate, self.params(), &self.own_type);
        let clause = self.where_clause(&bounds.predicates);
        let modes = self.modes_of(&self.container.keys).into_iter();
        let (members, variant_members) = (body.members.iter(), body.variant_members.iter());
        let write = body.write.iter();
        let methods = match self.may_have_serde_repr() {
            true => self.serde_or_table_methods(),
            false => self.marshal_by_writer(body),
        };
        let header = self.impl_header(&self.public_trait(), bounds);
        let registrable = self.registrable(bounds);
        quote! {
            #[automatically_derived]
            impl<#params __L> __p::Writable<__L> for #own_type #clause {
                const NODE: &'static __p::Node<__p::Write> = #node;
                #(const MODES: ::core::primitive::u8 = #modes;)*
                #(#[inline] fn members<'__v, __V: __p::Visitor<'__v>>(&'__v self, __to: &mut __V) { #members })*
                #(fn variant_members<'__v, __V: __p::Visitor<'__v>>(&'__v self, __to: &mut __V) {
                    #variant_members
                })*
                #(#[inline] fn write<'__s>(&self, __slot: __p::Slot<'__s, '_>) -> #krate::Result<__p::Written<'__s>> {
                    #write
                })*
            }
            #[automatically_derived]
            #header {
                #methods
                #registrable
            }
        }
    }

    fn marshal_by_writer(&self, body: &Functions) -> TokenStream {
        let (container, krate) = (self.container, &self.container.krate);
        let has_zero =
            container.attrs.validate.is_none() && !container.converts(Direction::Unmarshal);
        let is_zero = match &container.attrs.is_zero {
            Some(test) => Some(quote!(#test(self))),
            None => body.is_zero.clone().filter(|_| has_zero),
        };
        let (numbers, glance) = (self.numbers(), body.glance.iter());
        let scalar = body.glance.as_ref().map(|_| quote!(scalar));
        let (is_zero, presence) = (is_zero.iter(), body.presence.iter());
        quote! {
            #krate::__marshal_by_writer!(#numbers #scalar);
            #(#[inline] fn __glance(&self) -> __p::Glance<'_> { #glance })*
            #(#[inline] fn is_json_zero(&self) -> ::core::primitive::bool { #is_zero })*
            #(#[inline] fn __presence(&self) -> __p::Presence { #presence })*
        }
    }

    fn struct_functions(&self, body: &Body<'_>) -> Functions {
        let fields = fields_pattern(body);
        let fields = quote!(let Self #fields = self;);
        let (names, members) = (self.name_bindings(body), self.members(body));
        let may_be_zero = self.may_be_zero(body);
        if body.style != Style::Named {
            let only = (body.with_role(Role::Value)).find(|field| field.passes(self.direction));
            let only = only.filter(|_| body.style == Style::Newtype);
            let glance = only
                .filter(|field| is_simple_scalar(field) && self.route(field).is_none())
                .map(|field| {
                    let (types, value) = self.value(field);
                    quote!(#fields __p::glance::<#types>(#value))
                });
            let presence = only.map(|field| {
                let (types, value) = self.value(field);
                quote!(#fields __p::wrapped_presence::<#types>(#value))
            });
            let payload = self.write_body(body);
            return Functions {
                write: Some(quote!(#fields #payload)),
                is_zero: may_be_zero
                    .then(|| quote!(#fields #names __p::Zero::of(|__to| { #members }))),
                presence,
                glance,
                ..Functions::default()
            };
        }
        let tag = self.container.attrs.tag.is_some().then(|| {
            quote! {
                let [__key, __tag] = __KEYS;
                __to.struct_tag(__key, __tag);
            }
        });
        Functions {
            members: Some(quote!(#fields #names #tag #members)),
            write: (self.has_rivals(body))
                .then(|| quote!(__slot.embedding::<Self, { __p::WHOLE }>(self))),
            is_zero: may_be_zero.then(|| quote!(__p::Zero::of_struct(self))),
            ..Functions::default()
        }
    }

    /// Whether names from several sources meet in the object. Only serde lets a field have the tag's.
    fn has_rivals(&self, body: &Body<'_>) -> bool {
        has_embeds(body) || self.container.is_like_serde() && self.container.attrs.tag.is_some()
    }
}

/// The variable that holds a reference to the field.
fn binding(field: &Field<'_>) -> TokenStream {
    let binding = format_ident!("__f{}", field.number);
    quote!(#binding)
}

/// Lists every field, so one that a later macro adds is an error and not a loss.
fn fields_pattern(body: &Body<'_>) -> TokenStream {
    let members = body.fields.iter().map(|field| &field.member);
    let bindings = body.fields.iter().map(binding);
    quote!({ #(#members: #bindings),* })
}

/// A float is none, since how it is written depends on the modes of the type that holds it.
fn is_simple_scalar(field: &Field<'_>) -> bool {
    let is_simple = |ty: Named<'_>| ty.is_scalar() && !ty.name.starts_with('f');
    field.is_plain() && Named::of(&field.source.ty).is_some_and(is_simple)
}

fn has_embeds(body: &Body<'_>) -> bool {
    body.with_role(Role::Embed).next().is_some()
}
