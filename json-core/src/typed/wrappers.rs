//! The conversions of the types that only wrap a value to give it other impls.

macro_rules! wrapper {
    ($wrapper:ty) => {
        impl<T> From<T> for $wrapper {
            fn from(value: T) -> Self {
                Self(value)
            }
        }

        impl<T> core::ops::Deref for $wrapper {
            type Target = T;

            fn deref(&self) -> &T {
                &self.0
            }
        }

        impl<T> core::ops::DerefMut for $wrapper {
            fn deref_mut(&mut self) -> &mut T {
                &mut self.0
            }
        }
    };
}

wrapper!(crate::typed::registry::Foreign<T>);
