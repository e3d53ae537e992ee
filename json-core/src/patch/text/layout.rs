//! Splits a container into its items, and decides which item each comment belongs to.

use alloc::rc::Rc;
use alloc::vec::Vec;

use super::{has_line_break, last_line_start};
use crate::patch::draft::{Item, Node, Rank};
use crate::wire::outline::{Part, gap_len, unquoted};
use crate::wire::pieces::{Piece, pieces};

/// What a container's text holds beside its items.
#[derive(Default)]
pub(in crate::patch) struct Layout<'a> {
    /// The comments after the opening bracket, on its line.
    pub(super) head: &'a str,
    pub(super) items: Vec<Rc<ItemText<'a>>>,
    pub(super) has_trailing_comma: bool,
    /// What lies between the last item's line and the closing bracket.
    pub(super) tail: &'a str,
    /// The indices of the items that have `detached` lines.
    pub(super) parted: Vec<usize>,
    /// The length of all its whitespace and comments.
    pub(super) len: usize,
}

/// An item's text, in order. The comma, if there is one, stands before `trail`.
#[derive(Clone, Copy, Default)]
pub(in crate::patch) struct ItemText<'a> {
    /// Lines up to a blank one, or to one that is commented out. They belong to the place, and stay there.
    pub(super) detached: &'a str,
    pub(super) spacing: &'a str,
    /// The comments that lead up to the item.
    pub(super) lead: &'a str,
    pub(super) name: &'a str,
    /// All between the name and the value.
    pub(super) colon: &'a str,
    pub(super) model: Option<Model>,
    pub(super) before_comma: &'a str,
    /// The rest of the item's line.
    pub(super) trail: &'a str,
    /// The indentation of the line that it starts on.
    pub(super) indent: &'a str,
    /// Whether any comment goes where the item goes.
    pub(in crate::patch) has_comments: bool,
}

/// How a container that has items is laid out, for a new one beside it to follow.
#[derive(Clone, Copy)]
pub(super) struct Model {
    pub(super) is_object: bool,
    pub(super) is_multiline: bool,
}

fn model(value: Part<'_>) -> Option<Model> {
    let inside = value.text.strip_prefix(['[', '{'])?;
    let (gap, rest) = inside.split_at(gap_len(inside));
    (rest.len() > 1).then(|| Model {
        is_object: value.is_object(),
        is_multiline: has_line_break(gap),
    })
}

/// The items of a container as it was given, and what lies between them.
pub(in crate::patch) fn split<'a>(node: &Node<'a>) -> (Vec<Item<'a>>, Layout<'a>) {
    let (mut items, mut texts, mut end) = (Vec::new(), Vec::<ItemText<'a>>::new(), 1);
    let mut layout = Layout::default();
    for entry in node.part.entries() {
        let mut text = ItemText {
            name: entry.name,
            colon: entry.colon,
            model: model(entry.value),
            ..ItemText::default()
        };
        let lines = end_line(entry.gap, false, &mut layout, texts.last_mut());
        (text.detached, text.spacing, text.lead) = split_before_item(lines);
        text.indent = last_line_start(text.spacing)
            .map_or(node.indent.unwrap_or_default(), |at| &text.spacing[at..]);
        let name = node.part.is_object().then(|| unquoted(entry.name));
        let inner = Node::new(entry.value, node.indent.map(|_| text.indent));
        items.push(Item::new(name, inner, Rank::Original(texts.len())));
        layout
            .parted
            .extend((!text.detached.is_empty()).then_some(texts.len()));
        texts.push(text);
        end += entry.gap.len() + entry.name.len() + entry.colon.len() + entry.value.text.len();
    }
    if node.indent.is_none() {
        return (items, Layout::default());
    }
    let last_gap = &node.part.text[end..node.part.text.len() - 1];
    layout.tail = end_line(last_gap, true, &mut layout, texts.last_mut());
    for (item, mut text) in items.iter_mut().zip(texts) {
        let own = [text.lead, text.colon, text.before_comma, text.trail];
        text.has_comments = own.iter().any(|part| part.contains('/'));
        layout.items.push(item.comments.insert(text.into()).clone());
    }
    (items, layout)
}

/// Gives the start of `gap` to the item before it, or else to the bracket, and returns the lines that
/// follow. On a line that goes on, comments belong to the next item, unless the gap `is_last`.
fn end_line<'a>(
    gap: &'a str,
    is_last: bool,
    layout: &mut Layout<'a>,
    item: Option<&mut ItemText<'a>>,
) -> &'a str {
    let (before_comma, rest) = gap.split_at(gap_len(gap));
    layout.has_trailing_comma = !rest.is_empty();
    layout.len += gap.len() - usize::from(layout.has_trailing_comma);
    let (before_comma, gap) = rest
        .get(1..)
        .map_or(("", gap), |after| (before_comma, after));
    let line_end = pieces(gap.as_bytes(), 0)
        .filter(|(piece, _)| *piece == Piece::Whitespace)
        .find_map(|(_, run)| Some(run.start + gap[run].find(['\n', '\r'])?));
    let line_end = line_end.or_else(|| is_last.then(|| through_comments(gap).len()));
    let (line, lines) = gap.split_at(line_end.unwrap_or(0));
    match item {
        Some(item) => (item.before_comma, item.trail) = (before_comma, line),
        None => layout.head = line,
    }
    lines
}

/// `gap` up to the end of its last comment.
pub(super) fn through_comments(gap: &str) -> &str {
    let comments = pieces(gap.as_bytes(), 0).filter(|(piece, _)| *piece == Piece::Comment);
    &gap[..comments.last().map_or(0, |(_, range)| range.end)]
}

/// Cuts the lines before an item into its `detached`, `spacing` and `lead`.
fn split_before_item(gap: &str) -> (&str, &str, &str) {
    let (mut end, mut is_line_out) = (0, false);
    for (piece, range) in pieces(gap.as_bytes(), 0) {
        let text = &gap[range.clone()];
        if piece == Piece::Comment && (is_line_out || is_commented_out(text)) {
            (end, is_line_out) = (range.end, true);
        } else if let (Piece::Whitespace, Some(last_line)) = (piece, last_line_start(text)) {
            let lines = &text[..last_line];
            let earlier = lines
                .strip_suffix("\r\n")
                .unwrap_or(&lines[..last_line - 1]);
            if has_line_break(earlier) {
                end = range.start + earlier.len();
            }
            is_line_out = false;
        }
    }
    let (detached, rest) = gap.split_at(end);
    let (spacing, lead) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
    (detached, spacing, lead)
}

/// Whether a comment holds a member, or is an element or the end of a container.
fn is_commented_out(comment: &str) -> bool {
    let inside = comment.trim_matches(['/', '*', ',', ' ', '\t']);
    let is_json = |(piece, _)| !matches!(piece, Piece::OpenString | Piece::Bare);
    let mut after_quotes = inside.split('"').skip(2);
    after_quotes.any(|after| after.trim_start().starts_with(':'))
        || inside.starts_with(['"', ']', '}']) && pieces(inside.as_bytes(), 0).all(is_json)
}
