//! `pattern`.

use alloc::boxed::Box;
use alloc::format;

use once_cell::race::OnceBox;
use regex_automata::meta::Regex;
use regex_automata::nfa::thompson::WhichCaptures;

use super::{Matched, Measure};
use crate::error::{Error, ErrorKind, Result};

/// A regular expression, compiled when it is first used.
pub struct Pattern {
    source: &'static str,
    regex: OnceBox<Result<Regex>>,
}

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        let regex = OnceBox::new();
        Self { source, regex }
    }

    #[inline]
    pub fn check<T: Matched>(&self, value: &T) -> Result<()> {
        match value.measure() {
            Measure::Text(text) => self.check_text(text),
            _ => Ok(()),
        }
    }

    fn check_text(&self, text: &str) -> Result<()> {
        match self.regex.get_or_init(|| self.compile()) {
            Ok(regex) if regex.is_match(text) => Ok(()),
            Ok(_) => {
                let message = format!("expected a string that matches `{}`", self.source);
                Err(Error::new(ErrorKind::Constraint, message))
            }
            Err(error) => Err(error.clone()),
        }
    }

    /// The derive has checked its syntax and its size.
    #[cold]
    fn compile(&self) -> Box<Result<Regex>> {
        let config = Regex::config()
            .nfa_size_limit(None)
            .which_captures(WhichCaptures::Implicit);
        let regex = Regex::builder().configure(config).build(self.source);
        Box::new(regex.map_err(|cause| Error::new(ErrorKind::Unsupported, format!("{cause}"))))
    }
}
