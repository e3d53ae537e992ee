//! Times and durations.

use alloc::format;

use json_time::decimal::Unit;
use json_time::{Buffer, DateTime, Layout};

use super::scalars::{integer, some_string, standard};
use super::serde_forms::{or_serde, seconds_and_nanos};
use crate::impls::time::markers::{DurationFormat, TimeFormat};
use crate::impls::time::{DurationStyle, TimeStyle, ToDateTime, counted};
use crate::json;
use crate::options::switches::PARSE_TIME_WITH_LOOSE_RFC3339;
use crate::schema::Schema;
use crate::schema::form::{Form, Number};
use crate::schema::keywords::{matching, with};
use crate::schema::render::Renderer;

const DATE: &str = "[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])";
const HOUR: &str = "([01][0-9]|2[0-3])";
const SIXTY: &str = "[0-5][0-9]";

/// A time of day after `date`. It is in no standard format, since those need an offset.
fn civil_time(date: &str) -> Schema {
    let pattern = format!("^{date}{HOUR}:{SIXTY}(:({SIXTY}|60)([.,][0-9]+)?)?$");
    Form::Text(matching(pattern)).into()
}

/// An RFC 3339 timestamp. If it `has_zone`, the annotations of RFC 9557 may follow.
fn timestamp(renderer: &Renderer<'_>, modes: u8, has_zone: bool) -> Schema {
    let is_legacy = renderer.admits(PARSE_TIME_WITH_LOOSE_RFC3339);
    let is_loose = renderer.is_loose(modes);
    let (hour, point) = match is_legacy {
        true => ("([01]?[0-9]|2[0-3])", "[.,]"),
        false => (HOUR, r"\."),
    };
    let (space, minutes) = match is_loose {
        true => (" ", format!("(:?{SIXTY})?")),
        false => ("", format!(":{SIXTY}")),
    };
    let stamp = format!(
        "{DATE}[Tt{space}]{hour}:{SIXTY}:({SIXTY}|60)({point}[0-9]+)?([Zz]|[+-]{HOUR}{minutes})"
    );
    let pattern = match (has_zone, is_loose) {
        (true, _) => format!(r"^({stamp}(\[.+\])?|-.+\[.+\])$"),
        (false, true) => format!(r"^{stamp}(\[.+\])?$"),
        (false, false) if !is_legacy => return standard("date-time", format!("^{stamp}$")),
        (false, false) => format!("^{stamp}$"),
    };
    Form::Text(matching(pattern)).into()
}

fn in_layout(layout: &Layout<'_>) -> Schema {
    if layout.pattern() == "2006-01-02" {
        return standard("date", format!("^{DATE}$"));
    }
    // Go's reference time, whose parts all differ.
    let (reference, mut text) = (DateTime::from_unix(1_136_214_245, 0, 0), Buffer::new());
    let example = reference.and_then(|reference| layout.write(&reference, &mut text));
    let note = match example {
        Ok(()) => format!("A time in the layout of `{}`.", text.as_str()),
        Err(_) => format!("A time in the layout `{}`.", layout.pattern()),
    };
    Form::Text(json!({"type": "string", "$comment": note})).into()
}

fn count_of(unit: Unit, is_signed: bool, since: &str) -> Schema {
    let number = Number {
        least: (!is_signed).then(|| 0.into()),
        refuses_exponent: true,
        ..Number::default()
    };
    Schema::from(Form::Number(number)).with("$comment", format!("A{}{since}.", &counted(unit)[1..]))
}

/// A type with a zone reads it in any format, and writes it in its own.
fn instant(style: TimeStyle, reads_zone: bool, writes_zone: bool) -> Schema {
    Schema::chosen(false, move |renderer, modes| match style {
        TimeStyle::Rfc3339(_) => {
            let has_zone = writes_zone || reads_zone && renderer.is_complete();
            timestamp(renderer, modes, has_zone)
        }
        TimeStyle::Unix(unit) => count_of(unit, true, " since 1970-01-01T00:00:00Z"),
        TimeStyle::Layout(layout) => in_layout(layout),
        TimeStyle::IsoDate => standard("date", format!("^{DATE}$")),
        TimeStyle::IsoTime => civil_time(""),
        TimeStyle::IsoDateTime => civil_time(&format!("{DATE}[Tt]")),
    })
}

fn duration(style: DurationStyle, is_signed: bool) -> Schema {
    Schema::chosen(true, move |renderer, modes| {
        let has_sign = is_signed || renderer.is_complete();
        let sign = if has_sign { "[+-]?" } else { "" };
        let (pattern, example) = match style {
            DurationStyle::Decimal(unit) => return count_of(unit, is_signed, ""),
            DurationStyle::Units => (
                format!(r"^{sign}(0|(([0-9]+(\.[0-9]*)?|\.[0-9]+)(h|m|s|ms|us|µs|μs|ns))+)$"),
                "1h30m",
            ),
            DurationStyle::Iso8601 => {
                // Only the last unit may have a fraction.
                let last = "[0-9]+([.,][0-9]+)?";
                let time =
                    format!("[Tt]({last}[Hh]|([0-9]+[Hh])?({last}[Mm]|([0-9]+[Mm])?{last}[Ss]))");
                let pattern = match renderer.is_loose(modes) {
                    true => format!(
                        "^{sign}[Pp]({last}[Ww]|([0-9]+[Ww])?({last}[Dd]|([0-9]+[Dd])?{time}))$"
                    ),
                    false => format!("^{sign}[Pp]{time}$"),
                };
                (pattern, "PT1H30M")
            }
        };
        Form::Text(with(matching(pattern), "examples", [example])).into()
    })
}

/// A duration with no `format`.
fn unformatted<T>(is_signed: bool) -> Schema {
    let name = core::any::type_name::<T>();
    Schema::chosen(true, move |renderer, _| {
        if !renderer.options.get_format_duration_as_nano() {
            let reason = format!("`{name}` has no default form");
            let hint = "give the field a `format`, such as `units` or `sec`";
            return Form::Unsupported(reason, hint).into();
        }
        let most = core::time::Duration::MAX.as_nanos();
        let least = if is_signed { -most.cast_signed() } else { 0 };
        Schema::from(Form::Integer(integer(least, most)))
            .with("$comment", "A number of nanoseconds.")
    })
}

/// `$serde` gives the description under `like_serde`.
macro_rules! instants {
    ($([$($generics:tt)*] $type:ty $(, keeps_zone: $keeps_zone:literal)? => $serde:expr;)*) => {$(const _: () = {
        const KEEPS_ZONE: bool = false $(|| $keeps_zone)?;
        types! {
            [$($generics)*] $type => or_serde(false, instant(<Self as ToDateTime>::STYLE, KEEPS_ZONE, KEEPS_ZONE), $serde);
        }
        formats! {
            [F: TimeFormat, $($generics)*] $type: F => instant(F::STYLE, KEEPS_ZONE, false);
        }
    };)*};
}

macro_rules! durations {
    ($($type:ty, is_signed: $is_signed:literal => $serde:expr;)*) => {$(
        types! {
            [] $type => or_serde(true, unformatted::<Self>($is_signed), $serde);
        }
        formats! {
            [F: DurationFormat] $type: F => duration(F::STYLE, $is_signed);
        }
    )*};
}

durations! {
    core::time::Duration, is_signed: false => seconds_and_nanos(&["secs"], &["nanos"]);
}

#[cfg(feature = "std")]
instants! {
    [] std::time::SystemTime => seconds_and_nanos(&["secs_since_epoch"], &["nanos_since_epoch"]);
}

/// Under serde, input may be spelled in more ways than the standard `format` allows.
#[cfg(any(feature = "chrono", feature = "jiff"))]
fn written_as<T: ToDateTime>() -> Schema {
    let written = instant(T::STYLE, false, false);
    Schema::chosen(false, move |renderer, _| match renderer.is_complete() {
        true => some_string(),
        false => written.clone(),
    })
}

#[cfg(feature = "chrono")]
const _: () = {
    instants! {
        [Tz: chrono::TimeZone] chrono::DateTime<Tz> => written_as::<Self>();
        [] chrono::NaiveDateTime => some_string();
        [] chrono::NaiveDate => written_as::<Self>();
        [] chrono::NaiveTime => some_string();
    }
    durations! {
        chrono::TimeDelta, is_signed: true => Schema::of::<(i64, i32)>();
    }
};

#[cfg(feature = "jiff")]
const _: () = {
    instants! {
        [] jiff::Timestamp => written_as::<Self>();
        [] jiff::ZonedDateTime, keeps_zone: true => some_string();
        [] jiff::civil::DateTime => some_string();
        [] jiff::civil::Date => written_as::<Self>();
        [] jiff::civil::Time => some_string();
    }
    durations! {
        jiff::SignedDuration, is_signed: true => some_string();
    }
    formats! {
        [] jiff::ZonedDateTime: crate::impls::time::markers::public::RFC9557 => Schema::chosen(false, |renderer, modes| timestamp(renderer, modes, true));
    }
};

#[cfg(feature = "time")]
const _: () = {
    use super::serde_forms::{also_reading, like_sample};

    /// These are arrays, or with a feature of `time` strings; and then it reads both.
    fn like<T: crate::typed::traits::JsonMarshal>(sample: fn() -> T) -> Schema {
        let written = like_sample(sample);
        let is_string = matches!(*written.form, Form::Text(_));
        also_reading(written, if is_string { &["array"] } else { &[] })
    }

    instants! {
        [] time::OffsetDateTime => like(|| time::OffsetDateTime::UNIX_EPOCH);
        [] time::UtcDateTime => like(|| time::UtcDateTime::UNIX_EPOCH);
        [] time::Timestamp => like(|| time::Timestamp::UNIX_EPOCH);
        [] time::PlainDateTime => like(|| time::PlainDateTime::MAX);
        [] time::Date => like(|| time::Date::MAX);
        [] time::Time => like(|| time::Time::MIDNIGHT);
    }
    durations! {
        time::SignedDuration, is_signed: true => like(|| time::SignedDuration::ZERO);
    }
};
