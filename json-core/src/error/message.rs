//! An error's words. They are put together only when somebody reads them.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;

use once_cell::race::OnceBox;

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

    pub(super) fn add_hint(&mut self, hint: Cow<'static, str>) {
        self.hint = match (&*self.hint, &*hint) {
            (_, "") => return,
            ("", _) => hint,
            (first, second) => [first, BEFORE_HINT, second].concat().into(),
        };
        self.whole = OnceBox::new();
    }

    pub(super) fn set_sequel(&mut self, sequel: impl Fn() -> String + Send + Sync + 'static) {
        self.sequel = Some(Arc::new(sequel));
        self.whole = OnceBox::new();
    }

    pub(super) fn text(&self) -> &str {
        match self.hint() {
            Some(_) => &self.whole().0,
            None => self.reason(),
        }
    }

    pub(super) fn reason(&self) -> &str {
        if self.sequel.is_none() {
            return &self.reason;
        }
        let (text, reason_len) = self.whole();
        &text[..*reason_len]
    }

    pub(super) fn hint(&self) -> Option<&str> {
        Some(&*self.hint).filter(|hint| !hint.is_empty())
    }

    fn whole(&self) -> &(String, usize) {
        self.whole.get_or_init(|| {
            let mut text = String::from(&*self.reason);
            text.extend(self.sequel.as_ref().map(|sequel| sequel()));
            let reason_len = text.len();
            if let Some(hint) = self.hint() {
                text.extend([BEFORE_HINT, hint]);
            }
            Box::new((text, reason_len))
        })
    }
}
