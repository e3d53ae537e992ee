//! Times and durations. Each type converts to and from one of `json-time`'s, and the macros here
//! give it its impls and its formats.

/// Gives a date or time type its conversions, its impls, and the formats that suit its kind.
macro_rules! time_types {
    (@kind Instant $($rest:tt)*) => {
        time_types!(@suits TimeFormat Rfc3339(json_time::rfc3339::Precision::Nanoseconds), $($rest)*);
    };
    (@kind DateTime $($rest:tt)*) => { time_types!(@suits SuitsDateTime IsoDateTime, $($rest)*); };
    (@kind Date $($rest:tt)*) => { time_types!(@suits SuitsDate IsoDate, $($rest)*); };
    (@kind Time $($rest:tt)*) => { time_types!(@suits SuitsTime IsoTime, $($rest)*); };
    (@suits $suits:ident $style:ident $(($precision:expr))?, $type:ty, $name:literal, |$value:ident| $to:expr) => {
        time_impls!([] $type, $suits, from Self);

        impl super::instant::ToDateTime for $type {
            const NAME: &'static str = $name;
            const STYLE: super::instant::TimeStyle = super::instant::TimeStyle::$style $(($precision))?;

            #[inline]
            fn to_date_time(&self) -> Result<json_time::DateTime, json_time::Error> {
                let $value = self;
                $to
            }
        }
    };
    ($($kind:ident $type:ty, $name:literal: |$value:ident| $to:expr, |$parts:ident| $from:expr;)*) => {$(
        time_types!(@kind $kind $type, $name, |$value| $to);

        impl super::instant::FromDateTime for $type {
            #[inline]
            fn from_date_time($parts: json_time::DateTime) -> Result<Self, json_time::Error> {
                $from
            }
        }
    )*};
}

/// Implements the traits for a date or time type, and each format whose marker has the trait `$suits`.
macro_rules! time_impls {
    ([$($generics:tt)*] $type:ty, $suits:ident, from $source:ty) => {
        impl<$($generics)*> $crate::typed::traits::JsonMarshal for $type {
            $crate::registrable!();
            writes!(|value, enc, pos| {
                serde_form_or!(write(value, enc, pos), super::instant::ToDateTime::write_own(value, enc, pos))
            });
        }

        #[diagnostic::do_not_recommend]
        impl<F: super::markers::$suits, $($generics)*> $crate::typed::format::MarshalFormat<F> for $type {
            format_through!(super::instant::Styled<F>);
        }

        impl<'de, $($generics)*> $crate::typed::traits::JsonUnmarshal<'de> for $type where Self: From<$source> {
            $crate::registrable!();
            reads!('de, |dec, pos| {
                let style = <Self as super::instant::ToDateTime>::STYLE;
                serde_form_or!(read(dec, pos, from $source), super::instant::read(dec, pos, style))
            });
        }

        #[diagnostic::do_not_recommend]
        impl<'de, F: super::markers::$suits, $($generics)*> $crate::typed::format::UnmarshalFormat<'de, F>
            for $type where Self: From<$source>
        {
            format_through!('de, super::instant::Styled<F>);
        }
    };
}

/// Gives a duration type its conversions, its impls and its formats.
macro_rules! duration_impls {
    ($type:ty, $name:literal: |$value:ident| $to:expr, |$signed:ident| $from:expr) => {
        impl super::duration::DurationValue for $type {
            const NAME: &'static str = $name;

            #[inline]
            fn to_duration(self) -> json_time::Duration {
                let $value = self;
                $to
            }

            #[inline]
            fn from_duration($signed: json_time::Duration) -> Result<Self, json_time::Error> {
                $from
            }
        }

        impl $crate::typed::traits::JsonMarshal for $type {
            $crate::registrable!();
            writes!(|value, enc, pos| {
                serde_form_or!(write(value, enc, pos), super::duration::write_unformatted(enc, pos, value))
            });
            zero_when!(|value| value.is_zero());
        }

        impl<'de> $crate::typed::traits::JsonUnmarshal<'de> for $type {
            $crate::registrable!();
            reads!('de, |dec, pos| {
                serde_form_or!(read(dec, pos), super::duration::read_unformatted(dec, pos))
            });
            default_is_zero!();
        }

        #[diagnostic::do_not_recommend]
        impl<F: super::markers::DurationFormat> $crate::typed::format::MarshalFormat<F> for $type {
            format_through!(super::duration::Styled<F>);
        }

        #[diagnostic::do_not_recommend]
        impl<'de, F: super::markers::DurationFormat> $crate::typed::format::UnmarshalFormat<'de, F> for $type {
            format_through!('de, super::duration::Styled<F>);
        }

        // A number under `format_duration_as_nano`.
        impl $crate::typed::adapter::QuotableOut for $type {}
        impl $crate::typed::adapter::QuotableIn for $type {}
    };
}

#[cfg(feature = "chrono")]
mod chrono_types;
mod duration;
mod instant;
#[cfg(feature = "jiff")]
mod jiff_types;
pub(crate) mod markers;
mod std_types;
mod steps;
#[cfg(feature = "time")]
mod time_types;

#[cfg(feature = "schema")]
pub(crate) use {
    duration::DurationStyle,
    instant::{TimeStyle, ToDateTime},
    steps::counted,
};
