//! Builds the model from the input, and settles what each attribute means for the shape.

use std::collections::BTreeSet;

use proc_macro2::Span;
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Fields, Ident, Member, Path, Type};

use super::{Body, Container, Direction, Field, Other, Role, Shape, Style, Tagging, Variant};
use crate::attr::{
    self, AnyType, Attrs, ContainerAttrs, FieldAttrs, Format, Keys, Name, VariantAttrs,
};
use crate::format::{self, Resolved};
use crate::mistakes::Mistakes;
use crate::rename::RenameRule;
use crate::syntax;

impl<'a> Container<'a> {
    pub fn new(input: &'a DeriveInput, direction: Direction, mistakes: &mut Mistakes) -> Self {
        let (mut attrs, keys) =
            attr::parse::<ContainerAttrs>(&input.attrs, direction, false, mistakes);
        let krate = attrs.krate.clone().unwrap_or_else(|| {
            let mut path = Path::from(Ident::new("json_core", Span::call_site()));
            path.leading_colon = Some(Default::default());
            path
        });
        let mut builder = Builder {
            krate: &krate,
            direction,
            like_serde: keys.has("like_serde"),
            fields: 0,
            mistakes,
        };
        let shape = match &input.data {
            Data::Struct(data) => {
                let mut body = builder.body(&data.fields, attrs.rename_all);
                if attrs.transparent.is_some() {
                    body.make_transparent(keys.is_from_serde("transparent"));
                } else if let Some(only) = body.skipped_by_serde() {
                    // serde passes over a `skip` in a newtype struct.
                    only.role = Role::Value;
                    body.style = Style::Newtype;
                }
                // serde writes a struct's tag, and on reading takes it for any unknown member.
                if keys.is_from_serde("tag") && direction == Direction::Unmarshal {
                    attrs.tag = None;
                }
                Shape::Struct(body)
            }
            Data::Enum(data) => {
                let variants = data.variants.iter();
                let variants = variants.map(|variant| builder.variant(variant, &attrs, &keys));
                let mut variants: Vec<_> = variants.collect();
                if builder.like_serde {
                    drop_shadowed_aliases(&mut variants);
                }
                Shape::Enum(variants)
            }
            Data::Union(data) => Shape::Union(data.union_token.span),
        };
        Self {
            input,
            direction,
            attrs,
            keys,
            krate,
            shape,
        }
    }
}

/// serde allows an alias that some variant has already, and never reaches it.
fn drop_shadowed_aliases(variants: &mut [Variant<'_>]) {
    let tagged = variants.iter().filter(|variant| variant.has_tag());
    let mut taken: BTreeSet<_> = tagged.map(|variant| variant.name.text.clone()).collect();
    for variant in variants.iter_mut().filter(|variant| variant.has_tag()) {
        let aliases = &mut variant.attrs.alias;
        aliases.retain(|alias| taken.insert(alias.text.clone()));
    }
}

impl<'a> Body<'a> {
    /// As for variants.
    fn drop_shadowed_aliases(&mut self) {
        let mut taken = BTreeSet::new();
        for field in self
            .fields
            .iter_mut()
            .filter(|field| field.role == Role::Value)
        {
            taken.insert(field.name.text.clone());
            field
                .attrs
                .alias
                .retain(|alias| taken.insert(alias.value()));
        }
    }

    /// To serde, a field with a `default` is not the one that the struct stands for.
    fn make_transparent(&mut self, is_serdes: bool) {
        self.style = Style::Newtype;
        for field in &mut self.fields {
            field.name.text.clear();
            if syntax::is_named(&field.source.ty, "PhantomData") {
                field.role = Role::Skip;
            }
        }
        if is_serdes && self.with_role(Role::Value).count() > 1 {
            let defaulted = self.fields.iter_mut().filter(|f| f.keys.has("default"));
            defaulted.for_each(|field| field.role = Role::Skip);
        }
    }

    /// The one field of a newtype, if serde's attributes skip it.
    fn skipped_by_serde(&mut self) -> Option<&mut Field<'a>> {
        match &mut self.fields[..] {
            [only] if self.style == Style::Tuple && only.keys.is_from_serde("skip") => Some(only),
            _ => None,
        }
    }

    /// Makes an object of a unit or a newtype, whose value then supplies the members.
    fn lift(&mut self) {
        if matches!(self.style, Style::Unit | Style::Newtype) {
            self.style = Style::Named;
            for field in self.fields.iter_mut().filter(|f| f.role != Role::Skip) {
                field.role = Role::Embed;
            }
        }
    }
}

impl Variant<'_> {
    /// Hands to the fields what the variant's attributes say of them.
    fn pass_down(&mut self) {
        let fields = &mut self.body.fields;
        for field in &mut *fields {
            field.attrs.bound = field
                .attrs
                .bound
                .take()
                .or_else(|| self.attrs.bound.clone());
            field.attrs.borrow = field
                .attrs
                .borrow
                .take()
                .or_else(|| self.attrs.borrow.clone());
        }
        if let [only] = &mut fields[..]
            && (self.attrs.with.is_some() || self.attrs.serde_with.is_some())
        {
            only.attrs.with = self.attrs.with.clone();
            only.attrs.serde_with = self.attrs.serde_with.take();
            only.name.text.clear();
            only.role = Role::Value;
            self.body.style = Style::Newtype;
        } else if let Some(adapters) = self.adapters_by_field() {
            for (field, adapter) in self.body.fields.iter_mut().zip(adapters) {
                field.attrs.with = Some(AnyType(Box::new(adapter)));
            }
        }
    }

    /// The parts of `with = "(A, B)"`, if there is one for each field.
    pub fn adapters_by_field(&self) -> Option<Vec<Type>> {
        match syntax::ungroup(&self.attrs.with.as_ref()?.0) {
            Type::Tuple(tuple) if tuple.elems.len() == self.body.fields.len() => {
                Some(tuple.elems.iter().cloned().collect())
            }
            _ => None,
        }
    }
}

struct Builder<'b> {
    krate: &'b Path,
    direction: Direction,
    like_serde: bool,
    /// How many fields have been built.
    fields: usize,
    mistakes: &'b mut Mistakes,
}

impl Builder<'_> {
    fn parse<A: Attrs>(&mut self, attributes: &[syn::Attribute]) -> (A, Keys) {
        attr::parse(attributes, self.direction, self.like_serde, self.mistakes)
    }

    fn variant<'a>(
        &mut self,
        source: &'a syn::Variant,
        container: &ContainerAttrs,
        container_keys: &Keys,
    ) -> Variant<'a> {
        let (attrs, keys) = self.parse::<VariantAttrs>(&source.attrs);
        let name = attrs.rename.clone().unwrap_or_else(|| {
            let mut text = source.ident.unraw().to_string();
            if let Some(rule) = container.rename_all {
                text = rule.variant(&text);
            }
            Name::new(text, source.ident.span())
        });
        let mut variant = Variant {
            body: self.body(
                &source.fields,
                attrs.rename_all.or(container.rename_all_fields),
            ),
            is_skipped: keys.has_any(&["skip", self.direction.skip_key()]),
            tagging: match keys.has("untagged") {
                true => Tagging::Untagged,
                false => Tagging::of(container_keys),
            },
            source,
            attrs,
            keys,
            name,
        };
        if variant.body.skipped_by_serde().is_some() {
            variant.body.style = Style::Unit;
        }
        variant.pass_down();
        if variant.tagging == Tagging::Internal || variant.other() == Some(Other::Raw) {
            variant.body.lift();
        }
        if variant.other() == Some(Other::Raw) {
            // json-core stores its own `RawValue` here, so another type of that name must not compile.
            let (krate, field) = (self.krate, &mut variant.body.fields[0]);
            field.ty = quote!(#krate::RawValue);
        }
        variant
    }

    fn body<'a>(&mut self, source: &'a Fields, rule: Option<RenameRule>) -> Body<'a> {
        let mut fields: Vec<_> = (source.iter().zip(source.members()))
            .map(|(field, member)| self.field(field, member, rule))
            .collect();
        let style = match (source, &fields[..]) {
            (Fields::Unit, _) => Style::Unit,
            (Fields::Named(_), _) => Style::Named,
            (Fields::Unnamed(_), [only]) if only.role != Role::Skip => Style::Newtype,
            (Fields::Unnamed(_), _) => Style::Tuple,
        };
        for field in &mut fields {
            // An element has no name that could stay known.
            if style == Style::Tuple && field.keys.has(self.direction.skip_key()) {
                field.role = Role::Skip;
            }
        }
        let mut body = Body { style, fields };
        if self.like_serde {
            body.drop_shadowed_aliases();
        }
        body
    }

    fn field<'a>(
        &mut self,
        source: &'a syn::Field,
        member: Member,
        rule: Option<RenameRule>,
    ) -> Field<'a> {
        let (attrs, keys) = self.parse::<FieldAttrs>(&source.attrs);
        let name = match (&attrs.rename, &source.ident) {
            (Some(renamed), _) => renamed.into(),
            (None, Some(ident)) => {
                let mut text = ident.unraw().to_string();
                if let Some(rule) = rule {
                    text = rule.field(&text);
                }
                Name::new(text, ident.span())
            }
            (None, None) => Name::new(String::new(), Span::call_site()),
        };
        let role = if keys.has("embed") && !keys.is_from_serde("skip") {
            Role::Embed
        } else if attrs.skip.is_some() {
            Role::Skip
        } else {
            Role::Value
        };
        self.fields += 1;
        Field {
            format: self.format(&attrs),
            ty: source.ty.to_token_stream(),
            number: self.fields,
            direction: self.direction,
            source,
            attrs,
            keys,
            member,
            name,
            role,
        }
    }

    fn format(&mut self, attrs: &FieldAttrs) -> Option<Resolved> {
        let Some(Format::Named(name)) = &attrs.format else {
            return None;
        };
        let marker = format_ident!("__Format{}", self.fields);
        format::resolve(name, self.krate, &marker)
            .map_err(|error| self.mistakes.push(error))
            .ok()
    }
}
