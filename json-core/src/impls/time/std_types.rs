//! `Duration` and `SystemTime`.

#[cfg(feature = "std")]
use std::time::{SystemTime, UNIX_EPOCH};

use json_time::Duration;

duration_impls!(core::time::Duration, "Duration": |value| Duration::new(false, value), |signed| signed.to_unsigned());

#[cfg(feature = "std")]
time_types! {
    Instant SystemTime, "SystemTime":
        |value| json_time::DateTime::from_epoch(match value.duration_since(UNIX_EPOCH) {
            Ok(after) => Duration::new(false, after),
            Err(before) => Duration::new(true, before.duration()),
        }),
        |parts| match parts.since_epoch() {
            before if before.is_negative() => UNIX_EPOCH.checked_sub(before.magnitude()),
            after => UNIX_EPOCH.checked_add(after.magnitude()),
        }.ok_or(json_time::Error::Overflow);
}
