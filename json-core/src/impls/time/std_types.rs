//! `Duration` and `SystemTime`.

use json_time::{Duration, Error as Cause};

use super::duration::DurationValue;
#[cfg(feature = "std")]
use {
    super::instant::{FromDateTime, ToDateTime},
    json_time::DateTime,
    std::time::{SystemTime, UNIX_EPOCH},
};

duration_impls!(core::time::Duration);

impl DurationValue for core::time::Duration {
    const NAME: &'static str = "Duration";

    #[inline]
    fn to_duration(self) -> Duration {
        Duration::new(false, self)
    }

    #[inline]
    fn from_duration(value: Duration) -> Result<Self, Cause> {
        value.to_unsigned()
    }
}

#[cfg(feature = "std")]
time_impls!(TimeFormat: SystemTime);

#[cfg(feature = "std")]
impl ToDateTime for SystemTime {
    const NAME: &'static str = "SystemTime";

    #[inline]
    fn to_date_time(&self) -> Result<DateTime, Cause> {
        let since_epoch = match self.duration_since(UNIX_EPOCH) {
            Ok(after) => Duration::new(false, after),
            Err(before) => Duration::new(true, before.duration()),
        };
        let (second, nanosecond) = since_epoch.to_floor()?;
        DateTime::from_unix(second, nanosecond, 0)
    }
}

#[cfg(feature = "std")]
impl FromDateTime for SystemTime {
    #[inline]
    fn from_date_time(value: DateTime) -> Result<Self, Cause> {
        let since_epoch =
            Duration::from_signed(value.unix_second(), value.time().nanosecond().cast_signed());
        let instant = if since_epoch.is_negative() {
            UNIX_EPOCH.checked_sub(since_epoch.magnitude())
        } else {
            UNIX_EPOCH.checked_add(since_epoch.magnitude())
        };
        instant.ok_or(Cause::Overflow)
    }
}
