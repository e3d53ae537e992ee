//! A map's iterators.

use alloc::string::String;
use alloc::vec;
use core::iter::FusedIterator;
use core::{fmt, slice};

use super::{Map, Member, Value};

macro_rules! iterators {
    ($($(#[$doc:meta])* $name:ident $(<$a:lifetime>)? ($inner:ty) -> $item:ty = $project:expr;)*) => {$(
        $(#[$doc])*
        #[must_use = "iterators are lazy"]
        pub struct $name<$($a,)? V = Value>(pub(super) $inner);

        impl<$($a,)? V> Iterator for $name<$($a,)? V> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.0.next().map($project)
            }

            #[inline]
            fn nth(&mut self, n: usize) -> Option<$item> {
                self.0.nth(n).map($project)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        impl<$($a,)? V> DoubleEndedIterator for $name<$($a,)? V> {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                self.0.next_back().map($project)
            }
        }

        impl<$($a,)? V> ExactSizeIterator for $name<$($a,)? V> {}
        impl<$($a,)? V> FusedIterator for $name<$($a,)? V> {}

        /// Shows the members that are left.
        impl<$($a,)? V: fmt::Debug> fmt::Debug for $name<$($a,)? V> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_map().entries(Iter(self.0.as_slice().iter())).finish()
            }
        }
    )*};
}

iterators! {
    /// From [`Map::iter`].
    Iter<'a>(slice::Iter<'a, Member<V>>) -> (&'a str, &'a V) =
        |member| (member.key.as_str(), &member.value);
    /// From [`Map::iter_mut`].
    IterMut<'a>(slice::IterMut<'a, Member<V>>) -> (&'a str, &'a mut V) =
        |member| (member.key.as_str(), &mut member.value);
    /// A map's keys and values, by value.
    IntoIter(vec::IntoIter<Member<V>>) -> (String, V) = Member::into_pair;
    /// From [`Map::keys`].
    Keys<'a>(slice::Iter<'a, Member<V>>) -> &'a str = |member| member.key.as_str();
    /// From [`Map::into_keys`].
    IntoKeys(vec::IntoIter<Member<V>>) -> String = |member| member.key.into();
    /// From [`Map::values`].
    Values<'a>(slice::Iter<'a, Member<V>>) -> &'a V = |member| &member.value;
    /// From [`Map::values_mut`].
    ValuesMut<'a>(slice::IterMut<'a, Member<V>>) -> &'a mut V = |member| &mut member.value;
    /// From [`Map::into_values`].
    IntoValues(vec::IntoIter<Member<V>>) -> V = |member| member.value;
}

macro_rules! clone_without_bound {
    ($($name:ident)*) => {$(
        impl<V> Clone for $name<'_, V> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }
    )*};
}
clone_without_bound!(Iter Keys Values);

impl<V> IntoIterator for Map<V> {
    type Item = (String, V);
    type IntoIter = IntoIter<V>;

    fn into_iter(self) -> IntoIter<V> {
        IntoIter(self.members.into_iter())
    }
}

impl<'a, V> IntoIterator for &'a Map<V> {
    type Item = (&'a str, &'a V);
    type IntoIter = Iter<'a, V>;

    fn into_iter(self) -> Iter<'a, V> {
        self.iter()
    }
}

impl<'a, V> IntoIterator for &'a mut Map<V> {
    type Item = (&'a str, &'a mut V);
    type IntoIter = IterMut<'a, V>;

    fn into_iter(self) -> IterMut<'a, V> {
        self.iter_mut()
    }
}
