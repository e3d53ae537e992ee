//! The `Table` of a struct's or a variant's fields.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::Emitter;
use super::index::{index, may_be_escaped, name_arguments, number};
use crate::attr::{Case, Name, NameKind};
use crate::model::{Body, Field, Other, Role, Shape, Style};
use crate::syntax::{self, generated_at};

/// The names of the `flag` constants that are set.
#[derive(Default)]
pub struct Flags(Vec<&'static str>);

impl Flags {
    /// The flags that follow from the name itself.
    pub fn of_name(name: &Name) -> Self {
        Self::default()
            .with("ESCAPED", may_be_escaped(&name.text))
            .with("INTEGER", name.kind == NameKind::Integer)
            .with("BOOLEAN", name.kind == NameKind::Boolean)
    }

    pub fn with(mut self, flag: &'static str, is_set: bool) -> Self {
        if is_set {
            self.0.push(flag);
        }
        self
    }

    pub fn with_case(self, case: Option<Case>) -> Self {
        self.with("IGNORE_CASE", matches!(case, Some(Case::Ignore)))
            .with("STRICT_CASE", matches!(case, Some(Case::Strict)))
    }
}

impl quote::ToTokens for Flags {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        if self.0.is_empty() {
            return tokens.extend([number(0)]);
        }
        let flags = self
            .0
            .iter()
            .map(|flag| Ident::new(flag, Span::call_site()));
        tokens.extend(quote!(#(__p::flag::#flags)|*));
    }
}

/// Collects the rows of a table and the names that find them.
#[derive(Default)]
pub struct TableBuilder {
    rows: Vec<TokenStream>,
    names: Vec<(usize, String)>,
    aliases: Vec<(usize, Name, Option<Case>)>,
    /// The constant that has the rows, if they are not spelled out in the table.
    constant: Option<Ident>,
}

impl TableBuilder {
    /// Adds a row that no name finds.
    pub fn push(&mut self, row: TokenStream) {
        self.rows.push(row);
    }

    pub fn push_named(
        &mut self,
        row: TokenStream,
        name: &Name,
        aliases: impl IntoIterator<Item = Name>,
        case: Option<Case>,
    ) {
        let position = self.rows.len();
        self.names.push((position, name.text.clone()));
        let aliases = aliases.into_iter().map(|alias| (position, alias, case));
        self.aliases.extend(aliases);
        self.push(row);
    }

    pub fn rows(&self) -> &[TokenStream] {
        &self.rows
    }

    pub fn stored_in(self, constant: Option<Ident>) -> Self {
        Self { constant, ..self }
    }

    pub fn finish(mut self, style: Style, rejects_unknown: bool) -> TokenStream {
        let style = match style {
            Style::Unit => quote!(Unit),
            Style::Newtype => quote!(Newtype),
            Style::Tuple => quote!(Tuple),
            Style::Named => quote!(Named),
        };
        let mut aliases = Vec::new();
        for (target, alias, case) in self.aliases {
            let (name, target) = (name_arguments(&alias.text), number(target));
            // An alias is as explicit as a rename, when embeds tie.
            let flags = Flags::of_name(&alias).with("RENAMED", true).with_case(case);
            self.names
                .push((self.rows.len() + aliases.len(), alias.text));
            aliases.push(quote!(__p::Field::alias(#name, #target, #flags)));
        }
        let (rows, index) = (&self.rows, index(&self.names));
        let rows = (self.constant).map_or_else(|| quote!(&[#(#rows),*]), |name| quote!(#name));
        let mut table = quote!(__p::Table::new(__p::Style::#style, #rows, #index));
        if !aliases.is_empty() {
            table.extend(quote!(.aliases(&[#(#aliases),*])));
        }
        if rejects_unknown {
            table.extend(quote!(.reject_unknown()));
        }
        table
    }
}

pub fn name_only(name: &Name, flags: &Flags) -> TokenStream {
    let name = name_arguments(&name.text);
    quote!(__p::Field::name_only(#name, #flags))
}

/// Gives the offset of a field, from the field and its position in the declaration.
pub type Offset<'a> = &'a dyn Fn(&Field<'_>, usize) -> TokenStream;

impl Emitter<'_> {
    /// The fields in the order the table lists them, each with its position in the declaration.
    /// Skipped ones follow the named ones, so that both directions agree on every name's position.
    pub(super) fn listed<'b, 'f>(&self, body: &'b Body<'f>) -> Vec<(usize, &'b Field<'f>)> {
        let mut listed = Vec::with_capacity(body.fields.len());
        for role in [Role::Value, Role::Skip, Role::Embed] {
            let fields = body.fields.iter().enumerate();
            listed.extend(fields.filter(|(_, field)| field.role == role));
        }
        listed
    }

    pub(super) fn table(&self, body: &Body<'_>, offset: Offset<'_>) -> TokenStream {
        self.assemble(
            body,
            &|field, position| self.row(body.style, field, &offset(field, position)),
            &|field, position| self.embed(body, position, &offset(field, position)),
        )
    }

    fn assemble(&self, body: &Body<'_>, row: Offset<'_>, embed: Offset<'_>) -> TokenStream {
        let mut builder = TableBuilder::default();
        let mut embeds = Vec::new();
        for (position, field) in self.listed(body) {
            match field.role {
                Role::Embed => embeds.push(embed(field, position)),
                _ => self.push_field(&mut builder, body, field, row(field, position)),
            }
        }
        self.finish_table(builder, body, &embeds)
    }

    pub(super) fn push_field(
        &self,
        builder: &mut TableBuilder,
        body: &Body<'_>,
        field: &Field<'_>,
        row: TokenStream,
    ) {
        if field.role != Role::Value || body.style != Style::Named {
            return builder.push(row);
        }
        let aliases = field.attrs.alias.iter().map(Name::from);
        let case = field.attrs.case.or(self.container.attrs.case);
        builder.push_named(row, &field.name, aliases, case);
    }

    pub(super) fn finish_table(
        &self,
        builder: TableBuilder,
        body: &Body<'_>,
        embeds: &[TokenStream],
    ) -> TokenStream {
        let mut table = builder.finish(body.style, self.rejects_unknown(body));
        table.extend(self.modes_call());
        if let Some([_, name]) = self.struct_tag() {
            let key = self.keys().finish(Style::Named, false);
            table.extend(quote!(.tagged(&#key, &#name)));
        }
        if let Some(last) = body.with_role(Role::Embed).last() {
            // A tie is a panic in this call, and is reported wherever the call seems to be.
            let at = generated_at(last.embed_span());
            table = quote_spanned!(at=> __p::Table::embeds(#table, &[#(#embeds),*]));
        }
        table
    }

    pub(super) fn modes_call(&self) -> Option<TokenStream> {
        let modes = self.modes_of(&self.container.keys)?;
        Some(quote!(.modes(#modes)))
    }

    /// The rows of the name and the value of a struct's tag.
    pub(super) fn struct_tag(&self) -> Option<[TokenStream; 2]> {
        let (container, attrs) = (self.container, &self.container.attrs);
        let tag = attrs
            .tag
            .as_ref()
            .filter(|_| matches!(container.shape, Shape::Struct(_)))?;
        let rows = [Name::from(tag), container.name()].map(|name| {
            let flags = Flags::of_name(&name).with_case(attrs.case);
            name_only(&name, &flags.with("CONTENT", !self.reads()))
        });
        Some(rows)
    }

    fn rejects_unknown(&self, body: &Body<'_>) -> bool {
        // The raw value of an `other` variant is a catch-all, and takes whatever it is given.
        let mut variants = self.container.variants().iter();
        let is_other =
            variants.any(|v| std::ptr::eq(&v.body, body) && v.other() == Some(Other::Raw));
        self.container.attrs.reject_unknown.is_some() && !is_other
    }

    /// Free constants, which `cargo check` evaluates although it passes over associated ones.
    pub(super) fn forced_embed_checks(&self) -> TokenStream {
        let container = self.container;
        let embed = container.fields().find(|field| field.role == Role::Embed);
        // Under `like_serde` a tie is no mistake, so there is nothing to find.
        let Some(embed) = embed.filter(|_| !container.is_like_serde()) else {
            return TokenStream::new();
        };
        let side = self.side();
        if container.has_type_params() {
            let tables = container.bodies().into_iter();
            let tables = tables.filter_map(|body| self.table_of_names(body));
            return quote!(#(const _: __p::Table<#side> = #tables;)*);
        }
        let (own_type, table_trait) = (&self.own_type, self.table_trait());
        let at = generated_at(embed.embed_span());
        let node = syntax::make_static(quote_spanned!(at=> <#own_type as #table_trait>::NODE));
        quote!(const _: &__p::Node<#side> = #node;)
    }

    /// A generic type's own table cannot be named, but this one has the same ties, provided that
    /// no embed depends on a parameter.
    fn table_of_names(&self, body: &Body<'_>) -> Option<TokenStream> {
        let embeds = || body.with_role(Role::Embed);
        if embeds().next().is_none() || !embeds().all(|field| self.is_fixed_embed(field)) {
            return None;
        }
        if !self.reads() {
            return Some(
                self.names_table(body, &|field| syntax::make_static(self.embed_names(field))),
            );
        }
        Some(self.assemble(
            body,
            &|field, _| name_only(&field.name, &self.flags(body.style, field)),
            &|_, position| self.static_embed(body, position),
        ))
    }
}
