//! The items of a container: cloned in constant time, and changed anywhere in logarithmic time.

use alloc::rc::Rc;
use alloc::vec::Vec;

use super::draft::Item;

/// A stretch with more children or items than this is split.
const WIDTH: usize = 32;

#[derive(Clone)]
pub(super) struct Rope<'a> {
    pub(super) len: usize,
    /// The sum of the items' sizes, and the greatest of their heights.
    pub(super) size: u64,
    pub(super) height: usize,
    stretch: Rc<Stretch<'a>>,
}

#[derive(Clone)]
enum Stretch<'a> {
    Leaf(Vec<Rc<Item<'a>>>),
    /// Never empty.
    Branch(Vec<Rope<'a>>),
}

impl<'a> Rope<'a> {
    pub(super) fn new(items: Vec<Item<'a>>) -> Self {
        let mut level = Self::group(items.into_iter().map(Rc::new), Stretch::Leaf);
        while level.len() > 1 {
            level = Self::group(level.into_iter(), Stretch::Branch);
        }
        level.swap_remove(0)
    }

    fn group<T>(
        mut all: impl ExactSizeIterator<Item = T>,
        stretch: fn(Vec<T>) -> Stretch<'a>,
    ) -> Vec<Self> {
        let groups = 0..all.len().div_ceil(WIDTH).max(1);
        Vec::from_iter(groups.map(|_| Self::of(stretch(all.by_ref().take(WIDTH).collect()).into())))
    }

    fn of(stretch: Rc<Stretch<'a>>) -> Self {
        let (mut len, mut size, mut height) = (0, 0_u64, 0);
        let mut add = |items, bytes, levels| {
            (len, size, height) = (len + items, size.saturating_add(bytes), height.max(levels));
        };
        match &*stretch {
            Stretch::Leaf(all) => all
                .iter()
                .for_each(|it| add(1, it.size(), it.node.height())),
            Stretch::Branch(all) => all.iter().for_each(|it| add(it.len, it.size, it.height)),
        }
        Self {
            len,
            size,
            height,
            stretch,
        }
    }

    /// The child that holds `index`, or else the last, and the index within it.
    fn locate(children: &[Self], mut index: usize) -> (usize, usize) {
        let mut child = 0;
        while child + 1 < children.len() && index >= children[child].len {
            index -= children[child].len;
            child += 1;
        }
        (child, index)
    }

    pub(super) fn get(&self, index: usize) -> Option<&Rc<Item<'a>>> {
        match &*self.stretch {
            Stretch::Leaf(items) => items.get(index),
            Stretch::Branch(children) => {
                let (child, index) = Self::locate(children, index);
                children[child].get(index)
            }
        }
    }

    /// The number of items whose names sort before `name`, all of which must come first.
    pub(super) fn count_before(&self, name: &str) -> usize {
        let (mut low, mut high) = (0, self.len);
        while low < high {
            let middle = low.midpoint(high);
            match self.get(middle).is_some_and(|item| *item.name < *name) {
                true => low = middle + 1,
                false => high = middle,
            }
        }
        low
    }

    /// Takes out the item at `index` if it `removes`, and puts `new` there.
    pub(super) fn splice(&mut self, index: usize, removes: bool, new: Option<Item<'a>>) {
        if let Some(upper) = self.splice_or_split(index, removes, new) {
            *self = Self::of(Stretch::Branch(alloc::vec![self.clone(), upper]).into());
        }
    }

    /// Returns the upper half, if the stretch has grown too wide.
    fn splice_or_split(
        &mut self,
        index: usize,
        removes: bool,
        new: Option<Item<'a>>,
    ) -> Option<Self> {
        let upper = match Rc::make_mut(&mut self.stretch) {
            Stretch::Leaf(items) => {
                items.splice(index..index + usize::from(removes), new.map(Rc::new));
                (items.len() > WIDTH).then(|| Stretch::Leaf(items.split_off(WIDTH / 2)))
            }
            Stretch::Branch(children) => {
                let (child, index) = Self::locate(children, index);
                match children[child].splice_or_split(index, removes, new) {
                    Some(upper) => children.insert(child + 1, upper),
                    None if children[child].len == 0 && children.len() > 1 => {
                        drop(children.remove(child))
                    }
                    None => {}
                }
                (children.len() > WIDTH).then(|| Stretch::Branch(children.split_off(WIDTH / 2)))
            }
        };
        *self = Self::of(self.stretch.clone());
        upper.map(|upper| Self::of(upper.into()))
    }

    pub(super) fn to_vec(&self) -> Vec<Rc<Item<'a>>> {
        match &*self.stretch {
            Stretch::Leaf(items) => items.clone(),
            Stretch::Branch(children) => children.iter().flat_map(Self::to_vec).collect(),
        }
    }
}

/// A text may be too deep to be dropped by recursion.
impl Drop for Item<'_> {
    fn drop(&mut self) {
        let take = |item: &mut Self| item.node.changed.take().map(|container| container.items);
        let mut pending = Vec::from_iter(take(self));
        while let Some(rope) = pending.pop() {
            match Rc::into_inner(rope.stretch) {
                Some(Stretch::Leaf(items)) => {
                    let unshared = items.into_iter().filter_map(Rc::into_inner);
                    pending.extend(unshared.filter_map(|mut item| take(&mut item)));
                }
                Some(Stretch::Branch(children)) => pending.extend(children),
                None => {}
            }
        }
    }
}
