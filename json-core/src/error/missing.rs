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
}
