//! Finds where each array and object of a valid text ends, so that it can be read as a tree in
//! which only what is visited costs anything. The text may have comments and trailing commas.

#![cfg_attr(not(feature = "patch"), allow(dead_code))]

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::comment::Gap;
use super::pieces::pieces;
use super::string::contents_lossy;

/// The bytes that open or close a container, or start a string or a comment.
static MATTERS: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b'[' | b']' | b'{' | b'}' | b'"' | b'/');
        byte += 1;
    }
    table
};

#[derive(Clone, Copy)]
struct Extent {
    len: usize,
    /// How many containers it has, and how many levels, itself included.
    containers: usize,
    height: usize,
}

pub(crate) struct Outline<'a> {
    text: &'a str,
    /// One for each container, in the order in which they open.
    extents: Vec<Extent>,
}

/// One value of a text.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub(crate) text: &'a str,
    extents: &'a [Extent],
}

/// Values are equal if they are spelled alike.
impl PartialEq for Part<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

/// A member or an element.
pub(crate) struct Entry<'a> {
    /// All since the opening bracket or the last value.
    pub(crate) gap: &'a str,
    /// With its quotes. In an array, it and `colon` are empty.
    pub(crate) name: &'a str,
    /// All between the name and the value.
    pub(crate) colon: &'a str,
    pub(crate) value: Part<'a>,
}

impl<'a> Outline<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str) -> Self {
        let (bytes, mut at) = (text.as_bytes(), 0);
        let (mut extents, mut open) = (Vec::<Extent>::new(), Vec::new());
        let matters = |&byte: &u8| MATTERS[usize::from(byte)];
        while let Some(plain) = bytes[at..].iter().position(matters) {
            at += plain;
            match bytes[at] {
                b'[' | b'{' => {
                    open.push((extents.len(), at));
                    extents.push(Extent {
                        len: 0,
                        containers: 0,
                        height: 1,
                    });
                }
                b']' | b'}' => {
                    let Some((own, start)) = open.pop() else {
                        break;
                    };
                    (extents[own].len, extents[own].containers) =
                        (at + 1 - start, extents.len() - own);
                    if let Some(&(outer, _)) = open.last() {
                        extents[outer].height = extents[outer].height.max(extents[own].height + 1);
                    }
                }
                _ => at += token(&text[at..]).len() - 1,
            }
            at += 1;
        }
        Self { text, extents }
    }

    #[inline]
    pub(crate) fn root(&self) -> Part<'_> {
        let text = self.text.trim_start_matches('\u{feff}');
        Part::first(&text[gap_len(text)..], &self.extents)
    }
}

/// How much whitespace and how many comments `text` starts with, before a token.
#[inline]
pub(crate) fn gap_len(text: &str) -> usize {
    if !matches!(text.as_bytes(), [..=b' ' | b'/', ..]) {
        return 0;
    }
    let end = Gap::Blank.skip(text.as_bytes(), 0, true);
    end.unwrap_or(text.len())
}

#[inline]
fn token(text: &str) -> &str {
    let first = pieces(text.as_bytes(), 0).next();
    first.map_or("", |(_, range)| &text[range])
}

/// What a valid string says. Any other text is returned as it is.
#[inline]
pub(crate) fn unquoted(text: &str) -> Cow<'_, str> {
    let inside = text.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    match inside.filter(|inside| inside.contains('\\')) {
        Some(_) => Cow::Owned(contents_lossy(text.as_bytes(), 0).unwrap_or_default()),
        None => inside.unwrap_or(text).into(),
    }
}

impl<'a> Part<'a> {
    pub(crate) const NULL: Self = Self {
        text: "null",
        extents: &[],
    };

    /// The value that `text` starts with, given the extents of the containers from there on.
    #[inline]
    fn first(text: &'a str, extents: &'a [Extent]) -> Self {
        let (text, containers) = match text.starts_with(['[', '{']) {
            true => (&text[..extents[0].len], extents[0].containers),
            false => (token(text), 0),
        };
        let extents = &extents[..containers];
        Self { text, extents }
    }

    pub(crate) fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub(crate) fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    /// Whether both are objects, or both arrays.
    pub(crate) fn is_like(self, other: Self) -> bool {
        self.height() > 0 && self.text.as_bytes()[0] == other.text.as_bytes()[0]
    }

    /// How many levels of containers it has.
    pub(crate) fn height(self) -> usize {
        self.extents.first().map_or(0, |own| own.height)
    }

    pub(crate) fn entries(self) -> impl Iterator<Item = Entry<'a>> {
        let (mut rest, mut inner) = match self.extents {
            [_, inner @ ..] => (&self.text[1..], inner),
            none => ("", none),
        };
        // Takes the gaps around a comma or a colon.
        let separator = |rest: &'a str| match gap_len(rest) {
            len if rest[len..].starts_with([',', ':']) => {
                rest.split_at(len + 1 + gap_len(&rest[len + 1..]))
            }
            len => rest.split_at(len),
        };
        core::iter::from_fn(move || {
            let (gap, item) = Some(separator(rest)).filter(|(_, item)| item.len() > 1)?;
            let name = if self.is_object() { token(item) } else { "" };
            let (colon, after) = separator(&item[name.len()..]);
            let value = Self::first(after, inner);
            (rest, inner) = (&after[value.text.len()..], &inner[value.extents.len()..]);
            Some(Entry {
                gap,
                name,
                colon,
                value,
            })
        })
    }

    /// Empty unless it is an object.
    pub(crate) fn members(self) -> BTreeMap<Cow<'a, str>, Self> {
        let entries = self.entries().take_while(|_| self.is_object());
        BTreeMap::from_iter(entries.map(|entry| (unquoted(entry.name), entry.value)))
    }

    /// Empty unless it is an array.
    pub(crate) fn elements(self) -> Vec<Self> {
        let entries = self.entries().take_while(|_| self.is_array());
        entries.map(|entry| entry.value).collect()
    }
}
