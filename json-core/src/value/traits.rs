//! Clones, compares and hashes a `Value` without recursion, so that any depth fits any stack.

use core::convert::Infallible;
use core::hash::{Hash, Hasher};
use core::mem;

use smallvec::SmallVec;

use super::Value;
use super::tree::{Piece, equal, walk};

/// `null` stands in for a container.
#[inline]
fn clone_scalar(value: &Value) -> Value {
    match value {
        Value::Bool(flag) => Value::Bool(*flag),
        Value::Number(number) => Value::Number(number.clone()),
        Value::String(text) => Value::String(text.clone()),
        _ => Value::Null,
    }
}

impl Clone for Value {
    #[inline]
    fn clone(&self) -> Self {
        let mut whole = Self::Null;
        let mut pending = SmallVec::<[_; 16]>::new();
        let is_unfinished = |(original, _): &(&Self, &mut Self)| {
            matches!(original, Self::Array(_) | Self::Object(_))
        };
        pending.push((self, &mut whole));
        while let Some((original, copy)) = pending.pop() {
            *copy = match original {
                Self::Array(all) => Self::Array(all.iter().map(clone_scalar).collect()),
                Self::Object(all) => Self::Object(all.map_values(clone_scalar)),
                scalar => clone_scalar(scalar),
            };
            match (original, copy) {
                (Self::Array(original), Self::Array(copy)) => {
                    pending.extend(original.iter().zip(copy).filter(is_unfinished));
                }
                (Self::Object(original), Self::Object(copy)) => {
                    let pairs = original.values().zip(copy.values_mut());
                    pending.extend(pairs.filter(is_unfinished));
                }
                _ => {}
            }
        }
        drop(pending);
        whole
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        equal(self, other)
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Ok(()) = walk::<_, Infallible>(self, true, |piece| {
            mem::discriminant(&piece).hash(state);
            match piece {
                Piece::Literal(value) => value.hash(state),
                Piece::Number(number) => number.hash(state),
                Piece::String(text) | Piece::Item(Some(text)) => text.hash(state),
                Piece::Open(container) => mem::discriminant(&container).hash(state),
                Piece::Item(None) | Piece::Close(_) => {}
            }
            Ok(())
        });
    }
}
