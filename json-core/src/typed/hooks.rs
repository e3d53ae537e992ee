//! What the traits' hidden methods tell about a type or a value.

pub use crate::text::encoder::Glance;

/// What the rules for omitting need to know about a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Present,
    /// `false`, 0, or of length 0: empty to Go's v1.
    Empty,
    None,
    Some,
    /// The outer `None` of an `Option<Option<T>>`, which a field never writes.
    Absent,
    /// The `Some(None)` of an `Option<Option<T>>`, which a field always writes.
    Null,
}

impl Presence {
    /// The presence of a wrapper around this value, which is no longer a nested option.
    #[inline]
    pub(crate) fn wrapped(self) -> Self {
        match self {
            Self::Absent => Self::None,
            Self::Null => Self::Some,
            other => other,
        }
    }
}

/// What writers need to know about a type. It is no associated constant, since `dyn JsonMarshal`
/// could have none.
#[derive(Clone, Copy)]
pub struct Facts {
    pub(crate) is_option: bool,
    /// A glance may tell all of its JSON.
    pub(crate) is_scalar: bool,
    /// The places in its JSON where it may have an integer, one bit each: the value itself, an
    /// element (one bit higher for each array around it), or a member of some name.
    pub integers: u128,
    /// Likewise for a float.
    pub floats: u128,
}

impl Facts {
    const BARE: u128 = 1;
    const MEMBERS: u128 = !0xff;

    /// Those of a hand-written impl, which may well write a number.
    pub(crate) const UNKNOWN: Self = Self::with_numbers(Self::BARE, Self::BARE);
    pub(crate) const NO_NUMBERS: Self = Self::with_numbers(0, 0);
    pub(crate) const INTEGER: Self = Self::with_numbers(Self::BARE, 0);
    pub(crate) const FLOAT: Self = Self::with_numbers(0, Self::BARE);

    #[inline]
    pub const fn with_numbers(integers: u128, floats: u128) -> Self {
        Self {
            is_option: false,
            is_scalar: false,
            integers,
            floats,
        }
    }

    #[inline]
    pub const fn scalar(self) -> Self {
        Self {
            is_scalar: true,
            ..self
        }
    }

    #[inline]
    pub(crate) const fn in_option(self) -> Self {
        Self {
            is_option: true,
            ..self.scalar()
        }
    }

    #[inline]
    pub(crate) const fn in_array(self) -> Self {
        Self::with_numbers(self.integers << 1, self.floats << 1)
    }

    #[inline]
    pub(crate) fn in_map(self) -> Self {
        let members = |places| if places == 0 { 0 } else { Self::MEMBERS };
        Self::with_numbers(members(self.integers), members(self.floats))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Optionality {
    Plain,
    Option,
    /// `Option<Option<T>>`.
    Nested,
}
