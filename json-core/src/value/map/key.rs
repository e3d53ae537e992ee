//! A member's name, which needs no allocation when it is short.

use alloc::boxed::Box;
use alloc::string::String;

use crate::text::decoder::{InlineStr, Padded};

type Inline = InlineStr<2>;

#[derive(Clone)]
pub(crate) struct Key(Repr);

#[derive(Clone)]
enum Repr {
    Inline(Inline),
    Heap(Box<str>),
}

impl Key {
    pub(crate) fn new(name: &str) -> Self {
        Self(match InlineStr::new(name) {
            Some(name) => Repr::Inline(name),
            None => Repr::Heap(name.into()),
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn from_padded(name: Padded<'_>) -> Self {
        Self::inline(name).unwrap_or_else(|| Self::new(name.as_str()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn inline(name: Padded<'_>) -> Option<Self> {
        Some(Self(Repr::Inline(InlineStr::from_block(name)?)))
    }

    #[inline]
    pub(crate) fn as_str(&self) -> &str {
        match &self.0 {
            Repr::Inline(name) => name.padded().as_str(),
            Repr::Heap(name) => name,
        }
    }
}

impl From<String> for Key {
    fn from(name: String) -> Self {
        match name.len() > Inline::CAPACITY {
            true => Self(Repr::Heap(name.into_boxed_str())),
            false => Self::new(&name),
        }
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        match key.0 {
            Repr::Inline(_) => key.as_str().into(),
            Repr::Heap(name) => name.into(),
        }
    }
}
