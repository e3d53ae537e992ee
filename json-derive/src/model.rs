//! A type as the derive sees it: its shape, its attributes and its JSON names.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Fields, Ident, Member, Path, Type};

use crate::attr::{self, ContainerAttrs, FieldAttrs, Format, Keys, Name, VariantAttrs};
use crate::format::{self, Resolved};
use crate::mistakes::Mistakes;
use crate::rename::RenameRule;
use crate::syntax::{self, Word};

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Marshal,
    Unmarshal,
}

pub struct Container<'a> {
    pub input: &'a DeriveInput,
    pub attrs: ContainerAttrs,
    pub keys: Keys,
    /// The path to `json_core`.
    pub krate: Path,
    pub shape: Shape<'a>,
}

pub enum Shape<'a> {
    Struct(Body<'a>),
    Enum(Vec<Variant<'a>>),
    Union(Span),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tagging {
    External,
    Internal,
    Adjacent,
    Untagged,
}

pub struct Variant<'a> {
    pub source: &'a syn::Variant,
    pub attrs: VariantAttrs,
    pub keys: Keys,
    pub name: Name,
    pub body: Body<'a>,
}

/// What an `other` variant holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Other {
    Unit,
    Name,
    Raw,
}

/// The fields of a struct or variant.
pub struct Body<'a> {
    pub style: Style,
    pub fields: Vec<Field<'a>>,
}

/// A body's JSON form, which is not always its Rust form.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Unit,
    Newtype,
    Tuple,
    Named,
}

pub struct Field<'a> {
    pub source: &'a syn::Field,
    pub attrs: FieldAttrs,
    pub keys: Keys,
    pub member: Member,
    /// The type's tokens, which are emitted several times.
    pub ty: TokenStream,
    /// Empty unless the field is a member of an object.
    pub name: Name,
    pub role: Role,
    /// What `format = "..."` stands for.
    pub format: Option<Resolved>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    Embed,
    Skip,
}

impl<'a> Container<'a> {
    pub fn new(input: &'a DeriveInput, mistakes: &mut Mistakes) -> Self {
        let (attrs, keys) = attr::parse::<ContainerAttrs>(&input.attrs, mistakes);
        let krate = attrs.krate.clone().unwrap_or_else(|| {
            let mut path = Path::from(Ident::new("json_core", Span::call_site()));
            path.leading_colon = Some(Default::default());
            path
        });
        let mut builder = Builder {
            krate: &krate,
            formats: 0,
            mistakes,
        };
        let shape = match &input.data {
            Data::Struct(data) => {
                let mut body = builder.body(&data.fields, attrs.rename_all);
                if attrs.transparent.is_some() {
                    body.make_transparent();
                }
                Shape::Struct(body)
            }
            Data::Enum(data) => {
                let variants = data.variants.iter();
                let variants = variants.map(|variant| builder.variant(variant, &attrs, &keys));
                Shape::Enum(variants.collect())
            }
            Data::Union(data) => Shape::Union(data.union_token.span),
        };
        Self {
            input,
            attrs,
            keys,
            krate,
            shape,
        }
    }

    pub fn tagging(&self) -> Tagging {
        Tagging::of(&self.keys)
    }

    pub fn bodies(&self) -> Vec<&Body<'a>> {
        match &self.shape {
            Shape::Struct(body) => vec![body],
            Shape::Enum(variants) => variants.iter().map(|variant| &variant.body).collect(),
            Shape::Union(_) => Vec::new(),
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.bodies().into_iter().flat_map(|body| &body.fields)
    }

    /// Whether this direction goes through text or another type, and so ignores the fields.
    pub fn converts(&self, direction: Direction) -> bool {
        let keys: &[&str] = match direction {
            Direction::Marshal => &["text", "into"],
            Direction::Unmarshal => &["text", "from", "try_from"],
        };
        self.keys.among(keys).next().is_some()
    }

    /// The type that stands in for this one, from `into`, `from` or `try_from`.
    pub fn proxy(&self, direction: Direction) -> Option<&Type> {
        let attrs = &self.attrs;
        let proxy = match direction {
            Direction::Marshal => attrs.into.as_ref(),
            Direction::Unmarshal => attrs.from.as_ref().or(attrs.try_from.as_ref()),
        };
        proxy.map(|proxy| &*proxy.0)
    }

    /// Whether `variant` is marked `default`, or Rust's `#[default]` under `default` on the enum.
    pub fn is_default_variant(&self, variant: &Variant<'_>) -> bool {
        let mut attributes = variant.source.attrs.iter();
        variant.attrs.default.is_some()
            || self.keys.has("default") && attributes.any(|attr| attr.path().is_ident("default"))
    }

    pub fn has_type_params(&self) -> bool {
        self.input.generics.type_params().next().is_some()
            || self.input.generics.const_params().next().is_some()
    }

    pub fn is_type_param(&self, ident: &Ident) -> bool {
        let mut params = self.input.generics.type_params();
        params.any(|param| param.ident == *ident)
    }

    /// Whether `tokens` depend on a type or const parameter.
    pub fn is_generic(&self, tokens: impl ToTokens) -> bool {
        let is_param = |ident: &Ident| {
            let mut consts = self.input.generics.const_params();
            ident == "Self" || self.is_type_param(ident) || consts.any(|c| c.ident == *ident)
        };
        self.has_type_params()
            && syntax::mentions(
                tokens,
                &|word| matches!(word, Word::Ident(ident) if is_param(ident)),
            )
    }

    /// Whether `tokens` depend on no parameter at all, and so name a `'static` type.
    pub fn is_concrete(&self, tokens: impl ToTokens) -> bool {
        self.input.generics.params.is_empty()
            || !self.is_generic(&tokens)
                && !syntax::mentions(&tokens, &|word| match word {
                    Word::Lifetime(name) => name != "static",
                    Word::Ident(name) => name == "Self",
                })
    }

    /// Whether `tokens` name the type itself.
    pub fn is_recursive(&self, tokens: impl ToTokens) -> bool {
        syntax::mentions(
            tokens,
            &|word| matches!(word, Word::Ident(name) if name == "Self" || *name == self.input.ident),
        )
    }
}

impl Tagging {
    fn of(keys: &Keys) -> Self {
        if keys.has("untagged") {
            Self::Untagged
        } else if keys.has("content") {
            Self::Adjacent
        } else if keys.has("tag") {
            Self::Internal
        } else {
            Self::External
        }
    }
}

impl Variant<'_> {
    pub fn other(&self) -> Option<Other> {
        self.attrs.other?;
        Some(match &self.body.fields[..] {
            [] => Other::Unit,
            [field] if syntax::is_named(&field.source.ty, "RawValue") => Other::Raw,
            _ => Other::Name,
        })
    }

    /// Whether the variant has a tag of its own. One that holds an unknown tag has none.
    pub fn has_tag(&self) -> bool {
        matches!(self.other(), None | Some(Other::Unit))
    }
}

impl<'a> Body<'a> {
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(move |field| field.role == role)
    }

    fn make_transparent(&mut self) {
        self.style = Style::Newtype;
        for field in &mut self.fields {
            field.name.text.clear();
            if syntax::is_named(&field.source.ty, "PhantomData") {
                field.role = Role::Skip;
            }
        }
    }

    /// Makes an object of a unit or a newtype, whose value then supplies the members.
    fn lift(&mut self) {
        if matches!(self.style, Style::Unit | Style::Newtype) {
            self.style = Style::Named;
            for field in &mut self.fields {
                field.role = Role::Embed;
            }
        }
    }
}

impl Field<'_> {
    /// Whether the field's value is read or written in this direction.
    pub fn passes(&self, direction: Direction) -> bool {
        let skipped = match direction {
            Direction::Marshal => self.attrs.skip_marshal,
            Direction::Unmarshal => self.attrs.skip_unmarshal,
        };
        self.role != Role::Skip && skipped.is_none()
    }

    /// Whether the field goes through its type's own impls, unchanged.
    pub fn is_plain(&self) -> bool {
        let adapters = ["string", "format", "foreign", "with", "serde"];
        self.keys.among(&adapters).next().is_none()
    }

    /// Where to report a problem with an embed: at the attribute, or else at the type.
    pub fn embed_span(&self) -> Span {
        let written = self.keys.span("embed");
        written.unwrap_or_else(|| syntax::ends(&self.ty).0)
    }
}

struct Builder<'b> {
    krate: &'b Path,
    /// How many formats have been resolved; each may need a marker type of its own.
    formats: usize,
    mistakes: &'b mut Mistakes,
}

impl Builder<'_> {
    fn variant<'a>(
        &mut self,
        source: &'a syn::Variant,
        container: &ContainerAttrs,
        container_keys: &Keys,
    ) -> Variant<'a> {
        let (attrs, keys) = attr::parse::<VariantAttrs>(&source.attrs, self.mistakes);
        let name = attrs.rename.clone().unwrap_or_else(|| {
            let mut text = source.ident.unraw().to_string();
            if let Some(rule) = container.rename_all {
                text = rule.variant(&text);
            }
            Name::new(text, source.ident.span())
        });
        let mut variant = Variant {
            body: self.body(&source.fields, attrs.rename_all),
            source,
            attrs,
            keys,
            name,
        };
        if Tagging::of(container_keys) == Tagging::Internal || variant.other() == Some(Other::Raw) {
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
        let fields: Vec<_> = (source.iter().zip(source.members()))
            .map(|(field, member)| self.field(field, member, rule))
            .collect();
        let style = match (source, &fields[..]) {
            (Fields::Unit, _) => Style::Unit,
            (Fields::Named(_), _) => Style::Named,
            (Fields::Unnamed(_), [only]) if only.role != Role::Skip => Style::Newtype,
            (Fields::Unnamed(_), _) => Style::Tuple,
        };
        Body { style, fields }
    }

    fn field<'a>(
        &mut self,
        source: &'a syn::Field,
        member: Member,
        rule: Option<RenameRule>,
    ) -> Field<'a> {
        let (attrs, keys) = attr::parse::<FieldAttrs>(&source.attrs, self.mistakes);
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
        let role = if keys.has("embed") {
            Role::Embed
        } else if attrs.skip.is_some() {
            Role::Skip
        } else {
            Role::Value
        };
        Field {
            format: self.format(&attrs),
            ty: source.ty.to_token_stream(),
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
        self.formats += 1;
        let marker = format_ident!("__Format{}", self.formats);
        format::resolve(name, self.krate, &marker)
            .map_err(|error| self.mistakes.push(error))
            .ok()
    }
}
