//! Clones, compares and hashes a `Value` without recursion, so that any depth fits any stack.

use core::hash::{Hash, Hasher};
use core::mem;

use smallvec::SmallVec;

use super::Value;

/// The containers that are still to be visited.
type Pending<T> = SmallVec<[T; 16]>;

impl Value {
    fn is_container(&self) -> bool {
        matches!(self, Self::Array(_) | Self::Object(_))
    }

    /// `null` stands in for a container.
    #[inline]
    fn clone_scalar(&self) -> Self {
        match self {
            Self::Bool(value) => Self::Bool(*value),
            Self::Number(number) => Self::Number(number.clone()),
            Self::String(text) => Self::String(text.clone()),
            _ => Self::Null,
        }
    }

    fn clone_one_level(&self) -> Self {
        match self {
            Self::Array(elements) => Self::Array(elements.iter().map(Self::clone_scalar).collect()),
            Self::Object(members) => Self::Object(members.map_values(Self::clone_scalar)),
            scalar => scalar.clone_scalar(),
        }
    }
}

impl Clone for Value {
    fn clone(&self) -> Self {
        let mut whole = Self::Null;
        let mut pending = Pending::new();
        let is_unfinished = |(original, _): &(&Self, &mut Self)| original.is_container();
        pending.push((self, &mut whole));
        while let Some((original, copy)) = pending.pop() {
            *copy = original.clone_one_level();
            match (original, copy) {
                (Self::Array(original), Self::Array(copy)) => {
                    pending.extend(original.iter().zip(copy).filter(is_unfinished));
                }
                (Self::Object(original), Self::Object(copy)) => {
                    pending.extend(
                        original
                            .values()
                            .zip(copy.values_mut())
                            .filter(is_unfinished),
                    );
                }
                _ => {}
            }
        }
        drop(pending);
        whole
    }
}

/// Compares two scalars, or the sizes of two containers, whose items are left for later.
#[inline]
fn may_be_equal<'a>(
    left: &'a Value,
    right: &'a Value,
    pending: &mut Pending<[&'a Value; 2]>,
) -> bool {
    let is_same_size = match (left, right) {
        (Value::Null, Value::Null) => return true,
        (Value::Bool(left), Value::Bool(right)) => return left == right,
        (Value::Number(left), Value::Number(right)) => return left == right,
        (Value::String(left), Value::String(right)) => return left == right,
        (Value::Array(left), Value::Array(right)) => left.len() == right.len(),
        (Value::Object(left), Value::Object(right)) => left.len() == right.len(),
        _ => return false,
    };
    pending.push([left, right]);
    is_same_size
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        let mut pending = Pending::new();
        let mut is_equal = may_be_equal(self, other, &mut pending);
        while is_equal && let Some(pair) = pending.pop() {
            is_equal = match pair {
                [Self::Array(left), Self::Array(right)] => (left.iter().zip(right))
                    .all(|(left, right)| may_be_equal(left, right, &mut pending)),
                [Self::Object(left), Self::Object(right)] => {
                    left.iter().enumerate().all(|(position, (name, left))| {
                        let right = right.get_near(position, name);
                        right.is_some_and(|right| may_be_equal(left, right, &mut pending))
                    })
                }
                _ => false,
            };
        }
        is_equal
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mut pending = Pending::new();
        pending.push(self);
        while let Some(value) = pending.pop() {
            mem::discriminant(value).hash(state);
            match value {
                Self::Null => {}
                Self::Bool(value) => value.hash(state),
                Self::Number(number) => number.hash(state),
                Self::String(text) => text.hash(state),
                Self::Array(elements) => {
                    state.write_usize(elements.len());
                    pending.extend(elements);
                }
                Self::Object(members) => {
                    state.write_usize(members.len());
                    for member in members.sorted_members() {
                        member.key.as_str().hash(state);
                        pending.push(&member.value);
                    }
                }
            }
        }
    }
}
