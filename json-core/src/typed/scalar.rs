//! The most common field types, which the loops for derived types handle without a call.

use alloc::string::String;
use core::any::TypeId;

/// One of those types.
pub trait IsScalar {
    const KIND: Scalar;
}

macro_rules! scalars {
    ($($name:ident = $code:literal: $type:ty,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Scalar {
            Other = 0,
            $($name = $code,)*
        }

        $(impl IsScalar for $type {
            const KIND: Scalar = Scalar::$name;
        })*

        impl Scalar {
            pub(crate) const fn is_option(self) -> bool { false }
            pub(crate) const fn inner(self) -> Self { self }
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub(crate) const fn from_code(code: u32) -> Self {
                match code {
                    $($code => Self::$name,)*
                    _ => Self::Other,
                }
            }
        }

        /// Whether a function registered for this type would be missed by those loops.
        pub(crate) fn is_scalar(id: TypeId) -> bool {
            [$(TypeId::of::<$type>()),*].contains(&id)
        }
    };
}

scalars! {
    String = 1: String,
    Bool = 2: bool,
    U32 = 3: u32,
    U64 = 4: u64,
    I32 = 5: i32,
    I64 = 6: i64,
    F64 = 7: f64,
}
