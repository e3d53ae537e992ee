//! Lets a generic impl find out that its type is `'static`, and so has a `TypeId`.
//!
//! Erasing lifetimes instead would be unsound: a function registered for `Foo<'static>` could
//! keep a short borrow. Here each impl proves the bound to a visitor, and a container asks its
//! elements.

use core::any::{Any, TypeId};
use core::marker::PhantomData;

use super::traits::{JsonMarshal, JsonUnmarshal};

/// Something to do once `T` is known to be `'static`.
pub trait IfStatic<T> {
    type Out;

    fn run(self) -> Self::Out
    where
        T: 'static;
}

pub(crate) struct Identify;

impl<T> IfStatic<T> for Identify {
    type Out = TypeId;

    #[inline]
    fn run(self) -> TypeId
    where
        T: 'static,
    {
        TypeId::of::<T>()
    }
}

pub struct AsAny<'a, T>(pub &'a T);

impl<'a, T> IfStatic<T> for AsAny<'a, T> {
    type Out = &'a dyn Any;

    #[inline]
    fn run(self) -> &'a dyn Any
    where
        T: 'static,
    {
        self.0
    }
}

/// Asks through one trait or the other: `Via` is [`Marshal`] or [`Unmarshal`].
pub(crate) trait Ask<Via>: Sized {
    fn ask<V: IfStatic<Self>>(visitor: V) -> Option<V::Out>;
}

pub(crate) struct Marshal;
pub(crate) struct Unmarshal<'de>(PhantomData<&'de ()>);

impl<T: JsonMarshal> Ask<Marshal> for T {
    #[inline]
    fn ask<V: IfStatic<T>>(visitor: V) -> Option<V::Out> {
        T::__if_static(visitor)
    }
}

impl<'de, T: JsonUnmarshal<'de>> Ask<Unmarshal<'de>> for T {
    #[inline]
    fn ask<V: IfStatic<T>>(visitor: V) -> Option<V::Out> {
        T::__if_static(visitor)
    }
}

/// A visitor for the type `Whole`, posing as one for its parts. `static_parts!` says which.
pub(crate) struct Lift<V, Whole>(pub(crate) V, PhantomData<fn() -> Whole>);

impl<V, Whole> Lift<V, Whole> {
    #[inline]
    pub(crate) fn new(visitor: V) -> Self {
        Self(visitor, PhantomData)
    }
}

/// Asks `A` and then `B`.
#[inline]
pub(crate) fn both<Via, A: Ask<Via>, B: Ask<Via>, V: IfStatic<(A, B)>>(
    visitor: V,
) -> Option<V::Out> {
    A::ask(AfterFirst::<V, Via, B>(visitor, PhantomData)).flatten()
}

struct AfterFirst<V, Via, B>(V, PhantomData<fn() -> (Via, B)>);
struct AfterSecond<V, A>(V, PhantomData<fn() -> A>);

impl<Via, A, B: Ask<Via>, V: IfStatic<(A, B)>> IfStatic<A> for AfterFirst<V, Via, B> {
    type Out = Option<V::Out>;

    #[inline]
    fn run(self) -> Self::Out
    where
        A: 'static,
    {
        B::ask(AfterSecond::<V, A>(self.0, PhantomData))
    }
}

impl<A: 'static, B, V: IfStatic<(A, B)>> IfStatic<B> for AfterSecond<V, A> {
    type Out = V::Out;

    #[inline]
    fn run(self) -> V::Out
    where
        B: 'static,
    {
        self.0.run()
    }
}

/// Lets functions be registered for a type whose impl is written by hand. Put it inside the
/// `impl` of [`JsonMarshal`](crate::JsonMarshal), of [`JsonUnmarshal`](crate::JsonUnmarshal), or of both.
///
/// The type must be `'static`. Without this line, a call that has a function registered for the
/// type fails, since the function could not be honoured.
///
/// ```
/// use json_core::{Encoder, JsonMarshal, Marshalers, Options, Result};
///
/// struct Secret(String);
///
/// impl JsonMarshal for Secret {
///     json_core::registrable!();
///
///     fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
///         enc.marshal(&self.0)
///     }
/// }
///
/// let redact = Marshalers::new().with(|enc: &mut Encoder<'_>, _: &Secret| enc.marshal("***"));
/// let text = Options::new().marshalers(redact).marshal(&Secret("hunter2".into()))?;
/// assert_eq!(text, r#""***""#);
/// # Ok::<(), json_core::Error>(())
/// ```
#[macro_export]
macro_rules! registrable {
    () => {
        #[inline]
        fn __as_any(&self) -> $crate::__private::Option<&dyn $crate::__private::Any> {
            $crate::__private::Option::Some(self)
        }

        $crate::__registrable_to_read!();
    };
    (|$visitor:ident| $ask:expr) => {
        #[inline]
        fn __as_any(&self) -> $crate::__private::Option<&dyn $crate::__private::Any> {
            let $visitor = $crate::__private::AsAny(self);
            $ask
        }

        #[inline]
        fn __if_static<__V: $crate::__private::IfStatic<Self>>(
            $visitor: __V,
        ) -> $crate::__private::Option<__V::Out> {
            $ask
        }
    };
}
