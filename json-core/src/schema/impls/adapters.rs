//! The adapters that the derives choose, and the types that only wrap a value.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::sync::Arc;
use core::cell::{Cell, RefCell};
use core::cmp::Reverse;
use core::marker::PhantomData;
use core::num::{Saturating, Wrapping};
#[cfg(feature = "std")]
use std::sync::{Mutex, RwLock};

use super::scalars::some_string;
use crate::impls::spanned::Spanned;
use crate::schema::form::{Author, Form, Wrapper};
use crate::schema::{FormatSchema, JsonSchema, Schema, SchemaAs};
use crate::typed::adapter::{
    Formatted, Member, Optional, Own, OwnedCow, Patchable, Plain, Quoted, Registered, Stringify,
    StringifyFormat, Text, Unregistered, Unregistrable, WithModes,
};
use crate::typed::registry::Foreign;

/// Stands for the adapter of `marshal_with` and its like.
pub struct Function;

/// `schema_as`, on a field that goes through its type's own impl or not.
pub struct Described<S: ?Sized, const IS_OWN: bool>(PhantomData<S>);

adapters! {
    [T: JsonSchema + ?Sized] Plain => |_| Schema::of::<T>();
    [T: JsonSchema + ?Sized] OwnedCow => |_| Schema::of::<T>();
    [T: JsonSchema + ?Sized] Own => |_| Schema::of::<T>();
    [T: ?Sized] Unregistered => |_| Schema::unknown();
    [T: ?Sized] Function => |_| Schema::unknown();
    [T: ?Sized] Text => |_| some_string();
    [T: JsonSchema + ?Sized] Quoted => |_| Schema::of::<T>().inside(Wrapper::Quoted);
    [F, T: FormatSchema<F> + ?Sized] Formatted<F> => |direction| {
        T::__describe_format(direction).inside(Wrapper::Registered(typeid::of::<T>()))
    };
    [T: ?Sized, A: SchemaAs<T>] Registered<A> => |direction| {
        A::__describe(direction).inside(Wrapper::Registered(typeid::of::<T>()))
    };
    [T: ?Sized, A: SchemaAs<T>] Unregistrable<A> => |direction| A::__describe(direction);
    [T: ?Sized, A: SchemaAs<T>] Stringify<A> => |direction| A::__describe(direction).inside(Wrapper::Quoted);
    [T: ?Sized, A: SchemaAs<T>] StringifyFormat<A> => |direction| A::__describe(direction).inside(Wrapper::Quoted);
    [T: ?Sized, A: SchemaAs<T>] Member<A> => |direction| A::__describe(direction).inside(Wrapper::Member);
    [T: ?Sized, A: SchemaAs<T>] Optional<A> => |direction| A::__describe(direction).inside(Wrapper::Optional);
    [T: ?Sized, A: SchemaAs<T>] Patchable<A> => |direction| {
        Schema::any_of([A::__describe(direction), Form::Null.into()]).inside(Wrapper::Patchable)
    };
    [T: ?Sized, A: SchemaAs<T>, const MODES: u8] WithModes<MODES, A> => |direction| {
        A::__describe(direction).inside(Wrapper::Modes(MODES))
    };
    [T: ?Sized, S: JsonSchema + ?Sized, const IS_OWN: bool] Described<S, IS_OWN> => |_| {
        Schema::of::<S>().by(if IS_OWN { Author::Impl } else { Author::Adapter })
    };
}

types! {
    [T] Foreign<T> => Schema::unknown();
}

/// `$adapter`, which holds an `A`, is the adapter of `$type`, which holds a `T`.
macro_rules! wrappers {
    ($($(#[$gate:meta])* [$($bound:tt)*] $type:ty, $adapter:ty => $wrapper:ident;)*) => {$(
        $(#[$gate])*
        container_schemas!([T: $($bound)*] $type, $adapter => |held| held.inside(Wrapper::$wrapper));
    )*};
}

wrappers! {
    [] Option<T>, Option<A> => Option;
    [?Sized] &T, Box<A> => Pointer;
    [?Sized] &mut T, Box<A> => Pointer;
    [?Sized + ToOwned] Cow<'_, T>, Box<A> => Pointer;
    [?Sized] Box<T>, Box<A> => Pointer;
    [?Sized] Rc<T>, Rc<A> => Pointer;
    [?Sized] Arc<T>, Arc<A> => Pointer;
    [] Cell<T>, Cell<A> => Cell;
    [] RefCell<T>, RefCell<A> => Cell;
    [] Reverse<T>, Reverse<A> => Cell;
    [] Wrapping<T>, Wrapping<A> => Cell;
    [] Saturating<T>, Saturating<A> => Cell;
    #[cfg(feature = "std")] [] Mutex<T>, Mutex<A> => Cell;
    #[cfg(feature = "std")] [] RwLock<T>, RwLock<A> => Cell;
    [] Spanned<T>, Spanned<A> => Transparent;
}
