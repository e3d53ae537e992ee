//! Rewrites a document that has a name twice in some object, to what a `Value` would hold.

use smallvec::{SmallVec, smallvec};

use super::tape::{Document, Elements, Node, Writer};
use crate::text::decoder::{Collector, Padded};
use crate::text::grammar::Container;
use crate::value::TakeNumber;
use crate::value::map::{self, Map};
use crate::value::tree::{Shape, Tree};

/// What makes up one value: a single node, or several objects that merge, earliest first.
type Layers<'a> = SmallVec<[&'a Node; 1]>;

enum Open<'a> {
    Array(Elements<'a>),
    Object(map::IntoIter<Layers<'a>>),
}

/// `None` if the result is too large.
#[cold]
#[inline]
pub(super) fn resolve(root: &Node, merges: bool) -> Option<Document> {
    let mut tape = Writer::default();
    let mut open = alloc::vec::Vec::from_iter(begin(&mut tape, &[root], merges));
    while let Some(innermost) = open.last_mut() {
        let (next, container) = match innermost {
            Open::Array(rest) => {
                let element = rest.next().inspect(|_| tape.element());
                (element.map(|node| smallvec![node]), Container::Array)
            }
            Open::Object(rest) => {
                let member = rest
                    .next()
                    .inspect(|(name, _)| tape.name(Padded::new(name)));
                (member.map(|(_, layers)| layers), Container::Object)
            }
        };
        match next {
            Some(layers) => open.extend(begin(&mut tape, &layers, merges)),
            None => {
                tape.close(container)?;
                open.pop();
            }
        }
    }
    tape.finish()
}

/// Writes a scalar, or opens a container and returns what goes in it.
#[inline]
fn begin<'a>(tape: &mut Writer, layers: &[&'a Node], merges: bool) -> Option<Open<'a>> {
    match layers[0].shape() {
        Shape::Literal(value) => tape.literal(value),
        Shape::Number(number) => tape.take_number(number),
        Shape::String(text) => tape.string(Padded::new(text)),
        Shape::Array(elements) => {
            tape.open(Container::Array, 0);
            return Some(Open::Array(elements));
        }
        Shape::Object(_) => {
            tape.open(Container::Object, 0);
            return Some(Open::Object(by_name(layers, merges).into_iter()));
        }
    }
    None
}

#[inline]
fn by_name<'a>(objects: &[&'a Node], merges: bool) -> Map<Layers<'a>> {
    let mut members = Map::<Layers<'a>>::new();
    for (name, value) in objects.iter().flat_map(|object| object.members()) {
        let layers = members.entry(name).or_default();
        let earlier_is_object = layers.first().is_some_and(|earlier| earlier.is_object());
        if !(merges && earlier_is_object && value.is_object()) {
            layers.clear();
        }
        layers.push(value);
    }
    members
}
