//! A sequence that is cloned in constant time, and changed anywhere in logarithmic time.

use alloc::rc::Rc;
use alloc::vec::Vec;

/// A part with more children or items than this is split.
const WIDTH: usize = 32;

#[derive(Clone)]
pub(super) struct Rope<T> {
    len: usize,
    part: Rc<Part<T>>,
}

#[derive(Clone)]
enum Part<T> {
    Leaf(Vec<T>),
    /// Never empty.
    Branch(Vec<Rope<T>>),
}

impl<T: Clone> Rope<T> {
    pub(super) fn new(items: Vec<T>) -> Self {
        let mut level = Self::group(items, Part::Leaf);
        while level.len() > 1 {
            level = Self::group(level, Part::Branch);
        }
        level
            .pop()
            .unwrap_or_else(|| Self::of(Part::Leaf(Vec::new())))
    }

    fn group<U>(children: Vec<U>, part: fn(Vec<U>) -> Part<T>) -> Vec<Self> {
        let (count, mut children) = (children.len().div_ceil(WIDTH), children.into_iter());
        Vec::from_iter((0..count).map(|_| Self::of(part(children.by_ref().take(WIDTH).collect()))))
    }

    fn of(part: Part<T>) -> Self {
        let len = match &part {
            Part::Leaf(items) => items.len(),
            Part::Branch(children) => children.iter().map(Self::len).sum(),
        };
        let part = Rc::new(part);
        Self { len, part }
    }

    pub(super) fn len(&self) -> usize {
        self.len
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

    pub(super) fn get(&self, index: usize) -> &T {
        match &*self.part {
            Part::Leaf(items) => &items[index],
            Part::Branch(children) => {
                let (child, index) = Self::locate(children, index);
                children[child].get(index)
            }
        }
    }

    pub(super) fn get_mut(&mut self, index: usize) -> &mut T {
        match Rc::make_mut(&mut self.part) {
            Part::Leaf(items) => &mut items[index],
            Part::Branch(children) => {
                let (child, index) = Self::locate(children, index);
                children[child].get_mut(index)
            }
        }
    }

    /// The number of items that are `before`, all of which must come first.
    pub(super) fn partition_point(&self, before: impl Fn(&T) -> bool) -> usize {
        let (mut low, mut high) = (0, self.len);
        while low < high {
            let middle = low.midpoint(high);
            match before(self.get(middle)) {
                true => low = middle + 1,
                false => high = middle,
            }
        }
        low
    }

    pub(super) fn insert(&mut self, index: usize, item: T) {
        if let Some(upper) = self.insert_or_split(index, item) {
            *self = Self::of(Part::Branch(alloc::vec![self.clone(), upper]));
        }
    }

    /// Returns the upper half, if the part has grown too wide.
    fn insert_or_split(&mut self, index: usize, item: T) -> Option<Self> {
        self.len += 1;
        let upper = Self::of(match Rc::make_mut(&mut self.part) {
            Part::Leaf(items) => {
                items.insert(index, item);
                Part::Leaf(upper_half(items)?)
            }
            Part::Branch(children) => {
                let (child, index) = Self::locate(children, index);
                let upper = children[child].insert_or_split(index, item)?;
                children.insert(child + 1, upper);
                Part::Branch(upper_half(children)?)
            }
        });
        self.len -= upper.len;
        Some(upper)
    }

    pub(super) fn remove(&mut self, index: usize) -> T {
        self.len -= 1;
        match Rc::make_mut(&mut self.part) {
            Part::Leaf(items) => items.remove(index),
            Part::Branch(children) => {
                let (child, index) = Self::locate(children, index);
                let item = children[child].remove(index);
                if children[child].len == 0 && children.len() > 1 {
                    children.remove(child);
                }
                item
            }
        }
    }

    pub(super) fn to_vec(&self) -> Vec<&T> {
        let (mut all, mut pending) = (Vec::with_capacity(self.len), alloc::vec![self]);
        while let Some(rope) = pending.pop() {
            match &*rope.part {
                Part::Leaf(items) => all.extend(items),
                Part::Branch(children) => pending.extend(children.iter().rev()),
            }
        }
        all
    }
}

fn upper_half<T>(children: &mut Vec<T>) -> Option<Vec<T>> {
    (children.len() > WIDTH).then(|| children.split_off(WIDTH / 2))
}
