//! What a [`Value`](super::Value) and a [`Node`](super::document::Node) are both asked.

/// Gives the accessors to a type that has `as_number`, and whose references are trees.
macro_rules! accessors {
    ($tree:ty) => {
        $crate::value::accessors::accessors! { $tree:
            is_null Null "`null`", is_boolean Bool "`true` or `false`", is_number Number "a number",
            is_string String "a string", is_array BeginArray "an array", is_object BeginObject "an object";
            is_i64 "an integer that fits an `i64`", is_u64 "an integer that fits a `u64`",
            is_f64 "a number with a fraction or an exponent";
            as_i64 -> i64 "The integer, if this is one that fits.",
            as_u64 -> u64 "The integer, if this is one that fits.",
            as_i128 -> i128 "The integer, if this is one that fits.",
            as_u128 -> u128 "The integer, if this is one that fits.",
            as_f64 -> f64 "The nearest float, if this is a number within the range of `f64`."
        }
    };
    ($tree:ty: $($is_kind:ident $kind:ident $name:literal),*; $($is:ident $what:literal),*;
        $($as:ident -> $out:ident $doc:literal),*) => { const _: () = {
        use core::fmt;

        use $crate::text::Kind;
        use $crate::value::tree::{Shape, Tree};
        use $crate::value::{ValueIndex, show};

        impl $tree {
            /// The kind of the value's first token.
            #[inline]
            pub fn kind(&self) -> Kind {
                match self.shape() {
                    Shape::Literal(None) => Kind::Null,
                    Shape::Literal(Some(_)) => Kind::Bool,
                    Shape::Number(_) => Kind::Number,
                    Shape::String(_) => Kind::String,
                    Shape::Array(_) => Kind::BeginArray,
                    Shape::Object(_) => Kind::BeginObject,
                }
            }

            $(
                #[doc = concat!("Whether this is ", $name, ".")]
                #[inline]
                pub fn $is_kind(&self) -> bool {
                    self.kind() == Kind::$kind
                }
            )*

            /// `Some` if this is `null`.
            #[inline]
            pub fn as_null(&self) -> Option<()> {
                self.is_null().then_some(())
            }

            /// The contents, if this is `true` or `false`.
            #[inline]
            pub fn as_bool(&self) -> Option<bool> {
                let Shape::Literal(value) = self.shape() else { return None };
                value
            }

            $(
                #[doc = concat!("Whether this is ", $what, ".")]
                #[inline]
                pub fn $is(&self) -> bool {
                    self.as_number().is_some_and(|number| number.$is())
                }
            )*
            $(
                #[doc = $doc]
                #[inline]
                pub fn $as(&self) -> Option<$out> {
                    self.as_number()?.$as()
                }
            )*
        }

        /// Gives `null` for what is not there.
        impl<I: ValueIndex> core::ops::Index<I> for $tree {
            type Output = Self;

            fn index(&self, index: I) -> &Self {
                self.get(index).unwrap_or_default()
            }
        }

        /// Compact JSON, or indented by two spaces under `{:#}`.
        impl fmt::Display for $tree {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                show::display(self, f)
            }
        }

        impl fmt::Debug for $tree {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                show::debug(self, f)
            }
        }
    }; };
}
pub(super) use accessors;
