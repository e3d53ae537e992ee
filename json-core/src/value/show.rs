//! `Debug` and `Display` for trees. The standard builders would recurse several frames a level.

use core::fmt::{self, Formatter};

use super::tree::{Piece, Tree, walk};
use super::write::to_text;
use crate::options::Options;
use crate::text::grammar::Container;

/// Compact JSON, or indented by two spaces under `{:#}`.
pub(crate) fn display<'a>(tree: impl Tree<'a>, f: &mut Formatter<'_>) -> fmt::Result {
    let options = match f.alternate() {
        true => Options::new().indent("  "),
        false => Options::new(),
    };
    let text = to_text(tree, options, true).map_err(|_| fmt::Error)?;
    // A precision would cut the JSON short.
    match f.precision() {
        Some(_) => f.write_str(&text),
        None => f.pad(&text),
    }
}

pub(crate) fn debug<'a>(tree: impl Tree<'a>, f: &mut Formatter<'_>) -> fmt::Result {
    let (mut depth, mut is_first) = (0, true);
    walk(tree, false, |piece| {
        let opens = matches!(piece, Piece::Open(_));
        let was_first = core::mem::replace(&mut is_first, opens);
        depth += usize::from(opens);
        match piece {
            Piece::Literal(None) => f.write_str("Null"),
            Piece::Literal(Some(value)) => write!(f, "Bool({value})"),
            Piece::Number(number) => write!(f, "{number:?}"),
            Piece::String(text) => write!(f, "String({text:?})"),
            Piece::Open(Container::Array) => f.write_str("Array ["),
            Piece::Open(_) => f.write_str("Object {"),
            Piece::Item(name) => {
                match f.alternate() {
                    true => new_line(if was_first { "\n" } else { ",\n" }, depth, f)?,
                    false => f.write_str(if was_first { "" } else { ", " })?,
                }
                name.map_or(Ok(()), |name| write!(f, "{name:?}: "))
            }
            Piece::Close(container) => {
                depth -= 1;
                if f.alternate() && !was_first {
                    new_line(",\n", depth, f)?;
                }
                let is_array = container == Container::Array;
                f.write_str(if is_array { "]" } else { "}" })
            }
        }
    })
}

fn new_line(line_end: &str, depth: usize, f: &mut Formatter<'_>) -> fmt::Result {
    f.write_str(line_end)?;
    (0..depth).try_for_each(|_| f.write_str("    "))
}
