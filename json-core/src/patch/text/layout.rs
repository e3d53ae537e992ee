//! Takes valid text into a draft, and decides which item each comment belongs to.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;

use super::{has_line_break, last_line_start};
use crate::patch::draft::{Draft, Id, Item, Node, Rank, Source};
use crate::wire::comment::Gap;
use crate::wire::pieces::{Piece, pieces};
use crate::wire::string::contents_lossy;

/// What a container's text holds beside its items.
#[derive(Clone, Default)]
pub(in crate::patch) struct Layout<'a> {
    /// The indentation of the line that it starts on.
    pub(super) indent: &'a str,
    /// The comments after the opening bracket, on its line.
    pub(super) head: &'a str,
    /// Its items, in [`Draft::item_texts`].
    pub(super) items: Range<usize>,
    pub(super) has_trailing_comma: bool,
    /// What lies between the last item's line and the closing bracket.
    pub(super) tail: &'a str,
}

/// An item's text, in order. The comma, if there is one, stands before `trail`.
#[derive(Clone, Copy, Default)]
pub(in crate::patch) struct ItemText<'a> {
    /// Lines that a blank one parts from the item. They belong to the place, and stay there.
    pub(super) detached: &'a str,
    pub(super) spacing: &'a str,
    /// The comments that lead up to the item.
    pub(super) lead: &'a str,
    pub(super) name: &'a str,
    /// All between the name and the value.
    pub(super) colon: &'a str,
    pub(super) value: &'a str,
    pub(super) before_comma: &'a str,
    /// The rest of the item's line.
    pub(super) trail: &'a str,
    /// The indentation of the line that it starts on.
    pub(super) indent: &'a str,
}

impl<'a> ItemText<'a> {
    /// The parts that go where the item goes.
    fn luggage(&self) -> [&'a str; 4] {
        let colon = self.colon.trim_matches([':', ' ']);
        [self.lead, colon, self.before_comma, self.trail]
    }

    pub(in crate::patch) fn comments_len(&self) -> usize {
        self.luggage().map(str::len).iter().sum()
    }

    pub(in crate::patch) fn has_comments(&self) -> bool {
        self.luggage().iter().any(|part| part.contains('/'))
    }
}

impl<'a> Draft<'a> {
    /// Makes the value in `text` the root, and numbers its containers. Returns where it lies.
    pub(super) fn take_text(&mut self, text: &'a str) -> Range<usize> {
        let first = text.len() - text.trim_start_matches('\u{feff}').len();
        let mut open = Vec::new();
        for (piece, range) in pieces(text.as_bytes(), first) {
            match piece {
                Piece::Punctuation(b'[' | b'{') => {
                    open.push((self.add_container(Source::Text("")), range.start));
                }
                Piece::Punctuation(b']' | b'}') => {
                    let Some((id, start)) = open.pop() else { break };
                    self.close_container(id, open.last().map(|outer| outer.0));
                    self.containers[id].source = Source::Text(&text[start..range.end]);
                    self.containers[id].size = (range.end - start) as u64;
                    if open.is_empty() {
                        self.root = Node::Container(id);
                        return start..range.end;
                    }
                }
                Piece::String | Piece::Bare if open.is_empty() => {
                    self.root = scalar(&text[range.clone()]);
                    return range;
                }
                _ => {}
            }
        }
        unreachable!("valid text holds a value")
    }

    /// The items of `text`, which is the source of the container `id`.
    pub(in crate::patch) fn split_text(&mut self, id: Id, text: &'a str) -> Vec<Item<'a>> {
        let mut cursor = Cursor { text, at: 1 };
        let mut layout = self.containers[id].layout.clone();
        let (mut items, mut inner) = (Vec::new(), id + 1);
        let first = self.item_texts.len();
        let mut before;
        (layout.head, before) = cursor.rest_of_line();
        while !cursor.is_at_closer() {
            let mut item = ItemText::default();
            (item.detached, item.spacing, item.lead) = split_before_item(before);
            item.indent =
                last_line_start(item.spacing).map_or(layout.indent, |at| &item.spacing[at..]);
            if text.starts_with('{') {
                item.name = cursor.token();
                item.colon = cursor.colon();
            }
            let node = if cursor.rest().starts_with(['[', '{']) {
                let container = &mut self.containers[inner];
                container.layout.indent = item.indent;
                item.value = cursor.take(container.size as usize);
                Node::Container(core::mem::replace(&mut inner, container.next))
            } else {
                item.value = cursor.token();
                scalar(item.value)
            };
            let comma = cursor.comma();
            layout.has_trailing_comma = comma.is_some();
            item.before_comma = comma.unwrap_or_default();
            (item.trail, before) = cursor.rest_of_line();
            items.push(Item {
                name: unquoted(item.name),
                node,
                rank: Rank::Original(items.len()),
                comments: Some(self.item_texts.len()),
            });
            self.item_texts.push(item);
        }
        (layout.items, layout.tail) = (first..self.item_texts.len(), before);
        self.containers[id].layout = layout;
        items
    }
}

fn scalar(text: &str) -> Node<'_> {
    Node::Scalar(Source::Text(text), text.len() as u64)
}

fn unquoted(name: &str) -> Cow<'_, str> {
    match name.contains('\\') {
        true => contents_lossy(name.as_bytes(), 0)
            .unwrap_or_default()
            .into(),
        false => name.trim_matches('"').into(),
    }
}

/// The runs of whitespace in `gap`, outside its comments, each with its start.
fn whitespace_in(gap: &str) -> impl Iterator<Item = (usize, &str)> {
    pieces(gap.as_bytes(), 0)
        .filter(|(piece, _)| *piece == Piece::Whitespace)
        .map(|(_, range)| (range.start, &gap[range]))
}

/// `gap` up to the end of its last comment.
pub(super) fn through_comments(gap: &str) -> &str {
    let comments = pieces(gap.as_bytes(), 0).filter(|(piece, _)| *piece == Piece::Comment);
    &gap[..comments.last().map_or(0, |(_, range)| range.end)]
}

/// Cuts the lines before an item into its `detached`, `spacing` and `lead`.
fn split_before_item(gap: &str) -> (&str, &str, &str) {
    let after_blank_line = whitespace_in(gap).filter_map(|(start, run)| {
        let lines = &run[..last_line_start(run)?];
        let earlier = lines
            .strip_suffix("\r\n")
            .unwrap_or(&lines[..lines.len() - 1]);
        has_line_break(earlier).then_some(start + earlier.len())
    });
    let (detached, rest) = gap.split_at(after_blank_line.last().unwrap_or(0));
    let (spacing, lead) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
    (detached, spacing, lead)
}

/// Moves through the text of one container.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn is_at_closer(&self) -> bool {
        self.at + 1 == self.text.len()
    }

    fn take(&mut self, len: usize) -> &'a str {
        self.at += len;
        &self.text[self.at - len..self.at]
    }

    fn token(&mut self) -> &'a str {
        let piece = pieces(self.rest().as_bytes(), 0).next();
        self.take(piece.map_or(0, |(_, range)| range.end))
    }

    fn gap(&mut self) -> &'a str {
        let end = Gap::Blank.skip(self.rest().as_bytes(), 0, true);
        self.take(end.unwrap_or(0))
    }

    /// Passes a colon and the gaps around it.
    fn colon(&mut self) -> &'a str {
        let start = self.at;
        self.gap();
        self.take(1);
        self.gap();
        &self.text[start..self.at]
    }

    /// Passes a comma, if one is next, and returns the gap before it.
    fn comma(&mut self) -> Option<&'a str> {
        let mut ahead = *self;
        let gap = ahead.gap();
        (ahead.take(1) == ",").then(|| {
            *self = ahead;
            gap
        })
    }

    /// Passes a gap, and cuts it at the end of its first line. On a line that goes on, comments
    /// belong to the next item if there is one.
    fn rest_of_line(&mut self) -> (&'a str, &'a str) {
        let gap = self.gap();
        let line_end =
            whitespace_in(gap).find_map(|(start, run)| Some(start + run.find(['\n', '\r'])?));
        gap.split_at(match line_end {
            Some(end) => end,
            None if self.is_at_closer() => through_comments(gap).len(),
            None => 0,
        })
    }
}
