//! An error's pointer, kept as steps that errors share. Many errors are dropped unseen, so making one
//! must not cost more under a long name or deep in the input.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use once_cell::race::OnceBox;

use crate::pointer::Pointer;

/// The way from the root to a value.
#[derive(Clone, Default)]
pub(crate) struct Trail(Option<Arc<Link>>);

struct Link {
    outer: Trail,
    step: Step,
    /// The whole trail as text, once somebody has asked for it.
    pointer: OnceBox<Pointer>,
}

#[derive(Clone)]
pub(crate) enum Step {
    Index(u64),
    Name(Box<str>),
}

impl Step {
    /// Appends the token to `pointer`, but no more than `most` characters of a name.
    pub(crate) fn push_to(&self, pointer: &mut Pointer, most: usize) {
        match self {
            Self::Index(index) => pointer.push(itoa::Buffer::new().format(*index)),
            Self::Name(name) => {
                let cut = name.char_indices().nth(most);
                pointer.push(&name[..cut.map_or(name.len(), |(at, _)| at)]);
            }
        }
    }
}

impl Trail {
    /// This trail and one more step.
    pub(crate) fn then(self, step: Step) -> Self {
        Self(Some(Arc::new(Link {
            outer: self,
            step,
            pointer: OnceBox::new(),
        })))
    }

    /// This trail and the steps of `inner`.
    pub(crate) fn join(self, inner: &Self) -> Self {
        inner.steps().into_iter().cloned().fold(self, Self::then)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// From the outermost.
    pub(super) fn steps(&self) -> Vec<&Step> {
        let links = core::iter::successors(self.0.as_ref(), |link| link.outer.0.as_ref());
        let mut steps = Vec::from_iter(links.map(|link| &link.step));
        steps.reverse();
        steps
    }

    pub(super) fn as_pointer(&self) -> Option<&Pointer> {
        Some(self.0.as_ref()?.pointer.get_or_init(|| {
            let mut pointer = Box::<Pointer>::default();
            for step in self.steps() {
                step.push_to(&mut pointer, usize::MAX);
            }
            pointer
        }))
    }
}

impl From<Pointer> for Trail {
    fn from(pointer: Pointer) -> Self {
        let steps = pointer.tokens().map(|token| Step::Name(token.into()));
        steps.fold(Self::default(), Self::then)
    }
}

/// A loop, since a trail is as long as the input is deep.
impl Drop for Link {
    fn drop(&mut self) {
        let mut outer = self.outer.0.take();
        while let Some(mut link) = outer.and_then(Arc::into_inner) {
            outer = link.outer.0.take();
        }
    }
}
