//! An error's words. They are put together only when somebody reads them.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;

use once_cell::race::OnceBox;

use super::Error;

const BEFORE_HINT: &str = "; ";

#[derive(Clone, Default)]
pub(super) struct Message {
    reason: Cow<'static, str>,
    /// Works out the rest of the reason.
    sequel: Option<Arc<dyn Fn() -> String + Send + Sync>>,
    hint: Cow<'static, str>,
    /// All of the message, and how much of that is the reason.
    whole: OnceBox<(String, usize)>,
}

impl Message {
    pub(super) fn new(reason: Cow<'static, str>) -> Self {
        Self {
            reason,
            ..Self::default()
        }
    }

    pub(super) fn set_sequel(&mut self, sequel: impl Fn() -> String + Send + Sync + 'static) {
        self.sequel = Some(Arc::new(sequel));
        self.whole = OnceBox::new();
    }

    fn whole(&self) -> &(String, usize) {
        self.whole.get_or_init(|| {
            let mut text = String::from(&*self.reason);
            text.extend(self.sequel.as_ref().map(|sequel| sequel()));
            let reason_len = text.len();
            if !self.hint.is_empty() {
                text.extend([BEFORE_HINT, &self.hint]);
            }
            Box::new((text, reason_len))
        })
    }
}

impl Error {
    /// The [`reason`](Self::reason) and any [`hint`](Self::hint), without the position.
    pub fn message(&self) -> &str {
        match self.hint() {
            Some(_) => &self.0.message.whole().0,
            None => self.reason(),
        }
    }

    /// What is wrong, for whoever sent the JSON. It names no option or attribute.
    ///
    /// ```
    /// let error = json_core::unmarshal::<json_core::Value>(r#"{"a":1,"a":2}"#).unwrap_err();
    /// assert_eq!(error.reason(), r#"duplicate name "a""#);
    /// assert_eq!(error.hint(), Some("`allow_duplicate_names` would accept it"));
    /// ```
    pub fn reason(&self) -> &str {
        if self.0.message.sequel.is_none() {
            return &self.0.message.reason;
        }
        let (text, reason_len) = self.0.message.whole();
        &text[..*reason_len]
    }

    /// The option, attribute or call that would allow the input, for whoever wrote the program.
    pub fn hint(&self) -> Option<&str> {
        Some(&*self.0.message.hint).filter(|hint| !hint.is_empty())
    }

    /// Adds advice for the programmer, after any that is there. An empty hint adds nothing.
    #[cold]
    pub(crate) fn with_hint(mut self, hint: impl Into<Cow<'static, str>>) -> Self {
        let (message, hint) = (&mut self.0.message, hint.into());
        message.hint = match (&*message.hint, &*hint) {
            (_, "") => return self,
            ("", _) => hint,
            (first, second) => [first, BEFORE_HINT, second].concat().into(),
        };
        message.whole = OnceBox::new();
        self
    }

    /// Replaces the reason, and drops any hint.
    pub(crate) fn reworded(mut self, reason: &'static str) -> Self {
        self.0.message = Message::new(reason.into());
        self
    }
}
