//! Lays one set of options over another.

use super::Options;

impl Options {
    /// These options, with whatever has been set in `later` set likewise. A switch that `later`
    /// turned off is turned off, and one that it never mentioned stays as it is.
    ///
    /// Registered functions replace the earlier ones. To keep both, join the registries.
    ///
    /// ```
    /// use json_core::Options;
    ///
    /// let service = Options::new().deterministic(true).escape_for_html(true);
    /// let debugging = Options::new().indent("  ").escape_for_html(false);
    /// let both = service.join(&debugging);
    /// assert!(both.get_deterministic() && both.get_multiline());
    /// assert!(!both.get_escape_for_html());
    /// ```
    #[must_use]
    #[doc(alias = "JoinOptions", alias = "merge")]
    pub fn join(mut self, later: &Self) -> Self {
        if let Some(theirs) = later.shared() {
            if theirs.marshalers.is_some() {
                self.marshaler_filter = later.marshaler_filter;
            }
            if theirs.unmarshalers.is_some() {
                self.unmarshaler_filter = later.unmarshaler_filter;
            }
            let ours = self.shared_mut();
            ours.indent = theirs.indent.clone().or(ours.indent.take());
            ours.indent_prefix = theirs.indent_prefix.clone().or(ours.indent_prefix.take());
            ours.marshalers = theirs.marshalers.clone().or(ours.marshalers.take());
            ours.unmarshalers = theirs.unmarshalers.clone().or(ours.unmarshalers.take());
        }
        self.switch(later.chosen_flags, false)
            .switch(later.chosen_flags & later.flags, true)
            .join_limits(later)
    }
}
