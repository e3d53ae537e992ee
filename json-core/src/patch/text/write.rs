//! Writes a draft of a text: what is unchanged as it was, and what is new as its neighbours are.

use alloc::borrow::Cow;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::{self, Vec};
use core::ops::Range;

use super::layout::through_comments;
use super::output::{Output, Shift};
use super::style::{Style, usual_colon};
use super::{ItemText, Layout, has_line_break, last_line_start};
use crate::error::Result;
use crate::options::Options;
use crate::patch::draft::{Draft, Id, Item, Node, Rank, Source};
use crate::wire::comment::Gap;

/// `text`, with the draft in the place of the value at `root`.
pub(super) fn write(draft: &mut Draft<'_>, text: &str, root: Range<usize>) -> Result<String> {
    // New containers are written item by item.
    for id in 0..draft.containers.len() {
        if let Source::Value(_) = draft.containers[id].source {
            draft.items(id);
        }
    }
    let (options, old) = (draft.options, &text[root.clone()]);
    let style = Style::of(text, old, options);
    let mut writer = Writer {
        draft,
        out: Output::new(text[..root.start].into(), style.line_end),
        style,
        scalars: Options::new()
            .escape_for_html(options.get_escape_for_html())
            .escape_for_js(options.get_escape_for_js())
            .format_float_with_point(options.get_format_float_with_point()),
    };
    let place = Place {
        indent: "".into(),
        is_multiline: options.get_multiline() || has_line_break(old),
        model: None,
    };
    let mut open = Vec::from_iter(writer.value(draft.root, place)?);
    while let Some(frame) = open.last_mut() {
        writer.end_item(frame);
        match frame.rest.next() {
            Some(item) => {
                let place = writer.begin_item(frame, item)?;
                open.extend(writer.value(item.node, place)?);
            }
            None => {
                writer.close(frame);
                open.pop();
            }
        }
        draft.check_growth(
            old.len() as u64,
            (writer.out.text.len() - root.start) as u64,
        )?;
    }
    Ok(writer.out.text + &text[root.end..])
}

struct Writer<'d, 'a> {
    draft: &'d Draft<'a>,
    out: Output,
    style: Style<'d>,
    scalars: Options,
}

/// Where a value is written.
struct Place<'d> {
    /// The indentation of its line.
    indent: Rc<str>,
    /// It has a line to itself.
    is_multiline: bool,
    /// The text of a container that it replaces or stands beside.
    model: Option<&'d str>,
}

/// A container that is being written.
struct Frame<'d, 'a> {
    is_object: bool,
    layout: &'d Layout<'a>,
    originals: &'d [ItemText<'a>],
    /// How many of the originals have been written, or passed as removed.
    passed: usize,
    rest: vec::IntoIter<&'d Item<'a>>,
    /// The text that the last item's comments are from, and that item's indentation.
    last: Option<(ItemText<'a>, Rc<str>)>,
    indent: Rc<str>,
    /// What a new item has before it if it is the first, or if it is not.
    first_spacing: Cow<'d, str>,
    spacing: Cow<'d, str>,
    tail: Cow<'d, str>,
    colon: &'static str,
    model: Option<&'d str>,
}

impl Frame<'_, '_> {
    fn shift(&self) -> Shift<'_> {
        Shift {
            from: self.layout.indent,
            to: &self.indent,
        }
    }
}

/// Whether the items of `value` start on a line of their own; `None` if it has no items.
fn is_multiline(value: &str) -> Option<bool> {
    let inside = value.strip_prefix(['[', '{'])?;
    let first = Gap::Blank.skip(inside.as_bytes(), 0, true).ok()?;
    (first + 1 < inside.len()).then(|| has_line_break(&inside[..first]))
}

impl<'d, 'a> Writer<'d, 'a> {
    /// Writes a whole value, or else begins a container.
    fn value(&mut self, node: Node<'a>, place: Place<'d>) -> Result<Option<Frame<'d, 'a>>> {
        match (node, self.draft.source(node)) {
            (Node::Scalar(..), Source::Text(text)) => self.out.push(text),
            (Node::Scalar(..), Source::Value(value)) => {
                self.out.push(&self.scalars.marshal(value)?)
            }
            (Node::Container(id), Source::Text(text)) if !self.draft.containers[id].is_changed => {
                let (from, to) = (self.draft.containers[id].layout.indent, &*place.indent);
                self.out.push(&Shift { from, to }.apply(text));
            }
            (Node::Container(id), _) => return Ok(Some(self.open(id, place))),
        }
        Ok(None)
    }

    fn open(&mut self, id: Id, place: Place<'d>) -> Frame<'d, 'a> {
        let container = &self.draft.containers[id];
        let (layout, is_object) = (&container.layout, container.is_object());
        let originals = &self.draft.item_texts[layout.items.clone()];
        let items = self.draft.written_items(id);
        let (from, to) = (layout.indent, &*place.indent);
        let shift = Shift { from, to };
        let after_comma = Cow::Borrowed(self.style.after_comma);
        let mut tail = shift.apply(layout.tail);
        let (first_spacing, spacing) = match originals {
            [first, second, ..] => (shift.apply(first.spacing), shift.apply(second.spacing)),
            [only] if has_line_break(only.spacing) => {
                (shift.apply(only.spacing), shift.apply(only.spacing))
            }
            [only] => (only.spacing.into(), after_comma),
            [] if items.is_empty() => Default::default(),
            [] if has_line_break(&tail) || self.spreads(is_object, &items, &place) => {
                let line = [self.style.line_end, to].concat();
                let spacing = Cow::<str>::Owned([&line, self.style.indent].concat());
                if !has_line_break(&tail) {
                    tail = line.into();
                }
                (spacing.clone(), spacing)
            }
            [] => {
                if is_object && tail.is_empty() {
                    tail = self.style.inside_braces.into();
                }
                (tail.clone(), after_comma)
            }
        };
        self.out.push(if is_object { "{" } else { "[" });
        self.out.push_gap(layout.head, shift);
        Frame {
            is_object,
            layout,
            originals,
            passed: 0,
            rest: items.into_iter(),
            last: None,
            indent: place.indent,
            first_spacing,
            spacing,
            tail,
            colon: self.style.colon,
            model: originals.first().map(|first| first.value),
        }
    }

    /// Whether the first items of a container get a line each.
    fn spreads(&self, is_object: bool, items: &[&Item<'_>], place: &Place<'_>) -> bool {
        let model = place
            .model
            .filter(|model| model.starts_with('{') == is_object);
        model.and_then(is_multiline).unwrap_or_else(|| {
            let is_flat = || {
                items
                    .iter()
                    .all(|item| matches!(item.node, Node::Scalar(..)))
            };
            place.is_multiline && (is_object || !self.style.has_inline_scalars || !is_flat())
        })
    }

    /// Writes all that stands before an item's value.
    fn begin_item(&mut self, frame: &mut Frame<'d, 'a>, item: &Item<'a>) -> Result<Place<'d>> {
        let home = match item.rank {
            Rank::Original(index) => frame.originals.get(index).map(|text| (index, text)),
            Rank::Added(_) => None,
        };
        let is_first = frame.last.is_none();
        let mut spacing = if is_first {
            &frame.first_spacing
        } else {
            &frame.spacing
        }
        .clone();
        let mut model = frame.model.filter(|_| !frame.is_object);
        if let Some((index, text)) = home {
            self.pass_removed(frame, index);
            self.out.push_gap(text.detached, frame.shift());
            let has_own_line = has_line_break(text.spacing) && has_line_break(&spacing);
            if is_first == (index == 0) || has_own_line {
                spacing = frame.shift().apply(text.spacing);
            }
            if index > 0 {
                frame.spacing = frame.shift().apply(text.spacing);
            }
            let colon = text.colon.split_once(':');
            let colon = colon.and_then(|(before, after)| usual_colon(before, after));
            frame.colon = colon.unwrap_or(frame.colon);
            (frame.passed, frame.model, model) = (index + 1, Some(text.value), Some(text.value));
        }
        let line_start = last_line_start(&spacing);
        let indent = line_start.map_or_else(|| frame.indent.clone(), |at| spacing[at..].into());
        let own = item
            .comments
            .map_or_else(ItemText::default, |at| self.draft.item_texts[at]);
        let (from, to) = (own.indent, &*indent);
        let shift = Shift { from, to };
        self.out.push(&spacing);
        self.out.push_gap(own.lead, shift);
        if frame.is_object {
            match home {
                Some((_, text)) => self.out.push(text.name),
                None => self.out.push(&self.scalars.marshal(&*item.name)?),
            }
            let is_own = own.colon.contains('/') || home.is_some() && !own.colon.is_empty();
            self.out
                .push(&shift.apply(if is_own { own.colon } else { frame.colon }));
        } else if let Some((before, after)) = split_colon(own.colon) {
            self.out.push_gap(through_comments(before), shift);
            self.out.push_gap(through_comments(after), shift);
        }
        frame.last = Some((own, indent.clone()));
        Ok(Place {
            indent,
            is_multiline: line_start.is_some(),
            model,
        })
    }

    /// Writes all that follows the value of the last item, if there is one.
    fn end_item(&mut self, frame: &Frame<'d, 'a>) {
        let Some((own, indent)) = &frame.last else {
            return;
        };
        let (from, to) = (own.indent, &**indent);
        let shift = Shift { from, to };
        if frame.rest.len() > 0 || frame.layout.has_trailing_comma {
            self.out.push_gap(own.before_comma, shift);
            self.out.push(",");
        } else {
            self.out.push_gap(through_comments(own.before_comma), shift);
        }
        self.out.push_gap(own.trail, shift);
    }

    /// Writes what stays of the removed originals before the one at `next`: their detached
    /// comments, or else one blank line if items on both sides need it.
    fn pass_removed(&mut self, frame: &Frame<'d, 'a>, next: usize) {
        let removed = frame.originals[frame.passed..next]
            .iter()
            .map(|text| text.detached);
        let mut blank_line = None;
        let mut is_parted = frame.last.is_none()
            || frame
                .originals
                .get(next)
                .is_none_or(|text| !text.detached.is_empty());
        for detached in removed.filter(|detached| !detached.is_empty()) {
            if detached.contains('/') {
                self.out.push_gap(detached, frame.shift());
                is_parted = true;
            } else {
                blank_line = Some(detached);
            }
        }
        if let Some(blank_line) = blank_line.filter(|_| !is_parted) {
            self.out.push(blank_line);
        }
    }

    fn close(&mut self, frame: &Frame<'d, 'a>) {
        self.pass_removed(frame, frame.originals.len());
        self.out.push(&frame.tail);
        self.out.push(if frame.is_object { "}" } else { "]" });
    }
}

/// The gaps before and after a member's colon.
fn split_colon(colon: &str) -> Option<(&str, &str)> {
    let at = Gap::Blank.skip(colon.as_bytes(), 0, true).ok()?;
    Some((&colon[..at], &colon[at + 1..]))
}
