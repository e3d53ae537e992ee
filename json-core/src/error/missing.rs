//! The error of an object that lacks members.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Error, ErrorKind, Shown};

impl Error {
    /// The names of the members that the object at [`pointer`](Self::pointer) lacks. It is empty
    /// for any other error.
    ///
    /// ```
    /// #[derive(Debug, json_core::JsonUnmarshal)]
    /// #[json(required)]
    /// struct Login {
    ///     user: String,
    ///     password: String,
    /// }
    ///
    /// let error = json_core::unmarshal::<Login>("{}").unwrap_err();
    /// assert_eq!(error.missing_members(), ["user", "password"]);
    /// ```
    pub fn missing_members(&self) -> &[String] {
        &self.0.missing
    }

    #[cold]
    pub(crate) fn missing(names: Vec<String>) -> Self {
        const MOST_LISTED: usize = 16;
        let listed = (names.iter().take(MOST_LISTED)).map(|name| format!("\"{}\"", Shown(name)));
        let listed = Vec::from_iter(listed).join(", ");
        let message = match names.len() {
            0 | 1 => format!("missing member {listed}"),
            2..=MOST_LISTED => format!("missing members {listed}"),
            _ => format!("missing members {listed}, …"),
        };
        let mut error = Self::new(ErrorKind::MissingMember, message);
        error.0.missing = names.into();
        error
    }

    /// Puts `prefix` before the names that the object at the stream offset `start` lacks, in this
    /// error and in those that it carries.
    #[cold]
    pub(crate) fn prefix_missing(&mut self, start: u64, prefix: &str) {
        if self.offset() == start && !self.0.missing.is_empty() {
            let names = self.0.missing.iter().map(|name| [prefix, name].concat());
            let hint = String::from(self.hint().unwrap_or_default());
            let renamed = Self::missing(names.collect()).with_hint(hint).0;
            (self.0.message, self.0.missing) = (renamed.message, renamed.missing);
        }
        (self.0.later.iter_mut()).for_each(|later| later.prefix_missing(start, prefix));
    }
}
