//! Shows an error under its line of input.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::list::TRUNCATED;
use super::show::ShownPointer;
use super::{Error, Errors};

/// How many bytes of a line are shown before an error's offset, and from it on.
const MOST_BEFORE: usize = 64;
const MOST_AFTER: usize = 80;
/// How many bytes of a reason or a file's name are shown.
const LONGEST_TEXT: usize = 600;
const CUT: &str = "...";

impl Error {
    /// Shows the [`reason`](Self::reason), and the line of `input` with a mark under the fault.
    /// `name` is what to call the input, such as its file's path.
    ///
    /// Unlike a message, it quotes the input. It escapes control characters and shortens long lines.
    ///
    /// ```
    /// let input = "[80,\n true]";
    /// let error = json_core::unmarshal::<Vec<u16>>(input).unwrap_err();
    /// assert_eq!(error.report("ports.json", input).to_string(), "\
    /// error: expected a number for u16, found a boolean
    ///  --> ports.json:2:2
    ///   |
    /// 2 |  true]
    ///   |  ^^^^ at /1");
    /// ```
    pub fn report<'a>(
        &'a self,
        name: impl Display,
        input: &'a (impl AsRef<[u8]> + ?Sized),
    ) -> impl Display {
        render(self, &name.to_string(), input.as_ref())
    }
}

impl Errors {
    /// The [`report`](Error::report) of each error, with an empty line between them.
    pub fn report<'a>(
        &'a self,
        name: impl Display,
        input: &'a (impl AsRef<[u8]> + ?Sized),
    ) -> impl Display {
        let (name, input) = (name.to_string(), input.as_ref());
        let mut reports = Vec::from_iter(self.iter().map(|error| render(error, &name, input)));
        reports.extend(self.is_truncated().then(|| format!("note: {TRUNCATED}")));
        reports.join("\n\n")
    }
}

fn render(error: &Error, name: &str, input: &[u8]) -> String {
    let name = shortened(name);
    let title = Level::ERROR.primary_title(shortened(error.reason()));
    let pointer = Some(ShownPointer(error).to_string()).filter(|shown| !shown.is_empty());
    let label = pointer.map(|pointer| format!("at {pointer}"));
    // The line has been shortened already.
    let renderer = Renderer::plain().term_width(1 << 16);
    let Some(((line, column), (text, mark))) = error.line_column().zip(excerpt(input, error))
    else {
        let note = label.map(|label| Level::NOTE.message(label));
        return renderer.render(&[title.element(Origin::path(&name)).elements(note)]);
    };
    let snippet = Snippet::source(text).line_start(line as usize).path(&name);
    let mark = AnnotationKind::Primary.span(mark).label(label);
    let rendered = renderer.render(&[title.element(snippet.annotation(mark))]);
    // The second line ends in a column of the excerpt, which is not that of the input.
    let mut lines = Vec::from_iter(rendered.lines().map(String::from));
    if let Some(origin) = lines.get_mut(1) {
        origin.truncate(origin.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        origin.push_str(&column.to_string());
    }
    lines.join("\n")
}

/// The part of the line around the error, and the range in it to mark. It reads only bytes near the
/// error, so that many errors in one long line take linear time.
fn excerpt(input: &[u8], error: &Error) -> Option<(String, Range<usize>)> {
    let (head, tail) = input.split_at_checked(error.offset().try_into().ok()?)?;
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');

    let head = head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(head);
    let near = &head[head.len().saturating_sub(MOST_BEFORE + 1)..];
    let mut before = near.rsplit(is_break).next()?;
    let mut text = String::new();
    if before.len() > MOST_BEFORE {
        text.push_str(CUT);
        let partial = before[1..4].iter().take_while(|byte| is_inner(**byte));
        before = &before[1 + partial.count()..];
    }
    push_escaped(&mut text, before);

    let near = &tail[..tail.len().min(MOST_AFTER + 1)];
    let line = near.split(is_break).next()?;
    let after = cut(line, MOST_AFTER);
    // An empty mark stands under the character that follows it.
    let span_len = error.span().map_or(0, |span| span.end - span.start);
    let (marked, rest) = after.split_at(span_len.min(after.len() as u64) as usize);
    let start = text.len();
    push_escaped(&mut text, marked);
    let mark = start..text.len();
    push_escaped(&mut text, rest);
    if line.len() > MOST_AFTER {
        text.push_str(CUT);
    }
    Some((text, mark))
}

fn shortened(text: &str) -> String {
    let mut shown = String::new();
    push_escaped(&mut shown, cut(text.as_bytes(), LONGEST_TEXT));
    shown + if text.len() > LONGEST_TEXT { CUT } else { "" }
}

/// Whether this byte of UTF-8 is not the first of its character.
fn is_inner(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// At most `most` bytes, which do not end inside a character.
fn cut(bytes: &[u8], most: usize) -> &[u8] {
    if bytes.len() <= most {
        return bytes;
    }
    let end = (most - 3..=most).rfind(|&end| !is_inner(bytes[end]));
    &bytes[..end.unwrap_or(most)]
}

/// Spells out whatever a terminal would obey, or not show. The renderer expands tabs.
fn push_escaped(text: &mut String, bytes: &[u8]) {
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            let reorders = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            match c.is_control() && c != '\t' || reorders || c == '\u{feff}' {
                true => text.extend(c.escape_default()),
                false => text.push(c),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
}
