//! Writes a draft of a text: what is unchanged as it was, and what is new as its neighbours are.

use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::{self, Vec};

use super::layout::{Model, split, through_comments};
use super::output::{Output, Shift};
use super::style::{Style, usual_colon};
use super::{ItemText, Layout, has_line_break, last_line_start, scalar_options};
use crate::error::Result;
use crate::options::Options;
use crate::patch::draft::{Item, Node, Rank, size_limit};
use crate::typed::merging::result_too_large;
use crate::wire::outline::gap_len;

/// `text`, with `draft` in the place of its value `old`. The text and the changes were `given` bytes long.
pub(in crate::patch) fn write(
    draft: &Node<'_>,
    text: &str,
    old: &str,
    options: &Options,
    given: usize,
    limit: usize,
) -> Result<String> {
    let (before, rest) = text.split_at(old.as_ptr().addr() - text.as_ptr().addr());
    let style = Style::of(text, old, options);
    let mut writer = Writer {
        out: Output {
            text: String::with_capacity(text.len() + text.len() / 8) + before,
            line_end: style.line_end,
            limit: limit.max(old.len()) + before.len(),
            after_comment: None,
        },
        style,
        scalars: scalar_options(options),
    };
    let place = Place {
        indent: "".into(),
        is_multiline: options.get_multiline() || has_line_break(old),
        model: None,
    };
    // Each copy of a changed container passes over its old layout, however little of that it keeps.
    let (mut passed, most_passed) = (0, limit.max(size_limit(given, &Options::new())));
    let mut open = Vec::from_iter(writer.value(draft, place));
    while let Some(frame) = open
        .last_mut()
        .filter(|_| writer.out.text.len() <= writer.out.limit && passed <= most_passed)
    {
        writer.end_item(frame);
        if let Some(item) = frame.rest.next() {
            let place = writer.begin_item(frame, &item)?;
            open.extend(writer.value(&item.node, place));
        } else {
            writer.close(frame);
            passed += open.pop().map_or(0, |frame| frame.layout.len);
        }
    }
    match open.is_empty() && writer.out.text.len() <= writer.out.limit {
        true => Ok(writer.out.text + &rest[old.len()..]),
        false => Err(result_too_large(limit)),
    }
}

struct Writer<'s> {
    out: Output,
    style: Style<'s>,
    scalars: Options,
}

/// Where a value is written.
struct Place {
    /// The indentation of its line.
    indent: Rc<str>,
    /// It has a line to itself.
    is_multiline: bool,
    /// A container that it replaces or stands beside.
    model: Option<Model>,
}

/// A container that is being written.
struct Frame<'a> {
    is_object: bool,
    layout: Rc<Layout<'a>>,
    /// How many of its original items have been written, or passed as removed.
    passed: usize,
    rest: vec::IntoIter<Rc<Item<'a>>>,
    /// The text that the last item's comments are from, and that item's indentation.
    last: Option<(ItemText<'a>, Shift<'a>)>,
    /// The indentation that its line had, and has.
    shift: Shift<'a>,
    /// What a new item has before it if it is the first, or if it is not.
    first_spacing: Spacing<'a>,
    spacing: Spacing<'a>,
    tail: Spacing<'a>,
    colon: &'static str,
    model: Option<Model>,
}

#[derive(Clone, Copy)]
enum Spacing<'a> {
    /// As the text has it somewhere in the container.
    Like(&'a str),
    /// A new line, at the container's indentation or one level deeper.
    Line { is_deeper: bool },
}

impl Writer<'_> {
    /// Writes a whole value, or else begins a container.
    fn value<'a>(&mut self, node: &Node<'a>, place: Place) -> Option<Frame<'a>> {
        let (from, to) = (node.indent.unwrap_or_default(), place.indent.clone());
        let shift = Shift { from, to };
        let (mut items, layout) = match (&node.changed, node.indent) {
            (Some(changed), _) => (changed.items.to_vec(), changed.layout.clone()),
            (None, None) if node.part.height() > 0 => (
                Vec::from_iter(split(node).0.into_iter().map(Rc::new)),
                Rc::default(),
            ),
            (None, _) => {
                self.out.push_shifted(node.part.text, &shift);
                return None;
            }
        };
        let is_object = node.part.is_object();
        if is_object {
            items.sort_unstable_by_key(|item| item.rank);
        }
        let (after_comma, mut tail) = (self.style.after_comma, layout.tail);
        // The first comment of an empty container shows where an item goes, if it is indented.
        let blank = &tail[..tail.len() - tail.trim_ascii_start().len()];
        let comment_line = last_line_start(blank)
            .filter(|&at| blank.len() < tail.len() && blank.len() - at > from.len())
            .map(|at| &blank[at - if blank[..at].ends_with("\r\n") { 2 } else { 1 }..]);
        let spacings = match (&layout.items[..], comment_line) {
            _ if items.is_empty() => Some(["", ""]),
            ([first, second, ..], _) => Some([first.spacing, second.spacing]),
            ([only], _) if has_line_break(only.spacing) => Some([only.spacing; 2]),
            ([only], _) => Some([only.spacing, after_comma]),
            ([], Some(line)) => Some([line; 2]),
            _ if has_line_break(tail) || self.spreads(is_object, &items, &place) => None,
            _ => {
                if is_object && tail.is_empty() {
                    tail = self.style.inside_braces;
                }
                Some([tail, after_comma])
            }
        };
        let own_lines = [Spacing::Line { is_deeper: true }; 2];
        let [first_spacing, spacing] = spacings.map_or(own_lines, |it| it.map(Spacing::Like));
        let frame = Frame {
            is_object,
            passed: 0,
            rest: items.into_iter(),
            last: None,
            shift,
            first_spacing,
            spacing,
            tail: match spacings.is_some() || has_line_break(tail) {
                true => Spacing::Like(tail),
                false => Spacing::Line { is_deeper: false },
            },
            colon: self.style.colon,
            model: layout.items.first().and_then(|first| first.model),
            layout,
        };
        self.out.push(if is_object { "{" } else { "[" });
        self.out.push_gap(frame.layout.head, &frame.shift);
        Some(frame)
    }

    /// Whether the first items of a container get a line each.
    fn spreads(&self, is_object: bool, items: &[Rc<Item<'_>>], place: &Place) -> bool {
        let is_flat = || items.iter().all(|item| item.node.height() == 0);
        match place.model {
            Some(model) if model.is_object == is_object => model.is_multiline,
            _ => place.is_multiline && (is_object || !self.style.has_inline_scalars || !is_flat()),
        }
    }

    fn push_spacing(&mut self, frame: &Frame<'_>, spacing: Spacing<'_>) {
        match spacing {
            Spacing::Like(text) => self.out.push_shifted(text, &frame.shift),
            Spacing::Line { is_deeper } => {
                let deeper = if is_deeper { self.style.indent } else { "" };
                [self.style.line_end, &frame.shift.to, deeper]
                    .into_iter()
                    .for_each(|text| self.out.push(text));
            }
        }
    }

    /// Writes all that stands before an item's value.
    fn begin_item<'a>(&mut self, frame: &mut Frame<'a>, item: &Item<'a>) -> Result<Place> {
        let home = match item.rank {
            Rank::Original(index) => frame.layout.items.get(index).map(|text| (index, **text)),
            _ => None,
        };
        let is_first = frame.last.is_none();
        let mut spacing = match is_first {
            true => frame.first_spacing,
            false => frame.spacing,
        };
        let mut model = frame.model.filter(|_| !frame.is_object);
        if let Some((index, text)) = home {
            self.pass_removed(frame, index);
            self.out.push_gap(text.detached, &frame.shift);
            let is_inline = matches!(spacing, Spacing::Like(usual) if !has_line_break(usual));
            if is_first == (index == 0) || has_line_break(text.spacing) && !is_inline {
                spacing = Spacing::Like(text.spacing);
            }
            if index > 0 {
                frame.spacing = Spacing::Like(text.spacing);
            }
            let colon = text.colon.split_once(':');
            let colon = colon.and_then(|(before, after)| usual_colon(before, after));
            frame.colon = colon.unwrap_or(frame.colon);
            (frame.passed, frame.model, model) = (index + 1, text.model, text.model);
        }
        // A long run of spaces is no habit to follow.
        if matches!(spacing, Spacing::Like(usual) if home.is_none() && usual.len() > 16 && !usual.starts_with(['\n', '\r']))
        {
            spacing = Spacing::Like(self.style.after_comma);
        }
        let start = self.out.text.len();
        self.push_spacing(frame, spacing);
        let line_start = last_line_start(&self.out.text[start..]);
        let indent = match line_start {
            Some(at) => self.out.text[start + at..].into(),
            None => frame.shift.to.clone(),
        };
        let own = item.comments.as_deref().copied().unwrap_or_default();
        let (from, to) = (own.indent, indent.clone());
        let shift = Shift { from, to };
        self.out.push_gap(own.lead, &shift);
        if frame.is_object {
            match home {
                Some((_, text)) => self.out.push(text.name),
                None => self.out.push(&self.scalars.marshal(&*item.name)?),
            }
            let is_own = own.colon.contains('/') || home.is_some() && !own.colon.is_empty();
            self.out
                .push_shifted(if is_own { own.colon } else { frame.colon }, &shift);
        } else if !own.colon.is_empty() {
            let (before, after) = own.colon.split_at(gap_len(own.colon));
            self.out.push_gap(through_comments(before), &shift);
            self.out.push_gap(through_comments(&after[1..]), &shift);
        }
        frame.last = Some((own, shift));
        Ok(Place {
            indent,
            is_multiline: line_start.is_some(),
            model,
        })
    }

    /// Writes all that follows the value of the last item, if there is one.
    fn end_item(&mut self, frame: &Frame<'_>) {
        let Some((own, shift)) = &frame.last else {
            return;
        };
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
    fn pass_removed(&mut self, frame: &Frame<'_>, next: usize) {
        let (originals, parted) = (&frame.layout.items, &frame.layout.parted);
        let [start, end] =
            [frame.passed, next].map(|at| parted.partition_point(|&index| index < at));
        let mut blank_line = None;
        let stands_apart = |text: &Rc<ItemText<'_>>| !text.detached.is_empty();
        let mut is_parted = frame.last.is_none() || originals.get(next).is_none_or(stands_apart);
        for &index in &parted[start..end] {
            let detached = originals[index].detached;
            if detached.contains('/') {
                self.out.push_gap(detached, &frame.shift);
                is_parted = true;
            } else {
                blank_line = Some(detached);
            }
        }
        if let Some(blank_line) = blank_line.filter(|_| !is_parted) {
            self.out.push(blank_line);
        }
    }

    fn close(&mut self, frame: &Frame<'_>) {
        let layout = &frame.layout;
        self.pass_removed(frame, layout.items.len());
        let is_emptied = self.out.text.ends_with(['[', '{'])
            && self.out.after_comment.is_none()
            && !layout.items.is_empty();
        if !is_emptied || layout.tail.contains('/') {
            self.push_spacing(frame, frame.tail);
        }
        self.out.push(if frame.is_object { "}" } else { "]" });
    }
}
