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
            overlay(&mut ours.indent, &theirs.indent);
            overlay(&mut ours.indent_prefix, &theirs.indent_prefix);
            overlay(&mut ours.marshalers, &theirs.marshalers);
            overlay(&mut ours.unmarshalers, &theirs.unmarshalers);
        }
        self.switch(later.chosen_flags, false)
            .switch(later.chosen_flags & later.flags, true)
            .join_limits(later)
    }
}

fn overlay<T: Clone>(earlier: &mut Option<T>, later: &Option<T>) {
    if later.is_some() {
        earlier.clone_from(later);
    }
}
