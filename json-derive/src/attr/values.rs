//! The values that attributes take.

use darling::{Error, FromMeta, Result};
use proc_macro2::Span;
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, ExprUnary, Lit, LitStr, Token, Type, UnOp, WherePredicate};

use crate::syntax::ungroup_expr;

#[derive(Clone, Copy, FromMeta)]
pub enum Case {
    Ignore,
    Strict,
}

/// The one value that `string` takes.
#[derive(Clone, Copy, FromMeta)]
pub enum Legacy {
    Legacy,
}

/// A member's name or a variant's tag.
#[derive(Clone)]
pub struct Name {
    /// An integer is spelled in decimal, and a boolean as in JSON.
    pub text: String,
    pub kind: NameKind,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum NameKind {
    String,
    Integer,
    Boolean,
}

impl Name {
    pub fn new(text: String, span: Span) -> Self {
        Self {
            text,
            kind: NameKind::String,
            span,
        }
    }
}

impl From<&LitStr> for Name {
    fn from(literal: &LitStr) -> Self {
        Self::new(literal.value(), literal.span())
    }
}

impl FromMeta for Name {
    fn from_expr(expr: &Expr) -> Result<Self> {
        let (negated, operand) = match ungroup_expr(expr) {
            Expr::Unary(ExprUnary {
                op: UnOp::Neg(_),
                expr,
                ..
            }) => (true, &**expr),
            other => (false, other),
        };
        match literal(operand) {
            Some(Lit::Str(name)) if !negated => Ok(name.into()),
            Some(Lit::Bool(flag)) if !negated => Ok(Self {
                text: flag.value.to_string(),
                kind: NameKind::Boolean,
                span: flag.span,
            }),
            Some(Lit::Int(integer)) => {
                let digits = integer.base10_digits();
                let sign = if negated && digits != "0" { "-" } else { "" };
                Ok(Self {
                    text: format!("{sign}{digits}"),
                    kind: NameKind::Integer,
                    span: integer.span(),
                })
            }
            _ => Err(Error::unexpected_expr_type(expr)),
        }
    }
}

/// `default`, or `default = expr`. A string is an expression like any other, not a path.
pub enum DefaultValue {
    Trait,
    Expr(Box<Expr>),
}

impl FromMeta for DefaultValue {
    fn from_word() -> Result<Self> {
        Ok(Self::Trait)
    }

    fn from_expr(expr: &Expr) -> Result<Self> {
        Ok(Self::Expr(Box::new(expr.clone())))
    }
}

/// A type. It needs quotes unless it also reads as an expression.
#[derive(Clone)]
pub struct AnyType(pub Box<Type>);

impl FromMeta for AnyType {
    fn from_expr(expr: &Expr) -> Result<Self> {
        Ok(Self(match literal(expr) {
            Some(Lit::Str(quoted)) => quoted.parse()?,
            _ => syn::parse2(expr.to_token_stream())?,
        }))
    }
}

pub enum Format {
    Named(LitStr),
    Custom(Box<Type>),
}

impl FromMeta for Format {
    fn from_expr(expr: &Expr) -> Result<Self> {
        match literal(expr) {
            Some(Lit::Str(name)) => Ok(Self::Named(name.clone())),
            _ => Ok(Self::Custom(AnyType::from_expr(expr)?.0)),
        }
    }
}

#[derive(Clone)]
pub struct Predicates(pub Vec<WherePredicate>);

impl FromMeta for Predicates {
    fn from_value(value: &Lit) -> Result<Self> {
        let list = Punctuated::<WherePredicate, Token![,]>::from_value(value)?;
        Ok(Self(list.into_iter().collect()))
    }
}

fn literal(expr: &Expr) -> Option<&Lit> {
    match ungroup_expr(expr) {
        Expr::Lit(ExprLit { lit, .. }) => Some(lit),
        _ => None,
    }
}
