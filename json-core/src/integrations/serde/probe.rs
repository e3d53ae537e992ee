//! Finds out what a type takes at some place in its JSON, so that a serde format can be asked for
//! just that. A query string, for one, has only text until it is asked for a number.
//!
//! The type is given a *lead*, which is the shortest text that gets to the place, such as
//! `{"size":`, and then a sample of each kind of value. It refuses all but its own with
//! `WrongKind`. That needs no description of the type, so it holds for embeds, formats, conversions
//! and hand-written impls alike.

use alloc::collections::BTreeMap;
use alloc::string::String;

use crate::error::{Error, ErrorKind};
use crate::options::Options;

/// What to ask a format for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ask {
    /// The type takes several kinds there, or nothing is known.
    Any,
    Bool,
    Unsigned,
    Signed,
    Float,
    String,
    /// An array of any length, whose elements are thus all alike.
    List,
    Object,
}

/// Reads a text as the type, for its error alone.
type Read = fn(&str, &Options) -> Option<Error>;

pub(super) struct Probe {
    read: Read,
    answers: Answers,
}

#[derive(Default)]
struct Answers {
    /// `None` where the type neither refuses a kind nor ignores the member.
    by_lead: BTreeMap<String, Option<Ask>>,
    is_nullable: Option<bool>,
}

#[cfg(feature = "std")]
std::thread_local! {
    /// Each type's answers, by the address of its `Read`. Finding them takes many times as long as
    /// reading a small value.
    static KEPT: core::cell::RefCell<BTreeMap<usize, Answers>> = const { core::cell::RefCell::new(BTreeMap::new()) };
}

/// These bound the work and the memory, since leads are made of the input's names.
pub(super) const LONGEST_LEAD: usize = 512;
const MOST_ANSWERS: usize = 4096;

/// Beyond every integer type and `Decimal`, so that it seldom reaches a `validate` function.
const LONG_INTEGER: &str = "1000000000000000000000000000000000000000 ";

impl Probe {
    pub(super) fn new(read: Read) -> Self {
        let mut answers = Answers::default();
        Self::exchange(read, &mut answers);
        Self { read, answers }
    }

    /// Swaps these answers with those that the thread keeps for the type.
    #[cfg_attr(not(feature = "std"), expect(unused_variables))]
    fn exchange(read: Read, answers: &mut Answers) {
        #[cfg(feature = "std")]
        let _ = KEPT.try_with(|kept| {
            core::mem::swap(kept.borrow_mut().entry(read as usize).or_default(), answers);
        });
    }

    /// What the type takes after `lead`, or `None` if it will not say. The text is left unfinished,
    /// so no whole value is built.
    pub(super) fn ask(&mut self, lead: &str) -> Option<Ask> {
        match self.answers.by_lead.get(lead) {
            Some(&answer) => answer,
            None if self.answers.by_lead.len() == MOST_ANSWERS => Some(Ask::Any),
            None => {
                let answer = self.place(lead, "").try_samples();
                let answer = answer.or_else(|| self.is_unknown(lead).then_some(Ask::Any));
                self.answers.by_lead.insert(lead.into(), answer);
                answer
            }
        }
    }

    /// As [`ask`](Self::ask) for a member of the outermost object, which it closes. A type that
    /// looks ahead for a tag says nothing of an unfinished object.
    pub(super) fn insist(&self, lead: &str) -> Ask {
        self.place(lead, "}").try_samples().unwrap_or(Ask::Any)
    }

    fn is_unknown(&self, lead: &str) -> bool {
        let error = (self.read)(lead, &Options::new().reject_unknown_members(true));
        error.is_some_and(|error| error.kind() == ErrorKind::UnknownName)
    }

    /// Whether the whole type is a `bool` or an integer of up to 64 bits.
    pub(super) fn is_short_scalar(&mut self) -> bool {
        match self.ask("") {
            Some(Ask::Unsigned | Ask::Signed) => {
                self.place("", "").fault("18446744073709551616").is_some()
            }
            ask => ask == Some(Ask::Bool),
        }
    }

    /// Whether `null` is one of the whole type's own values, and no mere stand-in for its zero.
    pub(super) fn is_nullable(&mut self) -> bool {
        let reads_null = || (self.read)("null", &Options::new().reject_null(true)).is_none();
        *self.answers.is_nullable.get_or_insert_with(reads_null)
    }

    fn place<'a>(&self, lead: &'a str, tail: &'a str) -> Place<'a> {
        let read = self.read;
        Place { read, lead, tail }
    }
}

/// Many answers are not kept, so that one input's names leave room for the next one's.
impl Drop for Probe {
    fn drop(&mut self) {
        if self.answers.by_lead.len() <= MOST_ANSWERS / 8 {
            Self::exchange(self.read, &mut self.answers);
        }
    }
}

/// The text on both sides of a sample.
struct Place<'a> {
    read: Read,
    lead: &'a str,
    tail: &'a str,
}

impl Place<'_> {
    fn try_samples(&self) -> Option<Ask> {
        let (object, array) = self.takes_containers();
        if object && array {
            return None;
        }
        let kind = match (object, array, self.takes(LONG_INTEGER), self.takes("true ")) {
            (false, false, false, false) => return Some(Ask::String),
            (true, false, false, false) => Ask::Object,
            (false, true, false, false) => Ask::List,
            (false, false, true, false) => Ask::Signed,
            (false, false, false, true) => Ask::Bool,
            _ => Ask::Any,
        };
        Some(match kind {
            // A float under `nonfinite` takes this string, but not just any.
            _ if self.takes("\"NaN\"") => Ask::Any,
            Ask::List if self.has_fixed_length() => Ask::Any,
            Ask::Signed if self.takes("1e999 ") => Ask::Float,
            Ask::Signed if self.fault("-1 ") == Some(ErrorKind::OutOfRange) => Ask::Unsigned,
            kind => kind,
        })
    }

    /// Whether it takes an object, and whether an array. An open bracket builds nothing, but what a
    /// hand-written impl has refused is skipped to its end, so it seems to take both.
    fn takes_containers(&self) -> (bool, bool) {
        match (self.takes("{"), self.takes("[")) {
            (true, true) => (self.takes("{}"), self.takes("[]")),
            taken => taken,
        }
    }

    fn has_fixed_length(&self) -> bool {
        use ErrorKind::{Constraint, MissingMember, UnexpectedEnd};
        (self.error("[]")).is_some_and(|error| {
            !matches!(error.kind(), UnexpectedEnd | Constraint | MissingMember)
        })
    }

    fn takes(&self, sample: &str) -> bool {
        self.fault(sample) != Some(ErrorKind::WrongKind)
    }

    /// What the type finds wrong with the sample itself.
    fn fault(&self, sample: &str) -> Option<ErrorKind> {
        let error = self.error(sample)?;
        (error.offset() == self.lead.len() as u64).then(|| error.kind())
    }

    fn error(&self, sample: &str) -> Option<Error> {
        (self.read)(&[self.lead, sample, self.tail].concat(), &Options::new())
    }
}
