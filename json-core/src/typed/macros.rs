//! The boilerplate of the crate's own impls, which override the hidden methods and so skip the
//! checks that hand-written impls go through.
//!
//! Every method is `inline`, so that a debug build compiles only those of the types that it uses.

/// The public and the hidden method that write, in an impl of any of the traits. `$this` is `self`
/// or a name.
macro_rules! write_methods {
    ($public:ident $hidden:ident as $adapter:ty, |$this:ident: &$type:ty, $slot:ident| $body:expr) => {
        #[inline]
        fn $public(
            $this: &$type,
            enc: &mut $crate::text::Encoder<'_>,
        ) -> $crate::error::Result<()> {
            enc.marshal_as::<$type, $adapter>($this)
        }

        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn $hidden<'s>(
            $this: &$type,
            $slot: $crate::typed::slot::Slot<'s, '_>,
        ) -> $crate::error::Result<$crate::typed::slot::Written<'s>> {
            $body
        }
    };
}

/// As `write_methods!`, for reading and merging. A format has no hidden method that merges.
macro_rules! read_methods {
    (
        $de:lifetime, $read:ident $merge:ident $hidden:ident as $adapter:ty, $this:ident: $type:ty,
        |$dec:ident, $pos:ident, $out:ident| $body:expr
        $(, merge |$merge_dec:ident, $merge_pos:ident| $merge_body:expr)?
    ) => {
        #[inline]
        fn $read(dec: &mut $crate::text::Decoder<$de>) -> $crate::error::Result<$type> {
            dec.unmarshal_as::<$type, $adapter>()
        }

        #[inline]
        fn $merge($this: &mut $type, dec: &mut $crate::text::Decoder<$de>) -> $crate::error::Result<()> {
            dec.merge_as::<$type, $adapter>($this)
        }

        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn $hidden<'s>(
            $dec: &mut $crate::text::Decoder<$de>,
            $pos: usize,
            $out: $crate::typed::target::Target<'s, $type>,
        ) -> $crate::error::Result<$crate::typed::target::Filled<'s>> {
            $body
        }

        $(#[inline]
        fn __merge(
            $this: &mut $type,
            $merge_dec: &mut $crate::text::Decoder<$de>,
            $merge_pos: usize,
        ) -> $crate::error::Result<usize> {
            $merge_body
        })?
    };
}

/// In an impl of `JsonMarshal`: writes by steps. The body gives a `Result` of the value's end.
macro_rules! writes {
    (|$value:ident, $enc:ident, $pos:ident| $body:expr) => {
        write_methods!(marshal_json __write as $crate::typed::adapter::Own, |self: &Self, slot| {
            let ($value, $enc, $pos) = (self, slot.enc, slot.pos);
            $crate::typed::slot::Written::of($body)
        });
    };
}

/// As `writes!`, in an impl of `MarshalAs<$type>`.
macro_rules! writes_as {
    (|$value:ident: &$type:ty, $enc:ident, $pos:ident| $body:expr) => {
        write_methods!(marshal_as __write as Self, |$value: &$type, slot| {
            let ($enc, $pos) = (slot.enc, slot.pos);
            $crate::typed::slot::Written::of($body)
        });
    };
}

/// In an impl of `JsonUnmarshal<'de>`: reads by steps. The body gives a `Result` of the value and
/// its end. Merging replaces the value, as for any scalar, unless `merge` says how. `facts` are the
/// fields of its `ReadFacts` that are not the usual ones.
macro_rules! reads {
    ($de:lifetime, |$dec:ident, $pos:ident| $body:expr $(, facts $facts:tt)?) => {
        reads!($de, |$dec, $pos| $body, merge |value, dec, pos| {
            $crate::typed::adapter::replace_scalar::<Self, $crate::typed::adapter::Own>(value, dec, pos)
        } $(, facts $facts)?);
    };
    ($de:lifetime, |$dec:ident, $pos:ident| $body:expr, merge $($rest:tt)*) => {
        reads!($de, |$dec, $pos, out| out.take($body), merge $($rest)*);
    };
    (
        $de:lifetime, |$dec:ident, $pos:ident, $out:ident| $body:expr,
        merge |$value:ident, $merge_dec:ident, $merge_pos:ident| $merge:expr
        $(, facts { $($fact:ident: $is:expr),* $(,)? })?
    ) => {
        read_methods!($de, unmarshal_json merge_json __read as $crate::typed::adapter::Own, self: Self,
            |$dec, $pos, $out| $body,
            merge |$merge_dec, $merge_pos| { let $value = self; $merge });

        const __READ_FACTS: $crate::typed::read_facts::ReadFacts<Self> = $crate::typed::read_facts::ReadFacts {
            $($($fact: $is,)*)?
            clone: $crate::__copier!(Self, Self),
            ..$crate::typed::read_facts::ReadFacts::usual::<$crate::typed::adapter::Own>()
        };
    };
}

/// As `reads!`, in an impl of `UnmarshalAs<'de, $type>`. The body fills `$out`.
macro_rules! reads_as {
    ($de:lifetime, $type:ty, |$dec:ident, $pos:ident, $out:ident| $body:expr) => {
        read_methods!($de, unmarshal_as merge_as __read as Self, value: $type, |$dec, $pos, $out| $body,
            merge |dec, pos| $crate::typed::adapter::replace_scalar::<$type, Self>(value, dec, pos));
    };
    ($de:lifetime, $type:ty, |$dec:ident, $pos:ident, $out:ident| $body:expr, merge |$value:ident, $($merge:tt)*) => {
        read_methods!($de, unmarshal_as merge_as __read as Self, $value: $type, |$dec, $pos, $out| $body,
            merge |$($merge)*);
    };
}

/// In an impl of `JsonMarshal`: is written as `$adapter` writes it.
macro_rules! marshals_through {
    ($adapter:ty) => {
        marshals_through!($adapter, <$adapter as $crate::typed::adapter::MarshalAs<Self>>);
    };
    ($adapter:ty, $($from:tt)*) => {
        write_methods!(marshal_json __write as $adapter, |self: &Self, slot| $($from)*::__write(self, slot));
        same_to_write!(self: Self, [$($from)*], is_json_zero = is_zero_as, presence, glance);
    };
}

/// In an impl of `JsonUnmarshal<'de>`: is read as `$adapter` reads it.
macro_rules! unmarshals_through {
    ($de:lifetime, $adapter:ty) => {
        unmarshals_through!($de, $adapter, <$adapter as $crate::typed::adapter::UnmarshalAs<$de, Self>>);
    };
    ($de:lifetime, $adapter:ty, $($from:tt)*) => {
        read_methods!($de, unmarshal_json merge_json __read as $adapter, self: Self,
            |dec, pos, out| $($from)*::__read(dec, pos, out),
            merge |dec, pos| $($from)*::__merge(self, dec, pos));
        same_to_read!(Self, json_zero = $($from)*::zero_as, $($from)*::__READ_FACTS);
    };
}

/// In an impl of `JsonMarshal` or `MarshalAs`: takes its test for zero, and the hooks that are
/// listed, from the impl `$from`.
macro_rules! same_to_write {
    ($this:ident: $type:ty, $from:tt, $is_zero:ident = $their_test:ident $(, $hook:ident)*) => {
        same_to_write!(@ $this: $type, $from, $is_zero = $their_test -> bool);
        $(same_to_write!(@$hook $this: $type, $from);)*
    };
    (@presence $this:ident: $type:ty, $from:tt) => {
        same_to_write!(@ $this: $type, $from, __presence = __presence -> $crate::typed::hooks::Presence);
    };
    (@glance $this:ident: $type:ty, [$($from:tt)*]) => {
        #[inline]
        fn __glance<'v>($this: &'v $type) -> $crate::typed::hooks::Glance<'v> {
            $($from)*::__glance($this)
        }
    };
    (@facts $this:ident: $type:ty, [$($from:tt)*]) => {
        #[inline]
        fn __facts() -> $crate::typed::hooks::Facts where $type: Sized {
            $($from)*::__facts()
        }
    };
    (@bytes $this:ident: $type:ty, [$($from:tt)*]) => {
        #[inline]
        fn __as_bytes(items: &[$type]) -> Option<&[u8]> where $type: Sized {
            $($from)*::__as_bytes(items)
        }
    };
    (@ $this:ident: $type:ty, [$($from:tt)*], $ours:ident = $theirs:ident -> $answer:ty) => {
        #[inline]
        fn $ours($this: &$type) -> $answer {
            $($from)*::$theirs($this)
        }
    };
}

/// In an impl of `JsonUnmarshal` or `UnmarshalAs`: has the zero and the facts of another impl.
macro_rules! same_to_read {
    ($type:ty, $zero_method:ident = $zero:expr, $facts:expr) => {
        #[inline]
        fn $zero_method() -> Option<$type> {
            $zero()
        }

        const __READ_FACTS: $crate::typed::read_facts::ReadFacts<$type> = $facts;
    };
}

/// In an impl of `MarshalFormat` or `UnmarshalFormat`: the format is what `$adapter` does.
macro_rules! format_through {
    ($de:lifetime, $adapter:ty) => {
        read_methods!($de, unmarshal_format merge_format __read_format as $adapter, self: Self,
            |dec, pos, out| <$adapter as $crate::typed::adapter::UnmarshalAs<$de, Self>>::__read(dec, pos, out));
    };
    ($adapter:ty) => {
        write_methods!(marshal_format __write_format as $adapter,
            |self: &Self, slot| <$adapter as $crate::typed::adapter::MarshalAs<Self>>::__write(self, slot));
    };
}

/// Gives `$type` both ways of `$format`, each by `format_through!` its adapter.
macro_rules! has_format {
    ([$($generics:tt)*] $type:ty, $format:ty: $adapter:ty) => {
        has_format!([$($generics)*] $type, $format: $adapter, $adapter);
    };
    ([$($generics:tt)*] $type:ty, $format:ty: $writer:ty, $reader:ty) => {
        impl<$($generics)*> $crate::typed::format::MarshalFormat<$format> for $type {
            format_through!($writer);
        }

        impl<'de, $($generics)*> $crate::typed::format::UnmarshalFormat<'de, $format> for $type {
            format_through!('de, $reader);
        }
    };
}

/// States that `$whole` is `'static` if `$parts` is.
macro_rules! static_parts {
    ([$($generics:tt)*] $whole:ty => $parts:ty) => {
        impl<Visitor: $crate::typed::statics::IfStatic<$whole>, $($generics)*>
            $crate::typed::statics::IfStatic<$parts> for $crate::typed::statics::Lift<Visitor, $whole>
        {
            type Out = Visitor::Out;

            #[inline]
            fn run(self) -> Visitor::Out
            where
                $parts: 'static,
            {
                self.0.run()
            }
        }
    };
}

/// `registrable!` for a container that has `static_parts!`, which are asked through `$via`.
macro_rules! registrable_with {
    ($parts:ty as $via:path) => {
        $crate::registrable!(|visitor| {
            <$parts as $via>::__if_static($crate::typed::statics::Lift::<_, Self>::new(visitor))
        });
    };
}

/// Gives a container of `T` its impls and formats, by its adapters for plain and formatted items.
/// A map also has a `key`. `write` and `read` are the further bounds that each way needs.
macro_rules! container {
    (
        [$($generics:tt)*] $type:ty, $plain:ty, $formatted:ty $(where F: $reach:ident)? $(, key: $key:ident)?
        $(, facts: $facts:expr)? $(, write: [$($write:tt)*])? $(, read: [$($read:tt)*])?
    ) => {
        #[allow(unused_parens)]
        const _: () = {
            use $crate::typed::adapter::{Formatted, Plain};
            use $crate::typed::format::{MarshalFormat, UnmarshalFormat};
            use $crate::typed::traits::{JsonMarshal, JsonUnmarshal};

            static_parts!([$($key,)? T, $($generics)*] $type => ($($key,)? T));

            impl<$($key: JsonMarshal,)? T: JsonMarshal, $($generics)*> JsonMarshal for $type $(where $($write)*)? {
                marshals_through!($plain);
                registrable_with!(($($key,)? T) as JsonMarshal);
                $(facts!($facts);)?
            }

            impl<'de, $($key: JsonUnmarshal<'de>,)? T: JsonUnmarshal<'de>, $($generics)*>
                JsonUnmarshal<'de> for $type $(where $($read)*)?
            {
                unmarshals_through!('de, $plain);
                registrable_with!(($($key,)? T) as JsonUnmarshal<'de>);
            }

            impl<F $(: $crate::typed::format::$reach)?, $($key: JsonMarshal,)? T: MarshalFormat<F>, $($generics)*>
                MarshalFormat<F> for $type $(where $($write)*)?
            {
                format_through!($formatted);
            }

            impl<'de, F $(: $crate::typed::format::$reach)?, $($key: JsonUnmarshal<'de>,)? T: UnmarshalFormat<'de, F>, $($generics)*>
                UnmarshalFormat<'de, F> for $type $(where $($read)*)?
            {
                format_through!('de, $formatted);
            }
        };
    };
}

/// In an impl of `JsonMarshal`: is zero, and empty to Go's v1, when the test holds.
macro_rules! zero_when {
    (|$value:ident| $test:expr) => {
        #[inline]
        fn is_json_zero(&self) -> bool {
            let $value = self;
            $test
        }

        #[inline]
        fn __presence(&self) -> $crate::typed::hooks::Presence {
            match self.is_json_zero() {
                true => $crate::typed::hooks::Presence::Empty,
                false => $crate::typed::hooks::Presence::Present,
            }
        }
    };
}

/// In an impl of `JsonMarshal`: has these facts, and is written as `$glance` says.
macro_rules! scalar {
    ($facts:ident, |$value:ident| $glance:expr) => {
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __glance(&self) -> $crate::typed::hooks::Glance<'_> {
            let $value = self;
            $glance
        }

        facts!($crate::typed::hooks::Facts::$facts.scalar());
    };
}

/// In an impl of `JsonMarshal` or `MarshalAs`.
macro_rules! facts {
    ($facts:expr) => {
        #[inline]
        fn __facts() -> $crate::typed::hooks::Facts {
            $facts
        }
    };
}

/// In an impl of `JsonUnmarshal`: the zero is the `Default`.
macro_rules! default_is_zero {
    () => {
        #[inline]
        fn json_zero() -> Option<Self> {
            Some(Self::default())
        }
    };
}

/// One of an impl's `ReadFacts`. Outside a `const`, naming one would have all its functions compiled.
macro_rules! fact {
    ($of:ident.$fact:ident) => {
        (const { $of::__READ_FACTS.$fact })
    };
}

/// The `check` of a container, whose `items` the `adapter` reads. It has none if they have none.
macro_rules! check_each {
    ($adapter:ident, |$value:ident| $items:expr) => {
        match $adapter::__READ_FACTS.check {
            Some(_) => Some(|$value| {
                $items
                    .into_iter()
                    .all($crate::typed::read_facts::is_valid::<_, $adapter>)
            }),
            None => None,
        }
    };
}

/// Declares what writers ask about a `$type`, in `JsonMarshal` and in `MarshalAs`.
macro_rules! write_hooks {
    ($this:ident: $type:ty) => {
        #[doc(hidden)]
        #[inline]
        fn __presence($this: &$type) -> $crate::typed::hooks::Presence {
            $crate::typed::hooks::Presence::Present
        }

        #[doc(hidden)]
        #[inline]
        fn __glance($this: &$type) -> $crate::typed::hooks::Glance<'_> {
            $crate::typed::hooks::Glance::Unknown
        }

        #[doc(hidden)]
        #[inline]
        fn __facts() -> $crate::typed::hooks::Facts
        where
            $type: Sized,
        {
            $crate::typed::hooks::Facts::UNKNOWN
        }

        #[doc(hidden)]
        #[inline]
        fn __as_bytes(_items: &[$type]) -> Option<&[u8]>
        where
            $type: Sized,
        {
            None
        }
    };
}
