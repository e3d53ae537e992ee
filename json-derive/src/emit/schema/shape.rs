//! The description of a struct or an enum in one direction.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::super::repr::discriminant;
use super::super::table::Flags;
use super::Describer;
use crate::attr::{Name, NameKind};
use crate::model::{Body, Direction, Other, Role, Shape, Style, Tagging, Variant};

pub(super) fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(quote!(__s::None), |value| quote!(__s::Some(#value)))
}

fn tag(name: &Name) -> TokenStream {
    let text = &name.text;
    match name.kind {
        NameKind::String => quote!(__s::Value::from(#text)),
        NameKind::Integer => quote!(__s::integer_tag(#text)),
        NameKind::Boolean => {
            let flag = text == "true";
            quote!(__s::Value::Bool(#flag))
        }
    }
}

/// How one variant differs from the others.
struct Case {
    body: TokenStream,
    tags: Vec<TokenStream>,
    holds: Option<Other>,
}

impl Describer<'_> {
    pub(super) fn description(self) -> TokenStream {
        let (this, container) = (self.this, self.this.container);
        let (attrs, converts) = (&container.attrs, container.converts(this.direction));
        let shape = match &container.shape {
            _ if converts => self.conversion(),
            Shape::Struct(body) => {
                let body = self.body(body);
                quote!(__s::Shape::Struct(#body))
            }
            _ if attrs.repr.is_some() => self.discriminants(),
            _ if this.may_have_serde_repr() => self.discriminants_or_names(),
            _ => self.enumeration(),
        };
        let (modes, serde_types) = (this.modes(), self.serde_types());
        let notes = self.notes(&container.input.attrs, attrs.schema.as_ref());
        let is_strict = this.reads() && attrs.strict.is_some();
        let is_validated = attrs.validate.is_some()
            || container.converts(Direction::Unmarshal) && attrs.repr.is_none();
        let has_zero_test = !this.reads() && attrs.is_zero.is_some();
        let ask = quote!(__s::Ask::<__a::Own, Self>::NEW);
        let is_asked = this.reads() && !container.has_type_params();
        let absence = match is_asked {
            true => quote!(#ask.absence(|_| ::core::result::Result::Ok(()))),
            false => quote!(__s::None),
        };
        let is_only_written = match is_asked {
            true => quote!(#ask.is_writable() && #absence.is_none()),
            false => quote!(false),
        };
        quote!(__s::Derived {
            shape: #shape,
            modes: #modes,
            is_strict: #is_strict,
            is_validated: #is_validated,
            has_zero_test: #has_zero_test,
            is_only_written: #is_only_written,
            absence: #absence,
            serde_types: #serde_types,
            share: #ask.share(),
        }
        .finish::<Self>(#notes))
    }

    fn conversion(self) -> TokenStream {
        let (this, container) = (self.this, self.this.container);
        let (adapter, ty) = match container.proxy(this.direction) {
            Some(proxy) => (this.proxy_adapter(proxy), quote!(#proxy)),
            None => (quote!(__a::Text), quote!(Self)),
        };
        let schema = self.described(&adapter, &ty, true);
        quote!(__s::Shape::Converted(#schema))
    }

    fn body(self, body: &Body<'_>) -> TokenStream {
        let (container, attrs) = (self.this.container, &self.this.container.attrs);
        let style = match body.style {
            Style::Unit => quote!(Unit),
            Style::Newtype => quote!(Newtype),
            Style::Tuple => quote!(Tuple),
            Style::Named => quote!(Named),
        };
        let fields = (body.fields.iter())
            .filter(|field| field.role != Role::Skip || self.is_one_way(body.style, field))
            .map(|field| self.field(body.style, field));
        let (rejects_unknown, is_transparent) =
            (attrs.reject_unknown.is_some(), attrs.transparent.is_some());
        let key = attrs
            .tag
            .as_ref()
            .filter(|_| matches!(container.shape, Shape::Struct(_)));
        let (name, flags) = (container.name().text, self.key_flags());
        let tag = optional(key.map(|key| quote!((#key, #name, #flags))));
        quote!(__s::Rc::new(__s::Body {
            style: __s::Style::#style,
            fields: __s::Vec::from([#(#fields),*]),
            rejects_unknown: #rejects_unknown,
            is_transparent: #is_transparent,
            tag: #tag,
        }))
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
        case: impl Fn(usize, &Variant<'_>) -> Case,
    ) -> TokenStream {
        let (container, flags) = (self.this.container, self.key_flags());
        let variants =
            (container.variants().iter().enumerate()).filter(|(_, each)| !each.is_skipped);
        let variants = variants.map(|(position, each)| {
            let Case { body, tags, holds } = case(position, each);
            let notes = self.notes(&each.source.attrs, None);
            let is_default = container.is_default_variant(each);
            let holds = optional(holds.map(|holds| match holds {
                Other::Unit => quote!(__s::Other::Unit),
                Other::Name => quote!(__s::Other::Name),
                Other::Raw => quote!(__s::Other::Raw),
            }));
            quote!(__s::Variant {
                tags: __s::Vec::from([#(#tags),*]),
                body: #body,
                notes: #notes,
                is_default: #is_default,
                holds: #holds,
            })
        });
        let attrs = &container.attrs;
        let (rejects_unknown, is_required) =
            (attrs.reject_unknown.is_some(), attrs.required.is_some());
        quote!(__s::Shape::Enum(__s::Enum {
            tagging: __s::Tagging::#tagging,
            flags: #flags,
            rejects_unknown: #rejects_unknown,
            is_required: #is_required,
            variants: __s::Vec::from([#(#variants),*]),
        }))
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
        let unknown = quote!(__s::Ask::<__s::Function, ()>::NEW.described(__direction));
        self.of_enum(&tagging, |_, variant| {
            let body = match (variant.uses_fields(), variant.tagging) {
                (true, _) => self.body(&variant.body),
                (false, Tagging::Internal) => {
                    quote!(__s::Body::of_one(__s::Style::Named, #unknown))
                }
                (false, _) => quote!(__s::Body::of_one(__s::Style::Newtype, #unknown)),
            };
            let names = [&variant.name].into_iter().chain(&variant.attrs.alias);
            let tags = names.filter(|_| variant.has_tag()).map(tag).collect();
            Case {
                body,
                tags,
                holds: variant.other(),
            }
        })
    }

    fn discriminants(self) -> TokenStream {
        let declared = self.this.container.integer_repr();
        let integer = declared.unwrap_or_else(|| format_ident!("isize"));
        let shape = self.of_enum(&quote!(Discriminant), |position, variant| {
            let (own, aliases) = (discriminant(position), variant.attrs.alias.iter().map(tag));
            let tags = [quote!(__s::Value::from(#own))].into_iter().chain(aliases);
            let holding = |ty: &TokenStream| quote!(__s::Body::of_one(__s::Style::Newtype, __s::Schema::of::<#ty>()));
            let (body, tags, holds) = match variant.other() {
                Some(Other::Unit) if self.this.reads() => {
                    (holding(&quote!(::core::primitive::#integer)), tags.collect(), Some(Other::Name))
                }
                None | Some(Other::Unit) => (quote!(__s::Rc::default()), tags.collect(), None),
                Some(_) => (holding(&variant.body.fields[0].ty), Vec::new(), Some(Other::Name)),
            };
            Case { body, tags, holds }
        });
        let constants = self.this.discriminants();
        quote!(({ #constants #shape }))
    }

    /// Only its impl knows whether the enum has serde_repr's derives.
    fn discriminants_or_names(self) -> TokenStream {
        let (krate, variants) = (&self.this.container.krate, self.this.container.variants());
        let first = variants.iter().find(|variant| !variant.is_skipped);
        let first = &first.unwrap_or(&variants[0]).source.ident;
        let ask = quote!(__s::Ask::<__a::Own, Self>::NEW);
        let integer = self.this.container.integer_repr();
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
