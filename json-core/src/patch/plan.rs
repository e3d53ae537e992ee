//! Makes the draft that takes a text from what it was read as to what is to be saved.
//!
//! The text is walked together with what the type writes before and after the change. They differ
//! where the text leaves out a default, has members that the type does not know, or spells a name
//! or a value in another way.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::{self, Vec};
use core::iter::once;
use core::mem::{replace, take};

use super::align::common_ends;
use super::draft::{Container, Item, Node, Rank};
use super::lessons::{Lessons, Reach};
use super::pairing::{identity, matches, pair};
use super::text::{Layout, has_comment, split};
use crate::error::{Error, ErrorKind, Result};
use crate::pointer::Pointer;
use crate::typed::merging::name_comes_twice;
use crate::wire::outline::{Part, unquoted};

/// What the type writes for one value.
#[derive(Clone, Copy)]
pub(super) struct Versions<'a> {
    /// `None` if the old value has nothing here.
    pub(super) before: Option<Part<'a>>,
    pub(super) after: Part<'a>,
    /// As `after`, but its members are not sorted.
    pub(super) unsorted: Part<'a>,
    /// The text is known to have no comment and no unknown member.
    pub(super) is_bare: bool,
}

/// An item, and how it is to change.
struct Change<'a> {
    item: Item<'a>,
    versions: Option<Versions<'a>>,
    /// It is a new member, and is left out if nothing is written inside it.
    is_optional: bool,
}

/// A container whose items are being changed, and the items that stand before and after it.
struct Frame<'a> {
    own: Change<'a>,
    layout: Layout<'a>,
    done: Vec<Item<'a>>,
    rest: vec::IntoIter<Change<'a>>,
}

impl<'a> Change<'a> {
    fn of(item: Item<'a>, versions: Option<Versions<'a>>) -> Self {
        Self {
            item,
            versions,
            is_optional: false,
        }
    }

    fn addition(name: Option<Cow<'a, str>>, rank: Rank, versions: Versions<'a>) -> Self {
        let item = Item::new(name, Node::new(versions.after, None), rank);
        Self::of(item, Some(versions))
    }
}

/// The draft of `root`, which is the value in `text`.
pub(super) fn plan<'a>(
    text: &str,
    root: Part<'a>,
    versions: Versions<'a>,
    lessons: &Lessons,
) -> Result<Node<'a>> {
    let root = Item::new(None, Node::new(root, Some("")), Rank::First);
    let mut rest = alloc::vec![Change::of(root, Some(versions))].into_iter();
    let (mut done, mut open) = (Vec::<Item<'a>>::new(), Vec::<Frame<'a>>::new());
    loop {
        let Some(mut change) = rest.next() else {
            let Some(mut frame) = open.pop() else {
                return Ok(done[0].node.clone());
            };
            let items = replace(&mut done, frame.done);
            if !(frame.own.is_optional && items.is_empty()) {
                frame.own.item.node.changed = Some(Container::new(items, frame.layout));
                done.push(frame.own.item);
            }
            rest = frame.rest;
            continue;
        };
        let (node, new) = (&mut change.item.node, change.versions.map(|it| it.after));
        if let Some(new) = new.filter(|new| new.height() == 0 || !new.is_like(node.part)) {
            *node = Node::new(new, None);
        }
        let Some(versions) = change.versions.filter(|it| it.after.height() > 0) else {
            done.push(change.item);
            continue;
        };
        let (is_new, address) = (node.indent.is_none(), node.part.text.as_ptr().addr());
        let (items, layout) = node.indent.map(|_| split(node)).unwrap_or_default();
        let changes = match versions.after.is_object() {
            true => object(items, is_new, versions, open.len(), lessons),
            false => array(items, is_new, versions, lessons.reach),
        };
        open.push(Frame {
            own: change,
            layout,
            done: take(&mut done),
            rest,
        });
        let offset = || (address - text.as_ptr().addr()) as u64;
        let path = || Pointer::from_iter(open[1..].iter().map(token));
        let place = |error: Error| error.at(path(), offset()).finish();
        rest = changes.map_err(place)?.into_iter();
    }
}

/// The name or index of a container, in the text that is being written.
fn token(frame: &Frame<'_>) -> String {
    match frame.own.item.name_size {
        0 => frame.done.len().to_string(),
        _ => frame.own.item.name.to_string(),
    }
}

/// The changes to the members of an object inside `depth` containers, which `is_new` to the text.
fn object<'a>(
    items: Vec<Item<'a>>,
    is_new: bool,
    versions: Versions<'a>,
    depth: usize,
    lessons: &Lessons,
) -> Result<Vec<Change<'a>>> {
    let before = versions.before.map(Part::members).unwrap_or_default();
    let (after, unsorted) = (versions.after.members(), versions.unsorted.members());
    let mut places = BTreeMap::new();
    for (index, item) in items.iter().enumerate() {
        let place = places.entry(item.name.clone());
        place.and_modify(|it| *it = None).or_insert(Some(index));
    }
    let is_foreign = |name: &&str| !before.contains_key(*name) && !after.contains_key(*name);
    let foreign = places.keys().map(|name| &**name).find(is_foreign);
    let differs = |name: &str| before.get(name) != after.get(name);
    let is_changed_scalar =
        |(name, new): (&Cow<'_, str>, &Part<'_>)| new.height() == 0 && differs(name);
    let writes_all =
        lessons.reach >= Reach::Siblings && (is_new || after.iter().any(is_changed_scalar));
    let was_misread = |name: &str| lessons.was_misread(versions.after, name);
    let is_needed = |name: &str| writes_all || lessons.needs(versions.after, depth, name);

    let mut names = Vec::from_iter(after.keys().chain(before.keys()).cloned());
    names.extend(places.keys().filter(|name| was_misread(name)).cloned());
    names.retain(|name| differs(name) || is_needed(name));
    names.sort_by_cached_key(|name| (unsorted.get(name).map(|it| it.text.as_ptr()), name.clone()));
    names.dedup();

    let mut changes = Vec::from_iter(items.into_iter().map(|item| Some(Change::of(item, None))));
    for name in names {
        let lesson = lessons.about(depth, &name);
        // An object of one member may be a variant, whose aliases are no duplicates.
        let is_variant = lesson.is_some_and(|it| it.was_refused)
            && places.len() == 1
            && before.len() == 1
            && before.contains_key(&name);
        let spellings = lesson.iter().flat_map(|it| &it.spellings);
        let spellings = spellings.map(|it| &**it).filter(is_foreign);
        let spellings = spellings.chain(foreign.filter(|_| is_variant));
        let place = match once(&*name).chain(spellings).find_map(|it| places.get(it)) {
            Some(None) => return Err(name_comes_twice(&name)),
            place => place.copied().flatten(),
        };
        let (old, rank) = (before.get(&name).copied(), Rank::Added(changes.len()));
        let is_needed = is_needed(&name);
        let inner = after.get(&name).map(|&after| Versions {
            before: old,
            after,
            unsorted: unsorted.get(&name).copied().unwrap_or(after),
            ..versions
        });
        // Reading this shows whether the text has the name in another spelling.
        let probe = |value, rank| {
            let item = Item::new(Some(name.clone()), Node::new(value, Some("")), rank);
            Some(Change::of(item, None))
        };
        match (place, inner, old.or(inner.map(|it| it.after))) {
            (Some(index), None, _) => changes[index] = None,
            (Some(index), Some(_), _) if differs(&name) || was_misread(&name) => {
                if let Some(change) = &mut changes[index] {
                    change.versions = inner;
                }
            }
            (None, _, Some(value)) if lessons.seeks_spelling(depth, &name) => {
                changes.push(probe(value, Rank::First))
            }
            (None, None, Some(old)) if is_needed && foreign.is_some() => {
                changes.push(probe(old, rank))
            }
            (None, Some(inner), _) => {
                let is_zero = matches!(inner.after.text, "null" | "false" | "0" | "0.0" | "\"\"");
                let is_known = versions.before.is_some_and(Part::is_object)
                    || lessons.reach >= Reach::NonZeros;
                if is_needed || old.is_some() || inner.after.height() > 0 || is_known && !is_zero {
                    let mut change = Change::addition(Some(name.clone()), rank, inner);
                    change.is_optional = !is_needed;
                    changes.push(Some(change));
                }
            }
            _ => {}
        }
    }
    Ok(Vec::from_iter(changes.into_iter().flatten()))
}

fn array<'a>(
    items: Vec<Item<'a>>,
    is_new: bool,
    versions: Versions<'a>,
    reach: Reach,
) -> Result<Vec<Change<'a>>> {
    let before = versions.before.filter(|_| !is_new);
    let before = before.map(Part::elements).unwrap_or_default();
    let after = versions.after.elements();
    let unsorted = match core::ptr::eq(versions.unsorted.text, versions.after.text) {
        true => Vec::new(),
        false => versions.unsorted.elements(),
    };
    let mut pairing = pair(&before, &after);
    let set = places_in_set(&items, &before, &after);
    let is_set = set.is_some();
    let places = set.unwrap_or_else(|| Vec::from_iter((0..before.len()).map(Some)));
    for (source, &new) in pairing.sources.iter().zip(&after).filter(|_| is_set) {
        // A place in a set says nothing.
        let is_other = |&at: &usize| identity(before[at]) != identity(new);
        pairing.guesses.extend(source.filter(is_other));
    }
    let mut olds = alloc::vec![Part::NULL; items.len()];
    for (place, &old) in places.iter().zip(&before) {
        place.iter().for_each(|&place| olds[place] = old);
    }
    let mut guessed = alloc::vec![reach == Reach::Arrays; items.len()];
    for place in pairing.guesses.iter().filter_map(|&at| places[at]) {
        guessed[place] = true;
    }
    if !versions.is_bare
        && (0..items.len()).any(|place| guessed[place] && has_extras(&items[place], olds[place]))
    {
        let message = "it is not clear which element has become which, and comments or unknown members depend on that";
        return Err(Error::new(ErrorKind::InvalidValue, message)
            .with_hint("save after each change to the array, or use `apply_to_text`"));
    }

    let (mut spare, mut changes) = (Vec::from_iter(items.into_iter().map(Some)), Vec::new());
    for (index, (source, &after)) in pairing.sources.into_iter().zip(&after).enumerate() {
        let at = source.filter(|_| reach < Reach::Arrays);
        let place = at.and_then(|at| places[at]);
        let is_same = at.is_some_and(|at| before[at] == after);
        let inner = Versions {
            before: place.map(|place| olds[place]),
            after,
            unsorted: unsorted.get(index).copied().unwrap_or(after),
            is_bare: versions.is_bare || place.is_some_and(|place| guessed[place]),
        };
        match place.and_then(|place| spare[place].take()) {
            Some(mut item) => {
                if pairing.is_moved[index] && !is_set {
                    item.rank = Rank::Added(index);
                }
                changes.push(Change::of(item, (!is_same).then_some(inner)));
            }
            None if is_same => {}
            None => changes.push(Change::addition(None, Rank::Added(index), inner)),
        }
    }
    if is_set && reach < Reach::Arrays {
        // What could not be told apart stays, and what is new goes last.
        for place in places.into_iter().flatten() {
            spare[place] = None;
        }
        let unplaced = spare.into_iter().flatten();
        changes.extend(unplaced.map(|item| Change::of(item, None)));
        changes.sort_by_key(|change| change.item.rank);
    }
    Ok(changes)
}

/// Where the text has each old element, if not at its index. A set has them in another order, and
/// perhaps more than once.
fn places_in_set(
    items: &[Item<'_>],
    before: &[Part<'_>],
    after: &[Part<'_>],
) -> Option<Vec<Option<usize>>> {
    let (head, tail) = common_ends(before, after);
    let mut sample = (head..before.len() - tail).chain((0..before.len()).take(4));
    let is_as_long = items.len() == before.len();
    if is_as_long && sample.all(|at| identity(items[at].node.part) == identity(before[at])) {
        return None;
    }
    let own = items.iter().map(|item| item.node.part).enumerate();
    let found = matches(before.iter().copied().enumerate(), own, identity);
    let mut places = alloc::vec![None; before.len()];
    for &(at, place) in &found {
        places[at] = Some(place);
    }
    (!is_as_long || found.iter().any(|(at, place)| at != place)).then_some(places)
}

/// Whether the text has more for an element than the type has `written`: comments or unknown members.
fn has_extras(element: &Item<'_>, written: Part<'_>) -> bool {
    let mut pending = alloc::vec![(element.node.part, written)];
    while let Some((text, written)) = pending.pop() {
        let (members, mut elements) = (written.members(), written.elements().into_iter());
        for entry in text.entries() {
            match members.get(&unquoted(entry.name)) {
                _ if text.is_array() => {
                    pending.push((entry.value, elements.next().unwrap_or(Part::NULL)))
                }
                Some(&member) => pending.push((entry.value, member)),
                None => return true,
            }
        }
    }
    has_comment(element.node.part.text) || element.has_comments()
}
