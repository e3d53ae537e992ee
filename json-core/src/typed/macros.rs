//! The boilerplate of the crate's own impls, which override the hidden methods and so skip the
//! checks that hand-written impls go through.
//!
//! Every method is `inline`, so that a debug build compiles only those of the types that it uses.

/// In an impl of `JsonMarshal`: writes by steps. The body gives a `Result` of the value's end.
macro_rules! writes {
    (|$value:ident, $enc:ident, $pos:ident| $body:expr) => {
        #[inline]
        fn marshal_json(&self, enc: &mut $crate::text::Encoder<'_>) -> $crate::error::Result<()> {
            enc.marshal_as::<Self, $crate::typed::adapter::Own>(self)
        }

        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __write<'s>(
            &self,
            slot: $crate::typed::slot::Slot<'s, '_>,
        ) -> $crate::error::Result<$crate::typed::slot::Written<'s>> {
            let ($value, $enc, $pos) = (self, slot.enc, slot.pos);
            let end: $crate::error::Result<usize> = $body;
            end.map($crate::typed::slot::Written::at)
        }
    };
}

/// As `writes!`, in an impl of `MarshalAs<$type>`.
macro_rules! writes_as {
    (|$value:ident: &$type:ty, $enc:ident, $pos:ident| $body:expr) => {
        #[inline]
        fn marshal_as(
            value: &$type,
            enc: &mut $crate::text::Encoder<'_>,
        ) -> $crate::error::Result<()> {
            enc.marshal_as::<$type, Self>(value)
        }

        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __write<'s>(
            $value: &$type,
            slot: $crate::typed::slot::Slot<'s, '_>,
        ) -> $crate::error::Result<$crate::typed::slot::Written<'s>> {
            let ($enc, $pos) = (slot.enc, slot.pos);
            let end: $crate::error::Result<usize> = $body;
            end.map($crate::typed::slot::Written::at)
        }
    };
}

/// In an impl of `JsonUnmarshal<'de>`: reads by steps. The body gives a `Result` of the value and
/// its end. Merging replaces the value, as for any scalar, unless `merge` says how.
macro_rules! reads {
    ($de:lifetime, |$dec:ident, $pos:ident| $body:expr) => {
        reads!($de, |$dec, $pos| $body, merge |value, dec, pos| {
            $crate::typed::adapter::replace_scalar::<Self, $crate::typed::adapter::Own>(value, dec, pos)
        });
    };
    ($de:lifetime, |$dec:ident, $pos:ident| $body:expr, merge $($merge:tt)*) => {
        reads!($de as $crate::typed::adapter::Own, |$dec, $pos, out| out.take($body), merge $($merge)*);
        $crate::__clone_if_able!();
    };
    (
        $de:lifetime as $adapter:ty, |$dec:ident, $pos:ident, $out:ident| $body:expr,
        merge |$value:ident, $merge_dec:ident, $merge_pos:ident| $merge:expr
    ) => {
        #[inline]
        fn unmarshal_json(dec: &mut $crate::text::Decoder<$de>) -> $crate::error::Result<Self> {
            dec.unmarshal_as::<Self, $adapter>()
        }

        #[inline]
        fn merge_json(
            &mut self,
            dec: &mut $crate::text::Decoder<$de>,
        ) -> $crate::error::Result<()> {
            dec.merge_as::<Self, $adapter>(self)
        }

        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __read<'s>(
            $dec: &mut $crate::text::Decoder<$de>,
            $pos: usize,
            $out: $crate::typed::target::Target<'s, Self>,
        ) -> $crate::error::Result<$crate::typed::target::Filled<'s>> {
            $body
        }

        #[inline]
        fn __merge(
            &mut self,
            $merge_dec: &mut $crate::text::Decoder<$de>,
            $merge_pos: usize,
        ) -> $crate::error::Result<usize> {
            let $value = self;
            $merge
        }
    };
}

/// As `reads!`, in an impl of `UnmarshalAs<'de, $type>`. The body fills `$out`.
macro_rules! reads_as {
    ($de:lifetime, $type:ty, |$dec:ident, $pos:ident, $out:ident| $body:expr) => {
        reads_as!(
            $de,
            $type,
            |$dec, $pos, $out| $body,
            merge | value,
            dec,
            pos | $crate::typed::adapter::replace_scalar::<$type, Self>(value, dec, pos)
        );
    };
    (
        $de:lifetime, $type:ty, |$dec:ident, $pos:ident, $out:ident| $body:expr,
        merge |$value:ident, $merge_dec:ident, $merge_pos:ident| $merge:expr
    ) => {
        #[inline]
        fn unmarshal_as(dec: &mut $crate::text::Decoder<$de>) -> $crate::error::Result<$type> {
            dec.unmarshal_as::<$type, Self>()
        }

        #[inline]
        fn merge_as(
            value: &mut $type,
            dec: &mut $crate::text::Decoder<$de>,
        ) -> $crate::error::Result<()> {
            dec.merge_as::<$type, Self>(value)
        }

        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __read<'s>(
            $dec: &mut $crate::text::Decoder<$de>,
            $pos: usize,
            $out: $crate::typed::target::Target<'s, $type>,
        ) -> $crate::error::Result<$crate::typed::target::Filled<'s>> {
            $body
        }

        #[inline]
        fn __merge(
            $value: &mut $type,
            $merge_dec: &mut $crate::text::Decoder<$de>,
            $merge_pos: usize,
        ) -> $crate::error::Result<usize> {
            $merge
        }
    };
}

/// In an impl of `JsonMarshal`: is written as `$adapter` writes it.
macro_rules! marshals_through {
    ($adapter:ty) => {
        #[inline]
        fn marshal_json(&self, enc: &mut $crate::text::Encoder<'_>) -> $crate::error::Result<()> {
            enc.marshal_as::<Self, $adapter>(self)
        }

        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __write<'s>(
            &self,
            slot: $crate::typed::slot::Slot<'s, '_>,
        ) -> $crate::error::Result<$crate::typed::slot::Written<'s>> {
            <$adapter as $crate::typed::adapter::MarshalAs<Self>>::__write(self, slot)
        }

        #[inline]
        fn is_json_zero(&self) -> bool {
            <$adapter as $crate::typed::adapter::MarshalAs<Self>>::is_zero_as(self)
        }

        #[inline]
        fn __presence(&self) -> $crate::typed::hooks::Presence {
            <$adapter as $crate::typed::adapter::MarshalAs<Self>>::__presence(self)
        }

        #[inline]
        fn __glance(&self) -> $crate::typed::hooks::Glance<'_> {
            <$adapter as $crate::typed::adapter::MarshalAs<Self>>::__glance(self)
        }
    };
}

/// In an impl of `JsonUnmarshal<'de>`: is read as `$adapter` reads it.
macro_rules! unmarshals_through {
    ($de:lifetime, $adapter:ty) => {
        unmarshals_through!(@ $de, $adapter, <$adapter as $crate::typed::adapter::UnmarshalAs<$de, Self>>);
    };
    (@ $de:lifetime, $adapter:ty, $($from:tt)*) => {
        reads!($de as $adapter, |dec, pos, out| $($from)*::__read(dec, pos, out),
            merge |value, dec, pos| $($from)*::__merge(value, dec, pos));
        same_to_read!(Self, json_zero = $($from)*::zero_as, $($from)*);
        const __READ_FACTS: $crate::typed::read_facts::ReadFacts<Self> = $($from)*::__READ_FACTS;
    };
}

/// In an impl of `JsonUnmarshal` or `UnmarshalAs`: has this zero, and the hooks of `$from`.
macro_rules! same_to_read {
    ($type:ty, $zero_method:ident = $zero:expr, $($from:tt)*) => {
        #[inline]
        fn $zero_method() -> Option<$type> {
            $zero()
        }

        #[inline]
        fn __reset(value: &mut $type) -> bool {
            $($from)*::__reset(value)
        }

        #[inline]
        fn __clone(value: &$type) -> Option<$type> {
            $($from)*::__clone(value)
        }

        const __NONE: Option<$crate::typed::hooks::NoneOf<$type>> = $($from)*::__NONE;

        #[inline]
        fn __zero(
            out: $crate::typed::target::Target<'_, $type>,
        ) -> Option<$crate::typed::target::Filled<'_>> {
            $($from)*::__zero(out)
        }

        #[inline]
        fn __optionality() -> $crate::typed::hooks::Optionality {
            $($from)*::__optionality()
        }

        #[inline]
        fn __some_none() -> Option<$type> {
            $($from)*::__some_none()
        }
    };
}

/// In an impl of `MarshalFormat` or `UnmarshalFormat`: the format is what `$adapter` does.
macro_rules! format_through {
    ($de:lifetime, $adapter:ty) => {
        #[inline]
        fn unmarshal_format(dec: &mut $crate::text::Decoder<$de>) -> $crate::error::Result<Self> {
            dec.unmarshal_as::<Self, $adapter>()
        }

        #[inline]
        fn __read_format<'s>(
            dec: &mut $crate::text::Decoder<$de>,
            pos: usize,
            out: $crate::typed::target::Target<'s, Self>,
        ) -> $crate::error::Result<$crate::typed::target::Filled<'s>> {
            <$adapter as $crate::typed::adapter::UnmarshalAs<$de, Self>>::__read(dec, pos, out)
        }

        #[inline]
        fn merge_format(
            &mut self,
            dec: &mut $crate::text::Decoder<$de>,
        ) -> $crate::error::Result<()> {
            dec.merge_as::<Self, $adapter>(self)
        }
    };
    ($adapter:ty) => {
        #[inline]
        fn marshal_format(&self, enc: &mut $crate::text::Encoder<'_>) -> $crate::error::Result<()> {
            enc.marshal_as::<Self, $adapter>(self)
        }

        #[inline]
        fn __write_format<'s>(
            &self,
            slot: $crate::typed::slot::Slot<'s, '_>,
        ) -> $crate::error::Result<$crate::typed::slot::Written<'s>> {
            <$adapter as $crate::typed::adapter::MarshalAs<Self>>::__write(self, slot)
        }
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

/// `registrable!` for a container that has `static_parts!`; with `'de`, in a `JsonUnmarshal` impl.
macro_rules! registrable_with {
    ($de:lifetime, $parts:ty) => {
        $crate::registrable!(|visitor| {
            <$parts as $crate::typed::traits::JsonUnmarshal<$de>>::__if_static(
                $crate::typed::statics::Lift::<_, Self>::new(visitor),
            )
        });
    };
    ($parts:ty) => {
        $crate::registrable!(
            |visitor| <$parts as $crate::typed::traits::JsonMarshal>::__if_static(
                $crate::typed::statics::Lift::<_, Self>::new(visitor)
            )
        );
    };
}

/// Gives a container of `T` its impls and formats, by its adapters for plain and formatted items.
/// `write` and `read` are the further bounds that each way needs.
macro_rules! container {
    (
        [$($generics:tt)*] $type:ty, $plain:ty, $formatted:ty $(where F: $reach:ident)?
        $(, facts: $facts:expr)? $(, write: [$($write:tt)*])? $(, read: [$($read:tt)*])?
    ) => {
        const _: () = {
            use $crate::typed::adapter::{Formatted, Plain};
            use $crate::typed::format::{MarshalFormat, UnmarshalFormat};
            use $crate::typed::traits::{JsonMarshal, JsonUnmarshal};

            static_parts!([T, $($generics)*] $type => T);

            impl<T: JsonMarshal, $($generics)*> JsonMarshal for $type $(where $($write)*)? {
                marshals_through!($plain);
                registrable_with!(T);
                $(facts!($facts);)?
            }

            impl<'de, T: JsonUnmarshal<'de>, $($generics)*> JsonUnmarshal<'de> for $type $(where $($read)*)? {
                unmarshals_through!('de, $plain);
                registrable_with!('de, T);
            }

            impl<F $(: $crate::typed::format::$reach)?, T: MarshalFormat<F>, $($generics)*>
                MarshalFormat<F> for $type $(where $($write)*)?
            {
                format_through!($formatted);
            }

            impl<'de, F $(: $crate::typed::format::$reach)?, T: UnmarshalFormat<'de, F>, $($generics)*>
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

/// The `check` of a container, whose `items` the `adapter` reads. It has none if they have none.
macro_rules! check_each {
    ($adapter:ty, |$value:ident| $items:expr) => {
        match <$adapter>::__READ_FACTS.check {
            Some(_) => Some(|$value| {
                (<$adapter>::__READ_FACTS.check).is_none_or(|check| $items.into_iter().all(check))
            }),
            None => None,
        }
    };
}
