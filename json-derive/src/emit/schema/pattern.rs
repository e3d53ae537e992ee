//! Rewrites a `pattern`, which is in the dialect of the regex crate, in what ECMAScript (with its
//! `u` flag, as JSON Schema has it) and Python have in common.

use regex_syntax::ast::{self, AssertionKind, Ast, ClassSet, ClassSetItem, GroupKind, LiteralKind};
use regex_syntax::hir::{Class, ClassUnicode, Hir, HirKind, Look};

const SYNTAX: &str = r"\^$.|?*+()[]{}";

/// A pattern that matches the same strings, unless `source` has something that either lacks.
pub(super) fn portable(source: &str) -> Option<String> {
    match is_common(&ast::parse::Parser::new().parse(source).ok()?, source) {
        true => Some(source.into()),
        false => spelled(&regex_syntax::parse(source).ok()?),
    }
}

/// Whether all three dialects read this alike, so that the author's spelling can stay.
fn is_common(ast: &Ast, source: &str) -> bool {
    let text = |span: &ast::Span| &source[span.start.offset..span.end.offset];
    let are_common = |all: &[Ast]| all.iter().all(|each| is_common(each, source));
    match ast {
        Ast::Empty(_) => true,
        Ast::Literal(literal) => is_common_literal(literal, SYNTAX),
        Ast::Assertion(it) => matches!(it.kind, AssertionKind::StartLine | AssertionKind::EndLine),
        Ast::ClassBracketed(class) => {
            // To Python these begin an operation on sets.
            let has_pair = ["--", "&&", "~~", "||"].map(|pair| text(&class.span).contains(pair));
            matches!(&class.kind, ClassSet::Item(item) if is_common_item(item))
                && !has_pair.contains(&true)
        }
        Ast::Repetition(it) => {
            matches!(
                *it.ast,
                Ast::Literal(_) | Ast::ClassBracketed(_) | Ast::Group(_)
            ) && !text(&it.op.span).contains(char::is_whitespace)
                && is_common(&it.ast, source)
        }
        Ast::Group(group) => {
            !matches!(group.kind, GroupKind::CaptureName { .. })
                && group.flags().is_none_or(|flags| flags.items.is_empty())
                && is_common(&group.ast, source)
        }
        Ast::Alternation(all) => are_common(&all.asts),
        Ast::Concat(all) => are_common(&all.asts),
        Ast::Flags(_) | Ast::Dot(_) | Ast::ClassUnicode(_) | Ast::ClassPerl(_) => false,
    }
}

fn is_common_item(item: &ClassSetItem) -> bool {
    let is_common = |literal: &ast::Literal| {
        is_common_literal(literal, "[]") || literal.c == '-' && literal.kind == LiteralKind::Meta
    };
    match item {
        ClassSetItem::Literal(literal) => is_common(literal),
        ClassSetItem::Range(range) => is_common(&range.start) && is_common(&range.end),
        ClassSetItem::Union(union) => {
            // Elsewhere than at an end, the dialects disagree on whether a hyphen makes a range.
            let mut inner = union.items.iter().skip(1).rev().skip(1);
            let is_hyphen = |item: &ClassSetItem| matches!(item, ClassSetItem::Literal(it) if it.c == '-' && it.kind == LiteralKind::Verbatim);
            union.items.iter().all(is_common_item) && !inner.any(is_hyphen)
        }
        _ => false,
    }
}

fn is_common_literal(literal: &ast::Literal, needs_escape: &str) -> bool {
    match literal.kind {
        LiteralKind::Verbatim => !needs_escape.contains(literal.c),
        LiteralKind::Meta | LiteralKind::Superfluous => {
            SYNTAX.contains(literal.c) || literal.c == '/'
        }
        _ => false,
    }
}

/// Spells out what the pattern means, with its flags applied and each class as its ranges.
fn spelled(hir: &Hir) -> Option<String> {
    Some(match hir.kind() {
        HirKind::Empty => String::new(),
        HirKind::Literal(bytes) => {
            let text = std::str::from_utf8(&bytes.0).ok()?;
            text.chars().map(|c| escaped(c, SYNTAX)).collect()
        }
        HirKind::Class(Class::Unicode(class)) => bracketed(class.clone()),
        HirKind::Class(Class::Bytes(class)) => bracketed(class.to_unicode_class()?),
        HirKind::Look(Look::Start) => "^".into(),
        HirKind::Look(Look::End) => "$".into(),
        // The dialects disagree on what a word is, and on what ends a line.
        HirKind::Look(_) => return None,
        HirKind::Repetition(repetition) => {
            let unit = spelled(&repetition.sub)?;
            let count = match (repetition.min, repetition.max) {
                (0, None) => "*".into(),
                (1, None) => "+".into(),
                (0, Some(1)) => "?".into(),
                (least, None) => format!("{{{least},}}"),
                (least, Some(most)) if least == most => format!("{{{least}}}"),
                (least, Some(most)) => format!("{{{least},{most}}}"),
            };
            let is_atom = unit.chars().count() == 1 && unit.chars().all(char::is_alphanumeric)
                || matches!(
                    repetition.sub.kind(),
                    HirKind::Class(_) | HirKind::Capture(_)
                );
            match is_atom {
                true => format!("{unit}{count}"),
                false => format!("(?:{unit}){count}"),
            }
        }
        HirKind::Capture(group) => format!("({})", spelled(&group.sub)?),
        HirKind::Concat(parts) => {
            let part = |part: &Hir| match part.kind() {
                HirKind::Alternation(_) => Some(format!("(?:{})", spelled(part)?)),
                _ => spelled(part),
            };
            parts.iter().map(part).collect::<Option<_>>()?
        }
        HirKind::Alternation(all) => all
            .iter()
            .map(spelled)
            .collect::<Option<Vec<_>>>()?
            .join("|"),
    })
}

fn bracketed(mut class: ClassUnicode) -> String {
    let is_negated = class
        .ranges()
        .last()
        .is_some_and(|last| last.end() == char::MAX);
    if is_negated {
        class.negate();
    }
    let escaped = |c| escaped(c, r"\^[]-");
    let ranges = class.iter().map(|range| match range.len() {
        1 => escaped(range.start()),
        _ => format!("{}-{}", escaped(range.start()), escaped(range.end())),
    });
    match (is_negated, &*String::from_iter(ranges)) {
        // Python has no empty brackets.
        (true, "") => r"[\s\S]".into(),
        (false, "") => r"[^\s\S]".into(),
        (true, ranges) => format!("[^{ranges}]"),
        (false, ranges) => format!("[{ranges}]"),
    }
}

/// The two have no escape in common for what lies beyond U+FFFF, so that stands for itself.
fn escaped(c: char, syntax: &str) -> String {
    match c {
        _ if syntax.contains(c) => format!(r"\{c}"),
        '\n' | '\r' | '\t' => c.escape_default().to_string(),
        ' '..='~' | '\u{10000}'.. => c.into(),
        _ if c.is_alphanumeric() => c.into(),
        _ => format!(r"\u{:04x}", u32::from(c)),
    }
}
