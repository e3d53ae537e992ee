//! The description of a struct or an enum in one direction.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::super::repr::discriminant;
use super::super::table::Flags;
use super::{Describer, docs};
use crate::attr::{Name, NameKind};
use crate::model::{Body, Direction, Other, Role, Shape, Style, Tagging, Variant};

fn tag(name: &Name) -> TokenStream {
    let text = &name.text;
    match name.kind {
        NameKind::String => quote!(.tag(#text)),
        NameKind::Integer => quote!(.integer_tag(#text)),
        NameKind::Boolean => {
            let flag = text == "true";
            quote!(.tag(#flag))
        }
    }
}

/// A body that is one value.
fn newtype(schema: &TokenStream) -> TokenStream {
    quote!(__s::Body::new(__s::Style::Newtype).field(__s::Field::new(&[""], 0, #schema)))
}

impl Describer<'_> {
    pub(super) fn description(self) -> TokenStream {
        let (this, container) = (self.this, self.this.container);
        let (attrs, converts) = (&container.attrs, container.converts(this.direction));
        let mut derived = match &container.shape {
            _ if converts => self.conversion(),
            Shape::Struct(body) => {
                let body = self.body(body);
                quote!(__s::Derived::of_struct(#body))
            }
            _ if attrs.repr.is_some() => self.discriminants(),
            _ if this.may_have_serde_repr() => self.discriminants_or_names(),
            _ => self.enumeration(),
        };
        let modes = this.modes();
        derived.extend(quote!(.modes(#modes)));
        derived.extend(docs(&container.input.attrs));
        if attrs.validate.is_some()
            || container.converts(Direction::Unmarshal) && attrs.repr.is_none()
        {
            derived.extend(quote!(.validated()));
        }
        derived.extend(attrs.is_zero.as_ref().map(|_| quote!(.zero_test())));
        if this.reads() && !container.has_type_params() {
            let accept = quote!(|_| ::core::result::Result::Ok(()));
            derived.extend(quote!(.absence((&__s::Ask::<__a::Own, Self>::NEW).absence(#accept))));
        }
        derived.extend(self.serde_types());
        quote!(#derived.finish::<Self>())
    }

    fn conversion(self) -> TokenStream {
        let (this, container) = (self.this, self.this.container);
        let (adapter, ty) = match container.proxy(this.direction) {
            Some(proxy) => (this.proxy_adapter(proxy), quote!(#proxy)),
            None => (quote!(__a::Text), quote!(Self)),
        };
        let schema = self.described(&adapter, &ty, true);
        quote!(__s::Derived::converted(#schema))
    }

    fn body(self, body: &Body<'_>) -> TokenStream {
        let (container, attrs) = (self.this.container, &self.this.container.attrs);
        let style = match body.style {
            Style::Unit => quote!(Unit),
            Style::Newtype => quote!(Newtype),
            Style::Tuple => quote!(Tuple),
            Style::Named => quote!(Named),
        };
        let fields = body.fields.iter().filter(|field| field.role != Role::Skip);
        let fields = fields.map(|field| self.field(body.style, field));
        let mut tokens = quote!(__s::Body::new(__s::Style::#style) #(.field(#fields))*);
        tokens.extend(attrs.reject_unknown.map(|()| quote!(.reject_unknown())));
        tokens.extend(attrs.transparent.map(|()| quote!(.transparent())));
        if let (Some(key), Shape::Struct(_)) = (&attrs.tag, &container.shape) {
            let (name, flags) = (container.name().text, self.key_flags());
            tokens.extend(quote!(.tagged(#key, #name, #flags)));
        }
        tokens
    }

    /// The flags of a `tag` or `content` name.
    fn key_flags(self) -> Flags {
        Flags::default()
            .with("RENAMED", true)
            .with_case(self.this.container.attrs.case)
    }

    fn of_enum(
        self,
        tagging: &TokenStream,
        variant: impl Fn(usize, &Variant<'_>) -> TokenStream,
    ) -> TokenStream {
        let (container, flags) = (self.this.container, self.key_flags());
        let variants =
            (container.variants().iter().enumerate()).filter(|(_, each)| !each.is_skipped);
        let variants = variants.map(|(position, each)| {
            let (variant, docs) = (variant(position, each), docs(&each.source.attrs));
            let default = container
                .is_default_variant(each)
                .then(|| quote!(.default()));
            quote!(#variant #docs #default)
        });
        let rejects = container
            .attrs
            .reject_unknown
            .map(|()| quote!(.reject_unknown()));
        let required = container.attrs.required.map(|()| quote!(.required()));
        quote!(__s::Derived::of_enum(__s::Enum::new(__s::Tagging::#tagging, #flags) #rejects #required #(.variant(#variants))*))
    }

    fn enumeration(self) -> TokenStream {
        let (container, attrs) = (self.this.container, &self.this.container.attrs);
        let (key, content) = (&attrs.tag, &attrs.content);
        let tagging = match container.tagging() {
            Tagging::External => quote!(External),
            Tagging::Internal => quote!(Internal(#key)),
            Tagging::Adjacent => quote!(Adjacent(#key, #content)),
            Tagging::Untagged => quote!(Untagged),
        };
        self.of_enum(&tagging, |_, variant| {
            let body = match (variant.uses_fields(), variant.tagging) {
                (true, _) => self.body(&variant.body),
                (false, Tagging::Internal) => {
                    quote!(
                        __s::Body::new(__s::Style::Named)
                            .field(__s::Field::new(&[""], 0, __s::unknown()).embed(""))
                    )
                }
                (false, _) => newtype(&quote!(__s::unknown())),
            };
            let names = [&variant.name].into_iter().chain(&variant.attrs.alias);
            let tags = names.filter(|_| variant.has_tag()).map(tag);
            let other = variant.other().map(|holds| match holds {
                Other::Unit => quote!(.other(__s::Holds::Unit)),
                Other::Name => quote!(.other(__s::Holds::Name)),
                Other::Raw => quote!(.other(__s::Holds::Raw)),
            });
            quote!(__s::Variant::new(#body) #(#tags)* #other)
        })
    }

    fn discriminants(self) -> TokenStream {
        let integer = self
            .this
            .container
            .integer_repr()
            .unwrap_or_else(|| format_ident!("isize"));
        let derived = self.of_enum(&quote!(Discriminant), |position, variant| {
            let (own, aliases) = (discriminant(position), variant.attrs.alias.iter().map(tag));
            let any_integer = |ty| {
                let body = newtype(&quote!(__s::Schema::of::<#ty>()));
                quote!(__s::Variant::new(#body).other(__s::Holds::Name))
            };
            match variant.other() {
                Some(Other::Unit) if self.this.reads() => any_integer(&quote!(::core::primitive::#integer)),
                None | Some(Other::Unit) => quote!(__s::Variant::new(__s::Body::new(__s::Style::Unit)).tag(#own) #(#aliases)*),
                Some(_) => any_integer(&variant.body.fields[0].ty),
            }
        });
        let constants = self.this.discriminants();
        quote!(({ #constants #derived }))
    }

    /// Only its impl knows whether the enum has serde_repr's derives.
    fn discriminants_or_names(self) -> TokenStream {
        let (krate, variants) = (&self.this.container.krate, self.this.container.variants());
        let first = &variants
            .iter()
            .find(|variant| !variant.is_skipped)
            .unwrap_or(&variants[0])
            .source
            .ident;
        let (ask, integer) = (
            quote!((&__s::Ask::<__a::Own, Self>::NEW)),
            self.this.container.integer_repr(),
        );
        let is_number = match self.this.direction {
            Direction::Marshal => {
                quote!(#ask.written(|| Self::#first {}, &#krate::Options::new(), 0).is_some_and(|__tag| __tag.is_number()))
            }
            Direction::Unmarshal => {
                quote!(#ask.accepts(::core::convert::Into::into(Self::#first as #integer)))
            }
        };
        let (discriminants, names) = (self.discriminants(), self.enumeration());
        quote!((match #is_number { true => #discriminants, false => #names }))
    }
}
