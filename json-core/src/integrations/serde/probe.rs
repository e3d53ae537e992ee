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
    answers: BTreeMap<String, Ask>,
}

/// These two bound the work and the memory, since leads are made of the input's names.
pub(super) const LONGEST_LEAD: usize = 512;
const MOST_ANSWERS: usize = 4096;

/// Beyond every integer type and `Decimal`, so that it seldom reaches a `validate` function.
const LONG_INTEGER: &str = "1000000000000000000000000000000000000000 ";

impl Probe {
    pub(super) fn new(read: Read) -> Self {
        let answers = BTreeMap::new();
        Self { read, answers }
    }

    /// What the type takes after `lead`. The text is left unfinished, so no whole value is built.
    pub(super) fn ask(&mut self, lead: &str) -> Ask {
        match self.answers.get(lead) {
            Some(&answer) => answer,
            None if self.answers.len() == MOST_ANSWERS => Ask::Any,
            None => {
                let answer = self.place(lead, "").try_samples();
                self.answers.insert(lead.into(), answer);
                answer
            }
        }
    }

    /// Asks again for a member of the outermost object, and closes that. A type that looks ahead
    /// for a tag says nothing of an unfinished object.
    pub(super) fn insist(&mut self, lead: &str) {
        let is_unknown = |read: Read| {
            let error = read(lead, &Options::new().reject_unknown_members(true));
            error.is_some_and(|error| error.kind() == ErrorKind::UnknownName)
        };
        if self.ask(lead) == Ask::Any && self.answers.contains_key(lead) && !is_unknown(self.read) {
            let answer = self.place(lead, "}").try_samples();
            self.answers.insert(lead.into(), answer);
        }
    }

    /// Whether the whole type is a `bool` or an integer of up to 64 bits.
    pub(super) fn is_short_scalar(&mut self) -> bool {
        let whole = self.place("", "");
        whole.takes_containers() == (false, false)
            && match self.ask("") {
                Ask::Unsigned | Ask::Signed => whole.fault("18446744073709551616").is_some(),
                ask => ask == Ask::Bool,
            }
    }

    /// Whether `null` is one of the whole type's own values, and no mere stand-in for its zero.
    pub(super) fn is_nullable(&self) -> bool {
        (self.read)("null", &Options::new().reject_null(true)).is_none()
    }

    fn place<'a>(&self, lead: &'a str, tail: &'a str) -> Place<'a> {
        let read = self.read;
        Place { read, lead, tail }
    }
}

/// The text on both sides of a sample.
struct Place<'a> {
    read: Read,
    lead: &'a str,
    tail: &'a str,
}

impl Place<'_> {
    fn try_samples(&self) -> Ask {
        let (object, array) = self.takes_containers();
        if object && array {
            return Ask::Any;
        }
        let kind = match (object, array, self.takes(LONG_INTEGER), self.takes("true ")) {
            (false, false, false, false) => return Ask::String,
            (true, false, false, false) => Ask::Object,
            (false, true, false, false) => Ask::List,
            (false, false, true, false) => Ask::Signed,
            (false, false, false, true) => Ask::Bool,
            _ => Ask::Any,
        };
        match kind {
            // A float under `nonfinite` takes this string, but not just any.
            _ if self.takes("\"NaN\"") => Ask::Any,
            Ask::List if self.has_fixed_length() => Ask::Any,
            Ask::Signed if self.takes("1e999 ") => Ask::Float,
            Ask::Signed if self.fault("-1 ") == Some(ErrorKind::OutOfRange) => Ask::Unsigned,
            kind => kind,
        }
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
        let kind = self.error("[]").map(|error| error.kind());
        !matches!(
            kind,
            None | Some(UnexpectedEnd | Constraint | MissingMember)
        )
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
