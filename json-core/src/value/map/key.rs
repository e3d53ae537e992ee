//! A member's name, which needs no allocation when it is short.

use alloc::boxed::Box;
use alloc::string::String;

use crate::text::decoder::{InlineStr, Padded};

type Inline = InlineStr<2>;

#[derive(Clone)]
pub(crate) enum Key {
    Inline(Inline),
    Heap(Box<str>),
}

impl Key {
    pub(crate) fn new(name: &str) -> Self {
        InlineStr::new(name).map_or_else(|| Self::Heap(name.into()), Self::Inline)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn from_padded(name: Padded<'_>) -> Self {
        Self::inline(name).unwrap_or_else(|| Self::new(name.as_str()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn inline(name: Padded<'_>) -> Option<Self> {
        InlineStr::from_block(name).map(Self::Inline)
    }

    #[inline]
    pub(crate) fn as_str(&self) -> &str {
        match self {
            Self::Inline(name) => name.padded().as_str(),
            Self::Heap(name) => name,
        }
    }
}

impl From<String> for Key {
    fn from(name: String) -> Self {
        match name.len() > Inline::CAPACITY {
            true => Self::Heap(name.into_boxed_str()),
            false => Self::new(&name),
        }
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        match key {
            Key::Inline(_) => key.as_str().into(),
            Key::Heap(name) => name.into(),
        }
    }
}
