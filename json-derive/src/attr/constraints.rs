//! The values of `range`, `len` and `pattern`.

use darling::{Error, FromMeta, Result};
use syn::{Expr, ExprLit, ExprRange, ExprUnary, Lit, RangeLimits, UnOp};

use crate::syntax::ungroup_expr;

/// The keys that constrain a field's value.
pub const CONSTRAINT_KEYS: &[&str] = &["range", "len", "pattern", "validate"];

/// An expression whose type is `RangeBounds`. One integer, `n`, is taken for `n..=n`.
pub struct Bounds(pub Box<Expr>);

impl FromMeta for Bounds {
    fn from_expr(expr: &Expr) -> Result<Self> {
        match ungroup_expr(expr) {
            Expr::Lit(ExprLit {
                lit: Lit::Int(only),
                ..
            }) => Ok(Self(syn::parse_quote_spanned!(only.span()=> #only..=#only))),
            Expr::Lit(_) => Err(Error::unexpected_expr_type(expr)),
            other => Ok(Self(Box::new(other.clone()))),
        }
    }
}

impl Bounds {
    /// Whether this is `..`, which rules nothing out.
    pub fn is_full(&self) -> bool {
        matches!(
            &*self.0,
            Expr::Range(ExprRange {
                start: None,
                end: None,
                ..
            })
        )
    }

    /// Whether both ends are literals, and nothing lies between them.
    pub fn is_plainly_empty(&self) -> bool {
        let Expr::Range(ExprRange {
            start: Some(start),
            limits,
            end: Some(end),
            ..
        }) = &*self.0
        else {
            return false;
        };
        let order = match (literal::<i128>(start), literal::<i128>(end)) {
            (Some(start), Some(end)) => start.partial_cmp(&end),
            _ => (literal::<f64>(start).zip(literal(end)))
                .and_then(|(start, end)| start.partial_cmp(&end)),
        };
        order.is_some_and(|order| match limits {
            RangeLimits::HalfOpen(_) => order.is_ge(),
            RangeLimits::Closed(_) => order.is_gt(),
        })
    }
}

fn literal<N: std::str::FromStr + std::ops::Neg<Output = N>>(expr: &Expr) -> Option<N> {
    match ungroup_expr(expr) {
        Expr::Lit(ExprLit {
            lit: Lit::Int(number),
            ..
        }) => number.base10_digits().parse().ok(),
        Expr::Lit(ExprLit {
            lit: Lit::Float(number),
            ..
        }) => number.base10_digits().parse().ok(),
        Expr::Unary(ExprUnary {
            op: UnOp::Neg(_),
            expr,
            ..
        }) => literal(expr).map(N::neg),
        _ => None,
    }
}
