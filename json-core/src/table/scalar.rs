//! The most common field types, which the drivers handle in their own loops and not by a call.

use alloc::string::String;
use core::any::TypeId;

use super::{Field, Side, flag};
use crate::__private::Probe;

const SHIFT: u32 = flag::SCALAR.trailing_zeros();

macro_rules! scalars {
    ($($name:ident = $code:literal: $type:ty,)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Scalar {
            $($name,)*
            Other,
        }

        $(impl Probe<$type> {
            pub const SCALAR: u16 = $code << SHIFT;
        })*

        impl<S: Side> Field<S> {
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub(super) fn scalar(&self) -> Scalar {
                match (self.flags & flag::SCALAR) >> SHIFT {
                    $($code => Scalar::$name,)*
                    _ => Scalar::Other,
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
