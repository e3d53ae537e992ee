//! The time and duration formats, and the types that each suits.

use core::marker::PhantomData;

use json_time::decimal::Unit;
use json_time::rfc3339::Precision;
use json_time::{Layout, named};

use super::duration::DurationStyle;
use super::instant::TimeStyle;
use crate::typed::format::Format;

/// Every time format suits an instant.
pub trait TimeFormat {
    const STYLE: TimeStyle;
}

/// Shows no zone.
pub trait SuitsDateTime: TimeFormat {}

/// Shows nothing but a date.
pub trait SuitsDate: TimeFormat {}

/// Shows nothing but a time of day.
pub trait SuitsTime: TimeFormat {}

pub trait DurationFormat {
    const STYLE: DurationStyle;
}

/// Declares public markers. Names are Go's, so that a compile error shows what the user wrote.
macro_rules! markers {
    ($format:ident, $style_type:ty; $($(#[$doc:meta])* $name:ident = $style:expr $(, $suits:ident)*;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl Format for $name {}

        impl super::$format for $name {
            const STYLE: $style_type = $style;
        }

        $(impl super::$suits for $name {})*
    )*};
}

/// What [`format`](crate::format) exports.
pub(crate) mod public {
    use super::{DurationStyle, Format, Precision, TimeStyle, Unit, named};

    markers! {
        TimeFormat, TimeStyle;
        /// `"ANSIC"`: `Mon Jan _2 15:04:05 2006`.
        ANSIC = TimeStyle::Layout(&named::ANSIC), SuitsDateTime;
        /// `"UnixDate"`: `Mon Jan _2 15:04:05 MST 2006`.
        UnixDate = TimeStyle::Layout(&named::UNIX_DATE);
        /// `"RubyDate"`: `Mon Jan 02 15:04:05 -0700 2006`.
        RubyDate = TimeStyle::Layout(&named::RUBY_DATE);
        /// `"RFC822"`: `02 Jan 06 15:04 MST`.
        RFC822 = TimeStyle::Layout(&named::RFC822);
        /// `"RFC822Z"`: `02 Jan 06 15:04 -0700`.
        RFC822Z = TimeStyle::Layout(&named::RFC822Z);
        /// `"RFC850"`: `Monday, 02-Jan-06 15:04:05 MST`.
        RFC850 = TimeStyle::Layout(&named::RFC850);
        /// `"RFC1123"`: `Mon, 02 Jan 2006 15:04:05 MST`.
        RFC1123 = TimeStyle::Layout(&named::RFC1123);
        /// `"RFC1123Z"`: `Mon, 02 Jan 2006 15:04:05 -0700`.
        RFC1123Z = TimeStyle::Layout(&named::RFC1123Z);
        /// `"RFC3339"`: `2006-01-02T15:04:05Z07:00`. A fraction is read, but never written.
        RFC3339 = TimeStyle::Rfc3339(Precision::Seconds);
        /// `"RFC3339Nano"`: `2006-01-02T15:04:05.999999999Z07:00`, an instant's default
        /// unless it has a named zone.
        RFC3339Nano = TimeStyle::Rfc3339(Precision::Nanoseconds);
        /// `"Kitchen"`: `3:04PM`.
        Kitchen = TimeStyle::Layout(&named::KITCHEN), SuitsDateTime, SuitsTime;
        /// `"Stamp"`: `Jan _2 15:04:05`.
        Stamp = TimeStyle::Layout(&named::STAMP), SuitsDateTime;
        /// `"StampMilli"`: `Jan _2 15:04:05.000`.
        StampMilli = TimeStyle::Layout(&named::STAMP_MILLI), SuitsDateTime;
        /// `"StampMicro"`: `Jan _2 15:04:05.000000`.
        StampMicro = TimeStyle::Layout(&named::STAMP_MICRO), SuitsDateTime;
        /// `"StampNano"`: `Jan _2 15:04:05.000000000`.
        StampNano = TimeStyle::Layout(&named::STAMP_NANO), SuitsDateTime;
        /// `"DateTime"`: `2006-01-02 15:04:05`.
        DateTime = TimeStyle::Layout(&named::DATE_TIME), SuitsDateTime;
        /// `"DateOnly"`: `2006-01-02`.
        DateOnly = TimeStyle::Layout(&named::DATE_ONLY), SuitsDateTime, SuitsDate;
        /// `"TimeOnly"`: `15:04:05`.
        TimeOnly = TimeStyle::Layout(&named::TIME_ONLY), SuitsDateTime, SuitsTime;
        /// `"unix"`: an instant as an exact number of seconds since 1970.
        Unix = TimeStyle::Unix(Unit::Second);
        /// `"unixmilli"`: an instant as an exact number of milliseconds since 1970.
        UnixMilli = TimeStyle::Unix(Unit::Millisecond);
        /// `"unixmicro"`: an instant as an exact number of microseconds since 1970.
        UnixMicro = TimeStyle::Unix(Unit::Microsecond);
        /// `"unixnano"`: an instant as a number of nanoseconds since 1970.
        UnixNano = TimeStyle::Unix(Unit::Nanosecond);
    }

    /// `"RFC9557"`: a `jiff::ZonedDateTime` with its zone, `2006-01-02T15:04:05+01:00[Europe/Paris]`.
    #[derive(Clone, Copy, Debug)]
    pub struct RFC9557;

    impl Format for RFC9557 {}

    markers! {
        DurationFormat, DurationStyle;
        /// `"sec"`: a duration as an exact number of seconds.
        Sec = DurationStyle::Decimal(Unit::Second);
        /// `"milli"`: a duration as an exact number of milliseconds.
        Milli = DurationStyle::Decimal(Unit::Millisecond);
        /// `"micro"`: a duration as an exact number of microseconds.
        Micro = DurationStyle::Decimal(Unit::Microsecond);
        /// `"nano"`: a duration as a number of nanoseconds.
        Nano = DurationStyle::Decimal(Unit::Nanosecond);
        /// `"units"`: a duration as Go spells it, `1h30m0s`.
        Units = DurationStyle::Units;
        /// `"iso8601"`: a duration in ISO 8601's hours, minutes and seconds, `PT1H30M`.
        Iso8601 = DurationStyle::Iso8601;
    }

    /// What the derives need for a custom layout.
    #[doc(hidden)]
    pub mod __layout {
        pub use json_time::Layout;

        pub use super::super::{DateLayout, DateTimeLayout, Pattern, TimeLayout, ZonedLayout};
    }
}

/// Gives a custom layout a type.
pub trait Pattern {
    /// The layout, compiled with the user's crate.
    const LAYOUT: &'static Layout<'static>;
}

/// Declares the markers of custom layouts. The derive picks one by what the layout shows.
macro_rules! custom_markers {
    ($($name:ident $(, $suits:ident)*;)*) => {$(
        /// The format of the layout `P`.
        pub struct $name<P>(PhantomData<P>);

        impl<P> Format for $name<P> {}

        impl<P: Pattern> TimeFormat for $name<P> {
            const STYLE: TimeStyle = TimeStyle::Layout(P::LAYOUT);
        }

        $(impl<P: Pattern> $suits for $name<P> {})*
    )*};
}

custom_markers! {
    DateLayout, SuitsDateTime, SuitsDate;
    TimeLayout, SuitsDateTime, SuitsTime;
    DateTimeLayout, SuitsDateTime;
    ZonedLayout;
}
