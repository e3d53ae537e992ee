//! A type as one direction sees it: its shape, its attributes and its JSON names.
//!
//! It no longer matters here whether an attribute was written for this derive or for serde's.

mod build;

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::{DeriveInput, ExprPath, Ident, Member, Path, Type, TypeParamBound, WherePredicate};

use crate::attr::{ContainerAttrs, DefaultValue, FieldAttrs, Keys, Name, VariantAttrs};
use crate::format::Resolved;
use crate::syntax::{self, Word};

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Marshal,
    Unmarshal,
}

impl Direction {
    pub fn pick<T>(self, marshal: T, unmarshal: T) -> T {
        match self {
            Self::Marshal => marshal,
            Self::Unmarshal => unmarshal,
        }
    }

    /// The key that skips in this direction alone.
    pub fn skip_key(self) -> &'static str {
        self.pick("skip_marshal", "skip_unmarshal")
    }
}

pub struct Container<'a> {
    pub input: &'a DeriveInput,
    pub direction: Direction,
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
    /// The enum's, unless the variant itself is `untagged`.
    pub tagging: Tagging,
    /// In this direction.
    pub is_skipped: bool,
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
    pub direction: Direction,
    /// Unique within the container, to name what is generated for the field.
    pub number: usize,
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

/// A function that reads or writes a field.
#[derive(Clone, Copy)]
pub enum Function<'a> {
    /// `marshal_with` or `unmarshal_with`.
    Native(&'a ExprPath),
    /// One of serde's `with`, `serialize_with` and `deserialize_with`.
    Serde(&'a ExprPath),
}

/// Where a field's default comes from.
#[derive(Clone, Copy)]
pub enum Fallback<'a> {
    /// `default` on the field, which gives the field's value.
    Own(&'a DefaultValue),
    /// `default` on the struct, which gives a whole struct to take the field from.
    Container(&'a DefaultValue),
}

impl<'a> Container<'a> {
    pub fn tagging(&self) -> Tagging {
        Tagging::of(&self.keys)
    }

    pub fn is_like_serde(&self) -> bool {
        self.attrs.like_serde.is_some()
    }

    /// Empty for a struct.
    pub fn variants(&self) -> &[Variant<'a>] {
        match &self.shape {
            Shape::Enum(variants) => variants,
            _ => &[],
        }
    }

    /// The bodies whose fields are read or written one by one.
    pub fn bodies(&self) -> Vec<&Body<'a>> {
        match &self.shape {
            Shape::Struct(body) => vec![body],
            _ => (self.variants().iter())
                .filter(|variant| variant.uses_fields())
                .map(|variant| &variant.body)
                .collect(),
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
        self.keys.has_any(keys)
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

    /// Whether `#[json(...)]`, on the field or on the container, may leave the field out.
    pub fn omits_by_json(&self, field: &Field<'_>) -> bool {
        let mut keys = [&field.keys, &self.keys].into_iter();
        keys.any(|keys| keys.among(&["omitzero", "omitempty"]).next().is_some())
    }

    pub fn fallback<'f>(&'f self, field: &'f Field<'_>) -> Option<Fallback<'f>> {
        let inherits = matches!(self.shape, Shape::Struct(_)) && field.attrs.required.is_none();
        let (fallback, keys) = match (&field.attrs.default, &self.attrs.default) {
            (Some(own), _) => (Fallback::Own(own), &field.keys),
            (None, Some(inherited)) if inherits => (Fallback::Container(inherited), &self.keys),
            _ => return None,
        };
        // serde's defaults have no say in what serde writes.
        let is_idle = self.direction == Direction::Marshal
            && keys.is_from_serde("default")
            && (field.keys.is_from_serde("omitzero") || !self.omits_by_json(field));
        (!is_idle).then_some(fallback)
    }

    /// The struct's name as its `tag` holds it.
    pub fn name(&self) -> Name {
        let ident = &self.input.ident;
        let own = || Name::new(syn::ext::IdentExt::unraw(ident).to_string(), ident.span());
        self.attrs.rename.as_ref().map_or_else(own, Name::from)
    }

    /// The integer type in the enum's `#[repr(...)]`.
    pub fn integer_repr(&self) -> Option<Ident> {
        const INTEGERS: &[&str] = &[
            "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize",
        ];
        let reprs = (self.input.attrs.iter()).filter(|attribute| attribute.path().is_ident("repr"));
        INTEGERS.iter().find_map(|integer| {
            let is_it = |word: Word<'_>| matches!(word, Word::Ident(hint) if hint == integer);
            let is_written = reprs
                .clone()
                .any(|repr| syntax::mentions(&repr.meta, &is_it));
            is_written.then(|| Ident::new(integer, Span::call_site()))
        })
    }

    /// Whether the last field of a struct is spelled as a type with no size.
    pub fn may_be_unsized(&self) -> bool {
        let Shape::Struct(Body { fields, .. }) = &self.shape else {
            return false;
        };
        let Some(last) = fields.last().map(|field| syntax::ungroup(&field.source.ty)) else {
            return false;
        };
        let is_relaxed = |param: &Ident| {
            let bounds = self.declared_bounds(param);
            bounds.into_iter().any(syntax::is_maybe_sized)
        };
        syntax::is_unsized(last)
            || matches!(last, Type::Path(ty) if ty.path.get_ident().is_some_and(is_relaxed))
    }

    /// The bounds that the type's own declaration puts on a parameter.
    pub fn declared_bounds(&self, name: &Ident) -> Vec<&TypeParamBound> {
        let generics = &self.input.generics;
        let mut found = Vec::new();
        for param in generics.type_params().filter(|param| param.ident == *name) {
            found.extend(&param.bounds);
        }
        for predicate in generics.where_clause.iter().flat_map(|w| &w.predicates) {
            if let WherePredicate::Type(predicate) = predicate
                && matches!(syntax::ungroup(&predicate.bounded_ty), Type::Path(ty) if ty.path.is_ident(name))
            {
                found.extend(&predicate.bounds);
            }
        }
        found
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
        self.attrs.other.filter(|()| !self.is_skipped)?;
        Some(match &self.body.fields[..] {
            [] => Other::Unit,
            [field] if syntax::is_named(&field.source.ty, "RawValue") => Other::Raw,
            _ => Other::Name,
        })
    }

    /// Whether the variant has a tag of its own. One that holds an unknown tag has none.
    pub fn has_tag(&self) -> bool {
        matches!(self.other(), None | Some(Other::Unit))
            && self.tagging != Tagging::Untagged
            && !self.is_skipped
    }

    /// False if the variant is skipped, or if one of serde's functions takes all its fields at once.
    pub fn uses_fields(&self) -> bool {
        !self.is_skipped && self.attrs.serde_with.is_none()
    }
}

impl<'a> Body<'a> {
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(move |field| field.role == role)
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
        !self.keys.has_any(&["string", "format", "foreign", "serde"])
            && self.attrs.with.is_none()
            && self.function().is_none()
    }

    pub fn function(&self) -> Option<Function<'_>> {
        let attrs = &self.attrs;
        let native = self
            .direction
            .pick(&attrs.marshal_with, &attrs.unmarshal_with);
        let serde = attrs.serde_with.as_ref().map(Function::Serde);
        native.as_ref().map(Function::Native).or(serde)
    }

    /// Where to report a problem with an embed: at the attribute, or else at the type.
    pub fn embed_span(&self) -> Span {
        let written = self.keys.span("embed");
        written.unwrap_or_else(|| syntax::ends(&self.ty).0)
    }
}
