//! The conversions of the types that only wrap a value to give it other impls.

macro_rules! wrapper {
    ($wrapper:ty) => {
        impl<T> From<T> for $wrapper {
            fn from(value: T) -> Self {
                Self(value)
            }
        }

        wrapper!($wrapper, 0);
    };
    ($wrapper:ty, $field:tt) => {
        impl<T> core::ops::Deref for $wrapper {
            type Target = T;

            fn deref(&self) -> &T {
                &self.$field
            }
        }

        impl<T> core::ops::DerefMut for $wrapper {
            fn deref_mut(&mut self) -> &mut T {
                &mut self.$field
            }
        }
    };
}

wrapper!(crate::typed::registry::Foreign<T>);
