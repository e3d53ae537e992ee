//! What can be told about a type from its spelling alone.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Expr, GenericArgument, Path, PathArguments, Type, TypeParamBound};

/// Looks through parentheses, and the invisible groups that `macro_rules!` leaves.
pub fn ungroup(mut ty: &Type) -> &Type {
    loop {
        match ty {
            Type::Group(group) => ty = &group.elem,
            Type::Paren(paren) => ty = &paren.elem,
            _ => return ty,
        }
    }
}

pub fn ungroup_expr(mut expr: &Expr) -> &Expr {
    while let Expr::Group(group) = expr {
        expr = &group.expr;
    }
    expr
}

/// A type written as a path, such as `HashMap<K, V>`.
pub struct Named<'a> {
    pub path: &'a Path,
    /// The last segment.
    pub name: String,
    /// The last segment's type arguments.
    pub args: Vec<&'a Type>,
}

/// The standard generic types whose meaning the derive relies on.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    /// `Option` and the smart pointers.
    Wrapper,
    /// Sequences and sets.
    Sequence,
    /// A map with a key and a value parameter.
    Map,
    /// This library's `Map<V>`.
    StringMap,
}

impl Family {
    /// How many of the type arguments are held. Any further one is a hasher.
    pub fn held_count(self) -> usize {
        if self == Self::Map { 2 } else { 1 }
    }
}

impl<'a> Named<'a> {
    pub fn of(ty: &'a Type) -> Option<Self> {
        let Type::Path(ty) = ungroup(ty) else {
            return None;
        };
        let last = ty.path.segments.last().filter(|_| ty.qself.is_none())?;
        Some(Self {
            path: &ty.path,
            name: last.ident.to_string(),
            args: type_arguments(&last.arguments),
        })
    }

    pub fn family(&self) -> Option<Family> {
        let family = match (self.name.as_str(), self.args.len()) {
            ("Map", 1) => return Some(Family::StringMap),
            ("Option" | "Box" | "Rc" | "Arc", 1) => Family::Wrapper,
            ("Vec" | "VecDeque" | "LinkedList" | "BinaryHeap" | "BTreeSet", 1)
            | ("HashSet" | "IndexSet", 1 | 2) => Family::Sequence,
            ("BTreeMap", 2) | ("HashMap" | "IndexMap", 2 | 3) => Family::Map,
            _ => return None,
        };
        self.is_standard().then_some(family)
    }

    /// Whether this is a number, `bool`, `char` or `String`.
    pub fn is_scalar(&self) -> bool {
        const SCALARS: &[&str] = &[
            "bool", "char", "String", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize",
            "u8", "u16", "u32", "u64", "u128", "usize",
        ];
        let has_arguments = (self.path.segments.iter()).any(|segment| !segment.arguments.is_none());
        SCALARS.contains(&self.name.as_str()) && self.is_standard() && !has_arguments
    }

    /// Whether the name is in the case of a function or a module, and not of a type.
    pub fn is_spelled_as_function(&self) -> bool {
        self.name.starts_with(char::is_lowercase)
            && self.args.is_empty()
            && !self.is_scalar()
            && self.name != "str"
    }

    /// Tells `std::vec::Vec` from, say, `heapless::Vec`.
    fn is_standard(&self) -> bool {
        const ROOTS: &[&str] = &["std", "alloc", "core", "collections", "indexmap"];
        let segments = &self.path.segments;
        segments.len() == 1 || ROOTS.iter().any(|root| segments[0].ident == root)
    }
}

pub fn type_arguments(arguments: &PathArguments) -> Vec<&Type> {
    let PathArguments::AngleBracketed(list) = arguments else {
        return Vec::new();
    };
    let types = list.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    });
    types.collect()
}

pub fn is_named(ty: &Type, name: &str) -> bool {
    Named::of(ty).is_some_and(|ty| ty.name == name)
}

/// Whether the type has neither a size nor parts.
pub fn is_opaque(ty: &Type) -> bool {
    matches!(ungroup(ty), Type::TraitObject(_)) || is_named(ty, "str")
}

pub fn is_unsized(ty: &Type) -> bool {
    matches!(ungroup(ty), Type::Slice(_)) || is_opaque(ty)
}

pub fn is_maybe_sized(bound: &TypeParamBound) -> bool {
    matches!(bound, TypeParamBound::Trait(bound) if bound.maybe.is_some())
}

/// What an `Option` holds.
pub fn inside_option(ty: &Type) -> Option<&Type> {
    let option = Named::of(ty).filter(|ty| ty.name == "Option" && ty.family().is_some())?;
    Some(option.args[0])
}

/// The type inside any `Option`s and smart pointers.
pub fn unwrapped(ty: &Type) -> &Type {
    match Named::of(ty) {
        Some(named) if named.family() == Some(Family::Wrapper) => unwrapped(named.args[0]),
        _ => ungroup(ty),
    }
}

/// A name that occurs in some tokens.
pub enum Word<'a> {
    /// An identifier that does not follow `::`.
    Ident(&'a Ident),
    Lifetime(&'a Ident),
}

pub fn mentions(tokens: impl ToTokens, test: &dyn Fn(Word<'_>) -> bool) -> bool {
    fn search(tokens: TokenStream, test: &dyn Fn(Word<'_>) -> bool) -> bool {
        let mut before = [' '; 2];
        tokens.into_iter().any(|token| {
            let (found, mark) = match &token {
                TokenTree::Group(group) => (search(group.stream(), test), ' '),
                TokenTree::Ident(ident) => match before {
                    [_, '\''] => (test(Word::Lifetime(ident)), ' '),
                    [':', ':'] => (false, ' '),
                    _ => (test(Word::Ident(ident)), ' '),
                },
                TokenTree::Punct(punct) => (false, punct.as_char()),
                TokenTree::Literal(_) => (false, ' '),
            };
            before = [before[1], mark];
            found
        })
    }
    search(tokens.into_token_stream(), test)
}

pub fn mentions_lifetime(tokens: impl ToTokens, name: &str) -> bool {
    mentions(
        tokens,
        &|word| matches!(word, Word::Lifetime(ident) if ident == name),
    )
}

/// Spells out `Self`, for tokens that move out of the type's own impl.
pub fn replace_self(tokens: TokenStream, own_type: &TokenStream) -> TokenStream {
    let mut output = TokenStream::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Ident(ident) if ident == "Self" => match tokens.peek() {
                Some(TokenTree::Punct(next))
                    if next.as_char() == ':' && next.spacing() == proc_macro2::Spacing::Joint =>
                {
                    output.extend(quote!(<#own_type>));
                }
                _ => own_type.to_tokens(&mut output),
            },
            TokenTree::Group(group) => {
                regroup(&group, replace_self(group.stream(), own_type)).to_tokens(&mut output);
            }
            other => other.to_tokens(&mut output),
        }
    }
    output
}

/// Turns every lifetime into `'static`.
pub fn make_static(tokens: TokenStream) -> TokenStream {
    let mut after_tick = false;
    let tokens = tokens.into_iter().map(|token| {
        let is_tick = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '\'');
        match (std::mem::replace(&mut after_tick, is_tick), token) {
            (true, TokenTree::Ident(_)) => Ident::new("static", Span::call_site()).into(),
            (_, TokenTree::Group(group)) => regroup(&group, make_static(group.stream())).into(),
            (_, other) => other,
        }
    });
    tokens.collect()
}

/// Puts `replacement` in the place of each identifier that `is_replaced`, unless it follows `::`
/// or names a macro.
pub fn replace_idents(
    tokens: TokenStream,
    is_replaced: &dyn Fn(&Ident) -> bool,
    replacement: &TokenStream,
) -> TokenStream {
    let mut after_colon = false;
    let is = |mark, token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark);
    let (mut output, mut tokens) = (TokenStream::new(), tokens.into_iter().peekable());
    while let Some(token) = tokens.next() {
        let is_kept = std::mem::replace(&mut after_colon, is(':', &token))
            || tokens.peek().is_some_and(|next| is('!', next));
        match token {
            TokenTree::Ident(ident) if !is_kept && is_replaced(&ident) => {
                replacement.to_tokens(&mut output)
            }
            TokenTree::Group(group) => {
                let contents = replace_idents(group.stream(), is_replaced, replacement);
                regroup(&group, contents).to_tokens(&mut output);
            }
            other => other.to_tokens(&mut output),
        }
    }
    output
}

fn regroup(original: &Group, contents: TokenStream) -> Group {
    let mut group = Group::new(original.delimiter(), contents);
    group.set_span(original.span());
    group
}

/// The spans of the first and last tokens. A path that starts with the one and ends with the
/// other is underlined just as the original would be.
pub fn ends(tokens: &TokenStream) -> (Span, Span) {
    let mut spans = tokens.clone().into_iter().map(|token| token.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}

/// A span that errors show at `place`, but that lints still know to be generated.
pub fn generated_at(place: Span) -> Span {
    Span::call_site().located_at(place)
}
