//! What reading an edited text back has shown about the type. A type tells neither its defaults nor
//! its aliases, so as little as possible is written first, and then what turns out to be needed.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;

use crate::error::{Error, ErrorKind};
use crate::wire::outline::{Outline, Part};

/// How much is written beyond what is known to be needed. Each reach includes those before it.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Reach {
    #[default]
    Least,
    /// In a new object, each member that is not a zero.
    NonZeros,
    /// All of a new object, and all that the text lacks beside a change.
    Siblings,
    /// All of an array that has changed.
    Arrays,
}

impl Reach {
    pub(super) const ALL: [Self; 4] = [Self::Least, Self::NonZeros, Self::Siblings, Self::Arrays];
}

/// What is known of the members that have one name, at one depth.
#[derive(Default)]
pub(super) struct Lesson {
    is_required: bool,
    pub(super) was_refused: bool,
    /// The other names that the text has for them.
    pub(super) spellings: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Lessons {
    pub(super) reach: Reach,
    by_name: BTreeMap<usize, BTreeMap<String, Lesson>>,
    /// By the address of an object that is to be saved, its members that did not read back.
    misread: BTreeMap<*const u8, BTreeSet<String>>,
    /// A name that was refused as a duplicate. It goes first next time, so that its twin is refused.
    duplicate: Option<(usize, String)>,
}

impl Lessons {
    pub(super) fn about(&self, depth: usize, name: &str) -> Option<&Lesson> {
        self.by_name.get(&depth)?.get(name)
    }

    pub(super) fn was_misread(&self, object: Part<'_>, name: &str) -> bool {
        let names = self.misread.get(&object.text.as_ptr());
        names.is_some_and(|names| names.contains(name))
    }

    /// Whether a member of `object` cannot be left as the text has it, or lacks it.
    pub(super) fn needs(&self, object: Part<'_>, depth: usize, name: &str) -> bool {
        self.was_misread(object, name) || self.about(depth, name).is_some_and(|it| it.is_required)
    }

    pub(super) fn seeks_spelling(&self, depth: usize, name: &str) -> bool {
        matches!(&self.duplicate, Some((at, sought)) if *at == depth && sought == name)
    }

    /// Notes why a text could not be read, and returns whether that is news.
    pub(super) fn learn_from_error(&mut self, error: &Error) -> bool {
        let (depth, sought) = (error.pointer().tokens().count(), self.duplicate.take());
        let mut is_news = false;
        for name in error.missing_members() {
            is_news |= !core::mem::replace(&mut self.lesson(depth, name.clone()).is_required, true);
        }
        let Some(name) = error.pointer().last_token().map(String::from) else {
            return is_news;
        };
        match (error.kind(), sought) {
            (ErrorKind::MissingMember, _) => is_news,
            (ErrorKind::DuplicateName, Some((depth, own))) => {
                self.lesson(depth, own).spellings.insert(name)
            }
            (ErrorKind::DuplicateName, None) => self.duplicate.replace((depth - 1, name)).is_none(),
            _ => !core::mem::replace(&mut self.lesson(depth - 1, name).was_refused, true),
        }
    }

    fn lesson(&mut self, depth: usize, name: String) -> &mut Lesson {
        let names = self.by_name.entry(depth).or_default();
        names.entry(name).or_default()
    }

    /// Notes the members in which `reread` differs from `wanted`. Returns whether any is news, or
    /// `None` if the values are equal.
    pub(super) fn learn_from_text(&mut self, reread: &str, wanted: Part<'_>) -> Option<bool> {
        let reread = (reread != wanted.text).then(|| Outline::new(reread))?;
        let (mut pending, mut is_equal, mut is_news) =
            (alloc::vec![(reread.root(), wanted)], true, false);
        self.duplicate = None;
        while let Some((reread, wanted)) = pending.pop() {
            if reread == wanted {
                continue;
            } else if !(reread.is_object() && wanted.is_object()) {
                let (got, elements) = (reread.elements(), wanted.elements());
                is_equal &= !got.is_empty() && got.len() == elements.len();
                pending.extend(got.into_iter().zip(elements));
                continue;
            }
            let (got, members) = (reread.members(), wanted.members());
            let extra = got.keys().filter(|name| !members.contains_key(*name));
            for name in members.keys().chain(extra) {
                match got.get(name).zip(members.get(name)) {
                    Some((got, member)) if got == member => continue,
                    Some((&got, &member)) => pending.push((got, member)),
                    None => is_equal = false,
                }
                let misread = self.misread.entry(wanted.text.as_ptr()).or_default();
                is_news |= misread.insert(String::from(&**name));
            }
        }
        (!is_equal).then_some(is_news)
    }
}
