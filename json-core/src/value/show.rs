//! `Debug` and `Display` for trees. The standard builders would recurse several frames a level.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt::{self, Formatter};

use super::tree::{Rest, Shape, Tree};
use super::write::to_shown_text;
use crate::options::Options;

/// Compact JSON, or indented by two spaces under `{:#}`.
pub(crate) fn display<'a>(tree: impl Tree<'a>, f: &mut Formatter<'_>) -> fmt::Result {
    let options = match f.alternate() {
        true => Options::new().indent("  "),
        false => Options::new(),
    };
    let text = to_shown_text(tree, options).map_err(|_| fmt::Error)?;
    // A precision would cut the JSON short.
    if f.precision().is_some() {
        f.write_str(&text)
    } else {
        f.pad(&text)
    }
}

pub(crate) fn debug<'a>(tree: impl Tree<'a>, f: &mut Formatter<'_>) -> fmt::Result {
    let mut open = Vec::new();
    let mut is_first = start(tree, &mut open, f)?;
    while let Some(rest) = open.last_mut() {
        let Some((name, value)) = rest.next() else {
            let is_array = matches!(open.pop(), Some(Rest::Elements(_)));
            if f.alternate() && !is_first {
                f.write_str(",")?;
                new_line(open.len(), f)?;
            }
            f.write_str(if is_array { "]" } else { "}" })?;
            is_first = false;
            continue;
        };
        if !is_first {
            f.write_str(if f.alternate() { "," } else { ", " })?;
        }
        if f.alternate() {
            new_line(open.len(), f)?;
        }
        if let Some(name) = name {
            write!(f, "{name:?}: ")?;
        }
        is_first = start(value, &mut open, f)?;
    }
    Ok(())
}

/// Prints a scalar, or opens a container and says so.
fn start<'a, T: Tree<'a>>(
    tree: T,
    open: &mut Vec<Rest<'a, T>>,
    f: &mut Formatter<'_>,
) -> Result<bool, fmt::Error> {
    let depth = open.len();
    match tree.shape() {
        Shape::Literal(None) => f.write_str("Null")?,
        Shape::Literal(Some(value)) => write!(f, "Bool({value})")?,
        Shape::Number(number) => write!(f, "{:?}", number.borrow())?,
        Shape::String(text) => write!(f, "String({text:?})")?,
        Shape::Array(elements) => {
            f.write_str("Array [")?;
            open.push(Rest::Elements(elements));
        }
        Shape::Object(members) => {
            f.write_str("Object {")?;
            open.push(Rest::Members(members));
        }
    }
    Ok(open.len() > depth)
}

fn new_line(depth: usize, f: &mut Formatter<'_>) -> fmt::Result {
    f.write_str("\n")?;
    (0..depth).try_for_each(|_| f.write_str("    "))
}
