//! A time or duration format that cannot suit the field's type is reported at the attribute.

use std::time::{Duration, SystemTime};

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use json_core::{JsonMarshal, JsonUnmarshal};

macro_rules! written_and_read {
    ($($fields:tt)*) => {
        #[derive(JsonMarshal)]
        struct Written { $($fields)* }

        #[derive(JsonUnmarshal)]
        struct Read { $($fields)* }
    };
}

written_and_read! {
    //~ DateOnly` does not apply to `u32`
    #[json(format = "DateOnly")]
    integer: u32,
    //~ Sec` does not apply to ... SystemTime`
    #[json(format = "sec")]
    instants: Vec<SystemTime>,
    //~ Unix` does not apply to ... Duration`
    #[json(format = "unix")]
    duration: Duration,
    //~ Kitchen` does not apply to ... NaiveDate`
    #[json(format = "Kitchen")]
    date: NaiveDate,
    //~ DateTimeLayout ... does not apply to ... NaiveDate`
    #[json(format = "2006-01-02 15h")]
    date_with_hour: NaiveDate,
    //~ DateLayout ... does not apply to ... NaiveTime`
    #[json(format = "%d/%m")]
    time: NaiveTime,
    //~ RFC3339` does not apply to ... NaiveDateTime`
    #[json(format = "RFC3339")]
    civil: NaiveDateTime,
    //~ ZonedLayout ... does not apply to ... NaiveDateTime`
    #[json(format = "%F %T %z")]
    civil_with_offset: Option<NaiveDateTime>,
}

fn main() {}
