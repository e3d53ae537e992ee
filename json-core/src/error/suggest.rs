//! Says which names would have been right, in time that does not depend on the input.

use alloc::string::String;
use core::fmt::Write as _;

use super::{Error, Shown};

/// More names than this are not listed.
const MOST_LISTED: usize = 10;
/// A name of more bytes than this is not compared.
const LONGEST: usize = 48;
/// No typo takes more edits than this to mend.
const MOST_EDITS: usize = 3;

impl Error {
    /// Ends the reason with what [`expected`] says of `found` and `names`, when it is read.
    #[cold]
    pub(crate) fn suggesting<Names: IntoIterator<Item = &'static str, IntoIter: Clone>>(
        mut self,
        found: &str,
        names: impl Fn() -> Names + Send + Sync + 'static,
    ) -> Self {
        // One character too many keeps a long name from being compared.
        let cut = found.char_indices().nth(LONGEST + 1);
        let found = String::from(&found[..cut.map_or(found.len(), |(at, _)| at)]);
        (self.0.message).set_sequel(move || expected(&found, names().into_iter()));
        self
    }
}

/// The end of a message about the unknown name `found`, to be appended as it is, such as
/// `; expected "host" or "port"; did you mean "port"?`. It is empty if the names are many and none
/// is near. It never quotes `found`.
#[cold]
pub(crate) fn expected<'a>(found: &str, names: impl Iterator<Item = &'a str> + Clone) -> String {
    let mut tail = String::new();
    let count = names.clone().take(MOST_LISTED + 1).count();
    if count <= MOST_LISTED {
        for (index, name) in names.clone().enumerate() {
            let before = match index {
                0 if count > 2 => "; expected one of ",
                0 => "; expected ",
                _ if index + 1 == count => " or ",
                _ => ", ",
            };
            let _ = write!(tail, "{before}\"{}\"", Shown(name));
        }
    }
    let near = names.filter_map(|name| Some((typos(found, name)?, name)));
    if let Some((_, name)) = near.min_by_key(|&(typos, _)| typos) {
        let _ = write!(tail, "; did you mean \"{}\"?", Shown(name));
    }
    tail
}

/// How many edits turn `found` into `name`, if they are few enough to be slips. Case, `_` and `-`
/// do not count.
fn typos(found: &str, name: &str) -> Option<usize> {
    if found == name || found.len().max(name.len()) > LONGEST {
        return None;
    }
    let (mut found_room, mut name_room) = (['\0'; LONGEST], ['\0'; LONGEST]);
    let (found, name) = (fold(found, &mut found_room), fold(name, &mut name_room));
    let allowed = (found.len().max(name.len()) / 3).min(MOST_EDITS);
    (found.len().abs_diff(name.len()) <= allowed)
        .then(|| edit_distance(found, name))
        .filter(|&edits| edits <= allowed)
}

fn fold<'a>(name: &str, room: &'a mut [char; LONGEST]) -> &'a [char] {
    let letters = name.chars().filter(|c| !matches!(c, '_' | '-'));
    let mut len = 0;
    for (slot, letter) in room.iter_mut().zip(letters) {
        *slot = letter.to_ascii_lowercase();
        len += 1;
    }
    &room[..len]
}

/// Counts insertions, deletions, replacements and swaps of neighbours.
fn edit_distance(a: &[char], b: &[char]) -> usize {
    let mut last: [u8; LONGEST + 1] = core::array::from_fn(|column| column as u8);
    let (mut before_last, mut row) = (last, last);
    for i in 0..a.len() {
        row[0] = i as u8 + 1;
        for j in 0..b.len() {
            let replaced = last[j] + u8::from(a[i] != b[j]);
            row[j + 1] = replaced.min(last[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                row[j + 1] = row[j + 1].min(before_last[j - 1] + 1);
            }
        }
        (before_last, last) = (last, row);
    }
    last[b.len()].into()
}
